#include "math/geometry.h"
#include "surface/moving_fixture.h"

/* Three bikes facing +X, before a wall, on a course of two gates. */
typedef struct ObserveScene {
    HsimTrack *track;
    HsimWorld *world;
    HsimBikeId bikes[3];
    HsimObservation seen[3];
} ObserveScene;

static void observe(ObserveScene *scene)
{
    assert_ok(hsim_world_observe(scene->world, scene->seen, COUNT_OF(scene->seen), NULL));
}

static ObserveScene make_scene(bool together)
{
    static const HsimQuat EAST = {0, 0.70710678f, 0, 0.70710678f};
    const HsimGate gates[] = {{{10, 0, 3}, EAST, 9, 6}, {{10, 0, 200}, EAST, 12, 6}};
    const HsimProp wall = {
        HSIM_PROP_BOX, {31, 0, 0}, {0, 0, 0, 1}, {1, 9, 15}, HSIM_MATERIAL_METAL};
    HsimTrackDef track = hsim_track_def();
    track.has_start = true;
    track.start_yaw = PI_F / 2;
    track.gates = gates;
    track.gate_count = COUNT_OF(gates);
    track.props = &wall;
    track.prop_count = 1;
    ObserveScene scene = {.track = make_track(&track)};
    HsimWorldDef def = hsim_world_def();
    def.track = scene.track;
    def.wakes = def.bike_contacts = together;
    scene.world = make_world(&def);
    static const HsimVec3 PLACES[] = {{0, 2, 0}, {-20, 2, 0}, {0, 2, -6}};
    for (size_t i = 0; i < COUNT_OF(PLACES); i++) {
        HsimBikeDef bike = hsim_bike_def(HSIM_BIKE_RACER);
        bike.pose = (HsimPose){.position = PLACES[i], .yaw = PI_F / 2};
        bike.velocity.x = 10.0f + (float)i;
        scene.bikes[i] = add_bike(scene.world, &bike);
    }
    observe(&scene);
    return scene;
}

static void destroy(const ObserveScene *scene)
{
    hsim_world_destroy(scene->world);
    hsim_track_destroy(scene->track);
}

static void a_bike_sees_itself_the_water_and_walls_in_its_own_frame(void **state)
{
    (void)state;
    ObserveScene scene = make_scene(true);
    const HsimObservation *seen = &scene.seen[0];
    assert_near(seen->velocity.z, 10, 1e-4);
    assert_near(seen->velocity.x, 0, 1e-4);
    for (size_t i = 0; i < HSIM_OBSERVED_WATER; i++)
        assert_near(seen->water_heights[i],
                    hsim_water_height(scene.world, 4.0f * (float)(i + 1), 0) - 2, 1e-4);
    assert_near(seen->ranges[3], 30, 1e-3);
    assert_near(seen->ranges[0], HSIM_OBSERVED_RANGE_M, 0);
    /* From 6 m to starboard, only the ray to port of the bow still meets the wall. */
    assert_near(scene.seen[2].ranges[2], 30 / cos(PI / 6), 1e-3);
    assert_near(scene.seen[2].ranges[4], HSIM_OBSERVED_RANGE_M, 0);

    assert_ok(hsim_world_step(scene.world, 30));
    observe(&scene);
    HsimFootprintSample probes;
    assert_ok(hsim_bike_get_probes(scene.world, scene.bikes[0], &probes));
    const HsimBikeState now = state_of(scene.world, scene.bikes[0]);
    assert_near(seen->probe_heights[HSIM_PROBE_BOW],
                probes.probes[HSIM_PROBE_BOW].height - now.position.y, 0);
    assert_true(seen->gap == now.gap && seen->pitch == now.pitch && seen->wet == 1);
    destroy(&scene);
}

