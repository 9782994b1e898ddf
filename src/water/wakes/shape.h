/* The height of one wake at a vector of points. docs/water.md gives the formula.
 *
 * A point is projected onto the trail by a running smooth minimum of its squared distances to the
 * nodes. On a straight trail that is the exact projection. Where two stretches of the trail are
 * equally near, it blends them, so the surface has no step. */
#ifndef HSIM_WATER_WAKES_SHAPE_H
#define HSIM_WATER_WAKES_SHAPE_H

#include "math/dual_lanes.h"
#include "math/lanes_shuffle.h"
#include "water/wakes/layout.h"

/* Added to the distance of the nodes that a bike's own probes skip, so that they get no weight. */
#define SKIPPED_NODE 1e15f

/* One wake, as its own bike or as any other point feels it. */
typedef struct WakeColumn {
    const WakeColumns *columns;
    size_t lane;
    bool own;
    /* A constant, which is true only if the wake is neither bent nor the points' own. It leaves out
     * the work that would then change nothing. */
    bool plain;
} WakeColumn;

/* The state of the smooth minimum after some node i. */
typedef struct WakeProjection {
    Lanes x, z;               /* The points, measured from the head. */
    DualLanes least;          /* The smooth minimum, scaled and offset as in NodeTerms. */
    DualLanes ahead;          /* How many node spacings the projection lies ahead of node i. */
    DualLanes foot_x, foot_z; /* The same blend of the nodes themselves, measured from node i. */
    DualLanes weight;         /* Of the nodes before i, against node i. */
} WakeProjection;

LANES_INLINE DualLanes skipped_if_own(DualLanes distance, WakeColumn wake)
{
    return wake.plain ? distance : duals_offset(distance, lanes_of(wake.own ? SKIPPED_NODE : 0.0f));
}

LANES_INLINE WakeProjection start_projection(WakeColumn wake, Lanes x, Lanes z)
{
    return (WakeProjection){
        .x = x - wake.columns->head_x[wake.lane],
        .z = z - wake.columns->head_z[wake.lane],
        .least = skipped_if_own(duals_constant(0.0f), wake),
    };
}

/* Turns a blend that is measured from the node before, `step` away, into one from this node. */
LANES_INLINE DualLanes carry(DualLanes blend, float step, DualLanes weight, uint32_t node)
{
    return node == 1 ? duals_scale(weight, step)
                     : duals_mul(weight, duals_offset(blend, lanes_of(step)));
}

LANES_INLINE void blend_node(WakeProjection *onto, WakeColumn wake, uint32_t node)
{
    const NodeTerms *terms = &wake.columns->nodes[node - 1];
    const float per_x = terms->x[wake.lane];
    const float per_z = terms->z[wake.lane];
    DualLanes square = duals_plane(onto->x * per_x + onto->z * per_z + terms->constant[wake.lane],
                                   per_x, per_z, 0.0f);
    if (node < WAKE_OWN_FIRST_NODE)
        square = skipped_if_own(square, wake);
    const DualLanes lead = duals_sub(square, onto->least);

    /* In a tight circle a bike's own tail would otherwise hide the newer lap beneath it. */
    const DualLanes biased =
        node == WAKE_LAST_NODE && !wake.plain
            ? duals_add(lead, duals_scale(onto->ahead, wake.own ? WAKE_OWN_TAIL_BIAS : 0.0f))
            : lead;
    const DualLanes weight = duals_clamp(biased, 0.0f, 1.0f);
    onto->least = duals_sub(square, duals_mul(weight, duals_sub(lead, duals_scale(weight, 0.5f))));
    onto->ahead = carry(onto->ahead, 1.0f, weight, node);
    onto->foot_x = carry(onto->foot_x, terms->step_x[wake.lane], weight, node);
    onto->foot_z = carry(onto->foot_z, terms->step_z[wake.lane], weight, node);
    onto->weight = weight;
}

LANES_INLINE DualLanes amplitude_at(const AmplitudeTable *table, DualLanes behind)
{
    const DualLanes pieces = duals_scale(behind, AMPLITUDE_PIECES / WAKE_LENGTH_M);
    const IntLanes piece = lanes_truncate(lanes_at_most(duals_value(pieces), AMPLITUDE_PIECES - 1));
    const Lanes u = duals_value(pieces) - lanes_from_ints(piece);
    Lanes value = lanes_lookup_8(table->terms[AMPLITUDE_TERMS - 1], piece);
    Lanes slope = lanes_of(0.0f);
    UNROLLED
    for (uint32_t term = AMPLITUDE_TERMS - 1; term-- > 0;) {
        slope = slope * u + value;
        value = value * u + lanes_lookup_8(table->terms[term], piece);
    }
    return duals_chain(pieces, value, slope);
}

