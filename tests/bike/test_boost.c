/* How a bike earns and spends boost: drifts, pads, bursts and the meter. */
#include "bike/ride_fixture.h"

static const HsimControlIntent FULL_THROTTLE = {.throttle = 1};
static const HsimControlIntent FULL_DRIFT = {.throttle = 1, .steer = 1, .drift = true};

static void a_longer_drift_fires_a_stronger_mini_turbo(void **state)
{
    static const double HELD_S[] = {0.7, 1.5, 2.1, 2.6};
    static const double SPEEDS_M_S[] = {25.51, 27.46, 34.73, 42.06};
    for (uint32_t tier = 0; tier < COUNT_OF(HELD_S); tier++) {
        RideFixture ride = ride_on_flat_water(state);
        ride_start(&ride, 25.0f);
        ride_drive(&ride, FULL_DRIFT);
        ride_run(&ride, HELD_S[tier]);
        assert_int_equal(ride.now.drift_side, 1);
        assert_int_equal(ride.now.drift_tier, tier);
        ride_drive(&ride, FULL_THROTTLE);
        assert_near(ride_trace(&ride, 4).speed.high, SPEEDS_M_S[tier], 0.3);
        ride_stop(&ride);
    }
}

static void a_drifts_charge_is_the_angle_turned(void **state)
{
    RideFixture ride = ride_on_flat_water(state);
    ride_start(&ride, 25.0f);
    ride_drive(&ride, FULL_DRIFT);
    ride_run(&ride, 2.5);
    assert_near(ride.now.speed, 17.26, 0.3);
    assert_near(degrees(ride.now.yaw), -163.8, 2);
    assert_near(ride.now.drift_charge, -ride.before.yaw, 1e-3);
    ride_stop(&ride);
}

static void a_spin_on_the_spot_charges_nothing(void **state)
{
    RideFixture ride = ride_on_flat_water(state);
    ride_start(&ride, 9.0f);
    ride_drive(&ride, (HsimControlIntent){.steer = 1, .brake = 0.5f, .drift = true});
    ride_run(&ride, 10);
    assert_int_equal(ride.now.drift_side, 1);
    assert_int_equal(ride.now.drift_tier, 0);
    ride_stop(&ride);
}

static void no_drift_charges_during_a_mini_turbo(void **state)
{
    RideFixture ride = ride_on_flat_water(state);
    ride_start(&ride, 25.0f);
    ride_drive(&ride, FULL_DRIFT);
    ride_run(&ride, 2.6);
    ride_drive(&ride, FULL_THROTTLE);
    ride_run(&ride, 0.1);
    ride_drive(&ride, FULL_DRIFT);
    ride_run(&ride, 2.1);
    assert_true(ride.now.drift_side == 1 && ride.now.drift_charge == 0);
    /* Any other burst leaves the charging alone. */
    assert_ok(hsim_bike_boost(ride.world, ride.bike, 1.95f, 5, NULL));
    ride_run(&ride, 0.6);
    assert_true(ride.now.drift_charge > 0.2f);
    ride_stop(&ride);
}

/* How far a bike gets in 30 s of drifts to each side in turn. A steer of 0 starts no drift. */
static double weave(void **state, double drift_s, float steer)
{
    RideFixture ride = ride_on_flat_water(state);
    ride_start(&ride, 25.0f);
    const uint32_t drift = ride_ticks(&ride, drift_s), period = drift + ride_ticks(&ride, 0.3);
    for (uint32_t tick = 0; tick < ride_ticks(&ride, 30); tick++) {
        const float side = tick / period % 2 ? -1.0f : 1.0f;
        const HsimControlIntent drifting = {.throttle = 1, .steer = side * steer, .drift = true};
        ride_drive(&ride, tick % period < drift ? drifting : FULL_THROTTLE);
        ride_step(&ride);
    }
    ride_stop(&ride);
    return hypotf(ride.now.position.x, ride.now.position.z);
}

static void weaving_down_a_straight_does_not_pay(void **state)
{
    static const double DRIFTS_S[] = {0.7, 1.5, 2.5};
    const double straight = weave(state, 1, 0);
    for (size_t i = 0; i < 2 * COUNT_OF(DRIFTS_S); i++)
        assert_between(weave(state, DRIFTS_S[i / 2], i % 2 ? 1 : 0.15f) / straight, 0, 1.08);
}

static double z_after_a_hairpin(void **state, bool drift)
{
    RideFixture ride = ride_on_flat_water(state);
    ride_start(&ride, 25.0f);
    ride_drive(&ride, (HsimControlIntent){.throttle = 1, .steer = 0.5f, .drift = drift});
    while (fabs(degrees(ride.now.yaw)) < 170 && ride_time(&ride) < 8)
        ride_step(&ride);
    ride_drive(&ride, FULL_THROTTLE);
    ride_run(&ride, 8 - ride_time(&ride));
    ride_stop(&ride);
    return ride.now.position.z;
}

static void drifting_through_a_real_bend_pays(void **state)
{
    assert_near(z_after_a_hairpin(state, true), -153, 4);
    assert_near(z_after_a_hairpin(state, false), -88, 4);
}

