/* How a bike rides slopes, shorelines, ramps, roofs and walls. */
#include "bike/ride_fixture.h"

static void the_probes_reach_farther_with_speed_up_to_a_limit(void **state)
{
    static const float SPEEDS_M_S[] = {0, 10, 24, 42};
    static const float REACHES_M[] = {0.8f, 1.3f, 2.0f, 2.2f};
    for (size_t i = 0; i < COUNT_OF(SPEEDS_M_S); i++) {
        RideFixture ride = ride_on_dry_land(state);
        ADD_PROFILE(&ride, {-40, 0}, {0, 0}, {40, 10});
        ride_start(&ride, SPEEDS_M_S[i]);
        ride_step(&ride);
        HsimFootprintSample sample;
        assert_ok(hsim_bike_get_probes(ride.world, ride.bike, &sample));
        assert_near(16 * sample.height, REACHES_M[i], 0.005);
        assert_near(sample.probes[HSIM_PROBE_BOW].z, REACHES_M[i], 0.005);
        assert_int_equal(sample.probes[HSIM_PROBE_BOW].source, HSIM_SOURCE_GROUND);
        ride_stop(&ride);
    }
}

static void approach_a_hill(void **state, float reach_time, double warning_m, double pitch_deg)
{
    const float foot = 40.1f;
    RideFixture ride = ride_on_dry_land(state);
    ADD_PROFILE(&ride, {-40, 0}, {foot, 0}, {foot + 40, 10});
    ride.bike_def.footprint.reach_time = reach_time;
    ride_start(&ride, 0.0f);
    float felt_at = NAN;
    while (ride.now.position.z < foot && ride_time(&ride) < 5) {
        ride_hold(&ride, ride.bike, 24);
        ride_step(&ride);
        if (isnan(felt_at) && ride.now.slope_forward > 0.001f)
            felt_at = ride.before.position.z;
    }
    assert_near(foot - felt_at, warning_m, 0.2);
    assert_near(degrees(ride.now.pitch), pitch_deg, 0.04);
    ride_stop(&ride);
}

static void reach_lifts_the_nose_before_a_hill(void **state)
{
    approach_a_hill(state, hsim_footprint().reach_time, 1.73, -0.277);
    approach_a_hill(state, 0.0f, 0.53, -0.055);
}

static void a_slope_is_felt_through_a_50_ms_filter(void **state)
{
    for (int32_t sideways = 0; sideways < 2; sideways++) {
        RideFixture ride = ride_on_a_slope(state, sideways ? 0.2f : 0, sideways ? 0 : 0.2f);
        ride_start(&ride, 0.0f);
        const float *slope = sideways ? &ride.now.slope_starboard : &ride.now.slope_forward;
        ride_run(&ride, 0.05);
        assert_near(*slope, 0.1264, 0.001);
        ride_run(&ride, 0.05);
        assert_near(*slope, 0.1729, 0.001);
        ride_run(&ride, 1.9);
        assert_near(degrees(sideways ? ride.now.roll : -ride.now.pitch), 3.605, 0.02);
        ride_stop(&ride);
    }
}

static void following_the_slope_fades_with_altitude(void **state)
{
    static const float HEIGHTS_M[] = {0.48f, 0.96f, 1.44f, 2.0f};
    static const double PITCHES_DEG[] = {-7.21, -4.81, -2.40, 0};
    for (size_t i = 0; i < COUNT_OF(HEIGHTS_M); i++) {
        RideFixture ride = ride_on_a_slope(state, 0, 0.2f);
        ride_start(&ride, 0.0f);
        while (ride_time(&ride) < 2) {
            ride_put(&ride, (HsimVec3){0, HEIGHTS_M[i], 0}, (HsimVec3){0});
            ride_step(&ride);
        }
        assert_near(degrees(ride.now.pitch), PITCHES_DEG[i], 0.02);
        ride_stop(&ride);
    }
}

