/* To survey another function, add a line to a list: its name, the unit of its work, how many units
 * one call is, and the call. */
#include "calls.h"

#include <math.h>

#include "fixtures.h"
#include "work.h"

#define STEPPED_TICKS 60
#define SLOWEST_TICK_RUNS 3
#define LISTED_DIFFERENCES 16
/* A prime, so that seeks land at all distances from a keyframe. */
#define SEEK_STRIDE_TICKS 1123
#define SEEKS 8

#define WORLD scene->world
#define BIKE scene->bikes[0]
#define BIKES scene->setup.bikes
#define POINTS scene->setup.points
#define SAVE scene->save, scene->save_size
#define ROOM fixture_buffer(scene)
#define REPLAY fixture_recording(scene)->replay
#define GHOST ((HsimFilter){HSIM_DEFAULT_CATEGORY, 0})
#define FOR_EACH_POINT(call)                                                                       \
    for (size_t i = 0; i < POINTS; i++) {                                                          \
        MUST(call);                                                                                \
    }

static void step_from_save(BenchScene *scene, uint32_t calls, uint32_t ticks)
{
    restore_world(scene);
    for (uint32_t call = 0; call < calls; call++) {
        MUST(hsim_world_step(WORLD, ticks));
    }
}

/* Every second bike is a ghost. */
static void step_with_ghosts(BenchScene *scene)
{
    restore_world(scene);
    for (uint32_t i = 0; i < BIKES; i += 2) {
        MUST(hsim_bike_set_filter(WORLD, scene->bikes[i], GHOST, NULL));
    }
    MUST(hsim_world_step(WORLD, STEPPED_TICKS));
}

static void record(BenchScene *scene)
{
    restore_world(scene);
    HsimRecorder *recorder = NOT_NULL(hsim_recorder_create(WORLD, NULL, NULL));
    MUST(hsim_world_step(WORLD, RECORDED_TICKS));
    MUST(hsim_recorder_get_bytes(recorder, &(const void *){0}, &(size_t){0}, NULL));
    hsim_recorder_destroy(recorder);
}

static uint64_t first_tick(BenchScene *scene)
{
    return hsim_replay_info(REPLAY)->first_tick;
}

static void play(BenchScene *scene)
{
    HsimPlayer *player = fixture_recording(scene)->player;
    MUST(hsim_player_seek(player, first_tick(scene), NULL));
    for (int tick = 0; tick < STEPPED_TICKS; tick++) {
        MUST(hsim_player_step(player, NULL));
    }
}

static void seek(BenchScene *scene)
{
    for (uint64_t i = 1; i <= SEEKS; i++) {
        const uint64_t tick = first_tick(scene) + i * SEEK_STRIDE_TICKS % RECORDED_TICKS;
        MUST(hsim_player_seek(fixture_recording(scene)->player, tick, NULL));
    }
}

static void verify(BenchScene *scene)
{
    const HsimPlayerDef def = fixture_player_def(scene);
    MUST(hsim_replay_verify(REPLAY, &def, NULL, NULL, 0, NULL));
}

static void cast_level_rays(BenchScene *scene)
{
    FOR_EACH_POINT(hsim_ground_ray(
        WORLD, &(HsimRay){scene->points[i], {0.6f, -0.01f, 0.8f}, HSIM_OBSERVED_RANGE_M},
        &scene->hits[i]))
}

/* From `height` over the water at a point of the scene, each in a direction of its own. */
static HsimCast cast_from(const BenchScene *scene, size_t i, float height, float climb,
                          HsimCast cast)
{
    static const float WAYS[][2] = {{0.6f, 0.8f}, {-0.8f, 0.6f}, {-0.6f, -0.8f}, {0.8f, -0.6f}};
    const float *way = WAYS[i % COUNT_OF(WAYS)];
    cast.ray.origin = (HsimVec3){scene->x[i], scene->points[i].y + height, scene->z[i]};
    cast.ray.direction = (HsimVec3){way[0], climb, way[1]};
    return cast;
}

#define CAST(length, size, bits)                                                                   \
    ((HsimCast){.ray.max_distance = (length), .radius = (size), .targets = (bits)})
#define CAST_SINGLY(blend, height, climb, cast)                                                    \
    for (size_t i = 0; i < POINTS; i++) {                                                          \
        const HsimCast one = cast_from(scene, i, height, climb, cast);                             \
        MUST(hsim_world_cast(WORLD, blend, &one, &(HsimCastHit){0}, 1, NULL));                     \
    }