static void rivals_come_nearest_first_unless_bikes_are_independent(void **state)
{
    (void)state;
    ObserveScene scene = make_scene(true);
    const HsimObservedRival *rivals = scene.seen[0].rivals;
    assert_near(rivals[0].offset.x, 6, 1e-4);
    assert_near(rivals[0].velocity.z, 2, 1e-4);
    assert_near(rivals[1].offset.z, -20, 1e-4);
    assert_true(rivals[1].present == 1 && rivals[2].present == 0);
    assert_ok(hsim_bike_set_filter(scene.world, scene.bikes[2], (HsimFilter){2, 2}, NULL));
    observe(&scene);
    assert_near(rivals[0].offset.z, -20, 1e-4);
    assert_true(rivals[1].present == 0 && scene.seen[2].rivals[0].present == 0);
    destroy(&scene);

    const ObserveScene apart = make_scene(false);
    assert_true(apart.seen[0].rivals[0].present == 0);
    destroy(&apart);
}

typedef struct Crowd {
    HsimWorld *world;
    uint32_t count;
    HsimBikeId bikes[HSIM_MAX_BIKES];
    HsimBikeDef defs[HSIM_MAX_BIKES];
} Crowd;

/* A full world from which some bikes have gone, and in which some form a group apart. They stand on
 * a coarse grid, so many are equally near to each other. */
static void make_crowd(Crowd *crowd, HsimSimd simd)
{
    HsimWorldDef def = hsim_world_def();
    def.max_bikes = HSIM_MAX_BIKES;
    def.simd = simd;
    crowd->world = make_world(&def);
    crowd->count = 0;
    Random random = {.seed = 5};
    HsimBikeId added[HSIM_MAX_BIKES];
    for (uint32_t i = 0; i < HSIM_MAX_BIKES; i++) {
        HsimBikeDef bike = hsim_bike_def(HSIM_BIKE_RACER);
        bike.pose.position.x = 4.0f * (float)random_below(&random, 24);
        bike.pose.position.z = 4.0f * (float)random_below(&random, 12);
        bike.velocity.x = 0.25f * (float)i; /* It tells them apart. */
        bike.filter = i % 5 == 2 ? (HsimFilter){2, 2} : (HsimFilter){1, 1};
        added[i] = add_bike(crowd->world, &bike);
        if (i % 7 != 1) {
            crowd->bikes[crowd->count] = added[i];
            crowd->defs[crowd->count++] = bike;
        }
    }
    for (uint32_t i = 1; i < HSIM_MAX_BIKES; i += 7)
        assert_ok(hsim_bike_remove(crowd->world, added[i]));
}

/* Marks the nearest of its own group that `bike` has not yet seen, and returns it. */
static const HsimBikeDef *next_nearest(const Crowd *crowd, const HsimBikeDef *bike, bool *seen)
{
    uint32_t nearest = 0;
    float least = FLT_MAX;
    for (uint32_t i = 0; i < crowd->count; i++) {
        const HsimBikeDef *other = &crowd->defs[i];
        const HsimVec3 offset = vec_sub(other->pose.position, bike->pose.position);
        if (other != bike && !seen[i] && other->filter.category == bike->filter.category &&
            vec_dot(offset, offset) < least) {
            nearest = i;
            least = vec_dot(offset, offset);
        }
    }
    seen[nearest] = true;
    return &crowd->defs[nearest];
}

static void in_a_crowd_the_nearest_are_seen_and_the_lower_slot_wins_a_tie(void **state)
{
    (void)state;
    static Crowd crowd;
    static HsimObservation seen[HSIM_MAX_BIKES];
    for (HsimSimd simd = HSIM_SIMD_SCALAR; simd < HSIM_SIMD_COUNT; simd++) {
        if (!hsim_simd_available(simd))
            continue;
        make_crowd(&crowd, simd);
        assert_ok(hsim_world_observe(crowd.world, seen, crowd.count, NULL));
        for (uint32_t i = 0; i < crowd.count; i++) {
            const HsimBikeDef *bike = &crowd.defs[i];
            bool listed[HSIM_MAX_BIKES] = {0};
            for (size_t rank = 0; rank < HSIM_OBSERVED_RIVALS; rank++) {
                const HsimBikeDef *wanted = next_nearest(&crowd, bike, listed);
                const HsimObservedRival *rival = &seen[i].rivals[rank];
                assert_near(rival->offset.z, wanted->pose.position.z - bike->pose.position.z, 0);
                assert_near(rival->velocity.x, wanted->velocity.x - bike->velocity.x, 0);
            }
            HsimObservation alone;
            assert_ok(hsim_bikes_observe(crowd.world, &crowd.bikes[i], 1, HSIM_OBSERVE_ALL,
                                         (float *)&alone, NULL));
            assert_memory_equal(&alone, &seen[i], sizeof alone);
        }
        hsim_world_destroy(crowd.world);
    }
}

