/* A dual number: a value and its derivative by time. */
#ifndef HSIM_MATH_DUAL_H
#define HSIM_MATH_DUAL_H

#include "math/precise.h"

typedef struct Dual {
    float value;
    float rate; /* Per simulated second. */
} Dual;

static inline Dual dual_constant(float value)
{
    return (Dual){value, 0.0f};
}

static inline Dual dual_linear(Dual a, float scale, float offset)
{
    return (Dual){a.value * scale + offset, a.rate * scale};
}

static inline Dual dual_scale(Dual a, float scale)
{
    return (Dual){a.value * scale, a.rate * scale};
}

static inline Dual dual_add(Dual a, Dual b)
{
    return (Dual){a.value + b.value, a.rate + b.rate};
}

static inline Dual dual_mul(Dual a, Dual b)
{
    return (Dual){a.value * b.value, a.rate * b.value + a.value * b.rate};
}

/* numerator / a */
static inline Dual dual_divide_into(float numerator, Dual a)
{
    const float value = numerator / a.value;
    return (Dual){value, -a.rate * value / a.value};
}

static inline Dual dual_sqrt(Dual a)
{
    const float root = sqrtf(a.value);
    return (Dual){root, 0.5f * a.rate / root};
}

static inline Dual dual_at_least(Dual a, float low)
{
    return a.value > low ? a : dual_constant(low);
}

static inline Dual dual_clamp(Dual a, float low, float high)
{
    return a.value < high ? dual_at_least(a, low) : dual_constant(high);
}

/* From 0 at `from` to 1 at `to`, which may be the lower. */
static inline Dual dual_smoothstep(float from, float to, Dual a)
{
    const float u = clamp_f((a.value - from) / (to - from), 0.0f, 1.0f);
    return (Dual){u * u * (3.0f - 2.0f * u), 6.0f * u * (1.0f - u) * a.rate / (to - from)};
}

static inline Dual dual_sin(double turns, double turns_per_s)
{
    const SinCos angle = sin_cos((float)(TAU * wrap_turns(turns)));
    return (Dual){angle.sin, angle.cos * (float)(TAU * turns_per_s)};
}

#endif
