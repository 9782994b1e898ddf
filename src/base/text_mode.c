#define _POSIX_C_SOURCE 200809L

#include "base/text_mode.h"

#include <locale.h>

/* On x86, strtod and printf take their rounding mode from the x87 unit, not from MXCSR. */
#define X87_MODE_DEFAULT 0x037F

static uint16_t swap_x87_mode(uint16_t mode)
{
    uint16_t before = mode;
#if defined(__SSE2__)
    __asm__ volatile("fnstcw %0\n\tfldcw %1" : "=m"(before) : "m"(mode) : "memory");
#endif
    return before;
}

TextMode hsim_text_mode_enter(void)
{
    TextMode host = {float_mode_enter(), swap_x87_mode(X87_MODE_DEFAULT), NULL};
    const locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    if (plain)
        host.locale = uselocale(plain);
    return host;
}

void hsim_text_mode_leave(TextMode host)
{
    if (host.locale)
        freelocale(uselocale(host.locale));
    swap_x87_mode(host.x87_mode);
    float_mode_leave(host.float_mode);
}
