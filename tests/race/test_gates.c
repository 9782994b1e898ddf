#include "race/scripted_bikes.h"

static const double TICK_S = 1.0 / 60.0;
static const HsimVec3 STILL = {0.0f, 0.0f, 0.0f};

/* One tick along Z, from (x, y, z). */
static void slide(const ScriptedBikes *race, float x, float y, float z, float speed)
{
    scripted_put(race, 0, (HsimVec3){x, y, z}, (HsimVec3){0.0f, 0.0f, speed});
    assert_ok(hsim_world_step(race->world, 1));
}

/* Likewise, having arrived by a teleport. */
static void leap_and_slide(const ScriptedBikes *race, float x, float y, float z, float speed)
{
    scripted_put(race, 0, (HsimVec3){x, y, z - copysignf(15.0f, speed)}, STILL);
    slide(race, x, y, z, speed);
}

static uint32_t crossed(const ScriptedBikes *race)
{
    return progress_of(race->world, race->bikes[0]).gates_crossed;
}

static void a_crossing_is_timed_within_its_tick(void **state)
{
    (void)state;
    const HsimTrackDef course = square_course();
    ScriptedBikes race = scripted_start(&course, 1, NULL);
    assert_ok(hsim_world_step(race.world, 30));
    slide(&race, 0.0f, 1.2f, -0.125f, 30.0f);
    const HsimEvent gate = nth_event(race.world, HSIM_EVENT_GATE, 0);
    assert_int_equal(gate.index, 0);
    assert_near(gate.value, 30.25 * TICK_S, 0.001 * TICK_S);
    scripted_end(&race);
}

static void laps_run_from_line_to_line_and_the_clock_stops_at_the_finish(void **state)
{
    (void)state;
    HsimTrackDef course = square_course();
    course.laps = 3;
    ScriptedBikes race = scripted_start(&course, 1, NULL);
    assert_ok(hsim_world_step(race.world, 60));
    scripted_cross(&race, 0, 0);
    const uint32_t lap_ticks[] = {100, 50, 80};
    for (uint32_t lap = 1; lap <= 3; lap++) {
        assert_int_equal(progress_of(race.world, race.bikes[0]).lap, lap);
        assert_ok(hsim_world_step(race.world, lap_ticks[lap - 1] - 4));
        for (uint32_t gate = 1; gate <= 4; gate++)
            scripted_cross(&race, 0, gate % 4);
        const HsimEvent event = nth_event(race.world, HSIM_EVENT_LAP, 0);
        assert_int_equal(event.index, lap);
        assert_near(event.value, lap_ticks[lap - 1] * TICK_S, 1e-5);
    }
    const HsimEvents events = hsim_world_events(race.world);
    const HsimEventKind order[] = {HSIM_EVENT_GATE, HSIM_EVENT_LAP, HSIM_EVENT_FINISH,
                                   HSIM_EVENT_RACE_END};
    assert_int_equal(events.count, COUNT_OF(order));
    for (size_t i = 0; i < COUNT_OF(order); i++)
        assert_int_equal(events.items[i].kind, order[i]);

    assert_ok(hsim_world_step(race.world, 100));
    const HsimRaceProgress progress = progress_of(race.world, race.bikes[0]);
    assert_true(progress.finished);
    assert_int_equal(progress.lap, 3);
    assert_int_equal(progress.gates_crossed, 13);
    assert_near(progress.finish_time, 290.5 * TICK_S, 1e-4);
    assert_near(progress.last_lap, 80 * TICK_S, 1e-5);
    assert_near(progress.best_lap, 50 * TICK_S, 1e-5);
    assert_near(progress.distance, 3.0f * hsim_track_info(race.track)->lap_length, 0.01);
    scripted_end(&race);
}

static void reversing_and_rocking_over_the_line_score_once(void **state)
{
    (void)state;
    const HsimTrackDef course = square_course();
    ScriptedBikes race = scripted_start(&course, 1, NULL);
    slide(&race, 0.0f, 1.2f, 0.2f, -30.0f);
    assert_int_equal(crossed(&race), 0);
    for (int rock = 0; rock < 5; rock++) {
        slide(&race, 0.0f, 1.2f, -0.2f, 30.0f);
        slide(&race, 0.0f, 1.2f, 0.2f, -30.0f);
        assert_int_equal(crossed(&race), 1);
    }
    assert_int_equal(progress_of(race.world, race.bikes[0]).lap, 1);
    assert_true(hsim_race_in_progress(race.world));
    scripted_end(&race);
}

