/* Assets, floats and platforms for the tests, as public structs. */
#ifndef HSIM_TESTS_MOVING_FIXTURE_H
#define HSIM_TESTS_MOVING_FIXTURE_H

#include "bike/ride_fixture.h"

#define NO_ROTATION ((HsimQuat){0, 0, 0, 1})
#define DOWN ((HsimVec3){0, -1, 0})

/* Indices into TEST_ASSETS. */
enum {
    ASSET_BUOY,
    ASSET_LOG,
    ASSET_CUBE, /* Its half-extents are 1, so a placement's scale is its half-size. */
    ASSET_COUNT
};

extern const HsimAsset TEST_ASSETS[ASSET_COUNT];

HsimQuat yaw_rotation(float yaw);
HsimPlacement placed(uint32_t asset, HsimPlacementKind kind, HsimVec3 position, float yaw);
HsimPlacement placed_box(HsimPlacementKind kind, HsimVec3 position, float yaw, HsimVec3 half_size);
/* Gives `def` the test assets and these placements. */
void use_placements(HsimTrackDef *def, const HsimPlacement *placements, uint32_t count);

/* A platform that is a box about its origin. It points into itself, so it must not be copied. */
typedef struct BoxPlatform {
    HsimVec3 corners[8];
    HsimMesh mesh;
    HsimPlatform platform;
} BoxPlatform;

void make_box_platform(BoxPlatform *box, HsimVec3 position, HsimVec3 half_size);
/* Moves a platform, unturned and solid. */
void move_platform(HsimWorld *world, uint32_t platform, HsimVec3 position, float duration);
HsimRayHit cast_ray(const HsimWorld *world, HsimVec3 origin, HsimVec3 direction);
HsimWorld *world_with(const HsimTrack *track, uint32_t max_bikes);

/* An AI racer on flat water, on a course that starts along +Z to a gate at z = 200. */
RideFixture on_a_course(void **state);

/* A short course on the default sea, out along +Z and back, among buoys, logs and rafts. Platform 0
 * is a bar across the way out, and platform 1 a lift under the grid. */
HsimTrack *make_moving_course(void);
/* What a host does to that course's platforms before each tick. */
void drive_moving_course(HsimWorld *world);

#endif
