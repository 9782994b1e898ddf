#include "host_mode.h"

#include <fenv.h>
#include <float.h>
#include <locale.h>
#include <stddef.h>

#include "base/float_mode.h"

#if !defined(__wasm__)

#if defined(__SSE2__)
#define FLUSH_TO_ZERO_BITS 0x8040u
#else
#define FLUSH_TO_ZERO_BITS 0x1000000u
#endif

#if defined(_WIN32)
#define COMMA_LOCALE "German_Germany.1252"
#else
#define COMMA_LOCALE "de_DE.ISO-8859-1"
#endif

static bool flush_to_zero(void)
{
    float_mode_write(float_mode_read() | FLUSH_TO_ZERO_BITS);
    volatile float least = FLT_MIN;
    return least / 2.0f == 0.0f;
}

static bool round_up(void)
{
    return fesetround(FE_UPWARD) == 0;
}

static bool round_down(void)
{
    return fesetround(FE_DOWNWARD) == 0;
}

static bool round_toward_zero(void)
{
    return fesetround(FE_TOWARDZERO) == 0;
}

static bool comma_locale(void)
{
    return setlocale(LC_ALL, COMMA_LOCALE) && localeconv()->decimal_point[0] == ',';
}

#endif

#if defined(__SSE2__)

/* Even an inexact result traps, so any arithmetic outside the library's guard ends the program. */
static bool every_trap(void)
{
    const uint16_t x87_mode = 0x0340;
    __asm__ volatile("fnclex\n\tfldcw %0" : : "m"(x87_mode));
    float_mode_write(0);
    return (float_mode_read() & FLOAT_MODE_CONTROL_BITS) == 0;
}

#endif

const HostMode HOST_MODES[] = {
#if !defined(__wasm__)
    {"flush-to-zero", flush_to_zero},
    {"rounding up", round_up},
    {"rounding down", round_down},
    {"rounding toward zero", round_toward_zero},
    {"a comma-decimal locale", comma_locale},
#endif
#if defined(__SSE2__)
    {"every trap", every_trap},
#endif
    {NULL, NULL},
};

uint64_t host_mode_signature(void)
{
    uint16_t x87_mode = 0;
#if defined(__SSE2__)
    __asm__ volatile("fnstcw %0" : "=m"(x87_mode));
#endif
    return (float_mode_read() & FLOAT_MODE_CONTROL_BITS) ^ (uint64_t)x87_mode << 32 ^
           (uint64_t)localeconv()->decimal_point[0] << 48;
}

void host_mode_reset(void)
{
#if !defined(__wasm__)
    fesetenv(FE_DFL_ENV);
#endif
    float_mode_write(FLOAT_MODE_DEFAULT);
    setlocale(LC_ALL, "C");
}
