/* The wakeless sea, through the public API, against known values and the plain reference. */
#include "water/water_fixture.h"

#define DAY_TICKS (UINT64_C(86400) * TICKS_PER_S)

static void check_known_sample(const HsimSeaDef *sea, const double wanted[4])
{
    HsimTrack *track = sea_track(sea, NULL);
    HsimWorld *world = world_at(track, 750);
    const HsimWaterSample sample = water_at(world, 10, -20);
    assert_near(sample.height, wanted[0], 2e-5);
    assert_near(sample.normal.x, wanted[1], 2e-5);
    assert_near(sample.normal.z, wanted[2], 2e-5);
    assert_near(sample.rate, wanted[3], 1e-4);
    hsim_world_destroy(world);
    hsim_track_destroy(track);
}

static void the_default_bank_has_its_known_values(void **state)
{
    (void)state;
    HsimSeaDef sea = hsim_sea_def();
    check_known_sample(&sea, (double[]){-0.954283, -0.041365, 0.030488, 0.412808});
    sea.state.swell_scale = 3.2f;
    sea.state.chop_scale = 0.9f;
    check_known_sample(&sea, (double[]){-2.357392, -0.023773, 0.055447, 0.826394});
}

static void a_spectrum_has_its_known_values(void **state)
{
    (void)state;
    HsimSeaDef sea = hsim_sea_def();
    const HsimSpectrumDef spectrum = hsim_spectrum_def(HSIM_SPECTRUM_OPEN_SWELL);
    assert_ok(hsim_sea_set_spectrum(&sea, &spectrum, NULL));
    assert_near(sea.waves[0].wavelength, 118.434169, 1e-6);
    assert_near(sea.waves[0].amplitude, 0.1269754, 1e-7);
    assert_near(sea.waves[0].phase, 1.7662254, 1e-7);
    assert_near(sea.waves[0].q_base, 0.2393, 1e-7);

    sea.state.beaufort = 2;
    sea.level = 0.3;
    sea.set_period = 60;
    sea.set_depth = 0.3;
    HsimTrack *track = sea_track(&sea, NULL);
    HsimWorld *world = world_at(track, 750);
    assert_near(hsim_water_height(world, 10, -20), 0.557881, 2e-5);
    hsim_world_destroy(world);
    hsim_track_destroy(track);
}

static HsimSpectrumDef random_spectrum(Random *random)
{
    HsimSpectrumDef def = hsim_spectrum_def(random_below(random, HSIM_SPECTRUM_PRESET_COUNT));
    def.seed = random_below(random, 1000000);
    def.wave_count = 4 + random_below(random, 13);
    def.peak_wavelength *= random_between(random, 0.7f, 1.4f);
    def.swell_bias = random_between(random, 0.1f, 0.9f);
    return def;
}

static void spectra_match_the_reference(void **state)
{
    (void)state;
    Random random = {.seed = 1};
    for (int i = 0; i < 200; i++) {
        const HsimSpectrumDef spectrum = random_spectrum(&random);
        HsimSeaDef found = hsim_sea_def();
        HsimSeaDef wanted = found;
        assert_ok(hsim_sea_set_spectrum(&found, &spectrum, NULL));
        ref_spectrum(&wanted, &spectrum);
        assert_int_equal(found.wave_count, spectrum.wave_count);
        for (uint32_t w = 0; w < found.wave_count; w++) {
            double numbers[2][sizeof(HsimWave) / sizeof(double)];
            memcpy(numbers[0], &found.waves[w], sizeof(HsimWave));
            memcpy(numbers[1], &wanted.waves[w], sizeof(HsimWave));
            for (size_t n = 0; n < COUNT_OF(numbers[0]); n++)
                assert_near(numbers[0][n], numbers[1][n], 1e-9);
        }
    }
}

/* The largest differences from the reference, and how many points were creases. */
typedef struct SeaErrors {
    double height, degrees, rate;
    int creases;
} SeaErrors;

/* Whether the reference's own slope jumps within 2 mm. */
static bool is_crease(const RefSea *sea, double x, double z)
{
    const RefSample before = ref_sample(sea, x - 0.002, z - 0.002);
    const RefSample after = ref_sample(sea, x + 0.002, z + 0.002);
    return hypot(before.slope_x - after.slope_x, before.slope_z - after.slope_z) > 0.02;
}

