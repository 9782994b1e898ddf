/* How a bike rides waves and wakes. */
#include "bike/ride_fixture.h"

static void a_parked_bike_stays_put_and_afloat_in_a_big_sea(void **state)
{
    RideFixture ride = ride_on_flat_water(state);
    ride_use_tuned_sea(&ride);
    ride.bike_def.pose.yaw = radians(43);
    ride_start(&ride, 0.0f);
    RunningStats height = {0};
    while (ride_time(&ride) < 30) {
        ride_step(&ride);
        assert_true(ride.now.grounded && !ride.now.submerged);
        stats_add(&height, ride.now.position.y);
    }
    assert_true(height.high - height.low > 4);
    assert_true(hypotf(ride.now.position.x, ride.now.position.z) < 0.01f);
    ride_stop(&ride);
}

typedef struct Chatter {
    RunningStats pitch_rate, roll_rate, pitch, heave;
} Chatter;

static Chatter chatter_at(RideFixture *ride, HsimFootprintMode mode, float speed)
{
    Chatter chatter = {0};
    const double rate = ride->world_def.tick_rate;
    ride->bike_def.footprint.mode = mode;
    ride_start(ride, 0.0f);
    while (ride_time(ride) < 25) {
        ride_hold(ride, ride->bike, speed);
        ride_step(ride);
        if (ride_time(ride) <= 5)
            continue;
        stats_add(&chatter.pitch_rate, degrees(ride->now.pitch - ride->before.pitch) * rate);
        stats_add(&chatter.roll_rate, degrees(ride->now.roll - ride->before.roll) * rate);
        stats_add(&chatter.pitch, degrees(ride->now.pitch));
        stats_add(&chatter.heave, ride->now.position.y - RACER_HOVER_M);
    }
    ride_stop(ride);
    return chatter;
}

static void assert_chatter(Chatter chatter, double pitch_deg_s, double roll_deg_s)
{
    assert_near(stats_rms(&chatter.pitch_rate), pitch_deg_s, 0.05 * pitch_deg_s);
    assert_near(stats_rms(&chatter.roll_rate), roll_deg_s, 0.05 * roll_deg_s);
}

static void the_footprint_calms_chop_that_shakes_a_centre_only_bike(void **state)
{
    RideFixture ride = ride_on_flat_water(state);
    ride_use_sine(&ride, (HsimWave){sqrt(0.5), sqrt(0.5), 0.03, 1, 1.25, 0, 0});
    assert_chatter(chatter_at(&ride, HSIM_FOOTPRINT_FOUR_PROBES, 5), 2.86, 7.35);
    assert_chatter(chatter_at(&ride, HSIM_FOOTPRINT_CENTRE_ONLY, 5), 17.05, 17.05);
}

static void the_footprint_calms_a_real_sea(void **state)
{
    RideFixture ride = ride_on_flat_water(state);
    ride_use_tuned_sea(&ride);
    assert_chatter(chatter_at(&ride, HSIM_FOOTPRINT_FOUR_PROBES, 20), 9.96, 9.95);
    assert_chatter(chatter_at(&ride, HSIM_FOOTPRINT_CENTRE_ONLY, 20), 15.83, 11.47);
}

static void the_footprint_follows_a_swell_as_well_as_one_point_does(void **state)
{
    RideFixture ride = ride_on_flat_water(state);
    ride_use_sine(&ride, (HsimWave){0, 1, 1, 50, 8.6, 0, 0});
    const Chatter four = chatter_at(&ride, HSIM_FOOTPRINT_FOUR_PROBES, 0);
    assert_near(stats_rms(&four.pitch), 1.627, 0.02 * 1.627);
    assert_near(stats_rms(&four.heave), 0.727, 0.02 * 0.727);
    const Chatter one = chatter_at(&ride, HSIM_FOOTPRINT_CENTRE_ONLY, 0);
    assert_near(stats_rms(&one.pitch), 1.630, 0.02 * 1.630);
    assert_near(stats_rms(&one.heave), 0.729, 0.02 * 0.729);
}

typedef struct SeaCrossing {
    RunningStats speed;
    uint32_t submersions;
    double submerged_share;
} SeaCrossing;

/* A minute at full throttle, with the swell in the tuned sea or across it in the plain one. */
static SeaCrossing cross_the_sea(void **state, bool tuned, float pitch)
{
    RideFixture ride = ride_on_flat_water(state);
    (tuned ? ride_use_tuned_sea : ride_use_plain_sea)(&ride);
    ride.bike_def.pose.yaw = radians(tuned ? 43 : 0);
    ride_start(&ride, 0.0f);
    ride_drive(&ride, (HsimControlIntent){.throttle = 1, .pitch = pitch});
    ride_run(&ride, 10);
    SeaCrossing crossing = {0};
    while (ride_time(&ride) < 70) {
        ride_step(&ride);
        stats_add(&crossing.speed, ride.now.speed);
        crossing.submersions += ride.now.submerged && !ride.before.submerged;
        crossing.submerged_share += ride.now.submerged / (double)ride_ticks(&ride, 60);
    }
    ride_stop(&ride);
    return crossing;
}

static void a_level_bike_stays_dry_and_fast(void **state)
{
    const SeaCrossing tuned = cross_the_sea(state, true, 0);
    assert_near(tuned.speed.low, 25.31, 0.3);
    assert_near(tuned.speed.high, 27.11, 0.3);
    const SeaCrossing plain = cross_the_sea(state, false, 0);
    assert_near(plain.speed.low, 25.63, 0.3);
    assert_near(plain.speed.high, 26.34, 0.3);
    assert_near(tuned.submerged_share + plain.submerged_share, 0, 0);
}

