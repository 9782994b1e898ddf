/* The macros that every layer uses. */
#ifndef HSIM_BASE_COMMON_H
#define HSIM_BASE_COMMON_H

#include "base/exact.h"

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

#if defined(__MINGW32__) && !defined(__clang__)
#define PRINTF_LIKE(format_at, first_at) __attribute__((format(gnu_printf, format_at, first_at)))
#else
#define PRINTF_LIKE(format_at, first_at) __attribute__((format(printf, format_at, first_at)))
#endif

/* States an invariant of the library's own, never a rule for its input. Only a build with
 * -Dassertions=true checks it, so a released library cannot abort. */
#if defined(HSIM_ASSERTIONS)
#undef NDEBUG
#include <assert.h>
#define ASSERT(condition) assert(condition)
#else
#define ASSERT(condition) ((void)(0 && (condition))) /* Compiled, but never run. */
#endif

#endif
