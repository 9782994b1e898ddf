/* Which way gates face, what pads hold, and the notices about a course. */
#include "course/line_index.h"
#include "formats/loading.h"
#include "track/track.h"

/* Ridden along +Z, +X, -Z and -X. */
static const HsimVec3 SQUARE[] = {{0, 0, 0}, {0, 0, 200}, {200, 0, 200}, {200, 0, 0}};

static HsimGate gate_at(float x, float y, float z, float yaw)
{
    return (HsimGate){{x, y, z}, quat_from_yaw(yaw), 10, 6};
}

static HsimTrackDef course_of(const HsimGate *gates, uint32_t count)
{
    HsimTrackDef def = hsim_track_def();
    def.sea.shore = false;
    def.has_start = true;
    def.start_position = (HsimVec3){0, 0, 20};
    def.gates = gates;
    def.gate_count = count;
    def.line = SQUARE;
    def.line_count = COUNT_OF(SQUARE);
    return def;
}

static void assert_facings(const HsimTrackDef *def, const float *yaws)
{
    HsimTrack *track = make_track(def);
    for (uint32_t i = 0; i < def->gate_count; i++) {
        const HsimVec3 facing = quat_axes(hsim_track_info(track)->def.gates[i].rotation).z;
        assert_near(vec_dot(facing, quat_axes(quat_from_yaw(yaws[i])).z), 1.0, 1e-5);
    }
    hsim_track_destroy(track);
}

static void a_gate_keeps_its_plane_and_faces_as_the_line_runs(void **state)
{
    (void)state;
    /* The next gate lies behind the second, as it would at a hairpin. */
    const HsimGate gates[] = {gate_at(0, 0, 50, PI_F + 0.5f), gate_at(0, 0, 190, 0),
                              gate_at(200, 0, 100, 0)};
    const HsimTrackDef def = course_of(gates, COUNT_OF(gates));
    assert_facings(&def, (float[]){0.5f, 0, PI_F});
}

static void a_side_on_gate_faces_the_next(void **state)
{
    (void)state;
    const HsimGate gates[] = {gate_at(100, 0, 200, 0), gate_at(100, 0, 0, PI_F)};
    const HsimTrackDef def = course_of(gates, COUNT_OF(gates));
    assert_facings(&def, (float[]){PI_F, 0});
}

static void on_a_line_that_doubles_back_the_next_gate_decides(void **state)
{
    (void)state;
    const HsimGate gates[] = {gate_at(0, 0, 50, PI_F), gate_at(0, 0, 150, 0)};
    HsimTrackDef def = course_of(gates, COUNT_OF(gates));
    def.line_count = 2;
    assert_facings(&def, (float[]){0, PI_F});
}

static void with_no_line_the_neighbours_decide_or_nothing_does(void **state)
{
    (void)state;
    const HsimGate gates[] = {gate_at(0, 0, 50, 0), gate_at(0, 0, 100, PI_F),
                              gate_at(0, 0, 150, 0)};
    HsimTrackDef def = course_of(gates, COUNT_OF(gates));
    def.line_count = 0;
    assert_facings(&def, (float[]){0, 0, 0});
}

static uint32_t pad_at(const Course *course, HsimVec3 point)
{
    return hsim_course_sweep_pads(course, &(Surface){0}, point, point);
}

static void the_first_of_equal_pads_that_hold_a_point_is_found(void **state)
{
    (void)state;
    const HsimPad pads[] = {{{0, 0, 0}, {0, 0, 0, 1}, {1, 2, 3}, 2},
                            {{0, 0, 0}, quat_from_yaw(PI_F / 4), {1, 2, 20}, 2}};
    HsimTrackDef def = hsim_track_def();
    def.pads = pads;
    def.pad_count = COUNT_OF(pads);
    HsimTrack *track = make_track(&def);
    const Course *course = &track->course;
    assert_int_equal(pad_at(course, (HsimVec3){0, 0, 0}), 0);
    assert_int_equal(pad_at(course, (HsimVec3){1, -2, 3}), 0);
    assert_int_equal(pad_at(course, (HsimVec3){10, 0, 10}), 1);
    assert_int_equal(pad_at(course, (HsimVec3){-10, 0, 10}), NO_PAD);
    assert_int_equal(pad_at(course, (HsimVec3){0, 2.01f, 0}), NO_PAD);
    hsim_track_destroy(track);
}

