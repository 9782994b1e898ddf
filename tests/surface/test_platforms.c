/* Platforms: how the host moves them, and what they do to bikes. */
#include "math/geometry.h"
#include "surface/moving_fixture.h"

#define AHEAD ((HsimVec3){0, 0, 1})
#define HULL_REACH_M 1.05
#define HULL_RADIUS_M 0.45

static void start_with_box(RideFixture *ride, HsimVec3 position, HsimVec3 half_size, float speed)
{
    BoxPlatform box;
    make_box_platform(&box, position, half_size);
    ride->track_def.platforms = &box.platform;
    ride->track_def.platform_count = 1;
    ride_start(ride, speed);
    ride->track_def.platforms = NULL;
}

static HsimGroundPose platform_pose(const RideFixture *ride, float blend)
{
    HsimGroundPose pose;
    assert_ok(hsim_platform_poses(ride->world, blend, &pose, 1, NULL));
    return pose;
}

static void a_move_is_steady_and_ends_exactly_on_its_target(void **state)
{
    RideFixture ride = ride_on_flat_water(state);
    start_with_box(&ride, (HsimVec3){50, 0, 0}, (HsimVec3){5, 1, 5}, 0);
    const HsimPlatformMove move = {{50, 6, 0.3f}, {0, -3, 0, -3}, 2, .off = false};
    assert_ok(hsim_platform_move(ride.world, 0, &move, NULL));
    assert_true(platform_pose(&ride, 1).position.y == 0);

    ride_run(&ride, 1);
    const double tick_s = 1.0 / ride.world_def.tick_rate;
    assert_near(platform_pose(&ride, 1).position.y, 3, 1e-4);
    assert_near(platform_pose(&ride, 0.25f).position.y, 3 - 3 * 0.75 * tick_s, 1e-4);
    assert_near(platform_pose(&ride, 1).rotation.y, sin(PI / 8), 1e-5);
    assert_near(platform_pose(&ride, 0).rotation.y, sin(PI / 8 * (1 - tick_s)), 1e-5);
    const HsimRayHit hit = cast_ray(ride.world, (HsimVec3){54, 20, 0.15f}, DOWN);
    assert_near(hit.position.y, 4, 1e-4);
    assert_near(hit.velocity.y, 3, 0.001);
    assert_near(hit.velocity.z, 0.15 - 4 * PI / 4, 0.002);
    assert_int_equal(hit.material, HSIM_MATERIAL_METAL);
    assert_int_equal(hit.kind, HSIM_GROUND_PLATFORM);

    ride_run(&ride, 1);
    assert_memory_equal(&move.position, (HsimVec3[]){platform_pose(&ride, 1).position},
                        sizeof(HsimVec3));
    ride_step(&ride);
    assert_true(vec_length(cast_ray(ride.world, (HsimVec3){54, 20, 0}, DOWN).velocity) == 0);
    assert_ok(hsim_world_reset(ride.world));
    assert_true(platform_pose(&ride, 0).position.y == 0);
    ride_stop(&ride);
}

