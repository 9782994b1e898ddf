/* The kernel of the shore: depth, shoaling and breakers. */
#ifndef HSIM_WATER_SAMPLE_SHORE_H
#define HSIM_WATER_SAMPLE_SHORE_H

#include "water/dual.h"
#include "water/frame.h"

/* Where points lie along one axis of the field. */
typedef struct FieldAxis {
    IntLanes cell;
    Dual share;   /* Of the way to the next cell. */
    Dual outside; /* m beyond the outermost cells. */
} FieldAxis;

typedef struct FieldPlace {
    FieldAxis x, z;
} FieldPlace;

LANES_INLINE FieldAxis place_on_axis(Dual position, float origin, float cell_m)
{
    const Dual cells = dual_scale(dual_offset(position, lanes_of(-origin)), 1.0f / cell_m);
    const Dual inside = dual_clamp(cells, 0.0f, SHORE_CELLS - 1);
    const IntLanes cell = lanes_truncate(lanes_min(value_of(inside), lanes_of(SHORE_CELLS - 2)));
    return (FieldAxis){cell, dual_offset(inside, -lanes_from_ints(cell)),
                       dual_scale(dual_abs(dual_sub(cells, inside)), cell_m)};
}

LANES_INLINE FieldPlace place_in_field(const Shore *shore, Dual x, Dual z)
{
    return (FieldPlace){place_on_axis(x, shore->origin_x, shore->cell_x),
                        place_on_axis(z, shore->origin_z, shore->cell_z)};
}

LANES_INLINE Dual between_pairs(LanePairs pairs, Dual share)
{
    return dual_offset(dual_times(share, pairs.second - pairs.first), pairs.first);
}

LANES_INLINE Dual read_field(const float *cells, const FieldPlace *place)
{
    const IntLanes index = place->z.cell * SHORE_CELLS + place->x.cell;
    return dual_lerp(between_pairs(lanes_gather_pairs(cells, index), place->x.share),
                     between_pairs(lanes_gather_pairs(cells + SHORE_CELLS, index), place->x.share),
                     place->z.share);
}

/* The tide, and the bed falling away beyond the field. */
LANES_INLINE Dual added_depth(const SeaFrame *frame, const FieldPlace *place)
{
    return dual_add(dual_scale(dual_add(place->x.outside, place->z.outside), SHORE_MAX_BED_SLOPE),
                    dual_of(frame->shore.tide));
}

/* 0 over land. */
LANES_INLINE Dual depth_at(const SeaFrame *frame, const FieldPlace *place)
{
    return dual_positive(
        dual_add(read_field(frame->sea->shore.depth, place), added_depth(frame, place)));
}

/* Green's law, until the waves break. */
LANES_INLINE Dual shoaling_at(const ShoreFrame *shore, Dual depth)
{
    const Dual relative = dual_scale(dual_max(depth, dual_constant(1.0f)), 1.0f / SHOAL_DEPTH_M);
    const Dual green = dual_sqrt(dual_sqrt(dual_reciprocal(relative)));
    const Dual gain = dual_min(dual_min(green, dual_constant(SHOAL_MAX_GAIN)),
                               dual_gain(depth, shore->gain_per_m));
    return dual_select(MASK_OF(value_of(depth) < SHOAL_DEPTH_M), gain, dual_constant(1.0f));
}

LANES_INLINE Dual breakers_at(const ShoreFrame *shore, Dual depth, Dual distance)
{
    const Dual size = dual_min(dual_scale(depth, SURF_DEPTH_SHARE), dual_of(shore->surf_amplitude));
    const Dual shallower = dual_offset(dual_scale(depth, -1.0f), lanes_of(SURF_DEPTH_M));
    const Dual band = dual_smoothstep(dual_scale(shallower, 1.0f / SURF_DEPTH_M));
    const Dual phase =
        dual_add(dual_scale(distance, 1.0f / SURF_WAVELENGTH_M), dual_of(shore->surf_phase));
    const Dual shape =
        dual_add(dual_sin(phase), dual_scale(dual_sin(dual_scale(phase, 2.0f)), SURF_HARMONIC));
    return dual_scale(dual_mul(dual_mul(size, band), shape), shore->surf_strength);
}

/* Adds the breakers to `height`, and returns the shoaling. */
LANES_INLINE Dual sample_shore(Dual *height, const SeaFrame *frame, Lanes x, Lanes z)
{
    const Shore *shore = &frame->sea->shore;
    const FieldPlace place =
        place_in_field(shore, dual_plane(x, 1.0f, 0.0f, 0.0f), dual_plane(z, 0.0f, 1.0f, 0.0f));
    /* The metre covers any rounding of the cells' blend. */
    const float deep_anyway = SHOAL_DEPTH_M + 1.0f - shore->min_depth;
    if (!any(MASK_OF(value_of(added_depth(frame, &place)) < deep_anyway)))
        return dual_constant(1.0f);
    const Dual depth = depth_at(frame, &place);
    if (!any(MASK_OF(value_of(depth) < SHOAL_DEPTH_M)))
        return dual_constant(1.0f);
    if (any(MASK_OF(value_of(depth) < SURF_DEPTH_M)))
        *height = dual_add(*height,
                           breakers_at(&frame->shore, depth, read_field(shore->distance, &place)));
    return shoaling_at(&frame->shore, depth);
}

#endif