/* The course has this many blocked legs, and besides them just this notice, or for NULL none. */
static void assert_notices(const HsimTrackDef *def, const char *message, uint32_t blocked)
{
    HsimTrack *track = make_track(def);
    const HsimTrackInfo *info = hsim_track_info(track);
    uint32_t count = 0;
    for (uint32_t i = 0; i < info->notice_count; i++)
        count += strstr(info->notices[i].message, " is blocked at ") == NULL;
    assert_int_equal(count, message ? 1 : 0);
    assert_int_equal(info->notice_count - count, blocked);
    if (message) {
        assert_int_equal(info->notices[0].kind, HSIM_NOTICE_COURSE);
        assert_contains(info->notices[0].message, message);
    }
    hsim_track_destroy(track);
}

static void assert_notice(const HsimTrackDef *def, const char *message)
{
    assert_notices(def, message, 0);
}

static void a_badly_placed_gate_gets_a_notice(void **state)
{
    (void)state;
    HsimGate gate = gate_at(9, 3, 100, 1);
    const HsimTrackDef def = course_of(&gate, 1);
    assert_notice(&def, NULL);
    gate = gate_at(-25, 0, 100, 0);
    assert_notice(&def, "gate 0 is off the line: the racing line passes 25.0 m from its middle");
    gate = gate_at(0, 0, 100, 85 * (float)RADIANS_PER_DEGREE);
    assert_notice(&def, "gate 0 is side-on: it faces 85 degrees from the racing line");
    gate = gate_at(0, 5, 100, 0);
    assert_notice(&def, "gate 0 is out of reach: its base is 5.0 m above the sea");
    gate = gate_at(0, -20, 100, 0);
    assert_notice(&def, "gate 0 is out of reach: its top is 14.0 m under the sea");
}

static void ground_can_bring_a_gate_into_reach_or_bury_it(void **state)
{
    (void)state;
    HsimGate gate = gate_at(0, 20, 100, 0);
    HsimProp block = {.position = {0, 0, 100}, .rotation.w = 1, .size = {30, 20, 30}};
    HsimTrackDef def = course_of(&gate, 1);
    def.props = &block;
    def.prop_count = 1;
    assert_notices(&def, NULL, 1); /* No ramp leads up the block. */
    gate.position.y = 30;
    assert_notices(&def, "its base is 10.0 m above the ground", 1);
    gate.position.y = 0;
    assert_notices(&def, "gate 0 is out of reach: it seems buried", 1);
    block.position.y = 30; /* Now it is a bridge. */
    assert_notice(&def, NULL);
}

static void a_start_under_the_land_gets_a_notice_and_one_under_a_bridge_none(void **state)
{
    (void)state;
    HsimGate gate = gate_at(0, 5, 100, 0);
    HsimTrackDef def = course_of(&gate, 1);
    HsimProp land = {.position = {0, 4.5f, 60}, .rotation.w = 1, .size = {60, 0.5f, 60}};
    def.props = &land;
    def.prop_count = 1;
    assert_notices(&def,
                   "the start seems buried: its y is 0.0, and there is ground above it at 4.0", 1);
    def.start_position.y = 5;
    assert_notice(&def, NULL);

    def.start_position.y = gate.position.y = 0;
    land.position.z = 20;
    land.size.z = 10;
    assert_notice(&def, NULL);
    land.size.y = 9; /* Now it is a block. */
    assert_notices(&def, "the start seems buried", 1);
}

static void a_bad_start_gets_a_notice(void **state)
{
    (void)state;
    const HsimGate gate = gate_at(0, 0, 100, 0);
    HsimTrackDef def = course_of(&gate, 1);
    def.start_yaw = PI_F;
    assert_notice(&def, "the start faces away: the racing line");
    def.line_count = 0;
    assert_notice(&def, "the start faces away: gate 0 is behind it");
    def.start_yaw = 0;
    def.start_position.z = 105; /* Just past the lap line is fine. */
    assert_notice(&def, NULL);
    def.has_start = false;
    assert_notice(&def, "there are gates but no start");
    def = course_of(NULL, 0);
    assert_notice(&def, "there is a start but no gate");
}

static void notices_stop_at_a_hundred_of_a_kind(void **state)
{
    (void)state;
    HsimGate gates[150];
    for (uint32_t i = 0; i < COUNT_OF(gates); i++)
        gates[i] = gate_at(0, 50, 25 + (float)i, 0);
    const HsimTrackDef def = course_of(gates, COUNT_OF(gates));
    HsimTrack *track = make_track(&def);
    assert_int_equal(hsim_track_info(track)->notice_count, 101);
    assert_contains(hsim_track_info(track)->notices[100].message, "more notices");
    hsim_track_destroy(track);
}

