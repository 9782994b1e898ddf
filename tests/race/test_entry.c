/* Bikes that enter a running race, or are restarted. */
#include "race/scripted_bikes.h"
#include "replay/scenario.h"

static void enter(const ScriptedBikes *race, uint32_t bike, HsimRaceEntry entry)
{
    HsimError error;
    if (hsim_race_enter(race->world, race->bikes[bike], &entry, &error) != HSIM_OK)
        fail_msg("%s", error.message);
}

static void a_bike_enters_at_any_distance_and_rides_on_to_the_finish(void **state)
{
    (void)state;
    ScriptedBikes race = scripted_race(make_builtin("harbour"), 1, &(HsimRaceDef){.laps = 2}, 30);
    assert_ok(hsim_bike_auto_play(race.world, race.bikes[0], HSIM_AI_STANDARD));
    const double length = (double)hsim_track_info(race.track)->lap_length;
    Random random = {.seed = 2};
    for (uint32_t i = 0; i < 2000; i++) {
        const double distance =
            i < 2 ? i * length : (double)random_between(&random, -5, 1999) * length / 1000;
        const float offset = i % 2 ? 0.0f : random_between(&random, -20.0f, 20.0f);
        enter(&race, 0, (HsimRaceEntry){.distance = distance, .offset = offset, .speed = 10.0f});
        const HsimRaceProgress progress = progress_of(race.world, race.bikes[0]);
        assert_near(progress.distance, distance, offset == 0.0f ? 0.01 : 4.5);
        assert_int_equal(progress.lap, distance < length ? 1 : 2);
        assert_true(progress.time == 0.0 && !progress.finished);
        if (i % 100 > 1)
            continue;
        const RaceOutcome outcome = ride_to_the_end(race.world);
        assert_int_equal(outcome.finishers, 1);
        assert_int_equal(outcome.events[HSIM_EVENT_MISSED_GATE], 0);
    }
    scripted_end(&race);
}

static void an_entry_sets_the_offset_heading_speed_and_meter(void **state)
{
    (void)state;
    const HsimTrackDef course = square_course();
    ScriptedBikes race = scripted_start(&course, 1, NULL);
    enter(&race, 0, (HsimRaceEntry){.distance = 50.0});
    const HsimBikeState plain = state_of(race.world, race.bikes[0]);
    enter(&race, 0, (HsimRaceEntry){50.0, 3.0f, 0.5f, 12.0f, .meter = 0.25f});
    const HsimBikeState varied = state_of(race.world, race.bikes[0]);
    assert_near(varied.position.x - plain.position.x, 3.0, 0.1);
    assert_near(varied.yaw - plain.yaw, 0.5, 1e-5);
    assert_near(atan2_f(varied.velocity.x, varied.velocity.z), varied.yaw, 1e-4);
    assert_near(varied.speed, 12.0, 1e-4);
    assert_true(varied.meter == 0.25f && plain.speed == 0.0f);
    scripted_end(&race);
}

static void a_restart_leaves_nothing_of_the_ride_before(void **state)
{
    (void)state;
    const HsimTrackDef course = square_course();
    uint64_t hashes[2];
    for (uint32_t run = 0; run < 2; run++) {
        ScriptedBikes race = scripted_start(&course, 1, NULL);
        const HsimControlIntent intent = {
            .throttle = 1.0f, .steer = run ? 0.3f : 0.0f, .drift = run};
        assert_ok(hsim_bike_set_intent(race.world, race.bikes[0], &intent));
        assert_ok(hsim_world_step(race.world, 1500));
        enter(&race, 0, (HsimRaceEntry){.distance = 300.0});
        hashes[run] = hsim_world_hash(race.world);
        scripted_end(&race);
    }
    assert_true(hashes[0] == hashes[1]);
}

static void a_late_entrant_has_a_clock_and_a_time_limit_of_its_own(void **state)
{
    (void)state;
    const HsimTrackDef course = square_course();
    ScriptedBikes race = scripted_start(&course, 2, &(HsimRaceDef){.time_limit = 10.0f});
    assert_ok(hsim_bike_set_tag(race.world, race.bikes[1], HSIM_TAG_RACING, false));
    assert_ok(hsim_world_step(race.world, 480));
    const double length = (double)hsim_track_info(race.track)->lap_length;
    enter(&race, 1, (HsimRaceEntry){.distance = length - 100.0});
    assert_ok(hsim_bike_auto_play(race.world, race.bikes[1], HSIM_AI_STANDARD));
    assert_ok(hsim_world_step(race.world, 180));
    assert_true(progress_of(race.world, race.bikes[0]).timed_out);
    assert_true(progress_of(race.world, race.bikes[0]).time == 10.0);
    assert_true(progress_of(race.world, race.bikes[1]).time == 3.0);
    assert_true(hsim_race_in_progress(race.world));

    assert_int_equal(ride_to_the_end(race.world).finishers, 1);
    const HsimRaceProgress late = progress_of(race.world, race.bikes[1]);
    HsimRaceState end;
    assert_ok(hsim_race_get_state(race.world, &end));
    assert_int_equal(end.phase, HSIM_RACE_TIMED_OUT);
    assert_near(late.finish_time, end.time - 8.0, 1.0 / 60.0);
    assert_true(late.place == 1 && late.time == late.finish_time);
    assert_true(late.best_lap == 0.0); /* It rode only a part of one. */
    scripted_end(&race);
}

