/* Float maths from + - * / and square roots alone, so that every platform gives the same bits. */
#ifndef HSIM_MATH_SCALAR_H
#define HSIM_MATH_SCALAR_H

#include <float.h>
#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#include "base/common.h"

#define PI 3.14159265358979323846
#define TAU (2.0 * PI)
#define PI_F ((float)PI)
#define TAU_F ((float)TAU)
#define RADIANS_PER_DEGREE (PI / 180.0)
#define LN_2 0.69314718055994530942

/* Adding this leaves no bits below the point, so the sum is rounded to a whole number. */
#define ROUNDING_BIAS 0x1.8p23f
/* Far below anything that can be felt, and its square is still far above the denormals. */
#define NEGLIGIBLE 1e-12f

typedef struct SinCos {
    float sin, cos;
} SinCos;

/* Unlike fminf and fmaxf, these treat -0 alike everywhere. */
static inline float min_f(float a, float b)
{
    return a < b ? a : b;
}

static inline float max_f(float a, float b)
{
    return a > b ? a : b;
}

static inline size_t min_size(size_t a, size_t b)
{
    return a < b ? a : b;
}

static inline float clamp_f(float x, float low, float high)
{
    return min_f(max_f(x, low), high);
}

static inline float lerp_f(float a, float b, float share)
{
    return a + (b - a) * share;
}

static inline float smoothstep_f(float from, float to, float x)
{
    const float u = clamp_f((x - from) / (to - from), 0.0f, 1.0f);
    return u * u * (3.0f - 2.0f * u);
}

static inline float hypot_f(float a, float b)
{
    return sqrtf(a * a + b * b);
}

/* For values that decay: denormals are slow, and some hosts flush them. */
static inline float snap_to_zero(float x)
{
    return fabsf(x) < NEGLIGIBLE ? 0.0f : x;
}

/* To the nearest whole number, ties to even, for |x| < 2^22. */
static inline float round_f(float x)
{
    return (x + ROUNDING_BIAS) - ROUNDING_BIAS;
}

static inline uint32_t float_bits(float x)
{
    uint32_t bits;
    memcpy(&bits, &x, sizeof bits);
    return bits;
}

static inline float float_from_bits(uint32_t bits)
{
    float x;
    memcpy(&x, &bits, sizeof x);
    return x;
}

/* By its bits, so it needs no floating-point mode and trips none of a host's traps. */
static inline bool is_finite(float x)
{
    return (float_bits(x) & INT32_MAX) <= float_bits(FLT_MAX);
}

/* Into [-pi, pi]. An angle that is already there keeps its bits. */
static inline float wrap_angle(float angle)
{
    if (fabsf(angle) <= PI_F)
        return angle;
    return clamp_f(angle - TAU_F * round_f(angle * (1.0f / TAU_F)), -PI_F, PI_F);
}

/* Chebyshev fits, as macros so that they serve floats and vector lanes alike. The first two hold to
 * a quarter turn, the third to 1, and the power of two to a half. */
#define SIN_SERIES(r, r2)                                                                          \
    ((r) + (r) * (r2) *                                                                            \
               ((-0.16666666f + 0.00833324214f * (r2)) +                                           \
                (r2) * (r2) * (-1.98227395e-4f + 2.63475639e-6f * (r2))))
#define COS_SERIES(r2)                                                                             \
    ((1.0f - 0.5f * (r2)) + (r2) * (r2) *                                                          \
                                ((0.0416666594f - 0.00138886516f * (r2)) +                         \
                                 (r2) * (r2) * (2.47745797e-5f - 2.62975174e-7f * (r2))))
#define ATAN_SERIES(x, x2, x4)                                                                     \
    ((x) +                                                                                         \
     (x) * (x2) *                                                                                  \
         (((-0.333332673f + 0.199934679f * (x2)) + (x4) * (-0.141764298f + 0.103942618f * (x2))) + \
          (x4) * (x4) * ((-0.0668908063f + 0.0298522633f * (x2)) - 0.00634397411f * (x4))))
#define EXP2_SERIES(f, f2)                                                                         \
    ((1.0f + 0.693147181f * (f)) + (f2) * ((0.24022349f + 0.0555038101f * (f)) +                   \
                                           (f2) * (0.00966636852f + 0.00133813025f * (f))))

/* A decay stops at this power of two, so that even products of a few stay clear of the denormals.
 */
#define LEAST_DECAY_POWER (-40.0f)

/* Within 3e-7 over a few turns, and exact at 0. */
static inline SinCos sin_cos(float angle)
{
    const float biased = angle * (1.0f / PI_F) + ROUNDING_BIAS;
    const float r = angle - (biased - ROUNDING_BIAS) * PI_F;
    const uint32_t sign = float_bits(biased) << 31; /* Each half turn flips both. */
    const float r2 = r * r;
    return (SinCos){float_from_bits(float_bits(SIN_SERIES(r, r2)) ^ sign),
                    float_from_bits(float_bits(COS_SERIES(r2)) ^ sign)};
}

/* Within 1e-6, for |x| <= 1. */
static inline float atan_near_zero(float x)
{
    const float x2 = x * x;
    return ATAN_SERIES(x, x2, x2 * x2);
}

static inline float atan_f(float x)
{
    if (fabsf(x) <= 1.0f)
        return atan_near_zero(x);
    return copysignf(0.5f * PI_F, x) - atan_near_zero(1.0f / x);
}

/* 0 at the origin. */
static inline float atan2_f(float y, float x)
{
    if (fabsf(y) > fabsf(x))
        return copysignf(0.5f * PI_F, y) - atan_near_zero(x / y);
    if (x == 0.0f)
        return 0.0f;
    const float angle = atan_near_zero(y / x);
    return x > 0.0f ? angle : angle + (y < 0.0f ? -PI_F : PI_F);
}

/* e^-x for x >= 0, within 1e-6. */
static inline float decay_f(float x)
{
    const float power = max_f(x * (float)(-1.0 / LN_2), LEAST_DECAY_POWER);
    const float biased = power + ROUNDING_BIAS;
    const float f = power - (biased - ROUNDING_BIAS);
    return float_from_bits(float_bits(EXP2_SERIES(f, f * f)) + (float_bits(biased) << 23));
}

#endif
