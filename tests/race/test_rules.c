#include "race/scripted_bikes.h"

static const HsimVec3 STILL = {0.0f, 0.0f, 0.0f};

static HsimRaceState race_state(const HsimWorld *world)
{
    HsimRaceState race;
    assert_ok(hsim_race_get_state(world, &race));
    return race;
}

static void assert_spread_out(const ScriptedBikes *race, uint32_t count)
{
    HsimVec3 places[HSIM_MAX_BIKES];
    for (uint32_t i = 0; i < count; i++) {
        places[i] = state_of(race->world, race->bikes[i]).position;
        for (uint32_t j = 0; j < i; j++)
            assert_true(hypot_f(places[i].x - places[j].x, places[i].z - places[j].z) > 3.9f);
    }
}

static void the_grid_is_centred_behind_the_start_for_any_field(void **state)
{
    (void)state;
    const HsimTrackDef course = square_course();
    const uint32_t fields[] = {1, 2, 3, 5, 8, 17, 80, HSIM_MAX_BIKES};
    for (size_t f = 0; f < COUNT_OF(fields); f++) {
        ScriptedBikes race = scripted_start(&course, fields[f], NULL);
        float sum_x = 0.0f;
        for (uint32_t i = 0; i < fields[f]; i++) {
            const HsimVec3 place = state_of(race.world, race.bikes[i]).position;
            sum_x += place.x;
            assert_near(place.y, 1.2, 1e-4);
            assert_between(place.x, -9.0, 9.0);
            assert_true(i == 0 ? place.z == -20.0f : place.z <= -20.0f);
            assert_true(progress_of(race.world, race.bikes[i]).distance < -19.0);
        }
        assert_near(sum_x, 0.0, 1e-3);
        assert_spread_out(&race, fields[f]);
        scripted_end(&race);
    }
}

static void the_grid_keeps_out_of_walls_and_inside_the_world(void **state)
{
    (void)state;
    HsimTrackDef course = square_course();
    const HsimProp blocks[] = {block_at(9, -30, 4, 30), block_at(0, -65, 40, 2)};
    course.props = blocks;
    course.prop_count = COUNT_OF(blocks);
    const HsimRaceDef countdown = hsim_race_def();
    for (uint32_t bikes = 8; bikes <= 64; bikes *= 8) {
        ScriptedBikes race = scripted_start(&course, bikes, &countdown);
        assert_spread_out(&race, bikes);
        for (uint32_t i = 0; i < bikes; i++) {
            const HsimVec3 place = state_of(race.world, race.bikes[i]).position;
            const bool in_block = place.x > 4.5f && place.z > -60.0f;
            assert_true(!in_block || (bikes == 64 && place.y > 6.0f));
        }
        scripted_end(&race);
    }

    course = square_course();
    course.start_position = (HsimVec3){HSIM_WORLD_LIMIT_M, 0.0f, -HSIM_WORLD_LIMIT_M};
    ScriptedBikes race = scripted_start(&course, HSIM_MAX_BIKES, NULL);
    assert_spread_out(&race, HSIM_MAX_BIKES);
    scripted_end(&race);
}

static void the_countdown_holds_bikes_whatever_they_try(void **state)
{
    (void)state;
    const HsimTrackDef course = square_course();
    const HsimRaceDef def = hsim_race_def();
    ScriptedBikes race = scripted_start(&course, 1, &def);
    const HsimControlIntent flat_out = {.throttle = 1.0f, .steer = 0.1f};
    assert_ok(hsim_bike_set_intent(race.world, race.bikes[0], &flat_out));
    assert_near(race_state(race.world).time, -2.95, 1e-9);
    assert_ok(hsim_world_step(race.world, 100));
    assert_ok(hsim_bike_respawn(race.world, race.bikes[0]));
    assert_ok(hsim_world_step(race.world, 76));
    assert_int_equal(race_state(race.world).phase, HSIM_RACE_COUNTDOWN);

    assert_ok(hsim_world_step(race.world, 1));
    assert_int_equal(count_events(race.world, HSIM_EVENT_RACE_START), 1);
    assert_true(race_state(race.world).time == 0.0);
    assert_true(state_of(race.world, race.bikes[0]).position.z == -20.0f);
    assert_ok(hsim_world_step(race.world, 30));
    assert_int_equal(count_events(race.world, HSIM_EVENT_RACE_START), 0);
    assert_true(state_of(race.world, race.bikes[0]).speed > 5.0f);
    scripted_end(&race);
}

