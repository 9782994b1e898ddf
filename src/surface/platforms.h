/* Platforms: their shapes, which are the track's, and their poses, which are state. */
#ifndef HSIM_SURFACE_PLATFORMS_H
#define HSIM_SURFACE_PLATFORMS_H

#include "base/arena.h"
#include "ground/rigid.h"
#include "schema/fields.h"

/* A row of the state. A transform of all zeros stands for the rest pose, so a zeroed row is a solid
 * platform at rest. */
typedef struct PlatformState {
    RigidTransform pose;
    RigidTransform last_pose; /* A tick earlier. */
    RigidTransform target;
    uint32_t ticks_left; /* Until it is at its target. */
    uint32_t off;
} PlatformState;

extern const FieldTable hsim_platform_state_fields, hsim_platform_move_fields;

/* Scratch: a platform at the end of a tick, and how it moved in that tick. */
typedef struct PosedPlatform {
    PosedShape posed;
    HsimQuat rotation;
    HsimVec3 travel, turn; /* The turn is a rotation vector. */
    float sweep;           /* m: no part of it moved farther. */
    Box bounds;            /* Of all that it swept; EMPTY_BOX while it is off. */
    bool floor_only;       /* Whether queries pass through its walls. */
} PosedPlatform;

typedef struct PlatformSet {
    uint32_t count;
    RigidShape *shapes;
    PosedPlatform *at_rest; /* As the route takes them. */
} PlatformSet;

/* `def` has been checked. The set's lists go into `arena`. It must be freed even after a failure.
 */
HsimStatus hsim_platforms_build(PlatformSet *set, const HsimTrackDef *def, Arena *arena,
                                HsimError *error);
void hsim_platforms_free(PlatformSet *set, const HsimAllocator *allocator);

/* A world's platforms. */
typedef struct PlatformPool {
    const PlatformSet *set;
    PlatformState *states;
    PosedPlatform *posed;
    uint32_t tick_rate;
} PlatformPool;

/* Derives the scratch from the state. */
void hsim_platforms_refresh(const PlatformPool *pool);

/* Moves each platform one tick toward its target. */
void hsim_platforms_advance(const PlatformPool *pool);

/* Carries out a checked hsim_platform_move(). */
void hsim_platforms_start_move(const PlatformPool *pool, uint32_t index,
                               const HsimPlatformMove *move);

/* Where the platform was `lag` ticks ago, from 0 to 1. */
RigidTransform hsim_platform_transform(const PosedPlatform *platform, float lag);

#endif
