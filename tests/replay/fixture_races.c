#include "replay/fixture_races.h"

#include "formats/models.h"
#include "snapshot/struct_track.h"

#define KEYFRAME_INTERVAL_TICKS 120

/* The saves of version 2 hold the hashes of this track, so it must never change. */
static HsimTrack *struct_track_of_version_2(void)
{
    static const HsimCollider COLLIDERS[] = {
        {HSIM_COLLIDER_BOX, {0, 0.5f, 0}, {0, 0, 0, 1}, {1, 0.5f, 2}, 0, 0},
        {HSIM_COLLIDER_CAPSULE, {0, 2, 0}, {0, 0.6f, 0, 0.8f}, {0, 0, 0}, 0.25f, 1.5f}};
    static const HsimAsset ASSETS[] = {{"raft", COLLIDERS, 2, .archetype = HSIM_ARCHETYPE_NONE},
                                       {"buoy", NULL, 0, .archetype = HSIM_ARCHETYPE_BUOY}};
    static const HsimPlacement PLACEMENTS[] = {{0,
                                                HSIM_PLACEMENT_FIXED,
                                                {30, 0, 100},
                                                {0, 0, 0, 1},
                                                {1, 2, 3},
                                                .material = HSIM_MATERIAL_METAL},
                                               {0,
                                                HSIM_PLACEMENT_SPINNING_FLOAT,
                                                {-25, 0, 20},
                                                {0, 1, 0, 0},
                                                {1, 1, 1},
                                                .material = HSIM_MATERIAL_ICE},
                                               {1,
                                                HSIM_PLACEMENT_FLOAT,
                                                {20, 0, 20},
                                                {0, 0, 0, 1},
                                                {1, 1, 1},
                                                .material = HSIM_MATERIAL_DEFAULT}};
    static const HsimVec3 CORNERS[] = {{-4, 0, -4}, {4, 0, -4}, {4, 0, 4}, {-4, 0, 4}};
    static const uint32_t INDICES[] = {0, 2, 1, 0, 3, 2};
    static const HsimMesh DECK = {CORNERS, 4, INDICES, 2, HSIM_MATERIAL_ASPHALT};
    static const HsimPlatform PLATFORMS[] = {
        {"lift", &DECK, 1, {-30, 1, 60}, {0, 0, 0, 1}, .obstacle = true},
        {"trap", &DECK, 1, {-30, 1, 80}, {0, 1, 0, 0}, .obstacle = false}};
    HsimTrackDef def = struct_track_def();
    def.assets = ASSETS;
    def.asset_count = COUNT_OF(ASSETS);
    def.placements = PLACEMENTS;
    def.placement_count = COUNT_OF(PLACEMENTS);
    def.platforms = PLATFORMS;
    def.platform_count = COUNT_OF(PLATFORMS);
    def.point_to_point = true;
    return make_track(&def);
}

HsimTrack *fixture_track(uint32_t version)
{
    return version == 1 ? make_builtin("open-sea") : struct_track_of_version_2();
}

HsimWorld *fixture_world(const HsimTrack *track)
{
    HsimWorldDef def = hsim_world_def();
    def.track = track;
    def.max_bikes = 2;
    def.seed = 7;
    return make_world(&def);
}

/* Destroys all three. */
static FixtureRace end_race(HsimRecorder *recorder, HsimWorld *world, HsimTrack *track)
{
    const FixtureRace race = {recording_of(recorder), save_of(world), light_save_of(world)};
    hsim_recorder_destroy(recorder);
    hsim_world_destroy(world);
    hsim_track_destroy(track);
    return race;
}

void fixture_race_free(FixtureRace race)
{
    free(race.replay.data);
    free(race.save.data);
    free(race.light_save.data);
}

