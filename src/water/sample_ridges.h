/* The kernels of stamps and splash rings. Both ride on the water, so they lie at its rest point. */
#ifndef HSIM_WATER_SAMPLE_RIDGES_H
#define HSIM_WATER_SAMPLE_RIDGES_H

#include "water/sample_shore.h"
#include "water/sample_waves.h"

typedef struct RestPoint {
    Dual x, z;
} RestPoint;

/* Measured from (x, z), which is taken away first to keep the precision of far points. */
LANES_INLINE RestPoint rest_point_from(float x, float z, const Spot *spot, const Swell *swell)
{
    return (RestPoint){dual_sub(dual_plane(spot->x - x, 1.0f, 0.0f, 0.0f), swell->shift_x),
                       dual_sub(dual_plane(spot->z - z, 0.0f, 1.0f, 0.0f), swell->shift_z)};
}

/* sech^2 of the widths from the crest, and 0 outside `near`. */
LANES_INLINE Dual ridge(Dual widths, Mask near)
{
    const Dual away = dual_abs(widths);
    const Lanes e = lanes_decay(2.0f * value_of(away));
    const Lanes inverse = 1.0f / (1.0f + e);
    const Lanes height = lanes_select(near, 4.0f * e * (inverse * inverse), lanes_of(0.0f));
    return dual_chain(away, height, -2.0f * height * ((1.0f - e) * inverse));
}

LANES_INLINE void add_stamp(Dual *height, const SeaFrame *frame, const StampFrame *pulse,
                            const Spot *spot, const Swell *swell)
{
    const Stamp *stamp = &frame->sea->stamps[pulse->index];
    const RestPoint rest = rest_point_from(stamp->x, stamp->z, spot, swell);
    const Dual along = dual_dot(rest.x, rest.z, stamp->along_x, stamp->along_z);
    const Dual across = dual_dot(rest.x, rest.z, -stamp->along_z, stamp->along_x);
    const Dual widths = dual_scale(dual_sub(across, dual_of(pulse->crest)), 1.0f / stamp->width);
    const Mask near = MASK_OF(lanes_abs(value_of(widths)) <= RIDGE_CUT) &
                      MASK_OF(value_of(along) > 0.0f) & MASK_OF(value_of(along) < stamp->length);
    if (!any(near))
        return;

    Dual size = dual_constant(stamp->amplitude);
    if (frame->sea->shore.depth) {
        const RestPoint world = rest_point_from(0.0f, 0.0f, spot, swell);
        const FieldPlace place = place_in_field(&frame->sea->shore, world.x, world.z);
        size = dual_min(size, dual_scale(depth_at(frame, &place), STAMP_DEPTH_SHARE));
    }
    const Dual to_end = dual_linear(along, -1.0f, stamp->length);
    const Dual ends = dual_mul(dual_smoothstep(dual_scale(along, 1.0f / STAMP_END_FADE_M)),
                               dual_smoothstep(dual_scale(to_end, 1.0f / STAMP_END_FADE_M)));
    const Dual crest = dual_gain(dual_mul(size, ends), pulse->life);
    *height = dual_add(*height, dual_mul(crest, ridge(widths, near)));
}

LANES_INLINE void add_ring(Dual *height, const RingFrame *ring, const Spot *spot,
                           const Swell *swell)
{
    const RestPoint rest = rest_point_from(ring->x, ring->z, spot, swell);
    const Dual squared = dual_length_squared(rest.x, rest.z);
    const float outer = ring->radius.value + RIDGE_CUT * RING_WIDTH_M;
    const Mask within = MASK_OF(value_of(squared) <= outer * outer);
    if (!any(within))
        return;
    const Dual widths =
        dual_scale(dual_sub(dual_sqrt(squared), dual_of(ring->radius)), 1.0f / RING_WIDTH_M);
    const Mask near = within & MASK_OF(value_of(widths) >= -RIDGE_CUT);
    *height = dual_add(*height, dual_gain(ridge(widths, near), ring->height));
}

#endif
