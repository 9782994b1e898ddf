/* What a restore does to a recording. */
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

static HsimRecorder *make_recorder_with_window(HsimWorld *world, int32_t window)
{
    /* As a program for 1.0.0 may fill it. */
    HsimRecorderDef def = {0};
    def.embed_track = true;
    def.rollback_window = window;
    HsimRecorder *recorder = hsim_recorder_create(world, &def, NULL);
    assert_non_null(recorder);
    return recorder;
}

static void episodes_that_restore_the_start_stay_unless_the_window_holds_them(void **state)
{
    static const struct {
        int32_t window;
        uint32_t lengths[3];
        uint32_t ticks, restores;
    } CASES[] = {
        {0, {121, 121, 121}, 363, 2},
        {0, {120, 120, 120}, 120, 0}, /* A rollback makes the very same calls. */
        {0, {121, 5, 5}, 131, 2},
        {10, {11, 11, 11}, 33, 2},
        {200, {150, 150, 150}, 150, 0},
        {HSIM_NO_ROLLBACK, {1, 1, 1}, 3, 3},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        HsimWorld *world = scenario_world(*state, SEED);
        HsimRecorder *recorder = make_recorder_with_window(world, CASES[i].window);
        const Bytes start = save_of(world);
        for (uint32_t episode = 0; episode < 3; episode++) {
            restore(world, start);
            scenario_run(world, SEED + episode, CASES[i].lengths[episode]);
        }
        assert_recorded(recorder, world, CASES[i].ticks, CASES[i].restores);
        free(start.data);
        hsim_recorder_destroy(recorder);
        hsim_world_destroy(world);
    }
}

#define RACE_TICKS 150

/* Races, goes `back` ticks to show `length` of them `showings` times, restores the present and
 * races on. The replay must begin with every tick of the race. Returns the ticks that it gained. */
static uint64_t ticks_gained_by_a_highlight(const HsimTrack *track, uint32_t back, uint32_t length,
                                            uint32_t showings, uint64_t seed)
{
    HsimWorld *world = scenario_world(track, SEED);
    HsimRecorder *recorder = make_recorder(world, 50);
    uint64_t hashes[RACE_TICKS + 1] = {0};
    Bytes highlight = {0};
    for (uint32_t tick = 1; tick <= RACE_TICKS; tick++) {
        hashes[tick] = scenario_run(world, SEED, 1);
        if (tick == RACE_TICKS - back)
            highlight = save_of(world);
    }
    const Bytes present = save_of(world);
    for (uint32_t i = 0; i < showings; i++) {
        restore(world, highlight);
        scenario_run(world, seed, length);
    }
    restore(world, present);
    scenario_run(world, SEED, 10);

    HsimReplay *replay = replay_of(recorder);
    assert_verifies(replay);
    assert_int_equal(hsim_replay_info(replay)->hash, hsim_world_hash(world));
    for (uint32_t tick = 1; tick <= RACE_TICKS; tick++) {
        uint64_t hash = 0;
        assert_ok(hsim_replay_get_hash(replay, tick, &hash));
        assert_int_equal(hash, hashes[tick]);
    }
    const uint64_t gained = hsim_replay_info(replay)->last_tick - (RACE_TICKS + 10);
    hsim_replay_destroy(replay);
    free(present.data);
    free(highlight.data);
    hsim_recorder_destroy(recorder);
    hsim_world_destroy(world);
    return gained;
}

static void a_highlight_of_any_length_leaves_the_race_whole(void **state)
{
    for (uint64_t seed = SEED; seed <= SEED + 1; seed++) { /* With the race's inputs, or others. */
        assert_int_equal(ticks_gained_by_a_highlight(*state, 60, 30, 1, seed), 0);
        assert_int_equal(ticks_gained_by_a_highlight(*state, 60, 30, 3, seed), 0);
        assert_int_equal(ticks_gained_by_a_highlight(*state, 60, 100, 1, seed), 0);
        assert_int_equal(ticks_gained_by_a_highlight(*state, 60, 200, 1, seed), 200);
        assert_int_equal(ticks_gained_by_a_highlight(*state, 130, 30, 1, seed), 0);
        assert_int_equal(ticks_gained_by_a_highlight(*state, 130, 300, 1, seed), 300);
    }
}

