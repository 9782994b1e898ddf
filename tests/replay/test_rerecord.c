/* Running a replay's commands again, and comparing the replays of two releases. */
#include "replay/scenario.h"
#include "world/world.h"

#define SEED 71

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

static Bytes rerecorded_file(const HsimReplay *old, const HsimRerecordDef *def)
{
    HsimError error;
    HsimRecorder *recorder = hsim_replay_rerecord(old, def, &error);
    if (!recorder)
        fail_msg("%s", error.message);
    const Bytes file = recording_of(recorder);
    hsim_recorder_destroy(recorder);
    return file;
}

static HsimReplay *rerecorded(const HsimReplay *old, const HsimRerecordDef *def)
{
    const Bytes file = rerecorded_file(old, def);
    HsimReplay *replay = open_replay(file);
    free(file.data);
    assert_verifies(replay);
    return replay;
}

static void a_replay_of_this_release_comes_back_byte_for_byte(void **state)
{
    HsimWorld *world = scenario_world(*state, SEED);
    scenario_run(world, SEED, 37);
    HsimRecorderDef def = hsim_recorder_def();
    def.keyframe_interval = 20;
    def.rollback_window = HSIM_NO_ROLLBACK;
    HsimRecorder *recorder = hsim_recorder_create(world, &def, NULL);
    const Bytes start = save_of(world);
    scenario_run(world, SEED, 30);
    restore(world, start);
    scenario_run(world, SEED + 1, 30);
    assert_ok(hsim_world_reset(world));
    scenario_start(world);
    scenario_run(world, SEED, 30);
    scenario_command(world, SEED);
    const Bytes file = recording_of(recorder);
    HsimReplay *old = open_replay(file);

    const Bytes again = rerecorded_file(old, NULL);

    assert_int_equal(again.size, file.size);
    assert_memory_equal(again.data, file.data, file.size);
    free(again.data);
    free(file.data);
    free(start.data);
    hsim_replay_destroy(old);
    hsim_recorder_destroy(recorder);
    hsim_world_destroy(world);
}

static HsimReplay *open_first_release_replay(void)
{
    Bytes file;
    file.data =
        (uint8_t *)read_file(source_path("tests/replay/fixtures/replay-1.bin").text, &file.size);
    HsimReplay *replay = open_replay(file);
    free(file.data);
    return replay;
}

static void the_first_releases_replay_runs_with_every_command_at_its_tick(void **state)
{
    (void)state;
    HsimReplay *old = open_first_release_replay();
    HsimError error;
    assert_int_equal(hsim_replay_verify(old, NULL, NULL, NULL, 0, &error), HSIM_ERROR_VERSION);
    assert_contains(error.message, "the behaviour version differs");
    assert_contains(error.message, "hoversim rerecord");

    HsimReplay *fresh = rerecorded(old, NULL);

    const HsimReplayInfo *before = hsim_replay_info(old), *after = hsim_replay_info(fresh);
    assert_int_equal(after->behaviour_version, HSIM_BEHAVIOUR_VERSION);
    assert_int_equal(after->first_tick, before->first_tick);
    assert_int_equal(after->last_tick, before->last_tick);
    assert_int_equal(after->input_count, before->input_count);
    assert_true(count_inputs(old, HSIM_COMMAND_RESTORE) > 0);
    for (uint32_t i = 0; i < before->input_count; i++) {
        HsimReplayInput first, second;
        assert_ok(hsim_replay_get_input(old, i, &first));
        assert_ok(hsim_replay_get_input(fresh, i, &second));
        assert_true(first.tick == second.tick && first.command.kind == second.command.kind &&
                    first.command.bike == second.command.bike);
    }

    HsimReplayDiff diff;
    assert_ok(hsim_replay_diff(old, fresh, &diff, NULL, 0, NULL));
    assert_true(diff.by_keyframes && !diff.same && !diff.inputs_differ);
    assert_true(diff.equal_keyframe_count >= 1);
    assert_true(!diff.states.found || diff.states.tick > diff.last_equal_tick);
    hsim_replay_destroy(fresh);
    hsim_replay_destroy(old);
}

static void two_layouts_are_compared_by_the_names_of_their_fields(void **state)
{
    HsimReplay *old = open_first_release_replay();
    const HsimReplayInfo *info = hsim_replay_info(old);
    HsimKeyframe start, next;
    assert_ok(hsim_replay_get_keyframe(old, 0, &start));
    assert_ok(hsim_replay_get_keyframe(old, 1, &next));
    HsimWorldDef def = hsim_world_def();
    def.track = *state;
    def.max_bikes = info->max_bikes;
    def.tick_rate = info->tick_rate;
    HsimWorld *world = make_world(&def);
    assert_ok(hsim_world_restore(world, start.save, start.size, NULL));
    HsimRecorder *recorder = make_recorder(world, 0);
    assert_ok(hsim_world_step(world, (uint32_t)(next.tick - start.tick))); /* With no commands. */
    HsimReplay *idle = replay_of(recorder);

    HsimReplayDiff diff;
    HsimDifference first;
    assert_ok(hsim_replay_diff(old, idle, &diff, &first, 1, NULL));

    assert_true(diff.by_keyframes && diff.inputs_differ && diff.states.difference_count > 0);
    assert_int_equal(diff.equal_keyframe_count, 1);
    assert_int_equal(diff.last_equal_tick, start.tick);
    assert_int_equal(diff.states.tick, next.tick);
    assert_contains(first.field, "."); /* A field of the state, and not a version. */
    hsim_replay_destroy(idle);
    hsim_replay_destroy(old);
    hsim_recorder_destroy(recorder);
    hsim_world_destroy(world);
}

