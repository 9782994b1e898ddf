#include "race/scripted_bikes.h"

static const HsimVec3 STILL = {0.0f, 0.0f, 0.0f};
static const HsimControlIntent FULL_THROTTLE = {.throttle = 1.0f};

/* Steps until a rescue, for 20 s at most, and returns the seconds that passed. */
static double wait_for_rescue(const ScriptedBikes *race)
{
    uint32_t ticks = 0;
    do {
        assert_ok(hsim_world_step(race->world, 1));
    } while (++ticks < 1200 && count_events(race->world, HSIM_EVENT_RESCUE) == 0);
    return ticks / 60.0;
}

static void assert_back_on_first_leg(const ScriptedBikes *race, uint32_t bike,
                                     HsimRescueCause cause)
{
    assert_int_equal(nth_event(race->world, HSIM_EVENT_RESCUE, 0).index, cause);
    const HsimBikeState now = state_of(race->world, race->bikes[bike]);
    assert_between(now.position.x, -20.0, 20.0);
    assert_between(now.position.z, 1.0, 99.0);
    assert_near(now.position.y, 1.2, 1e-3);
    assert_near(now.yaw, 0.0, 0.8);
    assert_true(now.speed == 0.0f);
    const HsimRaceProgress progress = progress_of(race->world, race->bikes[bike]);
    assert_int_equal(progress.rescues, 1);
    assert_int_equal(progress.gates_crossed, 1);
}

/* One bike, past gate 0, with its nose against a wall beside the course. */
static ScriptedBikes facing_a_wall(const HsimRaceDef *def)
{
    const HsimProp wall = block_at(40, 52, 10, 1);
    HsimTrackDef course = square_course();
    course.props = &wall;
    course.prop_count = 1;
    ScriptedBikes race = scripted_start(&course, 1, def);
    scripted_cross(&race, 0, 0);
    scripted_put(&race, 0, (HsimVec3){40.0f, 1.2f, 49.94f}, STILL);
    return race;
}

static void a_wedged_bike_is_rescued_but_a_parked_one_is_not(void **state)
{
    (void)state;
    ScriptedBikes race = facing_a_wall(NULL);
    assert_true(wait_for_rescue(&race) == 20.0);
    assert_ok(hsim_bike_set_intent(race.world, race.bikes[0], &FULL_THROTTLE));
    assert_near(wait_for_rescue(&race), 2.5, 0.02);
    assert_near(nth_event(race.world, HSIM_EVENT_RESCUE, 0).position.x, 40.0, 0.01);
    assert_back_on_first_leg(&race, 0, HSIM_RESCUE_WEDGED);
    scripted_end(&race);
}

static void rescue_can_be_turned_off(void **state)
{
    (void)state;
    ScriptedBikes race = facing_a_wall(&(HsimRaceDef){.rescue = false, .initialised = true});
    assert_ok(hsim_bike_set_intent(race.world, race.bikes[0], &FULL_THROTTLE));
    assert_true(wait_for_rescue(&race) == 20.0);
    assert_true(state_of(race.world, race.bikes[0]).speed < 0.1f);
    scripted_end(&race);
}

static void the_ai_frees_itself_from_a_wall_with_no_rescue(void **state)
{
    (void)state;
    ScriptedBikes race = facing_a_wall(NULL);
    assert_ok(hsim_bike_auto_play(race.world, race.bikes[0], HSIM_AI_STANDARD));
    const RaceOutcome outcome = ride_to_the_end(race.world);
    assert_int_equal(outcome.finishers, 1);
    assert_int_equal(outcome.events[HSIM_EVENT_RESCUE], 0);
    scripted_end(&race);
}

static void a_shut_in_ai_backs_off_and_is_rescued_in_the_end(void **state)
{
    (void)state;
    const HsimProp pen[] = {block_at(40, 56, 7, 1), block_at(40, 44, 7, 1), block_at(34, 50, 1, 7),
                            block_at(46, 50, 1, 7)};
    HsimTrackDef course = square_course();
    course.props = pen;
    course.prop_count = COUNT_OF(pen);
    ScriptedBikes race = scripted_start(&course, 1, NULL);
    scripted_cross(&race, 0, 0);
    scripted_put(&race, 0, (HsimVec3){40.0f, 1.2f, 50.0f}, STILL);
    assert_ok(hsim_bike_auto_play(race.world, race.bikes[0], HSIM_AI_HARD));
    bool reversed = false;
    for (uint32_t tick = 0; tick < 1800 && !count_events(race.world, HSIM_EVENT_RESCUE); tick++) {
        assert_ok(hsim_world_step(race.world, 1));
        HsimControlIntent intent;
        assert_ok(hsim_bike_get_intent(race.world, race.bikes[0], &intent));
        reversed = reversed || intent.throttle < 0.0f;
    }
    assert_true(reversed);
    assert_back_on_first_leg(&race, 0, HSIM_RESCUE_WEDGED);
    scripted_end(&race);
}

