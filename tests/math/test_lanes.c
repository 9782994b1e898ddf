/* The lane and dual arithmetic, on every vector unit that the machine has. */
#include "math/lane_checks.h"

#include "math/dual.h"

#define FOR_EACH_UNIT(simd)                                                                        \
    for (HsimSimd simd = HSIM_SIMD_SCALAR; (simd) < HSIM_SIMD_COUNT; (simd)++)                     \
        if (hsim_simd_available(simd))

static void lane_functions_give_the_bits_of_their_scalar_twins(void **state)
{
    (void)state;
    FOR_EACH_UNIT(simd) lane_checks_for(simd)->scalar_twins();
}

static void lane_functions_are_within_their_stated_error_of_libm(void **state)
{
    (void)state;
    FOR_EACH_UNIT(simd) lane_checks_for(simd)->accuracy();
}

static void a_partial_load_or_store_touches_only_its_count(void **state)
{
    (void)state;
    FOR_EACH_UNIT(simd) lane_checks_for(simd)->partial_vectors();
}

static void shuffles_move_the_lanes_that_they_name(void **state)
{
    (void)state;
    FOR_EACH_UNIT(simd) lane_checks_for(simd)->shuffles();
}

static void dual_lanes_match_finite_differences(void **state)
{
    (void)state;
    FOR_EACH_UNIT(simd) lane_checks_for(simd)->derivatives();
}

static void dual_lanes_have_the_same_bits_at_every_width(void **state)
{
    (void)state;
    static float wanted[DUAL_RESULTS][LANE_TRIALS], found[DUAL_RESULTS][LANE_TRIALS];
    lane_checks_for(HSIM_SIMD_SCALAR)->dual_formula(wanted);
    FOR_EACH_UNIT(simd)
    {
        lane_checks_for(simd)->dual_formula(found);
        assert_memory_equal(found, wanted, sizeof wanted);
    }
}

static double formula_in_double(double t)
{
    const double u = fmin(fmax((t - 2) / (0.5 - 2), 0), 1);
    return 3 / sqrt(2 * t + 1) * sin(TAU * 0.4 * t) + 0.5 * u * u * (3 - 2 * u) +
           fmin(fmax(t, 1), 2);
}

static void scalar_duals_match_finite_differences(void **state)
{
    (void)state;
    Random random = {.seed = 5};
    for (int i = 0; i < LANE_TRIALS; i++) {
        const Dual t = {random_between(&random, 0, 3), 1};
        const Dual wave = dual_mul(dual_divide_into(3, dual_sqrt(dual_linear(t, 2, 1))),
                                   dual_sin(0.4 * t.value, 0.4));
        const Dual found = dual_add(dual_add(wave, dual_scale(dual_smoothstep(2, 0.5f, t), 0.5f)),
                                    dual_clamp(t, 1, 2));
        const double value = formula_in_double(t.value);
        assert_near(found.value, value, 1e-5);
        assert_near(found.rate, (formula_in_double(t.value + 1e-7) - value) / 1e-7, 1e-4);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lane_functions_give_the_bits_of_their_scalar_twins),
        cmocka_unit_test(lane_functions_are_within_their_stated_error_of_libm),
        cmocka_unit_test(a_partial_load_or_store_touches_only_its_count),
        cmocka_unit_test(shuffles_move_the_lanes_that_they_name),
        cmocka_unit_test(dual_lanes_match_finite_differences),
        cmocka_unit_test(dual_lanes_have_the_same_bits_at_every_width),
        cmocka_unit_test(scalar_duals_match_finite_differences),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
