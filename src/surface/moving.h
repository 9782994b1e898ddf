/* Queries against moving ground. A float and a platform are each a rigid shape with a pose and a
 * velocity; they differ only in where those come from.
 *
 * A float is posed when a query reaches its circle. The pose depends on nothing but the water and
 * the tick, so it makes no difference which floats are posed, or how often. */
#ifndef HSIM_SURFACE_MOVING_H
#define HSIM_SURFACE_MOVING_H

#include "surface/floats.h"
#include "surface/platforms.h"
#include "water/water.h"

/* Ground whose normal rises less than this, which is a slope of 45 degrees, is a wall. */
#define MIN_FLOOR_NORMAL_Y 0.7f

#define CACHED_FLOATS 16

/* The poses of floats that were met lately. It lives on the stack of one call, during which the
 * water does not change, so threads share none. */
typedef struct FloatCache {
    uint32_t filled; /* A bit for each slot. */
    uint32_t floats[CACHED_FLOATS];
    PosedShape poses[CACHED_FLOATS];
} FloatCache;

typedef struct MovingGround {
    const FloatSet *floats; /* NULL if there are none. */
    /* With NULL, floats lie in still water, and those that have a fence stand as that. */
    const Water *water;
    const uint64_t *tick;
    FloatCache *cache; /* May be NULL. */
    const PosedPlatform *platforms;
    uint32_t platform_count;
    float lag;       /* Platforms are where they were this many ticks ago, from 0 to 1. */
    float water_lag; /* `water` is that of this many ticks before `tick`. */
    HsimSimd simd;
} MovingGround;

/* False only if no moving ground is in `box`, or has been during the last tick. */
static inline bool moving_is_near(const MovingGround *moving, const Box *box)
{
    for (uint32_t i = 0; i < moving->platform_count; i++)
        if (boxes_meet(&moving->platforms[i].bounds, box))
            return true;
    return moving->floats && circle_grid_meets(&moving->floats->grid, box);
}

PosedShape hsim_moving_pose_float(const MovingGround *moving, uint32_t index);

/* The farthest that any platform which passed through `box` moved in the last tick. */
float hsim_moving_sweep_in(const MovingGround *moving, const Box *box);

/* Replaces `first`, a hit of the same sphere cast or a miss, if moving ground is met sooner. It
 * then returns that ground's index, as in HsimGroundPose, and otherwise 0. */
uint32_t hsim_moving_cast_sphere(const MovingGround *moving, const HsimRay *ray, float radius,
                                 HsimRayHit *first);

/* The same for a ray. */
void hsim_moving_cast(const MovingGround *moving, const HsimRay *ray, HsimRayHit *first);

/* Replaces `deepest` if the capsule reaches deeper than that into moving ground. */
void hsim_moving_overlap(const MovingGround *moving, const Capsule *capsule,
                         GroundContact *deepest);

/* hsim_posed_encloses(), for the first float or platform that `point` is inside. */
bool hsim_moving_encloses(const MovingGround *moving, HsimVec3 point, HsimRay exits[EXIT_COUNT]);

#endif