static void a_teleport_or_a_respawn_scores_no_gate(void **state)
{
    (void)state;
    const HsimTrackDef course = square_course();
    ScriptedBikes race = scripted_start(&course, 1, NULL);
    scripted_cross(&race, 0, 0);
    slide(&race, 0.0f, 1.2f, 99.0f, 1.0f);
    slide(&race, 0.0f, 1.2f, 104.5f, 1.0f);
    assert_int_equal(crossed(&race), 1);
    assert_int_equal(nth_event(race.world, HSIM_EVENT_MISSED_GATE, 0).index, 1);
    assert_true(progress_of(race.world, race.bikes[0]).missed_gate);

    scripted_put(&race, 0, (HsimVec3){0.0f, 1.2f, 125.0f}, STILL);
    assert_ok(hsim_bike_respawn(race.world, race.bikes[0]));
    assert_ok(hsim_world_step(race.world, 1));
    assert_int_equal(crossed(&race), 1);
    assert_between(state_of(race.world, race.bikes[0]).position.z, 1.0, 99.0);
    scripted_end(&race);
}

static void a_teleport_is_a_miss_only_if_it_lands_past_the_gate(void **state)
{
    (void)state;
    const HsimTrackDef course = square_course();
    const struct {
        HsimVec3 place;
        uint32_t misses;
    } cases[] = {
        {{0.0f, 1.2f, 60.0f}, 0},
        {{0.0f, 1.2f, -60.0f}, 0},
        {{60.0f, 1.2f, 130.0f}, 1},
        {{200.0f, 1.2f, 60.0f}, 1}, /* On a later leg, though behind the gate's plane. */
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        ScriptedBikes race = scripted_start(&course, 1, NULL);
        scripted_cross(&race, 0, 0);
        scripted_put(&race, 0, cases[i].place, STILL);
        assert_ok(hsim_world_step(race.world, 30));
        assert_int_equal(count_events(race.world, HSIM_EVENT_MISSED_GATE), cases[i].misses);
        assert_int_equal(crossed(&race), 1);
        scripted_end(&race);
    }
}

static void a_short_move_scores_as_riding_does(void **state)
{
    (void)state;
    const HsimTrackDef course = square_course();
    ScriptedBikes race = scripted_start(&course, 1, NULL);
    slide(&race, 0.0f, 1.2f, -0.002f, 0.0f);
    slide(&race, 0.0f, 1.2f, 0.002f, 0.0f);
    assert_near(nth_event(race.world, HSIM_EVENT_GATE, 0).value, TICK_S, 1e-9);
    assert_near(progress_of(race.world, race.bikes[0]).distance, 0.0, 1.0);

    slide(&race, 12.0f, 1.2f, 99.0f, 0.0f);
    slide(&race, 12.0f, 1.2f, 101.0f, 0.0f);
    assert_int_equal(count_events(race.world, HSIM_EVENT_MISSED_GATE), 1);

    /* Two moves that cancel out before a tick cross nothing. */
    slide(&race, 0.0f, 1.2f, 99.0f, 0.0f);
    scripted_put(&race, 0, (HsimVec3){0.0f, 1.2f, 101.0f}, STILL);
    slide(&race, 0.0f, 1.2f, 99.5f, 0.0f);
    assert_int_equal(crossed(&race), 1);
    slide(&race, 0.0f, 1.2f, 103.0f, 0.0f);
    assert_int_equal(crossed(&race), 2);
    scripted_end(&race);
}

/* As a server's corrections would, to a bike that the AI drives. */
static void corrections_on_every_tick_neither_lose_nor_double_a_gate(void **state)
{
    (void)state;
    const HsimTrackDef square = square_course();
    const HsimTrackDef courses[] = {square, course_of(square.gates, 1)};
    Random random = {.seed = 1};
    for (size_t i = 0; i < COUNT_OF(courses); i++) {
        ScriptedBikes race = scripted_start(&courses[i], 1, &(HsimRaceDef){.laps = 6});
        assert_ok(hsim_bike_auto_play(race.world, race.bikes[0], HSIM_AI_STANDARD));
        uint32_t gates = 0;
        while (hsim_race_in_progress(race.world)) {
            const HsimBikeState now = state_of(race.world, race.bikes[0]);
            HsimPose pose = {now.position, now.yaw, now.pitch, now.roll};
            pose.position.z += random_between(&random, -0.6f, 0.6f);
            assert_ok(hsim_bike_set_pose(race.world, race.bikes[0], &pose, NULL));
            assert_ok(hsim_world_step(race.world, 1));
            assert_int_equal(count_events(race.world, HSIM_EVENT_MISSED_GATE), 0);
            gates += count_events(race.world, HSIM_EVENT_GATE);
        }
        const HsimRaceProgress progress = progress_of(race.world, race.bikes[0]);
        assert_true(progress.finished && progress.best_lap > 3.0);
        assert_int_equal(gates, 6 * courses[i].gate_count + 1);
        scripted_end(&race);
    }
}

