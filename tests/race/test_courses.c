/* The AI on courses that nobody would design. */
#include "race/scripted_bikes.h"

enum {
    MAX_GATES = 9,
    MAX_BLOCKS = 12
};

/* Four bikes finish with no rescue. Returns their median lap. */
static double ride_cleanly(const HsimTrackDef *course)
{
    HsimTrack *track = make_track(course);
    const RaceOutcome outcome =
        run_race(track, (RaceFixture){.bikes = 4, .level = HSIM_AI_STANDARD});
    assert_int_equal(outcome.finishers, 4);
    assert_int_equal(outcome.events[HSIM_EVENT_RESCUE], 0);
    assert_int_equal(outcome.events[HSIM_EVENT_MISSED_GATE], 0);
    hsim_track_destroy(track);
    return outcome.median_lap;
}

static void gates_may_be_off_the_line_or_side_on(void **state)
{
    (void)state;
    HsimTrackDef course = square_course();
    const HsimGate gates[] = {gate_at(0, 0, 0, 10), gate_at(-70, 100, 0, 4),
                              gate_at(200, 60, 0.5f * PI_F, 5), gate_at(100, -130, 0, 5)};
    course.gates = gates;
    assert_between(ride_cleanly(&course), 30.0, 50.0);
}

static void the_line_may_run_backward_repeat_itself_or_be_absent(void **state)
{
    (void)state;
    HsimTrackDef course = square_course();
    const double usual = ride_cleanly(&course);
    const HsimVec3 *square = course.line;
    const HsimVec3 repeating[] = {square[0], square[0], square[1], square[2],
                                  square[2], square[3], square[0]};
    course.line = repeating;
    course.line_count = COUNT_OF(repeating);
    assert_near(ride_cleanly(&course), usual, 0.5);
    course.line_count = 2; /* One point, twice. */
    assert_between(ride_cleanly(&course), 0.7 * usual, 1.2 * usual);
    course.line_count = 0;
    assert_between(ride_cleanly(&course), 0.7 * usual, usual);

    /* This turns every gate round, so each takes a loop, of up to 7 s. */
    const HsimVec3 backward[] = {square[3], square[2], square[1], square[0]};
    course.line = backward;
    course.line_count = COUNT_OF(backward);
    assert_between(ride_cleanly(&course), usual, usual + 4 * 7.0);
}

static void the_start_may_be_past_the_line_and_face_away(void **state)
{
    (void)state;
    HsimTrackDef course = square_course();
    course.start_position.z = 40.0f;
    ride_cleanly(&course);
    course.start_yaw = PI_F;
    ride_cleanly(&course);
    course.start_position = (HsimVec3){0.0f, 0.0f, 0.0f};
    ride_cleanly(&course);
}

static void a_course_may_be_one_gate_tiny_or_vast(void **state)
{
    (void)state;
    const HsimGate tiny[] = {gate_at(0, 0, 0, 4), gate_at(0, 6, 0, 4), gate_at(0, 6, 0, 4)};
    for (uint32_t count = 1; count <= COUNT_OF(tiny); count++) {
        const HsimTrackDef course = course_of(tiny, count);
        assert_between(ride_cleanly(&course), 2.0, 20.0);
    }
    const HsimGate vast[] = {gate_at(0, 0, 0, 5), gate_at(2000, 3000, 1, 5)};
    const HsimTrackDef course = course_of(vast, COUNT_OF(vast));
    assert_between(ride_cleanly(&course), 280.0, 310.0);
}

static void the_route_goes_round_a_wall_across_the_line(void **state)
{
    (void)state;
    HsimTrackDef course = square_course();
    const HsimProp blocks[] = {block_at(0, 50, 30, 1), block_at(200, 0, 25, 40),
                               block_at(100, 130, 0.3f, 0.3f)};
    course.props = blocks;
    course.prop_count = COUNT_OF(blocks);
    assert_between(ride_cleanly(&course), 35.0, 50.0);
}

static void with_no_line_the_route_finds_its_way_along_a_canal(void **state)
{
    (void)state;
    /* It is 14 m wide. Gate 1 is turned against the flow, and there is no room for a loop. */
    const HsimProp banks[] = {block_at(-12, 30, 5, 105), block_at(132, 30, 5, 105),
                              block_at(60, 132, 75, 5),  block_at(60, -72, 75, 5),
                              block_at(20, 30, 13, 83),  block_at(100, 30, 13, 83),
                              block_at(60, -20, 30, 33), block_at(60, 80, 13, 53)};
    const HsimGate gates[] = {gate_at(0, 0, 0, 7), gate_at(40, 70, 0, 7), gate_at(120, 0, PI_F, 7)};
    HsimTrackDef course = course_of(gates, COUNT_OF(gates));
    course.props = banks;
    course.prop_count = COUNT_OF(banks);
    assert_between(ride_cleanly(&course), 35.0, 50.0);
}

