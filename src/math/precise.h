/* Double-precision maths for set-up, with the same bits everywhere. Good to about 1e-15. */
#ifndef HSIM_MATH_PRECISE_H
#define HSIM_MATH_PRECISE_H

#include "math/scalar.h"

typedef struct PreciseSinCos {
    double sin, cos;
} PreciseSinCos;

/* To the nearest whole number, ties to even, for |x| < 2^51. */
static inline double round_d(double x)
{
    return (x + 0x1.8p52) - 0x1.8p52;
}

static inline double floor_d(double x)
{
    const double nearest = round_d(x);
    return nearest > x ? nearest - 1.0 : nearest;
}

/* What is left after whole turns are taken away, in [-0.5, 0.5]. */
static inline double wrap_turns(double turns)
{
    return turns - round_d(turns);
}

/* For |radians| < 1e15. Exact at 0. */
PreciseSinCos hsim_sin_cos(double radians);
double hsim_atan2(double y, double x);
/* For x < 700; 0 below -700. */
double hsim_exp(double x);
/* For a normal x above 0. */
double hsim_log(double x);

#endif
