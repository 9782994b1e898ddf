/* Races from a first gate to a last. */
#include "race/scripted_bikes.h"

static void the_race_ends_at_the_last_gate_and_the_ai_stops_beyond_it(void **state)
{
    (void)state;
    ScriptedBikes race = scripted_load("point-to-point", &(HsimRaceDef){.laps = 3});
    assert_true(hsim_track_info(race.track)->def.point_to_point);
    assert_near(hsim_track_info(race.track)->lap_length, 600.0, 1.0);
    /* Release 1.0.0 ignored the key, and gave this hash. */
    assert_int_equal(hsim_track_info(race.track)->hash, UINT64_C(0x2308baeee2cf2069));
    assert_int_not_equal(hsim_track_info(race.track)->extended_hash, 0);
    assert_ok(hsim_bike_auto_play(race.world, race.bikes[0], HSIM_AI_STANDARD));
    while (hsim_race_in_progress(race.world))
        assert_true(step_checking_progress(&race) < 1.0);
    assert_near(state_of(race.world, race.bikes[0]).position.z, 600.0, 1.0);
    const HsimRaceProgress progress = progress_of(race.world, race.bikes[0]);
    assert_true(progress.finished && progress.lap == 1 && progress.gates_crossed == 2);
    assert_near(progress.distance, 600.0, 1.0);
    assert_between(progress.finish_time - progress.best_lap, 0.5, 2.0);
    assert_true(nth_event(race.world, HSIM_EVENT_LAP, 0).value == progress.best_lap);

    assert_ok(hsim_world_step(race.world, 900));
    const HsimBikeState end = state_of(race.world, race.bikes[0]);
    assert_true(end.speed < 0.5f);
    assert_between(end.position.z, 610.0, 750.0);
    scripted_end(&race);
}

static void a_big_field_finishes_and_a_def_is_a_loop_unless_it_says_otherwise(void **state)
{
    (void)state;
    HsimTrackDef course = square_course();
    assert_false(course.point_to_point);
    HsimTrack *loop = make_track(&course);
    course.point_to_point = true;
    course.laps = 3;
    HsimTrack *track = make_track(&course);
    assert_true(hsim_track_info(track)->lap_length < hsim_track_info(loop)->lap_length - 200.0f);
    const RaceOutcome outcome = run_race(track, (RaceFixture){.bikes = 40, .tick_rate = 30});
    assert_int_equal(outcome.finishers, 40);
    assert_int_equal(outcome.events[HSIM_EVENT_GATE], 40 * course.gate_count);
    assert_int_equal(outcome.events[HSIM_EVENT_RESCUE], 0);
    hsim_track_destroy(track);
    hsim_track_destroy(loop);
}

static void a_lone_gate_is_the_finish(void **state)
{
    (void)state;
    const HsimGate gate = gate_at(0, 0, 0, 10);
    HsimTrackDef course = course_of(&gate, 1);
    course.point_to_point = true;
    ScriptedBikes race = scripted_start(&course, 1, NULL);
    assert_int_equal(hsim_race_enter(race.world, race.bikes[0], &(HsimRaceEntry){0}, NULL),
                     HSIM_ERROR_BAD_ARGUMENT);
    scripted_cross(&race, 0, 0);
    assert_true(progress_of(race.world, race.bikes[0]).finished);
    assert_int_equal(progress_of(race.world, race.bikes[0]).gates_crossed, 1);
    scripted_end(&race);
}

static void a_bike_enters_anywhere_and_observes_no_gate_past_the_last(void **state)
{
    (void)state;
    ScriptedBikes race = scripted_load("point-to-point", NULL);
    const double distances[] = {-5.0, 0.0, 300.0, 599.0};
    for (size_t i = 0; i < COUNT_OF(distances); i++) {
        const HsimRaceEntry entry = {.distance = distances[i]};
        assert_ok(hsim_race_enter(race.world, race.bikes[0], &entry, NULL));
        assert_near(state_of(race.world, race.bikes[0]).position.z, distances[i], 1.0);
        HsimObservation seen;
        assert_ok(hsim_world_observe(race.world, &seen, 1, NULL));
        assert_true(seen.gates[0].present == 1.0f);
        assert_true(seen.gates[1].present == (distances[i] < 0.0 ? 1.0f : 0.0f));
    }
    scripted_end(&race);
}

static void a_save_of_release_1_ends_at_the_last_gate(void **state)
{
    (void)state;
    /* Release 1.0.0 ran this as two laps. Bike 1 is past the last gate, and bike 0 is near it. */
    ScriptedBikes race = scripted_load("point-to-point", NULL);
    HsimWorldDef def = hsim_world_def();
    def.track = race.track;
    def.max_bikes = 2;
    HsimWorld *world = make_world(&def);
    size_t size;
    char *save = read_file(source_path("tests/snapshot/release1/point-to-point.save").text, &size);
    assert_ok(hsim_world_restore(world, save, size, NULL));
    HsimRaceProgress standings[2];
    assert_int_equal(hsim_race_standings(world, standings, 2), 2);
    assert_true(standings[0].finished && !standings[1].finished);
    assert_near(standings[0].distance, 600.0, 1.0);
    assert_near(standings[1].distance, state_of(world, standings[1].bike).position.z, 1.0);

    assert_int_equal(ride_to_the_end(world).finishers, 2);
    assert_near(state_of(world, standings[1].bike).position.z, 602.0, 3.0);
    free(save);
    hsim_world_destroy(world);
    scripted_end(&race);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_race_ends_at_the_last_gate_and_the_ai_stops_beyond_it),
        cmocka_unit_test(a_big_field_finishes_and_a_def_is_a_loop_unless_it_says_otherwise),
        cmocka_unit_test(a_lone_gate_is_the_finish),
        cmocka_unit_test(a_bike_enters_anywhere_and_observes_no_gate_past_the_last),
        cmocka_unit_test(a_save_of_release_1_ends_at_the_last_gate),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
