/* How a bike hovers, accelerates, turns, drifts and boosts. */
#include "bike/rig.h"

static void every_class_settles_at_its_hover_height(void **state)
{
    static const float HEIGHTS_M[] = {1.2f, 1.2f, 1.2f, 0.9f, 1.35f};
    for (HsimBikeClass kind = 0; kind < HSIM_BIKE_CLASS_COUNT; kind++) {
        Rig rig = rig_on_flat_water(state);
        rig.bike_def = hsim_bike_def(kind);
        rig_start(&rig, 0.0f);
        rig_put(&rig, (HsimVec3){0, 3, 0}, (HsimVec3){0});
        rig_run(&rig, 10);
        assert_near(rig.now.position.y, HEIGHTS_M[kind], 0.002);
        rig_stop(&rig);
    }
}

static void every_class_has_its_own_acceleration_and_top_speed(void **state)
{
    static const double TIMES_TO_20_S[] = {2.38, 2.37, 2.23, 2.50, 2.13};
    static const double TOP_SPEEDS_M_S[] = {25.77, 28.81, 25.10, 27.18, 24.38};
    for (HsimBikeClass kind = 0; kind < HSIM_BIKE_CLASS_COUNT; kind++) {
        Rig rig = rig_on_flat_water(state);
        rig.bike_def = hsim_bike_def(kind);
        rig_start(&rig, 0.0f);
        rig_drive(&rig, (HsimControlIntent){.throttle = 1});
        while (rig.now.speed < 20.0f && rig_time(&rig) < 5)
            rig_step(&rig);
        assert_near(rig_time(&rig), TIMES_TO_20_S[kind], 0.04);
        rig_run(&rig, 20 - rig_time(&rig));
        assert_near(rig.now.speed, TOP_SPEEDS_M_S[kind], 0.05);
        rig_stop(&rig);
    }
}

static void land_is_faster_than_water(void **state)
{
    Rig rig = rig_on_flat_water(state);
    rig_drain(&rig);
    rig_add_plane(&rig, 0, 0, 0);
    rig_start(&rig, 0.0f);
    rig_drive(&rig, (HsimControlIntent){.throttle = 1});
    rig_run(&rig, 20);
    assert_near(rig.now.speed, 26.08, 0.05);
    rig_stop(&rig);
}

static HsimBikeState turn_steadily(Rig *rig, float steer, double rate, double speed, double radius)
{
    rig_start(rig, 0.0f);
    rig_drive(rig, (HsimControlIntent){.throttle = 1, .steer = steer});
    rig_run(rig, 20);
    assert_near(rig->now.yaw_rate, rate, 0.02 * -rate);
    assert_near(rig->now.speed, speed, 0.02 * speed);
    assert_near(rig->now.speed / -rig->now.yaw_rate, radius, 0.02 * radius);
    rig_stop(rig);
    return rig->now;
}

static void positive_steer_lowers_yaw_and_raises_starboard(void **state)
{
    Rig rig = rig_on_flat_water(state);
    assert_near(degrees(turn_steadily(&rig, 1.0f, -2.039, 16.30, 8.00).roll), 40, 0.1);
    turn_steadily(&rig, 0.5f, -0.797, 23.64, 29.66);
}

static void a_turn_on_ice_loses_more_speed(void **state)
{
    Rig rig = rig_on_flat_water(state);
    rig_drain(&rig);
    rig_add_plane(&rig, 0, 0, 0);
    rig.ground.material = HSIM_MATERIAL_ICE;
    turn_steadily(&rig, 0.5f, -0.812, 20.01, 24.65);
}

static void the_brake_stops_from_25_m_s_in_16_m(void **state)
{
    Rig rig = rig_on_flat_water(state);
    rig_start(&rig, 25.0f);
    rig_drive(&rig, (HsimControlIntent){.brake = 1});
    while (rig.now.speed > 0.0f && rig_time(&rig) < 5)
        rig_step(&rig);
    assert_near(rig.now.position.z, 16.40, 0.3);
    assert_near(rig_time(&rig), 1.35, 0.04);
    rig_stop(&rig);
}

