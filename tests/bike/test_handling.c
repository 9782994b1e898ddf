/* How a bike hovers, accelerates, turns, drifts and boosts. */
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

static void a_fall_plunges_under_and_a_first_landing_earns_nothing(void **state)
{
    RideFixture ride = ride_on_flat_water(state);
    ride_start(&ride, 0.0f);
    ride_put(&ride, (HsimVec3){0, 10, 0}, (HsimVec3){0});
    RunningStats height = {0};
    while (ride_time(&ride) < 6) {
        ride_step(&ride);
        stats_add(&height, ride.now.position.y);
    }
    assert_near(height.low, -2.86, 0.1);
    assert_near(ride.now.meter, 0, 0);
    ride_stop(&ride);
}

static double greatest_speed(RideFixture *ride, double seconds)
{
    RunningStats speed = {0};
    for (uint32_t left = ride_ticks(ride, seconds); left > 0; left--) {
        ride_step(ride);
        stats_add(&speed, ride->now.speed);
    }
    return speed.high;
}

static void a_longer_drift_fires_a_stronger_mini_turbo(void **state)
{
    static const double HELD_S[] = {0.5, 0.7, 1.5, 2.5};
    static const double SPEEDS_M_S[] = {25.59, 29.46, 35.48, 42.12};
    for (uint32_t tier = 0; tier < COUNT_OF(HELD_S); tier++) {
        RideFixture ride = ride_on_flat_water(state);
        ride_start(&ride, 25.0f);
        ride_drive(&ride, (HsimControlIntent){.throttle = 1, .steer = 1, .drift = true});
        ride_run(&ride, HELD_S[tier]);
        assert_int_equal(ride.now.drift_side, 1);
        assert_int_equal(ride.now.drift_tier, tier);
        if (tier == 3) {
            assert_near(ride.now.speed, 17.26, 0.3);
            assert_near(degrees(ride.now.yaw), -163.8, 2);
        }
        ride_drive(&ride, (HsimControlIntent){.throttle = 1});
        assert_near(greatest_speed(&ride, 4), SPEEDS_M_S[tier], 0.3);
        ride_stop(&ride);
    }
}

static void a_full_meter_boosts_for_three_seconds(void **state)
{
    RideFixture ride = ride_on_flat_water(state);
    ride_start(&ride, 25.0f);
    assert_ok(hsim_bike_set_meter(ride.world, ride.bike, 1.0f, NULL));
    ride_drive(&ride, (HsimControlIntent){.throttle = 1, .boost = true});
    RunningStats speed = {0};
    double boosting_s = 0;
    while (ride_time(&ride) < 5) {
        ride_step(&ride);
        stats_add(&speed, ride.now.speed);
        boosting_s += ride.now.boosting / (double)ride.world_def.tick_rate;
    }
    assert_near(boosting_s, 3.00, 0.04);
    assert_near(speed.high, 38.77, 0.2);

    /* The button is still down, so a refill needs a fresh press. */
    assert_ok(hsim_bike_set_meter(ride.world, ride.bike, 1.0f, NULL));
    ride_step(&ride);
    assert_false(ride.now.boosting);
    ride_stop(&ride);
}

static void a_pad_gives_a_burst(void **state)
{
    RideFixture ride = ride_on_flat_water(state);
    ride.track_def.pads = &(HsimPad){{0, 0, 25}, {0, 0, 0, 1}, {5, 6, 5}, 1.5f};
    ride.track_def.pad_count = 1;
    ride_start(&ride, 25.0f);
    ride_drive(&ride, (HsimControlIntent){.throttle = 1});
    assert_near(greatest_speed(&ride, 4), 29.60, 0.3);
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
    assert_near(end.position.x, 116.12, 0.5);
    assert_near(end.position.z, 177.59, 0.5);
    assert_near(end.speed, 26.28, 0.1);
    assert_near(degrees(end.yaw), 42.04, 0.2);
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
        AT_EVERY_RATE(a_fall_plunges_under_and_a_first_landing_earns_nothing),
        AT_EVERY_RATE(a_longer_drift_fires_a_stronger_mini_turbo),
        AT_EVERY_RATE(a_full_meter_boosts_for_three_seconds),
        AT_EVERY_RATE(a_pad_gives_a_burst),
        AT_EVERY_RATE(every_tick_rate_rides_the_same_path),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
