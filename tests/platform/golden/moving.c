/* A race among floats and platforms. */
#include "scene.h"

#define NO_ROTATION                                                                                \
    {                                                                                              \
        0, 0, 0, 1                                                                                 \
    }
#define FLOAT_COUNT 5
#define PLATFORM_COUNT 2

static HsimTrack *make_course(GoldenRun *run)
{
    static const HsimGate GATES[] = {{{0, 0, 9.9f}, NO_ROTATION, 13.1f, 7.7f},
                                     {{0, 0, 99.1f}, NO_ROTATION, 13.1f, 7.7f},
                                     {{50.3f, 0, 50.7f}, {0, 1, 0, 0}, 13.1f, 7.7f}};
    static const HsimCollider COLLIDERS[] = {
        {HSIM_COLLIDER_BOX, {0, 0, 0}, NO_ROTATION, {6.1f, 0.3f, 4.3f}, 0, 0},
        {HSIM_COLLIDER_CAPSULE, {5.1f, 0.7f, 0}, {0.7f, 0, 0.1f, 0.7f}, {0, 0, 0}, 0.3f, 3.3f}};
    static const HsimAsset ASSETS[] = {{"buoy", NULL, 0, .archetype = HSIM_ARCHETYPE_BUOY},
                                       {"log", NULL, 0, .archetype = HSIM_ARCHETYPE_LOG},
                                       {"raft", COLLIDERS, 2, .archetype = HSIM_ARCHETYPE_NONE}};
    static const HsimPlacement PLACEMENTS[FLOAT_COUNT + 1] = {
        {2,
         HSIM_PLACEMENT_SPINNING_FLOAT,
         {0.3f, 0.1f, 25.1f},
         {0, 0.2f, 0, 1},
         {1.3f, 1, 1.1f},
         .material = HSIM_MATERIAL_ICE},
        {2, HSIM_PLACEMENT_FLOAT, {30.3f, 0.2f, 90.1f}, NO_ROTATION, {1, 1, 1}, .material = 0},
        {0, HSIM_PLACEMENT_FLOAT, {-3.3f, 0, 70.1f}, NO_ROTATION, {1, 1, 1}, .material = 0},
        {0, HSIM_PLACEMENT_FLOAT, {20.1f, 0, 50.3f}, NO_ROTATION, {1, 1, 1}, .material = 0},
        {1, HSIM_PLACEMENT_FLOAT, {4.7f, 0, 79.3f}, {0, 0.6f, 0, 1}, {1, 1, 1}, .material = 0},
        {2,
         HSIM_PLACEMENT_FIXED,
         {20.3f, -0.3f, 50.1f},
         {0.01f, 0.3f, 0, 1},
         {0.7f, 1, 0.9f},
         .material = HSIM_MATERIAL_SAND}};
    static const HsimVec3 CORNERS[] = {
        {-9.1f, -1.1f, -0.3f}, {9.3f, -1.1f, -0.3f}, {0.1f, 4.3f, 0}, {0, -1.1f, 6.7f}};
    static const uint32_t INDICES[] = {0, 1, 2, 0, 1, 3, 0, 2, 3, 1, 2, 3};
    static const HsimMesh MESH = {CORNERS, 4, INDICES, 4, HSIM_MATERIAL_METAL};
    static const HsimPlatform PLATFORMS[PLATFORM_COUNT] = {
        {"arm", &MESH, 1, {0.1f, 0.3f, 50.3f}, NO_ROTATION, .obstacle = false},
        {"lift", &MESH, 1, {0, -3.3f, -3.1f}, {1, 0, 0, 1}, .obstacle = false}};
    HsimTrackDef def = hsim_track_def();
    def.has_start = true;
    def.gates = GATES;
    def.gate_count = COUNT_OF(GATES);
    def.assets = ASSETS;
    def.asset_count = COUNT_OF(ASSETS);
    def.placements = PLACEMENTS;
    def.placement_count = COUNT_OF(PLACEMENTS);
    def.platforms = PLATFORMS;
    def.platform_count = COUNT_OF(PLATFORMS);
    HsimTrack *track = hsim_track_create(&def, &run->error);
    NEED(run, track);
    fold(run, &hsim_track_info(track)->extended_hash, sizeof(uint64_t));
    return track;
}

