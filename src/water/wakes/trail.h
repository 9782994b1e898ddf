/* The recent path of a bike, along which its wake lies. Part of the state block. */
#ifndef HSIM_WATER_WAKES_TRAIL_H
#define HSIM_WATER_WAKES_TRAIL_H

#include "schema/fields.h"
#include "water/constants.h"

/* Point 0 is the head, at the bike. The others are crumbs, newest first and TRAIL_SPACING_M apart.
 * Crumbs past `point_count` continue the path in a straight line and have no strength, so a short
 * trail needs no special case in the kernels. All zero is no trail. */
typedef struct Trail {
    float x[HSIM_TRAIL_POINTS], z[HSIM_TRAIL_POINTS];
    float age[HSIM_TRAIL_POINTS]; /* Water seconds. */
    float strength[HSIM_TRAIL_POINTS];
    float velocity_x, velocity_z; /* Of the bike on the last tick, even in the air. */
    float weight;                 /* How firmly its hull pressed on the water, from 0 to 1. */
    uint32_t point_count;
} Trail;

extern const FieldTable hsim_trail_fields;

/* A trail has a head and at least one crumb. */
static inline bool trail_is_laid(const Trail *trail)
{
    return trail->point_count >= 2;
}

/* Ages a trail by `tick_s` water seconds, and moves its head to a hull that is `altitude` above the
 * wakeless surface. */
void hsim_trail_feed(Trail *trail, float tick_s, HsimVec3 position, HsimVec3 velocity,
                     float altitude);

/* For a bike that has been moved a short way between ticks: picks up the crumbs that it would
 * otherwise double back over. Returns whether there were any. */
bool hsim_trail_take_back(Trail *trail, HsimVec3 from, HsimVec3 to);

/* A trail along `count` points, oldest first and any distance apart. */
Trail hsim_trail_along(const HsimTrailPoint *points, uint32_t count);

/* The trail as it was a part of a tick ago, which is given in both kinds of second. */
Trail hsim_trail_before(const Trail *trail, float simulated_s, float water_s);

void hsim_trail_describe(const Trail *trail, HsimTrail *description);

#endif