static void an_entrant_sees_its_next_gates(void **state)
{
    (void)state;
    ObserveScene scene = make_scene(true);
    const HsimObservedGate *gates = scene.seen[0].gates;
    assert_true(gates[0].present == 0);
    const HsimRaceDef race = hsim_race_def();
    assert_ok(hsim_race_start(scene.world, &race, NULL));
    assert_ok(hsim_bike_set_pose(scene.world, scene.bikes[0],
                                 &(HsimPose){{0, 2, 0}, PI_F / 2, 0, 0}, NULL));
    observe(&scene);
    assert_near(gates[0].offset.z, 10, 1e-4);
    assert_near(gates[0].offset.x, -3, 1e-4);
    assert_near(gates[0].facing_z, 1, 1e-4);
    assert_true(gates[0].half_width == 9 && gates[1].half_width == 12 && gates[2].half_width == 9);
    destroy(&scene);
}

static void an_entrant_sees_what_is_left_of_its_race(void **state)
{
    (void)state;
    ObserveScene scene = make_scene(true);
    const HsimObservedRace *seen = &scene.seen[0].race;
    assert_true(seen->laps_left == 0 && seen->distance_left == 0);
    HsimRaceDef race = hsim_race_def();
    race.laps = 3;
    race.countdown = 2;
    assert_ok(hsim_race_start(scene.world, &race, NULL));
    assert_ok(hsim_world_step(scene.world, 30));
    observe(&scene);
    assert_near(seen->countdown, 1.5, 1e-4);
    assert_near(seen->laps_left, 3, 0);

    const double lap = (double)hsim_track_info(scene.track)->lap_length;
    assert_ok(hsim_world_step(scene.world, 100));
    assert_ok(hsim_race_enter(scene.world, scene.bikes[0], &(HsimRaceEntry){.distance = lap + 100},
                              NULL));
    observe(&scene);
    assert_true(seen->countdown == 0 && seen->laps_left == 2 && seen->missed_gate == 0);
    assert_near(seen->distance_left, 2 * lap - 100, 1);

    assert_ok(hsim_bike_set_pose(scene.world, scene.bikes[0], &(HsimPose){.position = {5, 1, 216}},
                                 NULL));
    assert_ok(hsim_world_step(scene.world, 1));
    assert_ok(hsim_bike_set_velocity(scene.world, scene.bikes[0], (HsimVec3){80, 0, 0}, NULL));
    assert_ok(hsim_world_step(scene.world, 30));
    observe(&scene);
    assert_near(seen->missed_gate, 1, 0);
    destroy(&scene);
}

static uint32_t rescues_of(const ObserveScene *scene)
{
    HsimRaceProgress progress;
    assert_ok(hsim_race_get_progress(scene->world, scene->bikes[0], &progress));
    return progress.rescues;
}

/* Rides with `intent` until a rescue, and returns the race as the bike last saw it before that. */
static HsimObservedRace seen_before_a_rescue(ObserveScene *scene, HsimControlIntent intent)
{
    assert_ok(hsim_bike_set_intent(scene->world, scene->bikes[0], &intent));
    const uint32_t rescues = rescues_of(scene);
    for (int tick = 0; rescues_of(scene) == rescues; tick++) {
        assert_true(tick < 3600);
        observe(scene);
        assert_ok(hsim_world_step(scene->world, 1));
    }
    const HsimObservedRace before = scene->seen[0].race;
    observe(scene);
    assert_true(scene->seen[0].race.stalled_time == 0 && scene->seen[0].race.lost_time == 0);
    return before;
}

