/* How a bike rides waves and wakes. */
#include "bike/rig.h"

static void a_parked_bike_stays_put_and_afloat_in_a_big_sea(void **state)
{
    Rig rig = rig_on_flat_water(state);
    rig_use_tuned_sea(&rig);
    rig.bike_def.pose.yaw = radians(43);
    rig_start(&rig, 0.0f);
    Tally height = {0};
    while (rig_time(&rig) < 30) {
        rig_step(&rig);
        assert_true(rig.now.grounded && !rig.now.submerged);
        tally_add(&height, rig.now.position.y);
    }
    assert_true(height.high - height.low > 4);
    assert_true(hypotf(rig.now.position.x, rig.now.position.z) < 0.01f);
    rig_stop(&rig);
}

typedef struct Shaking {
    Tally pitch_rate, roll_rate, pitch, heave;
} Shaking;

static Shaking shaking_at(Rig *rig, HsimFootprintMode mode, float speed)
{
    Shaking shaking = {0};
    const double rate = rig->world_def.tick_rate;
    rig->bike_def.footprint.mode = mode;
    rig_start(rig, 0.0f);
    while (rig_time(rig) < 25) {
        rig_hold(rig, rig->bike, speed);
        rig_step(rig);
        if (rig_time(rig) <= 5)
            continue;
        tally_add(&shaking.pitch_rate, degrees(rig->now.pitch - rig->before.pitch) * rate);
        tally_add(&shaking.roll_rate, degrees(rig->now.roll - rig->before.roll) * rate);
        tally_add(&shaking.pitch, degrees(rig->now.pitch));
        tally_add(&shaking.heave, rig->now.position.y - RACER_HOVER_M);
    }
    rig_stop(rig);
    return shaking;
}

static void assert_chatter(Shaking shaking, double pitch_deg_s, double roll_deg_s)
{
    assert_near(tally_rms(&shaking.pitch_rate), pitch_deg_s, 0.05 * pitch_deg_s);
    assert_near(tally_rms(&shaking.roll_rate), roll_deg_s, 0.05 * roll_deg_s);
}

static void the_footprint_calms_chop_that_shakes_a_centre_only_bike(void **state)
{
    Rig rig = rig_on_flat_water(state);
    rig_use_sine(&rig, (HsimWave){sqrt(0.5), sqrt(0.5), 0.03, 1, 1.25, 0, 0});
    assert_chatter(shaking_at(&rig, HSIM_FOOTPRINT_FOUR_PROBES, 5), 2.86, 7.35);
    assert_chatter(shaking_at(&rig, HSIM_FOOTPRINT_CENTRE_ONLY, 5), 17.05, 17.05);
}

static void the_footprint_calms_a_real_sea(void **state)
{
    Rig rig = rig_on_flat_water(state);
    rig_use_tuned_sea(&rig);
    assert_chatter(shaking_at(&rig, HSIM_FOOTPRINT_FOUR_PROBES, 20), 9.96, 9.95);
    assert_chatter(shaking_at(&rig, HSIM_FOOTPRINT_CENTRE_ONLY, 20), 17.10, 12.61);
}

static void the_footprint_follows_a_swell_as_well_as_one_point_does(void **state)
{
    Rig rig = rig_on_flat_water(state);
    rig_use_sine(&rig, (HsimWave){0, 1, 1, 50, 8.6, 0, 0});
    const Shaking four = shaking_at(&rig, HSIM_FOOTPRINT_FOUR_PROBES, 0);
    assert_near(tally_rms(&four.pitch), 1.627, 0.02 * 1.627);
    assert_near(tally_rms(&four.heave), 0.727, 0.02 * 0.727);
    const Shaking one = shaking_at(&rig, HSIM_FOOTPRINT_CENTRE_ONLY, 0);
    assert_near(tally_rms(&one.pitch), 1.630, 0.02 * 1.630);
    assert_near(tally_rms(&one.heave), 0.729, 0.02 * 0.729);
}

typedef struct Crossing {
    Tally speed;
    uint32_t submersions;
    double submerged_share;
} Crossing;

/* A minute at full throttle, with the swell in the tuned sea or across it in the plain one. */
static Crossing cross_the_sea(void **state, bool tuned, float pitch)
{
    Rig rig = rig_on_flat_water(state);
    (tuned ? rig_use_tuned_sea : rig_use_plain_sea)(&rig);
    rig.bike_def.pose.yaw = radians(tuned ? 43 : 0);
    rig_start(&rig, 0.0f);
    rig_drive(&rig, (HsimControlIntent){.throttle = 1, .pitch = pitch});
    rig_run(&rig, 10);
    Crossing crossing = {0};
    while (rig_time(&rig) < 70) {
        rig_step(&rig);
        tally_add(&crossing.speed, rig.now.speed);
        crossing.submersions += rig.now.submerged && !rig.before.submerged;
        crossing.submerged_share += rig.now.submerged / (double)rig_ticks(&rig, 60);
    }
    rig_stop(&rig);
    return crossing;
}

