/* The public calls that read the route. */
#include "math/vec2.h"
#include "race/race_fixture.h"
#include "route/route_checks.h"

enum {
    RING_GATES = 24
};

/* Narrow gates on a circle of 100 m radius round (100, 0), ridden with the middle to starboard. */
static HsimTrack *ring_track(void)
{
    HsimGate gates[RING_GATES];
    for (uint32_t i = 0; i < RING_GATES; i++) {
        const float yaw = TAU_F * (float)i / RING_GATES;
        gates[i] = gate_at(100.0f - 100.0f * cosf(yaw), 100.0f * sinf(yaw), yaw, 2.0f);
    }
    const HsimTrackDef def = course_of(gates, RING_GATES);
    return make_track(&def);
}

static HsimRouteSample sample_at(const HsimTrack *track, double distance)
{
    HsimRouteSample sample;
    assert_ok(hsim_route_sample(track, distance, &sample));
    return sample;
}

static void a_ring_reads_as_a_circle_on_every_lap(void **state)
{
    (void)state;
    HsimTrack *track = ring_track();
    const double lap = (double)hsim_track_info(track)->lap_length;
    assert_near(lap, TAU * 99.4, 3.0);
    for (uint32_t i = 0; i < 300; i++) {
        const double laps = (i + 0.3) / 100.0;
        const HsimRouteSample sample = sample_at(track, laps * lap);
        assert_near(sample.position.x, 100.0 - 99.4 * cos(TAU * laps), 0.5);
        assert_near(sample.position.z, 99.4 * sin(TAU * laps), 0.5);
        assert_near(sample.direction.x, sin(TAU * laps), 0.02);
        assert_near(sample.direction.z, cos(TAU * laps), 0.02);
        assert_near(sample.curvature, 0.01, 0.003);
        assert_int_equal(sample.next_gate, ((uint32_t)(laps * RING_GATES) + 1) % RING_GATES);
        assert_false(sample.gap || sample.blocked);
    }
    hsim_track_destroy(track);
}

static void a_negative_distance_lies_on_the_run_from_the_grid(void **state)
{
    (void)state;
    HsimTrack *track = ring_track();
    const HsimRouteSample sample = sample_at(track, -50.0);
    assert_near(sample.position.x, 0.0, 1e-3);
    assert_near(sample.position.z, -50.0, 0.1);
    assert_int_equal(sample.next_gate, 0);
    assert_true(sample_at(track, -1e300).position.z == sample_at(track, -1e5).position.z);
    assert_between(sample_at(track, 1e300).position.x, -1.0, 201.0);
    hsim_track_destroy(track);
}

static void the_width_is_the_room_that_the_ground_leaves(void **state)
{
    (void)state;
    const HsimGate gates[] = {gate_at(0, 0, 0, 20), gate_at(0, 600, 0, 20),
                              gate_at(300, 300, PI_F, 20)};
    const HsimProp banks[] = {block_at(-16, 300, 10, 50), block_at(16, 300, 10, 50)};
    const HsimVec3 line[] = {{0, 0, -100}, {0, 0, 700}, {300, 0, 700}, {300, 0, -100}};
    HsimTrackDef def = course_of(gates, COUNT_OF(gates));
    def.props = banks;
    def.prop_count = COUNT_OF(banks);
    def.line = line;
    def.line_count = COUNT_OF(line);
    HsimTrack *track = make_track(&def);
    const HsimRouteSample canal = sample_at(track, 300.0), open = sample_at(track, 450.0);
    /* The canal is 12 m wide, and a bike's centre keeps 1.5 m from each bank. */
    assert_between(canal.position.x - canal.port_width, -4.5, -4.0);
    assert_between(canal.position.x + canal.starboard_width, 4.0, 4.5);
    assert_near(open.port_width + open.starboard_width, 18.0, 1e-3);
    hsim_track_destroy(track);
}

