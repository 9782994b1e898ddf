/* What a host's hit does to a bike, and the stats that tune its contacts. */
#include "bike/ride_fixture.h"
#include "collision/contact_helpers.h"

static void hit(RideFixture *ride, HsimHit what)
{
    assert_ok(hsim_bike_hit(ride->world, ride->bike, &what, NULL));
    ride->now = state_of(ride->world, ride->bike);
}

static double turn_from_spin(void **state, float speed, float spin)
{
    RideFixture ride = ride_on_flat_water(state);
    ride_start(&ride, speed);
    hit(&ride, (HsimHit){.spin = spin});
    double turned = 0;
    while (ride_time(&ride) < 3) {
        ride_step(&ride);
        turned += (double)wrap_angle(ride.now.yaw - ride.before.yaw);
    }
    ride_stop(&ride);
    return turned;
}

static void a_spin_turns_a_bike_by_about_the_stated_angle(void **state)
{
    assert_near(turn_from_spin(state, 0, 5), 5 / 2.5, 0.1);
    assert_near(turn_from_spin(state, 25, -5), -5 / (2.5 + 25.0 / 4), 0.1);
    /* A bike that is spun right round loses speed, and so turns farther. */
    assert_between(turn_from_spin(state, 25, 60), 60 / (2.5 + 25.0 / 4), 60 / 2.5);
}

/* In a charged drift, with a burst and the meter boost both running. */
static RideFixture with_every_boost(void **state)
{
    RideFixture ride = ride_on_flat_water(state);
    ride_start(&ride, 25);
    assert_ok(hsim_bike_set_meter(ride.world, ride.bike, 1, NULL));
    assert_ok(hsim_bike_boost(ride.world, ride.bike, 1.1f, 30, NULL));
    assert_ok(hsim_bike_boost(ride.world, ride.bike, 1.2f, 20, NULL));
    ride_drive(&ride, (HsimControlIntent){.throttle = 1, .steer = 1, .drift = true, .boost = true});
    ride_run(&ride, 1.5);
    assert_true(ride.now.drift_tier > 0 && ride.now.boosting && ride.now.burst_time > 0);
    return ride;
}

static void a_hit_cancels_just_what_it_names(void **state)
{
    for (uint32_t cancel = 0; cancel <= HSIM_CANCEL_ALL; cancel++) {
        RideFixture ride = with_every_boost(state);
        hit(&ride, (HsimHit){.cancel = cancel});
        ride_step(&ride); /* The buttons are still held. */
        assert_int_equal(ride.now.burst_time == 0, (cancel & HSIM_CANCEL_BURSTS) != 0);
        assert_int_equal(ride.now.drift_side == 0, (cancel & HSIM_CANCEL_DRIFT) != 0);
        assert_int_equal(!ride.now.boosting, (cancel & HSIM_CANCEL_BOOST) != 0);
        ride_drive(&ride, (HsimControlIntent){.throttle = 1});
        ride_step(&ride);
        assert_int_equal(count_events(ride.world, HSIM_EVENT_MINI_TURBO),
                         !(cancel & HSIM_CANCEL_DRIFT));
        ride_stop(&ride);
    }
}

static void a_hit_that_is_empty_or_refused_changes_nothing(void **state)
{
    RideFixture ride = with_every_boost(state);
    const uint64_t hash = hsim_world_hash(ride.world);
    hit(&ride, (HsimHit){0});
    HsimError error;
    assert_int_equal(
        hsim_bike_hit(ride.world, ride.bike, &(HsimHit){.push.x = 1, .spin = NAN}, &error),
        HSIM_ERROR_NOT_FINITE);
    assert_contains(error.message, "hit.spin");
    assert_int_equal(hsim_bike_hit(ride.world, ride.bike, &(HsimHit){.cancel = 8}, NULL),
                     HSIM_ERROR_BAD_ARGUMENT);
    assert_int_equal(hsim_bike_hit(ride.world, ride.bike, NULL, NULL), HSIM_ERROR_BAD_ARGUMENT);
    assert_int_equal(hsim_world_hash(ride.world), hash);
    ride_stop(&ride);
}

