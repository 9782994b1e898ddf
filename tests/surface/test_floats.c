/* Floats: their poses, and how bikes, rays and routes meet them. */
#include "math/geometry.h"
#include "surface/moving_fixture.h"

#define RAFT_HALF_SIZE ((HsimVec3){4, 0.25f, 4})

static RideFixture on_the_sine(void **state, double amplitude)
{
    RideFixture ride = ride_on_flat_water(state);
    ride_use_sine(&ride,
                  (HsimWave){.dir_x = 1, .amplitude = amplitude, .wavelength = 20, .speed = 5});
    ride.bike_def.pose.position = (HsimVec3){500, 5, 0};
    return ride;
}

static void start_with(RideFixture *ride, HsimPlacement placement, float speed)
{
    use_placements(&ride->track_def, &placement, 1);
    ride_start(ride, speed);
    use_placements(&ride->track_def, NULL, 0);
}

static HsimGroundPose float_pose(const RideFixture *ride, float blend)
{
    HsimGroundPose pose;
    assert_ok(hsim_float_poses(ride->world, blend, &pose, 1, NULL));
    return pose;
}

static void assert_pose_at(RideFixture *ride, uint32_t tick, double y, HsimQuat wanted)
{
    assert_ok(hsim_world_step(ride->world, tick - (uint32_t)hsim_world_tick(ride->world)));
    const HsimGroundPose pose = float_pose(ride, 1);
    const float sign = pose.rotation.w < 0 ? -1.0f : 1.0f;
    assert_true(pose.position.x == 3 && pose.position.z == 0);
    assert_near(pose.position.y, y, 0.001);
    assert_near(sign * pose.rotation.x, wanted.x, 0.001);
    assert_near(sign * pose.rotation.y, wanted.y, 0.001);
    assert_near(sign * pose.rotation.z, wanted.z, 0.001);
    assert_near(sign * pose.rotation.w, wanted.w, 0.001);
}

static void a_buoy_a_log_and_a_raft_ride_a_sine(void **state)
{
    RideFixture ride = on_the_sine(state, 1);
    start_with(&ride, placed(ASSET_BUOY, HSIM_PLACEMENT_FIXED, (HsimVec3){3, 7, 0}, 0), 0);
    assert_pose_at(&ride, 30, 0.5064, (HsimQuat){-0.0013f, 0.0149f, 0.0888f, 0.9959f});
    assert_pose_at(&ride, 600, -0.4590, (HsimQuat){0.0161f, 0.2951f, -0.0520f, 0.9539f});
    ride_stop(&ride);

    start_with(&ride, placed(ASSET_LOG, HSIM_PLACEMENT_FLOAT, (HsimVec3){3, 0, 0}, 1), 0);
    assert_pose_at(&ride, 600, -0.6890, (HsimQuat){-0.0318f, -0.3881f, -0.0752f, 0.9180f});
    ride_stop(&ride);

    start_with(
        &ride,
        placed_box(HSIM_PLACEMENT_SPINNING_FLOAT, (HsimVec3){3, 0.2f, 0}, 0.5f, RAFT_HALF_SIZE), 0);
    assert_pose_at(&ride, 30, 0.3564, (HsimQuat){-0.0058f, 0.2594f, 0.0215f, 0.9655f});
    ride_stop(&ride);
}

static void the_yaw_is_exact_at_the_last_tick(void **state)
{
    RideFixture ride = ride_on_flat_water(state);
    ride.world_def.start_tick = HSIM_MAX_TICK;
    start_with(&ride, placed(ASSET_LOG, HSIM_PLACEMENT_FLOAT, (HsimVec3){30, 0, 0}, 0), 0);
    const double half_yaw = -0.09 * (double)HSIM_MAX_TICK / 60;
    const HsimQuat rotation = float_pose(&ride, 1).rotation;
    assert_near(fabs((double)rotation.y * sin(half_yaw) + (double)rotation.w * cos(half_yaw)), 1,
                1e-6);
    ride_stop(&ride);
}

