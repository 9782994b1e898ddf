/* How a bike comes off walls, steps and other bikes. */
#include "bike/ride_fixture.h"
#include "math/geometry.h"

static double speed_3_s_after_a_wall(void **state, double angle_deg)
{
    RideFixture ride = ride_on_flat_water(state);
    ADD_PROFILE(&ride, {5, -20}, {5, 20});
    ride.bike_def.pose.yaw = radians(90 - angle_deg);
    ride_start(&ride, 25.8f);
    ride_drive(&ride, (HsimControlIntent){.throttle = 1});
    while (ride.contacts == 0 && ride_time(&ride) < 2)
        ride_step(&ride);
    assert_true(ride.contacts > 0);
    ride_run(&ride, 3);
    ride_stop(&ride);
    return ride.now.speed;
}

static void a_wall_turns_the_nose_unless_it_is_hit_squarely(void **state)
{
    assert_near(speed_3_s_after_a_wall(state, 15), 25.5, 1);
    assert_near(speed_3_s_after_a_wall(state, 30), 24.7, 1);
    assert_near(speed_3_s_after_a_wall(state, 45), 23.5, 1);
    assert_near(speed_3_s_after_a_wall(state, 90), 0, 1);
}

static void a_hit_off_centre_spins_a_parked_bike(void **state)
{
    RideFixture ride = ride_on_flat_water(state);
    HsimBikeDef def = ride.bike_def;
    def.pose = (HsimPose){.position = {0.5f, RACER_HOVER_M, 20}, .yaw = radians(90)};
    ride_start(&ride, 25.0f);
    const HsimBikeId parked = add_bike(ride.world, &def);
    ride_run(&ride, 4);
    assert_between(degrees(state_of(ride.world, parked).yaw) - 90, 35, 70);
    ride_stop(&ride);
}

static void a_head_on_hit_throws_neither_bike_into_the_air(void **state)
{
    RideFixture ride = ride_on_flat_water(state);
    ride.bike_def = hsim_bike_def(HSIM_BIKE_SCOUT);
    ride_start(&ride, 25.0f);
    HsimBikeDef def = hsim_bike_def(HSIM_BIKE_SPARROW);
    def.pose.position.z = 40;
    def.pose.yaw = radians(180);
    def.velocity.z = -25;
    const HsimBikeId sparrow = add_bike(ride.world, &def);
    const HsimControlIntent intents[] = {{.throttle = 1}, {.throttle = 1}};
    assert_ok(hsim_world_set_intents(ride.world, intents, 2, NULL));
    uint32_t hits = 0;
    while (ride_time(&ride) < 6) {
        ride_step(&ride);
        hits += count_events(ride.world, HSIM_EVENT_BIKE_CONTACT);
        assert_between(fmaxf(ride.now.position.y, state_of(ride.world, sparrow).position.y), 0, 2);
    }
    assert_true(hits > 0);
    ride_stop(&ride);
}

static double least_speed_on_stairs(void **state, uint32_t steps, float rise, float tread)
{
    RideFixture ride = ride_on_dry_land(state);
    ProfileVertex profile[20] = {{-10, 0}};
    size_t count = 1;
    for (uint32_t i = 0; i < steps; i++) {
        profile[count++] = (ProfileVertex){40 + tread * (float)i, rise * (float)i};
        profile[count++] = (ProfileVertex){40 + tread * (float)i, rise * (float)(i + 1)};
    }
    profile[count++] = (ProfileVertex){300, rise * (float)steps};
    ride_add_profile(&ride, profile, count);
    ride_start(&ride, 25.0f);
    ride_drive(&ride, (HsimControlIntent){.throttle = 1});
    const RideTrace trace = ride_trace(&ride, 5);
    ride_stop(&ride);
    return trace.speed.low;
}

static void low_steps_ride_like_a_ramp_and_a_high_one_is_a_wall(void **state)
{
    assert_between(least_speed_on_stairs(state, 3, 0.4f, 2), 24, 26);
    assert_between(least_speed_on_stairs(state, 8, 0.25f, 0.6f), 21, 26);
    assert_between(least_speed_on_stairs(state, 1, 1.5f, 0), 0, 1);
}

