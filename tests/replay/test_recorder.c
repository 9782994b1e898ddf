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

static uint32_t count_inputs(const HsimReplay *replay, HsimCommandKind kind)
{
    uint32_t count = 0;
    HsimReplayInput input;
    for (uint32_t i = 0; hsim_replay_get_input(replay, i, &input) == HSIM_OK; i++)
        count += input.command.kind == kind;
    return count;
}

/* The recording must verify, end as the world stands, and have this length and these restores. */
static void assert_recorded(HsimRecorder *recorder, const HsimWorld *world, uint64_t ticks,
                            uint32_t restores)
{
    HsimReplay *replay = replay_of(recorder);
    const HsimReplayInfo *info = hsim_replay_info(replay);
    assert_int_equal(info->last_tick - info->first_tick, ticks);
    assert_int_equal(info->hash, hsim_world_hash(world));
    assert_int_equal(count_inputs(replay, HSIM_COMMAND_RESTORE), restores);
    assert_verifies(replay);
    hsim_replay_destroy(replay);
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

static void a_restore_rewinds_to_a_save_made_between_any_two_commands(void **state)
{
    HsimWorld *world = scenario_world(*state, SEED);
    HsimRecorder *recorder = make_recorder(world, 10);
    assert_ok(hsim_world_step(world, 50));
    HsimBikeId bike = 0;
    hsim_world_bikes(world, &bike, 1);
    const HsimBikeDef scout = hsim_bike_def(HSIM_BIKE_SCOUT);
    const HsimCommand commands[] = {
        {HSIM_COMMAND_SET_INTENT, bike, .as.intent = {{1, 2, 3}}},
        {HSIM_COMMAND_SET_POSE, bike, .as.pose = {.yaw = 1.0f}},
        {HSIM_COMMAND_SET_VELOCITY, bike, .as.velocity = {1.0f, 2.0f, 3.0f}},
        {HSIM_COMMAND_PUSH, bike, .as.velocity = {1.0f, 2.0f, 3.0f}},
        {HSIM_COMMAND_SET_METER, bike, .as.meter = 0.625f},
        {HSIM_COMMAND_BOOST, bike, .as.boost = {2.0f, 1.0f}},
        {HSIM_COMMAND_SET_STATS, bike, .as.stats = scout.stats},
        {HSIM_COMMAND_SET_FOOTPRINT, bike, .as.footprint = {.half_length = 2, .half_width = 2}},
        {HSIM_COMMAND_ADD_BIKE, .as.def = scout},
        {HSIM_COMMAND_RESPAWN, .bike = bike},
        {HSIM_COMMAND_REMOVE_BIKE, .bike = bike},
        {.kind = HSIM_COMMAND_RESET},
    };
    Bytes saves[COUNT_OF(commands) + 1] = {save_of(world)};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        assert_ok(hsim_world_apply(world, &commands[i], NULL));
        saves[i + 1] = save_of(world);
    }
    for (size_t kept = COUNT_OF(saves); kept-- > 0;) {
        scenario_run(world, SEED, 25);
        restore(world, saves[kept]);
        assert_recorded(recorder, world, 50, 0);
        HsimReplay *replay = replay_of(recorder);
        assert_int_equal(hsim_replay_info(replay)->input_count, kept);
        hsim_replay_destroy(replay);
        free(saves[kept].data);
    }
    hsim_recorder_destroy(recorder);
    hsim_world_destroy(world);
}

static void a_look_at_an_earlier_tick_loses_nothing(void **state)
{
    HsimWorld *world = scenario_world(*state, SEED);
    HsimWorld *now = scenario_world(*state, SEED);
    HsimRecorder *recorder = make_recorder(world, 10);
    const Bytes start = save_of(world);
    scenario_run(world, SEED, 70);
    assert_ok(hsim_world_copy(now, world, NULL));

    restore(world, start);
    assert_recorded(recorder, world, 0, 0);
    assert_ok(hsim_world_copy(world, now, NULL));

    scenario_run(world, SEED, 5);
    assert_recorded(recorder, world, 75, 0);
    free(start.data);
    hsim_recorder_destroy(recorder);
    hsim_world_destroy(now);
    hsim_world_destroy(world);
}