static void a_blend_runs_from_the_last_tick_to_this_one(void **state)
{
    RideFixture ride = on_the_sine(state, 1);
    start_with(&ride, placed(ASSET_BUOY, HSIM_PLACEMENT_FLOAT, (HsimVec3){3, 0, 0}, 0), 0);
    ride_run(&ride, 0.5);
    const HsimGroundPose before = float_pose(&ride, 1);
    ride_step(&ride);
    const HsimGroundPose after = float_pose(&ride, 1);
    assert_true(fabsf(after.position.y - before.position.y) > 0.02f);
    assert_near(float_pose(&ride, 0).position.y, before.position.y, 1e-5);
    assert_near(float_pose(&ride, 0).rotation.y, before.rotation.y, 1e-6);
    assert_near(float_pose(&ride, 0.5f).position.y, (before.position.y + after.position.y) / 2,
                1e-3);

    HsimGroundPose poses[2];
    HsimError error;
    assert_int_equal(hsim_float_poses(ride.world, 1, poses, 2, &error), HSIM_ERROR_BAD_ARGUMENT);
    assert_contains(error.message, "one for each of the 1 floats, found 2");
    assert_int_equal(hsim_float_poses(ride.world, NAN, poses, 1, NULL), HSIM_ERROR_NOT_FINITE);
    assert_int_equal(hsim_float_poses(ride.world, 1, NULL, 1, NULL), HSIM_ERROR_BAD_ARGUMENT);
    ride_stop(&ride);
}

/* Five seconds at full throttle from 25 m/s, toward something at z = 30. */
static RideTrace charge_at(RideFixture *ride, HsimPlacement placement)
{
    start_with(ride, placement, 25);
    ride_drive(ride, (HsimControlIntent){.throttle = 1});
    const RideTrace trace = ride_trace(ride, 5);
    ride_stop(ride);
    return trace;
}

static HsimPlacement ahead(uint32_t asset)
{
    return placed(asset, HSIM_PLACEMENT_FLOAT, (HsimVec3){0, 0, 30}, 0);
}

static void a_racer_bumps_over_a_buoy(void **state)
{
    for (uint32_t i = 0; i < 3; i++) {
        RideFixture ride = ride_on_flat_water(state);
        ride.bike_def.pose.position.z = -0.15f * (float)i;
        const RideTrace trace = charge_at(&ride, ahead(ASSET_BUOY));
        assert_between(trace.height.high, 1.25, 2.5);
        assert_true(trace.speed.low > 21);
    }
}

static void a_buoy_stops_a_low_hull_and_leaves_a_near_miss_alone(void **state)
{
    RideFixture ride = ride_on_flat_water(state);
    ride.bike_def = hsim_bike_def(HSIM_BIKE_SCOUT);
    assert_true(charge_at(&ride, ahead(ASSET_BUOY)).speed.low < 8);
    assert_true(ride.contacts > 0);

    ride = ride_on_flat_water(state);
    ride.bike_def.pose.position.x = 1.5f;
    assert_near(charge_at(&ride, ahead(ASSET_BUOY)).height.high, 1.2, 0.002);
    assert_int_equal(ride.contacts, 0);
}

static void a_log_passes_under_a_racer(void **state)
{
    RideFixture ride = ride_on_flat_water(state);
    assert_between(charge_at(&ride, ahead(ASSET_LOG)).height.high, 1.201, 1.35);
    assert_int_equal(ride.contacts, 0);
}

static void a_barge_stops_a_bike_whether_it_is_fixed_or_floats(void **state)
{
    for (HsimPlacementKind kind = HSIM_PLACEMENT_FIXED; kind <= HSIM_PLACEMENT_FLOAT; kind++) {
        RideFixture ride = ride_on_flat_water(state);
        charge_at(&ride, placed_box(kind, (HsimVec3){0, 1, 30}, 0, (HsimVec3){4, 2, 4}));
        assert_near(ride.now.position.z, 24.95, 0.03);
        assert_true(ride.contacts > 0);
    }
}

static void a_buoy_beaches_at_low_tide_but_not_on_a_bridge(void **state)
{
    RideFixture ride = ride_on_flat_water(state);
    ride_add_plane(&ride, -0.5f, 0, 0);
    ride_add_plane(&ride, 4, 0, 0);
    ride.track_def.sea.tide_amplitude = 1;
    ride.track_def.sea.tide_period = 60;
    start_with(&ride, ahead(ASSET_BUOY), 0);
    RunningStats height = {0};
    uint32_t beached = 0;
    for (uint32_t tick = 0; tick < ride_ticks(&ride, 60); tick++) {
        ride_step(&ride);
        stats_add(&height, float_pose(&ride, 1).position.y);
        const HsimRayHit top = cast_ray(ride.world, (HsimVec3){0, 3, 30}, DOWN);
        if (hsim_water_height(ride.world, 0, 30) < -0.5f) {
            assert_true(top.velocity.y == 0);
            beached++;
        }
    }
    assert_near(height.low, -0.15, 0.002);
    assert_near(height.high, 1.35, 0.002);
    assert_near(beached, ride_ticks(&ride, 20), 2);
    ride_stop(&ride);
}

