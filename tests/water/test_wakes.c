/* Wakes and splash rings, and the promise that every vector unit gives the same bits. */
#include "water/wake_fixture.h"

#include "math/geometry.h"

/* Two seconds along Z at 18 m/s. */
static void run_straight(WaterFixture *fixture)
{
    for (int tick = 0; tick <= 120; tick++) {
        if (tick > 0)
            water_fixture_tick(fixture);
        water_fixture_feed(fixture, 0, 0, 0.3f * (float)tick, 1, 18);
    }
    water_fixture_refresh(fixture);
}

static void an_abandoned_wake_dissolves_and_loses_its_source(void **state)
{
    (void)state;
    WaterFixture fixture = flat_sea();
    run_straight(&fixture);
    HsimTrail trail;
    hsim_trail_describe(&fixture.trails[0], &trail);
    assert_memory_equal(&trail.source, &((HsimWakeSource){0, 36, 18, 0, 1}), sizeof trail.source);
    for (int tick = 1; tick <= 21 * TICKS_PER_S; tick++) {
        assert_between(water_fixture_height(&fixture, 0, 27, NO_OWNER), -0.6 * exp(-tick / 180.0),
                       tick < 15 * TICKS_PER_S ? -1e-4 : 0);
        water_fixture_tick(&fixture);
        water_fixture_feed(&fixture, 0, 0, 36, 0, 18);
        water_fixture_refresh(&fixture);
    }
    assert_near(water_fixture_height(&fixture, 0, 27, NO_OWNER), 0, 0);
    assert_int_equal(fixture.water->cache->wakes.count, 0);
    hsim_trail_describe(&fixture.trails[0], &trail);
    assert_near(trail.source.weight, 0, 0);
    water_fixture_close(&fixture);
}

static void nothing_pops_when_a_crumb_drops(void **state)
{
    (void)state;
    WaterFixture fixture = flat_sea();
    float before = 0;
    float lowest = 0;
    for (int tick = 0; tick < 1000; tick++) {
        water_fixture_tick(&fixture);
        water_fixture_feed(&fixture, 0, 0, 0.05f * (float)tick, 1, 18);
        water_fixture_refresh(&fixture);
        const float height = water_fixture_height(&fixture, 0, 5, NO_OWNER);
        assert_near(height, before, 0.02);
        before = height;
        lowest = fminf(lowest, height);
    }
    assert_true(lowest < -0.2f && before == 0);
    water_fixture_close(&fixture);
}

/* Lines, bends and donuts with jumps and teleports, and a few splashes, around (x, z). */
static void churn(WaterFixture *fixture, RefTrail *wanted, float x, float z)
{
    for (int tick = 0; tick < 150; tick++) {
        water_fixture_tick(fixture);
        for (uint32_t slot = 0; slot < FIXTURE_TRAILS; slot++) {
            const float radius = 2.6f + (float)(slot * slot) / 4;
            const float speed = 5.3f + 1.13f * (float)slot;
            const float angle = speed * (float)tick / TICKS_PER_S / radius + (float)slot;
            const float jump = slot == 7 && tick > 100 ? 50 : 0;
            const float at_x = x + radius * (cosf(angle) - cosf((float)slot)) + jump;
            const float at_z = z + radius * (sinf(angle) - sinf((float)slot)) + 3 * (float)slot;
            const float weight = slot % 3 == 1 && tick > 80 && tick < 125 ? 0 : 0.875f;
            water_fixture_feed(fixture, slot, at_x, at_z, weight, speed);
            if (wanted)
                ref_trail_feed(&wanted[slot], tick * fixture->sea->def.time_scale / TICKS_PER_S,
                               at_x, at_z, weight, speed);
        }
        if (tick % 35 == 0)
            assert_true(hsim_splashes_add(&fixture->splashes, fixture->water, NO_OWNER,
                                          x + (float)tick / 5, z, 9));
    }
    water_fixture_refresh(fixture);
}

