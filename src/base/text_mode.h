/* The C library reads and writes numbers by the host's locale and rounding mode. Code that turns
 * text into numbers, or numbers into text, runs between these calls. They include float_mode.h's
 * switch, affect the calling thread alone, and may nest. */
#ifndef HSIM_BASE_TEXT_MODE_H
#define HSIM_BASE_TEXT_MODE_H

#include "base/float_mode.h"

typedef struct TextMode {
    FloatMode float_mode;
    uint16_t x87_mode;
    void *locale;
} TextMode;

/* Returns the host's mode, for hsim_text_mode_leave(). */
TextMode hsim_text_mode_enter(void);
void hsim_text_mode_leave(TextMode host);

#endif
