/* Names and numbers as text. */
#ifndef HSIM_CLI_TEXT_H
#define HSIM_CLI_TEXT_H

#include <stdbool.h>
#include <stdint.h>

/* Steps over one UTF-8 character and returns it, or over one byte that begins none: U+FFFD. */
uint32_t text_next_character(const char **text);

/* False for what a terminal would act on or XML forbids. */
bool text_is_printable(uint32_t character);

/* Puts one '?' in place of each character that is not printable. */
void text_make_printable(char *text);

/* The put functions write at most this many bytes, with no terminator, and return their end. They
 * exist because printf would take several times as long as the race whose trace it wrote. */
#define NUMBER_SIZE 32

char *put_whole(char *at, uint64_t value);

/* Rounded to `decimals` places, 0 to 9, without trailing zeros. */
char *put_rounded(char *at, double value, int decimals);

/* With no more digits than it takes to read the same value back. */
char *put_float(char *at, float value);
char *put_double(char *at, double value);

#endif