static void a_gate_does_not_score_from_under_its_deck(void **state)
{
    (void)state;
    ScriptedBikes race = scripted_load("gate-through-deck", NULL);
    slide(&race, 0.0f, 1.2f, -0.2f, 30.0f);
    assert_int_equal(crossed(&race), 0);
    leap_and_slide(&race, 0.0f, 5.2f, -0.2f, 30.0f);
    assert_int_equal(crossed(&race), 1);
    scripted_end(&race);
}

static void a_gate_does_not_score_from_a_bridge_over_it(void **state)
{
    (void)state;
    const HsimProp bridge = {.shape = HSIM_PROP_BOX,
                             .position = {0.0f, 3.75f, 0.0f},
                             .rotation = {.w = 1.0f},
                             .size = {30.0f, 0.25f, 6.0f}};
    const float bases[] = {0.0f, 2.5f};
    for (size_t i = 0; i < COUNT_OF(bases); i++) {
        HsimGate gates[] = {gate_at(0, 0, 0, 10), gate_at(0, 100, 0, 10)};
        HsimTrackDef course = course_of(gates, COUNT_OF(gates));
        gates[0].position.y = bases[i];
        course.props = &bridge;
        course.prop_count = 1;
        ScriptedBikes race = scripted_start(&course, 1, NULL);
        slide(&race, 0.0f, 5.2f, -0.2f, 30.0f);
        assert_int_equal(crossed(&race), 0);
        leap_and_slide(&race, 0.0f, 1.2f, -0.2f, 30.0f);
        assert_int_equal(crossed(&race), 1);
        scripted_end(&race);
    }
}

static void a_gate_scores_over_a_rock_that_stands_in_it(void **state)
{
    (void)state;
    HsimProp rock = block_at(7, 0, 2, 2);
    rock.size.y = 3.0f;
    HsimTrackDef course = square_course();
    course.props = &rock;
    course.prop_count = 1;
    ScriptedBikes race = scripted_start(&course, 1, NULL);
    slide(&race, 7.0f, 4.2f, -0.2f, 30.0f);
    assert_int_equal(crossed(&race), 1);
    scripted_end(&race);
}

static void passing_beside_a_gate_is_a_miss_until_it_is_ridden(void **state)
{
    (void)state;
    const HsimTrackDef course = square_course();
    ScriptedBikes race = scripted_start(&course, 1, NULL);
    scripted_cross(&race, 0, 0);
    const double at_most = progress_of(race.world, race.bikes[0]).distance + 101.0;
    const float beside[] = {10.1f, -10.1f, 45.0f, -60.0f};
    for (size_t i = 0; i < COUNT_OF(beside); i++) {
        slide(&race, beside[i], 1.2f, 99.8f, 30.0f);
        assert_int_equal(nth_event(race.world, HSIM_EVENT_MISSED_GATE, 0).index, 1);
    }
    slide(&race, 50.0f, 1.2f, 130.0f, 1.0f);
    const HsimRaceProgress missed = progress_of(race.world, race.bikes[0]);
    assert_true(missed.missed_gate);
    assert_int_equal(missed.next_gate, 1);
    assert_between(missed.distance, 0.0, at_most);

    slide(&race, 9.9f, 1.2f, 99.8f, 30.0f);
    assert_int_equal(crossed(&race), 2);
    assert_false(progress_of(race.world, race.bikes[0]).missed_gate);
    scripted_end(&race);
}

static void several_gates_score_in_one_tick_in_their_order(void **state)
{
    (void)state;
    const HsimGate gates[] = {gate_at(0, 0, 0, 10), gate_at(0, 0.2f, 0, 10),
                              gate_at(0, 0.4f, 0, 10), gate_at(0, 50, 0, 10)};
    const HsimVec3 line[] = {{0, 0, -50}, {0, 0, 80}, {60, 0, 0}};
    HsimTrackDef course = course_of(gates, COUNT_OF(gates));
    course.line = line;
    course.line_count = COUNT_OF(line);
    ScriptedBikes race = scripted_start(&course, 1, NULL);
    slide(&race, 0.0f, 1.2f, -0.2f, 60.0f);
    assert_int_equal(crossed(&race), 3);
    for (uint32_t i = 0; i < 3; i++) {
        const HsimEvent gate = nth_event(race.world, HSIM_EVENT_GATE, i);
        assert_int_equal(gate.index, i);
        assert_near(gate.value, 0.2 * (i + 1) * TICK_S, 0.002 * TICK_S);
    }
    scripted_end(&race);
}

