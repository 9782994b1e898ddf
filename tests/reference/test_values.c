/* The oracle is held to known values, and to cases simple enough to work out on paper. */
#include "support/support.h"

#include "reference.h"

#define BAND 2e-6
#define FOUR_DIGITS 1e-4

static void check_sample(const HsimSeaDef *def, double height, double normal_x, double normal_z,
                         double rate, double derivative_band)
{
    const RefSample sample = ref_sample(&(RefSea){.def = def, .seconds = 12.5}, 10, -20);
    assert_near(sample.height, height, BAND);
    assert_near(sample.normal_x, normal_x, derivative_band);
    assert_near(sample.normal_z, normal_z, derivative_band);
    assert_near(sample.rate, rate, derivative_band);
}

/* The known derivatives are those of the exact inverse map, which four steps only approach. */
static void the_default_bank_has_its_known_values(void **state)
{
    (void)state;
    HsimSeaDef def = hsim_sea_def();
    check_sample(&def, -0.954283, -0.041365, 0.030488, 0.412808, 1e-5);
    def.state.swell_scale = 3.2f;
    def.state.chop_scale = 0.9f;
    check_sample(&def, -2.357392, -0.023773, 0.055447, 0.826394, 1e-4);
}

static void a_spectrum_has_its_known_values(void **state)
{
    (void)state;
    HsimSeaDef def = hsim_sea_def();
    const HsimSpectrumDef spectrum = hsim_spectrum_def(HSIM_SPECTRUM_OPEN_SWELL);
    ref_spectrum(&def, &spectrum);
    assert_near(def.waves[0].wavelength, 118.434169, BAND);
    assert_near(def.waves[0].amplitude, 0.1269754, BAND);
    assert_near(def.waves[0].phase, 1.7662254, BAND);
    assert_near(def.waves[0].q_base, 0.2393000, BAND);

    def.state.beaufort = 2;
    def.level = 0.3;
    def.set_period = 60;
    def.set_depth = 0.3;
    assert_near(ref_height(&(RefSea){.def = &def, .seconds = 12.5}, 10, -20), 0.557881, BAND);
}

static HsimTrail straight_trail(void)
{
    RefTrail trail = {0};
    for (int tick = 1; tick <= 120; tick++) {
        ref_trail_feed(&trail, tick / 60.0, 0, 0.3 * tick, ref_wake_weight(0.5), 18);
    }
    return ref_trail_describe(&trail, 2);
}

static void a_straight_wake_has_its_known_values(void **state)
{
    (void)state;
    const HsimTrail trail = straight_trail();
    assert_near(ref_wake_height(&trail, 2, 4, 27, false), 0.2545, FOUR_DIGITS);
    assert_near(ref_wake_height(&trail, 2, 0, 27, false), -0.2562, FOUR_DIGITS);
}

static void a_circular_wake_has_its_known_values(void **state)
{
    (void)state;
    RefTrail path = {0};
    for (int tick = 1; tick <= 240; tick++) {
        ref_trail_feed(&path, tick / 60.0, 2.4 * cos(tick / 20.0), 2.4 * sin(tick / 20.0), 1, 18);
    }
    const HsimTrail trail = ref_trail_describe(&path, 4);
    assert_near(ref_wake_height(&trail, 4, 0, 0, false), -0.1729, 1e-3);
    assert_near(ref_wake_height(&trail, 4, 6, 0, false), -0.0221, 1e-3);
    assert_near(ref_wake_height(&trail, 4, 0, 0, true), -0.1739, 1e-3);
    assert_near(ref_wake_height(&trail, 4, 6, 0, true), 0.1063, 1e-3);
}

static void a_bike_passes_over_only_its_newest_wake(void **state)
{
    (void)state;
    const HsimTrail trail = straight_trail();
    assert_true(ref_wake_height(&trail, 2, 0, 34, false) < -0.1);
    assert_near(ref_wake_height(&trail, 2, 0, 34, true), 0, 0);
    assert_near(ref_wake_height(&trail, 2, 0, 20, true), ref_wake_height(&trail, 2, 0, 20, false),
                BAND);
}

/* Falls 1 m in 10 along X from a waterline at x = 0, and ends 6 m down. An arch spans it. */
static RefShore *bake_beach(void)
{
    static const HsimVec3 CORNERS[] = {
        {-20, 2, -50}, {60, -6, -50}, {60, -6, 50}, {-20, 2, -50}, {60, -6, 50},
        {-20, 2, 50},  {10, 7, -40},  {50, 7, 0},   {10, 7, 40},
    };
    RefShore *shore = ref_shore_bake(CORNERS, 3, &(HsimSeaDef){.tide_amplitude = 1});
    assert_non_null(shore);
    return shore;
}

static void a_beach_bakes_to_its_depth_and_falls_away_at_its_end(void **state)
{
    (void)state;
    RefShore *shore = bake_beach();
    assert_near(ref_shore_sample(shore, 30, 0).depth, 3, 1e-5);
    assert_near(ref_shore_sample(shore, 30, 0).distance, 30, 0.2);
    assert_near(ref_shore_sample(shore, -10, 0).depth, -1, 1e-5);
    assert_near(ref_shore_sample(shore, 61, 0).depth, 7, 0.2);
    assert_near(ref_shore_sample(shore, 100, 0).depth, 46, 0.2);
    free(shore);
}

static void the_tide_floods_a_beach_and_moves_its_surf(void **state)
{
    (void)state;
    RefShore *shore = bake_beach();
    HsimSeaDef def = hsim_sea_def();
    def.tide_amplitude = 1;
    def.tide_period = 40;
    const RefSample dry = ref_sample(&(RefSea){&def, 0, .shore = shore}, -5, 0);
    assert_near(dry.height, 0, 0);
    assert_near(dry.rate, 2 * 3.14159265358979 / 40, BAND);

    /* With no swell, 0.5 m of water at the waterline's distance of 0 carries the least surf. */
    def.wave_count = 0;
    const double phase = 2 * 3.14159265358979 / 9 * 3.5 * 10;
    const double fade = 1 - (3 - 2.0 / 9) / 81;
    assert_near(ref_height(&(RefSea){&def, 10, .shore = shore}, -5, 0),
                1 + 0.7 * 0.35 * fade * (sin(phase) + 0.26 * sin(2 * phase)), 1e-5);
    free(shore);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_default_bank_has_its_known_values),
        cmocka_unit_test(a_spectrum_has_its_known_values),
        cmocka_unit_test(a_straight_wake_has_its_known_values),
        cmocka_unit_test(a_circular_wake_has_its_known_values),
        cmocka_unit_test(a_bike_passes_over_only_its_newest_wake),
        cmocka_unit_test(a_beach_bakes_to_its_depth_and_falls_away_at_its_end),
        cmocka_unit_test(the_tide_floods_a_beach_and_moves_its_surf),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
