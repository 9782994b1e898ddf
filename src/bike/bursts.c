#include "bike/bursts.h"

static bool dominates(Burst a, Burst b)
{
    return a.multiplier >= b.multiplier && a.time >= b.time;
}

static void remove_burst(Burst bursts[MAX_BURSTS], uint32_t index)
{
    for (; index + 1 < MAX_BURSTS; index++)
        bursts[index] = bursts[index + 1];
    bursts[MAX_BURSTS - 1] = (Burst){0};
}

void hsim_bursts_add(Burst bursts[MAX_BURSTS], Burst added)
{
    ASSERT(added.multiplier >= 0.0f && added.time <= MAX_BURST_TIME_S);
    if (added.time <= 0.0f)
        return;
    for (uint32_t i = 0; i < MAX_BURSTS; i++)
        if (dominates(bursts[i], added))
            return;
    for (uint32_t i = MAX_BURSTS; i-- > 0;)
        if (dominates(added, bursts[i]))
            remove_burst(bursts, i);
    if (bursts[MAX_BURSTS - 1].time > 0.0f)
        remove_burst(bursts, 0);
    uint32_t at = MAX_BURSTS - 1;
    for (; at > 0 && (bursts[at - 1].time == 0.0f || bursts[at - 1].time > added.time); at--)
        bursts[at] = bursts[at - 1];
    bursts[at] = added;
}

float hsim_bursts_spend(Burst bursts[MAX_BURSTS], float dt)
{
    /* Half a tick of slack keeps rounding from adding or losing a tick. */
    const float slack = 0.5f * dt;
    float multiplier = 1.0f;
    for (uint32_t i = MAX_BURSTS; i-- > 0;) {
        if (bursts[i].time > slack)
            multiplier = bursts[i].multiplier;
        bursts[i].time -= dt;
        if (bursts[i].time <= slack)
            remove_burst(bursts, i);
    }
    return multiplier;
}
