/* The optional moves, one at a time: tricks with the hop, the tuck, the kick and the inward drift.
 */
#include "bike/ride_fixture.h"

/* What a run saw. `strength` is that of its last trick, and `gain` that of its last kick. */
typedef struct MoveTally {
    uint32_t hops, tricks, kicks, airborne_ticks, boosting_ticks;
    double strength, gain;
    RideTrace trace;
} MoveTally;

static void step_with(RideFixture *ride, HsimControlIntent intent, MoveTally *tally)
{
    ride_drive(ride, intent);
    ride_step(ride);
    tally->hops += count_events(ride->world, HSIM_EVENT_HOP);
    tally->tricks += count_events(ride->world, HSIM_EVENT_TRICK);
    tally->kicks += count_events(ride->world, HSIM_EVENT_KICK);
    tally->airborne_ticks += !ride->now.grounded;
    tally->boosting_ticks += ride->now.boosting;
    const HsimEvents events = hsim_world_events(ride->world);
    for (uint32_t i = 0; i < events.count; i++) {
        if (events.items[i].kind == HSIM_EVENT_TRICK)
            tally->strength = events.items[i].value;
        if (events.items[i].kind == HSIM_EVENT_KICK)
            tally->gain = events.items[i].value;
    }
    stats_add(&tally->trace.speed, ride->now.speed);
    stats_add(&tally->trace.height, ride->now.position.y);
}

static MoveTally run_with(RideFixture *ride, HsimControlIntent intent, double seconds)
{
    MoveTally tally = {0};
    for (uint32_t left = ride_ticks(ride, seconds); left > 0; left--)
        step_with(ride, intent, &tally);
    return tally;
}

static HsimControlIntent trick_if(bool held)
{
    return (HsimControlIntent){.throttle = 1, .host_buttons = held ? HSIM_BUTTON_TRICK : 0};
}

static HsimControlIntent boost_if(bool held)
{
    return (HsimControlIntent){.throttle = 1, .boost = held};
}

static RideFixture with_moves(void **state, uint32_t moves)
{
    RideFixture ride = ride_on_flat_water(state);
    ride.bike_def.moves = moves;
    return ride;
}

static void a_press_on_the_flat_is_one_hop_and_earns_nothing(void **state)
{
    RideFixture ride = with_moves(state, HSIM_MOVE_TRICKS);
    ride_start(&ride, 25.0f);
    run_with(&ride, trick_if(false), 1);
    const MoveTally held = run_with(&ride, trick_if(true), 3);
    assert_int_equal(held.hops, 1);
    assert_near(held.trace.height.high, 1.53, 0.03);
    assert_int_equal(held.airborne_ticks, 0);

    MoveTally mashed = {0};
    for (uint32_t tick = 0; tick < ride_ticks(&ride, 10); tick++)
        step_with(&ride, trick_if(tick % 2), &mashed);
    assert_between(mashed.hops, 25, 29);
    assert_int_equal(mashed.tricks, 0);
    assert_near(ride.now.meter, 0, 0);
    ride_stop(&ride);
}

/* When the button is pressed on the way over the ramp. */
typedef struct RampPresses {
    float at_z;           /* Once, on passing this; 0 for never. */
    uint32_t air_presses; /* On every other airborne tick from the second, this many times. */
} RampPresses;

static MoveTally ride_the_ramp(void **state, RampPresses presses, HsimBikeState *end)
{
    RideFixture ride = with_moves(state, HSIM_MOVE_TRICKS);
    ADD_PROFILE(&ride, {60, 0}, {76, 2}, {76, -1});
    ride_start(&ride, 25.0f);
    MoveTally tally = {0};
    for (uint32_t left = ride_ticks(&ride, 6); left > 0; left--) {
        const bool passing =
            ride.before.position.z < presses.at_z && ride.now.position.z >= presses.at_z;
        const bool in_air = !ride.now.grounded && tally.airborne_ticks % 2 == 1 &&
                            tally.airborne_ticks / 2 < presses.air_presses;
        step_with(&ride, trick_if(passing || in_air), &tally);
    }
    *end = ride.now;
    ride_stop(&ride);
    return tally;
}

