/* Decoding UTF-8, and making users' text safe to print. */
#ifndef HSIM_BASE_UTF8_H
#define HSIM_BASE_UTF8_H

#include <stdbool.h>
#include <stdint.h>

/* Steps over one character and returns it. At a byte that begins no valid character, it steps over
 * that byte alone and returns U+FFFD. */
uint32_t hsim_utf8_next(const char **text);

/* False for a character that a terminal would act on, or that XML forbids. */
bool hsim_is_printable(uint32_t character);

/* Puts one '?' in place of each invalid byte and each character that is not printable. */
void hsim_text_make_safe(char *text);

#endif