static void standings_go_by_gates_and_then_by_distance(void **state)
{
    (void)state;
    const HsimTrackDef course = square_course();
    ScriptedBikes race = scripted_start(&course, 4, NULL);
    for (uint32_t bike = 1; bike < 4; bike++)
        scripted_cross(&race, bike, 0);
    for (uint32_t gate = 1; gate < 4; gate++)
        scripted_cross(&race, 2, gate);
    scripted_put(&race, 0, (HsimVec3){0.0f, 1.2f, 95.0f}, STILL); /* It has skipped gate 0. */
    scripted_put(&race, 1, (HsimVec3){0.0f, 1.2f, 40.0f}, STILL);
    scripted_put(&race, 3, (HsimVec3){0.0f, 1.2f, 60.0f}, STILL);

    HsimRaceProgress standings[4];
    assert_int_equal(hsim_race_standings(race.world, NULL, 0), 4);
    assert_int_equal(hsim_race_standings(race.world, standings, 4), 4);
    const uint32_t order[] = {2, 3, 1, 0};
    for (uint32_t i = 0; i < 4; i++) {
        assert_int_equal(standings[i].bike, race.bikes[order[i]]);
        assert_int_equal(standings[i].place, i + 1);
        assert_int_equal(progress_of(race.world, standings[i].bike).place, i + 1);
    }
    assert_near(standings[1].distance, 60.0, 2.0);
    scripted_end(&race);
}

static void distances_come_for_every_bike_in_one_call(void **state)
{
    (void)state;
    const HsimTrackDef course = square_course();
    ScriptedBikes race = scripted_start(&course, 4, NULL);
    scripted_cross(&race, 3, 0);
    scripted_put(&race, 3, (HsimVec3){0.0f, 1.2f, 60.0f}, STILL);
    assert_ok(hsim_bike_remove(race.world, race.bikes[0]));
    assert_ok(hsim_bike_set_tag(race.world, race.bikes[2], HSIM_TAG_RACING, false));

    double distances[4];
    assert_ok(hsim_race_get_distances(race.world, distances, 3, NULL));
    assert_true(distances[0] == progress_of(race.world, race.bikes[1]).distance);
    assert_true(distances[0] < -19.0 && distances[1] == 0.0);
    assert_near(distances[2], 60.0, 2.0);
    HsimError error;
    assert_int_equal(hsim_race_get_distances(race.world, distances, 4, &error),
                     HSIM_ERROR_BAD_ARGUMENT);
    assert_contains(error.message, "distances");
    assert_int_equal(hsim_race_get_distances(NULL, distances, 3, NULL), HSIM_ERROR_BAD_ARGUMENT);
    scripted_end(&race);
}

static void a_bikes_place_is_always_its_row_in_the_standings(void **state)
{
    (void)state;
    HsimTrack *track = make_builtin("lagoon");
    HsimWorld *world = race_fixture_world(track, (RaceFixture){.bikes = 24, .level = HSIM_AI_HARD});
    const HsimRaceDef def = {.laps = 1};
    assert_ok(hsim_race_start(world, &def, NULL));
    while (hsim_race_in_progress(world)) {
        assert_ok(hsim_world_step(world, 7));
        HsimRaceProgress standings[24];
        assert_int_equal(hsim_race_standings(world, standings, 24), 24);
        for (uint32_t i = 0; i < 24; i++)
            assert_int_equal(progress_of(world, standings[i].bike).place, i + 1);
    }
    hsim_world_destroy(world);
    hsim_track_destroy(track);
}

static void progress_grows_smoothly_round_the_lap(void **state)
{
    (void)state;
    HsimTrack *track = make_builtin("open-sea");
    HsimWorld *world =
        race_fixture_world(track, (RaceFixture){.bikes = 1, .level = HSIM_AI_STANDARD});
    const HsimRaceDef def = hsim_race_def();
    assert_ok(hsim_race_start(world, &def, NULL));
    HsimBikeId bike;
    hsim_world_bikes(world, &bike, 1);
    double distance = progress_of(world, bike).distance;
    while (hsim_race_in_progress(world)) {
        assert_ok(hsim_world_step(world, 1));
        const double next = progress_of(world, bike).distance;
        assert_between(next - distance, -0.05, 1.2);
        distance = next;
    }
    assert_near(distance, 3.0f * hsim_track_info(track)->lap_length, 0.01);
    hsim_world_destroy(world);
    hsim_track_destroy(track);
}

static void a_race_that_nobody_finishes_ends_at_its_limit(void **state)
{
    (void)state;
    const HsimTrackDef course = square_course();
    const HsimRaceDef def = {.time_limit = 2.0f};
    ScriptedBikes race = scripted_start(&course, 2, &def);
    scripted_put(&race, 1, (HsimVec3){0.0f, 1.2f, -5.0f}, STILL);
    assert_ok(hsim_world_step(race.world, 119));
    assert_true(hsim_race_in_progress(race.world));
    assert_ok(hsim_world_step(race.world, 1));
    assert_int_equal(nth_event(race.world, HSIM_EVENT_RACE_END, 0).index, HSIM_RACE_TIMED_OUT);

    scripted_cross(&race, 0, 0); /* Too late. */
    assert_int_equal(progress_of(race.world, race.bikes[0]).gates_crossed, 0);
    assert_int_equal(progress_of(race.world, race.bikes[0]).place, 2);
    assert_true(race_state(race.world).time == 2.0);
    scripted_end(&race);
}