static void each_burst_runs_for_its_own_time(void **state)
{
    RideFixture ride = ride_on_flat_water(state);
    ride_start(&ride, 25.0f);
    ride_drive(&ride, FULL_THROTTLE);
    assert_ok(hsim_bike_boost(ride.world, ride.bike, 10, 1, NULL));
    assert_ok(hsim_bike_boost(ride.world, ride.bike, 1.45f, 3, NULL));
    ride_run(&ride, 0.5);
    assert_true(ride.now.burst_multiplier == 10);
    assert_near(ride.now.burst_time, 0.5, 1e-4);
    ride_run(&ride, 1);
    assert_true(ride.now.burst_multiplier == 1.45f);
    assert_near(ride.now.burst_time, 1.5, 1e-4);
    ride_run(&ride, 2);
    assert_true(ride.now.burst_multiplier == 1 && ride.now.burst_time == 0);
    ride_stop(&ride);
}

static void a_fifth_burst_replaces_the_one_nearest_its_end(void **state)
{
    static const float MULTIPLIERS[] = {4, 6, 2, 5, 3};
    RideFixture ride = ride_on_flat_water(state);
    ride_start(&ride, 0.0f);
    for (size_t i = 0; i < COUNT_OF(MULTIPLIERS); i++)
        assert_ok(hsim_bike_boost(ride.world, ride.bike, MULTIPLIERS[i], 7 - MULTIPLIERS[i], NULL));
    /* An equal multiplier keeps the longer time, and takes no room. */
    assert_ok(hsim_bike_boost(ride.world, ride.bike, 2, 1, NULL));
    assert_ok(hsim_bike_boost(ride.world, ride.bike, 2, 6, NULL));
    ride_run(&ride, 0.5);
    static const float EACH_SECOND[] = {5, 5, 4, 3, 2, 2, 1};
    for (size_t i = 0; i < COUNT_OF(EACH_SECOND); i++) {
        assert_near(ride.now.burst_multiplier, EACH_SECOND[i], 0);
        ride_run(&ride, 1);
    }
    ride_stop(&ride);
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

static RunningStats speed_over_a_pad(void **state, float strength)
{
    RideFixture ride = ride_on_flat_water(state);
    ride.track_def.pads = &(HsimPad){{0, 0, 25}, {0, 0, 0, 1}, {5, 6, 5}, strength};
    ride.track_def.pad_count = 1;
    ride_start(&ride, 25.0f);
    ride_drive(&ride, FULL_THROTTLE);
    const RideTrace trace = ride_trace(&ride, 4);
    ride_stop(&ride);
    return trace.speed;
}

static void a_pad_gives_a_burst_and_a_weak_one_cuts_the_thrust(void **state)
{
    assert_near(speed_over_a_pad(state, 1.5f).high, 29.60, 0.3);
    assert_between(speed_over_a_pad(state, 0).low, 24, 24.8);
}

/* In this save of release 1.0.0, one bike has charged a drift for 2.33 s, which is nearly the third
 * tier, and the other has 0.87 s left of a burst. */
static void an_old_save_keeps_its_drift_and_its_burst(void **state)
{
    HsimTrack *track = make_builtin("open-sea");
    HsimWorldDef def = ride_on_flat_water(state).world_def;
    def.track = track;
    def.max_bikes = 2;
    HsimWorld *world = make_world(&def);
    size_t size;
    char *save = read_file(source_path("tests/replay/fixtures/save-1.bin").text, &size);
    assert_ok(hsim_world_restore(world, save, size, NULL));
    HsimBikeId bikes[2];
    hsim_world_bikes(world, bikes, 2);
    const HsimBikeState drifting = state_of(world, bikes[0]), boosted = state_of(world, bikes[1]);
    assert_true(drifting.drift_tier == 2 && drifting.burst_multiplier == 1);
    assert_near(drifting.drift_charge, 2.75, 0.01);
    assert_true(boosted.burst_multiplier == 1.5f && boosted.drift_charge == 0);
    assert_near(boosted.burst_time, 0.867, 0.001);
    free(save);
    hsim_world_destroy(world);
    hsim_track_destroy(track);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        AT_EVERY_RATE(a_longer_drift_fires_a_stronger_mini_turbo),
        AT_EVERY_RATE(a_drifts_charge_is_the_angle_turned),
        AT_EVERY_RATE(a_spin_on_the_spot_charges_nothing),
        AT_EVERY_RATE(no_drift_charges_during_a_mini_turbo),
        AT_EVERY_RATE(weaving_down_a_straight_does_not_pay),
        AT_EVERY_RATE(drifting_through_a_real_bend_pays),
        AT_EVERY_RATE(each_burst_runs_for_its_own_time),
        AT_EVERY_RATE(a_fifth_burst_replaces_the_one_nearest_its_end),
        AT_EVERY_RATE(a_full_meter_boosts_for_three_seconds),
        AT_EVERY_RATE(a_pad_gives_a_burst_and_a_weak_one_cuts_the_thrust),
        AT_60_HZ(an_old_save_keeps_its_drift_and_its_burst),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
