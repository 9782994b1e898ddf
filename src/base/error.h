/* Filling an HsimError. */
#ifndef HSIM_BASE_ERROR_H
#define HSIM_BASE_ERROR_H

#include <hoversim.h>

#include "base/common.h"
#include "base/utf8.h"

/* Fills `error`, unless it is NULL. Users' text is safe to pass: see hsim_text_make_safe(). */
PRINTF_LIKE(3, 4)
void hsim_error_set(HsimError *error, HsimStatus status, const char *format, ...);

/* hsim_error_set(), as an expression whose value is `status`. */
#define hsim_fail(error, status, ...) (hsim_error_set(error, status, __VA_ARGS__), (status))

/* Puts text, such as a file's name, before the message that a callee left. */
PRINTF_LIKE(2, 3) void hsim_error_prefix(HsimError *error, const char *format, ...);

/* Gives the message that a callee left another status, and returns that. */
static inline HsimStatus fail_as(HsimError *error, HsimStatus status)
{
    if (error)
        error->status = status;
    return status;
}

static inline HsimStatus fail_on_null(HsimError *error, const char *name)
{
    return hsim_fail(error, HSIM_ERROR_BAD_ARGUMENT, "%s: wanted a pointer, found NULL", name);
}

/* HSIM_OK for a value from `low` to `high`; else HSIM_ERROR_NOT_FINITE or
 * HSIM_ERROR_BAD_ARGUMENT, as "name: wanted a number from 0 to 1, found 2". */
HsimStatus hsim_check_range(HsimError *error, const char *name, double value, double low,
                            double high);

/* HSIM_OK if each word of the `reserved` member called `name` is zero. */
HsimStatus hsim_check_reserved(HsimError *error, const char *name, const uint32_t *words,
                               uint32_t count);

/* The same for the struct at `object`, whose name is the string literal `name`. */
#define CHECK_RESERVED(error, name, object)                                                        \
    hsim_check_reserved(error, name ".reserved", (object)->reserved, COUNT_OF((object)->reserved))

/* Checks the three arguments that each public call that prints takes. */
HsimStatus hsim_text_check(const char *text, size_t capacity, const size_t *length,
                           HsimError *error);

#endif
