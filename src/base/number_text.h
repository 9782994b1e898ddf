/* Numbers as text, several times faster than printf. Each function writes at most NUMBER_TEXT_SIZE
 * bytes, with no terminator, and returns their end. The library calls them in text mode. */
#ifndef HSIM_BASE_NUMBER_TEXT_H
#define HSIM_BASE_NUMBER_TEXT_H

#include <stdint.h>

#include "base/common.h"

#define NUMBER_TEXT_SIZE 32

char *hsim_put_uint(char *at, uint64_t value);

/* Writes 16 hexadecimal digits. */
char *hsim_put_hash(char *at, uint64_t hash);

/* Rounds to `decimals` places, from 0 to 9, and drops trailing zeros. */
char *hsim_put_rounded(char *at, double value, int decimals);

/* Rounds to `digits` significant digits, as "%.*g" does. */
char *hsim_put_significant(char *at, double value, int digits);

/* These write the fewest digits that read back as the same value. */
char *hsim_put_float(char *at, float value);
char *hsim_put_double(char *at, double value);

#endif