static void gates_across_the_whole_world_take_bounded_memory(void **state)
{
    (void)state;
    enum {
        GATES = 2000
    };
    HsimGate *gates = calloc(GATES, sizeof *gates);
    assert_non_null(gates);
    Random random = {.seed = 3};
    for (uint32_t i = 0; i < GATES; i++) {
        const float x = random_between(&random, -9900.0f, 9900.0f);
        gates[i] = gate_at(x, i % 2 ? 9900.0f : -9900.0f, 0.0f, 10.0f);
    }
    CountingAllocator counter = {0};
    HsimTrackDef course = course_of(gates, GATES);
    course.allocator = counting_allocator(&counter);
    HsimTrack *track = make_track(&course);
    assert_true(hsim_track_info(track)->lap_length > 19800.0f * GATES);
    assert_true(counter.peak_bytes < 5000 * (size_t)GATES);
    hsim_track_destroy(track);
    free(gates);
}

static void planning_survives_every_failed_allocation(void **state)
{
    (void)state;
    HsimTrackDef course = square_course();
    const HsimProp wall = block_at(0, 50, 30, 1);
    course.props = &wall;
    course.prop_count = 1;
    HsimTrack *track = NULL;
    CountingAllocator counter;
    for (size_t fail_at = 1; !track; fail_at++) {
        counter = (CountingAllocator){.fail_at = fail_at};
        course.allocator = counting_allocator(&counter);
        HsimError error;
        track = hsim_track_create(&course, &error);
        assert_true(track ? counter.allocations < fail_at
                          : error.status == HSIM_ERROR_NO_MEMORY && counter.live == 0);
    }
    hsim_track_destroy(track);
}

static HsimVec3 random_place(Random *random, float reach)
{
    const float x = random_between(random, -reach, reach);
    return (HsimVec3){x, 0.0f, random_between(random, -reach, reach)};
}

static bool is_near_gates(const HsimTrackDef *course, HsimVec3 place)
{
    bool near =
        hypot_f(place.x - course->start_position.x, place.z - course->start_position.z) < 35;
    for (uint32_t i = 0; i < course->gate_count; i++) {
        const HsimVec3 gate = course->gates[i].position;
        near = near || hypot_f(place.x - gate.x, place.z - gate.z) < 35.0f;
    }
    return near;
}

/* Gates, line, start and blocks, each placed with no thought for the rest. */
static HsimTrack *random_course(Random *random)
{
    HsimGate gates[MAX_GATES];
    HsimVec3 line[MAX_GATES];
    HsimProp blocks[MAX_BLOCKS];
    const float reach = random_between(random, 15.0f, 200.0f);
    for (uint32_t i = 0; i < MAX_GATES; i++) {
        const HsimVec3 place = random_place(random, reach);
        const float yaw = random_between(random, -PI_F, PI_F);
        gates[i] = gate_at(place.x, place.z, yaw, random_between(random, 2.0f, 15.0f));
        line[i] = random_below(random, 4) ? place : random_place(random, reach);
    }
    HsimTrackDef course = course_of(gates, 1 + random_below(random, MAX_GATES));
    course.sea = hsim_sea_def();
    course.start_position = random_place(random, reach);
    course.start_yaw = random_between(random, -PI_F, PI_F);
    course.line = line;
    course.line_count = random_below(random, 2) ? 0 : 2 + random_below(random, MAX_GATES - 1);
    course.props = blocks;
    for (uint32_t i = random_below(random, 2) * MAX_BLOCKS; i > 0; i--) {
        const HsimVec3 place = random_place(random, reach);
        const float half_x = random_between(random, 0.2f, 15.0f);
        const float half_z = random_between(random, 0.2f, 15.0f);
        if (!is_near_gates(&course, place))
            blocks[course.prop_count++] = block_at(place.x, place.z, half_x, half_z);
    }
    return make_track(&course);
}

static void every_class_and_level_finishes_random_courses(void **state)
{
    (void)state;
    uint32_t rescues = 0, laps = 0;
    for (uint32_t seed = 0; seed < 45; seed++) {
        Random random = {.seed = seed};
        HsimTrack *track = random_course(&random);
        const RaceFixture fixture = {.bikes = 4,
                                     .level = (HsimAiLevel)(seed % HSIM_AI_LEVEL_COUNT),
                                     .bike_class = (HsimBikeClass)(seed % HSIM_BIKE_CLASS_COUNT),
                                     .seed = seed};
        const RaceOutcome outcome = run_race(track, fixture);
        if (outcome.finishers != 4)
            fail_msg("seed %u: %u finished", seed, outcome.finishers);
        rescues += outcome.events[HSIM_EVENT_RESCUE];
        laps += outcome.laps;
        hsim_track_destroy(track);
    }
    assert_true(10 * rescues < laps);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(gates_may_be_off_the_line_or_side_on),
        cmocka_unit_test(the_line_may_run_backward_repeat_itself_or_be_absent),
        cmocka_unit_test(the_start_may_be_past_the_line_and_face_away),
        cmocka_unit_test(a_course_may_be_one_gate_tiny_or_vast),
        cmocka_unit_test(the_route_goes_round_a_wall_across_the_line),
        cmocka_unit_test(with_no_line_the_route_finds_its_way_along_a_canal),
        cmocka_unit_test(gates_across_the_whole_world_take_bounded_memory),
        cmocka_unit_test(planning_survives_every_failed_allocation),
        cmocka_unit_test(every_class_and_level_finishes_random_courses),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