static void trails_follow_the_reference(void **state)
{
    (void)state;
    WaterFixture fixture = flat_sea();
    RefTrail references[FIXTURE_TRAILS] = {0};
    churn(&fixture, references, 0, 0);
    for (uint32_t slot = 0; slot < FIXTURE_TRAILS; slot++) {
        HsimTrail found;
        hsim_trail_describe(&fixture.trails[slot], &found);
        const HsimTrail wanted = ref_trail_describe(&references[slot], 149.0 / TICKS_PER_S);
        assert_int_equal(found.point_count, wanted.point_count);
        for (uint32_t i = 0; i < found.point_count; i++) {
            assert_near(found.points[i].x, wanted.points[i].x, 1e-4);
            assert_near(found.points[i].z, wanted.points[i].z, 1e-4);
            assert_near(found.points[i].behind, wanted.points[i].behind, 1e-4);
            assert_near(found.points[i].age, wanted.points[i].age, 1e-4);
            assert_near(found.points[i].strength, wanted.points[i].strength, 1e-5);
        }
    }
    water_fixture_close(&fixture);
}

static void check_marks_around(float x, float z)
{
    const HsimSeaDef sea = hsim_sea_def();
    WaterFixture fixture = water_fixture_open(&sea, NULL, HSIM_SIMD_WIDEST);
    fixture.tick = 1000000000;
    churn(&fixture, NULL, x, z);
    HsimTrail trails[FIXTURE_TRAILS];
    for (uint32_t i = 0; i < FIXTURE_TRAILS; i++)
        hsim_trail_describe(&fixture.trails[i], &trails[i]);
    RefRing rings[5];
    for (size_t i = 0; i < COUNT_OF(rings); i++)
        rings[i] = (RefRing){x + 7.0 * (double)i, z, 0.36, (149 - 35.0 * (double)i) / TICKS_PER_S};
    const RefSea calm = {&sea, (double)fixture.tick / TICKS_PER_S, .rings = rings, .ring_count = 5};

    static WaterReadings r;
    scatter(&r, x, z, 35);
    read_in_runs(&r, &fixture, POINTS, true);
    int in_wakes = 0;
    int on_creases = 0;
    for (int i = 0; i < POINTS; i++) {
        RefSea reference = calm;
        reference.trails = trails;
        reference.trail_count = FIXTURE_TRAILS;
        reference.own_trail = r.owner[i] == NO_OWNER ? NULL : &trails[r.owner[i]];
        const RefSample wanted = ref_sample(&reference, r.x[i], r.z[i]);
        assert_near(r.height[i], wanted.height, MILLIMETRE);
        assert_near(r.rate[i], wanted.rate, 0.005);
        on_creases += !(degrees_between(normal_of_slope(r.slope_x[i], r.slope_z[i]), &wanted) < 2);
        in_wakes += fabs(wanted.height - ref_height(&calm, r.x[i], r.z[i])) > 0.01;
    }
    assert_in_range(in_wakes, POINTS / 4, POINTS);
    assert_in_range(on_creases, 0, POINTS / 200);
    water_fixture_close(&fixture);
}

static void wakes_and_rings_match_the_reference_near_and_far(void **state)
{
    (void)state;
    check_marks_around(0, 0);
    check_marks_around(-9800, 9800);
}

