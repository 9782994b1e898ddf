/* The route finds a way wherever there is one, and a notice says where there is none. */
#include "math/geometry.h"
#include "race/race_fixture.h"
#include "route/route_checks.h"

/* From gate 0, at the origin, to gate 1 and back, on flat water. Both face +Z. */
typedef struct TwoGates {
    HsimGate gates[2];
    HsimTrackDef def;
} TwoGates;

static void two_gates(TwoGates *course, HsimVec3 second, const HsimProp *props, uint32_t count)
{
    course->gates[0] = gate_at(0, 0, 0, 10);
    course->gates[1] = gate_at(second.x, second.z, 0, 6);
    course->gates[1].position.y = second.y;
    course->gates[1].height = 3.0f;
    course->def = course_of(course->gates, 2);
    course->def.sea.shore = false;
    course->def.props = props;
    course->def.prop_count = count;
}

/* Destroys the track, and returns the length of its lap. */
static float assert_sound(HsimTrack *track)
{
    const char *notice = blocked_notice(track, "");
    if (notice)
        fail_msg("%s", notice);
    assert_true(route_is_clear_of_walls(track));
    const RaceOutcome outcome =
        run_race(track, (RaceFixture){.bikes = 1, .level = HSIM_AI_STANDARD});
    assert_int_equal(outcome.finishers, 1);
    assert_int_equal(outcome.events[HSIM_EVENT_RESCUE], 0);
    const float length = hsim_track_info(track)->lap_length;
    hsim_track_destroy(track);
    return length;
}

static void assert_blocked(const HsimTrackDef *def, const char *message)
{
    HsimTrack *track = make_track(def);
    assert_non_null(blocked_notice(track, ""));
    assert_contains(blocked_notice(track, ""), message);
    hsim_track_destroy(track);
}

static void the_route_goes_round_a_wall_of_any_length(void **state)
{
    (void)state;
    /* It is 240 m long, and is rounded on the way out and on the way back. */
    assert_between(assert_sound(load_route_case("route-through-wall")), 500.0, 640.0);
    const HsimProp wall = block_at(0, 50, 9000, 0.5f);
    TwoGates course;
    two_gates(&course, (HsimVec3){0, 0, 100}, &wall, 1);
    assert_between(assert_sound(make_track(&course.def)), 36000.0, 1.04 * 36000.0);
}

static void a_narrow_door_far_along_a_wall_is_found_and_a_crack_is_not(void **state)
{
    (void)state;
    const float door = 803.3f, end = HSIM_WORLD_LIMIT_M;
    const HsimProp walls[] = {
        block_at(-0.5f * end - 0.3f, 50, 0.5f * end - 0.3f, 1),
        block_at(0.5f * (door - 1.5f), 50, 0.5f * (door - 1.5f), 1),
        block_at(0.5f * (door + 1.5f + end), 50, 0.5f * (end - door - 1.5f) - 0.01f, 1)};
    TwoGates course;
    two_gates(&course, (HsimVec3){-0.3f, 0, 100}, walls, COUNT_OF(walls));
    course.gates[0].position.x = -0.3f;
    assert_between(assert_sound(make_track(&course.def)), 4.0f * door, 4.4f * door);
}

static void the_route_threads_a_maze(void **state)
{
    (void)state;
    HsimProp walls[3 + 8] = {block_at(-61, 130, 1, 112), block_at(61, 130, 1, 112),
                             block_at(0, 241, 62, 1)};
    for (uint32_t i = 0; i < 8; i++)
        walls[3 + i] = block_at(i % 2 ? 4.0f : -4.0f, 20.0f + 20.0f * (float)i, 56, 0.5f);
    TwoGates course;
    two_gates(&course, (HsimVec3){0, 0, 200}, walls, COUNT_OF(walls));
    assert_between(assert_sound(make_track(&course.def)), 2 * 7 * 104.0, 2400.0);
}

