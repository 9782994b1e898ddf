/* The route over ramps and gaps. */
#include "race/race_fixture.h"
#include "route/route_checks.h"

#define DECK_Y 10.0f

/* Two decks along +Z with a gap from z = 100, and a ramp up from the sea behind the start. */
typedef struct GapCourse {
    HsimProp roads[4];
    HsimGate gates[3];
    HsimVec3 line[4];
    HsimTrackDef def;
} GapCourse;

static void gap_course(GapCourse *course, float kick, float gap, float landing_y)
{
    *course = (GapCourse){
        .roads = {road_between((HsimVec3){0, -1, -120}, (HsimVec3){0, DECK_Y, -60}, 14),
                  road_between((HsimVec3){0, DECK_Y, -60}, (HsimVec3){0, DECK_Y, 88}, 14),
                  road_between((HsimVec3){0, DECK_Y, 88}, (HsimVec3){0, DECK_Y + kick, 100}, 14),
                  road_between((HsimVec3){0, landing_y, 100 + gap}, (HsimVec3){0, landing_y, 260},
                               14)},
        .gates = {gate_at(0, 0, 0, 7), gate_at(0, 220, 0, 7)},
        .line = {{0, DECK_Y, -150}, {0, DECK_Y, 330}, {80, 0, 330}, {80, 0, -150}},
    };
    course->gates[0].position.y = DECK_Y;
    course->gates[1].position.y = landing_y;
    course->def = course_of(course->gates, 2);
    course->def.sea.shore = false;
    course->def.start_position.y = DECK_Y;
    course->def.props = course->roads;
    course->def.prop_count = COUNT_OF(course->roads);
    course->def.line = course->line;
    course->def.line_count = COUNT_OF(course->line);
}

/* Every class, at every level, jumps the gap that lies at `middle`. Destroys the track. */
static void assert_jumped(HsimTrack *track, HsimVec3 middle)
{
    assert_null(blocked_notice(track, ""));
    HsimRouteLocation at;
    HsimRouteSample sample;
    assert_ok(hsim_route_locate(track, middle, &at));
    assert_near(at.offset, 0.0, 0.5);
    assert_near(at.height, 0.0, 3.0);
    assert_ok(hsim_route_sample(track, at.distance, &sample));
    assert_true(sample.gap);
    assert_ok(hsim_route_sample(track, at.distance + 40.0, &sample));
    assert_false(sample.gap);
    for (uint32_t i = 0; i < HSIM_BIKE_CLASS_COUNT * HSIM_AI_LEVEL_COUNT; i++) {
        const RaceFixture fixture = {.bikes = 1,
                                     .level = (HsimAiLevel)(i % HSIM_AI_LEVEL_COUNT),
                                     .bike_class = (HsimBikeClass)(i / HSIM_AI_LEVEL_COUNT)};
        const RaceOutcome outcome = run_race(track, fixture);
        if (outcome.finishers != 1 || outcome.events[HSIM_EVENT_RESCUE] > 0)
            fail_msg("%s at %s: %u finished, with %u rescues",
                     hsim_bike_class_name(fixture.bike_class), hsim_ai_level_name(fixture.level),
                     outcome.finishers, outcome.events[HSIM_EVENT_RESCUE]);
    }
    hsim_track_destroy(track);
}

static void the_route_keeps_to_a_line_over_a_ravine_though_there_is_a_bridge(void **state)
{
    (void)state;
    assert_jumped(load_route_case("ravine"), (HsimVec3){0, 32, 107});
}

static void a_slow_driver_speeds_up_for_a_long_gap(void **state)
{
    (void)state;
    GapCourse course;
    gap_course(&course, 3.5f, 36.0f, DECK_Y);
    assert_jumped(make_track(&course.def), (HsimVec3){0, 12, 118});
}

static void a_gap_with_no_ramp_is_jumped_to_a_lower_deck(void **state)
{
    (void)state;
    GapCourse course;
    gap_course(&course, 0.0f, 12.0f, 6.0f);
    assert_jumped(make_track(&course.def), (HsimVec3){0, 8, 106});
}

static void a_jump_needs_no_heights_on_the_line_nor_any_line(void **state)
{
    (void)state;
    GapCourse course;
    gap_course(&course, 3.5f, 15.0f, DECK_Y);
    course.line[0].y = course.line[1].y = 0.0f;
    assert_jumped(make_track(&course.def), (HsimVec3){0, 12, 107});
    course.def.line_count = 0;
    assert_jumped(make_track(&course.def), (HsimVec3){0, 12, 107});
}

static void a_gate_may_hang_over_the_gap(void **state)
{
    (void)state;
    GapCourse course;
    gap_course(&course, 3.5f, 20.0f, DECK_Y);
    course.gates[2] = course.gates[1];
    course.gates[1].position = (HsimVec3){0, 13, 110};
    course.def.gate_count = 3;
    assert_jumped(make_track(&course.def), (HsimVec3){0, 12, 107});
}

static void a_gap_that_no_bike_clears_blocks_the_leg(void **state)
{
    (void)state;
    GapCourse course;
    gap_course(&course, 3.5f, 70.0f, DECK_Y);
    HsimTrack *track = make_track(&course.def);
    assert_non_null(blocked_notice(track, "from gate 0 to gate 1 is blocked at x 0, y 0, z 1"));
    hsim_track_destroy(track);
}

/* The planner's steps fall at another place past the lip each time, and some right at its foot. */
static void the_route_takes_a_ramp_into_the_sea_wherever_its_lip_is(void **state)
{
    (void)state;
    const HsimGate gates[] = {gate_at(0, 0, 0, 7), gate_at(0, 150, 0, 7)};
    const HsimVec3 line[] = {{0, 0, -80}, {0, 0, 230}, {80, 0, 230}, {80, 0, -80}};
    for (int i = 0; i < 8; i++) {
        const float lip = 70.0f + 0.2f * (float)i;
        const HsimProp ramp = road_between((HsimVec3){0, -2, 40}, (HsimVec3){0, 1.9f, lip}, 14);
        HsimTrackDef def = course_of(gates, COUNT_OF(gates));
        def.sea.shore = false;
        def.props = &ramp;
        def.prop_count = 1;
        def.line = line;
        def.line_count = COUNT_OF(line);
        HsimTrack *track = make_track(&def);
        HsimRouteLocation at;
        assert_ok(hsim_route_locate(track, (HsimVec3){0, 2, lip - 4.0f}, &at));
        assert_near(at.offset, 0.0, 6.0);
        hsim_track_destroy(track);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_route_keeps_to_a_line_over_a_ravine_though_there_is_a_bridge),
        cmocka_unit_test(a_slow_driver_speeds_up_for_a_long_gap),
        cmocka_unit_test(a_gap_with_no_ramp_is_jumped_to_a_lower_deck),
        cmocka_unit_test(a_jump_needs_no_heights_on_the_line_nor_any_line),
        cmocka_unit_test(a_gate_may_hang_over_the_gap),
        cmocka_unit_test(a_gap_that_no_bike_clears_blocks_the_leg),
        cmocka_unit_test(the_route_takes_a_ramp_into_the_sea_wherever_its_lip_is),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
