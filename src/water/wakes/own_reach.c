#include "water/wakes/layout.h"

#include "math/vec2.h"

/* This is the front of the wedge in layout_kernel.c, with bounds that need only the crumbs. */
bool hsim_own_wake_may_reach(const Trail *trail, const float *x, const float *z, size_t count)
{
    const uint32_t first = 2 * WAKE_OWN_FIRST_NODE; /* The first node lies just past this point. */
    const Vec2 origin = {trail->x[first], trail->z[first]};
    const Vec2 axis =
        vec2_unit((Vec2){trail->x[2 * first] - origin.x, trail->z[2 * first] - origin.z});
    float least_step = TRAIL_SPACING_M;
    for (uint32_t i = first; i + 1 < HSIM_TRAIL_POINTS; i++) {
        const Vec2 step = {trail->x[i + 1] - trail->x[i], trail->z[i + 1] - trail->z[i]};
        least_step = min_f(least_step, vec2_dot(step, axis));
    }
    /* If the nodes advance faster than their discs grow, the first disc reaches farthest. */
    const float advance = least_step * (WAKE_NODE_SPACING_M / TRAIL_SPACING_M);
    if (advance < WAKE_SPREAD * WAKE_NODE_SPACING_M)
        return true;
    const float reach = wake_node_reach(WAKE_OWN_FIRST_NODE);
    const float radius =
        sqrtf(reach * reach + (WAKE_NODE_SPACING_M * WAKE_NODE_SPACING_M - advance * advance));
    const float gap =
        min_f(hypot_f(trail->x[0] - trail->x[1], trail->z[0] - trail->z[1]), TRAIL_SPACING_M);
    const float front = least_step * (1.0f - gap / TRAIL_SPACING_M) - radius;
    bool reached = false;
    for (size_t i = 0; i < count; i++)
        reached |= vec2_dot((Vec2){x[i] - origin.x, z[i] - origin.z}, axis) > front;
    return reached;
}
