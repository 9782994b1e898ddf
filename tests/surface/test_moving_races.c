/* Saves, rollback, replays and threads, in races among floats and platforms. */
#include <pthread.h>

#include "replay/scenario.h"
#include "snapshot/struct_track.h"
#include "surface/moving_fixture.h"

#define TICKS 700
#define ROLLBACK_TICKS 3
#define RAY_COUNT 64
#define THREADS 4

static void run_ticks(HsimWorld *world, uint32_t ticks)
{
    for (; ticks > 0; ticks--) {
        drive_moving_course(world);
        assert_ok(hsim_world_step(world, 1));
    }
}

/* What a host sees of the moving ground, none of which is in the hash. */
typedef struct MovingSight {
    const HsimWorld *world;
    float seen[RAY_COUNT + 3];
} MovingSight;

static void *look(void *argument)
{
    MovingSight *sight = argument;
    HsimRay rays[RAY_COUNT];
    HsimRayHit hits[RAY_COUNT] = {0};
    for (uint32_t i = 0; i < RAY_COUNT; i++)
        rays[i] =
            (HsimRay){{i % 2 ? 11.0f : 1.0f, 9, 2.5f * (float)(i - i % 2) - 20}, {0, -1, 0}, 20};
    hsim_ground_rays(sight->world, rays, hits, RAY_COUNT, NULL);
    for (uint32_t i = 0; i < RAY_COUNT; i++)
        sight->seen[i] = hits[i].distance + hits[i].velocity.y;
    HsimGroundPose floats[23] = {0}, platforms[2] = {0};
    hsim_float_poses(sight->world, 0.5f, floats, COUNT_OF(floats), NULL);
    hsim_platform_poses(sight->world, 0.5f, platforms, COUNT_OF(platforms), NULL);
    sight->seen[RAY_COUNT] = floats[0].position.y;
    sight->seen[RAY_COUNT + 1] = platforms[0].rotation.y;
    sight->seen[RAY_COUNT + 2] = platforms[1].position.y;
    return NULL;
}

static void rollback_on_every_tick_changes_nothing(void **state)
{
    const HsimTrack *track = *state;
    HsimWorld *world = world_with(track, 6);
    HsimWorld *rolled = world_with(track, 6);
    start_mixed_race(world, 1);
    uint32_t contacts = 0;
    for (uint32_t tick = 0; tick < TICKS; tick++) {
        const Bytes save = save_of(world);
        /* A wrong guess, which the restore must wipe out. */
        move_platform(rolled, tick % 2, (HsimVec3){0, 2, 20}, 0.1f);
        assert_ok(hsim_world_step(rolled, ROLLBACK_TICKS));
        restore(rolled, save);
        free(save.data);

        MovingSight sights[] = {{.world = world}, {.world = rolled}};
        look(&sights[0]);
        look(&sights[1]);
        assert_memory_equal(sights[0].seen, sights[1].seen, sizeof sights[0].seen);
        assert_true(sights[0].seen[RAY_COUNT] != 0 && sights[0].seen[9] != 0);
        run_ticks(world, 1);
        run_ticks(rolled, 1);
        assert_int_equal(hsim_world_hash(rolled), hsim_world_hash(world));
        contacts += count_events(world, HSIM_EVENT_GROUND_CONTACT);
    }
    assert_true(contacts > 0);
    hsim_world_destroy(rolled);
    hsim_world_destroy(world);
}

static void a_replay_carries_its_floats_and_platforms(void **state)
{
    HsimWorld *world = world_with(*state, 6);
    HsimRecorder *recorder = make_recorder(world, 200);
    start_mixed_race(world, 1);
    run_ticks(world, TICKS);
    assert_recorded(recorder, world, TICKS, 0);
    HsimReplay *replay = replay_of(recorder);
    assert_true(count_inputs(replay, HSIM_COMMAND_MOVE_PLATFORM) > TICKS);
    assert_verifies(replay);
    hsim_replay_destroy(replay);
    hsim_recorder_destroy(recorder);
    hsim_world_destroy(world);
}

