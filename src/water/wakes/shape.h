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

/* Larger than any distance. It turns off the terms that a bike's own probes leave out. */
#define OWN_OFFSET 1e15f

/* What a copy of the formula must allow for. Each leaves out work that would change nothing. */
typedef enum WakeCase {
    CASE_PLAIN, /* The wake is neither bent nor the points' own. */
    CASE_BENT,  /* It is not their own. */
    CASE_ANY
} WakeCase;

/* One wake, as its own bike or as any other point feels it. */
typedef struct WakeColumn {
    const WakeColumns *columns;
    size_t lane;
    bool own;
    WakeCase allows; /* A constant. */
} WakeColumn;

/* The state of the smooth minimum after some node i. All but the points is relative to that node.
 */
typedef struct WakeProjection {
    Lanes x, z;      /* The points, measured from the head. */
    DualLanes below; /* How far the minimum is below the squared distance, in WAKE_SQUARE_SCALE. */
    DualLanes ahead; /* How many node spacings the projection lies ahead. */
    DualLanes foot_x, foot_z; /* The same blend of the nodes themselves, scaled as in NodeTerms. */
    DualLanes weight;         /* Of the nodes before i, against node i. */
} WakeProjection;

LANES_INLINE DualLanes offset_if_own(DualLanes value, WakeColumn wake, float offset)
{
    return wake.allows == CASE_ANY ? duals_offset(value, lanes_of(wake.own ? offset : 0.0f))
                                   : value;
}

LANES_INLINE WakeProjection start_projection(WakeColumn wake, Lanes x, Lanes z)
{
    return (WakeProjection){.x = x - wake.columns->head_x[wake.lane],
                            .z = z - wake.columns->head_z[wake.lane]};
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
    DualLanes lead = duals_plane(onto->x * per_x + onto->z * per_z + terms->constant[wake.lane],
                                 per_x, per_z, 0.0f);
    if (node > 1)
        lead = duals_add(lead, onto->below);
    if (node <= WAKE_OWN_FIRST_NODE)
        lead = offset_if_own(lead, wake, -OWN_OFFSET);

    /* In a tight circle a bike's own tail would otherwise hide the newer lap beneath it. */
    const DualLanes biased =
        node == WAKE_LAST_NODE && wake.allows == CASE_ANY
            ? duals_add(lead, duals_scale(onto->ahead, wake.own ? WAKE_OWN_TAIL_BIAS : 0.0f))
            : lead;
    const DualLanes weight = duals_clamp(biased, 0.0f, 1.0f);
    onto->below = duals_mul(weight, duals_sub(lead, duals_scale(weight, 0.5f)));
    onto->ahead = carry(onto->ahead, 1.0f, weight, node);
    onto->foot_x = carry(onto->foot_x, per_x, weight, node);
    onto->foot_z = carry(onto->foot_z, per_z, weight, node);
    onto->weight = weight;
}

/* Horner's rule on the amplitude's table, after some of its terms. */
typedef struct AmplitudeSum {
    IntLanes piece;
    Lanes u, value, slope;
} AmplitudeSum;

#define PIECES_PER_M (AMPLITUDE_PIECES / WAKE_LENGTH_M)

LANES_INLINE AmplitudeSum start_amplitude(const AmplitudeTable *table, DualLanes behind)
{
    const Lanes pieces = duals_value(behind) * PIECES_PER_M;
    const IntLanes piece = lanes_truncate(lanes_at_most(pieces, AMPLITUDE_PIECES - 1));
    return (AmplitudeSum){.piece = piece,
                          .u = pieces - lanes_from_ints(piece),
                          .value = lanes_lookup_8(table->terms[AMPLITUDE_TERMS - 1], piece)};
}

LANES_INLINE void add_amplitude_term(AmplitudeSum *sum, const AmplitudeTable *table, uint32_t term)
{
    sum->slope = sum->slope * sum->u + sum->value;
    sum->value = sum->value * sum->u + lanes_lookup_8(table->terms[term], sum->piece);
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
    const IntLanes newer =
        lanes_truncate(lanes_at_most(duals_value(points), HSIM_TRAIL_POINTS - 2));
    const IntLanes odd_index = newer >> 1, even_index = newer - odd_index;
    const TrailGains *gains = &wake.columns->gains[wake.lane];
    const Lanes even = lanes_lookup_8(gains->even, even_index);
    const Lanes rise = lanes_lookup_8(gains->odd, odd_index) - even;
    const DualLanes from_even = duals_offset(points, -lanes_from_ints(even_index + even_index));
    return duals_offset(duals_times(duals_abs(from_even), rise), even);
}

