#include "base/cpu.h"

#if defined(__x86_64__)

/* __builtin_cpu_supports() would be shorter, but it needs a runtime that clang-cl does not link. */
#include <cpuid.h>

/* The bits of XCR0 that say which registers the system saves when it switches threads. */
#define SAVES_YMM 0x06u
#define SAVES_ZMM 0xE6u

static bool has_all(uint32_t bits, uint32_t wanted)
{
    return (bits & wanted) == wanted;
}

bool hsim_cpu_has(HsimSimd simd)
{
    if (simd != HSIM_SIMD_AVX2 && simd != HSIM_SIMD_AVX512)
        return true;
    unsigned eax, ebx, ecx, edx;
    if (!__get_cpuid(1, &eax, &ebx, &ecx, &edx) || !has_all(ecx, bit_OSXSAVE | bit_AVX) ||
        !__get_cpuid_count(7, 0, &eax, &ebx, &ecx, &edx))
        return false;
    uint32_t saved;
    __asm__ volatile("xgetbv" : "=a"(saved), "=d"(edx) : "c"(0));
    if (simd == HSIM_SIMD_AVX2)
        return has_all(saved, SAVES_YMM) && has_all(ebx, bit_AVX2);
    return has_all(saved, SAVES_ZMM) && has_all(ebx, bit_AVX512F | bit_AVX512DQ | bit_AVX512VL);
}

#else

/* NEON is part of aarch64, and a WebAssembly module with SIMD does not load without it. */
bool hsim_cpu_has(HsimSimd simd)
{
    (void)simd;
    return true;
}

#endif
