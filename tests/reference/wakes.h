/* The wake along one trail, in either build of the reference. */
#ifndef HSIM_TESTS_REFERENCE_WAKES_H
#define HSIM_TESTS_REFERENCE_WAKES_H

#include <hoversim.h>

#include "real.h"

#define MAX_CRUMBS (HSIM_TRAIL_POINTS - 1)
#define CRUMB_SPACING_M R(2)
#define LONGEST_SEGMENT_M R(6)
#define OWN_WAKE_SKIP_M R(8)
#define WAKE_LIFE_S R(15)
#define WAKE_HALF_WIDTH_M R(0.55)
#define WAKE_SPREAD R(0.4)
#define WAKE_OUTER_FADE_M R(0.7)
#define FAR_AWAY R(1e30)

typedef struct Segment {
    Real x, z, run_x, run_z, inverse_square;
    Real behind[2], age[2], strength[2];
} Segment;

/* All that does not depend on the point. */
typedef struct Wake {
    Segment segments[MAX_CRUMBS];
    int count;
    int own_count; /* The oldest of them, which its own bike feels. */
    Real min_x, max_x, min_z, max_z;
    Real tail; /* m behind the head at which it has faded out. */
    Real scallop_phase;
} Wake;

/* Points near a wake, packed together, with room to pad them. */
typedef struct Nearby {
    Real x[BLOCK + LANES], z[BLOCK + LANES];
    Real segment_count[BLOCK + LANES];
    Real square[BLOCK + LANES], along[BLOCK + LANES], segment[BLOCK + LANES];
    size_t point[BLOCK + LANES];
    size_t count;
} Nearby;

/* Points that a wake moves, with what the trail holds at the foot of each. */
typedef struct Feet {
    Real square[BLOCK + LANES], behind[BLOCK + LANES], age[BLOCK + LANES], strength[BLOCK + LANES];
    size_t point[BLOCK + LANES];
    size_t count;
} Feet;

static inline Real wake_reach(Real behind)
{
    return WAKE_HALF_WIDTH_M + WAKE_SPREAD * behind + WAKE_OUTER_FADE_M;
}

static inline void add_segment(Wake *wake, const HsimTrailPoint *older, const HsimTrailPoint *newer)
{
    const Real run_x = R(newer->x) - R(older->x);
    const Real run_z = R(newer->z) - R(older->z);
    const Real square = run_x * run_x + run_z * run_z;
    if (square > LONGEST_SEGMENT_M * LONGEST_SEGMENT_M || square < R(1e-12)) {
        return;
    }
    wake->segments[wake->count++] = (Segment){
        .x = older->x,
        .z = older->z,
        .run_x = run_x,
        .run_z = run_z,
        .inverse_square = 1 / square,
        .behind = {older->behind, newer->behind},
        .age = {older->age, newer->age},
        .strength = {older->strength, newer->strength},
    };
    wake->own_count += newer->behind >= OWN_WAKE_SKIP_M;

    const Real reach = wake_reach(older->behind);
    wake->min_x = lesser(wake->min_x, lesser(older->x, newer->x) - reach);
    wake->max_x = greater(wake->max_x, greater(older->x, newer->x) + reach);
    wake->min_z = lesser(wake->min_z, lesser(older->z, newer->z) - reach);
    wake->max_z = greater(wake->max_z, greater(older->z, newer->z) + reach);
}

static inline void lay_out_wake(Wake *wake, const HsimTrail *trail, double time)
{
    *wake = (Wake){.min_x = FAR_AWAY, .max_x = -FAR_AWAY, .min_z = FAR_AWAY, .max_z = -FAR_AWAY};
    const HsimTrailPoint *points = trail->points;
    const int crumbs = (int)trail->point_count - 1;
    if (crumbs < 1 || points[crumbs].age > WAKE_LIFE_S) {
        return;
    }
    for (int i = 0; i < crumbs; i++) {
        add_segment(wake, &points[i], &points[i + 1]);
    }
    wake->tail = R(points[0].behind) - R(points[crumbs - 1].behind) +
                 CRUMB_SPACING_M * R(MAX_CRUMBS - crumbs);
    wake->scallop_phase = R(fmod(time, TURN));
}