static void locating_undoes_sampling(void **state)
{
    (void)state;
    HsimTrack *track = make_builtin("open-sea");
    Random random = {.seed = 1};
    for (uint32_t i = 0; i < 200; i++) {
        const float distance =
            random_between(&random, 1.0f, hsim_track_info(track)->lap_length - 1.0f);
        const float offset = random_between(&random, -5.0f, 5.0f);
        const HsimRouteSample sample = sample_at(track, distance);
        HsimVec3 place =
            vec2_move(sample.position, vec2_starboard(vec2_of(sample.direction)), offset);
        place.y += 2.0f;
        HsimRouteLocation at;
        assert_ok(hsim_route_locate(track, place, &at));
        assert_near(at.distance, distance, 0.5);
        assert_near(at.offset, offset, 0.05);
        assert_near(at.height, 2.0, 1e-3);
    }
    hsim_track_destroy(track);
}

static void a_bike_is_located_where_its_progress_says(void **state)
{
    (void)state;
    HsimTrack *track = make_builtin("harbour");
    HsimWorld *world =
        race_fixture_world(track, (RaceFixture){.bikes = 4, .level = HSIM_AI_STANDARD});
    const HsimRaceDef race = hsim_race_def();
    assert_ok(hsim_race_start(world, &race, NULL));
    HsimBikeId bike;
    hsim_world_bikes(world, &bike, 1);
    HsimRouteLocation at;
    assert_ok(hsim_route_locate_bike(world, bike, &at));
    assert_near(at.offset, -6.0, 1.0);
    assert_near(at.height, state_of(world, bike).position.y, 1e-4);
    for (uint32_t second = 0; second < 35; second++) {
        assert_ok(hsim_route_locate_bike(world, bike, &at));
        assert_near(at.distance, progress_of(world, bike).distance, 2.0);
        const HsimVec3 position = state_of(world, bike).position;
        assert_near(vec2_length(vec2_between(sample_at(track, at.distance).position, position)),
                    fabsf(at.offset), 0.01);
        assert_ok(hsim_world_step(world, 60));
    }
    assert_true(at.distance > 600.0);
    hsim_world_destroy(world);
    hsim_track_destroy(track);
}

static void bad_arguments_and_a_track_with_no_gates_are_refused(void **state)
{
    (void)state;
    HsimTrack *track = ring_track();
    HsimRouteSample sample;
    HsimRouteLocation at;
    assert_int_equal(hsim_route_sample(NULL, 0.0, &sample), HSIM_ERROR_BAD_ARGUMENT);
    assert_int_equal(hsim_route_sample(track, 0.0, NULL), HSIM_ERROR_BAD_ARGUMENT);
    assert_int_equal(hsim_route_sample(track, (double)NAN, &sample), HSIM_ERROR_NOT_FINITE);
    assert_int_equal(hsim_route_locate(track, (HsimVec3){0, INFINITY, 0}, &at),
                     HSIM_ERROR_NOT_FINITE);
    assert_int_equal(hsim_route_locate(track, (HsimVec3){0, 0, 1e6f}, &at),
                     HSIM_ERROR_BAD_ARGUMENT);
    assert_int_equal(hsim_route_locate_bike(NULL, (HsimBikeId){0}, &at), HSIM_ERROR_BAD_ARGUMENT);
    hsim_track_destroy(track);

    const HsimWorldDef def = hsim_world_def();
    HsimWorld *sea = make_world(&def);
    const HsimBikeDef bike = hsim_bike_def(HSIM_BIKE_RACER);
    assert_int_equal(hsim_route_locate_bike(sea, add_bike(sea, &bike), &at), HSIM_ERROR_BAD_TRACK);
    hsim_world_destroy(sea);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ring_reads_as_a_circle_on_every_lap),
        cmocka_unit_test(a_negative_distance_lies_on_the_run_from_the_grid),
        cmocka_unit_test(the_width_is_the_room_that_the_ground_leaves),
        cmocka_unit_test(locating_undoes_sampling),
        cmocka_unit_test(a_bike_is_located_where_its_progress_says),
        cmocka_unit_test(bad_arguments_and_a_track_with_no_gates_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