static void a_point_has_the_same_bits_on_every_unit_and_in_any_company(void **state)
{
    (void)state;
    const HsimSeaDef sea = busy_sea();
    const size_t runs[] = {POINTS, 1, 2, 5, 17, 40, 257};
    static WaterReadings wanted;
    static WaterReadings found;
    for (HsimSimd simd = HSIM_SIMD_SCALAR; simd < HSIM_SIMD_COUNT; simd++) {
        if (!hsim_simd_available(simd))
            continue;
        WaterFixture fixture = water_fixture_open(&sea, &BEACH, simd);
        churn(&fixture, NULL, 20, -30);
        if (simd == HSIM_SIMD_SCALAR) {
            scatter(&wanted, 30, -25, 100);
            read_in_runs(&wanted, &fixture, 1, true);
        }
        for (size_t i = 0; i < 2 * COUNT_OF(runs); i++) {
            found = wanted;
            memset(found.height, 0xFF, sizeof found.height);
            read_in_runs(&found, &fixture, runs[i / 2], i % 2);
            assert_memory_equal(&found, &wanted, sizeof found);
        }
        water_fixture_close(&fixture);
    }
}

/* The table is within 0.18 mm, and the rounding of the projection adds up to 0.1 mm. */
static void the_amplitude_table_holds_along_the_wake_at_any_time(void **state)
{
    (void)state;
    WaterFixture fixture = flat_sea();
    for (int run = 0; run < 20; run++) {
        run_straight(&fixture);
        const double time = (double)fixture.tick / TICKS_PER_S;
        HsimTrail trail;
        hsim_trail_describe(&fixture.trails[0], &trail);
        for (int i = 0; i < 600; i++) {
            const float z = 36 - 0.05f * (float)i;
            assert_near(water_fixture_height(&fixture, 0, z, NO_OWNER),
                        ref_wake_height(&trail, time, 0, z, false), 0.3 * MILLIMETRE);
        }
    }
    water_fixture_close(&fixture);
}

static void stale_wakes_are_laid_out_by_one_sample_and_no_other_waits_for_it(void **state)
{
    (void)state;
    WaterFixture fixture = flat_sea();
    run_straight(&fixture);
    WakeCache *cache = fixture.water->cache;
    const float wanted = water_fixture_height(&fixture, 0, 27, NO_OWNER);
    assert_true(wanted < -0.2f);

    cache->wakes.count = 0;
    cache->state = LAYOUT_UNDER_WAY;
    assert_near(water_fixture_height(&fixture, 0, 27, NO_OWNER), wanted, 0);
    assert_true(cache->state == LAYOUT_UNDER_WAY && cache->wakes.count == 0);

    cache->state = LAYOUT_STALE;
    assert_near(water_fixture_height(&fixture, 0, 27, NO_OWNER), wanted, 0);
    assert_true(cache->state == LAYOUT_READY && cache->wakes.count == 1);
    water_fixture_close(&fixture);
}

static void a_sample_that_does_not_wait_sums_any_number_of_wakes_to_the_same_bits(void **state)
{
    (void)state;
    _Static_assert(FIXTURE_TRAILS > MAX_LANES, "they are laid out in several parts");
    WaterFixture fixture = flat_sea();
    static RefTrail references[FIXTURE_TRAILS];
    churn(&fixture, references, 0, 0);
    static WaterReadings cached, uncached;
    scatter(&cached, 0, 0, 35);
    uncached = cached;
    read_in_runs(&cached, &fixture, POINTS, true);
    assert_true(fixture.water->cache->wakes.count > MAX_LANES);

    fixture.water->cache->wakes.count = 0;
    fixture.water->cache->state = LAYOUT_UNDER_WAY;
    read_in_runs(&uncached, &fixture, POINTS, true);
    assert_memory_equal(&uncached, &cached, sizeof cached);
    water_fixture_close(&fixture);
}

static void a_trail_along_a_gap_longer_than_itself_has_no_strength_in_the_gap(void **state)
{
    (void)state;
    static const HsimTrailPoint LONG_JUMP[] = {
        {0, 0, 0, 3, 1}, {0, 2, 0, 2, 1}, {0, 40, 0, 1, 1}, {0, 42.5f, 0, 0, 1}};
    const Trail along = hsim_trail_along(LONG_JUMP, COUNT_OF(LONG_JUMP));
    for (uint32_t i = 0; i < HSIM_TRAIL_POINTS; i++)
        assert_near(along.strength[i], along.z[i] > 41, 0);
}

