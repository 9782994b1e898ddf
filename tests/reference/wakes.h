/* The wake along one trail, in either build of the reference. */
#ifndef HSIM_TESTS_REFERENCE_WAKES_H
#define HSIM_TESTS_REFERENCE_WAKES_H

#include <hoversim.h>

#include "real.h"

#define MAX_CRUMBS (HSIM_TRAIL_POINTS - 1)
#define CRUMB_SPACING_M R(2)
#define NODES 8
#define OWN_FIRST_NODE 2
#define FAR_AWAY R(1e30)

/* All that does not depend on the point. Positions are measured from the head. */
typedef struct RefWake {
    Real head_x, head_z;
    Real node_x[NODES], node_z[NODES];
    Real head_gap, gains[HSIM_TRAIL_POINTS]; /* The head's gain comes first. */
    Real scallop_phase, bend;
    Real axis_x, axis_z, left, right, front, own_front, back; /* A wedge that holds the wake. */
    bool has_gain;
} RefWake;

/* Points packed together, with room to pad them to whole vectors. */
typedef struct RefPackedPoints {
    Real x[BLOCK + LANES], z[BLOCK + LANES];
    int index[BLOCK + LANES];
    size_t count;
} RefPackedPoints;

static inline Real wake_width(Real behind)
{
    return R(0.55) + R(0.4) * behind;
}

/* The position `behind` metres back along the trail, which continues straight past its end. */
static inline void place_node(RefWake *wake, const HsimTrail *trail, int node)
{
    const Real behind = R(4 * node);
    const HsimTrailPoint *older = &trail->points[trail->point_count - 2];
    while (older > trail->points && older->behind < behind)
        older--;
    const HsimTrailPoint *newer = older + 1;
    const Real share = (behind - newer->behind) / greater(older->behind - newer->behind, R(1e-9));
    wake->node_x[node] = between(newer->x - wake->head_x, older->x - wake->head_x, share);
    wake->node_z[node] = between(newer->z - wake->head_z, older->z - wake->head_z, share);
}

/* The wake lies within discs about the nodes, which grow as the nodes stray from a straight line.
 */
static inline void fit_wedge(RefWake *wake)
{
    const Real chord = hypot(wake->node_x[NODES - 1], wake->node_z[NODES - 1]);
    wake->bend = within((24 - chord) / 4, 0, 1);
    wake->axis_x = chord > 0 ? wake->node_x[NODES - 1] / chord : 1;
    wake->axis_z = chord > 0 ? wake->node_z[NODES - 1] / chord : 0;
    Real along[NODES] = {0}, across[NODES] = {0}, advance = 4, sidestep = 0, offset = 0;
    for (int i = 1; i < NODES; i++) {
        along[i] = wake->node_x[i] * wake->axis_x + wake->node_z[i] * wake->axis_z;
        across[i] = wake->node_x[i] * wake->axis_z - wake->node_z[i] * wake->axis_x;
        advance = within(along[i] - along[i - 1], 0, advance);
        sidestep = greater(sidestep, fabs(across[i] - across[i - 1]));
        offset = greater(offset, fabs(across[i]));
    }
    const Real excess = 16 - advance * advance;
    Real radius = 0;
    wake->left = wake->right = wake->back = -FAR_AWAY;
    wake->front = wake->own_front = FAR_AWAY;
    for (int i = 0; i < NODES; i++) {
        radius = hypot(wake_width(R(4 * i)) + R(0.7), sqrt(excess));
        const Real side = radius - R(0.4) * along[i];
        wake->left = greater(wake->left, side + sqrt(R(0.84)) * across[i]);
        wake->right = greater(wake->right, side - sqrt(R(0.84)) * across[i]);
        wake->back = greater(wake->back, along[i] + radius);
        wake->front = lesser(wake->front, along[i] - radius);
        if (i >= OWN_FIRST_NODE)
            wake->own_front = lesser(wake->own_front, along[i] - radius);
    }
    if (advance > 0)
        wake->back = lesser(wake->back, chord + (excess + (radius + offset) * sidestep) / advance);
}

static inline void lay_out_wake(RefWake *wake, const HsimTrail *trail, double time)
{
    *wake = (RefWake){.scallop_phase = R(fmod(time, TURN))};
    if (trail->point_count < 2)
        return;
    const HsimTrailPoint *head = &trail->points[trail->point_count - 1];
    wake->head_x = head->x;
    wake->head_z = head->z;
    wake->head_gap = greater(head[-1].behind, R(1e-9));
    for (uint32_t i = 0; i < trail->point_count; i++) {
        const HsimTrailPoint *point = head - i;
        wake->gains[i] = greater(point->strength * exp(R(point->age) / -3) - R(0.001), 0);
        wake->has_gain |= wake->gains[i] > 0;
    }
    for (int i = 1; i < NODES; i++)
        place_node(wake, trail, i);
    fit_wedge(wake);
}

/* `owner`, unless NULL, names each point's own wake. Marks 1 in a wedge, and 2 in a point's own. */
static inline int mark_points(const RefWake *restrict wake, const Real *restrict x,
                              const Real *restrict z, const RefWake *const *owner, size_t count,
                              int *restrict marks)
{
    int all = 0;
    for (size_t i = 0; i < count; i++) {
        const Real from_x = x[i] - wake->head_x;
        const Real from_z = z[i] - wake->head_z;
        const Real along = from_x * wake->axis_x + from_z * wake->axis_z;
        const Real across = (from_x * wake->axis_z - from_z * wake->axis_x) * sqrt(R(0.84));
        const bool own = owner && owner[i] == wake;
        const int inside = (along > (own ? wake->own_front : wake->front)) & (along < wake->back) &
                           (greater(across - wake->left, -across - wake->right) < R(0.4) * along);
        marks[i] = inside << own;
        all |= marks[i];
    }
    return all;
}

