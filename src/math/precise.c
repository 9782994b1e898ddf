#include "math/precise.h"

/* Each series below has converged to the last bit by this many terms on its reduced range. */
enum {
    SERIES_TERMS = 14
};

enum {
    MANTISSA_BITS = 52,
    EXPONENT_BIAS = 1023
};

PreciseSinCos hsim_sin_cos(double radians)
{
    const double turns = wrap_turns(radians / TAU);
    const double quarters = round_d(4.0 * turns);
    const double r = (turns - 0.25 * quarters) * TAU;
    double s = 1.0;
    double c = 1.0;
    for (int32_t n = 2 * SERIES_TERMS; n > 0; n -= 2) {
        s = 1.0 - s * r * r / (double)(n * (n + 1));
        c = 1.0 - c * r * r / (double)(n * (n - 1));
    }
    s *= r;
    const PreciseSinCos by_quarter[] = {{s, c}, {c, -s}, {-s, -c}, {-c, s}};
    return by_quarter[((int32_t)quarters + 4) % 4];
}

/* x + q x / 3 + q^2 x / 5 + ...: atan x for q = -x^2, and atanh x for q = x^2. */
static double odd_series(double x, double q)
{
    double sum = 0.0;
    for (int32_t n = SERIES_TERMS; n >= 0; n--)
        sum = 1.0 / (double)(2 * n + 1) + q * sum;
    return x * sum;
}

/* For |x| <= 1. Halving the angle twice brings it to where the series is quick. */
static double atan_to_one(double x)
{
    x /= 1.0 + sqrt(1.0 + x * x);
    x /= 1.0 + sqrt(1.0 + x * x);
    return 4.0 * odd_series(x, -x * x);
}

double hsim_atan2(double y, double x)
{
    if (fabs(y) > fabs(x))
        return copysign(0.5 * PI, y) - atan_to_one(x / y);
    if (x == 0.0)
        return 0.0;
    const double angle = atan_to_one(y / x);
    return x > 0.0 ? angle : angle + (y < 0.0 ? -PI : PI);
}

static double power_of_two(int64_t exponent)
{
    const uint64_t bits = (uint64_t)(exponent + EXPONENT_BIAS) << MANTISSA_BITS;
    double power;
    memcpy(&power, &bits, sizeof power);
    return power;
}

double hsim_exp(double x)
{
    if (x < -700.0)
        return 0.0;
    const double doublings = round_d(x / LN_2);
    const double r = x - doublings * LN_2;
    double sum = 1.0;
    for (int32_t n = SERIES_TERMS; n > 0; n--)
        sum = 1.0 + sum * r / (double)n;
    return sum * power_of_two((int64_t)doublings);
}

double hsim_log(double x)
{
    const double centred = x * sqrt(2.0); /* Puts the mantissa within a factor of sqrt 2 of 1. */
    uint64_t bits;
    memcpy(&bits, &centred, sizeof bits);
    const int64_t exponent = (int64_t)(bits >> MANTISSA_BITS) - EXPONENT_BIAS;
    const double mantissa = x / power_of_two(exponent);
    const double z = (mantissa - 1.0) / (mantissa + 1.0);
    return (double)exponent * LN_2 + 2.0 * odd_series(z, z * z);
}
