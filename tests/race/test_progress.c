/* Distance is continuous along the way that a bike has really come. */
#include "race/random_drivers.h"
#include "race/scripted_bikes.h"

static const HsimControlIntent FULL_THROTTLE = {.throttle = 1.0f};

static double distance_of(const ScriptedBikes *race, uint32_t bike)
{
    return progress_of(race->world, race->bikes[bike]).distance;
}

/* Drives a bike from (x, z) along +Z. */
static void launch(const ScriptedBikes *race, uint32_t bike, float x, float z)
{
    scripted_put(race, bike, (HsimVec3){x, 1.2f, z}, (HsimVec3){0.0f, 0.0f, 20.0f});
    assert_ok(hsim_bike_set_intent(race->world, race->bikes[bike], &FULL_THROTTLE));
}

static void a_stretch_overhead_earns_nothing(void **state)
{
    (void)state;
    ScriptedBikes race =
        scripted_load("distance-jump", &(HsimRaceDef){.rescue = false, .initialised = true});
    assert_ok(hsim_bike_set_intent(race.world, race.bikes[0], &FULL_THROTTLE));
    for (uint32_t tick = 0; tick < 600; tick++) {
        assert_true(step_checking_progress(&race) < 1.0);
        assert_true(distance_of(&race, 0) <
                    (double)state_of(race.world, race.bikes[0]).position.z + 20.0);
    }
    assert_true(distance_of(&race, 0) > 150.0);
    scripted_end(&race);
}

static void riding_along_a_wall_earns_nothing_of_the_route_behind_it(void **state)
{
    (void)state;
    ScriptedBikes race =
        scripted_load("rescue-shortcut", &(HsimRaceDef){.rescue = false, .initialised = true});
    scripted_cross(&race, 0, 0);
    double farthest = 0.0;
    for (int32_t side = -1; side <= 1; side += 2) {
        for (int32_t step = -110; step <= 110; step++) {
            const float x = (float)side * (55.0f - 0.5f * fabsf((float)step));
            const HsimVec3 from = state_of(race.world, race.bikes[0]).position;
            const float z = min_f(from.z + 1.0f, 58.5f);
            scripted_put(&race, 0, (HsimVec3){x, 1.2f, z}, (HsimVec3){0});
            assert_ok(hsim_world_step(race.world, 1));
            farthest = fmax(farthest, distance_of(&race, 0));
        }
    }
    /* Gate 1 is over 60 m from the wall's end. */
    scripted_cross(&race, 0, 1);
    assert_between(farthest, 60.0, distance_of(&race, 0) - 60.0);
    scripted_end(&race);
}

/* The square, with its line bent out by `bulge` metres between gates 0 and 1, 300 m apart. */
static ScriptedBikes start_with_bend(float bulge, const HsimProp *prop)
{
    const HsimGate gates[] = {gate_at(0, 0, 0, 10), gate_at(0, 300, 0, 10),
                              gate_at(200, 150, PI_F, 10)};
    const HsimVec3 line[] = {{0, 0, -60}, {0, 0, 20},    {-bulge, 0, 150}, {0, 0, 280},
                             {0, 0, 360}, {200, 0, 360}, {200, 0, -60}};
    HsimTrackDef course = course_of(gates, COUNT_OF(gates));
    course.line = line;
    course.line_count = COUNT_OF(line);
    course.props = prop;
    course.prop_count = prop != NULL;
    return scripted_start(&course, 2, NULL);
}

static double ride_to_gate_1(const ScriptedBikes *race, uint32_t bike)
{
    for (uint32_t tick = 0; progress_of(race->world, race->bikes[bike]).gates_crossed < 2; tick++) {
        assert_true(tick < 3000);
        step_checking_progress(race);
    }
    return distance_of(race, bike);
}

