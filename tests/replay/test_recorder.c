#include "replay/scenario.h"

#define SEED 41

static int set_up(void **state)
{
    *state = make_builtin("open-sea");
    return 0;
}

static int tear_down(void **state)
{
    hsim_track_destroy(*state);
    return 0;
}

static void recording_starts_at_any_tick_and_may_end_at_any(void **state)
{
    HsimWorld *world = scenario_world(*state, SEED);
    scenario_run(world, SEED, 123);
    HsimRecorder *recorder = make_recorder(world, 3);
    for (uint32_t ticks = 0; ticks < 8; ticks++) {
        assert_recorded(recorder, world, ticks, 0);
        scenario_command(world, SEED);
        assert_recorded(recorder, world, ticks, 0);
        assert_ok(hsim_world_step(world, 1));
    }
    assert_ok(hsim_world_step(world, 100));
    assert_recorded(recorder, world, 108, 0);
    hsim_recorder_destroy(recorder);
    hsim_world_destroy(world);
}

static void refused_commands_are_not_recorded(void **state)
{
    HsimWorld *world = scenario_world(*state, SEED);
    HsimRecorder *recorder = make_recorder(world, 0);
    assert_int_equal(hsim_bike_remove(world, 12345), HSIM_ERROR_STALE_ID);
    assert_int_equal(hsim_world_restore(world, "nonsense", 8, NULL), HSIM_ERROR_BAD_SAVE);
    HsimReplay *replay = replay_of(recorder);
    assert_int_equal(hsim_replay_info(replay)->input_count, 0);
    hsim_replay_destroy(replay);
    hsim_recorder_destroy(recorder);
    hsim_world_destroy(world);
}

static void the_recording_outlives_its_world_and_a_world_has_one_recorder(void **state)
{
    (void)state;
    const HsimWorldDef def = hsim_world_def();
    const HsimBikeDef racer = hsim_bike_def(HSIM_BIKE_RACER);
    HsimWorld *world = make_world(&def);
    HsimError error;
    HsimRecorder *recorder = hsim_recorder_create(world, NULL, NULL);
    assert_null(hsim_recorder_create(world, NULL, &error));
    assert_int_equal(error.status, HSIM_ERROR_FULL);
    hsim_recorder_destroy(recorder);
    add_bike(world, &racer);

    recorder = make_recorder(world, 0);
    const uint64_t hash = scenario_run(world, SEED, 30);
    hsim_world_destroy(world);

    HsimReplay *replay = replay_of(recorder);
    assert_int_equal(hsim_replay_info(replay)->hash, hash);
    assert_verifies(replay);
    hsim_replay_destroy(replay);
    hsim_recorder_destroy(recorder);
}

static void every_slot_of_the_largest_world_is_recorded(void **state)
{
    HsimWorldDef def = hsim_world_def();
    def.track = *state;
    def.max_bikes = HSIM_MAX_BIKES;
    HsimWorld *world = make_world(&def);
    HsimRecorder *recorder = make_recorder(world, 0);
    const HsimBikeDef racer = hsim_bike_def(HSIM_BIKE_RACER);
    HsimControlIntent intents[HSIM_MAX_BIKES] = {0};
    for (uint32_t i = 0; i < HSIM_MAX_BIKES; i++)
        add_bike(world, &racer);
    HsimRaceDef race = hsim_race_def();
    assert_ok(hsim_race_start(world, &race, NULL));
    for (uint32_t tick = 0; tick < 3; tick++) {
        for (uint32_t i = 0; i < HSIM_MAX_BIKES; i++)
            intents[i].steer = (float)(i + tick) / 300.0f;
        assert_ok(hsim_world_set_intents(world, intents, HSIM_MAX_BIKES, NULL));
        assert_ok(hsim_world_step(world, 1));
    }
    assert_recorded(recorder, world, 3, 0);
    hsim_recorder_destroy(recorder);
    hsim_world_destroy(world);
}