static void a_trail_along_uneven_points_has_even_crumbs_and_no_strength_in_a_gap(void **state)
{
    (void)state;
    static const HsimTrailPoint POINTS_WITH_A_GAP[] = {{0, 0, 0, 3, 1},      {0, 2, 0, 2, 1},
                                                       {0, 4, 0, 1, 1},      {0, 15, 0, 0.5f, 1},
                                                       {0, 17, 0, 0.25f, 1}, {0, 18.5f, 0, 0, 1}};
    const Trail along = hsim_trail_along(POINTS_WITH_A_GAP, COUNT_OF(POINTS_WITH_A_GAP));
    HsimTrail trail;
    hsim_trail_describe(&along, &trail);
    assert_int_equal(trail.point_count, 11);
    for (uint32_t i = 0; i < 10; i++) {
        assert_near(trail.points[i].z, 2 * i, 1e-5);
        assert_near(trail.points[i].strength, i == 1 || i == 2 || i > 7, 0);
    }
    assert_near(trail.points[2].age, 1, 0);
    assert_near(trail.points[10].z, 18.5, 0);
}

static void a_whole_tick_of_lag_gives_the_water_of_the_tick_before(void **state)
{
    (void)state;
    const HsimSeaDef sea = busy_sea();
    WaterFixture fixture = water_fixture_open(&sea, &BEACH, HSIM_SIMD_WIDEST);
    hsim_weather_change(&fixture.weather, &(HsimSeaState){7, 1, 1, 0.3f}, 10, TICKS_PER_S);
    hsim_splashes_add(&fixture.splashes, fixture.water, NO_OWNER, 30, 5, 9);
    float before = 0;
    for (int tick = 0; tick < 200; tick++) {
        water_fixture_tick(&fixture);
        water_fixture_feed(&fixture, 0, 0.31f * (float)tick, 0, 1, 18.6f);

        WaterFixture lagging = fixture;
        lagging.trails[0] =
            hsim_trail_before(&fixture.trails[0], 1.0f / TICKS_PER_S, fixture.water->tick_s);
        water_fixture_refresh(&lagging);
        hsim_sea_frame(&fixture.water->frame, fixture.sea,
                       &(FrameTime){fixture.tick, 0, TICKS_PER_S, 1}, &fixture.weather,
                       &fixture.splashes);
        hsim_water_lay_out_wakes(fixture.water);
        if (tick > 0)
            assert_near(water_fixture_height(&lagging, 21, 1, NO_OWNER), before, 2 * MILLIMETRE);
        water_fixture_refresh(&fixture);
        before = water_fixture_height(&fixture, 21, 1, NO_OWNER);
    }
    water_fixture_close(&fixture);
}

static void every_bike_of_a_full_world_lays_a_wake(void **state)
{
    (void)state;
    HsimWorldDef def = hsim_world_def();
    def.max_bikes = HSIM_MAX_BIKES;
    HsimWorld *world = make_world(&def);
    HsimBikeId bikes[HSIM_MAX_BIKES];
    for (uint32_t i = 0; i < HSIM_MAX_BIKES; i++) {
        HsimBikeDef racer = hsim_bike_def(HSIM_BIKE_RACER);
        racer.pose.position.x = 5 * (float)i;
        racer.velocity.z = 20;
        bikes[i] = add_bike(world, &racer);
    }
    assert_ok(hsim_world_step(world, 100));
    static HsimTrail trails[HSIM_MAX_BIKES];
    for (uint32_t i = 0; i < HSIM_MAX_BIKES; i++)
        assert_ok(hsim_bike_get_trail(world, bikes[i], &trails[i]));

    const HsimSeaDef sea = hsim_sea_def();
    const RefSea wanted = {&sea, 100.0 / TICKS_PER_S, .trails = trails,
                           .trail_count = HSIM_MAX_BIKES};
    for (const HsimTrail *trail = trails; trail < trails + HSIM_MAX_BIKES; trail++) {
        const HsimTrailPoint at = trail->points[trail->point_count - 3];
        assert_true(ref_wake_height(trail, wanted.seconds, at.x, at.z, false) < -0.005);
        assert_near(hsim_water_height(world, at.x, at.z), ref_height(&wanted, at.x, at.z),
                    MILLIMETRE);
    }
    hsim_world_destroy(world);
}

