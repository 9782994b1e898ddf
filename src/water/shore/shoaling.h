/* Sampling the shore: depth, shoaling and breakers. */
#ifndef HSIM_WATER_SHORE_SHOALING_H
#define HSIM_WATER_SHORE_SHOALING_H

#include "math/dual_lanes.h"
#include "water/frame.h"

/* Where points lie along one axis of the field. */
typedef struct ShoreAxis {
    IntLanes cell;
    DualLanes share;   /* Of the way to the next cell. */
    DualLanes outside; /* m beyond the outermost cells. */
} ShoreAxis;

typedef struct ShorePoint {
    ShoreAxis x, z;
} ShorePoint;

LANES_INLINE ShoreAxis place_on_axis(DualLanes position, float origin, float cell_m)
{
    const DualLanes cells = duals_scale(duals_offset(position, lanes_of(-origin)), 1.0f / cell_m);
    const DualLanes inside = duals_clamp(cells, 0.0f, SHORE_CELLS - 1);
    const IntLanes cell = lanes_truncate(lanes_min(duals_value(inside), lanes_of(SHORE_CELLS - 2)));
    return (ShoreAxis){cell, duals_offset(inside, -lanes_from_ints(cell)),
                       duals_scale(duals_abs(duals_sub(cells, inside)), cell_m)};
}

LANES_INLINE ShorePoint place_in_field(const Shore *shore, DualLanes x, DualLanes z)
{
    return (ShorePoint){place_on_axis(x, shore->origin_x, shore->cell_x),
                        place_on_axis(z, shore->origin_z, shore->cell_z)};
}

LANES_INLINE ShorePoint place_points(const Shore *shore, Lanes x, Lanes z)
{
    return place_in_field(shore, duals_plane(x, 1.0f, 0.0f, 0.0f),
                          duals_plane(z, 0.0f, 1.0f, 0.0f));
}

LANES_INLINE DualLanes between_pairs(LanePairs pairs, DualLanes share)
{
    return duals_offset(duals_times(share, pairs.second - pairs.first), pairs.first);
}

LANES_INLINE DualLanes read_field(const float *cells, const ShorePoint *place)
{
    const IntLanes index = place->z.cell * SHORE_CELLS + place->x.cell;
    return duals_lerp(between_pairs(lanes_gather_pairs(cells, index), place->x.share),
                      between_pairs(lanes_gather_pairs(cells + SHORE_CELLS, index), place->x.share),
                      place->z.share);
}

/* The tide, and the bed falling away beyond the field. */
LANES_INLINE DualLanes added_depth(const SeaFrame *frame, const ShorePoint *place)
{
    return duals_add(
        duals_scale(duals_add(place->x.outside, place->z.outside), SHORE_MAX_BED_SLOPE),
        duals_of(frame->shore.tide));
}

/* 0 over land. */
LANES_INLINE DualLanes depth_at(const SeaFrame *frame, const ShorePoint *place)
{
    return duals_positive(
        duals_add(read_field(frame->sea->shore.depth, place), added_depth(frame, place)));
}

/* Green's law, until the waves break. */
LANES_INLINE DualLanes shoaling_at(const ShoreFrame *shore, DualLanes depth)
{
    const DualLanes relative =
        duals_scale(duals_max(depth, duals_constant(1.0f)), 1.0f / SHOAL_DEPTH_M);
    const Lanes inverse = 1.0f / duals_value(relative);
    const Lanes root = lanes_sqrt(lanes_sqrt(inverse));
    const DualLanes green = duals_chain(relative, root, -0.25f * inverse * root);
    const DualLanes gain = duals_min(duals_min(green, duals_constant(SHOAL_MAX_GAIN)),
                                     duals_gain(depth, shore->gain_per_m));
    return duals_select(MASK_OF(duals_value(depth) < SHOAL_DEPTH_M), gain, duals_constant(1.0f));
}

LANES_INLINE DualLanes breakers_at(const ShoreFrame *shore, DualLanes depth, DualLanes distance)
{
    const DualLanes size =
        duals_min(duals_scale(depth, SURF_DEPTH_SHARE), duals_of(shore->surf_amplitude));
    const DualLanes shallower = duals_offset(duals_scale(depth, -1.0f), lanes_of(SURF_DEPTH_M));
    const DualLanes band = duals_smoothstep(duals_scale(shallower, 1.0f / SURF_DEPTH_M));
    const DualLanes phase =
        duals_add(duals_scale(distance, 1.0f / SURF_WAVELENGTH_M), duals_of(shore->surf_phase));
    const DualLanes shape = duals_add(
        duals_sin(phase), duals_scale(duals_sin(duals_scale(phase, 2.0f)), SURF_HARMONIC));
    return duals_scale(duals_mul(duals_mul(size, band), shape), shore->surf_strength);
}

/* The depth, or just SHOAL_DEPTH_M if all of the points are in deeper water for certain. */
LANES_INLINE DualLanes shoaling_depth(const SeaFrame *frame, Lanes x, Lanes z)
{
    const Shore *shore = &frame->sea->shore;
    const ShorePoint place = place_points(shore, x, z);
    /* The extra metre covers any rounding in the interpolation. */
    const float deep_anyway = SHOAL_DEPTH_M + 1.0f - shore->min_depth;
    if (!mask_any(MASK_OF(duals_value(added_depth(frame, &place)) < deep_anyway)))
        return duals_constant(SHOAL_DEPTH_M);
    return depth_at(frame, &place);
}

LANES_INLINE DualLanes distance_from_land(const Shore *shore, Lanes x, Lanes z)
{
    const ShorePoint place = place_points(shore, x, z);
    return read_field(shore->distance, &place);
}

#endif
