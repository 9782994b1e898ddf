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
HsimVec3 hsim_land_cast_down(const Land *land, HsimVec3 from);

/* The place that a start's or a gate's position stands for, though that may be a little under the
 * ground. */
HsimVec3 hsim_land_settle(const Land *land, HsimVec3 position);

/* Casts level rays from `from` until over or under `*to`, climbing any hill, and sets `to->y` to
 * the floor there. Returns false, and leaves `to` alone, if a wall is in the way. */
bool hsim_land_walk(const Land *land, HsimVec3 from, HsimVec3 *to);

typedef enum LandStop {
    LAND_ARRIVED,
    LAND_WALL, /* A wall, a slope of over 45 degrees, a low roof or a slot narrower than a hull. */
    LAND_EDGE  /* A drop of more than a step. */
} LandStop;

typedef struct LandSweep {
    LandStop stop;
    HsimVec3 end;   /* The last place that was reached. */
    float fall;     /* m: the highest edge that it went over; 0 for none. */
    uint32_t steps; /* A measure of the work that it took. */
} LandSweep;

/* Moves a hull straight from `from` until it is over or under `to`. Unlike a walk, it has a width
 * and a height, and it keeps to the floor all the way, so it finds gaps. It stops at an edge unless
 * `over_edges` is set. */
LandSweep hsim_land_sweep(const Land *land, HsimVec3 from, HsimVec3 to, bool over_edges);

/* Whether a sweep from `from` ends at `to` itself, on its level, and goes over no edge. */
bool hsim_land_connects(const Land *land, HsimVec3 from, HsimVec3 to);

/* The box round all of the ground. */
Box hsim_land_bounds(const Land *land);

static inline bool land_same_level(HsimVec3 a, HsimVec3 b)
{
    return fabsf(a.y - b.y) <= WALK_STEP_M;
}

static inline HsimVec3 land_raised(HsimVec3 place, float height)
{
    return (HsimVec3){place.x, place.y + height, place.z};
}

/* Whether there is surely only water within `reach` of `place`, and `place` is on it. */
bool hsim_land_is_open_water(const Land *land, HsimVec3 place, float reach);

/* Whether a bike at `place` has footing all round, with no wall or edge within `reach`. */
bool hsim_land_is_clear(const Land *land, HsimVec3 place, float reach);

#endif