static void a_bike_that_strays_has_five_seconds(void **state)
{
    (void)state;
    const HsimTrackDef course = square_course();
    ScriptedBikes race = scripted_start(&course, 1, NULL);
    scripted_cross(&race, 0, 0);
    const HsimVec3 within[] = {{-95.0f, 1.2f, 50.0f}, {200.0f, 1.2f, 0.0f}};
    const HsimVec3 beyond = {-140.0f, 1.2f, 50.0f};
    for (size_t i = 0; i < COUNT_OF(within); i++) {
        scripted_put(&race, 0, beyond, STILL);
        assert_ok(hsim_world_step(race.world, 290));
        scripted_put(&race, 0, within[i], STILL);
        assert_true(wait_for_rescue(&race) == 20.0);
    }
    scripted_put(&race, 0, beyond, STILL);
    assert_near(wait_for_rescue(&race), 5.0, 1e-9);
    assert_back_on_first_leg(&race, 0, HSIM_RESCUE_STRAYED);
    scripted_end(&race);
}

static void assert_finish_unaided(const HsimTrackDef *course, uint32_t bikes)
{
    HsimTrack *track = make_track(course);
    const RaceOutcome outcome =
        run_race(track, (RaceFixture){.bikes = bikes, .level = HSIM_AI_STANDARD, .tick_rate = 30});
    assert_int_equal(outcome.finishers, bikes);
    assert_int_equal(outcome.events[HSIM_EVENT_RESCUE], 0);
    hsim_track_destroy(track);
}

static void nobody_is_carried_forward_from_a_far_start_or_the_back_of_a_long_grid(void **state)
{
    (void)state;
    const HsimGate gate = gate_at(0, 0, 0, 9);
    HsimTrackDef course = course_of(&gate, 1);
    course.start_position.z = -600.0f;
    assert_finish_unaided(&course, 2);

    course = square_course();
    ScriptedBikes race = scripted_start(&course, HSIM_MAX_BIKES, NULL);
    assert_true(state_of(race.world, race.bikes[HSIM_MAX_BIKES - 1]).position.z < -300.0f);
    scripted_put(&race, 1, (HsimVec3){-600.0f, 1.2f, 0.0f}, STILL);
    assert_near(wait_for_rescue(&race), 5.0, 1e-9);
    assert_int_equal(count_events(race.world, HSIM_EVENT_RESCUE), 1);
    assert_int_equal(nth_event(race.world, HSIM_EVENT_RESCUE, 0).bike, race.bikes[1]);
    scripted_end(&race);
}

static void the_lowest_tide_is_no_fall(void **state)
{
    (void)state;
    HsimTrackDef course = square_course();
    course.sea.tide_amplitude = 60.0;
    course.sea.tide_period = 400.0;
    course.sea.tide_phase = 0.7;
    assert_finish_unaided(&course, 1);
}

static void bikes_that_fall_out_together_get_a_spot_each(void **state)
{
    (void)state;
    const HsimTrackDef course = square_course();
    ScriptedBikes race = scripted_start(&course, 8, NULL);
    for (uint32_t i = 0; i < 8; i++)
        scripted_cross(&race, i, 0);
    for (uint32_t i = 0; i < 8; i++)
        scripted_put(&race, i, (HsimVec3){30.0f, -60.0f - 3.0f * (float)i, 50.0f}, STILL);
    assert_ok(hsim_world_step(race.world, 1));
    for (uint32_t i = 0; i < 8; i++)
        assert_back_on_first_leg(&race, i, HSIM_RESCUE_FELL);
    assert_ok(hsim_world_step(race.world, 10));
    for (uint32_t i = 0; i < 8; i++)
        for (uint32_t j = 0; j < i; j++) {
            const HsimVec3 a = state_of(race.world, race.bikes[i]).position;
            const HsimVec3 b = state_of(race.world, race.bikes[j]).position;
            assert_true(hypot_f(a.x - b.x, a.z - b.z) > 3.0f);
        }
    scripted_end(&race);
}