static void with_no_line_the_route_climbs_a_narrow_spiral_over_itself(void **state)
{
    (void)state;
    static const HsimVec3 CORNERS[] = {{200, -1, 40}, {200, 4, 100}, {140, 8, 100},
                                       {140, 12, 60}, {200, 16, 60}, {200, 20, 130}};
    HsimProp roads[2 * COUNT_OF(CORNERS)];
    uint32_t count = 0;
    for (size_t i = 1; i < COUNT_OF(CORNERS); i++) {
        /* Each ramp ends at the side of a level landing. */
        HsimVec3 from = CORNERS[i - 1], to = CORNERS[i];
        const HsimVec3 way = {to.x - from.x, 0, to.z - from.z};
        const HsimVec3 inset = vec_scale(way, 3.0f / vec_length(way));
        roads[count++] = road_between(vec_add(from, inset), vec_sub(to, inset), 6);
        roads[count++] = road_between(vec_sub(to, inset), vec_add(to, inset), 6);
    }
    roads[count++] = road_between((HsimVec3){200, 20, 130}, (HsimVec3){200, 20, 190}, 6);
    TwoGates course;
    two_gates(&course, (HsimVec3){200, 20, 160}, roads, count);
    HsimTrack *track = make_track(&course.def);
    HsimRouteLocation low, high;
    assert_ok(hsim_route_locate(track, (HsimVec3){200, 3, 85}, &low));
    assert_ok(hsim_route_locate(track, (HsimVec3){200, 18, 85}, &high));
    assert_near(low.offset, 0.0, 1.5);
    assert_near(high.offset, 0.0, 1.5);
    assert_between(high.distance - low.distance, 180.0, 210.0);
    assert_sound(track);
}

static void the_route_keeps_out_from_under_a_low_deck(void **state)
{
    (void)state;
    /* There is 1 m under the first, and 3 m under the second. */
    HsimProp deck = {.position = {0, 1.5f, 50}, .rotation.w = 1, .size = {100, 0.5f, 10}};
    TwoGates course;
    two_gates(&course, (HsimVec3){0, 0, 100}, &deck, 1);
    assert_between(assert_sound(make_track(&course.def)), 450.0, 650.0);
    deck.position.y = 3.5f;
    assert_between(assert_sound(make_track(&course.def)), 200.0, 400.0);
}

static void a_gate_is_crossed_wherever_its_window_can_be_reached(void **state)
{
    (void)state;
    const HsimProp pillar = block_at(0, 100, 2, 2);
    TwoGates course;
    two_gates(&course, (HsimVec3){0, 0, 100}, &pillar, 1);
    assert_sound(make_track(&course.def));

    /* The middle of the gate is on a platform with no ramp. */
    const HsimProp platform = {.position = {0, 0, 100}, .rotation.w = 1, .size = {4, 2, 20}};
    two_gates(&course, (HsimVec3){0, 2, 100}, &platform, 1);
    course.gates[1].half_width = 12.0f;
    assert_sound(make_track(&course.def));

    /* A low deck leaves only 2 m of the window on each side. */
    const HsimProp deck = {.position = {0, 1.5f, 100}, .rotation.w = 1, .size = {10, 0.5f, 20}};
    course.def.props = &deck;
    assert_sound(make_track(&course.def));
}

static void the_route_turns_round_on_a_pier_that_has_no_other_way_up(void **state)
{
    (void)state;
    /* Gate 1 faces the ramp, so it has to be passed and then taken on the way back. */
    const HsimProp pier[] = {road_between((HsimVec3){0, 8, 60}, (HsimVec3){0, 8, 140}, 6),
                             road_between((HsimVec3){0, 8, 140}, (HsimVec3){0, -1, 180}, 6)};
    TwoGates course;
    two_gates(&course, (HsimVec3){0, 8, 100}, pier, COUNT_OF(pier));
    HsimTrack *track = make_track(&course.def);
    for (HsimAiLevel level = 0; level < HSIM_AI_LEVEL_COUNT; level++)
        assert_int_equal(run_race(track, (RaceFixture){.level = level}).finishers, 8);
    assert_sound(track);
}

