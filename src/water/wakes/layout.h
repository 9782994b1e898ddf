/* Wakes as the sampler reads them. They are derived from the trails on each tick.
 *
 * A wake has WAKE_NODES nodes along its trail. Node 0 is the head, and node i lies i times
 * WAKE_NODE_SPACING_M behind it. For culling, the wake also has a wedge, outside which it is zero:
 *
 *                            . . '|
 *                    . . ' '      |
 *     apex . . . . | 0--1--2-...-7|  --> axis
 *                    ' ' . .      |
 *                front       ' ' .| back
 */
#ifndef HSIM_WATER_WAKES_LAYOUT_H
#define HSIM_WATER_WAKES_LAYOUT_H

#include "base/simd.h"
#include "water/wakes/amplitude.h"
#include "water/wakes/trail.h"

#define WAKE_LAST_NODE (WAKE_NODES - 1)
/* Squared distances are scaled by this, which makes the smooth minimum's blend one unit wide. */
#define WAKE_SQUARE_SCALE (0.5f / (WAKE_NODE_SPACING_M * WAKE_NODE_SPACING_M))

/* Each side of a wedge leans out by the angle whose sine is WAKE_SPREAD. */
#define WEDGE_COS sqrtf(1.0f - WAKE_SPREAD * WAKE_SPREAD)
/* Far more than the rounding of any test against a wedge. */
#define WEDGE_SLACK_M 0.05f

/* How far a straight wake extends to each side, so far behind its head, with the slack. */
static inline float wake_reach(float behind)
{
    return WAKE_HALF_WIDTH_M + WAKE_EDGE_M + WEDGE_SLACK_M + WAKE_SPREAD * behind;
}

static inline float wake_node_reach(uint32_t node)
{
    return wake_reach(WAKE_NODE_SPACING_M * (float)node);
}

/* For a point p that is measured from the head, x p.x + z p.z + constant equals
 *
 *     (|p - node i|^2 - |p - node i-1|^2) WAKE_SQUARE_SCALE + 1/2
 *
 * So (x, z) is also the step from node i to the one before, times 2 WAKE_SQUARE_SCALE. */
typedef struct NodeTerms {
    float x[MAX_LANES], z[MAX_LANES], constant[MAX_LANES];
} NodeTerms;

/* The strength that age has left to each point of a trail. Each segment has an even end and an odd
 * one, so it takes one look-up in each half. */
typedef struct TrailGains {
    float even[HSIM_TRAIL_POINTS / 2], odd[HSIM_TRAIL_POINTS / 2];
} TrailGains;

/* Up to MAX_LANES wakes, one to a column. */
typedef struct WakeColumns {
    _Alignas(VECTOR_BYTES) float apex_x[MAX_LANES];
    float apex_z[MAX_LANES];
    float axis_x[MAX_LANES], axis_z[MAX_LANES]; /* A unit vector. */
    float front[MAX_LANES], back[MAX_LANES];    /* m along the axis from the apex. */
    float own_front[MAX_LANES];                 /* Of the part that its own bike feels. */
    int32_t slot[MAX_LANES];

    float head_x[MAX_LANES], head_z[MAX_LANES];
    float tail_x[MAX_LANES], tail_z[MAX_LANES]; /* The last node, measured from the head. */
    float head_gap[MAX_LANES];                  /* m from the head to the newest crumb. */
    float per_head_gap[MAX_LANES];              /* Its reciprocal, kept finite. */
    float bend[MAX_LANES]; /* 0 for a trail that is too straight to be ambiguous, and up to 1. */
    NodeTerms nodes[WAKE_LAST_NODE]; /* From node 1. */
    TrailGains gains[MAX_LANES];
} WakeColumns;

/* The wakes that have any gain, in the order in which they are summed. */
typedef struct Wakes {
    WakeColumns *columns; /* Room for every trail that is laid out. */
    uint32_t count;
    const HsimFilter *filters; /* The frame's. */
    AmplitudeTable amplitude;
} Wakes;

/* Which trails to lay out. */
typedef struct TrailList {
    const Trail *trails; /* Indexed by slot. */
    const uint8_t *slots;
    uint32_t count;
} TrailList;

/* False only if the trail's own bike feels no wake at any of the points. It needs no layout. */
bool hsim_own_wake_may_reach(const Trail *trail, const float *x, const float *z, size_t count);

#endif
