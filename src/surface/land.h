/* Where a bike can go, judged from the ground alone, over a sea at its mean level. A place is a
 * point on the surface. */
#ifndef HSIM_SURFACE_LAND_H
#define HSIM_SURFACE_LAND_H

#include "math/vec2.h"
#include "surface/surface.h"

/* A step that is lower than this passes under the hull. */
#define WALK_STEP_M 1.0f

typedef struct Land {
    const Surface *surface;
    float sea_level;
} Land;

/* The surface at or below `from`. */
HsimVec3 hsim_land_drop(const Land *land, HsimVec3 from);

/* The place that a start's or a gate's position stands for, though that may be a little under the
 * ground. */
HsimVec3 hsim_land_settle(const Land *land, HsimVec3 position);

/* Rides straight from `from` until over or under `*to`, up hills and down cliffs, and sets its
 * height. Returns false, and leaves it alone, if a wall is in the way. */
bool hsim_land_walk(const Land *land, HsimVec3 from, HsimVec3 *to);

/* Whether there is surely only water within `reach` of `place`, and `place` is on it. */
bool hsim_land_is_open_water(const Land *land, HsimVec3 place, float reach);

/* Whether a bike at `place` has footing all round, with no wall or edge within `reach`. */
bool hsim_land_is_clear(const Land *land, HsimVec3 place, float reach);

#endif