static float largest_height(const HsimWorld *world)
{
    static WaterReadings r;
    scatter(&r, 0, -25, 15);
    assert_ok(hsim_water_heights(world, r.x, r.z, r.height, POINTS, NULL));
    float largest = 0;
    for (int i = 0; i < POINTS; i++) {
        assert_true(isfinite(r.height[i]));
        largest = fmaxf(largest, fabsf(r.height[i]));
    }
    return largest;
}

static void half_an_hour_of_circling_builds_nothing_up_and_then_settles(void **state)
{
    (void)state;
    HsimSeaDef sea = hsim_sea_def();
    sea.wave_count = 0;
    HsimTrack *track = sea_track(&sea, NULL);
    HsimWorldDef def = hsim_world_def();
    def.track = track;
    def.bike_contacts = false;
    HsimWorld *world = make_world(&def);
    HsimBikeId bikes[8];
    for (uint32_t i = 0; i < COUNT_OF(bikes); i++) {
        const HsimBikeDef racer = hsim_bike_def(HSIM_BIKE_RACER);
        bikes[i] = add_bike(world, &racer);
        assert_ok(
            hsim_bike_set_pose(world, bikes[i], &(HsimPose){{0, 1.2f, 0}, (float)i, 0, 0}, NULL));
        const HsimControlIntent donut = {.throttle = 0.55f + 0.02f * (float)i, .steer = 1};
        assert_ok(hsim_bike_set_intent(world, bikes[i], &donut));
    }
    for (int second = 0; second < 30 * 60; second += 5) {
        assert_ok(hsim_world_step(world, 5 * TICKS_PER_S));
        assert_between(largest_height(world), 0.1, 1);
    }
    for (uint32_t i = 0; i < COUNT_OF(bikes); i++)
        assert_ok(hsim_bike_set_intent(world, bikes[i], &(HsimControlIntent){.brake = 1}));
    assert_ok(hsim_world_step(world, 120 * TICKS_PER_S));
    assert_between(largest_height(world), 0, MILLIMETRE);
    hsim_world_destroy(world);
    hsim_track_destroy(track);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_amplitude_table_holds_along_the_wake_at_any_time),
        cmocka_unit_test(stale_wakes_are_laid_out_by_one_sample_and_no_other_waits_for_it),
        cmocka_unit_test(a_sample_that_does_not_wait_sums_any_number_of_wakes_to_the_same_bits),
        cmocka_unit_test(a_trail_along_a_gap_longer_than_itself_has_no_strength_in_the_gap),
        cmocka_unit_test(a_trail_along_uneven_points_has_even_crumbs_and_no_strength_in_a_gap),
        cmocka_unit_test(an_abandoned_wake_dissolves_and_loses_its_source),
        cmocka_unit_test(nothing_pops_when_a_crumb_drops),
        cmocka_unit_test(trails_follow_the_reference),
        cmocka_unit_test(wakes_and_rings_match_the_reference_near_and_far),
        cmocka_unit_test(a_point_has_the_same_bits_on_every_unit_and_in_any_company),
        cmocka_unit_test(a_whole_tick_of_lag_gives_the_water_of_the_tick_before),
        cmocka_unit_test(every_bike_of_a_full_world_lays_a_wake),
        cmocka_unit_test(half_an_hour_of_circling_builds_nothing_up_and_then_settles),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
