/* The two builds of the reference. Its loops run over a block of points: in the plain build that is
 * one point, and in the fastmath build whole vectors, so that libmvec takes every call. */
#ifndef HSIM_TESTS_REFERENCE_REAL_H
#define HSIM_TESTS_REFERENCE_REAL_H

#include <stddef.h>
#include <tgmath.h>

#ifndef REF_FASTMATH
typedef double Real;
#define LANES 1
#define BLOCK 1
#else
typedef float Real;
#ifdef __AVX512F__
#define LANES 16
#else
#define LANES 8
#endif
#define BLOCK 256
#endif

/* A constant that does not drag a float expression up to double. */
#define R(constant) ((Real)(constant))
#define HALF_TURN 3.14159265358979323846
#define TURN (2 * HALF_TURN)

/* Up to the next whole vector, since a loop's remainder would call the scalar libm. */
static inline size_t padded(size_t count)
{
    return (count + LANES - 1) / LANES * LANES;
}

static inline Real lesser(Real a, Real b)
{
    return a < b ? a : b;
}

static inline Real greater(Real a, Real b)
{
    return a > b ? a : b;
}

static inline Real within(Real value, Real low, Real high)
{
    return lesser(greater(value, low), high);
}

static inline Real between(Real from, Real to, Real share)
{
    return from + (to - from) * share;
}

static inline Real ease(Real from, Real to, Real value)
{
    const Real u = within((value - from) / (to - from), 0, 1);
    return u * u * (3 - 2 * u);
}

#endif