static void a_bike_parks_on_a_raft(void **state)
{
    RideFixture ride = on_the_sine(state, 0.3);
    ride.bike_def.pose.position = (HsimVec3){3, 5, 0};
    start_with(&ride,
               placed_box(HSIM_PLACEMENT_FLOAT, (HsimVec3){3, 0.2f, 0}, 0.5f, RAFT_HALF_SIZE), 0);
    RunningStats height = {0};
    for (uint32_t tick = 0; tick < ride_ticks(&ride, 10); tick++) {
        ride_step(&ride);
        HsimFootprintSample probes;
        HsimWaterSample water;
        assert_ok(hsim_bike_get_probes(ride.world, ride.bike, &probes));
        assert_ok(hsim_water_sample(ride.world, 3, 0, &water));
        assert_true(ride.now.grounded);
        assert_int_equal(probes.probes[HSIM_PROBE_CENTRE].source, HSIM_SOURCE_GROUND);
        assert_near(probes.rate, water.rate, 1e-5);
        assert_near(ride.now.position.y - probes.height, RACER_HOVER_M, 0.5);
        stats_add(&height, ride.now.position.y);
    }
    assert_true(height.high - height.low > 0.5);
    ride_stop(&ride);
}

static void every_query_finds_a_float_at_its_pose_and_with_its_velocity(void **state)
{
    RideFixture ride = on_the_sine(state, 1);
    ride.bike_def.pose.position = (HsimVec3){3, 5, -20};
    HsimPlacement barge =
        placed_box(HSIM_PLACEMENT_FLOAT, (HsimVec3){3, 1, 0}, 0, (HsimVec3){4, 3, 4});
    barge.material = HSIM_MATERIAL_ICE;
    start_with(&ride, barge, 0);
    ride_run(&ride, 0.5);
    const HsimGroundPose pose = float_pose(&ride, 1);
    const HsimVec3 up = quat_axes(pose.rotation).y;
    const HsimVec3 deck = vec_add_scaled(pose.position, up, 3);
    HsimWaterSample water;
    assert_ok(hsim_water_sample(ride.world, 3, 0, &water));
    assert_true(fabsf(water.rate) > 1 && fabsf(up.x) > 0.04f);

    const HsimVec3 sky = {deck.x, HSIM_WORLD_LIMIT_M, deck.z};
    const HsimRayHit hit = cast_ray(ride.world, sky, DOWN);
    assert_near(hit.position.y, deck.y, 1e-5);
    assert_near(vec_dot(hit.normal, up), 1, 1e-6);
    assert_true(hit.velocity.x == 0 && hit.velocity.y == water.rate && hit.velocity.z == 0);
    assert_int_equal(hit.material, HSIM_MATERIAL_ICE);
    assert_int_equal(hit.kind, HSIM_GROUND_FLOAT);

    HsimSurfaceSample sample;
    assert_ok(hsim_surface_sample(ride.world, sky, &sample));
    assert_true(sample.ground && sample.rate == water.rate && sample.grip == 0.35f);
    assert_near(sample.height, deck.y, 1e-5);

    HsimFootprintQuery query = {.footprint = hsim_footprint(),
                                .position = {deck.x, deck.y + 1, deck.z}};
    for (uint32_t i = 0; i < 2; i++, query.footprint.mode = HSIM_FOOTPRINT_CENTRE_ONLY) {
        HsimFootprintSample footprint;
        assert_ok(hsim_footprint_sample(ride.world, &query, &footprint, NULL));
        assert_near(footprint.height, deck.y, 1e-4);
        assert_near(footprint.slope_starboard, -up.x / up.y, 1e-4);
        assert_true(footprint.rate == water.rate && footprint.grip == 0.35f);
    }

    HsimObservation seen;
    assert_ok(hsim_world_observe(ride.world, &seen, 1, NULL));
    float nearest = FLT_MAX;
    for (size_t i = 0; i < COUNT_OF(seen.ranges); i++)
        nearest = fminf(nearest, seen.ranges[i]);
    assert_near(nearest, 16, 0.1);
    ride_stop(&ride);
}