static void cast_cameras_at_once(BenchScene *scene)
{
    HsimCast *casts = ROOM;
    for (size_t i = 0; i < POINTS; i++) {
        casts[i] = cast_from(scene, i, 1, 0.3f, CAST(6, 0.3f, HSIM_TARGET_ALL));
    }
    MUST(hsim_world_cast(WORLD, 0.5f, casts, (void *)(casts + POINTS), POINTS, NULL));
}

static void sample_flow(BenchScene *scene)
{
    HsimWaterSample *samples = ROOM;
    MUST(hsim_water_blended_samples(WORLD, 0.5f, scene->x, scene->z, samples,
                                    (void *)(samples + POINTS), POINTS, NULL));
}

static void read_triangles(BenchScene *scene)
{
    hsim_track_triangles(scene->track, HSIM_FIXED_SHAPE, ROOM, BUFFER_BYTES / sizeof(HsimTriangle));
}

/* About as many points as the scene has, a metre apart around its first. */
static size_t fill_grid(BenchScene *scene, float blend, HsimVec3 *normals)
{
    const uint32_t side = (uint32_t)sqrt((double)POINTS);
    const float half = 0.5f * (float)side;
    const HsimGrid grid = {scene->x[0] - half, scene->z[0] - half, 1, 1, side, side};
    MUST(hsim_water_fill_grid(WORLD, blend, &grid, scene->heights, normals, NULL));
    return (size_t)side * side;
}

static void replace_bike(BenchScene *scene)
{
    HsimBikeDef def;
    HsimBikeId first;
    hsim_world_bikes(WORLD, &first, 1);
    MUST(hsim_bike_get_def(WORLD, first, &def));
    MUST(hsim_bike_remove(WORLD, first));
    if (!hsim_bike_add(WORLD, &def, NULL)) {
        fail("hsim_bike_add", "refused");
    }
}

static void set_stats(BenchScene *scene)
{
    const HsimBikeDef def = hsim_bike_def(HSIM_BIKE_STUNT);
    MUST(hsim_bike_set_stats(WORLD, BIKE, &def.stats, NULL));
}

static void correct_bikes(BenchScene *scene, bool far)
{
    const HsimPackedBike *packed = fixture_packed_bikes(scene, far);
    for (uint32_t i = 0; i < BIKES; i++) {
        MUST(hsim_bike_correct(WORLD, scene->bikes[i], &packed[i], NULL));
    }
}

static void teleport_bikes(BenchScene *scene)
{
    for (uint32_t i = 0; i < BIKES; i++) {
        const HsimPose pose = {.position = {10 * (float)i, 1, 0}};
        MUST(hsim_bike_set_pose(WORLD, scene->bikes[i], &pose, NULL));
    }
}

/* They all ask for one spot, so each has to look further back for room. */
static void enter_bikes(BenchScene *scene)
{
    for (uint32_t i = 0; i < BIKES; i++) {
        MUST(hsim_race_enter(WORLD, scene->bikes[i], &(HsimRaceEntry){.distance = 900}, NULL));
    }
}

static void ignore_field(void *context, const char *path, const HsimValue *value)
{
    (void)context, (void)path, (void)value;
}

static void rerecord(BenchScene *scene)
{
    HsimRerecordDef def = hsim_rerecord_def();
    def.track = scene->track;
    def.simd = scene->def.simd;
    hsim_recorder_destroy(NOT_NULL(hsim_replay_rerecord(REPLAY, &def, NULL)));
}

static void verify_by_player(BenchScene *scene)
{
    HsimPlayer *player = fixture_recording(scene)->player;
    MUST(hsim_player_seek(player, first_tick(scene), NULL));
    MUST(hsim_player_verify(player, first_tick(scene) + RECORDED_TICKS, NULL, NULL, 0, NULL));
}

/* Returns how many floats and platforms there are. */
static size_t read_poses(BenchScene *scene, float blend)
{
    const HsimTrackInfo *info = hsim_track_info(scene->track);
    MUST(hsim_float_poses(WORLD, blend, ROOM, info->float_count, NULL));
    MUST(hsim_platform_poses(WORLD, blend, ROOM, info->def.platform_count, NULL));
    return info->float_count + info->def.platform_count;
}