static void a_jump_gives_one_trick_however_often_it_is_pressed(void **state)
{
    for (uint32_t presses = 1; presses <= 1000; presses *= 1000) {
        HsimBikeState end;
        const MoveTally tally = ride_the_ramp(state, (RampPresses){0, presses}, &end);
        assert_int_equal(tally.tricks, 1);
        assert_near(tally.strength, 0.645, 0.02);
        assert_near(end.air_time, 1.53, 0.05);
        assert_near(tally.trace.height.high, 5.37, 0.16);
        assert_near(end.meter, 0.882, 0.015);
    }
}

static void a_slope_gives_a_trick_before_its_lip(void **state)
{
    HsimBikeState end;
    const MoveTally tally = ride_the_ramp(state, (RampPresses){68, 0}, &end);
    assert_int_equal(tally.tricks, 1);
    assert_near(tally.strength, 0.573, 0.02);
    assert_near(tally.trace.speed.high, 27.22, 0.1);
    assert_near(end.meter, 0.878, 0.015);
}

static void a_hop_neither_earns_a_trick_nor_bars_a_later_one(void **state)
{
    HsimBikeState end;
    const MoveTally late = ride_the_ramp(state, (RampPresses){55, 0}, &end);
    assert_true(late.hops == 1 && late.tricks == 0);
    assert_near(end.meter, 0.388, 0.015);
    const MoveTally early = ride_the_ramp(state, (RampPresses){30, 1}, &end);
    assert_true(early.hops == 1 && early.tricks == 1);
    assert_near(end.meter, 0.880, 0.015);
}

static void a_press_that_waits_in_vain_for_a_jump_is_a_hop(void **state)
{
    RideFixture ride = with_moves(state, HSIM_MOVE_TRICKS);
    ride_start(&ride, 25.0f);
    run_with(&ride, trick_if(false), 1);
    ride_put(&ride, ride.now.position, (HsimVec3){0, 3, ride.now.velocity.z});
    const MoveTally waiting = run_with(&ride, trick_if(true), 0.15);
    const MoveTally after = run_with(&ride, trick_if(true), 3);
    assert_true(waiting.hops == 0 && after.hops == 1 && waiting.tricks + after.tricks == 0);
    ride_stop(&ride);
}

static void the_best_lean_pays_and_too_much_costs(void **state)
{
    static const struct {
        float pitch;
        double tuck, speed;
    } LEANS[] = {{0, 0, 25.77},
                 {-0.4f, 0.5, 27.70},
                 {-0.8f, 1, 29.63},
                 {-0.9f, 0.25, 26.73},
                 {-1, -0.5, 23.83}};
    for (size_t i = 0; i < COUNT_OF(LEANS); i++) {
        RideFixture ride = with_moves(state, HSIM_MOVE_TUCK);
        ride_start(&ride, 25.0f);
        run_with(&ride, (HsimControlIntent){.throttle = 1, .pitch = LEANS[i].pitch}, 20);
        assert_near(ride.now.speed, LEANS[i].speed, 0.05);
        assert_near(ride.now.tuck, LEANS[i].tuck, 1e-4);
        ride_stop(&ride);
    }
}

static double slide_left(void **state, float pitch)
{
    RideFixture ride = with_moves(state, HSIM_MOVE_TUCK);
    ride_start(&ride, 0.0f);
    ride_put(&ride, ride.now.position, (HsimVec3){5, 0, 0});
    run_with(&ride, (HsimControlIntent){.pitch = pitch}, 0.2);
    ride_stop(&ride);
    return ride.now.velocity.x;
}

static double speed_downhill(void **state, uint32_t moves)
{
    RideFixture ride = ride_on_a_slope(state, 0, -0.1f);
    ride.bike_def.moves = moves;
    ride_start(&ride, 25.0f);
    ride_put(&ride, ride.now.position, (HsimVec3){0, -2.5f, 25});
    run_with(&ride, (HsimControlIntent){.throttle = 1, .pitch = -0.4f}, 15);
    ride_stop(&ride);
    return ride.now.speed;
}

