#include "route/kerb.h"

/* The hull of the lowest class clears a step of this height without touching it. */
#define LEAST_KERB_M 0.4f
/* No slope that can be ridden rises by a kerb in this distance. */
#define KERB_RUN_M 0.25f
/* A sweep looks for a kerb this often. */
#define KERB_SAMPLE_M 1.4f

bool hsim_kerb_between(const Land *land, HsimVec3 from, HsimVec3 to)
{
    /* Bisection follows the half that rises more. */
    float run = level_distance(from, to);
    while (to.y - from.y > LEAST_KERB_M && run > KERB_RUN_M) {
        HsimVec3 middle = vec_lerp(from, to, 0.5f);
        middle.y = to.y + LEAST_KERB_M;
        middle = hsim_land_cast_down(land, middle);
        if (middle.y - from.y > to.y - middle.y)
            to = middle;
        else
            from = middle;
        run *= 0.5f;
    }
    return to.y - from.y > LEAST_KERB_M;
}

LandSweep hsim_sweep_to_kerb(const Land *land, HsimVec3 from, HsimVec3 to, bool over_edges)
{
    const float length = level_distance(from, to);
    const uint32_t count =
        hsim_land_is_open_water(land, from, length) ? 1 : 1 + (uint32_t)(length / KERB_SAMPLE_M);
    LandSweep whole = {.stop = LAND_ARRIVED, .end = from};
    for (uint32_t i = 1; i <= count && whole.stop == LAND_ARRIVED; i++) {
        const HsimVec3 next = i == count ? to : vec_lerp(from, to, (float)i / (float)count);
        const LandSweep part = hsim_land_sweep(land, whole.end, next, over_edges);
        whole.steps += part.steps;
        if (hsim_kerb_between(land, whole.end, part.end)) {
            whole.stop = LAND_WALL;
        } else {
            whole.stop = part.stop;
            whole.end = part.end;
            whole.fall = max_f(whole.fall, part.fall);
        }
    }
    return whole;
}