static void an_entrant_sees_a_rescue_coming(void **state)
{
    (void)state;
    ObserveScene scene = make_scene(false);
    HsimRaceDef race = hsim_race_def();
    race.countdown = 0;
    assert_ok(hsim_race_start(scene.world, &race, NULL));
    const HsimObservedRace spinning = seen_before_a_rescue(&scene, (HsimControlIntent){.steer = 1});
    assert_between(spinning.stalled_time, 14.5, 15);
    assert_near(spinning.lost_time, 0, 0);

    assert_ok(hsim_bike_set_pose(scene.world, scene.bikes[0], &(HsimPose){.position = {900, 1, 0}},
                                 NULL));
    const HsimObservedRace far_off = seen_before_a_rescue(&scene, (HsimControlIntent){0});
    assert_between(far_off.lost_time, 4.9, 5);
    assert_near(far_off.stalled_time, 0, 0);
    destroy(&scene);
}

static void the_nearest_pads_that_are_not_behind_are_seen(void **state)
{
    (void)state;
    static const HsimVec3 PLACES[] = {{3, 0, 70}, {0, 0, -9}, {-4, 0, 20}, {0, 0, 40}, {0, 0, 300}};
    HsimPad pads[COUNT_OF(PLACES)];
    for (size_t i = 0; i < COUNT_OF(pads); i++)
        pads[i] = (HsimPad){PLACES[i], {0, 0, 0, 1}, {2, 2, 5}, 1.5f + 0.1f * (float)i};
    HsimTrackDef track_def = hsim_track_def();
    track_def.pads = pads;
    track_def.pad_count = COUNT_OF(pads);
    HsimTrack *track = make_track(&track_def);
    HsimWorldDef def = hsim_world_def();
    def.track = track;
    HsimWorld *world = make_world(&def);
    HsimBikeDef bike = hsim_bike_def(HSIM_BIKE_RACER);
    add_bike(world, &bike);
    bike.pose.position.z = 50;
    add_bike(world, &bike);
    HsimObservation seen[2];
    assert_ok(hsim_world_observe(world, seen, 2, NULL));
    assert_true(seen[0].pads[0].offset.x == -4 && seen[0].pads[0].offset.z == 20);
    assert_true(seen[0].pads[0].half_width == 2 && seen[0].pads[0].strength == pads[2].strength);
    assert_near(seen[0].pads[1].offset.z, 40, 0);
    assert_true(seen[1].pads[0].offset.z == 20 && seen[1].pads[1].present == 0);
    hsim_world_destroy(world);
    hsim_track_destroy(track);
}

static void assert_route_is_seen(const HsimTrack *track, const HsimWorld *world, HsimBikeId bike,
                                 const HsimObservation *seen)
{
    static const double AHEAD_M[] = {0, 10, 20, 35, 55, 80};
    const HsimBikeState now = state_of(world, bike);
    HsimRouteLocation location;
    assert_ok(hsim_route_locate_bike(world, bike, &location));
    for (size_t i = 0; i < HSIM_OBSERVED_ROUTE_POINTS; i++) {
        HsimRouteSample route;
        assert_ok(hsim_route_sample(track, location.distance + AHEAD_M[i], &route));
        const HsimVec3 offset = vec_sub(route.position, now.position);
        const float sin = sinf(now.yaw), cos = cosf(now.yaw);
        assert_near(seen->route[i].offset.x, offset.x * cos - offset.z * sin, 0.01);
        assert_near(seen->route[i].offset.y, offset.y, 0.01);
        assert_near(seen->route[i].offset.z, offset.x * sin + offset.z * cos, 0.01);
        assert_near(seen->route[i].facing_z, route.direction.x * sin + route.direction.z * cos,
                    0.3);
    }
}