/* Where points lie across a trail. */
typedef struct SectionPlace {
    DualLanes turns; /* Of a sine that rises from the trough to the ridge. */
    DualLanes edge;  /* 1 up to the ridge, and 0 beyond its outer edge. */
} SectionPlace;

LANES_INLINE SectionPlace place_in_section(DualLanes behind, DualLanes distance)
{
    const DualLanes width = duals_linear(behind, WAKE_SPREAD, WAKE_HALF_WIDTH_M);
    const DualLanes widths = duals_min(duals_div(distance, width), duals_constant(1.0f));
    const DualLanes edge = duals_linear(duals_sub(distance, width), -1.0f / WAKE_EDGE_M, 1.0f);
    return (SectionPlace){duals_linear(widths, 0.5f, -0.25f), duals_clamp(edge, 0.0f, 1.0f)};
}

/* Where points lie against a trail, in metres. */
typedef struct WakePlace {
    DualLanes behind, distance;
    DualLanes limit; /* Of the amplitude, which keeps the water flat at the head. */
    DualLanes fade;  /* From 1 to 0, at the tail and where the projection is ambiguous. */
} WakePlace;

/* On a straight trail, `squared` is the squared distance to the foot. It is more only where the
 * foot lies between far stretches of the trail, as inside a hairpin. The projection moves so fast
 * there that the wake would be squeezed into a thin ridge, so this factor fades it. The points
 * (x, z) are measured from the last node. */
LANES_INLINE DualLanes ambiguity_fade(const WakeProjection *onto, WakeColumn wake, Lanes x, Lanes z,
                                      DualLanes squared)
{
    const float to_metres = 0.5f / WAKE_SQUARE_SCALE;
    const DualLanes to_foot = duals_length_squared(
        duals_sub(duals_plane(x, 1.0f, 0.0f, 0.0f), duals_scale(onto->foot_x, to_metres)),
        duals_sub(duals_plane(z, 0.0f, 1.0f, 0.0f), duals_scale(onto->foot_z, to_metres)));
    const DualLanes excess =
        duals_scale(duals_positive(duals_sub(squared, to_foot)),
                    wake.columns->bend[wake.lane] * (1.0f / WAKE_AMBIGUITY_M2));
    return duals_reciprocal(duals_offset(duals_mul(excess, excess), lanes_of(1.0f)));
}

LANES_INLINE DualLanes squared_length(Lanes x, Lanes z)
{
    return duals_from_parts(x * x + z * z, 2.0f * x, 2.0f * z, lanes_of(0.0f));
}

LANES_INLINE WakePlace finish_projection(const WakeProjection *onto, WakeColumn wake)
{
    const Lanes x = onto->x - wake.columns->tail_x[wake.lane];
    const Lanes z = onto->z - wake.columns->tail_z[wake.lane];
    const DualLanes squared =
        duals_sub(squared_length(x, z), duals_scale(onto->below, 1.0f / WAKE_SQUARE_SCALE));
    const DualLanes to_head = squared_length(onto->x, onto->z);
    const DualLanes tail = duals_ease(onto->weight);
    return (WakePlace){
        .behind = duals_linear(onto->ahead, -WAKE_NODE_SPACING_M, WAKE_LENGTH_M),
        .distance = duals_sqrt(duals_positive(squared)),
        .limit = offset_if_own(duals_scale(duals_sqrt(to_head), WAKE_HEAD_SLOPE), wake, OWN_OFFSET),
        .fade = wake.allows == CASE_PLAIN
                    ? tail
                    : duals_mul(tail, ambiguity_fade(onto, wake, x, z, squared)),
    };
}

/* The height of the ridges, and the depth of the trough. */
LANES_INLINE DualLanes wake_size(const WakePlace *place, const AmplitudeSum *sum, DualLanes gain)
{
    const DualLanes amplitude =
        duals_chain(duals_scale(place->behind, PIECES_PER_M), sum->value, sum->slope);
    return duals_mul(duals_min(amplitude, place->limit), duals_mul(gain, place->fade));
}

LANES_INLINE DualLanes wake_height(DualLanes size, const SectionPlace *section)
{
    return duals_mul(size, duals_mul(duals_sin_near_zero(section->turns), section->edge));
}

#endif