static void issue_every_command(HsimWorld *world)
{
    const HsimBikeDef racer = hsim_bike_def(HSIM_BIKE_RACER);
    HsimBikeDef stunt = hsim_bike_def(HSIM_BIKE_STUNT);
    stunt.stats.extra_restitution = 0.25f;
    stunt.stats.extra_contact_turn = 0.5f;
    stunt.moves = HSIM_MOVE_TUCK | HSIM_MOVE_INWARD;
    stunt.filter = (HsimFilter){3, 6};
    assert_ok(hsim_bike_remove(world, add_bike(world, &racer)));
    assert_ok(hsim_world_reset(world));
    const HsimBikeId host = add_bike(world, &racer);
    const HsimBikeId rival = add_bike(world, &stunt);
    assert_ok(hsim_bike_auto_play(world, rival, HSIM_AI_HARD));
    assert_ok(hsim_bike_set_tag(world, host, HSIM_TAG_RACING, true));
    assert_ok(hsim_bike_set_pose(world, host, &(HsimPose){{1, 2, 3}, 0.5f, 0.25f, -1}, NULL));
    assert_ok(hsim_bike_set_velocity(world, host, (HsimVec3){4, 5, 6}, NULL));
    assert_ok(hsim_bike_respawn(world, host));
    assert_ok(
        hsim_race_start(world, &(HsimRaceDef){2, 0.5f, 3, true, false, .initialised = true}, NULL));
    assert_ok(hsim_bike_set_intent(world, host, &(HsimControlIntent){.throttle = 1}));
    assert_ok(hsim_world_step(world, 100));
    HsimPackedBike packed;
    assert_ok(hsim_bike_pack(world, rival, &packed));

    const Bytes light = light_save_of(world);
    restore(world, light);
    free(light.data);
    assert_ok(hsim_bike_push(world, host, (HsimVec3){1, 2, 0.5f}, NULL));
    assert_ok(hsim_bike_set_meter(world, host, 0.75f, NULL));
    assert_ok(hsim_bike_boost(world, rival, 1.5f, 2, NULL));
    assert_ok(hsim_bike_set_stats(world, host, &stunt.stats, NULL));
    assert_ok(hsim_bike_set_footprint(world, host, &stunt.footprint, NULL));
    assert_ok(hsim_world_set_sea_state(world, &(HsimSeaState){5, 1.5f, 0.5f, 0.25f}, 4, NULL));
    const HsimControlIntent turn = {0.9f, -0.25f, 0.1f, 0.02f, true, true, 5};
    assert_ok(hsim_bike_set_intent(world, host, &turn));
    const HsimPlatformMove rise = {{-31, 6, 62}, {0.1f, 0.5f, 0.7f, 0.5f}, 8, .off = false};
    const HsimPlatformMove vanish = {{-30, -2, 80}, {0, 0, 0, 1}, 0, .off = true};
    assert_ok(hsim_platform_move(world, 0, &rise, NULL));
    assert_ok(hsim_platform_move(world, 1, &vanish, NULL));
    assert_ok(hsim_world_step(world, 70));

    assert_ok(hsim_bike_correct(world, rival, &packed, NULL));
    assert_ok(hsim_race_enter(world, host, &(HsimRaceEntry){20, 1, 0.25f, 5, .meter = 0.5f}, NULL));
    assert_ok(hsim_bike_set_moves(world, host, HSIM_ALL_MOVES, NULL));
    assert_ok(hsim_bike_set_filter(world, host, (HsimFilter){2, 5}, NULL));
    assert_ok(
        hsim_bike_hit(world, rival, &(HsimHit){{1, 4, 2}, 3, .cancel = HSIM_CANCEL_ALL}, NULL));
    assert_ok(hsim_world_set_seed(world, 11));
    assert_ok(hsim_world_step(world, 70));
}

FixtureRace ride_every_command(void)
{
    HsimTrack *track = fixture_track(HSIM_BEHAVIOUR_VERSION);
    HsimWorld *world = fixture_world(track);
    HsimRecorder *recorder = make_recorder(world, KEYFRAME_INTERVAL_TICKS);
    issue_every_command(world);
    return end_race(recorder, world, track);
}

