/* What the sum of all wakes and rings does to the surface: it is capped, and fades in the shallows.
 */
#ifndef HSIM_WATER_WAKES_CAP_H
#define HSIM_WATER_WAKES_CAP_H

#include "water/kernels.h"
#include "water/shore/shoaling.h"

/* Leaves small sums as they are, and squeezes the rest of any sum into WAKE_CAP_HEADROOM_M. */
LANES_INLINE DualLanes capped(DualLanes sum)
{
    const Lanes kept = lanes_clamp(duals_value(sum), -WAKE_CAP_START_M, WAKE_CAP_START_M);
    const Lanes excess = duals_value(sum) - kept;
    const Lanes squeeze = WAKE_CAP_HEADROOM_M / (WAKE_CAP_HEADROOM_M + lanes_abs(excess));
    return duals_chain(sum, kept + excess * squeeze, squeeze * squeeze);
}

LANES_INLINE DualLanes faded_in_shallows(DualLanes height, const SeaFrame *frame, Lanes x, Lanes z)
{
    if (!frame->sea->shore.depth || !duals_any_nonzero(height))
        return height;
    const ShorePoint place = place_points(&frame->sea->shore, x, z);
    return duals_mul(
        height, duals_smoothstep(duals_scale(depth_at(frame, &place), 1.0f / WAKE_SHALLOWS_M)));
}

/* Reads a value and its slopes from arrays that are `points->count` apart. */
LANES_INLINE DualLanes load_sums(const float *sums, const WaterPoints *points, size_t at)
{
    DualLanes sum = duals_constant(0.0f);
    FOR_EACH_SUM_PART(p)
    sum.part[p] = lanes_load_some(sums + p * points->count + at, points->count - at);
    return sum;
}

/* The wakeless surface already holds the capped rings, so it gains the difference that the wakes
 * make. That is exactly zero where there is no wake. */
static inline void apply_wakes(const SeaFrame *frame, const WaterPoints *points)
{
    float *const outputs[] = {points->height, points->slope_x, points->slope_z};
    for (size_t at = 0; at < points->count; at += LANE_COUNT) {
        const size_t left = points->count - at;
        const DualLanes wakes = load_sums(water_wake_sums(points, DUAL_VALUE), points, at);
        DualLanes added;
        if (frame->ring_count > 0) {
            const DualLanes rings = load_sums(water_ring_sums(points, DUAL_VALUE), points, at);
            added = duals_sub(capped(duals_add(rings, wakes)), capped(rings));
        } else {
            added = capped(wakes);
        }
        added = faded_in_shallows(added, frame, lanes_load_some(points->x + at, left),
                                  lanes_load_some(points->z + at, left));
        FOR_EACH_SUM_PART(p)
        lanes_store_some(outputs[p] + at, lanes_load_some(outputs[p] + at, left) + added.part[p],
                         left);
    }
}

#endif