static void a_bike_that_falls_off_a_raised_course_is_put_back_on_it(void **state)
{
    (void)state;
    HsimGate gates[] = {gate_at(0, 0, 0, 8), gate_at(0, 60, 0, 8)};
    gates[0].position.y = gates[1].position.y = 20.0f;
    HsimProp deck = block_at(0, 20, 50, 90);
    deck.position.y = 14.0f;
    HsimTrackDef course = course_of(gates, COUNT_OF(gates));
    course.start_position.y = 21.0f;
    course.props = &deck;
    course.prop_count = 1;
    ScriptedBikes race = scripted_start(&course, 1, NULL);
    assert_near(state_of(race.world, race.bikes[0]).position.y, 21.2, 1e-3);
    scripted_put(&race, 0, (HsimVec3){-55.0f, 1.2f, -20.0f}, STILL);
    assert_near(wait_for_rescue(&race), 5.0, 1e-9);
    assert_int_equal(nth_event(race.world, HSIM_EVENT_RESCUE, 0).index, HSIM_RESCUE_FELL);
    assert_near(state_of(race.world, race.bikes[0]).position.y, 21.2, 1e-3);
    scripted_end(&race);
}

static void a_rescue_stays_on_the_near_side_of_a_wall(void **state)
{
    (void)state;
    ScriptedBikes race = scripted_load("rescue-shortcut", NULL);
    assert_ok(hsim_bike_set_intent(race.world, race.bikes[0], &FULL_THROTTLE));
    for (uint32_t tick = 0; !count_events(race.world, HSIM_EVENT_RESCUE); tick++) {
        assert_true(tick < 1800);
        step_checking_progress(&race);
    }
    assert_between(state_of(race.world, race.bikes[0]).position.z, 0.0, 59.0);
    scripted_end(&race);
}

static void a_bike_on_the_wrong_level_is_put_back_where_it_left_the_road(void **state)
{
    (void)state;
    ScriptedBikes race = scripted_load("wrong-level-no-rescue", NULL);
    const HsimControlIntent veer = {.throttle = 1.0f, .steer = -0.1f};
    assert_ok(hsim_bike_set_intent(race.world, race.bikes[0], &veer));
    while (state_of(race.world, race.bikes[0]).position.y > 3.0f)
        step_checking_progress(&race);
    const float fell_at = state_of(race.world, race.bikes[0]).position.z;
    assert_ok(hsim_bike_auto_play(race.world, race.bikes[0], HSIM_AI_STANDARD));
    for (uint32_t tick = 0; !count_events(race.world, HSIM_EVENT_RESCUE); tick++) {
        assert_true(tick < 1800);
        step_checking_progress(&race);
    }
    const HsimVec3 place = state_of(race.world, race.bikes[0]).position;
    assert_true(place.y > 5.0f && place.z < fell_at);
    assert_int_equal(ride_to_the_end(race.world).finishers, 1);
    scripted_end(&race);
}

static void a_bike_that_drives_in_circles_is_rescued(void **state)
{
    (void)state;
    const HsimTrackDef course = square_course();
    const float steers[] = {0.4f, 1.0f};
    for (size_t i = 0; i < COUNT_OF(steers); i++) {
        ScriptedBikes race = scripted_start(&course, 1, NULL);
        scripted_cross(&race, 0, 0);
        scripted_put(&race, 0, (HsimVec3){0.0f, 1.2f, 30.0f}, STILL);
        const HsimControlIntent circle = {.throttle = 0.6f, .steer = steers[i]};
        assert_ok(hsim_bike_set_intent(race.world, race.bikes[0], &circle));
        assert_ok(hsim_world_step(race.world, 15 * 60));
        assert_true(wait_for_rescue(&race) < 20.0);
        assert_back_on_first_leg(&race, 0, HSIM_RESCUE_STALLED);
        scripted_end(&race);
    }
}