static SeaErrors compare(const HsimSeaDef *sea, const Coast *coast, uint64_t tick, float reach,
                         int count, bool three_steps)
{
    HsimTrack *track = sea_track(sea, coast);
    HsimWorld *world = world_at(track, tick);
    RefShore *shore = coast ? ref_shore_bake(coast->corners, coast->triangle_count, sea) : NULL;
    const RefSea reference = {.def = sea,
                              .seconds = (double)tick / TICKS_PER_S,
                              .shore = shore,
                              .three_steps = three_steps};
    Random random = {.seed = tick};
    SeaErrors errors = {0};
    for (int i = 0; i < count; i++) {
        const float x = random_between(&random, -reach, reach);
        const float z = random_between(&random, -reach, reach);
        const HsimWaterSample found = water_at(world, x, z);
        const RefSample wanted = ref_sample(&reference, x, z);
        const double degrees = degrees_between(found.normal, &wanted);
        assert_true(isfinite(found.height + found.rate + degrees));
        errors.height = fmax(errors.height, fabs(found.height - wanted.height));
        if (degrees > 0.5 && is_crease(&reference, x, z)) {
            errors.creases++;
            continue;
        }
        errors.degrees = fmax(errors.degrees, degrees);
        errors.rate = fmax(errors.rate, fabs(found.rate - wanted.rate));
    }
    free(shore);
    hsim_world_destroy(world);
    hsim_track_destroy(track);
    return errors;
}

static void the_default_sea_is_as_exact_far_and_late_as_at_the_start(void **state)
{
    (void)state;
    const HsimSeaDef sea = hsim_sea_def();
    const uint64_t ticks[] = {0, DAY_TICKS, 1000000000, HSIM_MAX_TICK};
    for (size_t i = 0; i < COUNT_OF(ticks); i++) {
        const SeaErrors errors = compare(&sea, NULL, ticks[i], HSIM_WORLD_LIMIT_M, 2000, true);
        assert_between(errors.height, 0, 0.1 * MILLIMETRE);
        assert_between(errors.degrees, 0, 0.1);
        assert_between(errors.rate, 0, 0.005);
        assert_int_equal(errors.creases, 0);
    }
}

/* The default sea is gentle enough for three steps, and Beaufort 5 needs all four. */
static void a_step_is_left_out_only_where_it_moves_no_height_by_a_millimetre(void **state)
{
    (void)state;
    HsimSeaDef sea = hsim_sea_def();
    const SeaErrors gentle = compare(&sea, NULL, 0, 1000, 2000, false);
    assert_between(gentle.height, 0.05 * MILLIMETRE, MILLIMETRE);
    assert_between(gentle.degrees, 0, 0.1);
    sea.state.beaufort = 5;
    assert_between(compare(&sea, NULL, 0, 1000, 2000, false).height, 0, 0.1 * MILLIMETRE);
}

static void random_seas_match_the_reference_up_to_the_fold_limit(void **state)
{
    (void)state;
    Random random = {.seed = 2};
    for (int i = 0; i < 60; i++) {
        HsimSeaDef sea = hsim_sea_def();
        const HsimSpectrumDef spectrum = random_spectrum(&random);
        if (i % 3 != 0)
            assert_ok(hsim_sea_set_spectrum(&sea, &spectrum, NULL));
        sea.state.beaufort = random_between(&random, 0, 9);
        sea.state.swell_scale = random_between(&random, 0, 3.2f);
        sea.state.chop_scale = random_between(&random, 0, 1.5f);
        sea.state.steepness = i % 2 ? 1.5f : random_between(&random, 0, 1.5f);
        sea.bearing = random_between(&random, -3, 3);
        sea.pinch_angle = random_between(&random, 0, 1.5f);
        sea.time_scale = random_between(&random, 0, 5);
        const uint64_t tick = random_below(&random, 1000000000);
        assert_between(compare(&sea, NULL, tick, HSIM_WORLD_LIMIT_M, 150, false).height, 0,
                       MILLIMETRE);
    }
}

static void every_feature_matches_the_reference_in_height_normal_and_rate(void **state)
{
    (void)state;
    const HsimSeaDef sea = busy_sea();
    /* Not tick 0, at which a surge sets off with a jerk. */
    const uint64_t ticks[] = {1, 777, DAY_TICKS + 1, 1000000000};
    for (size_t i = 0; i < COUNT_OF(ticks); i++) {
        const SeaErrors errors = compare(&sea, &BEACH, ticks[i], 110, 4000, false);
        assert_between(errors.height, 0, MILLIMETRE);
        assert_between(errors.degrees, 0, 2);
        assert_between(errors.rate, 0, 0.1);
        assert_in_range(errors.creases, 0, 10);
    }
}

/* Between points 1 cm apart on a line through all that is within 130 m of the origin. */
static float largest_step(const HsimWorld *world, float offset, bool along_x)
{
    enum {
        COUNT = 26000
    };
    static float along[COUNT], across[COUNT], heights[COUNT];
    for (int i = 0; i < COUNT; i++) {
        along[i] = 0.01f * (float)i - 130;
        across[i] = offset;
    }
    assert_ok(hsim_water_heights(world, along_x ? along : across, along_x ? across : along, heights,
                                 COUNT, NULL));
    float largest = 0;
    for (int i = 1; i < COUNT; i++)
        largest = fmaxf(largest, fabsf(heights[i] - heights[i - 1]));
    return largest;
}

