#include "surface/moving_fixture.h"

static const HsimCollider CUBE = {.rotation = {.w = 1}, .half_extents = {1, 1, 1}};

const HsimAsset TEST_ASSETS[ASSET_COUNT] = {
    [ASSET_BUOY] = {.id = "buoy", .archetype = HSIM_ARCHETYPE_BUOY},
    [ASSET_LOG] = {.id = "log", .archetype = HSIM_ARCHETYPE_LOG},
    [ASSET_CUBE] = {.id = "cube", .colliders = &CUBE, .collider_count = 1},
};

HsimQuat yaw_rotation(float yaw)
{
    return hsim_pose_orientation(&(HsimPose){.yaw = yaw});
}

HsimPlacement placed(uint32_t asset, HsimPlacementKind kind, HsimVec3 position, float yaw)
{
    return (HsimPlacement){asset, kind, position, yaw_rotation(yaw), {1, 1, 1}, .material = 0};
}

HsimPlacement placed_box(HsimPlacementKind kind, HsimVec3 position, float yaw, HsimVec3 half_size)
{
    HsimPlacement box = placed(ASSET_CUBE, kind, position, yaw);
    box.scale = half_size;
    return box;
}

void use_placements(HsimTrackDef *def, const HsimPlacement *placements, uint32_t count)
{
    def->assets = TEST_ASSETS;
    def->asset_count = ASSET_COUNT;
    def->placements = placements;
    def->placement_count = count;
}

void make_box_platform(BoxPlatform *box, HsimVec3 position, HsimVec3 half)
{
    static const uint32_t INDICES[] = {0, 2, 6, 0, 6, 4, 1, 3, 7, 1, 7, 5, 0, 1, 5, 0, 5, 4,
                                       2, 3, 7, 2, 7, 6, 0, 1, 3, 0, 3, 2, 4, 5, 7, 4, 7, 6};
    for (uint32_t i = 0; i < COUNT_OF(box->corners); i++)
        box->corners[i] = (HsimVec3){i & 1 ? half.x : -half.x, i & 2 ? half.y : -half.y,
                                     i & 4 ? half.z : -half.z};
    box->mesh = (HsimMesh){box->corners, COUNT_OF(box->corners), INDICES, COUNT_OF(INDICES) / 3,
                           HSIM_MATERIAL_METAL};
    box->platform = (HsimPlatform){.name = "box",
                                   .meshes = &box->mesh,
                                   .mesh_count = 1,
                                   .position = position,
                                   .rotation = NO_ROTATION};
}

void move_platform(HsimWorld *world, uint32_t platform, HsimVec3 position, float duration)
{
    const HsimPlatformMove move = {position, NO_ROTATION, duration, .off = false};
    assert_ok(hsim_platform_move(world, platform, &move, NULL));
}

HsimRayHit cast_ray(const HsimWorld *world, HsimVec3 origin, HsimVec3 direction)
{
    HsimRayHit hit;
    assert_ok(hsim_ground_ray(world, &(HsimRay){origin, direction, INFINITY}, &hit));
    return hit;
}

HsimWorld *world_with(const HsimTrack *track, uint32_t max_bikes)
{
    HsimWorldDef def = hsim_world_def();
    def.track = track;
    def.max_bikes = max_bikes;
    return make_world(&def);
}

static const HsimGate GATES[] = {{{0, 0, 20}, {0, 0, 0, 1}, 12, 8},
                                 {{0, 0, 200}, {0, 0, 0, 1}, 12, 8},
                                 {{150, 0, 100}, {0, 1, 0, 0}, 12, 8}};

RideFixture on_a_course(void **state)
{
    RideFixture ride = ride_on_flat_water(state);
    ride.track_def.has_start = true;
    ride.track_def.gates = GATES;
    ride.track_def.gate_count = COUNT_OF(GATES);
    ride.bike_def.tags |= HSIM_TAG_AI;
    return ride;
}

static const HsimVec3 BAR_PIVOT = {0, 1.2f, 50};

HsimTrack *make_moving_course(void)
{
    const HsimGate gates[] = {{{0, 0, 10}, NO_ROTATION, 14, 8},
                              {{0, 0, 100}, NO_ROTATION, 14, 8},
                              {{50, 0, 50}, {0, 1, 0, 0}, 14, 8}};
    HsimPlacement placements[24] = {
        placed_box(HSIM_PLACEMENT_SPINNING_FLOAT, (HsimVec3){0, 0.1f, 25}, 0.5f,
                   (HsimVec3){6, 0.25f, 4}),
        placed_box(HSIM_PLACEMENT_FLOAT, (HsimVec3){9, 1, 80}, 0, (HsimVec3){2, 2, 4}),
        placed_box(HSIM_PLACEMENT_FIXED, (HsimVec3){25, 0, 50}, 0, (HsimVec3){3, 3, 20}),
        placed(ASSET_LOG, HSIM_PLACEMENT_FLOAT, (HsimVec3){-2, 0, 70}, 1),
    };
    for (uint32_t i = 4; i < COUNT_OF(placements); i++)
        placements[i] = placed(ASSET_BUOY, HSIM_PLACEMENT_FLOAT,
                               (HsimVec3){i % 2 ? 11.0f : -11.0f, 0, 5.0f * (float)i - 20}, 0);
    BoxPlatform bar, lift;
    make_box_platform(&bar, BAR_PIVOT, (HsimVec3){7, 0.5f, 0.3f});
    make_box_platform(&lift, (HsimVec3){0, -3, -5}, (HsimVec3){12, 0.5f, 12});
    const HsimPlatform platforms[] = {bar.platform, lift.platform};

    HsimTrackDef def = hsim_track_def();
    def.has_start = true;
    def.gates = gates;
    def.gate_count = COUNT_OF(gates);
    use_placements(&def, placements, COUNT_OF(placements));
    def.platforms = platforms;
    def.platform_count = COUNT_OF(platforms);
    return make_track(&def);
}

void drive_moving_course(HsimWorld *world)
{
    const uint64_t tick = hsim_world_tick(world);
    const HsimPlatformMove swing = {BAR_PIVOT, yaw_rotation(0.03f * (float)(tick % 1000)), 0,
                                    .off = tick % 400 > 380};
    assert_ok(hsim_platform_move(world, 0, &swing, NULL));
    if (tick % 120 == 0)
        move_platform(world, 1, (HsimVec3){0, tick % 240 ? -3.0f : 1.0f, -5}, 1.5f);
}