static inline void keep_points_in_box(const Wake *restrict wake, const Real *restrict x,
                                      const Real *restrict z, const Wake *const *owner,
                                      size_t count, Nearby *restrict nearby)
{
    int inside[BLOCK];
    int any = 0;
    for (size_t i = 0; i < count; i++) {
        inside[i] = (x[i] >= wake->min_x) & (x[i] <= wake->max_x) & (z[i] >= wake->min_z) &
                    (z[i] <= wake->max_z);
        any |= inside[i];
    }
    size_t kept = 0;
    for (size_t i = 0; any && i < count; i++) {
        nearby->point[kept] = i;
        kept += (size_t)inside[i];
    }
    for (size_t i = 0; i < padded(kept); i++) {
        const size_t point = nearby->point[i < kept ? i : 0];
        nearby->x[i] = x[point];
        nearby->z[i] = z[point];
        nearby->segment_count[i] = R(owner && owner[point] == wake ? wake->own_count : wake->count);
    }
    nearby->count = kept;
}

static inline void find_nearest_segments(const Wake *restrict wake, Nearby *restrict nearby)
{
    const size_t count = padded(nearby->count);
    for (size_t i = 0; i < count; i++) {
        nearby->square[i] = FAR_AWAY;
        nearby->along[i] = 0;
        nearby->segment[i] = 0;
    }
    for (int s = 0; s < wake->count; s++) {
        const Segment segment = wake->segments[s];
        for (size_t i = 0; i < count; i++) {
            const Real x = nearby->x[i] - segment.x;
            const Real z = nearby->z[i] - segment.z;
            const Real along =
                within((x * segment.run_x + z * segment.run_z) * segment.inverse_square, 0, 1);
            const Real off_x = x - along * segment.run_x;
            const Real off_z = z - along * segment.run_z;
            const Real square = off_x * off_x + off_z * off_z;
            const bool nearer = (square < nearby->square[i]) & (R(s) < nearby->segment_count[i]);
            nearby->square[i] = nearer ? square : nearby->square[i];
            nearby->along[i] = nearer ? along : nearby->along[i];
            nearby->segment[i] = nearer ? R(s) : nearby->segment[i];
        }
    }
}

static inline void keep_points_in_reach(const Wake *restrict wake, const Nearby *restrict nearby,
                                        Feet *restrict feet)
{
    size_t kept = 0;
    for (size_t i = 0; i < nearby->count; i++) {
        const Segment *segment = &wake->segments[(int)nearby->segment[i]];
        const Real along = nearby->along[i];
        const Real behind = between(segment->behind[0], segment->behind[1], along);
        const Real strength = between(segment->strength[0], segment->strength[1], along);
        const Real reach = wake_reach(behind);
        feet->point[kept] = nearby->point[i];
        feet->square[kept] = nearby->square[i];
        feet->behind[kept] = behind;
        feet->age[kept] = between(segment->age[0], segment->age[1], along);
        feet->strength[kept] = strength;
        kept += (size_t)((nearby->square[i] < reach * reach) & (strength > R(1e-3)));
    }
    for (size_t i = kept; i < padded(kept); i++) {
        feet->square[i] = feet->behind[i] = feet->age[i] = feet->strength[i] = 1;
    }
    feet->count = kept;
}

static inline void add_profile(const Wake *restrict wake, const Feet *restrict feet,
                               Real *restrict height)
{
    Real lift[BLOCK];
    for (size_t i = 0; i < padded(feet->count); i++) {
        const Real behind = feet->behind[i];
        const Real distance = sqrt(feet->square[i]);
        const Real width = WAKE_HALF_WIDTH_M + WAKE_SPREAD * behind;
        const Real ramp = 1 - exp(R(-0.6) * behind);
        const Real decay = exp(R(-0.04) * behind - feet->age[i] / 3);
        const Real scallop = 1 + R(0.3) * sin(R(0.7) * behind - wake->scallop_phase);
        const Real tail = ease(0, 4, wake->tail - behind);
        const Real ridge = -cos(R(HALF_TURN) * lesser(distance / width, 1));
        const Real edge = within(1 - (distance - width) / WAKE_OUTER_FADE_M, 0, 1);
        lift[i] = R(0.6) * feet->strength[i] * ramp * decay * scallop * tail * ridge * edge;
    }
    for (size_t i = 0; i < feet->count; i++) {
        height[feet->point[i]] += lift[i];
    }
}

/* Adds a wake to at most a block of points. `owner`, unless NULL, names each point's own wake. */
static inline void add_wake(const Wake *wake, const Real *x, const Real *z,
                            const Wake *const *owner, Real *height, size_t count)
{
    Nearby nearby;
    keep_points_in_box(wake, x, z, owner, count, &nearby);
    if (nearby.count > 0) {
        Feet feet;
        find_nearest_segments(wake, &nearby);
        keep_points_in_reach(wake, &nearby, &feet);
        add_profile(wake, &feet, height);
    }
}

#endif