static void a_hairpin_onto_a_ramp_is_made_at_its_foot(void **state)
{
    (void)state;
    /* The way there runs down the side of the ramp, which leaves the sea at z = 190. */
    const HsimProp pier[] = {road_between((HsimVec3){0, 5, 140}, (HsimVec3){0, 5, 60}, 6),
                             road_between((HsimVec3){0, -1, 200}, (HsimVec3){0, 5, 140}, 6)};
    TwoGates course;
    two_gates(&course, (HsimVec3){0, 5, 100}, pier, COUNT_OF(pier));
    course.gates[1].rotation = quat_from_yaw(PI_F);
    HsimTrack *track = make_track(&course.def);
    HsimRouteSample sample = {0};
    for (uint32_t step = 0; sample.position.y < 0.45f; step++)
        assert_ok(hsim_route_sample(track, 0.25 * step, &sample));
    assert_between(sample.position.z, 184.0, 188.0);
    assert_near(sample.position.x, 0.0, 3.0);
    for (HsimBikeClass each = 0; each < HSIM_BIKE_CLASS_COUNT; each++)
        assert_int_equal(run_race(track, (RaceFixture){.bike_class = each}).finishers, 8);
    assert_sound(track);
}

static void the_route_climbs_a_kerb_that_has_no_way_round(void **state)
{
    (void)state;
    const HsimProp quay = {.position = {0, 0, 100}, .rotation.w = 1, .size = {20, 0.8f, 40}};
    TwoGates course;
    two_gates(&course, (HsimVec3){0, 0.8f, 100}, &quay, 1);
    assert_between(assert_sound(make_track(&course.def)), 200.0, 300.0);
}

static void the_run_from_the_grid_goes_round_walls_too(void **state)
{
    (void)state;
    const HsimProp walls[] = {block_at(0, -60, 30, 1), block_at(-30, -150, 1, 90),
                              block_at(30, -150, 1, 90)};
    TwoGates course;
    two_gates(&course, (HsimVec3){0, 0, 100}, walls, COUNT_OF(walls));
    course.def.start_position.z = -100.0f;
    HsimTrack *track = make_track(&course.def);
    const RaceOutcome outcome = run_race(track, (RaceFixture){.level = HSIM_AI_STANDARD});
    assert_int_equal(outcome.finishers, 8);
    assert_int_equal(outcome.events[HSIM_EVENT_RESCUE], 0);
    assert_sound(track);
}

static void a_notice_names_the_leg_that_is_blocked_and_the_place(void **state)
{
    (void)state;
    const HsimProp pen[] = {block_at(0, 70, 31, 1), block_at(0, 130, 31, 1),
                            block_at(-30, 100, 1, 30), block_at(30, 100, 1, 30)};
    TwoGates course;
    two_gates(&course, (HsimVec3){0, 0, 100}, pen, COUNT_OF(pen));
    assert_blocked(&course.def, "the leg from gate 0 to gate 1 is blocked at x 0, y 0, z 68");

    course.gates[1].position.z = 40.0f;
    course.def.start_position.z = 100.0f;
    course.def.start_yaw = PI_F;
    assert_blocked(&course.def, "the leg from the start to gate 0 is blocked at x ");

    const HsimProp deck = road_between((HsimVec3){0, 9, 80}, (HsimVec3){0, 9, 120}, 20);
    two_gates(&course, (HsimVec3){0, 9, 100}, &deck, 1);
    assert_blocked(&course.def, "the leg from gate 0 to gate 1 is blocked at x 0, y 0, z 9");
}