/* One lap by one bike. A change that the recorder does not see makes the bike faster and hands it
 * to the AI, as other rules might. Run again, the bike is slow, or idle unless `ai_drives`. */
static HsimReplay *record_a_race_under_other_rules(const HsimTrack *track, bool ai_drives)
{
    HsimWorldDef def = hsim_world_def();
    def.track = track;
    def.max_bikes = 1;
    HsimWorld *world = make_world(&def);
    HsimBikeDef bike = hsim_bike_def(HSIM_BIKE_RACER);
    bike.tags |= ai_drives ? HSIM_TAG_AI : 0u;
    const HsimBikeStats usual = bike.stats;
    bike.stats.top_speed *= 0.6f;
    add_bike(world, &bike);
    HsimRaceDef race = hsim_race_def();
    race.laps = 1;
    assert_ok(hsim_race_start(world, &race, NULL));
    HsimRecorder *recorder = make_recorder(world, 0);
    world->state.bikes[0].tags |= HSIM_TAG_AI;
    world->state.bikes[0].stats = usual;
    while (hsim_race_in_progress(world))
        assert_ok(hsim_world_step(world, 1));
    HsimReplay *replay = replay_of(recorder);
    assert_int_equal(hsim_replay_info(replay)->race.finishers, 1);
    hsim_recorder_destroy(recorder);
    hsim_world_destroy(world);
    return replay;
}

static void a_race_that_has_become_slower_runs_on_to_its_end(void **state)
{
    HsimReplay *old = record_a_race_under_other_rules(*state, true);
    const HsimReplayInfo *before = hsim_replay_info(old);
    HsimReplay *whole = rerecorded(old, NULL);
    assert_int_equal(hsim_replay_info(whole)->race.phase, HSIM_RACE_FINISHED);
    assert_true(hsim_replay_info(whole)->race.time > before->race.time + 1.0);

    HsimRerecordDef def = hsim_rerecord_def();
    def.finish_race = false;
    HsimReplay *cut = rerecorded(old, &def);
    assert_int_equal(hsim_replay_info(cut)->race.phase, HSIM_RACE_RUNNING);
    assert_int_equal(hsim_replay_info(cut)->last_tick, before->last_tick);
    hsim_replay_destroy(cut);
    hsim_replay_destroy(whole);
    hsim_replay_destroy(old);
}

static void a_bike_that_nothing_drives_is_given_ten_seconds(void **state)
{
    HsimReplay *old = record_a_race_under_other_rules(*state, false);
    HsimReplay *fresh = rerecorded(old, NULL);
    assert_int_equal(hsim_replay_info(fresh)->race.finishers, 0);
    assert_int_equal(hsim_replay_info(fresh)->last_tick,
                     hsim_replay_info(old)->last_tick + 10 * (uint64_t)HSIM_DEFAULT_TICK_RATE);
    hsim_replay_destroy(fresh);
    hsim_replay_destroy(old);
}

static void a_track_that_is_given_is_checked_even_if_one_is_embedded(void **state)
{
    HsimReplay *old = open_first_release_replay();
    HsimTrack *lagoon = make_builtin("lagoon");
    HsimRerecordDef def = hsim_rerecord_def();
    def.track = *state;
    HsimReplay *fresh = rerecorded(old, &def);
    assert_true(hsim_replay_info(fresh)->has_track);

    HsimError error;
    def.track = lagoon;
    assert_null(hsim_replay_rerecord(old, &def, &error));
    assert_int_equal(error.status, HSIM_ERROR_MISMATCH);
    HsimPlayerDef player = hsim_player_def();
    player.track = lagoon;
    assert_int_equal(hsim_replay_verify(fresh, &player, NULL, NULL, 0, NULL), HSIM_ERROR_MISMATCH);
    assert_null(hsim_player_create(fresh, &player, NULL));
    assert_null(hsim_replay_rerecord(NULL, NULL, &error));
    assert_int_equal(error.status, HSIM_ERROR_BAD_ARGUMENT);
    hsim_track_destroy(lagoon);
    hsim_replay_destroy(fresh);
    hsim_replay_destroy(old);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_replay_of_this_release_comes_back_byte_for_byte),
        cmocka_unit_test(the_first_releases_replay_runs_with_every_command_at_its_tick),
        cmocka_unit_test(two_layouts_are_compared_by_the_names_of_their_fields),
        cmocka_unit_test(a_race_that_has_become_slower_runs_on_to_its_end),
        cmocka_unit_test(a_bike_that_nothing_drives_is_given_ten_seconds),
        cmocka_unit_test(a_track_that_is_given_is_checked_even_if_one_is_embedded),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