/* Sends every platform a metre up, and rides on. */
static void step_with_moves(BenchScene *scene)
{
    const HsimTrackDef *def = &hsim_track_info(scene->track)->def;
    restore_world(scene);
    for (uint32_t i = 0; i < def->platform_count; i++) {
        HsimPlatformMove move = {def->platforms[i].position, def->platforms[i].rotation, 2,
                                 .off = false};
        move.position.y += 1;
        MUST(hsim_platform_move(WORLD, i, &move, NULL));
    }
    MUST(hsim_world_step(WORLD, STEPPED_TICKS));
}

static void parse_bike_file(void)
{
    static const char JSON[] = "{\"class\": \"stunt\", \"stats\": {\"turnTorque\": 4.8}}";
    hsim_bike_file_destroy(NOT_NULL(hsim_bike_file_parse(JSON, sizeof JSON - 1, NULL, NULL)));
}

static void diff_saves(BenchScene *scene)
{
    const HsimReplayInfo *info = hsim_replay_info(REPLAY);
    HsimKeyframe last;
    MUST(hsim_replay_get_keyframe(REPLAY, info->keyframe_count - 1, &last));
    MUST(
        hsim_save_diff(SAVE, last.save, last.size, ROOM, LISTED_DIFFERENCES, &(uint32_t){0}, NULL));
}

static void build_without_shore(BenchScene *scene)
{
    HsimTrackDef def = scene->terrain ? scene->terrain->def : hsim_track_info(scene->track)->def;
    def.sea.shore = false;
    hsim_track_destroy(make_track(&def));
}

static void draw_spectrum(void)
{
    HsimSeaDef sea = hsim_sea_def();
    const HsimSpectrumDef spectrum = hsim_spectrum_def(HSIM_SPECTRUM_STORM_CROSS);
    MUST(hsim_sea_set_spectrum(&sea, &spectrum, NULL));
}

/* A race repeats exactly, so the least time of each tick over a few runs is free of noise. */
size_t slowest_tick(BenchScene *scene)
{
    double *least = ROOM;
    double slowest = 0;
    double clock_cost = HUGE_VAL;
    for (int run = 0; run < SLOWEST_TICK_RUNS; run++) {
        slowest = 0;
        start_race(WORLD, BIKES);
        for (size_t tick = 0; hsim_race_in_progress(WORLD); tick++) {
            const double before = thread_ns();
            const double start = thread_ns();
            MUST(hsim_world_step(WORLD, 1));
            const double elapsed = thread_ns() - start;
            clock_cost = fmin(clock_cost, start - before);
            least[tick] = fmin(elapsed, run == 0 ? HUGE_VAL : least[tick]);
            slowest = fmax(slowest, least[tick]);
        }
    }
    return (size_t)(slowest - clock_cost);
}

// clang-format off
#define SAMPLING(X) \
    X(water_height, "point", POINTS, sample_heights_singly(scene)) \
    X(water_heights, "point", POINTS, sample_heights(scene)) \
    X(water_sample, "point", POINTS, \
      FOR_EACH_POINT(hsim_water_sample(WORLD, scene->x[i], scene->z[i], &(HsimWaterSample){0}))) \
    X(water_samples, "point", POINTS, \
      MUST(hsim_water_samples(WORLD, scene->x, scene->z, ROOM, POINTS, NULL))) \
    X(water_blended_samples, "point", POINTS, sample_flow(scene)) \
    X(water_fill_grid, "point", fill_grid(scene, 1, NULL), (void)0) \
    X(water_fill_grid_blended_normals, "point", fill_grid(scene, 0.5f, ROOM), (void)0) \
    X(surface_sample, "point", POINTS, \
      FOR_EACH_POINT(hsim_surface_sample(WORLD, scene->points[i], &(HsimSurfaceSample){0}))) \
    X(surface_samples, "point", POINTS, \
      MUST(hsim_surface_samples(WORLD, scene->points, ROOM, POINTS, NULL))) \
    X(footprint_sample, "footprint", POINTS, \
      FOR_EACH_POINT(hsim_footprint_sample(WORLD, &scene->queries[i], scene->footprints, NULL))) \
    X(footprint_samples, "footprint", POINTS, sample_footprints(scene)) \
    X(ground_ray, "ray", POINTS, cast_rays_singly(scene)) \
    X(ground_ray_level, "ray", POINTS, cast_level_rays(scene)) \
    X(ground_rays, "ray", POINTS, cast_rays(scene))

