#include "base/number_text.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define MAX_DECIMALS 18
/* Integers of up to 15 digits are exact as doubles. */
#define EXACT_BELOW 1e15

static const double POWERS_OF_TEN[MAX_DECIMALS + 1] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,
                                                       1e7,  1e8,  1e9,  1e10, 1e11, 1e12, 1e13,
                                                       1e14, 1e15, 1e16, 1e17, 1e18};

/* Writes the last `count` digits from `at` on, and returns the number that the others make. Taking
 * two at a time halves the chain of divisions. */
static uint64_t put_last_digits(char *at, uint64_t digits, int count)
{
    for (; count >= 2; count -= 2, digits /= 100) {
        const uint32_t pair = (uint32_t)(digits % 100);
        at[count - 2] = (char)('0' + pair / 10);
        at[count - 1] = (char)('0' + pair % 10);
    }
    if (count == 0)
        return digits;
    *at = (char)('0' + digits % 10);
    return digits / 10;
}

/* Writes digits / 10^decimals. */
static char *put_decimal(char *at, uint64_t digits, int decimals)
{
    for (; decimals > 0 && digits % 10 == 0; decimals--)
        digits /= 10;
    int length = decimals + 1;
    while (length <= MAX_DECIMALS && (double)(int64_t)digits >= POWERS_OF_TEN[length])
        length++;
    const int whole = length - decimals;
    if (decimals > 0) {
        at[whole] = '.';
        digits = put_last_digits(at + whole + 1, digits, decimals);
    }
    put_last_digits(at, digits, whole);
    return at + length + (decimals > 0);
}

char *hsim_put_uint(char *at, uint64_t value)
{
    if (value >= 10)
        at = hsim_put_uint(at, value / 10);
    *at = (char)('0' + value % 10);
    return at + 1;
}

static char *put_signed(char *at, double sign, int64_t digits, int decimals)
{
    *at = '-';
    return put_decimal(at + (sign < 0 && digits > 0), (uint64_t)digits, decimals);
}

/* The number of decimals that leaves `size` with `digits` significant digits. */
static int decimals_for(double size, int digits)
{
    int decimals = 0;
    while (decimals < MAX_DECIMALS && size * POWERS_OF_TEN[decimals] < POWERS_OF_TEN[digits - 1])
        decimals++;
    return decimals;
}

char *hsim_put_significant(char *at, double value, int digits)
{
    if (value == 0 && !signbit(value))
        return hsim_put_uint(at, 0);
    const double size = fabs(value);
    const int decimals = digits <= FLT_DECIMAL_DIG ? decimals_for(size, digits) : 0;
    /* "%g" has no exponent from 0.0001 up. There a float times the power of ten is exact. */
    if (decimals == 0 || decimals > digits + 3 || (double)(float)size != size)
        return at + snprintf(at, NUMBER_TEXT_SIZE, "%.*g", digits, value);
    const double scaled = size * POWERS_OF_TEN[decimals];
    const int64_t below = (int64_t)scaled;
    const double rest = scaled - (double)below;
    return put_signed(at, value, below + (rest > 0.5 || (rest == 0.5 && below % 2)), decimals);
}

char *hsim_put_hash(char *at, uint64_t hash)
{
    return at + snprintf(at, NUMBER_TEXT_SIZE, "%016" PRIx64, hash);
}

char *hsim_put_rounded(char *at, double value, int decimals)
{
    const double scaled = fabs(value) * POWERS_OF_TEN[decimals] + 0.5;
    return scaled < EXACT_BELOW ? put_signed(at, value, (int64_t)scaled, decimals)
                                : hsim_put_significant(at, value, DBL_DIG);
}

char *hsim_put_float(char *at, float value)
{
    const float size = fabsf(value);
    if (size == 0)
        return hsim_put_uint(at, 0);
    /* If fewer than six digits will do, the rest of the six come out as zeros. */
    for (int decimals = decimals_for((double)size, FLT_DIG); decimals <= MAX_DECIMALS; decimals++) {
        const double scaled = (double)size * POWERS_OF_TEN[decimals] + 0.5;
        if (!(scaled < EXACT_BELOW))
            break;
        /* Both terms are exact, so the quotient is the double that a reader would get. */
        const int64_t digits = (int64_t)scaled;
        if ((float)((double)digits / POWERS_OF_TEN[decimals]) == size)
            return put_signed(at, (double)value, digits, decimals);
    }
    return hsim_put_significant(at, (double)value, FLT_DECIMAL_DIG);
}

char *hsim_put_double(char *at, double value)
{
    for (int digits = DBL_DIG;; digits++) {
        char *end = hsim_put_significant(at, value, digits);
        *end = '\0';
        if (digits == DBL_DECIMAL_DIG || strtod(at, NULL) == value)
            return end;
    }
}