static void zones_shorelines_cliffs_and_the_end_of_the_ground_make_no_step(void **state)
{
    (void)state;
    const HsimSeaDef sea = busy_sea();
    HsimTrack *track = sea_track(&sea, &BEACH);
    const uint64_t ticks[] = {0, 400, DAY_TICKS};
    for (size_t i = 0; i < COUNT_OF(ticks); i++) {
        HsimWorld *world = world_at(track, ticks[i]);
        for (int offset = -66; offset < 110; offset += 11) {
            assert_between(largest_step(world, (float)offset, true), 0, 0.02);
            assert_between(largest_step(world, (float)offset, false), 0, 0.02);
        }
        hsim_world_destroy(world);
    }
    hsim_track_destroy(track);
}

static void water_lies_flat_over_land_unless_the_shore_is_off(void **state)
{
    (void)state;
    HsimSeaDef sea = busy_sea();
    sea.tide_amplitude = 0;
    for (int shore = 0; shore < 2; shore++) {
        sea.shore = shore;
        HsimTrack *track = sea_track(&sea, &BEACH);
        HsimWorld *world = world_at(track, 0);
        double highest = 0;
        for (int tick = 0; tick < 600; tick++) {
            assert_ok(hsim_world_step(world, 1));
            highest = fmax(highest, fabs(hsim_water_height(world, -5, -25) - sea.level));
        }
        assert_between(highest, shore ? 0 : 0.5, shore ? 0 : 5);
        hsim_world_destroy(world);
        hsim_track_destroy(track);
    }
}

/* Worked out on paper, so it does not share the reference's reading of the shore. */
static double height_on_a_beach(double x, double depth, double from_land, double seconds)
{
    const double swell = 1.5;
    const double shoaling =
        depth >= 14 ? 1 : fmin(fmin(pow(14 / depth, 0.25), 1.3), 0.78 * depth / swell);
    const double u = fmin(depth / 4.5, 1);
    const double surf = fmin(0.7 * swell / 2.72, 0.5 * depth) * (1 - u * u * (3 - 2 * u));
    const double phase = TAU / 9 * (from_land + 3.5 * seconds);
    return shoaling * swell * sin(TAU / 50 * (x - 8 * seconds)) +
           surf * (sin(phase) + 0.26 * sin(2 * phase));
}

static void on_any_beach_up_to_1_in_1_the_swell_shoals_and_breaks_by_its_true_depth(void **state)
{
    (void)state;
    HsimSeaDef sea = hsim_sea_def();
    sea.waves[0] = (HsimWave){.dir_x = 1, .amplitude = 1.5, .wavelength = 50, .speed = 8};
    sea.wave_count = 1;
    sea.bearing = 0;
    /* With their margins the cells are 0.5 m wide, and the last dry one lies at x = -0.25. */
    const float inland = -20, offshore = 220, last_dry = -0.25f;
    static const float FALLS[] = {0.02f, 0.1f, 0.5f, 1};
    for (const float *fall = FALLS; fall < FALLS + COUNT_OF(FALLS); fall++) {
        const HsimVec3 top = {inland, -inland * *fall, -90},
                       foot = {offshore, -offshore * *fall, 90};
        const HsimVec3 corners[] = {top,  {foot.x, foot.y, top.z}, foot, top,
                                    foot, {top.x, top.y, foot.z}};
        HsimTrack *track = sea_track(&sea, &(Coast){corners, 2});
        HsimWorld *world = world_at(track, 777);
        for (int step = 1; step < 800; step++) {
            const float x = 0.27f * (float)step;
            assert_near(hsim_water_height(world, x, 7),
                        height_on_a_beach(x, x * *fall, x - last_dry, 777.0 / TICKS_PER_S),
                        0.1 * MILLIMETRE);
        }
        hsim_world_destroy(world);
        hsim_track_destroy(track);
    }
}

static void a_seed_shifts_the_waves(void **state)
{
    (void)state;
    const uint64_t seeds[] = {0, 1, 2, 1};
    float heights[COUNT_OF(seeds)];
    for (size_t i = 0; i < COUNT_OF(seeds); i++) {
        HsimWorldDef def = hsim_world_def();
        def.seed = seeds[i];
        HsimWorld *world = make_world(&def);
        heights[i] = hsim_water_height(world, 3, 4);
        hsim_world_destroy(world);
    }
    assert_true(heights[0] != heights[1] && heights[1] != heights[2] && heights[1] == heights[3]);
}

