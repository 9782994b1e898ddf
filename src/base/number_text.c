#include "base/number_text.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define MAX_DECIMALS 18
/* Whole numbers of up to 15 digits are exact as doubles. */
#define EXACT_BELOW 1e15

static const double POWERS_OF_TEN[MAX_DECIMALS + 1] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,
                                                       1e7,  1e8,  1e9,  1e10, 1e11, 1e12, 1e13,
                                                       1e14, 1e15, 1e16, 1e17, 1e18};

/* Writes digits / 10^decimals. */
static char *put_decimal(char *at, uint64_t digits, int decimals)
{
    for (; decimals > 0 && digits % 10 == 0; decimals--)
        digits /= 10;
    int length = decimals + 1;
    while (length <= MAX_DECIMALS && (double)(int64_t)digits >= POWERS_OF_TEN[length])
        length++;
    char *const end = at + length + (decimals > 0);
    char *digit = end;
    for (int i = 0; i < decimals; i++, digits /= 10)
        *--digit = (char)('0' + digits % 10);
    if (decimals > 0)
        *--digit = '.';
    for (; digit > at; digits /= 10)
        *--digit = (char)('0' + digits % 10);
    return end;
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

char *hsim_put_significant(char *at, double value, int digits)
{
    return at + snprintf(at, NUMBER_TEXT_SIZE, "%.*g", digits, value);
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
    int decimals = 0;
    while (decimals < MAX_DECIMALS &&
           (double)size * POWERS_OF_TEN[decimals] < POWERS_OF_TEN[FLT_DIG - 1])
        decimals++;
    for (; decimals <= MAX_DECIMALS; decimals++) {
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
        if (digits == DBL_DECIMAL_DIG || strtod(at, NULL) == value)
            return end;
    }
}