static void a_bike_rides_up_a_beach_without_a_bump(void **state)
{
    RideFixture ride = ride_on_flat_water(state);
    ADD_PROFILE(&ride, {20, -2}, {60, 2}, {300, 2});
    ride_start(&ride, 0.0f);
    RunningStats gap = {0};
    RunningStats pitch = {0};
    while (ride_time(&ride) < 8) {
        ride_hold(&ride, ride.bike, 15);
        ride_step(&ride);
        assert_true(ride.now.grounded);
        stats_add(&gap, ride.now.gap);
        stats_add(&pitch, degrees(ride.now.pitch));
    }
    assert_near(gap.low, 0.965, 0.02);
    assert_near(gap.high, 1.343, 0.02);
    assert_near(pitch.low, -2.33, 0.1);
    assert_false(ride.now.wet);
    assert_int_equal(ride.contacts, 0);
    ride_stop(&ride);
}

static void a_bike_can_straddle_a_shoreline(void **state)
{
    RideFixture ride = ride_on_flat_water(state);
    ride_add_plane(&ride, 0, 0.5f, 0);
    ride_start(&ride, 0.0f);
    ride_run(&ride, 10);
    assert_near(ride.now.position.y, 1.25, 0.005);
    assert_near(degrees(ride.now.roll), 4.47, 0.05);
    HsimFootprintSample sample;
    assert_ok(hsim_bike_get_probes(ride.world, ride.bike, &sample));
    assert_int_equal(sample.probes[HSIM_PROBE_STARBOARD].source, HSIM_SOURCE_GROUND);
    assert_int_equal(sample.probes[HSIM_PROBE_PORT].source, HSIM_SOURCE_WATER);
    ride_stop(&ride);
}

static void jump_a_ramp(void **state, float pitch, double air_s, double peak_m, double meter)
{
    RideFixture ride = ride_on_flat_water(state);
    ADD_PROFILE(&ride, {60, 0}, {76, 2}, {76, -1});
    ride_start(&ride, 25.0f);
    RunningStats height = {0};
    while (ride.now.meter == 0.0f && ride_time(&ride) < 6) {
        const bool on_the_run_up = ride.now.grounded || ride_time(&ride) == 0;
        ride_drive(&ride, (HsimControlIntent){.throttle = 1, .pitch = on_the_run_up ? pitch : 0});
        ride_step(&ride);
        stats_add(&height, ride.now.position.y);
    }
    assert_near(ride.now.air_time, air_s, 0.05);
    assert_near(height.high, peak_m, 0.08);
    assert_near(ride.now.meter, meter, 0.015);
    assert_int_equal(ride.contacts, 0);
    ride_stop(&ride);
}

static void a_ramp_jump_fills_the_meter_and_more_so_nose_up(void **state)
{
    jump_a_ramp(state, 0.0f, 1.03, 3.88, 0.382);
    jump_a_ramp(state, 0.4f, 1.08, 4.09, 0.491);
}

static void landing_on_a_down_slope_turns_the_fall_into_speed(void **state)
{
    RideFixture ride = ride_on_a_slope(state, 0, -0.3f);
    ride_start(&ride, 0.0f);
    ride_put(&ride, (HsimVec3){0, 4, 0}, (HsimVec3){0, -10, 10});
    while (!ride.now.grounded && ride_time(&ride) < 2)
        ride_step(&ride);
    assert_near(ride.now.velocity.z - ride.before.velocity.z, 2.51, 0.1);
    ride_stop(&ride);
}

static void a_coasting_bike_gathers_speed_downhill(void **state)
{
    RideFixture ride = ride_on_a_slope(state, 0, -0.2f);
    ride_start(&ride, 0.0f);
    ride_put(&ride, ride.now.position, (HsimVec3){0, -2, 10});
    ride_run(&ride, 4);
    assert_near(ride.now.velocity.z, 13.76, 0.1);
    ride_stop(&ride);
}

static void a_steep_plane_is_a_slope_and_not_a_ledge(void **state)
{
    RideFixture ride = ride_on_a_slope(state, 0, 0.8f);
    ride_start(&ride, 24.0f);
    ride_step(&ride);
    assert_near(ride.now.slope_forward, 0.227, 0.002);
    ride_stop(&ride);
}

