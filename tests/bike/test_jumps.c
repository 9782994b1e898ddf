/* How a bike falls, lands, descends and is launched. */
#include "bike/ride_fixture.h"

static void a_fall_is_cushioned_unless_it_dives_and_a_first_landing_earns_nothing(void **state)
{
    for (int32_t diving = 0; diving < 2; diving++) {
        RideFixture ride = ride_on_flat_water(state);
        ride_start(&ride, 0.0f);
        ride_put(&ride, (HsimVec3){0, 10, 0}, (HsimVec3){0});
        ride_drive(&ride, (HsimControlIntent){.pitch = diving ? -1.0f : 0.0f});
        assert_near(ride_trace(&ride, 6).height.low, diving ? -3.83 : 0.16, diving ? 0.2 : 0.1);
        assert_near(ride.now.meter, 0, 0);
        ride_stop(&ride);
    }
}

static double least_speed_after_a_drop(void **state, float drop_m, float pitch)
{
    RideFixture ride = ride_on_flat_water(state);
    ride_start(&ride, 25.0f);
    ride_put(&ride, (HsimVec3){0, RACER_HOVER_M + drop_m, 0}, ride.now.velocity);
    ride_drive(&ride, (HsimControlIntent){.throttle = 1, .pitch = pitch});
    const RideTrace trace = ride_trace(&ride, 5);
    ride_stop(&ride);
    return trace.speed.low;
}

static void a_higher_drop_costs_gradually_more_speed(void **state)
{
    assert_near(least_speed_after_a_drop(state, 2.5f, 0), 25.0, 1);
    assert_near(least_speed_after_a_drop(state, 15, 0), 21.7, 1);
    assert_near(least_speed_after_a_drop(state, 20, 0), 17.9, 1);
    assert_near(least_speed_after_a_drop(state, 2.5f, -1), 10.8, 1);
    double before = least_speed_after_a_drop(state, 0.5f, 0);
    for (int32_t halves = 2; halves <= 40; halves++) {
        const double speed = least_speed_after_a_drop(state, 0.5f * (float)halves, 0);
        assert_near(speed, before, 1.5);
        before = speed;
    }
}

/* The speed after 15 s. The stick is `pitch`, and changes sign every `swap_s` if that is not 0. */
static double descend(void **state, HsimBikeClass kind, float slope, float pitch, double swap_s)
{
    RideFixture ride = ride_on_a_slope(state, 0, -slope);
    ride.bike_def = hsim_bike_def(kind);
    ride_start(&ride, 25.0f);
    ride_put(&ride, ride.now.position, (HsimVec3){0, -25 * slope, 25});
    for (uint32_t tick = 0; tick < ride_ticks(&ride, 15); tick++) {
        const bool swapped = swap_s > 0 && tick / ride_ticks(&ride, swap_s) % 2;
        ride_drive(&ride, (HsimControlIntent){.throttle = 1, .pitch = swapped ? -pitch : pitch});
        ride_step(&ride);
    }
    ride_stop(&ride);
    return ride.now.speed;
}

static void the_nose_earns_no_speed_on_a_descent(void **state)
{
    static const struct {
        float pitch;
        double swap_s;
    } STICKS[] = {{-1, 0}, {0, 0}, {1, 0}, {-1, 0.5}, {1, 0.5}};
    for (size_t i = 0; i < COUNT_OF(STICKS); i++) {
        assert_near(descend(state, HSIM_BIKE_RACER, 0.25f, STICKS[i].pitch, STICKS[i].swap_s), 33.2,
                    1);
        assert_near(descend(state, HSIM_BIKE_RACER, 0.5f, STICKS[i].pitch, STICKS[i].swap_s), 51.4,
                    1);
    }
}

/* The scout rides so low that its tail touches the slope when the nose comes up. */
static void bouncing_the_hull_on_a_descent_earns_no_speed(void **state)
{
    const double level = descend(state, HSIM_BIKE_SCOUT, 0.25f, 0, 0);
    for (int32_t tenths = 3; tenths <= 12; tenths += 3)
        assert_between(descend(state, HSIM_BIKE_SCOUT, 0.25f, 1, 0.1 * tenths) / level, 0.9, 1.005);
}

static RideTrace push_up(RideFixture *ride, float speed)
{
    ride_start(ride, 25.0f);
    ride_drive(ride, (HsimControlIntent){.throttle = 1});
    ride_run(ride, 0.1);
    assert_ok(hsim_bike_push(ride->world, ride->bike, (HsimVec3){0, speed, 0}, NULL));
    const RideTrace trace = ride_trace(ride, 4);
    ride_stop(ride);
    return trace;
}

static void a_hosts_push_launches_a_bike_into_a_jump(void **state)
{
    RideFixture ride = ride_on_flat_water(state);
    assert_near(push_up(&ride, 9).height.high - RACER_HOVER_M, 3.86, 0.15);
    assert_true(ride.now.grounded && ride.now.air_time > 1.5f && ride.now.meter > 0.12f);
    assert_between(push_up(&ride, 2.9f).height.high - RACER_HOVER_M, 0.05, 0.3);
    assert_true(ride.now.air_time == 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        AT_EVERY_RATE(a_fall_is_cushioned_unless_it_dives_and_a_first_landing_earns_nothing),
        AT_EVERY_RATE(a_higher_drop_costs_gradually_more_speed),
        AT_EVERY_RATE(the_nose_earns_no_speed_on_a_descent),
        AT_EVERY_RATE(bouncing_the_hull_on_a_descent_earns_no_speed),
        AT_EVERY_RATE(a_hosts_push_launches_a_bike_into_a_jump),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