#define CASTING(X) \
    X(ray_100m_ground, "cast", POINTS, CAST_SINGLY(1, 1, -0.01f, CAST(100, 0, HSIM_TARGET_GROUND))) \
    X(ray_100m_water, "cast", POINTS, CAST_SINGLY(1, 1, -0.01f, CAST(100, 0, HSIM_TARGET_WATER))) \
    X(ray_100m_bikes, "cast", POINTS, CAST_SINGLY(1, 0, 0, CAST(100, 0, HSIM_TARGET_BIKES))) \
    X(ray_endless_level, "cast", POINTS, CAST_SINGLY(1, 1.5f, 0, CAST(INFINITY, 0, HSIM_TARGET_ALL))) \
    X(sphere_100m_ground, "cast", POINTS, CAST_SINGLY(1, 1, -0.01f, CAST(100, 0.5f, HSIM_TARGET_GROUND))) \
    X(sphere_100m_water, "cast", POINTS, CAST_SINGLY(1, 1, -0.01f, CAST(100, 0.5f, HSIM_TARGET_WATER))) \
    X(camera_6m, "cast", POINTS, CAST_SINGLY(1, 1, 0.3f, CAST(6, 0.3f, HSIM_TARGET_ALL))) \
    X(camera_6m_blended, "cast", POINTS, CAST_SINGLY(0.5f, 1, 0.3f, CAST(6, 0.3f, HSIM_TARGET_ALL))) \
    X(camera_6m_blended_list, "cast", POINTS, cast_cameras_at_once(scene)) \
    X(widest_sphere_falling, "cast", POINTS, \
      CAST_SINGLY(1, 200, -3, CAST(INFINITY, HSIM_MAX_CAST_RADIUS_M, HSIM_TARGET_ALL))) \
    X(widest_sphere_endless, "cast", POINTS, \
      CAST_SINGLY(1, 51.5f, 0, CAST(INFINITY, HSIM_MAX_CAST_RADIUS_M, HSIM_TARGET_ALL)))

#define STEPPING(X) \
    X(world_step, "bike tick", BIKES * STEPPED_TICKS, step_from_save(scene, STEPPED_TICKS, 1)) \
    X(world_step_many, "bike tick", BIKES * STEPPED_TICKS, step_from_save(scene, 1, STEPPED_TICKS)) \
    X(world_step_half_ghosts, "bike tick", BIKES * STEPPED_TICKS, step_with_ghosts(scene)) \
    X(world_observe, "bike", BIKES, MUST(hsim_world_observe(WORLD, ROOM, BIKES, NULL)))

#define WHOLE_WORLD(X) \
    X(world_create, "bike", BIKES, hsim_world_destroy(make_world(&scene->def))) \
    X(world_reset, "bike", BIKES, MUST(hsim_world_reset(WORLD))) \
    X(world_hash, "bike", BIKES, hash_world(scene)) \
    X(world_part_hash, "bike", BIKES, hsim_world_part_hash(WORLD, HSIM_PART_WAKES)) \
    X(world_save, "bike", BIKES, save_world(scene)) \
    X(world_save_light, "bike", BIKES, MUST(hsim_world_save_light(WORLD, ROOM, BUFFER_BYTES, NULL))) \
    X(world_restore, "bike", BIKES, restore_world(scene)) \
    X(world_copy, "bike", BIKES, MUST(hsim_world_copy(fixture_world(scene), WORLD, NULL))) \
    X(world_to_json, "bike", BIKES, \
      MUST(hsim_world_to_json(WORLD, ROOM, BUFFER_BYTES, &(size_t){0}, NULL))) \
    X(save_to_json, "bike", BIKES, \
      MUST(hsim_save_to_json(SAVE, ROOM, BUFFER_BYTES, &(size_t){0}, NULL))) \
    X(save_visit_fields, "bike", BIKES, MUST(hsim_save_visit_fields(SAVE, ignore_field, NULL, NULL))) \
    X(save_get_info, "bike", BIKES, MUST(hsim_save_get_info(SAVE, ROOM, NULL))) \
    X(save_diff, "bike", BIKES, diff_saves(scene)) \
    X(water_fill_block, "bike", BIKES, MUST(hsim_water_fill_block(WORLD, 0.5f, ROOM, NULL))) \
    X(water_fill_block_and_trim, "bike", BIKES, \
      MUST(hsim_water_fill_block(WORLD, 0.5f, ROOM, NULL)); hsim_water_block_trim(ROOM, 0, 0, 16)) \
    X(world_bikes, "bike", BIKES, hsim_world_bikes(WORLD, ROOM, BIKES)) \
    X(world_set_intents, "bike", BIKES, \
      static const HsimControlIntent HANDS_OFF[HSIM_MAX_BIKES]; \
      MUST(hsim_world_set_intents(WORLD, HANDS_OFF, BIKES, NULL))) \
    X(bike_correct_all, "bike", BIKES, correct_bikes(scene, false)) \
    X(restore_and_correct_far, "bike", BIKES, restore_world(scene); correct_bikes(scene, true)) \
    X(bike_set_pose_all, "bike", BIKES, teleport_bikes(scene)) \
    X(race_enter_all, "bike", BIKES, enter_bikes(scene)) \
    X(race_start, "bike", BIKES, \
      const HsimRaceDef race = hsim_race_def(); MUST(hsim_race_start(WORLD, &race, NULL))) \
    X(race_get_distances, "bike", BIKES, MUST(hsim_race_get_distances(WORLD, ROOM, BIKES, NULL))) \
    X(race_standings, "bike", BIKES, hsim_race_standings(WORLD, ROOM, BIKES))