static void hits_add_up_as_far_as_the_limit(void **state)
{
    RideFixture ride = ride_on_flat_water(state);
    ride_start(&ride, 0);
    hit(&ride, (HsimHit){.push = {1, 9, 0}, .spin = 70});
    hit(&ride, (HsimHit){.push = {2, 0, 0}, .spin = 70});
    assert_true(ride.now.velocity.x == 3 && ride.now.yaw_rate == 100);
    ride_step(&ride);
    assert_false(ride.now.grounded);
    ride_stop(&ride);
}

/* The state on the tick on which it meets a wall. */
static RideFixture at_a_wall(void **state, double angle_deg, float restitution, float turn)
{
    RideFixture ride = ride_on_flat_water(state);
    ADD_PROFILE(&ride, {5, -20}, {5, 20});
    ride.bike_def.pose.yaw = radians(90 - angle_deg);
    ride.bike_def.stats.extra_restitution = restitution;
    ride.bike_def.stats.extra_contact_turn = turn;
    ride_start(&ride, 6);
    while (ride.contacts == 0 && ride_time(&ride) < 3)
        ride_step(&ride);
    assert_int_equal(ride.contacts, 1);
    ride_stop(&ride);
    return ride;
}

static void the_stats_set_how_a_bike_bounces_off_a_wall_and_is_turned(void **state)
{
    const float extras[] = {-0.05f, 0, 0.45f, 0.95f};
    for (size_t i = 0; i < COUNT_OF(extras); i++) {
        const RideFixture ride = at_a_wall(state, 90, extras[i], 0);
        assert_near(-ride.now.velocity.z / ride.before.velocity.z, 0.05f + extras[i], 0.005);
    }
    const float usual = at_a_wall(state, 30, 0, 0).now.yaw_rate;
    assert_true(usual > 0.3f);
    assert_near(at_a_wall(state, 30, 0, 1).now.yaw_rate, 2 * usual, 1e-5);
    assert_near(at_a_wall(state, 30, 0, -1).now.yaw_rate, 0, 0);
}

static void between_bikes_the_larger_restitution_counts(void **state)
{
    RideFixture ride = ride_on_flat_water(state);
    ride_start(&ride, 10);
    HsimBikeDef def = racer_at(0, 4, 0, 0);
    def.stats.extra_restitution = 0.95f;
    const HsimBikeId parked = add_bike(ride.world, &def);
    ride_run(&ride, 0.4);
    assert_near(ride.now.speed, 0, 0.1);
    assert_near(state_of(ride.world, parked).speed, 10, 0.3);
    ride_stop(&ride);
}

/* Each substep may bounce again, so a crowd of the liveliest hulls is the worst case. */
static void a_heap_of_the_bounciest_bikes_gains_no_energy(void **state)
{
    RideFixture ride = ride_on_flat_water(state);
    ride.world_def.max_bikes = 17;
    ride.bike_def.stats.extra_restitution = 0.95f;
    ride_start(&ride, 0);
    HsimBikeId bikes[17] = {ride.bike};
    for (uint32_t i = 1; i < COUNT_OF(bikes); i++) {
        const float yaw = radians(22.5 * i);
        HsimBikeDef def = racer_at(-8 * sinf(yaw), -8 * cosf(yaw), yaw, 20);
        def.stats = ride.bike_def.stats;
        bikes[i] = add_bike(ride.world, &def);
    }
    uint32_t contacts = 0;
    while (ride_time(&ride) < 1) {
        ride_step(&ride);
        contacts += count_events(ride.world, HSIM_EVENT_BIKE_CONTACT);
        float squares = 0;
        for (uint32_t i = 0; i < COUNT_OF(bikes); i++)
            squares += powf(state_of(ride.world, bikes[i]).speed, 2);
        assert_between(squares, 0, 16 * 20 * 20);
    }
    assert_true(contacts > 15);
    ride_stop(&ride);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        AT_EVERY_RATE(a_spin_turns_a_bike_by_about_the_stated_angle),
        AT_60_HZ(a_hit_cancels_just_what_it_names),
        AT_60_HZ(a_hit_that_is_empty_or_refused_changes_nothing),
        AT_60_HZ(hits_add_up_as_far_as_the_limit),
        AT_EVERY_RATE(the_stats_set_how_a_bike_bounces_off_a_wall_and_is_turned),
        AT_60_HZ(between_bikes_the_larger_restitution_counts),
        AT_EVERY_RATE(a_heap_of_the_bounciest_bikes_gains_no_energy),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
