#include "collision/broad_phase.h"

/* The sweep axis is a diagonal, since starting grids and straights tend to follow X or Z. */
#define SWEEP_X 0.8f
#define SWEEP_Z 0.6f

void hsim_broad_phase_reset(BroadPhase *phase, uint32_t body_count)
{
    if (phase->any_pairs)
        memset(phase->neighbours, 0, phase->body_count * sizeof(BodySet));
    if (body_count != phase->body_count)
        for (uint32_t i = 0; i < body_count; i++)
            phase->proxies[i].body = i;
    phase->body_count = body_count;
    phase->any_pairs = false;
    phase->has_half_axis = (BodySet){0};
}

static void body_set_add(BodySet *set, uint32_t body)
{
    set->words[body / BODY_SET_WORD_BITS] |= 1u << (body % BODY_SET_WORD_BITS);
}

static Proxy proxy_of(const Body *bodies, const BodyMove *moves, uint32_t body)
{
    const BodyMove *move = &moves[body];
    const HsimVec3 middle = vec_add_scaled(bodies[body].position, move->free_travel, 0.5f);
    const float radius = HULL_REACH_M + move->margin +
                         0.5f * (fabsf(move->free_travel.x) + fabsf(move->free_travel.z));
    const float along = middle.x * SWEEP_X + middle.z * SWEEP_Z;
    return (Proxy){along - radius, along + radius, middle.z * SWEEP_X - middle.x * SWEEP_Z, radius,
                   body};
}

/* An insertion sort, since the order seldom changes between ticks. */
static void sort_proxies(BroadPhase *phase, const Body *bodies, const BodyMove *moves)
{
    Proxy *proxies = phase->proxies;
    for (uint32_t i = 0; i < phase->body_count; i++) {
        const Proxy proxy = proxy_of(bodies, moves, proxies[i].body);
        uint32_t at = i;
        for (; at > 0 && proxies[at - 1].low > proxy.low; at--)
            proxies[at] = proxies[at - 1];
        proxies[at] = proxy;
    }
}

static HsimVec3 half_axis_of(BroadPhase *phase, const Body *bodies, uint32_t body)
{
    if (!body_set_has(&phase->has_half_axis, body))
        phase->half_axes[body] = body_capsule(&bodies[body]).half_axis;
    body_set_add(&phase->has_half_axis, body);
    return phase->half_axes[body];
}

static bool may_touch(BroadPhase *phase, const Body *bodies, const BodyMove *moves, uint32_t a,
                      uint32_t b)
{
    const float margin = moves[a].margin + moves[b].margin;
    const HsimVec3 offset = vec_sub(bodies[a].position, bodies[b].position);
    const HsimVec3 travel = vec_sub(moves[a].free_travel, moves[b].free_travel);
    const float travel_squared = max_f(vec_dot(travel, travel), NEGLIGIBLE);
    const float closest = clamp_f(-vec_dot(offset, travel) / travel_squared, 0.0f, 1.0f);
    if (vec_length(vec_add_scaled(offset, travel, closest)) > 2.0f * HULL_REACH_M + margin)
        return false;
    /* Bikes side by side stay within reach of each other for long, and seldom touch. */
    return !hulls_are_separated(offset, half_axis_of(phase, bodies, a),
                                half_axis_of(phase, bodies, b), sqrtf(travel_squared) + margin);
}

bool hsim_broad_phase_update(BroadPhase *phase, const Body *bodies, const BodyMove *moves)
{
    sort_proxies(phase, bodies, moves);
    const Proxy *end = phase->proxies + phase->body_count;
    bool found = false;
    for (const Proxy *a = phase->proxies; a < end; a++) {
        for (const Proxy *b = a + 1; b < end && b->low <= a->high; b++) {
            if (fabsf(a->across - b->across) > a->radius + b->radius ||
                body_set_has(&phase->neighbours[a->body], b->body) ||
                !filters_match(bodies[a->body].filter, bodies[b->body].filter) ||
                !may_touch(phase, bodies, moves, a->body, b->body))
                continue;
            body_set_add(&phase->neighbours[a->body], b->body);
            body_set_add(&phase->neighbours[b->body], a->body);
            phase->any_pairs = found = true;
        }
    }
    return found;
}