#define ONE_BIKE(X) \
    X(bike_remove_and_add, "call", 1, replace_bike(scene)) \
    X(bike_respawn, "call", 1, MUST(hsim_bike_respawn(WORLD, BIKE))) \
    X(bike_is_valid, "call", 1, hsim_bike_is_valid(WORLD, BIKE)) \
    X(bike_get_state, "call", 1, MUST(hsim_bike_get_state(WORLD, BIKE, ROOM))) \
    X(bike_get_blended_pose, "call", 1, MUST(hsim_bike_get_blended_pose(WORLD, BIKE, 0.5f, ROOM))) \
    X(bike_get_def, "call", 1, MUST(hsim_bike_get_def(WORLD, BIKE, ROOM))) \
    X(bike_get_intent, "call", 1, MUST(hsim_bike_get_intent(WORLD, BIKE, ROOM))) \
    X(bike_get_probes, "call", 1, MUST(hsim_bike_get_probes(WORLD, BIKE, ROOM))) \
    X(bike_get_trail, "call", 1, MUST(hsim_bike_get_trail(WORLD, BIKE, ROOM))) \
    X(bike_suggest_intent, "call", 1, \
      MUST(hsim_bike_suggest_intent(WORLD, BIKE, HSIM_AI_HARD, ROOM))) \
    X(bike_set_intent, "call", 1, \
      MUST(hsim_bike_set_intent(WORLD, BIKE, &(HsimControlIntent){.steer = 0.3f}))) \
    X(bike_set_pose, "call", 1, MUST(hsim_bike_set_pose(WORLD, BIKE, &(HsimPose){.yaw = 9}, NULL))) \
    X(bike_set_velocity, "call", 1, MUST(hsim_bike_set_velocity(WORLD, BIKE, (HsimVec3){0}, NULL))) \
    X(bike_push, "call", 1, MUST(hsim_bike_push(WORLD, BIKE, (HsimVec3){.x = 1}, NULL))) \
    X(bike_hit, "call", 1, \
      MUST(hsim_bike_hit(WORLD, BIKE, &(HsimHit){{.x = 1}, 5, .cancel = HSIM_CANCEL_ALL}, NULL))) \
    X(bike_set_filter, "call", 1, MUST(hsim_bike_set_filter(WORLD, BIKE, GHOST, NULL))) \
    X(bike_set_moves, "call", 1, MUST(hsim_bike_set_moves(WORLD, BIKE, 0, NULL))) \
    X(bike_set_meter, "call", 1, MUST(hsim_bike_set_meter(WORLD, BIKE, 1, NULL))) \
    X(bike_boost, "call", 1, MUST(hsim_bike_boost(WORLD, BIKE, 2, 1, NULL))) \
    X(bike_set_stats, "call", 1, set_stats(scene)) \
    X(bike_set_footprint, "call", 1, \
      MUST(hsim_bike_set_footprint(WORLD, BIKE, &scene->queries->footprint, NULL))) \
    X(bike_set_tag, "call", 1, MUST(hsim_bike_set_tag(WORLD, BIKE, HSIM_TAG_AI, false))) \
    X(bike_auto_play, "call", 1, MUST(hsim_bike_auto_play(WORLD, BIKE, HSIM_AI_HARD))) \
    X(bike_pack, "call", 1, MUST(hsim_bike_pack(WORLD, BIKE, ROOM))) \
    X(bike_correct, "call", 1, \
      MUST(hsim_bike_correct(WORLD, BIKE, fixture_packed_bikes(scene, false), NULL))) \
    X(bikes_observe_one, "call", 1, \
      MUST(hsim_bikes_observe(WORLD, &BIKE, 1, HSIM_OBSERVE_ALL, ROOM, NULL))) \
    X(route_locate_bike, "call", 1, MUST(hsim_route_locate_bike(WORLD, BIKE, ROOM))) \
    X(race_enter, "call", 1, MUST(hsim_race_enter(WORLD, BIKE, &(HsimRaceEntry){.distance = 900}, NULL))) \
    X(race_get_progress, "call", 1, MUST(hsim_race_get_progress(WORLD, BIKE, ROOM))) \
    X(race_get_state, "call", 1, MUST(hsim_race_get_state(WORLD, ROOM))) \
    X(race_in_progress, "call", 1, hsim_race_in_progress(WORLD)) \
    X(world_events, "call", 1, hsim_world_events(WORLD)) \
    X(world_set_seed, "call", 1, MUST(hsim_world_set_seed(WORLD, 7))) \
    X(world_get_sea_state, "call", 1, MUST(hsim_world_get_sea_state(WORLD, ROOM))) \
    X(world_set_sea_state, "call", 1, \
      MUST(hsim_world_set_sea_state(WORLD, &(HsimSeaState){6, 1, 1, 0.5f}, 2, NULL)))

