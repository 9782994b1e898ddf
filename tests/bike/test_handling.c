/* How a bike hovers, accelerates, turns and brakes. */
#include "bike/ride_fixture.h"

static void every_class_settles_at_its_hover_height(void **state)
{
    static const float HEIGHTS_M[] = {1.2f, 1.2f, 1.2f, 0.9f, 1.35f};
    for (HsimBikeClass kind = 0; kind < HSIM_BIKE_CLASS_COUNT; kind++) {
        RideFixture ride = ride_on_flat_water(state);
        ride.bike_def = hsim_bike_def(kind);
        ride_start(&ride, 0.0f);
        ride_put(&ride, (HsimVec3){0, 3, 0}, (HsimVec3){0});
        ride_run(&ride, 10);
        assert_near(ride.now.position.y, HEIGHTS_M[kind], 0.002);
        ride_stop(&ride);
    }
}

static void every_class_has_its_own_acceleration_and_top_speed(void **state)
{
    static const double TIMES_TO_20_S[] = {2.38, 2.37, 2.23, 2.50, 2.13};
    static const double TOP_SPEEDS_M_S[] = {25.77, 28.81, 25.10, 27.18, 24.38};
    for (HsimBikeClass kind = 0; kind < HSIM_BIKE_CLASS_COUNT; kind++) {
        RideFixture ride = ride_on_flat_water(state);
        ride.bike_def = hsim_bike_def(kind);
        ride_start(&ride, 0.0f);
        ride_drive(&ride, (HsimControlIntent){.throttle = 1});
        while (ride.now.speed < 20.0f && ride_time(&ride) < 5)
            ride_step(&ride);
        assert_near(ride_time(&ride), TIMES_TO_20_S[kind], 0.04);
        ride_run(&ride, 20 - ride_time(&ride));
        assert_near(ride.now.speed, TOP_SPEEDS_M_S[kind], 0.05);
        ride_stop(&ride);
    }
}

static void land_is_faster_than_water(void **state)
{
    RideFixture ride = ride_on_flat_water(state);
    ride_drain(&ride);
    ride_add_plane(&ride, 0, 0, 0);
    ride_start(&ride, 0.0f);
    ride_drive(&ride, (HsimControlIntent){.throttle = 1});
    ride_run(&ride, 20);
    assert_near(ride.now.speed, 26.08, 0.05);
    ride_stop(&ride);
}

static HsimBikeState turn_steadily(RideFixture *ride, float steer, double rate, double speed,
                                   double radius)
{
    ride_start(ride, 0.0f);
    ride_drive(ride, (HsimControlIntent){.throttle = 1, .steer = steer});
    ride_run(ride, 20);
    assert_near(ride->now.yaw_rate, rate, 0.02 * -rate);
    assert_near(ride->now.speed, speed, 0.02 * speed);
    assert_near(ride->now.speed / -ride->now.yaw_rate, radius, 0.02 * radius);
    ride_stop(ride);
    return ride->now;
}

static void positive_steer_lowers_yaw_and_raises_starboard(void **state)
{
    RideFixture ride = ride_on_flat_water(state);
    assert_near(degrees(turn_steadily(&ride, 1.0f, -2.039, 16.30, 8.00).roll), 40, 0.1);
    turn_steadily(&ride, 0.5f, -0.797, 23.64, 29.66);
}

static void a_turn_on_ice_loses_more_speed(void **state)
{
    RideFixture ride = ride_on_flat_water(state);
    ride_drain(&ride);
    ride_add_plane(&ride, 0, 0, 0);
    ride.ground.material = HSIM_MATERIAL_ICE;
    turn_steadily(&ride, 0.5f, -0.812, 20.01, 24.65);
}

static void the_brake_stops_from_25_m_s_in_16_m(void **state)
{
    RideFixture ride = ride_on_flat_water(state);
    ride_start(&ride, 25.0f);
    ride_drive(&ride, (HsimControlIntent){.brake = 1});
    while (ride.now.speed > 0.0f && ride_time(&ride) < 5)
        ride_step(&ride);
    assert_near(ride.now.position.z, 16.40, 0.3);
    assert_near(ride_time(&ride), 1.35, 0.04);
    ride_stop(&ride);
}

static void the_pitch_stick_tips_the_nose_and_sets_the_height_but_earns_no_speed(void **state)
{
    static const struct {
        float stick, height_m;
    } CASES[] = {{-1, 0.60f}, {1, 1.68f}};
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        RideFixture ride = ride_on_flat_water(state);
        ride_start(&ride, 0.0f);
        ride_drive(&ride, (HsimControlIntent){.throttle = 1, .pitch = CASES[i].stick});
        ride_run(&ride, 0.1);
        assert_near(degrees(ride.now.pitch), -17.82 * CASES[i].stick, 0.2);
        ride_run(&ride, 19.9);
        assert_near(degrees(ride.now.pitch), -30 * CASES[i].stick, 0.05);
        assert_near(ride.now.position.y, CASES[i].height_m, 0.005);
        assert_near(ride.now.speed, 25.77, 0.05);
        ride_stop(&ride);
    }
}

static void a_slow_bike_moves_far_from_the_origin(void **state)
{
    RideFixture ride = ride_on_flat_water(state);
    ride.bike_def.pose = (HsimPose){.position = {9000, 0, 9000}, .yaw = radians(30)};
    ride_start(&ride, 0.0f);
    while (ride_time(&ride) < 10) {
        ride_hold(&ride, ride.bike, 0.05f);
        ride_step(&ride);
    }
    assert_near(hypotf(ride.now.position.x - 9000, ride.now.position.z - 9000), 0.5, 0.005);
    assert_near(ride.now.position.x - 9000, 0.25, 0.005);
    ride_stop(&ride);
}

static HsimBikeState slalom(void **state)
{
    RideFixture ride = ride_on_flat_water(state);
    ride_use_tuned_sea(&ride);
    ride.bike_def.pose.yaw = radians(43);
    ride_start(&ride, 0.0f);
    for (int32_t second = 0; second < 10; second++) {
        const float steer = second == 3 ? 0.3f : second == 6 ? -0.3f : 0.0f;
        ride_drive(&ride, (HsimControlIntent){.throttle = 1, .steer = steer});
        ride_run(&ride, 1);
    }
    ride_stop(&ride);
    return ride.now;
}

static void every_tick_rate_rides_the_same_path(void **state)
{
    const HsimBikeState end = slalom(state);
    assert_near(end.position.x, 116.84, 0.5);
    assert_near(end.position.z, 178.35, 0.5);
    assert_near(end.speed, 26.68, 0.1);
    assert_near(degrees(end.yaw), 41.98, 0.2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        AT_EVERY_RATE(every_class_settles_at_its_hover_height),
        AT_EVERY_RATE(every_class_has_its_own_acceleration_and_top_speed),
        AT_EVERY_RATE(land_is_faster_than_water),
        AT_EVERY_RATE(positive_steer_lowers_yaw_and_raises_starboard),
        AT_EVERY_RATE(a_turn_on_ice_loses_more_speed),
        AT_EVERY_RATE(the_brake_stops_from_25_m_s_in_16_m),
        AT_EVERY_RATE(the_pitch_stick_tips_the_nose_and_sets_the_height_but_earns_no_speed),
        AT_EVERY_RATE(a_slow_bike_moves_far_from_the_origin),
        AT_EVERY_RATE(every_tick_rate_rides_the_same_path),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
