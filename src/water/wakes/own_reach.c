#include "water/wakes/layout.h"

#include "math/vec2.h"

/* The point just before the first node that a bike feels. */
#define FIRST_POINT (2 * WAKE_OWN_FIRST_NODE)
#define STEPS_AT_ONCE 4
/* Crumbs are evenly spaced, so only rounding or a made-up save gives an axis longer than 1. */
#define MAX_SQUARED_AXIS 1.001f

/* The least that the trail advances along `axis` from one point to the next. It starts a point
 * early, so that the compiler can take the steps in whole vectors. */
static float least_step_along(const Trail *trail, Vec2 axis)
{
    _Static_assert((HSIM_TRAIL_POINTS - FIRST_POINT) % STEPS_AT_ONCE == 0, "no step is left over");
    float least[STEPS_AT_ONCE] = {TRAIL_SPACING_M, TRAIL_SPACING_M, TRAIL_SPACING_M,
                                  TRAIL_SPACING_M};
    for (size_t first = FIRST_POINT; first < HSIM_TRAIL_POINTS; first += STEPS_AT_ONCE) {
        const float *x = &trail->x[first - 1], *z = &trail->z[first - 1];
#pragma GCC unroll 1
        for (size_t i = 0; i < STEPS_AT_ONCE; i++)
            least[i] = min_f((x[i + 1] - x[i]) * axis.x + (z[i + 1] - z[i]) * axis.z, least[i]);
    }
    return min_f(min_f(least[0], least[1]), min_f(least[2], least[3]));
}

/* This is the front of the wedge in layout_kernel.c, with bounds that need only the crumbs. In a
 * bend the axis is shorter than 1, which only makes them safer. */
bool hsim_own_wake_may_reach(const Trail *trail, const float *x, const float *z, size_t count)
{
    const Vec2 origin = {trail->x[FIRST_POINT], trail->z[FIRST_POINT]};
    const Vec2 chord = {trail->x[2 * FIRST_POINT] - origin.x, trail->z[2 * FIRST_POINT] - origin.z};
    const Vec2 axis = vec2_scale(chord, 1.0f / (FIRST_POINT * TRAIL_SPACING_M));
    const float least_step = least_step_along(trail, axis);
    /* If the nodes advance faster than their discs grow, the first disc reaches farthest. */
    const float advance = least_step * (WAKE_NODE_SPACING_M / TRAIL_SPACING_M);
    if (advance < WAKE_SPREAD * WAKE_NODE_SPACING_M || vec2_dot(axis, axis) > MAX_SQUARED_AXIS)
        return true;
    const float reach = wake_node_reach(WAKE_OWN_FIRST_NODE);
    const float squared_radius =
        reach * reach + (WAKE_NODE_SPACING_M * WAKE_NODE_SPACING_M - advance * advance);
    const float gap =
        min_f(hypot_f(trail->x[0] - trail->x[1], trail->z[0] - trail->z[1]), TRAIL_SPACING_M);
    float farthest = -FLT_MAX;
    for (size_t i = 0; i < count; i++)
        farthest = max_f(farthest, vec2_dot((Vec2){x[i] - origin.x, z[i] - origin.z}, axis));
    const float clearance = least_step * (1.0f - gap / TRAIL_SPACING_M) - farthest;
    return clearance < 0.0f || clearance * clearance < squared_radius;
}
