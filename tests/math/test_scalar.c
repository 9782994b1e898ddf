/* The library's own maths, against libm. */
#include "math/geometry.h"
#include "math/precise.h"
#include "support/support.h"

#define TRIALS 20000

static void float_functions_are_within_their_stated_error(void **state)
{
    (void)state;
    Random random = {.seed = 1};
    for (int32_t i = 0; i < TRIALS; i++) {
        const float x = random_between(&random, -7, 7);
        const float y = random_between(&random, -7, 7);
        assert_near(sin_cos(x).sin, sin((double)x), 4e-7);
        assert_near(sin_cos(x).cos, cos((double)x), 4e-7);
        assert_near(atan_f(x), atan((double)x), 1e-6);
        assert_near(atan2_f(y, x), atan2((double)y, (double)x), 1.2e-6);
        assert_near(decay_f(fabsf(x)), exp(-fabs((double)x)), 1e-6);
        assert_near(remainder((double)wrap_angle(100 * x) - (double)(100 * x), TAU), 0, 1e-4);
        assert_between(wrap_angle(100 * x), -PI_F, PI_F);
    }
}

static void straight_ahead_is_exact(void **state)
{
    (void)state;
    assert_true(sin_cos(0).sin == 0 && sin_cos(0).cos == 1);
    assert_true(hsim_sin_cos(0).sin == 0 && hsim_sin_cos(0).cos == 1);
    assert_true(atan_f(0) == 0 && atan2_f(0, 0) == 0 && hsim_atan2(0, 0) == 0);
    assert_true(decay_f(0) == 1);
}

static void a_decay_never_becomes_denormal(void **state)
{
    (void)state;
    assert_true(isnormal(decay_f(FLT_MAX)));
    assert_true(snap_to_zero(1e-13f) == 0 && snap_to_zero(1e-6f) == 1e-6f);
}

static void double_functions_are_good_to_the_last_digits(void **state)
{
    (void)state;
    Random random = {.seed = 2};
    for (int32_t i = 0; i < TRIALS; i++) {
        const double x = random_between(&random, -20, 20);
        const double y = random_between(&random, -20, 20);
        assert_near(hsim_sin_cos(x).sin, sin(x), 5e-15);
        assert_near(hsim_sin_cos(x).cos, cos(x), 5e-15);
        assert_near(hsim_atan2(y, x), atan2(y, x), 2e-15);
        assert_near(hsim_exp(x) / exp(x), 1, 5e-15);
        assert_near(hsim_log(exp(x)), x, 1e-14);
        assert_near(floor_d(x), floor(x), 0);
    }
    assert_true(hsim_exp(-1e9) == 0);
}

static Axes axes_of(float yaw, float pitch, float roll)
{
    return quat_axes(hsim_pose_orientation(&(HsimPose){.yaw = yaw, .pitch = pitch, .roll = roll}));
}

static void a_pose_turns_by_yaw_then_pitch_then_roll(void **state)
{
    (void)state;
    const Axes axes = axes_of(0.7f, 0.3f, 0.5f);
    assert_near(axes.z.x, sin(0.7) * cos(0.3), 1e-6);
    assert_near(axes.z.y, -sin(0.3), 1e-6); /* Nose down. */
    assert_near(axes.z.z, cos(0.7) * cos(0.3), 1e-6);
    assert_near(axes.x.y, sin(0.5) * cos(0.3), 1e-6); /* Starboard up. */
    assert_near(axes_of(NAN, 0, 0).z.z, 1, 0);
    assert_near(hsim_pose_orientation(NULL).w, 1, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(float_functions_are_within_their_stated_error),
        cmocka_unit_test(straight_ahead_is_exact),
        cmocka_unit_test(a_decay_never_becomes_denormal),
        cmocka_unit_test(double_functions_are_good_to_the_last_digits),
        cmocka_unit_test(a_pose_turns_by_yaw_then_pitch_then_roll),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