static void a_bad_move_is_refused_and_changes_nothing(void **state)
{
    RideFixture ride = ride_on_flat_water(state);
    start_with_box(&ride, (HsimVec3){50, 0, 0}, (HsimVec3){5, 1, 5}, 0);
    const uint64_t hash = hsim_world_hash(ride.world);
    const struct {
        uint32_t platform;
        HsimPlatformMove move;
        const char *message;
    } cases[] = {
        {1,
         {.rotation = NO_ROTATION},
         "platform: wanted an index below the track's platform count of 1"},
        {0, {.duration = 1}, "move.rotation: wanted a quaternion with some length"},
        {0, {.position = {0, NAN, 0}, .rotation = NO_ROTATION}, "move.position.y"},
        {0, {.rotation = NO_ROTATION, .duration = -1}, "move.duration"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        HsimError error;
        assert_int_not_equal(
            hsim_platform_move(ride.world, cases[i].platform, &cases[i].move, &error), HSIM_OK);
        assert_contains(error.message, cases[i].message);
    }
    assert_int_equal(hsim_platform_move(ride.world, 0, NULL, NULL), HSIM_ERROR_BAD_ARGUMENT);
    assert_int_equal(hsim_world_hash(ride.world), hash);
    ride_stop(&ride);
}

static void a_bike_rises_and_falls_with_a_lift(void **state)
{
    RideFixture ride = ride_on_flat_water(state);
    start_with_box(&ride, (HsimVec3){0, -1, 0}, (HsimVec3){5, 0.5f, 5}, 0);
    const float stops[] = {11, 2};
    for (size_t i = 0; i < COUNT_OF(stops); i++) {
        move_platform(ride.world, 0, (HsimVec3){0, stops[i], 0}, 4);
        ride_run(&ride, 3);
        HsimFootprintSample probes;
        assert_ok(hsim_bike_get_probes(ride.world, ride.bike, &probes));
        assert_near(probes.rate, i ? -2.25 : 3, 0.002);
        assert_near(ride.now.velocity.y, probes.rate, 0.1);
        assert_true(ride.now.grounded);
        ride_run(&ride, 5);
        assert_near(ride.now.position.y, (double)stops[i] + 0.5 + (double)RACER_HOVER_M, 0.02);
    }
    ride_stop(&ride);
}

static void a_door_stops_a_bike_until_it_is_switched_off(void **state)
{
    RideFixture ride = ride_on_flat_water(state);
    start_with_box(&ride, (HsimVec3){0, 0, 30}, (HsimVec3){10, 5, 0.1f}, 25);
    ride_drive(&ride, (HsimControlIntent){.throttle = 1});
    ride_run(&ride, 3);
    assert_near(ride.now.position.z, 29.9 - HULL_REACH_M, 0.03);

    HsimPlatformMove move = {{0, 0, 30}, NO_ROTATION, 0, .off = true};
    assert_ok(hsim_platform_move(ride.world, 0, &move, NULL));
    assert_true(platform_pose(&ride, 1).off);
    assert_false(cast_ray(ride.world, ride.now.position, AHEAD).hit);
    ride_run(&ride, 2);
    assert_true(ride.now.position.z > 40);

    move_platform(ride.world, 0, (HsimVec3){0, 0, 200}, 0);
    assert_near(cast_ray(ride.world, ride.now.position, AHEAD).position.z, 199.9, 1e-4);
    ride_stop(&ride);
}

static void a_thin_wall_pushes_a_bike_at_any_speed_up_to_the_limit(void **state)
{
    const float speeds[] = {0.5f, 8, 60, 220, 490};
    for (size_t i = 0; i < COUNT_OF(speeds); i++) {
        RideFixture ride = ride_on_flat_water(state);
        start_with_box(&ride, (HsimVec3){0, 0, -1.5f}, (HsimVec3){50, 50, 0.001f}, 0);
        move_platform(ride.world, 0, (HsimVec3){0, 0, 2 * speeds[i] - 1.5f}, 2);
        for (uint32_t tick = 0; tick < ride_ticks(&ride, 2); tick++) {
            ride_step(&ride);
            assert_true((double)(ride.now.position.z - platform_pose(&ride, 1).position.z) >
                        HULL_RADIUS_M - 0.01);
        }
        assert_between(ride.now.velocity.z, 0.95 * (double)speeds[i], 1.06 * (double)speeds[i]);
        assert_true(ride.contacts > 0);
        ride_stop(&ride);
    }
}

static void a_fast_lift_does_not_pass_through_a_bike(void **state)
{
    RideFixture ride = ride_on_flat_water(state);
    start_with_box(&ride, (HsimVec3){0, -2, 0}, (HsimVec3){20, 0.001f, 20}, 0);
    move_platform(ride.world, 0, (HsimVec3){0, 298, 0}, 1);
    for (uint32_t tick = 0; tick < ride_ticks(&ride, 1); tick++) {
        ride_step(&ride);
        assert_true(ride.now.position.y > platform_pose(&ride, 1).position.y + 0.44f);
    }
    ride_stop(&ride);
}

static void a_swinging_arm_throws_a_bike_at_the_speed_of_the_part_that_hits_it(void **state)
{
    RideFixture ride = ride_on_flat_water(state);
    start_with_box(&ride, (HsimVec3){-10, 1, 0}, (HsimVec3){0.05f, 3, 15}, 0);
    const HsimPlatformMove swing = {{-10, 1, 0}, yaw_rotation(1.6f), 0.1f, .off = false};
    assert_ok(hsim_platform_move(ride.world, 0, &swing, NULL));
    ride_run(&ride, 0.1);
    assert_between(-ride.now.velocity.z, 150, 175);
    ride_stop(&ride);
}

static bool is_in_box(HsimVec3 point, HsimGroundPose pose, HsimVec3 half)
{
    const Axes axes = quat_axes(pose.rotation);
    const HsimVec3 own = axes_to_local(&axes, vec_sub(point, pose.position));
    return fabsf(own.x) < half.x && fabsf(own.y) < half.y && fabsf(own.z) < half.z;
}

static void a_ram_squeezes_no_bike_through_a_wall_and_traps_none(void **state)
{
    const float durations[] = {4, 0.5f, 0.05f, 0};
    const HsimVec3 half = {4, 3, 4};
    for (size_t i = 0; i < COUNT_OF(durations); i++) {
        RideFixture ride = ride_on_flat_water(state);
        ADD_PROFILE(&ride, {5, -100}, {5, 100});
        start_with_box(&ride, (HsimVec3){0, 0, -20}, half, 0);
        move_platform(ride.world, 0, (HsimVec3){0, 0, 3}, durations[i]);
        for (uint32_t tick = 0; tick < ride_ticks(&ride, 5); tick++) {
            ride_step(&ride);
            assert_true((double)ride.now.position.z < 5 - HULL_RADIUS_M + 0.01);
            assert_false(is_in_box(ride.now.position, platform_pose(&ride, 1), half));
        }
        ride_stop(&ride);
    }
}

static void a_press_squeezes_no_bike_through_the_floor(void **state)
{
    RideFixture ride = ride_on_a_slope(state, 0, 0);
    ride.bike_def.pose.position.y = 2;
    start_with_box(&ride, (HsimVec3){0, 6, 0}, (HsimVec3){9, 1, 9}, 0);
    move_platform(ride.world, 0, (HsimVec3){0, 0, 0}, 2);
    assert_between(ride_trace(&ride, 6).height.low, HULL_RADIUS_M - 0.01, HULL_RADIUS_M + 0.05);
    assert_near(ride.now.position.y, 1 + RACER_HOVER_M, 0.05);
    ride_stop(&ride);
}

static void two_rams_leave_no_bike_inside_either(void **state)
{
    const float durations[] = {4, 0.5f, 0.05f};
    const HsimVec3 half = {4, 3, 4};
    for (size_t i = 0; i < COUNT_OF(durations); i++) {
        RideFixture ride = ride_on_flat_water(state);
        BoxPlatform back, front;
        make_box_platform(&back, (HsimVec3){0, 0, -12}, half);
        make_box_platform(&front, (HsimVec3){0, 0, 12}, half);
        const HsimPlatform rams[] = {back.platform, front.platform};
        ride.track_def.platforms = rams;
        ride.track_def.platform_count = COUNT_OF(rams);
        ride_start(&ride, 0);
        move_platform(ride.world, 0, (HsimVec3){0, 0, -3}, durations[i]);
        move_platform(ride.world, 1, (HsimVec3){0, 0, 3}, durations[i]);
        ride_run(&ride, 6);
        HsimGroundPose poses[COUNT_OF(rams)];
        assert_ok(hsim_platform_poses(ride.world, 1, poses, COUNT_OF(poses), NULL));
        assert_false(is_in_box(ride.now.position, poses[0], half));
        assert_false(is_in_box(ride.now.position, poses[1], half));
        ride_stop(&ride);
    }
}

static void a_platform_of_blocks_that_touch_traps_no_bike(void **state)
{
    const HsimVec3 half = {4, 3, 4};
    BoxPlatform blocks[2];
    for (size_t i = 0; i < COUNT_OF(blocks); i++)
        make_box_platform(&blocks[i], (HsimVec3){0, 0, -900}, half);
    for (size_t i = 0; i < COUNT_OF(blocks[1].corners); i++)
        blocks[1].corners[i].x += 2 * half.x;
    const HsimMesh meshes[] = {blocks[0].mesh, blocks[1].mesh};
    blocks[0].platform.meshes = meshes;
    blocks[0].platform.mesh_count = COUNT_OF(meshes);

    RideFixture ride = ride_on_flat_water(state);
    ride.track_def.platforms = &blocks[0].platform;
    ride.track_def.platform_count = 1;
    ride_start(&ride, 0);
    /* The face that the blocks share is the nearest to the bike, and is no way out. */
    move_platform(ride.world, 0, (HsimVec3){-3, 0, 0.5f}, 0);
    ride_step(&ride);
    assert_near(ride.now.position.y, (double)half.y + HULL_REACH_M, 0.01);
    assert_near(ride.now.position.x, 0, 0.01);
    ride_stop(&ride);
}

static void a_jump_touches_nothing_on_the_way(void **state)
{
    RideFixture ride = ride_on_flat_water(state);
    start_with_box(&ride, (HsimVec3){0, 0, -900}, (HsimVec3){5, 5, 5}, 0);
    move_platform(ride.world, 0, (HsimVec3){0, 0, 7}, 0);
    ride_step(&ride);
    assert_true(platform_pose(&ride, 0).position.z == 7);
    assert_true(vec_length(cast_ray(ride.world, ride.now.position, AHEAD).velocity) == 0);
    move_platform(ride.world, 0, (HsimVec3){0, 0, -9000}, 0);
    ride_run(&ride, 1);
    assert_true(ride.now.position.z == 0 && ride.contacts == 0);
    ride_stop(&ride);
}

static void a_bike_may_stay_in_a_cabin(void **state)
{
    RideFixture ride = ride_on_flat_water(state);
    BoxPlatform cabin;
    make_box_platform(&cabin, (HsimVec3){0, 2, 0}, (HsimVec3){4, 3, 4});
    cabin.mesh.triangle_count--; /* The doorway. */
    ride.track_def.platforms = &cabin.platform;
    ride.track_def.platform_count = 1;
    ride.bike_def.pose.position = (HsimVec3){1, 2, 0};
    ride_start(&ride, 0);
    move_platform(ride.world, 0, (HsimVec3){0, 12, 0}, 4);
    ride_run(&ride, 8);
    assert_near(ride.now.position.y, 9 + RACER_HOVER_M, 0.05);
    assert_near(ride.now.position.x, 1, 0.01);
    ride_stop(&ride);
}

/* A room of single sheets, in which boxes tumble at every speed among bikes at full throttle. */
static void random_moves_force_no_bike_out_of_a_room(void **state)
{
    const HsimProp room = {HSIM_PROP_BOX, {0, 5, 0}, NO_ROTATION, {12, 6, 12}, 0};
    BoxPlatform slab, arm;
    make_box_platform(&slab, (HsimVec3){0, 30, 0}, (HsimVec3){6, 2, 6});
    make_box_platform(&arm, (HsimVec3){0, 30, 0}, (HsimVec3){15, 3, 0.05f});
    const HsimPlatform platforms[] = {slab.platform, arm.platform};
    RideFixture ride = ride_on_flat_water(state);
    ride.track_def.props = &room;
    ride.track_def.prop_count = 1;
    ride.track_def.platforms = platforms;
    ride.track_def.platform_count = COUNT_OF(platforms);
    ride_start(&ride, 0);
    HsimBikeId bikes[4] = {ride.bike};
    for (uint32_t i = 1; i < COUNT_OF(bikes); i++) {
        ride.bike_def.pose = (HsimPose){.position = {2.0f * (float)i, 1.2f, 0}, .yaw = (float)i};
        bikes[i] = add_bike(ride.world, &ride.bike_def);
        assert_ok(hsim_bike_set_intent(ride.world, bikes[i], &(HsimControlIntent){.throttle = 1}));
    }
    Random random = {.seed = ride.world_def.tick_rate};
    for (uint32_t tick = 0; tick < 1500; tick++) {
        if (random_below(&random, 8) == 0) {
            HsimPlatformMove move = {.off = random_below(&random, 10) == 0};
            float draws[8];
            for (size_t i = 0; i < COUNT_OF(draws); i++)
                draws[i] = random_between(&random, -1, 1);
            move.position = (HsimVec3){20 * draws[0], 5 + 10 * draws[1], 20 * draws[2]};
            move.rotation = (HsimQuat){draws[3], draws[4], draws[5], draws[6]};
            move.duration = draws[7] * draws[7];
            assert_ok(hsim_platform_move(ride.world, random_below(&random, 2), &move, NULL));
        }
        ride_step(&ride);
        for (size_t i = 0; i < COUNT_OF(bikes); i++)
            assert_true(is_in_box(
                state_of(ride.world, bikes[i]).position,
                (HsimGroundPose){.position = room.position, .rotation = NO_ROTATION}, room.size));
    }
    assert_true(ride.contacts > 100);
    ride_stop(&ride);
}

static void the_route_passes_through_a_shut_door_but_goes_round_an_obstacle(void **state)
{
    RideFixture ride = on_a_course(state);
    ride_start(&ride, 0);
    const float open_length = hsim_track_info(ride.track)->lap_length;
    ride_stop(&ride);

    BoxPlatform door;
    make_box_platform(&door, (HsimVec3){0, 0, 100}, (HsimVec3){50, 5, 0.5f});
    ride.track_def.platforms = &door.platform;
    ride.track_def.platform_count = 1;
    ride_start(&ride, 0);
    assert_near(hsim_track_info(ride.track)->lap_length, open_length, 0.5);
    assert_int_equal(hsim_track_info(ride.track)->notice_count, 0);
    ride_stop(&ride);

    door.platform.obstacle = true;
    ride_start(&ride, 0);
    assert_true(hsim_track_info(ride.track)->lap_length > open_length + 10);
    HsimRaceDef race = hsim_race_def();
    race.laps = 1;
    assert_ok(hsim_race_start(ride.world, &race, NULL));
    while (hsim_race_in_progress(ride.world) && ride_time(&ride) < 60)
        ride_step(&ride);
    assert_false(hsim_race_in_progress(ride.world));
    assert_int_equal(ride.contacts, 0);
    ride_stop(&ride);
}

static void the_route_takes_a_platform_at_rest_for_a_floor(void **state)
{
    RideFixture ride = on_a_course(state);
    ride_drain(&ride);
    start_with_box(&ride, (HsimVec3){75, -1, 100}, (HsimVec3){200, 1, 200}, 0);
    assert_int_equal(hsim_track_info(ride.track)->notice_count, 0);
    HsimRaceDef race = hsim_race_def();
    race.laps = 1;
    assert_ok(hsim_race_start(ride.world, &race, NULL));
    while (hsim_race_in_progress(ride.world) && ride_time(&ride) < 60)
        ride_step(&ride);
    assert_false(hsim_race_in_progress(ride.world));
    assert_near(ride.now.position.y, RACER_HOVER_M, 0.5);
    ride_stop(&ride);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        AT_EVERY_RATE(a_move_is_steady_and_ends_exactly_on_its_target),
        AT_60_HZ(a_bad_move_is_refused_and_changes_nothing),
        AT_EVERY_RATE(a_bike_rises_and_falls_with_a_lift),
        AT_60_HZ(a_door_stops_a_bike_until_it_is_switched_off),
        AT_EVERY_RATE(a_thin_wall_pushes_a_bike_at_any_speed_up_to_the_limit),
        AT_EVERY_RATE(a_fast_lift_does_not_pass_through_a_bike),
        AT_EVERY_RATE(a_swinging_arm_throws_a_bike_at_the_speed_of_the_part_that_hits_it),
        AT_EVERY_RATE(a_ram_squeezes_no_bike_through_a_wall_and_traps_none),
        AT_EVERY_RATE(a_press_squeezes_no_bike_through_the_floor),
        AT_EVERY_RATE(two_rams_leave_no_bike_inside_either),
        AT_60_HZ(a_platform_of_blocks_that_touch_traps_no_bike),
        AT_60_HZ(a_jump_touches_nothing_on_the_way),
        AT_60_HZ(a_bike_may_stay_in_a_cabin),
        AT_EVERY_RATE(random_moves_force_no_bike_out_of_a_room),
        AT_60_HZ(the_route_passes_through_a_shut_door_but_goes_round_an_obstacle),
        AT_60_HZ(the_route_takes_a_platform_at_rest_for_a_floor),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