static void a_lone_gate_scores_once_a_crossing(void **state)
{
    (void)state;
    const HsimGate gate = gate_at(0, 0, 0, 10);
    const HsimTrackDef course = course_of(&gate, 1);
    ScriptedBikes race = scripted_start(&course, 1, NULL);
    scripted_cross(&race, 0, 0);
    assert_int_equal(crossed(&race), 1);
    assert_false(progress_of(race.world, race.bikes[0]).finished);
    scripted_cross(&race, 0, 0);
    assert_true(progress_of(race.world, race.bikes[0]).finished);
    scripted_end(&race);
}

static void no_crest_or_trough_makes_a_bike_miss_a_gate(void **state)
{
    (void)state;
    HsimGate gate = gate_at(0, 0, 0, 10);
    gate.height = 1.0f;
    HsimTrackDef course = course_of(&gate, 1);
    course.laps = HSIM_MAX_LAPS;
    course.sea = hsim_sea_def();
    for (uint32_t i = 0; i < course.sea.wave_count; i++)
        course.sea.waves[i].amplitude *= 8.0f;
    ScriptedBikes race = scripted_start(&course, 1, NULL);
    float lowest = 0.0f, highest = 0.0f;
    for (uint32_t crossing = 1; crossing <= 900; crossing++) {
        const float sea = hsim_water_height(race.world, 0.0f, 0.0f);
        lowest = min_f(lowest, sea);
        highest = max_f(highest, sea);
        leap_and_slide(&race, 0.0f, sea + 1.2f, -0.2f, 30.0f);
        assert_int_equal(crossed(&race), crossing);
    }
    assert_true(lowest < -4.5f && highest > 4.5f);
    leap_and_slide(&race, 0.0f, 30.0f, -0.2f, 30.0f);
    assert_int_equal(crossed(&race), 900);
    scripted_end(&race);
}

static void a_raised_gate_has_a_sill_and_a_lintel(void **state)
{
    (void)state;
    HsimGate gate = gate_at(0, 0, 0, 10);
    gate.position.y = 20.0f;
    const HsimTrackDef course = course_of(&gate, 1);
    ScriptedBikes race = scripted_start(&course, 1, NULL);
    leap_and_slide(&race, 0.0f, 16.8f, -0.2f, 30.0f);
    leap_and_slide(&race, 0.0f, 28.2f, -0.2f, 30.0f);
    assert_int_equal(crossed(&race), 0);
    leap_and_slide(&race, 0.0f, 17.2f, -0.2f, 30.0f);
    leap_and_slide(&race, 0.0f, 27.8f, -0.2f, 30.0f);
    assert_int_equal(crossed(&race), 2);
    scripted_end(&race);
}

static void two_finishes_in_one_tick_are_placed_by_time(void **state)
{
    (void)state;
    const HsimTrackDef course = square_course();
    for (uint32_t winner = 0; winner < 2; winner++) {
        ScriptedBikes race = scripted_start(&course, 2, NULL);
        for (uint32_t crossing = 0; crossing < 8; crossing++)
            scripted_cross(&race, crossing % 2, crossing / 2);
        /* The loser is the faster, and ends the tick in front. */
        scripted_put(&race, winner, (HsimVec3){-4.0f, 1.2f, -0.1f}, (HsimVec3){0.0f, 0.0f, 20.0f});
        scripted_put(&race, 1 - winner, (HsimVec3){4.0f, 1.2f, -0.5f},
                     (HsimVec3){0.0f, 0.0f, 60.0f});
        assert_ok(hsim_world_step(race.world, 1));
        for (uint32_t place = 1; place <= 2; place++) {
            const HsimBikeId bike = race.bikes[place == 1 ? winner : 1 - winner];
            const HsimEvent finish = nth_event(race.world, HSIM_EVENT_FINISH, place - 1);
            assert_int_equal(finish.bike, bike);
            assert_int_equal(finish.index, place);
            assert_int_equal(progress_of(race.world, bike).place, place);
        }
        scripted_end(&race);
    }
}

static void the_thousandth_lap_is_timed_as_well_as_the_first(void **state)
{
    (void)state;
    const HsimGate gate = gate_at(0, 0, 0, 10);
    HsimTrackDef course = course_of(&gate, 1);
    course.laps = HSIM_MAX_LAPS;
    ScriptedBikes race = scripted_start(&course, 1, NULL);
    for (uint32_t lap = 0; lap <= HSIM_MAX_LAPS; lap++) {
        assert_ok(hsim_world_step(race.world, 299));
        scripted_cross(&race, 0, 0);
    }
    const HsimRaceProgress progress = progress_of(race.world, race.bikes[0]);
    assert_true(progress.finished);
    assert_near(progress.last_lap, 5.0, 1e-6);
    assert_near(progress.finish_time, 5005.0 - 0.5 * TICK_S, 1e-4);
    scripted_end(&race);
}