static void a_float_rides_a_wake(void **state)
{
    RideFixture ride = ride_on_flat_water(state);
    ride.world_def.wakes = true;
    start_with(&ride, placed(ASSET_BUOY, HSIM_PLACEMENT_FLOAT, (HsimVec3){3, 0, 40}, 0), 25);
    ride_drive(&ride, (HsimControlIntent){.throttle = 1});
    RunningStats height = {0};
    for (uint32_t tick = 0; tick < ride_ticks(&ride, 4); tick++) {
        ride_step(&ride);
        const HsimGroundPose pose = float_pose(&ride, 1);
        assert_true(pose.position.y == hsim_water_height(ride.world, 3, 40) + 0.35f);
        const HsimVec3 top = vec_add_scaled(pose.position, quat_axes(pose.rotation).y, 0.45f);
        assert_near(cast_ray(ride.world, (HsimVec3){top.x, 5, top.z}, DOWN).position.y, top.y,
                    1e-5);
        stats_add(&height, pose.position.y);
    }
    assert_true(height.high - height.low > 0.1);
    ride_stop(&ride);
}

static HsimVec3 random_point(Random *random, float size, float height)
{
    HsimVec3 point;
    point.x = random_between(random, -size, size);
    point.y = random_between(random, -height, height);
    point.z = random_between(random, -size, size);
    return point;
}

/* In flat water a float that keeps its yaw lies just where a fixed placement would. */
static void rays_meet_floats_as_they_meet_the_same_boxes_fixed(void **state)
{
    static HsimPlacement boxes[2][1500];
    Random random = {.seed = 16};
    for (size_t i = 0; i < COUNT_OF(boxes[0]); i++) {
        const float size = i % 100 == 0 ? 30.0f : 2.0f;
        const HsimVec3 at = random_point(&random, 300, 3);
        const HsimVec3 half =
            vec_add(random_point(&random, size, 1), (HsimVec3){size + 0.1f, 1.1f, size + 0.1f});
        boxes[0][i] = boxes[1][i] = placed_box(HSIM_PLACEMENT_FIXED, at, (float)i, half);
        boxes[1][i].kind = HSIM_PLACEMENT_FLOAT;
    }
    RideFixture rides[2];
    for (size_t i = 0; i < 2; i++) {
        rides[i] = ride_on_flat_water(state);
        use_placements(&rides[i].track_def, boxes[i], COUNT_OF(boxes[i]));
        rides[i].world = world_with(rides[i].track = make_track(&rides[i].track_def), 1);
    }
    uint32_t hits = 0;
    for (uint32_t i = 0; i < 4000; i++) {
        HsimRay ray = {.origin = random_point(&random, 400, 6),
                       .max_distance = i % 3 ? INFINITY : 9};
        ray.direction = i % 4 ? random_point(&random, 1, 0.03f) : DOWN;
        HsimRayHit fixed, afloat;
        assert_ok(hsim_ground_ray(rides[0].world, &ray, &fixed));
        assert_ok(hsim_ground_rays(rides[1].world, &ray, &afloat, 1, NULL));
        assert_int_equal(afloat.hit, fixed.hit);
        assert_near(afloat.distance, fixed.distance, 0.01);
        hits += fixed.hit;
    }
    assert_in_range(hits, 500, 3500);
    ride_stop(&rides[0]);
    ride_stop(&rides[1]);
}

static uint64_t hash_after_race(const HsimTrackDef *def)
{
    HsimTrack *track = make_track(def);
    HsimWorld *world = world_with(track, 8);
    start_mixed_race(world, 1);
    assert_ok(hsim_world_step(world, 900));
    const uint64_t hash = hsim_world_hash(world);
    hsim_world_destroy(world);
    hsim_track_destroy(track);
    return hash;
}

static void floats_that_no_bike_meets_change_no_bit(void **state)
{
    (void)state;
    static HsimPlacement buoys[HSIM_MAX_FLOATS];
    for (uint32_t i = 0; i < HSIM_MAX_FLOATS; i++)
        buoys[i] = placed(ASSET_BUOY, HSIM_PLACEMENT_FLOAT,
                          (HsimVec3){2000 * sinf((float)i), 0, 2000 * cosf((float)i)}, 0);
    HsimTrack *open_sea = make_builtin("open-sea");
    HsimTrackDef def = hsim_track_info(open_sea)->def;
    const uint64_t without = hash_after_race(&def);
    use_placements(&def, buoys, HSIM_MAX_FLOATS);
    assert_int_equal(hash_after_race(&def), without);
    hsim_track_destroy(open_sea);
}

