/* Takes the place of src/base/cpu.c, and claims the AVX-512 that emulate_avx512.h supplies. */
#include "base/cpu.h"

bool hsim_cpu_has(HsimSimd simd)
{
    return simd != HSIM_SIMD_AVX2 || __builtin_cpu_supports("avx2");
}