static void a_tuck_slides_more_and_needs_less_lean_downhill(void **state)
{
    assert_near(slide_left(state, 0), 0.527, 0.01);
    assert_near(slide_left(state, -0.8f), 1.615, 0.01);
    assert_near(slide_left(state, -1), 0.301, 0.01);
    assert_near(speed_downhill(state, 0), 27.17, 0.1);
    assert_near(speed_downhill(state, HSIM_MOVE_TUCK), 29.35, 0.1);
}

static void a_full_meter_gives_one_kick_whether_held_or_tapped(void **state)
{
    for (uint32_t tapped = 0; tapped < 2; tapped++) {
        RideFixture ride = with_moves(state, HSIM_MOVE_KICK);
        ride_start(&ride, 15.0f);
        assert_ok(hsim_bike_set_meter(ride.world, ride.bike, 1, NULL));
        MoveTally tally = {0};
        step_with(&ride, boost_if(true), &tally);
        assert_near(ride.now.speed, 29.76, 0.3);
        assert_near(tally.gain, 14.5, 0);
        for (uint32_t tick = 1; tick < ride_ticks(&ride, 5); tick++)
            step_with(&ride, boost_if(!tapped || tick % 2 == 0), &tally);
        assert_near(tally.trace.speed.high, tapped ? 36.65 : 39.47, 0.2);
        assert_int_equal(tally.kicks, 1);
        ride_stop(&ride);
    }
}

static void only_a_rise_of_the_meter_readies_the_kick(void **state)
{
    RideFixture ride = with_moves(state, HSIM_MOVE_KICK);
    ride_start(&ride, 15.0f);
    assert_ok(hsim_bike_set_meter(ride.world, ride.bike, 1, NULL));
    assert_true(state_of(ride.world, ride.bike).ready_moves == HSIM_MOVE_KICK);
    assert_int_equal(run_with(&ride, boost_if(true), 0.5).kicks, 1);
    assert_ok(hsim_bike_respawn(ride.world, ride.bike));
    assert_ok(hsim_bike_set_meter(ride.world, ride.bike, 0.5f, NULL));
    const MoveTally spent = run_with(&ride, boost_if(true), 0.5);
    assert_true(spent.boosting_ticks > 0 && spent.kicks == 0 && ride.now.ready_moves == 0);
    run_with(&ride, boost_if(false), 0.1);
    assert_ok(hsim_bike_set_meter(ride.world, ride.bike, 0.5f, NULL));
    assert_int_equal(run_with(&ride, boost_if(true), 0.5).kicks, 1);
    ride_stop(&ride);
}

static void a_pad_kicks_once_and_no_faster_than_the_limit(void **state)
{
    RideFixture ride = with_moves(state, HSIM_MOVE_KICK);
    ride.track_def.pads = &(HsimPad){{0, 0, 25}, {0, 0, 0, 1}, {5, 6, 5}, 1.5f};
    ride.track_def.pad_count = 1;
    ride_start(&ride, 25.0f);
    const MoveTally tally = run_with(&ride, boost_if(false), 4);
    assert_near(tally.trace.speed.high, 37.10, 0.2);
    assert_int_equal(tally.kicks, 1);
    assert_between(tally.gain, 10, 12);
    ride_stop(&ride);
}

static void an_inward_drift_takes_a_wider_and_faster_arc(void **state)
{
    for (uint32_t inward = 0; inward < 2; inward++) {
        RideFixture ride = ride_on_flat_water(state);
        ride.bike_def = hsim_bike_def(HSIM_BIKE_STUNT);
        ride.bike_def.moves = inward ? HSIM_MOVE_INWARD : 0;
        ride_start(&ride, 25.0f);
        run_with(&ride, (HsimControlIntent){.throttle = 1, .steer = 1, .drift = true}, 2.5);
        assert_near(degrees(ride.now.yaw) - 360, inward ? -203.1 : -236.9, 2);
        assert_near(ride.now.speed, inward ? 15.37 : 12.67, 0.1);
        ride_stop(&ride);
    }
}