static inline void pack_points(RefPackedPoints *restrict packed, const Real *restrict x,
                               const Real *restrict z, const int *restrict marks, size_t count,
                               int wanted)
{
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        packed->index[kept] = (int)i;
        kept += marks[i] == wanted;
    }
    for (size_t i = 0; i < padded(kept); i++) {
        const int point = packed->index[i < kept ? i : 0];
        packed->x[i] = x[point];
        packed->z[i] = z[point];
    }
    packed->count = kept;
}

/* What a point's projection onto the trail gives. */
typedef struct RefProjection {
    Real square, behind, foot_x, foot_z, weight;
} RefProjection;

static inline RefProjection project(const RefWake *wake, Real x, Real z, bool own)
{
    RefProjection at = {0};
    const int first = own ? OWN_FIRST_NODE : 0;
#pragma GCC unroll 8
    for (int i = first; i < NODES; i++) {
        /* The squared distance to the node, less that to the head. */
        const Real node_x = wake->node_x[i], node_z = wake->node_z[i];
        const Real square = (node_x * node_x + node_z * node_z) - 2 * node_x * x - 2 * node_z * z;
        const Real bias = own && i == NODES - 1 ? (24 - at.behind) / 8 : 0;
        const Real k = i == first ? 0 : within(R(0.5) + (square - at.square) / 32 + bias, 0, 1);
        at = (RefProjection){between(square, at.square, k) - 16 * k * (1 - k),
                             between(R(4 * i), at.behind, k), between(node_x, at.foot_x, k),
                             between(node_z, at.foot_z, k), k};
    }
    at.square = greater(at.square + (x * x + z * z), 0);
    return at;
}

static inline Real wake_gain(const RefWake *wake, Real behind)
{
    const Real place = lesser(behind / wake->head_gap, 1 + (behind - wake->head_gap) / 2);
    const int newer = (int)lesser(place, MAX_CRUMBS - 1);
    return between(wake->gains[newer], wake->gains[newer + 1], place - R(newer));
}

static inline Real wake_amplitude(const RefWake *wake, Real behind)
{
    /* (1 - e^(-0.6 b)) e^(-0.04 b) is u - u^16, which takes one exponential. */
    const Real u = exp(R(-0.04) * behind);
    const Real u4 = (u * u) * (u * u);
    return R(0.6) * (u - (u4 * u4) * (u4 * u4)) *
           (1 + R(0.3) * sin(R(0.7) * behind - wake->scallop_phase));
}

/* `own` and `bent` are constants at each call, so that each loop has no branch. */
static inline __attribute__((always_inline)) void add_packed(const RefWake *restrict wake,
                                                             const RefPackedPoints *restrict packed,
                                                             bool own, bool bent,
                                                             Real *restrict sum)
{
    Real behind[BLOCK], distance[BLOCK], limit[BLOCK], lift[BLOCK];
    const size_t count = padded(packed->count);
    for (size_t i = 0; i < count; i++) {
        const Real x = packed->x[i] - wake->head_x;
        const Real z = packed->z[i] - wake->head_z;
        const RefProjection at = project(wake, x, z, own);
        behind[i] = at.behind;
        distance[i] = sqrt(at.square);
        limit[i] = own ? FAR_AWAY : sqrt(x * x + z * z) / 2;
        const Real to_foot = (x - at.foot_x) * (x - at.foot_x) + (z - at.foot_z) * (z - at.foot_z);
        const Real ambiguity = bent ? wake->bend * greater(at.square - to_foot, 0) / 3 : 0;
        lift[i] = ease(0, 1, at.weight) / (1 + ambiguity * ambiguity);
    }
    for (size_t i = 0; i < count; i++)
        lift[i] *= wake_gain(wake, behind[i]);
    for (size_t i = 0; i < count; i++) {
        const Real width = wake_width(behind[i]);
        lift[i] *= -lesser(wake_amplitude(wake, behind[i]), limit[i]) *
                   cos(R(HALF_TURN) * lesser(distance[i] / width, 1)) *
                   within(1 - (distance[i] - width) / R(0.7), 0, 1);
    }
    for (size_t i = 0; i < packed->count; i++)
        sum[packed->index[i]] += lift[i];
}

/* Adds a wake to the sums of at most a block of points. */
static inline void add_wake(const RefWake *wake, const Real *x, const Real *z,
                            const RefWake *const *owner, Real *sum, size_t count)
{
    int marks[BLOCK];
    const int all = !wake->has_gain ? 0
                    : owner         ? mark_points(wake, x, z, owner, count, marks)
                                    : mark_points(wake, x, z, NULL, count, marks);
    RefPackedPoints packed;
    if (all & 1) {
        pack_points(&packed, x, z, marks, count, 1);
        if (wake->bend > 0)
            add_packed(wake, &packed, false, true, sum);
        else
            add_packed(wake, &packed, false, false, sum);
    }
    if (all & 2) {
        pack_points(&packed, x, z, marks, count, 2);
        add_packed(wake, &packed, true, true, sum);
    }
}

/* What the surface gains in deep water from a sum of wakes and rings. */
static inline Real cap_sum(Real sum)
{
    const Real kept = within(sum, R(-0.6), R(0.6));
    return kept + R(0.4) * (sum - kept) / (R(0.4) + fabs(sum - kept));
}

#endif
