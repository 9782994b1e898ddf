/* Bad seas are refused by name, and the worst that are accepted stay finite. */
#include "water/water_fixture.h"

static void check_refused(const HsimSeaDef *sea, const char *message)
{
    HsimTrackDef def = hsim_track_def();
    def.sea = *sea;
    HsimError error;
    assert_null(hsim_track_create(&def, &error));
    assert_int_equal(error.status,
                     strstr(message, "at most") ? HSIM_ERROR_LIMIT : HSIM_ERROR_BAD_TRACK);
    assert_contains(error.message, message);
    assert_null(hsim_track_create(&def, NULL));
}

#define assert_refused(change, message)                                                            \
    do {                                                                                           \
        HsimSeaDef sea = busy_sea();                                                               \
        HsimWaveZone zones[] = {sea.zones[0], sea.zones[1]};                                       \
        HsimWaveStamp stamps[] = {sea.stamps[0], sea.stamps[1]};                                   \
        HsimLapWeather lap = {true, 4, 5};                                                         \
        sea.zones = zones;                                                                         \
        sea.stamps = stamps;                                                                       \
        sea.lap_weather = &lap;                                                                    \
        sea.lap_weather_count = 1;                                                                 \
        (change);                                                                                  \
        check_refused(&sea, message);                                                              \
    } while (0)

static void a_bad_member_is_named(void **state)
{
    (void)state;
    assert_refused(sea.wave_count = 17, "sea.waves: wanted at most 16, found 17");
    assert_refused(sea.zone_count = 33, "sea.zones: wanted at most 32, found 33");
    assert_refused(sea.stamp_count = 33, "sea.stamps: wanted at most 32, found 33");
    assert_refused(sea.stamps = NULL, "sea.stamps: wanted a pointer");
    assert_refused(sea.waves[3].wavelength = 0, "sea.waves[3].wavelength: wanted");
    assert_refused(sea.level = NAN, "sea.level: wanted a finite number");
    assert_refused(sea.state.beaufort = 13, "sea.state.beaufort: wanted a number from 0 to 12");
    assert_refused(sea.tide_period = 1e-300, "sea.tide_period: wanted");
    assert_refused(zones[1].blend_radius = 0, "sea.zones[1].blend_radius: wanted");
    assert_refused(zones[0].surge_period = 0, "sea.zones[0].surge_period: wanted");
    assert_refused(stamps[1].period = -1, "sea.stamps[1].period: wanted");
    assert_refused((stamps[0].x1 = 30, stamps[0].z1 = -45),
                   "sea.stamps[0].x1: wanted the two ends");
    assert_refused(lap.transition = -1, "sea.lap_weather[0].transition: wanted");
}

static void a_bad_spectrum_is_named_and_changes_nothing(void **state)
{
    (void)state;
    HsimSeaDef sea = hsim_sea_def();
    HsimError error;
    HsimSpectrumDef spectrum = hsim_spectrum_def(HSIM_SPECTRUM_PRESET_COUNT);
    assert_int_equal(hsim_sea_set_spectrum(&sea, &spectrum, &error), HSIM_ERROR_BAD_ARGUMENT);
    assert_contains(error.message, "spectrum.preset");
    spectrum = hsim_spectrum_def(HSIM_SPECTRUM_MIXED_SEA);
    spectrum.swell_bias = NAN;
    assert_int_equal(hsim_sea_set_spectrum(&sea, &spectrum, &error), HSIM_ERROR_NOT_FINITE);
    assert_contains(error.message, "spectrum.swell_bias");
    assert_int_equal(hsim_sea_set_spectrum(&sea, NULL, NULL), HSIM_ERROR_BAD_ARGUMENT);
    assert_int_equal(sea.wave_count, 6);
}

/* One end of the range or the other, or anywhere between. */
static double extreme(Random *random, double low, double high)
{
    const uint32_t choice = random_below(random, 3);
    const double share = choice == 2 ? random_between(random, 0, 1) : (double)choice;
    return choice == 1 ? high : low + (high - low) * share;
}

static void fill_with_extremes(const FieldTable *table, char *object, Random *random)
{
    for (const Field *field = table->fields; field < table->fields + table->field_count; field++) {
        for (size_t i = 0; i < field->count; i++) {
            char *item = object + field->offset + i * field_item_size(field);
            const double value = extreme(random, field->min, field->max);
            if (field->type == FIELD_STRUCT)
                fill_with_extremes(field->members, item, random);
            else if (field->type == FIELD_FLOAT)
                memcpy(item, &(float){(float)value}, sizeof(float));
            else
                memcpy(item, &(uint32_t){(uint32_t)value}, sizeof(uint32_t));
        }
    }
}