/* Returns how many of the rays met ground. */
static uint32_t assert_ranges_are_rays(const HsimWorld *world, HsimBikeId bike,
                                       const HsimObservation *seen)
{
    const HsimBikeState now = state_of(world, bike);
    uint32_t hits = 0;
    for (int i = 0; i < HSIM_OBSERVED_RANGES; i++) {
        const float yaw = now.yaw + (float)(i - 3) * PI_F / 6;
        const HsimRay ray = {now.position, {sinf(yaw), 0, cosf(yaw)}, HSIM_OBSERVED_RANGE_M};
        HsimRayHit hit;
        assert_ok(hsim_ground_ray(world, &ray, &hit));
        assert_near(seen->ranges[i], hit.hit ? hit.distance : HSIM_OBSERVED_RANGE_M, 0.01);
        hits += hit.hit;
    }
    return hits;
}

static void the_route_and_the_ranges_agree_with_their_own_calls_all_round_a_lap(void **state)
{
    (void)state;
    static const char *const TRACKS[] = {"lagoon", "harbour", "slalom"};
    for (size_t i = 0; i < COUNT_OF(TRACKS); i++) {
        HsimTrack *track = make_builtin(TRACKS[i]);
        HsimWorldDef def = hsim_world_def();
        def.track = track;
        def.max_bikes = 4;
        HsimWorld *world = make_world(&def);
        start_mixed_race(world, 2);
        uint32_t hits = 0;
        for (int round = 0; round < 150; round++) {
            HsimBikeId bikes[4];
            HsimObservation seen[4];
            assert_ok(hsim_world_observe(world, seen, hsim_world_bikes(world, bikes, 4), NULL));
            for (size_t bike = 0; bike < 4; bike++) {
                assert_route_is_seen(track, world, bikes[bike], &seen[bike]);
                hits += assert_ranges_are_rays(world, bikes[bike], &seen[bike]);
            }
            assert_ok(hsim_world_step(world, 19));
        }
        assert_true(hits > 10);
        hsim_world_destroy(world);
        hsim_track_destroy(track);
    }
}

static void a_large_field_sees_floats_and_platforms_as_rays_do(void **state)
{
    (void)state;
    enum {
        BIKES = 37
    };
    HsimTrack *track = make_moving_course();
    HsimWorld *world = world_with(track, BIKES);
    start_mixed_race(world, 2);
    uint32_t hits = 0;
    for (int round = 0; round < 20; round++) {
        assert_ok(hsim_world_step(world, 37));
        HsimBikeId bikes[BIKES];
        static HsimObservation seen[BIKES];
        assert_ok(hsim_world_observe(world, seen, hsim_world_bikes(world, bikes, BIKES), NULL));
        for (size_t bike = 0; bike < BIKES; bike++)
            hits += assert_ranges_are_rays(world, bikes[bike], &seen[bike]);
    }
    assert_true(hits > 100);
    hsim_world_destroy(world);
    hsim_track_destroy(track);
}

static void a_list_of_the_wrong_length_is_refused(void **state)
{
    (void)state;
    ObserveScene scene = make_scene(true);
    HsimError error;
    assert_int_equal(hsim_world_observe(scene.world, scene.seen, 2, &error),
                     HSIM_ERROR_BAD_ARGUMENT);
    assert_string_equal(error.message, "observations: wanted one for each of the 3 bikes, found 2");
    destroy(&scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bike_sees_itself_the_water_and_walls_in_its_own_frame),
        cmocka_unit_test(rivals_come_nearest_first_unless_bikes_are_independent),
        cmocka_unit_test(in_a_crowd_the_nearest_are_seen_and_the_lower_slot_wins_a_tie),
        cmocka_unit_test(an_entrant_sees_its_next_gates),
        cmocka_unit_test(an_entrant_sees_what_is_left_of_its_race),
        cmocka_unit_test(an_entrant_sees_a_rescue_coming),
        cmocka_unit_test(the_nearest_pads_that_are_not_behind_are_seen),
        cmocka_unit_test(the_route_and_the_ranges_agree_with_their_own_calls_all_round_a_lap),
        cmocka_unit_test(a_large_field_sees_floats_and_platforms_as_rays_do),
        cmocka_unit_test(a_list_of_the_wrong_length_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