static void a_gate_out_of_reach_runs_into_the_default_limit(void **state)
{
    (void)state;
    HsimGate gates[] = {gate_at(0, 0, 0, 10), gate_at(0, 60, 0, 10)};
    gates[1].position.y = 40.0f;
    const HsimTrackDef course = course_of(gates, COUNT_OF(gates));
    HsimTrack *track = make_track(&course);
    const RaceOutcome outcome = run_race(track, (RaceFixture){.bikes = 2});
    assert_int_equal(outcome.finishers, 0);
    assert_int_equal(outcome.events[HSIM_EVENT_RACE_END], 1);
    assert_true(outcome.events[HSIM_EVENT_MISSED_GATE] > 2);
    hsim_track_destroy(track);
}

static void a_race_ends_when_the_last_rider_leaves_it(void **state)
{
    (void)state;
    const HsimTrackDef course = square_course();
    ScriptedBikes race = scripted_start(&course, 3, NULL);
    for (uint32_t gate = 0; gate <= 4; gate++)
        scripted_cross(&race, 2, gate % 4);
    assert_ok(hsim_bike_remove(race.world, race.bikes[0]));
    const HsimBikeDef def = hsim_bike_def(HSIM_BIKE_RACER);
    const HsimBikeId late = add_bike(race.world, &def);
    assert_ok(hsim_world_step(race.world, 1));
    assert_true(hsim_race_in_progress(race.world));

    assert_ok(hsim_bike_set_tag(race.world, race.bikes[1], HSIM_TAG_RACING, false));
    assert_ok(hsim_world_step(race.world, 1));
    assert_int_equal(race_state(race.world).phase, HSIM_RACE_FINISHED);
    assert_int_equal(race_state(race.world).entrants, 1);
    HsimRaceProgress progress;
    assert_int_equal(hsim_race_get_progress(race.world, late, &progress), HSIM_ERROR_BAD_ARGUMENT);
    assert_int_equal(hsim_race_get_progress(race.world, race.bikes[0], &progress),
                     HSIM_ERROR_STALE_ID);
    scripted_end(&race);
}

static void a_bad_start_is_refused_and_changes_nothing(void **state)
{
    (void)state;
    const HsimTrackDef course = square_course();
    ScriptedBikes race = scripted_start(&course, 1, NULL);
    const uint64_t hash = hsim_world_hash(race.world);
    const HsimRaceDef defs[] = {
        {.laps = HSIM_MAX_LAPS + 1}, {.countdown = NAN}, {.time_limit = -1}};
    const char *const names[] = {"laps", "countdown", "time_limit"};
    HsimError error;
    for (size_t i = 0; i < COUNT_OF(defs); i++) {
        assert_int_not_equal(hsim_race_start(race.world, &defs[i], &error), HSIM_OK);
        assert_contains(error.message, names[i]);
        assert_true(hsim_world_hash(race.world) == hash);
    }
    const HsimRaceDef def = hsim_race_def();
    assert_ok(hsim_bike_set_tag(race.world, race.bikes[0], HSIM_TAG_RACING, false));
    assert_int_equal(hsim_race_start(race.world, &def, &error), HSIM_ERROR_BAD_ARGUMENT);
    scripted_end(&race);

    HsimWorld *sea = race_fixture_world(NULL, (RaceFixture){0});
    assert_int_equal(hsim_race_start(sea, &def, &error), HSIM_ERROR_BAD_TRACK);
    hsim_world_destroy(sea);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_grid_is_centred_behind_the_start_for_any_field),
        cmocka_unit_test(the_grid_keeps_out_of_walls_and_inside_the_world),
        cmocka_unit_test(the_countdown_holds_bikes_whatever_they_try),
        cmocka_unit_test(standings_go_by_gates_and_then_by_distance),
        cmocka_unit_test(distances_come_for_every_bike_in_one_call),
        cmocka_unit_test(a_bikes_place_is_always_its_row_in_the_standings),
        cmocka_unit_test(progress_grows_smoothly_round_the_lap),
        cmocka_unit_test(a_race_that_nobody_finishes_ends_at_its_limit),
        cmocka_unit_test(a_gate_out_of_reach_runs_into_the_default_limit),
        cmocka_unit_test(a_race_ends_when_the_last_rider_leaves_it),
        cmocka_unit_test(a_bad_start_is_refused_and_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
