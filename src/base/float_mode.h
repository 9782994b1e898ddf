/* A host may run with flush-to-zero, another rounding mode or traps on. Each public call that
 * computes, or compares a caller's floats, switches to the default mode and back. */
#ifndef HSIM_BASE_FLOAT_MODE_H
#define HSIM_BASE_FLOAT_MODE_H

#include <stdint.h>

typedef uint64_t FloatMode;

#if defined(__SSE2__)

/* MXCSR: every trap masked, rounding to nearest. The low six bits only record exceptions. */
#define FLOAT_MODE_DEFAULT 0x1F80u
#define FLOAT_MODE_CONTROL_BITS 0xFFC0u

static inline FloatMode float_mode_read(void)
{
    uint32_t mode;
    __asm__ volatile("stmxcsr %0" : "=m"(mode));
    return mode;
}

static inline void float_mode_write(FloatMode mode)
{
    const uint32_t word = (uint32_t)mode;
    __asm__ volatile("ldmxcsr %0" : : "m"(word) : "memory");
}

#elif defined(__aarch64__)

#define FLOAT_MODE_DEFAULT 0u
#define FLOAT_MODE_CONTROL_BITS UINT64_MAX

static inline FloatMode float_mode_read(void)
{
    uint64_t mode;
    __asm__ volatile("mrs %0, fpcr" : "=r"(mode));
    return mode;
}

static inline void float_mode_write(FloatMode mode)
{
    __asm__ volatile("msr fpcr, %0" : : "r"(mode) : "memory");
}

#elif defined(__wasm__)

/* WebAssembly has one mode. */
#define FLOAT_MODE_DEFAULT 0u
#define FLOAT_MODE_CONTROL_BITS 0u

static inline FloatMode float_mode_read(void)
{
    return FLOAT_MODE_DEFAULT;
}

static inline void float_mode_write(FloatMode mode)
{
    (void)mode;
}

#else
#error "hoversim does not know how to set this processor's floating-point mode"
#endif

/* Compilers keep loads, stores and calls between enter and leave, but may move arithmetic on a
 * local past either. This pins `local` to the place where it stands. */
#define FLOAT_MODE_SETTLE(local) __asm__ volatile("" : "+m"(local))

/* Returns the host's mode, for float_mode_leave(). */
static inline FloatMode float_mode_enter(void)
{
    const FloatMode host = float_mode_read();
    if ((host & FLOAT_MODE_CONTROL_BITS) != FLOAT_MODE_DEFAULT)
        float_mode_write(FLOAT_MODE_DEFAULT);
    return host;
}

static inline void float_mode_leave(FloatMode host)
{
    if ((host & FLOAT_MODE_CONTROL_BITS) != FLOAT_MODE_DEFAULT)
        float_mode_write(host);
}

#endif