static size_t size_of_three_minutes(const HsimTrack *track, bool host_drives)
{
    HsimWorldDef def = hsim_world_def();
    def.track = track;
    HsimWorld *world = make_world(&def);
    HsimRecorder *recorder = make_recorder(world, 0);
    HsimBikeDef racer = hsim_bike_def(HSIM_BIKE_RACER);
    racer.tags |= host_drives ? 0u : HSIM_TAG_AI;
    HsimBikeId bikes[8];
    for (size_t i = 0; i < COUNT_OF(bikes); i++)
        bikes[i] = add_bike(world, &racer);
    const HsimRaceDef race = hsim_race_def();
    assert_ok(hsim_race_start(world, &race, NULL));

    Random random = {SEED, 0};
    for (uint32_t tick = 0; tick < 180 * def.tick_rate; tick++) {
        for (size_t i = COUNT_OF(bikes); host_drives && i-- > 0;) {
            HsimControlIntent intent = {.host_buttons = (uint8_t)(tick % 64)};
            intent.throttle = random_between(&random, -1.0f, 1.0f);
            intent.steer = random_between(&random, -1.0f, 1.0f);
            intent.pitch = random_between(&random, -1.0f, 1.0f);
            intent.brake = random_between(&random, 0.0f, 1.0f);
            assert_ok(hsim_bike_set_intent(world, bikes[i], &intent));
        }
        assert_ok(hsim_world_step(world, 1));
    }
    const Bytes file = recording_of(recorder);
    HsimReplay *replay = open_replay(file);
    assert_int_equal(count_inputs(replay, HSIM_COMMAND_SET_INTENT), host_drives ? 8 * 10800 : 0);
    hsim_replay_destroy(replay);
    free(file.data);
    hsim_recorder_destroy(recorder);
    hsim_world_destroy(world);
    return file.size;
}

static void three_minutes_of_eight_bikes_are_small(void **state)
{
    assert_between((double)size_of_three_minutes(*state, false), 86400, 299999);
    assert_between((double)size_of_three_minutes(*state, true), 691200, 999999);
}

/* Records, opens and verifies. Every failed allocation must be reported. */
static HsimStatus record_and_verify(const HsimTrack *track, CountingAllocator *counter)
{
    HsimRecorderDef def = hsim_recorder_def();
    def.allocator = counting_allocator(counter);
    def.keyframe_interval = 8;
    HsimWorld *world = scenario_world(track, SEED);
    HsimError error = {0};
    HsimRecorder *recorder = hsim_recorder_create(world, &def, &error);
    scenario_run(world, SEED, 10);
    assert_ok(hsim_world_reset(world));
    assert_ok(hsim_world_step(world, 10));

    const void *bytes = NULL;
    size_t size = 0;
    HsimReplay *replay = NULL;
    if (recorder && hsim_recorder_get_bytes(recorder, &bytes, &size, &error) == HSIM_OK)
        replay = hsim_replay_open(bytes, size, &def.allocator, &error);
    if (replay && hsim_replay_verify(replay, NULL, NULL, NULL, 0, &error) == HSIM_OK)
        assert_int_equal(hsim_replay_info(replay)->last_tick, 20);
    hsim_replay_destroy(replay);
    hsim_recorder_destroy(recorder);
    hsim_world_destroy(world);
    assert_int_equal(counter->live, 0);
    return error.status;
}

static void failing_each_allocation_in_turn_gives_an_error_and_no_leak(void **state)
{
    CountingAllocator whole = {0};
    assert_ok(record_and_verify(*state, &whole));
    assert_true(whole.allocations > 40);
    for (size_t n = 1; n <= whole.allocations; n++) {
        CountingAllocator counter = {.fail_at = n, .fill = 0xA5};
        assert_int_equal(record_and_verify(*state, &counter), HSIM_ERROR_NO_MEMORY);
    }
}

/* Runs ticks, a rollback and a highlight. If the recorder stops, its replay must end on the call
 * that stopped it, and need no more memory. Returns the recorder's status. */
static HsimStatus record_until_stopped(const HsimTrack *track, HsimRecorderDef def,
                                       CountingAllocator *counter, size_t *size)
{
    def.allocator = counting_allocator(counter);
    def.keyframe_interval = 4;
    def.rollback_window = 6;
    HsimWorld *world = scenario_world(track, SEED);
    HsimBikeId bike = 0;
    hsim_world_bikes(world, &bike, 1);
    HsimError error = {0};
    HsimRecorder *recorder = hsim_recorder_create(world, &def, &error);
    Bytes saves[2] = {save_of(world), save_of(world)};
    uint64_t last_recorded = 0;
    for (uint32_t call = 0; recorder && call < 200; call++) {
        const bool recording = hsim_recorder_status(recorder, NULL) == HSIM_OK;
        const uint32_t phase = call % 40;
        if (phase == 0 || phase == 8)
            assert_ok(hsim_world_save(world, saves[phase / 8].data, saves[0].size, NULL));
        else if (phase == 9 || phase == 39)
            restore(world, saves[phase / 39]);
        else if (call % 2 == 0)
            assert_ok(hsim_bike_push(world, bike, (HsimVec3){0.0f, (float)call / 99, 0.0f}, NULL));
        else
            assert_ok(hsim_world_step(world, 1));
        last_recorded = recording ? hsim_world_hash(world) : last_recorded;
    }
    hsim_world_destroy(world);
    if (recorder) {
        const size_t allocations = counter->allocations;
        const void *bytes = NULL;
        const HsimStatus status = hsim_recorder_get_bytes(recorder, &bytes, size, &error);
        assert_int_equal(status, hsim_recorder_status(recorder, NULL));
        assert_int_equal(counter->allocations, allocations);
        if (status != HSIM_OK)
            assert_contains(error.message, "recording stopped at tick");
        HsimReplay *replay = hsim_replay_open(bytes, *size, NULL, NULL);
        assert_verifies(replay);
        assert_int_equal(hsim_replay_info(replay)->hash, last_recorded);
        hsim_replay_destroy(replay);
    }
    hsim_recorder_destroy(recorder);
    free(saves[0].data);
    free(saves[1].data);
    assert_int_equal(counter->live, 0);
    return error.status;
}

