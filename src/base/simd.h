/* Picking a kernel at run time. The build compiles each *_kernel.c once for each vector unit, and
 * each copy defines one table of functions under KERNEL_NAME(table). */
#ifndef HSIM_BASE_SIMD_H
#define HSIM_BASE_SIMD_H

#include <hoversim.h>

#include "base/common.h"

/* The most floats that any unit holds. Scratch arrays are padded to a multiple of it. */
#define MAX_LANES 16
/* Loads are quickest from a multiple of this, though they work from anywhere. */
#define VECTOR_BYTES (MAX_LANES * sizeof(float))

#if defined(__x86_64__)
#define FOR_EACH_SIMD(X, ...)                                                                      \
    X(HSIM_SIMD_SCALAR, scalar, __VA_ARGS__)                                                       \
    X(HSIM_SIMD_SSE2, sse2, __VA_ARGS__)                                                           \
    X(HSIM_SIMD_AVX2, avx2, __VA_ARGS__) X(HSIM_SIMD_AVX512, avx512, __VA_ARGS__)
#elif defined(__aarch64__)
#define FOR_EACH_SIMD(X, ...)                                                                      \
    X(HSIM_SIMD_SCALAR, scalar, __VA_ARGS__) X(HSIM_SIMD_NEON, neon, __VA_ARGS__)
#elif defined(__wasm__) && defined(__OPTIMIZE_SIZE__)
/* A module cannot load without its vector unit, so a build for size uses that for single items too,
 * and the linker drops the scalar copies. */
#define FOR_EACH_SIMD(X, ...)                                                                      \
    X(HSIM_SIMD_SCALAR, wasm, __VA_ARGS__) X(HSIM_SIMD_WASM, wasm, __VA_ARGS__)
#elif defined(__wasm__)
#define FOR_EACH_SIMD(X, ...)                                                                      \
    X(HSIM_SIMD_SCALAR, scalar, __VA_ARGS__) X(HSIM_SIMD_WASM, wasm, __VA_ARGS__)
#else
#define FOR_EACH_SIMD(X, ...) X(HSIM_SIMD_SCALAR, scalar, __VA_ARGS__)
#endif

#define KERNEL_EXTERN(simd, unit, Type, table) extern const Type table##_##unit;
#define KERNEL_ENTRY(simd, unit, table) [simd] = &table##_##unit,

/* Declares every copy of `table`, and `getter`(simd), which picks one for an available unit. */
#define DECLARE_KERNELS(Type, table, getter)                                                       \
    FOR_EACH_SIMD(KERNEL_EXTERN, Type, table)                                                      \
    static inline const Type *getter(HsimSimd simd)                                                \
    {                                                                                              \
        static const Type *const BY_UNIT[HSIM_SIMD_COUNT] = {FOR_EACH_SIMD(KERNEL_ENTRY, table)};  \
        return BY_UNIT[simd];                                                                      \
    }

#define KERNEL_JOIN(table, unit) table##_##unit
#define KERNEL_EXPAND(table, unit) KERNEL_JOIN(table, unit)
#define KERNEL_NAME(table) KERNEL_EXPAND(table, KERNEL_UNIT)

/* Each unit's kernels are compiled with flags of their own, so each is asked whether it fuses. */
typedef struct ExactKernels {
    bool (*fuses)(void);
} ExactKernels;

DECLARE_KERNELS(ExactKernels, hsim_exact_kernels, exact_kernels)

/* The narrowest unit, up to `simd`, that takes `count` items at once. It is the quickest one. */
static inline HsimSimd simd_for_count(HsimSimd simd, size_t count)
{
    const HsimSimd enough = count <= 1   ? HSIM_SIMD_SCALAR
                            : count <= 4 ? HSIM_SIMD_SSE2
                            : count <= 8 ? HSIM_SIMD_AVX2
                                         : HSIM_SIMD_AVX512;
    const bool comparable = simd <= HSIM_SIMD_AVX512 || enough == HSIM_SIMD_SCALAR;
    return comparable && enough < simd ? enough : simd;
}

/* Never HSIM_SIMD_WIDEST. */
HsimSimd hsim_simd_widest(void);

/* Fails if the library was compiled so that not even the scalar unit gives the right bits. */
HsimStatus hsim_simd_check(HsimError *error);

#endif