static void a_level_bike_stays_dry_and_fast(void **state)
{
    const Crossing tuned = cross_the_sea(state, true, 0);
    assert_near(tuned.speed.low, 25.05, 0.3);
    assert_near(tuned.speed.high, 27.36, 0.3);
    const Crossing plain = cross_the_sea(state, false, 0);
    assert_near(plain.speed.low, 25.39, 0.3);
    assert_near(plain.speed.high, 26.25, 0.3);
    assert_near(tuned.submerged_share + plain.submerged_share, 0, 0);
}

static void a_full_throttle_dive_swings_between_10_and_25_m_s(void **state)
{
    for (int32_t tuned = 0; tuned < 2; tuned++) {
        const Crossing dive = cross_the_sea(state, tuned, -1);
        assert_between(dive.speed.low, 9, 13);
        assert_between(dive.speed.high, 24, 28.5);
        assert_between(dive.submersions, 12, 28);
        assert_between(dive.submerged_share, 0.10, 0.27);
    }
}

static Tally heave_of_follower(void **state, float x, bool with_leader)
{
    Rig rig = rig_on_flat_water(state);
    rig.world_def.wakes = true;
    HsimBikeDef ahead = rig.bike_def;
    ahead.pose.position.z = 12;
    rig.bike_def.pose.position.x = x;
    rig_start(&rig, 0.0f);
    const HsimBikeId leader = with_leader ? add_bike(rig.world, &ahead) : rig.bike;
    Tally heave = {0};
    while (rig_time(&rig) < 12) {
        rig_hold(&rig, leader, 20);
        rig_hold(&rig, rig.bike, 20);
        rig_step(&rig);
        if (rig_time(&rig) > 4)
            tally_add(&heave, rig.now.position.y - RACER_HOVER_M);
    }
    rig_stop(&rig);
    return heave;
}

static void assert_heave(Tally heave, double low_m, double high_m, double band_m)
{
    assert_near(heave.low, low_m, band_m);
    assert_near(heave.high, high_m, band_m);
}

static void a_follower_feels_the_leaders_wake(void **state)
{
    assert_heave(heave_of_follower(state, 0, true), -0.356, -0.122, 0.03);
    assert_heave(heave_of_follower(state, 5, true), -0.025, 0.147, 0.03);
    assert_heave(heave_of_follower(state, 0, false), 0, 0, 0.0001);
}

static HsimBikeState run_straight(Rig *rig, float pitch, bool wakes)
{
    rig->world_def.wakes = wakes;
    rig_start(rig, 0.0f);
    assert_ok(hsim_bike_set_meter(rig->world, rig->bike, 1.0f, NULL));
    rig_drive(rig, (HsimControlIntent){.throttle = 1, .pitch = pitch});
    assert_ok(hsim_world_step(rig->world, rig_ticks(rig, 8)));
    rig_drive(rig, (HsimControlIntent){.throttle = 1, .pitch = pitch, .boost = true});
    assert_ok(hsim_world_step(rig->world, rig_ticks(rig, 22)));
    HsimTrail trail;
    assert_ok(hsim_bike_get_trail(rig->world, rig->bike, &trail));
    assert_int_equal(trail.point_count, wakes ? HSIM_TRAIL_POINTS : 0);
    const HsimBikeState end = state_of(rig->world, rig->bike);
    rig_stop(rig);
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
            Rig rig = rig_on_flat_water(state);
            if (RUNS[i].tuned)
                rig_use_tuned_sea(&rig);
            rig.bike_def = hsim_bike_def(kind);
            rig.bike_def.pose.yaw = radians(RUNS[i].yaw_deg);
            const HsimBikeState on = run_straight(&rig, RUNS[i].pitch, true);
            const HsimBikeState off = run_straight(&rig, RUNS[i].pitch, false);
            assert_memory_equal(&on, &off, offsetof(HsimBikeState, speed));
        }
    }
}

static Tally heave_in_a_donut(void **state, bool wakes)
{
    Rig rig = rig_on_flat_water(state);
    rig.world_def.wakes = wakes;
    rig_start(&rig, 0.0f);
    rig_drive(&rig, (HsimControlIntent){.throttle = 0.55f, .steer = 1});
    rig_run(&rig, 10);
    Tally heave = {0};
    while (rig_time(&rig) < 20) {
        rig_step(&rig);
        tally_add(&heave, rig.now.position.y - RACER_HOVER_M);
    }
    rig_stop(&rig);
    return heave;
}

static void a_donut_does_feel_its_own_wake(void **state)
{
    assert_heave(heave_in_a_donut(state, true), -0.154, -0.073, 0.035);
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