/* A ray, and a sphere, slanting down past a float or a platform, and the water there. */
static void fold_casts(GoldenRun *run, const HsimWorld *world, HsimVec3 at, size_t index)
{
    const HsimRay ray = {{at.x, 3.3f, at.z}, {exact_draw(3, index, 9), -1, 0.3f}, 99.9f};
    const HsimCast casts[] = {{ray, .targets = HSIM_TARGET_ALL},
                              {ray, 0.7f, .targets = HSIM_TARGET_ALL}};
    HsimCastHit hits[COUNT_OF(casts)];
    NEED_OK(run, hsim_world_cast(world, 0.3f, casts, hits, COUNT_OF(casts), &run->error));
    for (size_t i = 0; i < COUNT_OF(hits); i++)
        FOLD_THROUGH(run, HsimCastHit, hits[i], started_inside);
    HsimWaterSample sample;
    HsimVec3 velocity;
    NEED_OK(run, hsim_water_blended_samples(world, 0.3f, &at.x, &at.z, &sample, &velocity, 1,
                                            &run->error));
    fold(run, &velocity, sizeof velocity);
}

static void fold_moving_ground(GoldenRun *run, const HsimWorld *world)
{
    HsimGroundPose poses[FLOAT_COUNT + PLATFORM_COUNT];
    NEED_OK(run, hsim_float_poses(world, 0.3f, poses, FLOAT_COUNT, &run->error));
    NEED_OK(run,
            hsim_platform_poses(world, 0.3f, poses + FLOAT_COUNT, PLATFORM_COUNT, &run->error));
    for (size_t i = 0; i < COUNT_OF(poses); i++) {
        FOLD_THROUGH(run, HsimGroundPose, poses[i], off);
        HsimRay ray = {poses[i].position, {0.001f, -1, 0.002f}, 99.9f};
        ray.origin.y = 30.3f;
        HsimRayHit hit;
        NEED_OK(run, hsim_ground_ray(world, &ray, &hit));
        FOLD_THROUGH(run, HsimRayHit, hit, hit);
        fold(run, &hit.velocity, sizeof hit.velocity);
        fold_casts(run, world, poses[i].position, i);
    }
    run->facts[0] = poses[0].position.y;
}

void play_moving(GoldenRun *run)
{
    HsimTrack *track = make_course(run);
    HsimWorldDef def = hsim_world_def();
    def.max_bikes = 5;
    HsimWorld *world = open_world(run, def, track);
    start_race(run, world, def.max_bikes, hsim_race_def());
    const HsimPlatformMove rise = {{0.3f, 0.9f, -2.9f}, {1, 0.1f, 0, 1.1f}, 0.7f, .off = false};
    NEED_OK(run, hsim_platform_move(world, 1, &rise, &run->error));
    for (uint32_t i = 0; i < 30; i++) {
        const HsimPlatformMove swing = {{exact_draw(1, i, 4), 0.3f, 50.3f},
                                        {0, exact_draw(2, i, 1), 0, 0.9f},
                                        i % 5 ? 0.4f : 0,
                                        .off = i % 11 == 10};
        NEED_OK(run, hsim_platform_move(world, 0, &swing, &run->error));
        advance(run, world, 20);
        fold_moving_ground(run, world);
    }
    run->facts[1] = run->events[HSIM_EVENT_GROUND_CONTACT];
    NEED(run, run->events[HSIM_EVENT_GROUND_CONTACT]);
    hsim_world_destroy(world);
    hsim_track_destroy(track);
}
