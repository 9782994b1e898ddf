/* A number that is the same everywhere, with how fast it changes. */
#ifndef HSIM_WATER_CHANGING_H
#define HSIM_WATER_CHANGING_H

#include "math/precise.h"

typedef struct Changing {
    float value;
    float rate; /* Per simulated second. */
} Changing;

static inline Changing steady(float value)
{
    return (Changing){value, 0.0f};
}

static inline Changing changing_linear(Changing a, float scale, float offset)
{
    return (Changing){a.value * scale + offset, a.rate * scale};
}

static inline Changing changing_scale(Changing a, float scale)
{
    return (Changing){a.value * scale, a.rate * scale};
}

static inline Changing changing_add(Changing a, Changing b)
{
    return (Changing){a.value + b.value, a.rate + b.rate};
}

static inline Changing changing_mul(Changing a, Changing b)
{
    return (Changing){a.value * b.value, a.rate * b.value + a.value * b.rate};
}

static inline Changing changing_over(float numerator, Changing a)
{
    const float value = numerator / a.value;
    return (Changing){value, -a.rate * value / a.value};
}

static inline Changing changing_sqrt(Changing a)
{
    const float root = sqrtf(a.value);
    return (Changing){root, 0.5f * a.rate / root};
}

static inline Changing changing_at_least(Changing a, float low)
{
    return a.value > low ? a : steady(low);
}

static inline Changing changing_clamp(Changing a, float low, float high)
{
    return a.value < high ? changing_at_least(a, low) : steady(high);
}

/* From 0 at `from` to 1 at `to`, which may be the lower. */
static inline Changing changing_smoothstep(float from, float to, Changing a)
{
    const float u = clamp_f((a.value - from) / (to - from), 0.0f, 1.0f);
    return (Changing){u * u * (3.0f - 2.0f * u), 6.0f * u * (1.0f - u) * a.rate / (to - from)};
}

static inline Changing changing_sin(double turns, double turns_per_s)
{
    const SinCos angle = sin_cos((float)(TAU * wrap_turns(turns)));
    return (Changing){angle.sin, angle.cos * (float)(TAU * turns_per_s)};
}

#endif