static void an_entrant_waits_out_the_countdown_and_keeps_clear_of_others(void **state)
{
    (void)state;
    const HsimTrackDef course = square_course();
    ScriptedBikes race = scripted_start(&course, 2, &(HsimRaceDef){.countdown = 1.0f});
    for (uint32_t bike = 0; bike < 2; bike++)
        enter(&race, bike, (HsimRaceEntry){.distance = 50.0, .speed = 20.0f});
    assert_ok(hsim_world_step(race.world, 60));
    const HsimVec3 a = state_of(race.world, race.bikes[0]).position;
    const HsimVec3 b = state_of(race.world, race.bikes[1]).position;
    assert_between(hypot_f(a.x - b.x, a.z - b.z), 3.5, 4.5);
    assert_near(progress_of(race.world, race.bikes[1]).distance, 50.0, 0.1);
    assert_true(progress_of(race.world, race.bikes[1]).time == 0.0);
    scripted_end(&race);
}

static void a_bad_entry_is_refused_and_changes_nothing(void **state)
{
    (void)state;
    const HsimTrackDef course = square_course();
    ScriptedBikes race = scripted_start(&course, 1, NULL);
    const uint64_t hash = hsim_world_hash(race.world);
    const HsimRaceEntry entries[] = {{.distance = (double)hsim_track_info(race.track)->lap_length},
                                     {.distance = (double)NAN},
                                     {.speed = -1.0f}};
    const char *const names[] = {"entry.distance", "entry.distance", "entry.speed"};
    HsimError error;
    for (size_t i = 0; i < COUNT_OF(entries); i++) {
        assert_int_not_equal(hsim_race_enter(race.world, race.bikes[0], &entries[i], &error),
                             HSIM_OK);
        assert_contains(error.message, names[i]);
        assert_true(hsim_world_hash(race.world) == hash);
    }
    assert_int_equal(hsim_race_enter(race.world, race.bikes[0], NULL, NULL),
                     HSIM_ERROR_BAD_ARGUMENT);

    assert_ok(hsim_world_reset(race.world));
    const HsimBikeDef def = hsim_bike_def(HSIM_BIKE_RACER);
    assert_int_equal(
        hsim_race_enter(race.world, add_bike(race.world, &def), &(HsimRaceEntry){0}, &error),
        HSIM_ERROR_BAD_ARGUMENT);
    assert_contains(error.message, "hsim_race_start");
    scripted_end(&race);
}

static void a_distance_behind_the_run_from_the_grid_gives_its_start(void **state)
{
    (void)state;
    const HsimTrackDef course = square_course();
    ScriptedBikes race = scripted_start(&course, 1, NULL);
    enter(&race, 0, (HsimRaceEntry){.distance = -1e9});
    HsimRouteSample start;
    assert_ok(hsim_route_sample(race.track, -1e9, &start));
    assert_near(state_of(race.world, race.bikes[0]).position.z, start.position.z, 0.01);
    assert_int_equal(progress_of(race.world, race.bikes[0]).gates_crossed, 0);
    scripted_end(&race);
}

static void entries_roll_back_and_replay_on_a_point_to_point_def(void **state)
{
    (void)state;
    HsimTrackDef course = square_course();
    course.point_to_point = true;
    ScriptedBikes race = scripted_start(&course, 2, &(HsimRaceDef){.countdown = 0.5f});
    const double length = (double)hsim_track_info(race.track)->lap_length;
    HsimRecorder *recorder = make_recorder(race.world, 50);
    for (uint32_t bike = 0; bike < race.count; bike++)
        assert_ok(hsim_bike_auto_play(race.world, race.bikes[bike], HSIM_AI_HARD));
    /* The first entries come in the countdown, and the later ones after the race's end. */
    for (uint32_t round = 0; round < 3; round++) {
        const Bytes save = save_of(race.world);
        uint64_t hashes[2];
        for (uint32_t run = 0; run < 2; run++) {
            restore(race.world, save);
            for (uint32_t bike = 0; bike < race.count; bike++)
                enter(&race, bike,
                      (HsimRaceEntry){length - 30.0 - round, 2.0f, 0.1f, 15.0f, .meter = 0.5f});
            assert_int_equal(ride_to_the_end(race.world).finishers, race.count);
            hashes[run] = hsim_world_hash(race.world);
        }
        assert_true(hashes[0] == hashes[1]);
        free(save.data);
    }
    HsimReplay *replay = replay_of(recorder);
    /* A recorder may drop the entries that were rolled back. */
    assert_in_range(count_inputs(replay, HSIM_COMMAND_ENTER_RACE), 6, 12);
    /* This builds the track from the replay, so a def that came back as a loop would fail it. */
    assert_verifies(replay);
    hsim_replay_destroy(replay);
    hsim_recorder_destroy(recorder);
    scripted_end(&race);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bike_enters_at_any_distance_and_rides_on_to_the_finish),
        cmocka_unit_test(an_entry_sets_the_offset_heading_speed_and_meter),
        cmocka_unit_test(a_restart_leaves_nothing_of_the_ride_before),
        cmocka_unit_test(a_late_entrant_has_a_clock_and_a_time_limit_of_its_own),
        cmocka_unit_test(an_entrant_waits_out_the_countdown_and_keeps_clear_of_others),
        cmocka_unit_test(a_bad_entry_is_refused_and_changes_nothing),
        cmocka_unit_test(a_distance_behind_the_run_from_the_grid_gives_its_start),
        cmocka_unit_test(entries_roll_back_and_replay_on_a_point_to_point_def),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
