#include "base/simd.h"

#include "base/cpu.h"
#include "base/error.h"
#include "base/float_mode.h"

const char *hsim_simd_name(HsimSimd simd)
{
    static const char *const NAMES[HSIM_SIMD_COUNT] = {
        [HSIM_SIMD_WIDEST] = "widest", [HSIM_SIMD_SCALAR] = "scalar", [HSIM_SIMD_SSE2] = "sse2",
        [HSIM_SIMD_AVX2] = "avx2",     [HSIM_SIMD_AVX512] = "avx512", [HSIM_SIMD_NEON] = "neon",
        [HSIM_SIMD_WASM] = "wasm",
    };
    return (size_t)simd < HSIM_SIMD_COUNT ? NAMES[simd] : NULL;
}

/* A bit for each unit that may run. A world also runs the units that are narrower than its own, so
 * the first unit that fails ends the list. */
static uint32_t find_usable_units(void)
{
    const FloatMode host = float_mode_enter();
    uint32_t units = 1u << HSIM_SIMD_WIDEST;
    bool usable = !compiler_fuses();
    for (HsimSimd simd = HSIM_SIMD_SCALAR; simd < HSIM_SIMD_COUNT && usable; simd++) {
        const ExactKernels *kernels = exact_kernels(simd);
        usable = !kernels || (hsim_cpu_has(simd) && !kernels->fuses());
        units |= (uint32_t)(kernels && usable) << simd;
    }
    float_mode_leave(host);
    return units;
}

static uint32_t usable_units(void)
{
    static uint32_t cache; /* Threads that race to fill it all store the same value. */
    uint32_t units = __atomic_load_n(&cache, __ATOMIC_RELAXED);
    if (units == 0) {
        units = find_usable_units();
        __atomic_store_n(&cache, units, __ATOMIC_RELAXED);
    }
    return units;
}

bool hsim_simd_available(HsimSimd simd)
{
    return (size_t)simd < HSIM_SIMD_COUNT && (usable_units() >> simd & 1);
}

HsimSimd hsim_simd_widest(void)
{
    const uint32_t units = usable_units() | 1u << HSIM_SIMD_SCALAR;
    return (HsimSimd)(31 - __builtin_clz(units));
}

HsimStatus hsim_simd_check(HsimError *error)
{
    if (hsim_simd_available(HSIM_SIMD_SCALAR))
        return HSIM_OK;
    return hsim_fail(error, HSIM_ERROR_UNSUPPORTED,
                     "this build of hoversim fuses multiplies with adds, so its results would "
                     "differ from any other's: compile it with -ffp-contract=off");
}