/* A replay carries the model, and as attachments its buffer and the model of an asset. */
static HsimTrack *track_of_files(void)
{
    static const float CORNERS[] = {20, 1, 0, 24, 1, 0, 20, 1, 4};
    char *gltf = with_quotes(
        "{'asset': {'version': '2.0'}, 'scenes': [{'nodes': [0]}], 'nodes': [{'mesh': 0}],"
        " 'meshes': [{'primitives': [{'attributes': {'POSITION': 0}}]}],"
        " 'accessors': [{'bufferView': 0, 'componentType': 5126, 'count': 3, 'type': 'VEC3'}],"
        " 'bufferViews': [{'buffer': 0, 'byteLength': 36}],"
        " 'buffers': [{'uri': 'reef.bin', 'byteLength': 36}]}");
    const Model crate = triangle_model(
        "{'children': [1], 'extras': {'kind': 'prop'}},"
        "{'extras': {'kind': 'collider', 'shape': 'box', 'half_extents': [1, 0.5, 2]}}");
    const HsimMemoryFile files[] = {{"reef.gltf", gltf, strlen(gltf)},
                                    {"reef.bin", CORNERS, sizeof CORNERS},
                                    {"crate.glb", crate.bytes, crate.size}};
    HsimLoadOptions options = hsim_load_options();
    options.files = files;
    options.file_count = COUNT_OF(files);
    HsimTrack *track = parse_track(
        "{'name': 'files', 'loop': false, 'environmentGlb': 'reef.gltf',"
        " 'start': {'position': {'x': 0, 'y': 1, 'z': -8}, 'yaw': 0}, 'checkpoints': ["
        " {'position': {'x': 0, 'y': 0, 'z': 0}, 'halfWidth': 12, 'height': 6},"
        " {'position': {'x': 0, 'y': 0, 'z': 30}, 'halfWidth': 12, 'height': 6}],"
        " 'props': [{'type': 'asset', 'assetId': 'crate', 'position': {'x': 30, 'y': 0, 'z': 9}}],"
        " 'waveRiderBuoys': [{'position': {'x': -20, 'y': 0, 'z': 9}}],"
        " 'platforms': [{'position': {'x': -30, 'y': 2, 'z': 20}, 'props': [{'type': 'box',"
        " 'position': {'x': 0, 'y': 0, 'z': 0}, 'size': {'x': 4, 'y': 1, 'z': 1}}]}]}",
        &options);
    free(gltf);
    const HsimTrackInfo *info = hsim_track_info(track);
    assert_int_equal(info->notice_count, 0);
    assert_int_equal(info->def.placement_count, 2);
    assert_int_equal(info->def.platform_count, 1);
    return track;
}

FixtureRace ride_track_of_files(void)
{
    HsimTrack *track = track_of_files();
    HsimWorldDef def = hsim_world_def();
    def.track = track;
    def.max_bikes = 1;
    def.tick_rate = 30;
    def.start_tick = 1000;
    def.bike_contacts = false;
    def.hold_sea_state = true;
    HsimWorld *world = make_world(&def);
    const HsimBikeDef racer = hsim_bike_def(HSIM_BIKE_RACER);
    const HsimBikeId bike = add_bike(world, &racer);
    HsimRaceDef race = hsim_race_def();
    race.countdown = 0;
    assert_ok(hsim_race_start(world, &race, NULL));
    assert_ok(hsim_world_step(world, 10));

    /* No command has named the bike yet, so its first intent is stored in the long form. */
    HsimRecorder *recorder = make_recorder(world, 0);
    assert_ok(hsim_bike_set_intent(world, bike, &(HsimControlIntent){.throttle = 1}));
    assert_ok(hsim_world_step(world, 5 * def.tick_rate));
    assert_false(hsim_race_in_progress(world));
    return end_race(recorder, world, track);
}

enum {
    ENV_AGENTS = 3,
    ENV_STEP_LIMIT = 10
};

HsimEnv *fixture_env(const HsimTrack *track)
{
    HsimEnvDef def = hsim_env_def();
    def.tracks = &track;
    def.track_count = 1;
    def.agent_count = def.group_size = ENV_AGENTS;
    def.step_limit = ENV_STEP_LIMIT;
    def.keep_actions = true;
    HsimEnv *env = hsim_env_create(&def, NULL);
    assert_non_null(env);
    return env;
}

Bytes ride_env(void)
{
    HsimTrack *track = fixture_track(HSIM_BEHAVIOUR_VERSION);
    HsimEnv *env = fixture_env(track);
    float actions[ENV_AGENTS * (HSIM_ACTION_TRICK + 1)], rewards[ENV_AGENTS];
    float observations[ENV_AGENTS * HSIM_OBSERVATION_FLOATS];
    bool terminated[ENV_AGENTS], truncated[ENV_AGENTS];
    const HsimEnvArrays arrays = {actions, observations, rewards, terminated,
                                  .truncated = truncated};
    assert_ok(hsim_env_reset(env, NULL, &arrays, NULL));
    for (uint32_t step = 0; step < ENV_STEP_LIMIT + 4; step++) {
        assert_ok(hsim_env_suggest_actions(env, HSIM_AI_HARD, actions, NULL));
        assert_ok(hsim_env_step(env, &arrays, NULL));
    }
    const size_t size = hsim_env_save_size(env);
    const Bytes save = {malloc(size), size};
    assert_ok(hsim_env_save(env, save.data, size, NULL));
    hsim_env_destroy(env);
    hsim_track_destroy(track);
    return save;
}