/* A platform 1 m high, and then three overlapping boxes that each add 0.4 m. */
static void stairs_of_boxes_ride_like_a_ramp(void **state)
{
    RideFixture ride = ride_on_flat_water(state);
    HsimProp boxes[4];
    for (uint32_t i = 0; i < COUNT_OF(boxes); i++) {
        const float half_height = 0.5f + 0.2f * (float)i, start = i ? 100 + 2 * (float)i : -20;
        boxes[i] = (HsimProp){.position = {0, half_height, 0.5f * (400 + start)},
                              .rotation.w = 1,
                              .size = {20, half_height, 0.5f * (400 - start)}};
    }
    ride.track_def.props = boxes;
    ride.track_def.prop_count = COUNT_OF(boxes);
    ride.bike_def.pose.position.y = 2;
    ride_start(&ride, 25.0f);
    ride_drive(&ride, (HsimControlIntent){.throttle = 1});
    assert_between(ride_trace(&ride, 8).speed.low, 24, 26);
    assert_near(ride.now.position.y, 2.2 + RACER_HOVER_M, 0.01);
    ride_stop(&ride);
}

/* On a steep hill the bow probe is higher than the hull, and so is higher than any contact. */
static void a_high_wall_beside_a_steep_hill_is_not_a_step(void **state)
{
    RideFixture ride = ride_on_a_slope(state, 0, 0.9f);
    ride.track_def.props =
        &(HsimProp){.position = {3, 0, 0}, .rotation.w = 1, .size = {1, 200, 200}};
    ride.track_def.prop_count = 1;
    ride.bike_def.pose.yaw = radians(5);
    ride_start(&ride, 25.0f);
    ride_put(&ride, ride.now.position, vec_add(ride.now.velocity, (HsimVec3){0, 22.5f, 0}));
    ride_drive(&ride, (HsimControlIntent){.throttle = 1});
    ride_run(&ride, 0.5);
    ride.contacts = 0;
    while (ride_time(&ride) < 2) {
        ride_step(&ride);
        const float rise = ride.now.position.y - ride.before.position.y;
        assert_near(rise, ride.now.velocity.y / (float)ride.world_def.tick_rate, 0.05);
    }
    assert_true(ride.contacts > 0 && ride.now.yaw < radians(2));
    ride_stop(&ride);
}

/* Returns whether a bike gets to the top of a face 12 m high. */
static bool climbs_face(void **state, double angle_deg)
{
    RideFixture ride = ride_on_dry_land(state);
    const float top_z = 40 + 12 / tanf(radians(angle_deg));
    ADD_PROFILE(&ride, {-10, 0}, {40, 0}, {top_z, 12}, {400, 12});
    ride_start(&ride, 25.0f);
    ride_drive(&ride, (HsimControlIntent){.throttle = 1});
    const RideTrace trace = ride_trace(&ride, 8);
    ride_stop(&ride);
    assert_true(ride.now.position.z > top_z || trace.height.high < 2);
    return ride.now.position.z > top_z;
}

static void a_face_of_55_degrees_is_climbed_and_one_of_60_is_a_wall(void **state)
{
    assert_true(climbs_face(state, 55));
    assert_false(climbs_face(state, 60));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        AT_EVERY_RATE(a_wall_turns_the_nose_unless_it_is_hit_squarely),
        AT_EVERY_RATE(a_hit_off_centre_spins_a_parked_bike),
        AT_EVERY_RATE(a_head_on_hit_throws_neither_bike_into_the_air),
        AT_EVERY_RATE(low_steps_ride_like_a_ramp_and_a_high_one_is_a_wall),
        AT_EVERY_RATE(stairs_of_boxes_ride_like_a_ramp),
        AT_EVERY_RATE(a_high_wall_beside_a_steep_hill_is_not_a_step),
        AT_EVERY_RATE(a_face_of_55_degrees_is_climbed_and_one_of_60_is_a_wall),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