static void a_full_throttle_dive_swings_between_10_and_25_m_s(void **state)
{
    for (int32_t tuned = 0; tuned < 2; tuned++) {
        const SeaCrossing dive = cross_the_sea(state, tuned, -1);
        assert_between(dive.speed.low, 9, 13);
        assert_between(dive.speed.high, 24, 28.5);
        assert_between(dive.submersions, 12, 28);
        assert_between(dive.submerged_share, 0.10, 0.27);
    }
}

static RunningStats heave_of_follower(void **state, float x, bool with_leader)
{
    RideFixture ride = ride_on_flat_water(state);
    ride.world_def.wakes = true;
    HsimBikeDef ahead = ride.bike_def;
    ahead.pose.position.z = 12;
    ride.bike_def.pose.position.x = x;
    ride_start(&ride, 0.0f);
    const HsimBikeId leader = with_leader ? add_bike(ride.world, &ahead) : ride.bike;
    RunningStats heave = {0};
    while (ride_time(&ride) < 12) {
        ride_hold(&ride, leader, 20);
        ride_hold(&ride, ride.bike, 20);
        ride_step(&ride);
        if (ride_time(&ride) > 4)
            stats_add(&heave, ride.now.position.y - RACER_HOVER_M);
    }
    ride_stop(&ride);
    return heave;
}

static void assert_heave(RunningStats heave, double low_m, double high_m, double band_m)
{
    assert_near(heave.low, low_m, band_m);
    assert_near(heave.high, high_m, band_m);
}

static void a_follower_feels_the_leaders_wake(void **state)
{
    assert_heave(heave_of_follower(state, 0, true), -0.356, -0.122, 0.03);
    assert_heave(heave_of_follower(state, 5, true), -0.026, 0.147, 0.03);
    assert_heave(heave_of_follower(state, 0, false), 0, 0, 0.0001);
}

static HsimBikeState run_straight(RideFixture *ride, float pitch, bool wakes)
{
    ride->world_def.wakes = wakes;
    ride_start(ride, 0.0f);
    assert_ok(hsim_bike_set_meter(ride->world, ride->bike, 1.0f, NULL));
    ride_drive(ride, (HsimControlIntent){.throttle = 1, .pitch = pitch});
    assert_ok(hsim_world_step(ride->world, ride_ticks(ride, 8)));
    ride_drive(ride, (HsimControlIntent){.throttle = 1, .pitch = pitch, .boost = true});
    assert_ok(hsim_world_step(ride->world, ride_ticks(ride, 22)));
    HsimTrail trail;
    assert_ok(hsim_bike_get_trail(ride->world, ride->bike, &trail));
    assert_int_equal(trail.point_count, wakes ? HSIM_TRAIL_POINTS : 0);
    const HsimBikeState end = state_of(ride->world, ride->bike);
    ride_stop(ride);
    return end;
}

static void a_lone_straight_run_does_not_feel_its_own_wake(void **state)
{
    static const struct {
        bool tuned;
        float yaw_deg, pitch;
    } RUNS[] = {{false, 0, 0}, {true, 43, 0}, {true, 43, -1}, {true, 223, 0}, {true, 223, -1}};
    for (HsimBikeClass kind = 0; kind < HSIM_BIKE_CLASS_COUNT; kind++) {
        for (size_t i = 0; i < COUNT_OF(RUNS); i++) {
            RideFixture ride = ride_on_flat_water(state);
            if (RUNS[i].tuned)
                ride_use_tuned_sea(&ride);
            ride.bike_def = hsim_bike_def(kind);
            ride.bike_def.pose.yaw = radians(RUNS[i].yaw_deg);
            const HsimBikeState on = run_straight(&ride, RUNS[i].pitch, true);
            const HsimBikeState off = run_straight(&ride, RUNS[i].pitch, false);
            assert_memory_equal(&on, &off, offsetof(HsimBikeState, speed));
        }
    }
}

static RunningStats heave_in_a_donut(void **state, bool wakes)
{
    RideFixture ride = ride_on_flat_water(state);
    ride.world_def.wakes = wakes;
    ride_start(&ride, 0.0f);
    ride_drive(&ride, (HsimControlIntent){.throttle = 0.55f, .steer = 1});
    ride_run(&ride, 10);
    RunningStats heave = {0};
    while (ride_time(&ride) < 20) {
        ride_step(&ride);
        stats_add(&heave, ride.now.position.y - RACER_HOVER_M);
    }
    ride_stop(&ride);
    return heave;
}

static void a_donut_does_feel_its_own_wake(void **state)
{
    assert_heave(heave_in_a_donut(state, true), -0.157, -0.074, 0.035);
    assert_heave(heave_in_a_donut(state, false), 0, 0, 0.0001);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        AT_EVERY_RATE(a_parked_bike_stays_put_and_afloat_in_a_big_sea),
        AT_EVERY_RATE(the_footprint_calms_chop_that_shakes_a_centre_only_bike),
        AT_EVERY_RATE(the_footprint_calms_a_real_sea),
        AT_EVERY_RATE(the_footprint_follows_a_swell_as_well_as_one_point_does),
        AT_EVERY_RATE(a_level_bike_stays_dry_and_fast),
        AT_EVERY_RATE(a_full_throttle_dive_swings_between_10_and_25_m_s),
        AT_EVERY_RATE(a_follower_feels_the_leaders_wake),
        AT_EVERY_RATE(a_lone_straight_run_does_not_feel_its_own_wake),
        AT_EVERY_RATE(a_donut_does_feel_its_own_wake),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