#define REPLAYS(X) \
    X(unrecorded, "tick", RECORDED_TICKS, step_from_save(scene, 1, RECORDED_TICKS)) \
    X(recorded, "tick", RECORDED_TICKS, record(scene)) \
    X(replay_verify, "tick", RECORDED_TICKS, verify(scene)) \
    X(replay_rerecord, "tick", RECORDED_TICKS, rerecord(scene)) \
    X(player_verify, "tick", RECORDED_TICKS, verify_by_player(scene)) \
    X(player_step, "tick", STEPPED_TICKS, play(scene)) \
    X(player_seek, "call", SEEKS, seek(scene)) \
    X(player_create, "call", 1, hsim_player_destroy(NOT_NULL(hsim_player_create(REPLAY, NULL, NULL)))) \
    X(replay_open, "call", 1, \
      const ReplayFixture *file = fixture_recording(scene); \
      hsim_replay_destroy(NOT_NULL(hsim_replay_open(file->bytes, file->size, NULL, NULL)))) \
    X(replay_diff, "call", 1, MUST(hsim_replay_diff(REPLAY, REPLAY, ROOM, NULL, 0, NULL))) \
    X(replay_get_input, "call", 1, MUST(hsim_replay_get_input(REPLAY, 0, ROOM))) \
    X(replay_get_keyframe, "call", 1, MUST(hsim_replay_get_keyframe(REPLAY, 1, ROOM))) \
    X(replay_get_hash, "call", 1, MUST(hsim_replay_get_hash(REPLAY, first_tick(scene) + 9, ROOM)))

#define TRACKS(X) \
    X(track_create_or_builtin, "call", 1, build_track(scene)) \
    X(track_create_without_shore, "call", 1, build_without_shore(scene)) \
    X(track_triangles, "call", 1, read_triangles(scene))

#define ROUTES(X) \
    X(track_with_route, "call", 1, build_without_shore(scene)) \
    X(route_sample, "call", 1, MUST(hsim_route_sample(scene->track, 12345, ROOM))) \
    X(route_locate, "call", 1, MUST(hsim_route_locate(scene->track, (HsimVec3){-90, 0, 60}, ROOM)))

