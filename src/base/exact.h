/* Makes the compiler round every product and sum by itself, as IEEE 754 defines them, whatever
 * builds the library. common.h includes this, so it comes before any arithmetic.
 *
 * A compiler can be told to fuse regardless, as clang is by -ffp-contract=fast. simd.c catches that
 * when the library runs. */
#ifndef HSIM_BASE_EXACT_H
#define HSIM_BASE_EXACT_H

#include <float.h>
#include <stdbool.h>

#if defined(__FAST_MATH__) || (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__) ||           \
    defined(__ASSOCIATIVE_MATH__) || defined(__RECIPROCAL_MATH__) || defined(__NO_SIGNED_ZEROS__)
#error "hoversim cannot give the same bits under -ffast-math or any of its parts"
#endif
#if FLT_EVAL_METHOD != 0 && FLT_EVAL_METHOD != 16
#error "hoversim cannot give the same bits with x87 arithmetic"
#endif

#if defined(__clang__)
#pragma clang fp contract(off)
#pragma clang fp reassociate(off)
#elif !defined(HSIM_EXACT_FLAGS)
/* gcc's pragma hinders inlining, so a build that passes the flags defines HSIM_EXACT_FLAGS. */
#pragma GCC optimize("fp-contract=off")
/* Before 13, its vectoriser fuses what looks like a complex product, whatever it is told. */
#if __GNUC__ < 13
#pragma GCC optimize("no-tree-loop-vectorize", "no-tree-slp-vectorize")
#endif
#endif

/* Whether the file that calls this was compiled to fuse a multiply with an add. The square is
 * 1 + 2^-11 + 2^-24, and only a fused subtraction sees the last term. */
static inline bool compiler_fuses(void)
{
    const volatile float factor = 1.0f + 0x1p-12f, rounded_square = 1.0f + 0x1p-11f;
    const volatile float difference = factor * factor - rounded_square;
    return difference != 0.0f;
}

#endif