static void hopping_with_the_nose_up_earns_no_meter(void **state)
{
    RideFixture ride = with_moves(state, HSIM_ALL_MOVES);
    ride_start(&ride, 25.0f);
    MoveTally tally = {0};
    double longest_s = 0;
    for (uint32_t tick = 0; tick < ride_ticks(&ride, 10); tick++) {
        HsimControlIntent intent = trick_if(tick % 2);
        intent.pitch = 1;
        step_with(&ride, intent, &tally);
        longest_s = fmax(longest_s, ride.now.air_time);
    }
    assert_between(longest_s, 0.45, 1); /* Any other jump this long would pay. */
    assert_int_equal(tally.tricks, 0);
    assert_near(ride.now.meter, 0, 0);
    ride_stop(&ride);
}

static void weaving_along_a_hillside_earns_one_trick(void **state)
{
    RideFixture ride = ride_on_a_slope(state, 0.3f, 0);
    ride.bike_def.moves = HSIM_MOVE_TRICKS;
    ride.bike_def.pose.yaw = radians(30);
    ride_start(&ride, 25.0f);
    MoveTally tally = {0};
    uint32_t crossings = 0;
    for (uint32_t left = ride_ticks(&ride, 10); left > 0; left--) {
        const bool steep = ride.now.slope_forward > 0.12f;
        HsimControlIntent intent = trick_if(ride.now.ready_moves == HSIM_MOVE_TRICKS);
        intent.steer = steep ? 0.5f : -0.5f;
        step_with(&ride, intent, &tally);
        crossings += !steep && ride.now.slope_forward > 0.12f;
    }
    assert_true(crossings > 5);
    assert_int_equal(tally.tricks, 1);
    ride_stop(&ride);
}

static void a_command_switches_moves_on_and_off(void **state)
{
    RideFixture ride = with_moves(state, 0);
    ride_start(&ride, 25.0f);
    assert_int_equal(run_with(&ride, trick_if(true), 1).hops, 0);
    assert_ok(hsim_bike_set_moves(ride.world, ride.bike, HSIM_MOVE_TRICKS, NULL));
    assert_int_equal(run_with(&ride, trick_if(true), 1).hops, 1);
    assert_ok(hsim_bike_push(ride.world, ride.bike, (HsimVec3){0, 9, 0}, NULL));
    run_with(&ride, trick_if(false), 0.2);
    assert_true(ride.now.ready_moves == HSIM_MOVE_TRICKS && ride.now.moves == HSIM_MOVE_TRICKS);

    HsimError error;
    assert_int_equal(hsim_bike_set_moves(ride.world, ride.bike, HSIM_ALL_MOVES + 1, &error),
                     HSIM_ERROR_BAD_ARGUMENT);
    assert_contains(error.message, "moves");
    HsimBikeDef def;
    assert_ok(hsim_bike_get_def(ride.world, ride.bike, &def));
    assert_int_equal(def.moves, HSIM_MOVE_TRICKS);

    assert_ok(hsim_bike_set_moves(ride.world, ride.bike, 0, NULL));
    assert_false(state_of(ride.world, ride.bike).ready_moves == HSIM_MOVE_TRICKS);
    assert_int_equal(run_with(&ride, trick_if(true), 1).tricks, 0);
    ride_stop(&ride);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        AT_EVERY_RATE(a_press_on_the_flat_is_one_hop_and_earns_nothing),
        AT_EVERY_RATE(a_jump_gives_one_trick_however_often_it_is_pressed),
        AT_EVERY_RATE(a_slope_gives_a_trick_before_its_lip),
        AT_EVERY_RATE(a_hop_neither_earns_a_trick_nor_bars_a_later_one),
        AT_EVERY_RATE(a_press_that_waits_in_vain_for_a_jump_is_a_hop),
        AT_EVERY_RATE(the_best_lean_pays_and_too_much_costs),
        AT_EVERY_RATE(a_tuck_slides_more_and_needs_less_lean_downhill),
        AT_EVERY_RATE(a_full_meter_gives_one_kick_whether_held_or_tapped),
        AT_60_HZ(only_a_rise_of_the_meter_readies_the_kick),
        AT_EVERY_RATE(a_pad_kicks_once_and_no_faster_than_the_limit),
        AT_EVERY_RATE(an_inward_drift_takes_a_wider_and_faster_arc),
        AT_EVERY_RATE(hopping_with_the_nose_up_earns_no_meter),
        AT_EVERY_RATE(weaving_along_a_hillside_earns_one_trick),
        AT_60_HZ(a_command_switches_moves_on_and_off),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