static void a_bike_that_only_turns_on_the_spot_is_rescued(void **state)
{
    (void)state;
    const HsimTrackDef course = square_course();
    ScriptedBikes race = scripted_start(&course, 1, NULL);
    scripted_cross(&race, 0, 0);
    scripted_put(&race, 0, (HsimVec3){0.0f, 1.2f, 30.0f}, STILL);
    const HsimControlIntent pivot = {.steer = 1.0f, .brake = 1.0f};
    assert_ok(hsim_bike_set_intent(race.world, race.bikes[0], &pivot));
    assert_ok(hsim_world_step(race.world, 14 * 60));
    assert_true(wait_for_rescue(&race) < 2.0);
    assert_back_on_first_leg(&race, 0, HSIM_RESCUE_STALLED);
    scripted_end(&race);
}

static void a_respawn_from_behind_the_last_gate_gains_nothing(void **state)
{
    (void)state;
    const HsimTrackDef course = square_course();
    ScriptedBikes race = scripted_start(&course, 1, NULL);
    scripted_cross(&race, 0, 0);
    scripted_put(&race, 0, (HsimVec3){0.0f, 1.2f, -50.0f}, STILL);
    for (uint32_t i = 0; i < 3; i++) {
        const double before = progress_of(race.world, race.bikes[0]).distance;
        assert_ok(hsim_bike_respawn(race.world, race.bikes[0]));
        assert_true(progress_of(race.world, race.bikes[0]).distance <= before);
        assert_between(state_of(race.world, race.bikes[0]).position.z, -80.0, -49.0);
    }
    scripted_end(&race);
}

static void a_respawn_near_a_jump_is_on_the_road_with_room_to_ride_on(void **state)
{
    (void)state;
    for (uint32_t z = 70; z <= 130; z += 5) {
        ScriptedBikes race = scripted_load("respawn-into-gap", NULL);
        assert_ok(hsim_bike_auto_play(race.world, race.bikes[0], HSIM_AI_STANDARD));
        while (state_of(race.world, race.bikes[0]).position.z < (float)z)
            assert_ok(hsim_world_step(race.world, 1));
        const double before = progress_of(race.world, race.bikes[0]).distance;
        assert_ok(hsim_bike_respawn(race.world, race.bikes[0]));
        assert_between(state_of(race.world, race.bikes[0]).position.y, 11.0, 15.0);
        assert_true(progress_of(race.world, race.bikes[0]).distance <= before);
        assert_ok(hsim_world_step(race.world, 720));
        const HsimRaceProgress progress = progress_of(race.world, race.bikes[0]);
        assert_true(progress.gates_crossed == 2 && progress.rescues == 0);
        scripted_end(&race);
    }
}

static void a_bike_that_creeps_or_idles_is_left_alone(void **state)
{
    (void)state;
    const HsimTrackDef course = square_course();
    ScriptedBikes race = scripted_start(&course, 2, NULL);
    assert_ok(
        hsim_bike_set_intent(race.world, race.bikes[0], &(HsimControlIntent){.throttle = 0.11f}));
    assert_ok(hsim_world_step(race.world, 25 * 60));
    assert_int_equal(count_events(race.world, HSIM_EVENT_RESCUE), 0);
    assert_between(progress_of(race.world, race.bikes[0]).distance, -15.0, 100.0);
    scripted_end(&race);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_wedged_bike_is_rescued_but_a_parked_one_is_not),
        cmocka_unit_test(rescue_can_be_turned_off),
        cmocka_unit_test(the_ai_frees_itself_from_a_wall_with_no_rescue),
        cmocka_unit_test(a_shut_in_ai_backs_off_and_is_rescued_in_the_end),
        cmocka_unit_test(a_bike_that_strays_has_five_seconds),
        cmocka_unit_test(nobody_is_carried_forward_from_a_far_start_or_the_back_of_a_long_grid),
        cmocka_unit_test(the_lowest_tide_is_no_fall),
        cmocka_unit_test(bikes_that_fall_out_together_get_a_spot_each),
        cmocka_unit_test(a_bike_that_falls_off_a_raised_course_is_put_back_on_it),
        cmocka_unit_test(a_rescue_stays_on_the_near_side_of_a_wall),
        cmocka_unit_test(a_bike_on_the_wrong_level_is_put_back_where_it_left_the_road),
        cmocka_unit_test(a_bike_that_drives_in_circles_is_rescued),
        cmocka_unit_test(a_bike_that_only_turns_on_the_spot_is_rescued),
        cmocka_unit_test(a_respawn_from_behind_the_last_gate_gains_nothing),
        cmocka_unit_test(a_respawn_near_a_jump_is_on_the_road_with_room_to_ride_on),
        cmocka_unit_test(a_bike_that_creeps_or_idles_is_left_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
