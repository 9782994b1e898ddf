/* Sampling stamps and splash rings. Both move with the waves, so they use the water's rest point.
 */
#ifndef HSIM_WATER_WAVES_RIDGES_H
#define HSIM_WATER_WAVES_RIDGES_H

#include "water/shore/shoaling.h"
#include "water/waves/gerstner.h"

typedef struct RestPoint {
    DualLanes x, z;
} RestPoint;

/* The rest point relative to (x, z). Subtracting first keeps the precision of far points. */
LANES_INLINE RestPoint rest_point_from(float x, float z, const WavePoints *at, const WaveSum *swell)
{
    return (RestPoint){duals_sub(duals_plane(at->x - x, 1.0f, 0.0f, 0.0f), swell->shift_x),
                       duals_sub(duals_plane(at->z - z, 0.0f, 1.0f, 0.0f), swell->shift_z)};
}

/* sech^2 of the widths from the crest, and 0 outside `near`. */
LANES_INLINE DualLanes ridge(DualLanes widths, Mask near)
{
    const DualLanes away = duals_abs(widths);
    const Lanes e = lanes_decay(2.0f * duals_value(away));
    const Lanes inverse = 1.0f / (1.0f + e);
    const Lanes height = lanes_select(near, 4.0f * e * (inverse * inverse), lanes_of(0.0f));
    return duals_chain(away, height, -2.0f * height * ((1.0f - e) * inverse));
}

LANES_INLINE void add_stamp(DualLanes *height, const SeaFrame *frame, const StampFrame *pulse,
                            const WavePoints *at, const WaveSum *swell)
{
    const SeaStamp *stamp = &frame->sea->stamps[pulse->index];
    const RestPoint rest = rest_point_from(stamp->x, stamp->z, at, swell);
    const DualLanes along = duals_dot(rest.x, rest.z, stamp->along_x, stamp->along_z);
    const DualLanes across = duals_dot(rest.x, rest.z, -stamp->along_z, stamp->along_x);
    const DualLanes widths =
        duals_scale(duals_sub(across, duals_of(pulse->crest)), 1.0f / stamp->width);
    const Mask near = MASK_OF(lanes_abs(duals_value(widths)) <= RIDGE_CUT) &
                      MASK_OF(duals_value(along) > 0.0f) &
                      MASK_OF(duals_value(along) < stamp->length);
    if (!mask_any(near))
        return;

    DualLanes size = duals_constant(stamp->amplitude);
    if (frame->sea->shore.depth) {
        const RestPoint world = rest_point_from(0.0f, 0.0f, at, swell);
        const ShorePoint place = place_in_field(&frame->sea->shore, world.x, world.z);
        size = duals_min(size, duals_scale(depth_at(frame, &place), STAMP_DEPTH_SHARE));
    }
    const DualLanes to_end = duals_linear(along, -1.0f, stamp->length);
    const DualLanes ends =
        duals_mul(duals_smoothstep(duals_scale(along, 1.0f / STAMP_END_FADE_M)),
                  duals_smoothstep(duals_scale(to_end, 1.0f / STAMP_END_FADE_M)));
    const DualLanes crest = duals_gain(duals_mul(size, ends), pulse->life);
    *height = duals_add(*height, duals_mul(crest, ridge(widths, near)));
}

/* The squared distances of rest points from the middle of a ring. */
LANES_INLINE DualLanes from_ring(const RingFrame *ring, const WavePoints *at, const WaveSum *swell)
{
    const RestPoint rest = rest_point_from(ring->x, ring->z, at, swell);
    return duals_length_squared(rest.x, rest.z);
}

LANES_INLINE Mask within_ring(const RingFrame *ring, DualLanes squared)
{
    const float outer = ring->radius.value + RIDGE_CUT * RING_WIDTH_M;
    return MASK_OF(duals_value(squared) <= outer * outer);
}

/* How many widths each point is outside the ring's crest. Beyond the ring, it is far inside. */
LANES_INLINE DualLanes widths_from_ring(const RingFrame *ring, DualLanes squared)
{
    const DualLanes widths =
        duals_scale(duals_sub(duals_sqrt(squared), duals_of(ring->radius)), 1.0f / RING_WIDTH_M);
    return duals_select(within_ring(ring, squared), widths, duals_constant(-2.0f * RIDGE_CUT));
}

LANES_INLINE DualLanes ring_shape(DualLanes widths)
{
    return ridge(widths, MASK_OF(duals_value(widths) >= -RIDGE_CUT));
}

#endif