static void the_pitch_stick_tips_the_nose_and_sets_the_height_but_earns_no_speed(void **state)
{
    static const struct {
        float stick, height_m;
    } CASES[] = {{-1, 0.60f}, {1, 1.68f}};
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Rig rig = rig_on_flat_water(state);
        rig_start(&rig, 0.0f);
        rig_drive(&rig, (HsimControlIntent){.throttle = 1, .pitch = CASES[i].stick});
        rig_run(&rig, 0.1);
        assert_near(degrees(rig.now.pitch), -17.82 * CASES[i].stick, 0.2);
        rig_run(&rig, 19.9);
        assert_near(degrees(rig.now.pitch), -30 * CASES[i].stick, 0.05);
        assert_near(rig.now.position.y, CASES[i].height_m, 0.005);
        assert_near(rig.now.speed, 25.77, 0.05);
        rig_stop(&rig);
    }
}

static void a_fall_plunges_under_and_a_first_landing_earns_nothing(void **state)
{
    Rig rig = rig_on_flat_water(state);
    rig_start(&rig, 0.0f);
    rig_put(&rig, (HsimVec3){0, 10, 0}, (HsimVec3){0});
    Tally height = {0};
    while (rig_time(&rig) < 6) {
        rig_step(&rig);
        tally_add(&height, rig.now.position.y);
    }
    assert_near(height.low, -2.86, 0.1);
    assert_near(rig.now.meter, 0, 0);
    rig_stop(&rig);
}

static double greatest_speed(Rig *rig, double seconds)
{
    Tally speed = {0};
    for (uint32_t left = rig_ticks(rig, seconds); left > 0; left--) {
        rig_step(rig);
        tally_add(&speed, rig->now.speed);
    }
    return speed.high;
}

static void a_longer_drift_fires_a_stronger_mini_turbo(void **state)
{
    static const double HELD_S[] = {0.5, 0.7, 1.5, 2.5};
    static const double SPEEDS_M_S[] = {25.59, 29.46, 35.48, 42.12};
    for (uint32_t tier = 0; tier < COUNT_OF(HELD_S); tier++) {
        Rig rig = rig_on_flat_water(state);
        rig_start(&rig, 25.0f);
        rig_drive(&rig, (HsimControlIntent){.throttle = 1, .steer = 1, .drift = true});
        rig_run(&rig, HELD_S[tier]);
        assert_int_equal(rig.now.drift_side, 1);
        assert_int_equal(rig.now.drift_tier, tier);
        if (tier == 3) {
            assert_near(rig.now.speed, 17.26, 0.3);
            assert_near(degrees(rig.now.yaw), -163.8, 2);
        }
        rig_drive(&rig, (HsimControlIntent){.throttle = 1});
        assert_near(greatest_speed(&rig, 4), SPEEDS_M_S[tier], 0.3);
        rig_stop(&rig);
    }
}

static void a_full_meter_boosts_for_three_seconds(void **state)
{
    Rig rig = rig_on_flat_water(state);
    rig_start(&rig, 25.0f);
    assert_ok(hsim_bike_set_meter(rig.world, rig.bike, 1.0f, NULL));
    rig_drive(&rig, (HsimControlIntent){.throttle = 1, .boost = true});
    Tally speed = {0};
    double boosting_s = 0;
    while (rig_time(&rig) < 5) {
        rig_step(&rig);
        tally_add(&speed, rig.now.speed);
        boosting_s += rig.now.boosting / (double)rig.world_def.tick_rate;
    }
    assert_near(boosting_s, 3.00, 0.04);
    assert_near(speed.high, 38.77, 0.2);

    /* The button is still down, so a refill needs a fresh press. */
    assert_ok(hsim_bike_set_meter(rig.world, rig.bike, 1.0f, NULL));
    rig_step(&rig);
    assert_false(rig.now.boosting);
    rig_stop(&rig);
}

static void a_pad_gives_a_burst(void **state)
{
    Rig rig = rig_on_flat_water(state);
    rig.track_def.pads = &(HsimPad){{0, 0, 25}, {0, 0, 0, 1}, {5, 6, 5}, 1.5f};
    rig.track_def.pad_count = 1;
    rig_start(&rig, 25.0f);
    rig_drive(&rig, (HsimControlIntent){.throttle = 1});
    assert_near(greatest_speed(&rig, 4), 29.60, 0.3);
    rig_stop(&rig);
}

static HsimBikeState slalom(void **state)
{
    Rig rig = rig_on_flat_water(state);
    rig_use_tuned_sea(&rig);
    rig.bike_def.pose.yaw = radians(43);
    rig_start(&rig, 0.0f);
    for (int32_t second = 0; second < 10; second++) {
        const float steer = second == 3 ? 0.3f : second == 6 ? -0.3f : 0.0f;
        rig_drive(&rig, (HsimControlIntent){.throttle = 1, .steer = steer});
        rig_run(&rig, 1);
    }
    rig_stop(&rig);
    return rig.now;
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
