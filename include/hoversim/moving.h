/* Moving ground: floats, which the water moves, and platforms, which the host moves. A track's def
 * lists both, and hsim_track_info() gives that def back. */
#ifndef HOVERSIM_MOVING_H
#define HOVERSIM_MOVING_H

#include "base.h"

HSIM_BEGIN_DECLS

/** Where a platform is to go. */
typedef struct HsimPlatformMove {
    HsimVec3 position;
    HsimQuat rotation; /**< it is normalised, and reached the short way round */
    float duration;    /**< s, 0 to 3,600; rounded to whole ticks, and at least one */
    bool off;          /**< true removes it at once, until a move switches it on again */
    uint32_t reserved[4];
} HsimPlatformMove;

/** Where a float or a platform is. A float's placement gives the scale of the host's own model. */
typedef struct HsimGroundPose {
    HsimVec3 position;
    HsimQuat rotation;
    uint32_t index; /**< in the track's placements, or in its platforms */
    bool off;       /**< whether a platform is switched off; false for a float */
    uint32_t shape; /**< for hsim_track_triangles(); it never changes, and floats may share one */
    uint32_t reserved[2];
} HsimGroundPose;

/* ---- Use platforms and floats ---- */

/** Starts to move a platform from where it is to a new pose, at a steady speed. `platform` is an
 * index into the track's platforms. This replaces any move that it was making. It lifts and pushes
 * the bikes in its way.
 *
 * If some part of it would go faster than HSIM_MAX_SPEED_M_S in a tick, it teleports instead, and
 * touches nothing on the way. If the platform is off, a move with a duration of 0 takes effect at
 * once. */
HSIM_API HsimStatus hsim_platform_move(HsimWorld *world, uint32_t platform,
                                       const HsimPlatformMove *move, HsimError *error);

/** Gets the pose of every platform, interpolated between ticks. `blend` runs from 0 (the tick
 * before) to 1 (this tick). `count` must be the track's platform_count. */
HSIM_API HsimStatus hsim_platform_poses(const HsimWorld *world, float blend, HsimGroundPose *poses,
                                        uint32_t count, HsimError *error);

/** Gets the pose of every floating object, interpolated between ticks. The poses are in the order
 * of the placements, and `blend` is as for hsim_platform_poses(). `count` must be the track's
 * float_count. */
HSIM_API HsimStatus hsim_float_poses(const HsimWorld *world, float blend, HsimGroundPose *poses,
                                     uint32_t count, HsimError *error);

HSIM_END_DECLS

#endif