/* Steps to the next rescue of a lone bike, and returns its highest speed on the way. */
static float top_speed_until_rescue(HsimWorld *world, HsimBikeId bike)
{
    const uint32_t rescues = progress_of(world, bike).rescues;
    float top = 0.0f;
    while (progress_of(world, bike).rescues == rescues) {
        assert_true(hsim_race_in_progress(world));
        top = max_f(top, state_of(world, bike).velocity.z);
        assert_ok(hsim_world_step(world, 1));
    }
    return top;
}

static void a_driver_that_keeps_failing_at_one_place_varies_its_tries(void **state)
{
    (void)state;
    const HsimProp wall = block_at(0, 50, HSIM_WORLD_LIMIT_M, 1);
    TwoGates course;
    two_gates(&course, (HsimVec3){0, 0, 100}, &wall, 1);
    HsimTrack *track = make_track(&course.def);
    HsimWorld *world = race_fixture_world(track, (RaceFixture){.bikes = 1});
    HsimBikeId bike;
    assert_int_equal(hsim_world_bikes(world, &bike, 1), 1);
    assert_ok(hsim_race_start(world, &(HsimRaceDef){.rescue = true, .time_limit = 600}, NULL));
    float least = FLT_MAX, most = 0.0f;
    for (uint32_t try = 0; try < 12; try++) {
        const float speed = top_speed_until_rescue(world, bike);
        /* By the fifth try, an unchanging driver would be in a cycle. */
        least = try < 4 ? least : min_f(least, speed);
        most = try < 4 ? most : max_f(most, speed);
    }
    assert_between(most - least, 3.0, 15.0);
    hsim_world_destroy(world);
    hsim_track_destroy(track);
}

static void the_search_is_bounded_however_many_legs_are_blocked(void **state)
{
    (void)state;
    enum {
        GATES = 3000
    };
    HsimGate *gates = calloc(GATES, sizeof *gates);
    assert_non_null(gates);
    for (uint32_t i = 0; i < GATES; i++)
        gates[i] = gate_at(6.0f * (float)i - 9000.0f, i % 2 ? 9000.0f : -9000.0f, 0, 10);
    const HsimProp wall = block_at(0, 0, HSIM_WORLD_LIMIT_M, 1);
    CountingAllocator counter = {0};
    HsimTrackDef def = course_of(gates, GATES);
    def.sea.shore = false;
    def.props = &wall;
    def.prop_count = 1;
    def.allocator = counting_allocator(&counter);
    HsimTrack *track = make_track(&def);
    assert_contains(hsim_track_info(track)->notices[0].message, "reached its limit");
    assert_non_null(blocked_notice(track, "from gate 0 to gate 1"));
    assert_true(counter.peak_bytes < 100000000);
    hsim_track_destroy(track);
    free(gates);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_route_goes_round_a_wall_of_any_length),
        cmocka_unit_test(a_narrow_door_far_along_a_wall_is_found_and_a_crack_is_not),
        cmocka_unit_test(the_route_threads_a_maze),
        cmocka_unit_test(with_no_line_the_route_climbs_a_narrow_spiral_over_itself),
        cmocka_unit_test(the_route_keeps_out_from_under_a_low_deck),
        cmocka_unit_test(a_gate_is_crossed_wherever_its_window_can_be_reached),
        cmocka_unit_test(the_route_turns_round_on_a_pier_that_has_no_other_way_up),
        cmocka_unit_test(a_hairpin_onto_a_ramp_is_made_at_its_foot),
        cmocka_unit_test(the_route_climbs_a_kerb_that_has_no_way_round),
        cmocka_unit_test(the_run_from_the_grid_goes_round_walls_too),
        cmocka_unit_test(a_notice_names_the_leg_that_is_blocked_and_the_place),
        cmocka_unit_test(a_driver_that_keeps_failing_at_one_place_varies_its_tries),
        cmocka_unit_test(the_search_is_bounded_however_many_legs_are_blocked),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