static void other_restores_copies_and_resets_are_recorded(void **state)
{
    HsimWorld *world = scenario_world(*state, SEED);
    HsimWorld *other = scenario_world(*state, SEED + 1);
    scenario_run(other, SEED, 110);
    scenario_run(world, SEED, 90);
    const Bytes before_recording = save_of(world);
    scenario_run(world, SEED, 10);
    HsimRecorder *recorder = make_recorder(world, 16);
    scenario_run(world, SEED, 10);
    const Bytes light = light_save_of(world);
    const Bytes early = save_of(world);

    scenario_run(world, SEED, 10);
    restore(world, light);
    scenario_run(world, SEED, 10);
    assert_ok(
        hsim_world_copy(world, other, NULL)); /* At a tick that was recorded, but not of it. */
    scenario_run(world, SEED, 10);
    uint8_t roomy[16384];
    memcpy(roomy, before_recording.data, before_recording.size);
    restore(world, (Bytes){roomy, sizeof roomy});
    scenario_run(world, SEED, 10);
    assert_ok(hsim_world_reset(world));
    scenario_start(world);
    scenario_run(world, SEED, 10);
    assert_recorded(recorder, world, 60, 3);

    restore(world, early);
    scenario_run(world, SEED, 1);
    assert_recorded(recorder, world, 11, 0);
    free(early.data);
    free(light.data);
    free(before_recording.data);
    hsim_recorder_destroy(recorder);
    hsim_world_destroy(other);
    hsim_world_destroy(world);
}

static void rewinds_keep_the_keyframes_on_multiples_of_the_interval(void **state)
{
    HsimWorld *world = scenario_world(*state, SEED);
    scenario_run(world, SEED, 7);
    HsimRecorder *recorder = make_recorder(world, 5);
    for (uint32_t ticks = 1; ticks <= 14; ticks++) {
        const Bytes save = save_of(world);
        scenario_run(world, SEED + 1, 6);
        restore(world, save);
        free(save.data);
        scenario_run(world, SEED, 1);
        assert_recorded(recorder, world, ticks, 0);
    }
    static const uint64_t TICKS[] = {7, 10, 15, 20, 21};
    HsimReplay *replay = replay_of(recorder);
    assert_int_equal(hsim_replay_info(replay)->keyframe_count, COUNT_OF(TICKS));
    HsimKeyframe keyframe;
    for (uint32_t i = 0; hsim_replay_get_keyframe(replay, i, &keyframe) == HSIM_OK; i++)
        assert_int_equal(keyframe.tick, TICKS[i]);
    hsim_replay_destroy(replay);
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

/* Records, opens and verifies. A failure must be the ledger's, and is never passed over. */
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

static void a_recorder_that_runs_out_of_memory_says_so_and_the_world_runs_on(void **state)
{
    CountingAllocator counter = {0};
    HsimRecorderDef def = hsim_recorder_def();
    def.allocator = counting_allocator(&counter);
    HsimWorld *world = scenario_world(*state, SEED);
    HsimWorld *unrecorded = scenario_world(*state, SEED);
    HsimRecorder *recorder = hsim_recorder_create(world, &def, NULL);
    assert_ok(hsim_recorder_status(recorder, NULL));
    counter.fail_at = counter.allocations + 5;

    assert_int_equal(scenario_run(world, SEED, 100), scenario_run(unrecorded, SEED, 100));

    HsimError error;
    assert_int_equal(hsim_recorder_status(recorder, &error), HSIM_ERROR_NO_MEMORY);
    assert_contains(error.message, "recording stopped");
    hsim_recorder_destroy(recorder);
    hsim_world_destroy(unrecorded);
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
        cmocka_unit_test(a_restore_rewinds_to_a_save_made_between_any_two_commands),
        cmocka_unit_test(a_look_at_an_earlier_tick_loses_nothing),
        cmocka_unit_test(other_restores_copies_and_resets_are_recorded),
        cmocka_unit_test(rewinds_keep_the_keyframes_on_multiples_of_the_interval),
        cmocka_unit_test(refused_commands_are_not_recorded),
        cmocka_unit_test(the_recording_outlives_its_world_and_a_world_has_one_recorder),
        cmocka_unit_test(every_slot_of_the_largest_world_is_recorded),
        cmocka_unit_test(three_minutes_of_eight_bikes_are_small),
        cmocka_unit_test(failing_each_allocation_in_turn_gives_an_error_and_no_leak),
        cmocka_unit_test(a_recorder_that_runs_out_of_memory_says_so_and_the_world_runs_on),
        cmocka_unit_test(a_bad_def_is_refused),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