static WaterFixture extreme_sea(Random *r)
{
    HsimSeaDef sea = busy_sea();
    sea.wave_count = HSIM_MAX_WAVES;
    for (HsimWave *wave = sea.waves; wave < sea.waves + HSIM_MAX_WAVES; wave++) {
        *wave = (HsimWave){.dir_x = 2, .dir_z = -2, .speed = 200, .phase = 1e6};
        wave->amplitude = extreme(r, 0, 100);
        wave->wavelength = extreme(r, 0.25, 1e4);
        wave->q_base = extreme(r, 0, 10);
    }
    static HsimWaveZone zone = {.half_width = 50, .half_depth = 2e4, .surge_period = 0.01};
    zone.blend_radius = extreme(r, 0.01, 1e4);
    zone.height_mult = extreme(r, 0, 20);
    zone.freq_mult = extreme(r, 0.01, 10);
    zone.surge_amplitude = extreme(r, 0, 100);
    static HsimWaveStamp stamp = {.x0 = -1e4, .x1 = 1e4, .amplitude = 100};
    stamp.width = extreme(r, 0.01, 1e4);
    stamp.period = extreme(r, 0.01, 1e9);
    stamp.speed = extreme(r, 0.01, 200);
    stamp.approach = extreme(r, 0.01, 1e4);
    sea.zones = &zone;
    sea.stamps = &stamp;
    sea.zone_count = sea.stamp_count = 1;
    sea.time_scale = extreme(r, 0, 5);
    sea.set_period = sea.tide_period = 0.01;
    sea.set_depth = 1;
    sea.tide_amplitude = extreme(r, 0, 100);
    return water_fixture_open(&sea, random_below(r, 8) == 0 ? &BEACH : NULL, HSIM_SIMD_WIDEST);
}

static float clamp_to_world(float coordinate)
{
    return clamp_f(coordinate, -HSIM_WORLD_LIMIT_M, HSIM_WORLD_LIMIT_M);
}

static void the_worst_seas_and_states_stay_finite_and_in_range(void **state)
{
    (void)state;
    Random random = {.seed = 4};
    for (int round = 0; round < 150; round++) {
        WaterFixture fixture = extreme_sea(&random);
        fixture.tick = (uint64_t)extreme(&random, 0, (double)HSIM_MAX_TICK);
        fill_with_extremes(&hsim_weather_fields, (char *)&fixture.weather, &random);
        fill_with_extremes(&hsim_splashes_fields, (char *)&fixture.splashes, &random);
        for (uint32_t slot = 0; slot < FIXTURE_TRAILS; slot++) {
            Trail *trail = &fixture.trails[slot];
            fill_with_extremes(&hsim_trail_fields, (char *)trail, &random);
            water_fixture_feed(&fixture, slot, clamp_to_world(trail->x[slot % 3]),
                               clamp_to_world(trail->z[0]), (float)(slot % 2), 500);
            assert_ok(hsim_fields_check(&hsim_trail_fields, trail, "trail", NULL));
        }
        water_fixture_refresh(&fixture);
        for (int i = 0; i < 40; i++) {
            const double reach = i % 2 ? 100 : HSIM_WORLD_LIMIT_M;
            const float x = (float)extreme(&random, -reach, reach);
            const float z = (float)extreme(&random, -reach, reach);
            float found[4];
            water_fixture_sample(&fixture,
                                 &(WaterPoints){1, &x, &z, .height = found, .slope_x = found + 1,
                                                .slope_z = found + 2, .rate = found + 3});
            assert_true(isfinite(found[0] + found[3]));
            assert_true(isfinite(found[1] * found[1] + found[2] * found[2]));
        }
        water_fixture_tick(&fixture);
        assert_ok(hsim_fields_check(&hsim_weather_fields, &fixture.weather, "weather", NULL));
        assert_ok(hsim_fields_check(&hsim_splashes_fields, &fixture.splashes, "splashes", NULL));
        water_fixture_close(&fixture);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bad_member_is_named),
        cmocka_unit_test(a_bad_spectrum_is_named_and_changes_nothing),
        cmocka_unit_test(the_worst_seas_and_states_stay_finite_and_in_range),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