/* Interpolates the gains of the trail's points. */
LANES_INLINE DualLanes gain_at(WakeColumn wake, DualLanes behind)
{
    /* The first segment is shorter than the rest, so the lesser of the two lines is the right one.
     */
    const float gap = wake.columns->head_gap[wake.lane];
    const DualLanes points =
        duals_min(duals_scale(behind, wake.columns->per_head_gap[wake.lane]),
                  duals_linear(behind, 1.0f / TRAIL_SPACING_M, 1.0f - gap / TRAIL_SPACING_M));
    const IntLanes point =
        lanes_truncate(lanes_at_most(duals_value(points), HSIM_TRAIL_POINTS - 2));
    const float *gains = wake.columns->gains[wake.lane];
    const Lanes newer = lanes_lookup_16(gains, point);
    const Lanes rise = lanes_lookup_16(gains, point + 1) - newer;
    return duals_chain(points, newer + rise * (duals_value(points) - lanes_from_ints(point)), rise);
}

/* Across the trail: -1 in the trough, 1 on the ridges, and 0 beyond their outer edges. */
LANES_INLINE DualLanes cross_section(DualLanes behind, DualLanes distance)
{
    const DualLanes width = duals_linear(behind, WAKE_SPREAD, WAKE_HALF_WIDTH_M);
    const DualLanes widths = duals_min(duals_div(distance, width), duals_constant(1.0f));
    const DualLanes edge = duals_linear(duals_sub(distance, width), -1.0f / WAKE_EDGE_M, 1.0f);
    return duals_mul(duals_sin_near_zero(duals_linear(widths, 0.5f, -0.25f)),
                     duals_clamp(edge, 0.0f, 1.0f));
}

/* Where points lie against a trail, in metres. */
typedef struct WakePlace {
    DualLanes behind, distance;
    DualLanes limit; /* Of the amplitude, which keeps the water flat at the head. */
    DualLanes fade;  /* From 1 to 0, at the tail and where the projection is ambiguous. */
} WakePlace;

/* On a straight trail, `squared` is the squared distance to the foot. It is more only where the
 * foot lies between far stretches of the trail, as inside a hairpin. The projection moves so fast
 * there that the wake would be squeezed into a thin ridge, so this factor fades it. */
LANES_INLINE DualLanes ambiguity_fade(const WakeProjection *onto, WakeColumn wake,
                                      DualLanes squared)
{
    const NodeTerms *last = &wake.columns->nodes[WAKE_LAST_NODE - 1];
    const Lanes x = onto->x + last->x[wake.lane] * (0.5f / WAKE_SQUARE_SCALE);
    const Lanes z = onto->z + last->z[wake.lane] * (0.5f / WAKE_SQUARE_SCALE);
    const DualLanes to_foot =
        duals_length_squared(duals_sub(duals_plane(x, 1.0f, 0.0f, 0.0f), onto->foot_x),
                             duals_sub(duals_plane(z, 0.0f, 1.0f, 0.0f), onto->foot_z));
    const DualLanes excess =
        duals_scale(duals_positive(duals_sub(squared, to_foot)),
                    wake.columns->bend[wake.lane] * (1.0f / WAKE_AMBIGUITY_M2));
    return duals_reciprocal(duals_offset(duals_mul(excess, excess), lanes_of(1.0f)));
}

LANES_INLINE WakePlace finish_projection(const WakeProjection *onto, WakeColumn wake)
{
    const DualLanes to_head = duals_from_parts(onto->x * onto->x + onto->z * onto->z,
                                               2.0f * onto->x, 2.0f * onto->z, lanes_of(0.0f));
    const DualLanes squared = duals_add(duals_linear(onto->least, 1.0f / WAKE_SQUARE_SCALE,
                                                     -0.5f * WAKE_LAST_NODE / WAKE_SQUARE_SCALE),
                                        to_head);
    const DualLanes tail = duals_smoothstep(onto->weight);
    return (WakePlace){
        .behind = duals_linear(onto->ahead, -WAKE_NODE_SPACING_M, WAKE_LENGTH_M),
        .distance = duals_sqrt(duals_positive(squared)),
        .limit = skipped_if_own(duals_scale(duals_sqrt(to_head), WAKE_HEAD_SLOPE), wake),
        .fade = wake.plain ? tail : duals_mul(tail, ambiguity_fade(onto, wake, squared)),
    };
}

/* The height of the ridges, and the depth of the trough. */
LANES_INLINE DualLanes wake_size(const WakePlace *place, WakeColumn wake,
                                 const AmplitudeTable *table)
{
    const DualLanes amplitude = duals_min(amplitude_at(table, place->behind), place->limit);
    return duals_mul(amplitude, duals_mul(gain_at(wake, place->behind), place->fade));
}

#endif