static void the_index_finds_what_a_full_search_finds(void **state)
{
    (void)state;
    enum {
        POINTS = 3001
    };
    static HsimVec3 line[POINTS];
    for (uint32_t i = 0; i < POINTS; i++) {
        const float angle = TAU_F * (float)i / POINTS, radius = 300 + 80 * sinf(7 * angle);
        line[i] = (HsimVec3){radius * cosf(angle), 5 * sinf(3 * angle), radius * sinf(angle)};
    }
    Arena arena = {0};
    LineIndex index;
    assert_ok(hsim_line_index_build(&index, line, POINTS, &arena, NULL));
    Random random = {.seed = 1};
    for (int trial = 0; trial < 300; trial++) {
        HsimVec3 point = {random_between(&random, -500, 500), 0, 0};
        point.z = random_between(&random, -500, 500);
        float nearest_corner = FLT_MAX;
        for (uint32_t i = 0; i < POINTS; i++)
            nearest_corner = min_f(nearest_corner, vec_length(vec_sub(line[i], point)));
        const LinePoint spot = hsim_line_index_nearest(&index, point, (HsimVec3){0});
        assert_between(vec_length(vec_sub(spot.position, point)), nearest_corner - 0.8f,
                       nearest_corner + 1e-3f);
    }
    hsim_arena_free(&arena);
}

static void a_line_that_winds_round_its_gates_is_found_at_each(void **state)
{
    (void)state;
    enum {
        TURNS = 30,
        POINTS_A_TURN = 1000,
        POINTS = TURNS * POINTS_A_TURN
    };
    HsimVec3 *line = malloc(POINTS * sizeof *line);
    assert_non_null(line);
    for (uint32_t i = 0; i < POINTS; i++) {
        const float turns = (float)i / POINTS_A_TURN, radius = 1000 - 30 * turns;
        line[i] = (HsimVec3){-radius * cosf(TAU_F * turns), 0, radius * sinf(TAU_F * turns)};
    }
    /* Half a turn on, where the line runs along -Z. Each is written facing the wrong way. */
    HsimGate gates[TURNS];
    float yaws[TURNS];
    for (uint32_t i = 0; i < TURNS; i++) {
        gates[i] = gate_at(line[i * POINTS_A_TURN + POINTS_A_TURN / 2].x + 5, 0, 0, 0);
        yaws[i] = PI_F;
    }
    HsimTrackDef def = course_of(gates, TURNS);
    def.start_position = line[POINTS_A_TURN - 10];
    def.line = line;
    def.line_count = POINTS;
    assert_notice(&def, NULL);
    assert_facings(&def, yaws);
    free(line);
}

static size_t peak_bytes_of_ring(uint32_t gate_count)
{
    const uint32_t point_count = 10 * gate_count;
    HsimVec3 *line = malloc(point_count * sizeof *line);
    HsimGate *gates = malloc(gate_count * sizeof *gates);
    assert_true(line && gates);
    for (uint32_t i = 0; i < point_count; i++) {
        const float angle = TAU_F * (float)i / (float)point_count;
        line[i] = (HsimVec3){-2000 * cosf(angle), 0, 2000 * sinf(angle)};
        gates[i / 10] = gate_at(line[i].x, 0, line[i].z, angle);
    }
    CountingAllocator counter = {0};
    HsimTrackDef def = course_of(gates, gate_count);
    def.start_position = line[0];
    def.line = line;
    def.line_count = point_count;
    def.allocator = counting_allocator(&counter);
    assert_notice(&def, NULL);
    free(line);
    free(gates);
    return counter.peak_bytes;
}

static void memory_grows_no_faster_than_the_course(void **state)
{
    (void)state;
    assert_true(peak_bytes_of_ring(5000) < 15 * peak_bytes_of_ring(500));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_gate_keeps_its_plane_and_faces_as_the_line_runs),
        cmocka_unit_test(a_side_on_gate_faces_the_next),
        cmocka_unit_test(on_a_line_that_doubles_back_the_next_gate_decides),
        cmocka_unit_test(with_no_line_the_neighbours_decide_or_nothing_does),
        cmocka_unit_test(the_first_of_equal_pads_that_hold_a_point_is_found),
        cmocka_unit_test(a_badly_placed_gate_gets_a_notice),
        cmocka_unit_test(ground_can_bring_a_gate_into_reach_or_bury_it),
        cmocka_unit_test(a_start_under_the_land_gets_a_notice_and_one_under_a_bridge_none),
        cmocka_unit_test(a_bad_start_gets_a_notice),
        cmocka_unit_test(notices_stop_at_a_hundred_of_a_kind),
        cmocka_unit_test(the_index_finds_what_a_full_search_finds),
        cmocka_unit_test(a_line_that_winds_round_its_gates_is_found_at_each),
        cmocka_unit_test(memory_grows_no_faster_than_the_course),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