static void a_short_cut_is_credited_in_full_as_the_bike_rides_on(void **state)
{
    (void)state;
    const float bulges[] = {40.0f, 100.0f, 180.0f};
    for (size_t i = 0; i < COUNT_OF(bulges); i++) {
        ScriptedBikes race = start_with_bend(bulges[i], NULL);
        assert_ok(hsim_bike_auto_play(race.world, race.bikes[1], HSIM_AI_CASUAL));
        launch(&race, 0, 0.0f, -10.0f);
        assert_between(ride_to_gate_1(&race, 0), 290.0, 1.5 * 310.0);
        assert_int_equal(progress_of(race.world, race.bikes[0]).place, 1);

        assert_ok(hsim_bike_auto_play(race.world, race.bikes[0], HSIM_AI_CASUAL));
        while (progress_of(race.world, race.bikes[0]).gates_crossed < 3)
            step_checking_progress(&race);
        HsimRouteLocation location;
        assert_ok(hsim_route_locate_bike(race.world, race.bikes[0], &location));
        assert_near(distance_of(&race, 0), location.distance, 1.0);
        scripted_end(&race);
    }
}

static void a_bike_on_the_far_side_of_a_rock_keeps_its_place(void **state)
{
    (void)state;
    const HsimProp rock = block_at(20, 150, 4, 10);
    ScriptedBikes race = start_with_bend(0.0f, &rock);
    for (uint32_t bike = 0; bike < 2; bike++)
        scripted_cross(&race, bike, 0);
    launch(&race, 0, 0.0f, 92.0f);
    launch(&race, 1, 30.0f, 100.0f);
    for (uint32_t tick = 0; tick < 240; tick++) {
        step_checking_progress(&race);
        assert_int_equal(progress_of(race.world, race.bikes[1]).place, 1);
    }
    assert_true(state_of(race.world, race.bikes[0]).position.z > 170.0f);
    scripted_end(&race);
}

static void riding_back_over_the_lap_line_loses_distance_and_raises_a_warning(void **state)
{
    (void)state;
    const HsimTrackDef course = square_course();
    ScriptedBikes race = scripted_start(&course, 1, NULL);
    scripted_cross(&race, 0, 0);
    scripted_put(&race, 0, (HsimVec3){0.0f, 1.2f, 30.0f}, (HsimVec3){0.0f, 0.0f, -20.0f});
    assert_ok(hsim_bike_set_intent(race.world, race.bikes[0], &FULL_THROTTLE));
    uint32_t warnings = 0;
    for (uint32_t tick = 1; tick <= 200; tick++) {
        assert_true(step_checking_progress(&race) == 0.0);
        warnings += count_events(race.world, HSIM_EVENT_WRONG_WAY);
        if (tick < 80 || tick > 95)
            assert_int_equal(warnings, tick > 95);
    }
    assert_near(distance_of(&race, 0), state_of(race.world, race.bikes[0]).position.z, 3.0);
    assert_true(progress_of(race.world, race.bikes[0]).wrong_way);

    assert_ok(hsim_bike_auto_play(race.world, race.bikes[0], HSIM_AI_STANDARD));
    assert_ok(hsim_world_step(race.world, 360));
    assert_false(progress_of(race.world, race.bikes[0]).wrong_way);
    const RaceOutcome outcome = ride_to_the_end(race.world);
    assert_int_equal(outcome.finishers, 1);
    assert_int_equal(outcome.events[HSIM_EVENT_WRONG_WAY] + outcome.events[HSIM_EVENT_RESCUE], 0);
    scripted_end(&race);
}

static void going_off_course_warns_once_until_the_bike_comes_back(void **state)
{
    (void)state;
    const HsimTrackDef course = square_course();
    ScriptedBikes race = scripted_start(&course, 1, NULL);
    assert_ok(hsim_race_enter(race.world, race.bikes[0], &(HsimRaceEntry){.distance = 87.0}, NULL));
    /* The route is farthest to port here. */
    const HsimVec3 on_route = state_of(race.world, race.bikes[0]).position;
    const struct {
        float distance;
        uint32_t events;
        bool off_course;
    } steps[] = {{67.0f, 0, false}, {68.0f, 1, true},  {63.0f, 0, true},
                 {90.0f, 0, true},  {61.5f, 0, false}, {68.0f, 1, true}};
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        scripted_put(&race, 0, (HsimVec3){on_route.x - steps[i].distance, 1.2f, on_route.z},
                     (HsimVec3){0});
        assert_ok(hsim_world_step(race.world, 1));
        assert_int_equal(count_events(race.world, HSIM_EVENT_OFF_COURSE), steps[i].events);
        assert_int_equal(progress_of(race.world, race.bikes[0]).off_course, steps[i].off_course);
    }
    scripted_end(&race);
}