static void every_ai_bike_finishes(void **state)
{
    HsimWorld *world = world_with(*state, 8);
    start_mixed_race(world, 2);
    while (hsim_race_in_progress(world) && hsim_world_tick(world) < 6000)
        run_ticks(world, 1);
    HsimRaceProgress standings[8];
    assert_int_equal(hsim_race_standings(world, standings, 8), 8);
    assert_true(standings[7].finished);
    hsim_world_destroy(world);
}

static void steps_moves_and_queries_allocate_nothing(void **state)
{
    CountingAllocator counter = {0};
    HsimWorldDef def = hsim_world_def();
    def.track = *state;
    def.max_bikes = 6;
    def.allocator = counting_allocator(&counter);
    HsimWorld *world = make_world(&def);
    start_mixed_race(world, 1);
    const size_t allocations = counter.allocations;
    assert_true(allocations > 0);
    run_ticks(world, TICKS);
    look(&(MovingSight){.world = world});
    assert_int_equal(counter.allocations, allocations);
    hsim_world_destroy(world);
}

static void threads_may_share_a_world_whose_floats_they_query(void **state)
{
    HsimWorld *world = world_with(*state, 6);
    start_mixed_race(world, 1);
    run_ticks(world, 330);
    MovingSight solo = {.world = world}, sights[THREADS];
    pthread_t threads[THREADS];
    for (size_t i = 0; i < THREADS; i++) {
        sights[i] = solo;
        assert_int_equal(pthread_create(&threads[i], NULL, look, &sights[i]), 0);
    }
    look(&solo);
    for (size_t i = 0; i < THREADS; i++) {
        assert_int_equal(pthread_join(threads[i], NULL), 0);
        assert_memory_equal(sights[i].seen, solo.seen, sizeof solo.seen);
    }
    hsim_world_destroy(world);
}

static void a_save_of_release_1_starts_the_platforms_at_rest(void **state)
{
    (void)state;
    BoxPlatform box;
    make_box_platform(&box, (HsimVec3){50, 3, -30}, (HsimVec3){1, 1, 1});
    const HsimPlacement crate = placed(ASSET_CUBE, HSIM_PLACEMENT_FIXED, (HsimVec3){60, 0, -30}, 0);
    HsimTrackDef def = struct_track_def();
    use_placements(&def, &crate, 1);
    def.platforms = &box.platform;
    def.platform_count = 1;
    HsimTrack *track = make_track(&def);
    HsimWorld *world = world_with(track, 2);
    move_platform(world, 0, (HsimVec3){50, 9, -30}, 1);
    assert_ok(hsim_world_step(world, 30));

    Bytes file;
    file.data = (uint8_t *)read_file(source_path("tests/snapshot/release1/structs.replay").text,
                                     &file.size);
    HsimReplay *replay = open_replay(file);
    HsimKeyframe keyframe;
    assert_ok(
        hsim_replay_get_keyframe(replay, hsim_replay_info(replay)->keyframe_count - 1, &keyframe));
    restore(world, (Bytes){(uint8_t *)keyframe.save, keyframe.size});
    assert_ok(hsim_world_step(world, 30));
    assert_near(cast_ray(world, (HsimVec3){50, 20, -30}, (HsimVec3){0, -1, 0}).position.y, 4, 1e-5);
    hsim_replay_destroy(replay);
    free(file.data);
    hsim_world_destroy(world);
    hsim_track_destroy(track);
}

static int make_course(void **state)
{
    *state = make_moving_course();
    return 0;
}

static int destroy_course(void **state)
{
    hsim_track_destroy(*state);
    return 0;
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rollback_on_every_tick_changes_nothing),
        cmocka_unit_test(a_replay_carries_its_floats_and_platforms),
        cmocka_unit_test(every_ai_bike_finishes),
        cmocka_unit_test(steps_moves_and_queries_allocate_nothing),
        cmocka_unit_test(threads_may_share_a_world_whose_floats_they_query),
        cmocka_unit_test(a_save_of_release_1_starts_the_platforms_at_rest),
    };
    return cmocka_run_group_tests(tests, make_course, destroy_course);
}