static void a_change_of_sea_state_is_smooth_and_shows_in_the_rate(void **state)
{
    (void)state;
    HsimWorldDef def = hsim_world_def();
    def.tick_rate = 240;
    HsimWorld *world = make_world(&def);
    const HsimSeaState storm = {6, 2.5f, 0.5f, 0.6f};
    assert_ok(hsim_world_set_sea_state(world, &storm, 1, NULL));
    HsimWaterSample before = water_at(world, 10, -20);
    for (int tick = 0; tick < 250; tick++) {
        assert_ok(hsim_world_step(world, 1));
        const HsimWaterSample after = water_at(world, 10, -20);
        assert_near((after.height - before.height) * 240, (after.rate + before.rate) / 2, 0.03);
        before = after;
    }
    HsimSeaState now;
    assert_ok(hsim_world_get_sea_state(world, &now));
    assert_memory_equal(&now, &storm, sizeof now);
    hsim_world_destroy(world);
}

static float beaufort_after(WaterFixture *fixture, uint32_t lap, int ticks)
{
    hsim_weather_begin_lap(&fixture->weather, fixture->sea, lap, TICKS_PER_S);
    for (int i = 0; i < ticks; i++)
        water_fixture_tick(fixture);
    return hsim_weather_now(&fixture->weather).beaufort;
}

static void each_lap_brings_its_weather(void **state)
{
    (void)state;
    const HsimLapWeather laps[] = {{true, 2, 5}, {true, 8, 4}, {false, 0, 5}, {true, 1, 0}};
    HsimSeaDef sea = hsim_sea_def();
    sea.lap_weather = laps;
    sea.lap_weather_count = COUNT_OF(laps);
    WaterFixture fixture = water_fixture_open(&sea, NULL, HSIM_SIMD_WIDEST);
    assert_near(beaufort_after(&fixture, 1, 0), 2, 0);
    assert_near(beaufort_after(&fixture, 2, 120), 5, 1e-6);
    assert_near(beaufort_after(&fixture, 3, 600), 5, 1e-6);
    assert_near(beaufort_after(&fixture, 4, 0), 1, 0);
    assert_near(beaufort_after(&fixture, 5, 600), 1, 0);
    water_fixture_close(&fixture);
}

static float beaufort_of(const HsimWorld *world)
{
    HsimSeaState now;
    assert_ok(hsim_world_get_sea_state(world, &now));
    return now.beaufort;
}

static void in_a_race_the_weather_turns_as_the_leader_starts_a_lap(void **state)
{
    (void)state;
    const HsimLapWeather laps[] = {{true, 2, 0}, {true, 5, 0}, {true, 3, 0}};
    HsimTrack *open_sea = make_builtin("open-sea");
    HsimTrackDef def = hsim_track_info(open_sea)->def;
    def.sea.lap_weather = laps;
    def.sea.lap_weather_count = COUNT_OF(laps);
    HsimTrack *track = make_track(&def);
    HsimWorld *world = world_at(track, 0);
    start_mixed_race(world, COUNT_OF(laps));
    HsimRaceProgress leader = {.lap = 1};
    while (hsim_race_in_progress(world)) {
        assert_near(beaufort_of(world), laps[leader.lap - 1].beaufort, 0);
        assert_ok(hsim_world_step(world, 1));
        hsim_race_standings(world, &leader, 1);
    }
    assert_true(leader.finished && beaufort_of(world) == 3);

    start_mixed_race(world, 1);
    assert_ok(hsim_world_step(world, 5 * TICKS_PER_S));
    assert_near(beaufort_of(world), 2, 0);
    hsim_world_destroy(world);
    hsim_track_destroy(track);
    hsim_track_destroy(open_sea);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_default_bank_has_its_known_values),
        cmocka_unit_test(a_spectrum_has_its_known_values),
        cmocka_unit_test(spectra_match_the_reference),
        cmocka_unit_test(the_default_sea_is_as_exact_far_and_late_as_at_the_start),
        cmocka_unit_test(a_step_is_left_out_only_where_it_moves_no_height_by_a_millimetre),
        cmocka_unit_test(random_seas_match_the_reference_up_to_the_fold_limit),
        cmocka_unit_test(every_feature_matches_the_reference_in_height_normal_and_rate),
        cmocka_unit_test(zones_shorelines_cliffs_and_the_end_of_the_ground_make_no_step),
        cmocka_unit_test(water_lies_flat_over_land_unless_the_shore_is_off),
        cmocka_unit_test(on_any_beach_up_to_1_in_1_the_swell_shoals_and_breaks_by_its_true_depth),
        cmocka_unit_test(a_seed_shifts_the_waves),
        cmocka_unit_test(a_change_of_sea_state_is_smooth_and_shows_in_the_rate),
        cmocka_unit_test(each_lap_brings_its_weather),
        cmocka_unit_test(in_a_race_the_weather_turns_as_the_leader_starts_a_lap),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
