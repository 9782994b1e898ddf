/* Which wakes a point is spared: those that cannot reach it, and those that its filter hides. */
#include "water/wake_fixture.h"

/* Makes one wedge in every `period` hold every point that is anywhere near. */
static void turn_cull_off(const Wakes *wakes, uint32_t period)
{
    for (uint32_t i = 0; i < wakes->count; i += period) {
        WakeColumns *columns = &wakes->columns[i / MAX_LANES];
        const uint32_t lane = i % MAX_LANES;
        columns->apex_x[lane] -= 1e5f * columns->axis_x[lane];
        columns->apex_z[lane] -= 1e5f * columns->axis_z[lane];
        columns->front[lane] = columns->own_front[lane] = 0;
        columns->back[lane] = 1e6f;
    }
}

static void lay_random_paths(WaterFixture *fixture, Random *random, float x, float z)
{
    for (uint32_t slot = 0; slot < FIXTURE_TRAILS; slot++) {
        RandomPath path = random_path(random, x, z + 25);
        fixture->trails[slot] = (Trail){0};
        for (uint32_t tick = 2 + random_below(random, 200); tick > 0; tick--) {
            random_path_step(&path, random);
            water_fixture_feed(fixture, slot, path.x, path.z, path.in_air ? 0 : 1, 18);
        }
    }
    water_fixture_refresh(fixture);
}

static void check_cull_on(HsimSimd simd)
{
    WaterFixture fixture = flat_sea_on(simd);
    Random random = {.seed = 5};
    static WaterReadings culled, whole;
    size_t in_wakes = 0;
    for (int round = 0; round < 60; round++) {
        const float centre = round % 2 ? 9800 : 0;
        lay_random_paths(&fixture, &random, centre, -centre);
        scatter(&culled, centre, -centre, 55);
        /* Some rounds have groups like a bike's probes: close together, and with one owner. */
        for (int i = 0; round % 3 == 0 && i < POINTS; i++) {
            const int first = i - i % HSIM_PROBE_COUNT;
            culled.x[i] = culled.x[first] + random_between(&random, -2, 2);
            culled.z[i] = culled.z[first] + random_between(&random, -2, 2);
            culled.owner[i] = culled.owner[first];
        }
        whole = culled;
        read_in_runs(&culled, &fixture, POINTS, true);
        /* First in some wakes only, so that whole batches join a queue that is partly full. */
        for (uint32_t period = 3; period > 0; period /= 2) {
            turn_cull_off(&fixture.water->cache->wakes, period);
            read_in_runs(&whole, &fixture, POINTS, period == 1 || round % 4 < 2);
            assert_memory_equal(culled.height, whole.height, sizeof whole.height);
        }
        assert_memory_equal(&culled, &whole, sizeof whole);
        for (int i = 0; i < POINTS; i++)
            in_wakes += whole.height[i] != 0;
    }
    assert_in_range(in_wakes, 60 * POINTS / 5, 60 * POINTS * 4 / 5);
    water_fixture_close(&fixture);
}

static void the_cull_changes_no_bit(void **state)
{
    (void)state;
    for (HsimSimd simd = HSIM_SIMD_SCALAR; simd < HSIM_SIMD_COUNT; simd++)
        if (hsim_simd_available(simd))
            check_cull_on(simd);
}

/* The odd slots form a group apart. Points of no bike belong with the even ones. */
static bool is_apart(int32_t slot)
{
    return slot != NO_OWNER && slot % 2 == 1;
}

static void check_group_on(HsimSimd simd, bool apart)
{
    WaterFixture fixture = flat_sea_on(simd);
    lay_random_paths(&fixture, &(Random){.seed = 6}, 0, 0);
    HsimFilter filters[FIXTURE_TRAILS];
    for (int32_t slot = 0; slot < FIXTURE_TRAILS; slot++)
        filters[slot] = is_apart(slot) ? (HsimFilter){2, 2} : (HsimFilter){1, 1};
    static WaterReadings filtered, alone;
    scatter(&filtered, 0, 0, 40);
    alone = filtered;
    hsim_water_set_filters(fixture.water, filters);
    read_in_runs(&filtered, &fixture, POINTS, false);

    hsim_water_set_filters(fixture.water, NULL);
    for (int32_t slot = 0; slot < FIXTURE_TRAILS; slot++)
        if (is_apart(slot) != apart)
            fixture.trails[slot] = (Trail){0};
    water_fixture_refresh(&fixture);
    read_in_runs(&alone, &fixture, POINTS, false);
    int in_wakes = 0;
    for (int i = 0; i < POINTS; i++) {
        if (is_apart(alone.owner[i]) == apart) {
            assert_near(filtered.height[i], alone.height[i], 0);
            in_wakes += alone.height[i] != 0;
        }
    }
    assert_true(in_wakes > POINTS / 10);
    water_fixture_close(&fixture);
}

static void a_point_feels_the_wakes_that_its_filter_lets_it_and_no_others(void **state)
{
    (void)state;
    for (HsimSimd simd = HSIM_SIMD_SCALAR; simd < HSIM_SIMD_COUNT; simd++) {
        if (hsim_simd_available(simd)) {
            check_group_on(simd, false);
            check_group_on(simd, true);
        }
    }
}

static void the_quick_test_for_a_lone_bike_never_misses_its_wake(void **state)
{
    (void)state;
    WaterFixture fixture = flat_sea();
    Random random = {.seed = 7};
    int spared = 0, felt = 0;
    for (int round = 0; round < 300; round++) {
        RandomPath path = random_path(&random, 0, 0);
        for (int tick = 0; tick < 100; tick++) {
            random_path_step(&path, &random);
            water_fixture_feed(&fixture, 0, path.x, path.z, 1, 18);
        }
        water_fixture_refresh(&fixture);
        for (int i = 0; i < 100; i++) {
            const float x = path.x + random_between(&random, -8, 8);
            const float z = path.z + random_between(&random, -8, 8);
            const bool may_reach = hsim_own_wake_may_reach(&fixture.trails[0], &x, &z, 1);
            const bool reaches = water_fixture_height(&fixture, x, z, 0) != 0;
            assert_true(may_reach || !reaches);
            spared += !may_reach;
            felt += reaches;
        }
    }
    assert_true(spared > 3000 && felt > 3000);
    water_fixture_close(&fixture);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_cull_changes_no_bit),
        cmocka_unit_test(a_point_feels_the_wakes_that_its_filter_lets_it_and_no_others),
        cmocka_unit_test(the_quick_test_for_a_lone_bike_never_misses_its_wake),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
