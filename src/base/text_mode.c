#define _POSIX_C_SOURCE 200809L
#define _DARWIN_C_SOURCE

#include "base/text_mode.h"

#include <locale.h>
#include <stdlib.h>
#include <string.h>
#if defined(__APPLE__)
#include <xlocale.h> /* Before the macOS 15 SDK, only this declares locale_t. */
#endif

/* On x86, strtod and printf take their rounding mode from the x87 unit, not from MXCSR. */
#define X87_MODE_DEFAULT 0x037F
#define X87_TRAP_MASKS 0x003F

static uint16_t swap_x87_mode(uint16_t mode)
{
    uint16_t before = mode;
#if defined(__SSE2__)
    /* An exception that was recorded while masked would trap as soon as it is unmasked. */
    if ((mode & X87_TRAP_MASKS) != X87_TRAP_MASKS)
        __asm__ volatile("fnclex");
    __asm__ volatile("fnstcw %0\n\tfldcw %1" : "=m"(before) : "m"(mode) : "memory");
#endif
    return before;
}

#if defined(_WIN32)

/* Windows has no uselocale(). The UCRT gives a thread a locale of its own on request; the older
 * msvcrt cannot, so there the change is the whole process's for as long as it lasts. */
typedef struct HostLocale {
    int threading;
    char name[];
} HostLocale;

static void *enter_plain_locale(void)
{
    if (strcmp(localeconv()->decimal_point, ".") == 0)
        return NULL;
    const char *name = setlocale(LC_NUMERIC, NULL);
    const size_t name_size = strlen(name) + 1;
    HostLocale *host = malloc(sizeof *host + name_size);
    if (!host)
        return NULL;
    memcpy(host->name, name, name_size);
    host->threading = _configthreadlocale(_ENABLE_PER_THREAD_LOCALE);
    setlocale(LC_NUMERIC, "C");
    return host;
}

static void leave_plain_locale(HostLocale *host)
{
    setlocale(LC_NUMERIC, host->name);
    if (host->threading == _DISABLE_PER_THREAD_LOCALE)
        _configthreadlocale(_DISABLE_PER_THREAD_LOCALE);
    free(host);
}

#else

/* Neither glibc nor musl, and so WASI, allocates for the "C" locale. */
static void *enter_plain_locale(void)
{
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    return plain ? uselocale(plain) : NULL;
}

static void leave_plain_locale(locale_t host)
{
    freelocale(uselocale(host));
}

#endif

TextMode hsim_text_mode_enter(void)
{
    TextMode host;
    host.float_mode = float_mode_enter();
    host.x87_mode = swap_x87_mode(X87_MODE_DEFAULT);
    host.locale = enter_plain_locale();
    return host;
}

void hsim_text_mode_leave(TextMode host)
{
    if (host.locale)
        leave_plain_locale(host.locale);
    swap_x87_mode(host.x87_mode);
    float_mode_leave(host.float_mode);
}