static void a_repeated_highlight_that_passes_the_present_leaves_the_race_whole(void **state)
{
    assert_int_equal(ticks_gained_by_a_highlight(*state, 60, 100, 2, SEED), 0);

    /* With other inputs, the host must restore the present between the showings. */
    HsimWorld *world = scenario_world(*state, SEED);
    HsimRecorder *recorder = make_recorder(world, 50);
    const Bytes highlight = save_of(world);
    scenario_run(world, SEED, 60);
    const Bytes present = save_of(world);
    for (uint64_t showing = 1; showing <= 2; showing++) {
        restore(world, highlight);
        scenario_run(world, SEED + showing, 100);
        restore(world, present);
    }
    assert_recorded(recorder, world, 60, 0);
    free(present.data);
    free(highlight.data);
    hsim_recorder_destroy(recorder);
    hsim_world_destroy(world);
}

static void a_branch_that_is_put_back_leaves_no_gap_too_wide_between_keyframes(void **state)
{
    (void)state;
    const HsimWorldDef def = hsim_world_def();
    HsimWorld *world = make_world(&def);
    HsimRecorder *recorder = make_recorder(world, HSIM_MAX_KEYFRAME_INTERVAL);
    const Bytes start = save_of(world);
    assert_ok(hsim_world_step(world, 100));
    const Bytes present = save_of(world);
    restore(world, start);
    assert_ok(hsim_world_step(world, HSIM_MAX_KEYFRAME_INTERVAL + 1));
    restore(world, present);
    assert_recorded(recorder, world, 100 + HSIM_MAX_KEYFRAME_INTERVAL + 1, 2);
    free(present.data);
    free(start.data);
    hsim_recorder_destroy(recorder);
    hsim_world_destroy(world);
}

/* Whatever a host restores, the replay verifies, and never falls further behind the longest that it
 * has been than the window. */
static void random_restores_give_a_replay_that_verifies(void **state)
{
    for (uint64_t seed = 1; seed <= 12; seed++) {
        const int32_t window = (int32_t)seed;
        HsimWorld *world = scenario_world(*state, seed);
        HsimRecorder *recorder = make_recorder_with_window(world, window);
        Bytes saves[4] = {save_of(world), save_of(world), save_of(world), save_of(world)};
        Random random = {seed, 0};
        uint64_t longest = 0;
        for (uint32_t call = 0; call < 150; call++) {
            Bytes *save = &saves[random_below(&random, COUNT_OF(saves))];
            const uint32_t choice = random_below(&random, 8);
            if (choice < 2)
                assert_ok(hsim_world_save(world, save->data, save->size, NULL));
            else if (choice < 4)
                restore(world, *save);
            else if (choice < 5)
                scenario_command(world, seed + call);
            else
                scenario_run(world, seed + call % 2, 1 + random_below(&random, 4));
            HsimReplay *replay = replay_of(recorder);
            const uint64_t ticks = hsim_replay_info(replay)->last_tick;
            assert_true(ticks + (uint64_t)window >= longest);
            longest = ticks > longest ? ticks : longest;
            if (call % 50 == 49)
                assert_verifies(replay);
            hsim_replay_destroy(replay);
        }
        for (size_t i = 0; i < COUNT_OF(saves); i++)
            free(saves[i].data);
        hsim_recorder_destroy(recorder);
        hsim_world_destroy(world);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_restore_rewinds_to_a_save_made_between_any_two_commands),
        cmocka_unit_test(a_look_at_an_earlier_tick_loses_nothing),
        cmocka_unit_test(other_restores_copies_and_resets_are_recorded),
        cmocka_unit_test(rewinds_keep_the_keyframes_on_multiples_of_the_interval),
        cmocka_unit_test(episodes_that_restore_the_start_stay_unless_the_window_holds_them),
        cmocka_unit_test(a_highlight_of_any_length_leaves_the_race_whole),
        cmocka_unit_test(a_repeated_highlight_that_passes_the_present_leaves_the_race_whole),
        cmocka_unit_test(a_branch_that_is_put_back_leaves_no_gap_too_wide_between_keyframes),
        cmocka_unit_test(random_restores_give_a_replay_that_verifies),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