static void a_recorder_that_runs_out_of_memory_keeps_a_valid_replay_and_says_so(void **state)
{
    CountingAllocator whole = {0};
    size_t whole_size = 0;
    assert_ok(record_until_stopped(*state, hsim_recorder_def(), &whole, &whole_size));
    uint32_t partial_replays = 0;
    for (size_t n = 1; n <= whole.allocations; n++) {
        CountingAllocator counter = {.fail_at = n, .fill = 0xA5};
        size_t size = 0;
        assert_int_equal(record_until_stopped(*state, hsim_recorder_def(), &counter, &size),
                         HSIM_ERROR_NO_MEMORY);
        partial_replays += size > 0;
    }
    assert_true(partial_replays >= 4);
}

static void a_recorder_that_reaches_its_size_limit_keeps_a_valid_replay_and_says_so(void **state)
{
    HsimRecorderDef def = hsim_recorder_def();
    for (def.max_bytes = 60000; def.max_bytes < 200000; def.max_bytes += 19997) {
        size_t size = 0;
        assert_int_equal(record_until_stopped(*state, def, &(CountingAllocator){0}, &size),
                         HSIM_ERROR_LIMIT);
        assert_between((double)size, def.max_bytes - 40000, def.max_bytes);
    }
}

static void bytes_stay_valid_while_recording_goes_on(void **state)
{
    HsimWorld *world = scenario_world(*state, SEED);
    HsimRecorder *recorder = make_recorder(world, 1);
    const void *bytes = NULL;
    size_t size = 0;
    assert_ok(hsim_recorder_get_bytes(recorder, &bytes, &size, NULL));
    const Bytes copy = copy_bytes(bytes, size);
    scenario_run(world, SEED, 100);
    assert_memory_equal(bytes, copy.data, size);
    free(copy.data);
    hsim_recorder_destroy(recorder);
    hsim_world_destroy(world);
}

static void a_bad_def_is_refused(void **state)
{
    HsimWorld *world = scenario_world(*state, SEED);
    HsimRecorderDef def = hsim_recorder_def();
    HsimError error;
    def.keyframe_interval = HSIM_MAX_KEYFRAME_INTERVAL + 1;
    assert_null(hsim_recorder_create(world, &def, &error));
    assert_contains(error.message, "keyframe_interval");
    def = (HsimRecorderDef){.rollback_window = HSIM_NO_ROLLBACK - 1};
    assert_null(hsim_recorder_create(world, &def, &error));
    assert_contains(error.message, "rollback_window");
    def = (HsimRecorderDef){.max_bytes = 1000};
    assert_null(hsim_recorder_create(world, &def, &error));
    assert_int_equal(error.status, HSIM_ERROR_LIMIT);
    assert_null(hsim_recorder_create(NULL, NULL, &error));
    assert_contains(error.message, "world");
    assert_int_equal(hsim_recorder_status(NULL, NULL), HSIM_ERROR_BAD_ARGUMENT);
    assert_int_equal(hsim_recorder_get_bytes(NULL, NULL, NULL, NULL), HSIM_ERROR_BAD_ARGUMENT);
    hsim_recorder_destroy(NULL);
    hsim_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(recording_starts_at_any_tick_and_may_end_at_any),
        cmocka_unit_test(refused_commands_are_not_recorded),
        cmocka_unit_test(the_recording_outlives_its_world_and_a_world_has_one_recorder),
        cmocka_unit_test(every_slot_of_the_largest_world_is_recorded),
        cmocka_unit_test(three_minutes_of_eight_bikes_are_small),
        cmocka_unit_test(failing_each_allocation_in_turn_gives_an_error_and_no_leak),
        cmocka_unit_test(a_recorder_that_runs_out_of_memory_keeps_a_valid_replay_and_says_so),
        cmocka_unit_test(a_recorder_that_reaches_its_size_limit_keeps_a_valid_replay_and_says_so),
        cmocka_unit_test(bytes_stay_valid_while_recording_goes_on),
        cmocka_unit_test(a_bad_def_is_refused),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