static void a_short_move_through_a_gate_earns_its_length(void **state)
{
    (void)state;
    const HsimTrackDef course = square_course();
    ScriptedBikes race = scripted_start(&course, 1, NULL);
    leap_and_slide(&race, 0.0f, 1.2f, -0.1f, 0.0f);
    slide(&race, 0.0f, 1.2f, 4.8f, 0.0f);
    assert_int_equal(crossed(&race), 1);
    assert_near(progress_of(race.world, race.bikes[0]).distance, 4.8, 0.1);
    scripted_end(&race);
}

static void a_correction_in_the_countdown_loses_no_gate(void **state)
{
    (void)state;
    const HsimTrackDef course = square_course();
    ScriptedBikes race = scripted_start(&course, 1, &(HsimRaceDef){.countdown = 0.5f});
    slide(&race, 0.0f, 1.2f, -0.002f, 0.0f);
    slide(&race, 0.0f, 1.2f, 0.002f, 0.0f);
    assert_ok(hsim_world_step(race.world, 40));
    assert_int_equal(count_events(race.world, HSIM_EVENT_MISSED_GATE), 0);
    assert_int_equal(crossed(&race), 1);
    scripted_end(&race);
}

static void corrections_both_ways_over_the_lap_line_count_each_lap_and_the_finish_once(void **state)
{
    (void)state;
    const HsimTrackDef course = square_course();
    ScriptedBikes race = scripted_start(&course, 1, &(HsimRaceDef){.laps = 2});
    const double length = (double)hsim_track_info(race.track)->lap_length;
    for (uint32_t laps = 0; laps <= 2; laps++) {
        for (uint32_t gate = 1; laps > 0 && gate < course.gate_count; gate++)
            scripted_cross(&race, 0, gate);
        leap_and_slide(&race, 0.0f, 1.2f, -0.002f, 0.0f);
        for (uint32_t i = 0; i < 6; i++) {
            slide(&race, 0.0f, 1.2f, i % 2 ? -0.002f : 0.002f, 0.0f);
            assert_int_equal(count_events(race.world, HSIM_EVENT_MISSED_GATE), 0);
            assert_int_equal(count_events(race.world, HSIM_EVENT_FINISH), laps == 2 && i == 0);
            assert_int_equal(crossed(&race), laps * course.gate_count + 1);
            assert_near(progress_of(race.world, race.bikes[0]).distance, laps * length, 0.05);
        }
    }
    scripted_end(&race);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_crossing_is_timed_within_its_tick),
        cmocka_unit_test(laps_run_from_line_to_line_and_the_clock_stops_at_the_finish),
        cmocka_unit_test(reversing_and_rocking_over_the_line_score_once),
        cmocka_unit_test(a_teleport_or_a_respawn_scores_no_gate),
        cmocka_unit_test(a_teleport_is_a_miss_only_if_it_lands_past_the_gate),
        cmocka_unit_test(a_short_move_scores_as_riding_does),
        cmocka_unit_test(corrections_on_every_tick_neither_lose_nor_double_a_gate),
        cmocka_unit_test(a_gate_does_not_score_from_under_its_deck),
        cmocka_unit_test(a_gate_does_not_score_from_a_bridge_over_it),
        cmocka_unit_test(a_gate_scores_over_a_rock_that_stands_in_it),
        cmocka_unit_test(passing_beside_a_gate_is_a_miss_until_it_is_ridden),
        cmocka_unit_test(several_gates_score_in_one_tick_in_their_order),
        cmocka_unit_test(a_lone_gate_scores_once_a_crossing),
        cmocka_unit_test(no_crest_or_trough_makes_a_bike_miss_a_gate),
        cmocka_unit_test(a_raised_gate_has_a_sill_and_a_lintel),
        cmocka_unit_test(two_finishes_in_one_tick_are_placed_by_time),
        cmocka_unit_test(the_thousandth_lap_is_timed_as_well_as_the_first),
        cmocka_unit_test(a_short_move_through_a_gate_earns_its_length),
        cmocka_unit_test(a_correction_in_the_countdown_loses_no_gate),
        cmocka_unit_test(
            corrections_both_ways_over_the_lap_line_count_each_lap_and_the_finish_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