#define MOVING(X) \
    X(poses, "pose", read_poses(scene, 1), (void)0) \
    X(poses_blended, "pose", read_poses(scene, 0.5f), (void)0) \
    X(step_at_rest, "tick", STEPPED_TICKS, step_from_save(scene, 1, STEPPED_TICKS)) \
    X(platform_move_and_step, "tick", STEPPED_TICKS, step_with_moves(scene)) \
    X(restore, "call", 1, restore_world(scene)) \
    X(observe, "bike", BIKES, MUST(hsim_world_observe(WORLD, ROOM, BIKES, NULL))) \
    X(level_ray, "ray", POINTS, cast_level_rays(scene)) \
    X(camera, "cast", POINTS, CAST_SINGLY(0.5f, 1, 0.3f, CAST(6, 0.3f, HSIM_TARGET_ALL)))

#define DOCUMENTS(X) \
    X(track_parse, "point", POINTS, const JsonFixture *json = fixture_track(scene); \
      hsim_track_destroy(NOT_NULL(hsim_track_parse(json->text, json->size, NULL, NULL)))) \
    X(track_load, "point", POINTS, \
      hsim_track_destroy(NOT_NULL(hsim_track_load(fixture_track(scene)->path, NULL, NULL)))) \
    X(script_parse, "cue", POINTS, const JsonFixture *json = fixture_script(scene); \
      hsim_script_destroy(NOT_NULL(hsim_script_parse(json->text, json->size, NULL, NULL)))) \
    X(script_load, "cue", POINTS, \
      hsim_script_destroy(NOT_NULL(hsim_script_load(fixture_script(scene)->path, NULL, NULL))))

#define SMALL(X) \
    X(intent_pack, "call", 1, MUST(hsim_intent_pack(&(HsimControlIntent){.steer = 0.3f}, ROOM))) \
    X(intent_unpack, "call", 1, MUST(hsim_intent_unpack(&(HsimPackedIntent){{9, 9, 9}}, ROOM))) \
    X(pose_orientation, "call", 1, hsim_pose_orientation(&(HsimPose){.yaw = 1, .roll = 0.2f})) \
    X(clock_advance, "call", 1, hsim_clock_advance(&(HsimClock){60, 15, 0.5, 0}, 0.007)) \
    X(sea_set_spectrum, "call", 1, draw_spectrum()) \
    X(generate_json, "call", 1, const HsimGenerateDef def = hsim_generate_def(); \
      MUST(hsim_generate_json(&def, ROOM, BUFFER_BYTES, &(size_t){0}, NULL))) \
    X(track_generate, "call", 1, const HsimGenerateDef def = hsim_generate_def(); \
      hsim_track_destroy(NOT_NULL(hsim_track_generate(&def, NULL, NULL)))) \
    X(bike_file_parse, "call", 1, parse_bike_file()) \
    X(observation_columns, "call", 1, \
      hsim_observation_columns(HSIM_OBSERVE_ALL, ROOM, BUFFER_BYTES / sizeof(HsimObservationColumn))) \
    X(command_visit_fields, "call", 1, \
      const HsimCommand add = {HSIM_COMMAND_ADD_BIKE, .as.def = hsim_bike_def(HSIM_BIKE_SCOUT)}; \
      MUST(hsim_command_visit_fields(&add, ignore_field, NULL, NULL))) \
    X(command_to_json, "call", 1, \
      const HsimCommand add = {HSIM_COMMAND_ADD_BIKE, .as.def = hsim_bike_def(HSIM_BIKE_SCOUT)}; \
      MUST(hsim_command_to_json(&add, ROOM, BUFFER_BYTES, &(size_t){0}, NULL)))

#define DEFINE(name, per, units, ...) \
    static size_t time_##name(BenchScene *scene) { (void)scene; __VA_ARGS__; return units; }
#define LIST(name, per, units, ...) {#name, per, time_##name},
#define CALLS(list, name) list(DEFINE) const SurveyCall name[] = {list(LIST) {0}}

CALLS(SAMPLING, SAMPLING_CALLS);
CALLS(CASTING, CAST_CALLS);
CALLS(STEPPING, STEPPING_CALLS);
CALLS(WHOLE_WORLD, WORLD_CALLS);
CALLS(ONE_BIKE, BIKE_CALLS);
CALLS(REPLAYS, REPLAY_CALLS);
CALLS(TRACKS, TRACK_CALLS);
CALLS(ROUTES, ROUTE_CALLS);
CALLS(MOVING, MOVING_CALLS);
CALLS(DOCUMENTS, JSON_CALLS);
CALLS(SMALL, SMALL_CALLS);
// clang-format on
