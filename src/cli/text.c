#include "text.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define REPLACEMENT_CHARACTER 0xFFFDu
#define MAX_DECIMALS 18
/* Whole numbers of up to 15 digits are exact as doubles. */
#define EXACT_BELOW 1e15

static const double POWERS_OF_TEN[MAX_DECIMALS + 1] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,
                                                       1e7,  1e8,  1e9,  1e10, 1e11, 1e12, 1e13,
                                                       1e14, 1e15, 1e16, 1e17, 1e18};

uint32_t text_next_character(const char **text)
{
    const unsigned char *bytes = (const unsigned char *)(*text)++;
    if (bytes[0] < 0x80)
        return bytes[0];
    const unsigned extra = bytes[0] >= 0xF0 ? 3 : bytes[0] >= 0xE0 ? 2 : 1;
    uint32_t character = bytes[0] & (0x3Fu >> extra);
    unsigned found = 0;
    while (found < extra && bytes[found + 1] >> 6 == 2)
        character = character << 6 | (bytes[++found] & 0x3Fu);
    const bool overlong = bytes[0] < 0xC2 || character >> (5 * extra + 1) == 0;
    const bool surrogate = character >> 11 == 0xD800 >> 11;
    if (found < extra || overlong || surrogate || bytes[0] > 0xF4 || character > 0x10FFFF)
        return REPLACEMENT_CHARACTER;
    *text += extra;
    return character;
}

bool text_is_printable(uint32_t character)
{
    const bool control = character < 0x20 || (character >= 0x7F && character < 0xA0);
    const bool reorders = (character >= 0x2028 && character <= 0x202E) ||
                          (character >= 0x2066 && character <= 0x2069);
    const bool unusable = character >= REPLACEMENT_CHARACTER && character <= 0xFFFF;
    return !control && !reorders && !unusable;
}

void text_make_printable(char *text)
{
    const char *next = text;
    while (*next) {
        const char *start = next;
        if (!text_is_printable(text_next_character(&next)))
            *text++ = '?';
        else
            while (start < next)
                *text++ = *start++;
    }
    *text = '\0';
}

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

char *put_whole(char *at, uint64_t value)
{
    if (value >= 10)
        at = put_whole(at, value / 10);
    *at = (char)('0' + value % 10);
    return at + 1;
}

static char *put_signed(char *at, double sign, int64_t digits, int decimals)
{
    *at = '-';
    return put_decimal(at + (sign < 0 && digits > 0), (uint64_t)digits, decimals);
}

static char *put_general(char *at, double value, int digits)
{
    return at + snprintf(at, NUMBER_SIZE, "%.*g", digits, value);
}

char *put_rounded(char *at, double value, int decimals)
{
    const double scaled = fabs(value) * POWERS_OF_TEN[decimals] + 0.5;
    return scaled < EXACT_BELOW ? put_signed(at, value, (int64_t)scaled, decimals)
                                : put_general(at, value, DBL_DIG);
}

char *put_float(char *at, float value)
{
    const float size = fabsf(value);
    if (size == 0)
        return put_whole(at, 0);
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
    return put_general(at, (double)value, FLT_DECIMAL_DIG);
}

char *put_double(char *at, double value)
{
    for (int digits = DBL_DIG;; digits++) {
        char *end = put_general(at, value, digits);
        if (digits == DBL_DECIMAL_DIG || strtod(at, NULL) == value)
            return end;
    }
}