static void a_bike_at_speed_climbs_a_steep_hill(void **state)
{
    RideFixture ride = ride_on_dry_land(state);
    ADD_PROFILE(&ride, {-9, 0}, {20, 0}, {24, 1}, {28, 3}, {68, 31});
    ride_start(&ride, 25.0f);
    ride_drive(&ride, (HsimControlIntent){.throttle = 1});
    while (ride.now.position.z < 60 && ride_time(&ride) < 5)
        ride_step(&ride);
    assert_near(ride_time(&ride), 2.55, 0.1);
    assert_near(ride.now.speed, 22.5, 0.5);
    ride_stop(&ride);
}

static void a_bike_passes_under_a_bridge_without_feeling_it(void **state)
{
    for (int32_t over_land = 0; over_land < 2; over_land++) {
        RideFixture ride = over_land ? ride_on_a_slope(state, 0, 0) : ride_on_flat_water(state);
        ADD_PROFILE(&ride, {30, 2}, {60, 2}, {60, 2.5f}, {30, 2.5f}, {30, 2});
        ride_start(&ride, 20.0f);
        ride_drive(&ride, (HsimControlIntent){.throttle = 1});
        while (ride_time(&ride) < 5) {
            ride_step(&ride);
            assert_true(fabsf(ride.now.position.y - RACER_HOVER_M) + fabsf(ride.now.pitch) <
                        0.001f);
        }
        assert_true(ride.now.position.z > 60);
        ride_stop(&ride);
    }
}

static void a_tunnels_floor_is_followed_and_its_roof_is_not(void **state)
{
    RideFixture ride = ride_on_a_slope(state, 0, 0.2f);
    ride_add_plane(&ride, 3, 0, 0.2f);
    ride_start(&ride, 0.0f);
    ride_run(&ride, 2);
    assert_near(degrees(ride.now.pitch), -3.605, 0.02);
    assert_near(ride.now.position.y, 1.2, 0.005);
    ride_stop(&ride);
}

static void a_wall_stops_a_bike_and_is_not_climbed(void **state)
{
    RideFixture ride = ride_on_flat_water(state);
    ADD_PROFILE(&ride, {40, -1}, {40, 2.5f}, {99, 2.5f});
    ride_start(&ride, 25.0f);
    ride_drive(&ride, (HsimControlIntent){.throttle = 1});
    RunningStats height = {0};
    while (ride_time(&ride) < 5) {
        ride_step(&ride);
        stats_add(&height, ride.now.position.y);
    }
    assert_near(height.high, 1.2, 0.01);
    assert_near(ride.now.position.z, 38.95, 0.03);
    assert_true(ride.contacts > 0);
    ride_stop(&ride);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        AT_60_HZ(the_probes_reach_farther_with_speed_up_to_a_limit),
        AT_60_HZ(reach_lifts_the_nose_before_a_hill),
        AT_60_HZ(a_slope_is_felt_through_a_50_ms_filter),
        AT_EVERY_RATE(following_the_slope_fades_with_altitude),
        AT_EVERY_RATE(a_bike_rides_up_a_beach_without_a_bump),
        AT_EVERY_RATE(a_bike_can_straddle_a_shoreline),
        AT_EVERY_RATE(a_ramp_jump_fills_the_meter_and_more_so_nose_up),
        AT_EVERY_RATE(landing_on_a_down_slope_turns_the_fall_into_speed),
        AT_EVERY_RATE(a_coasting_bike_gathers_speed_downhill),
        AT_60_HZ(a_steep_plane_is_a_slope_and_not_a_ledge),
        AT_EVERY_RATE(a_bike_at_speed_climbs_a_steep_hill),
        AT_EVERY_RATE(a_bike_passes_under_a_bridge_without_feeling_it),
        AT_EVERY_RATE(a_tunnels_floor_is_followed_and_its_roof_is_not),
        AT_EVERY_RATE(a_wall_stops_a_bike_and_is_not_climbed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