static void a_long_short_cut_to_the_finish_is_credited_as_the_bike_rides_on(void **state)
{
    (void)state;
    const HsimGate gates[] = {gate_at(0, 0, 0, 10), gate_at(0, 100, 0, 10)};
    const HsimVec3 line[] = {{0, 0, -60},   {0, 0, 20}, {-300, 0, 20},
                             {-300, 0, 80}, {0, 0, 80}, {0, 0, 160}};
    HsimTrackDef course = course_of(gates, COUNT_OF(gates));
    course.line = line;
    course.line_count = COUNT_OF(line);
    course.point_to_point = true;
    ScriptedBikes race = scripted_start(&course, 1, NULL);
    const double length = (double)hsim_track_info(race.track)->lap_length;
    assert_true(length > 500.0);
    launch(&race, 0, 0.0f, -10.0f);
    ride_to_gate_1(&race, 0);
    assert_true(progress_of(race.world, race.bikes[0]).finished);
    assert_between(distance_of(&race, 0), 90.0, 1.5 * 110.0);
    for (uint32_t tick = 0; tick < 1200; tick++)
        step_checking_progress(&race);
    assert_true(distance_of(&race, 0) == length);
    scripted_end(&race);
}

static void random_drivers_earn_only_what_they_ride_on_lagoon_and_harbour(void **state)
{
    (void)state;
    enum {
        SEEDS = 10
    };
    const char *const names[] = {"lagoon", "harbour"};
    DrivingTally tally = {0};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        HsimTrack *track = make_builtin(names[i]);
        for (uint64_t seed = 0; seed < SEEDS; seed++)
            drive_at_random(track, seed, &tally);
        hsim_track_destroy(track);
    }
    assert_driven_widely(&tally, SEEDS);
}

static void a_bike_that_is_lifted_to_just_under_a_deck_earns_nothing_of_it(void **state)
{
    (void)state;
    ScriptedBikes race = scripted_load("distance-jump", NULL);
    scripted_cross(&race, 0, 0);
    /* The route runs along -Z here, on a deck that is 8 m up. */
    scripted_put(&race, 0, (HsimVec3){30.0f, 7.02f, 180.0f}, (HsimVec3){0});
    assert_ok(hsim_world_step(race.world, 1));
    const double before = distance_of(&race, 0);
    for (uint32_t tick = 0; tick < 60; tick++) {
        scripted_put(&race, 0, (HsimVec3){30.0f, 7.02f, 180.0f - (float)tick}, (HsimVec3){0});
        assert_ok(hsim_world_step(race.world, 1));
    }
    assert_near(distance_of(&race, 0), before, 6.0);
    scripted_end(&race);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_stretch_overhead_earns_nothing),
        cmocka_unit_test(riding_along_a_wall_earns_nothing_of_the_route_behind_it),
        cmocka_unit_test(a_short_cut_is_credited_in_full_as_the_bike_rides_on),
        cmocka_unit_test(a_bike_on_the_far_side_of_a_rock_keeps_its_place),
        cmocka_unit_test(riding_back_over_the_lap_line_loses_distance_and_raises_a_warning),
        cmocka_unit_test(going_off_course_warns_once_until_the_bike_comes_back),
        cmocka_unit_test(a_long_short_cut_to_the_finish_is_credited_as_the_bike_rides_on),
        cmocka_unit_test(random_drivers_earn_only_what_they_ride_on_lagoon_and_harbour),
        cmocka_unit_test(a_bike_that_is_lifted_to_just_under_a_deck_earns_nothing_of_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
