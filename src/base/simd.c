#include "base/simd.h"

const char *hsim_simd_name(HsimSimd simd)
{
    static const char *const NAMES[HSIM_SIMD_COUNT] = {
        [HSIM_SIMD_WIDEST] = "widest", [HSIM_SIMD_SCALAR] = "scalar", [HSIM_SIMD_SSE2] = "sse2",
        [HSIM_SIMD_AVX2] = "avx2",     [HSIM_SIMD_AVX512] = "avx512", [HSIM_SIMD_NEON] = "neon",
        [HSIM_SIMD_WASM] = "wasm",
    };
    return (size_t)simd < HSIM_SIMD_COUNT ? NAMES[simd] : NULL;
}

bool hsim_simd_available(HsimSimd simd)
{
    switch (simd) {
#if defined(__x86_64__)
    case HSIM_SIMD_AVX2:
        return __builtin_cpu_supports("avx2");
    case HSIM_SIMD_AVX512:
        return __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq") &&
               __builtin_cpu_supports("avx512vl");
    case HSIM_SIMD_SSE2:
#elif defined(__aarch64__)
    case HSIM_SIMD_NEON:
#elif defined(__wasm__)
    case HSIM_SIMD_WASM:
#endif
    case HSIM_SIMD_WIDEST:
    case HSIM_SIMD_SCALAR:
        return true;
    default:
        return false;
    }
}

HsimSimd hsim_simd_widest(void)
{
    HsimSimd simd = HSIM_SIMD_COUNT - 1;
    while (!hsim_simd_available(simd))
        simd--;
    return simd;
}