static float level_distance(HsimVec3 a, HsimVec3 b)
{
    return hypotf(a.x - b.x, a.z - b.z);
}

/* A scout rides lowest, so any of these floats would stop it. */
static void the_route_and_respawns_keep_clear_of_floats(void **state)
{
    RideFixture ride = on_a_course(state);
    ride.bike_def = hsim_bike_def(HSIM_BIKE_SCOUT);
    ride.bike_def.tags |= HSIM_TAG_AI;
    const HsimRaceDef race = hsim_race_def();

    /* The floats go on the path that the bike takes without them. */
    ride_start(&ride, 0);
    assert_ok(hsim_race_start(ride.world, &race, NULL));
    HsimPlacement floats[] = {
        ahead(ASSET_BUOY), placed_box(HSIM_PLACEMENT_FLOAT, (HsimVec3){0}, 0, (HsimVec3){4, 2, 4})};
    for (uint32_t i = 0; i < COUNT_OF(floats); i++) {
        while (ride.now.position.z < 70.0f * (float)(i + 1))
            ride_step(&ride);
        floats[i].position = ride.now.position;
    }
    ride_stop(&ride);

    use_placements(&ride.track_def, floats, COUNT_OF(floats));
    ride_start(&ride, 0);
    assert_ok(hsim_race_start(ride.world, &race, NULL));
    while (ride.now.position.z < 190 && ride_time(&ride) < 25) {
        ride_step(&ride);
        assert_true(level_distance(ride.now.position, floats[0].position) > 1);
    }
    assert_true(ride.now.position.z >= 190);
    assert_int_equal(ride.contacts, 0);

    ride_put(&ride, vec_add(floats[0].position, (HsimVec3){0, 1, 0}), (HsimVec3){0});
    ride_run(&ride, 0.5);
    assert_ok(hsim_bike_respawn(ride.world, ride.bike));
    assert_between(level_distance(state_of(ride.world, ride.bike).position, floats[0].position),
                   1.45, 30);
    ride_stop(&ride);
}

static void list_grid_places(const HsimTrackDef *def, HsimVec3 places[8])
{
    HsimTrack *track = make_track(def);
    HsimWorld *world = world_with(track, 8);
    HsimBikeId bikes[8];
    start_mixed_race(world, 1);
    hsim_world_bikes(world, bikes, 8);
    for (size_t i = 0; i < 8; i++)
        places[i] = state_of(world, bikes[i]).position;
    hsim_world_destroy(world);
    hsim_track_destroy(track);
}

static void the_grid_puts_no_bike_on_a_float(void **state)
{
    RideFixture ride = on_a_course(state);
    HsimVec3 usual[8], places[8];
    list_grid_places(&ride.track_def, usual);
    for (size_t taken = 0; taken < COUNT_OF(usual); taken++) {
        const HsimPlacement buoy = placed(ASSET_BUOY, HSIM_PLACEMENT_FLOAT, usual[taken], 0);
        use_placements(&ride.track_def, &buoy, 1);
        list_grid_places(&ride.track_def, places);
        for (size_t i = 0; i < COUNT_OF(places); i++)
            assert_between(level_distance(places[i], buoy.position), 1, 60);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        AT_60_HZ(a_buoy_a_log_and_a_raft_ride_a_sine),
        AT_60_HZ(the_yaw_is_exact_at_the_last_tick),
        AT_60_HZ(a_blend_runs_from_the_last_tick_to_this_one),
        AT_60_HZ(a_racer_bumps_over_a_buoy),
        AT_60_HZ(a_buoy_stops_a_low_hull_and_leaves_a_near_miss_alone),
        AT_60_HZ(a_log_passes_under_a_racer),
        AT_EVERY_RATE(a_barge_stops_a_bike_whether_it_is_fixed_or_floats),
        AT_60_HZ(a_buoy_beaches_at_low_tide_but_not_on_a_bridge),
        AT_EVERY_RATE(a_bike_parks_on_a_raft),
        AT_60_HZ(every_query_finds_a_float_at_its_pose_and_with_its_velocity),
        AT_60_HZ(a_float_rides_a_wake),
        AT_60_HZ(rays_meet_floats_as_they_meet_the_same_boxes_fixed),
        AT_60_HZ(floats_that_no_bike_meets_change_no_bit),
        AT_60_HZ(the_route_and_respawns_keep_clear_of_floats),
        AT_60_HZ(the_grid_puts_no_bike_on_a_float),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
