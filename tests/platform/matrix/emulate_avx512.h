/* Comes before a 16-lane kernel, which then takes its AVX-512 branches and finds SIMDe's plain C
 * behind each intrinsic. */
#define SIMDE_NO_NATIVE
#define SIMDE_ENABLE_NATIVE_ALIASES
#include <simde/x86/avx512.h>

/* gcc's own <immintrin.h> must stay out. */
#define _IMMINTRIN_H_INCLUDED
#define __AVX2__ 1
#define __AVX512F__ 1
#define __AVX512DQ__ 1
#define __AVX512VL__ 1

/* What SIMDe 0.7 lacks, for the operands that the kernels and xxHash pass. Later releases have
 * some of it. */
#undef _MM_FROUND_NO_EXC
#undef _mm512_stream_load_si512
#undef _mm512_reduce_max_ps
#undef _mm512_reduce_min_ps
#undef _mm512_shuffle_epi32
#undef _mm512_mask_loadu_epi32
#undef _mm512_mask_storeu_ps
#undef _mm512_mask_expand_ps
#define __mmask16 simde__mmask16
#define _MM_PERM_ENUM int
#define _MM_FROUND_NO_EXC SIMDE_MM_FROUND_NO_EXC
#define _mm512_stream_load_si512(from) simde_mm512_loadu_si512(from)
#define _mm512_reduce_ps(v, rounding) emulated_reduce(v)
#define _mm512_reduce_max_ps(v) emulated_highest(v)
#define _mm512_reduce_min_ps(v) (-emulated_highest(-(v)))
#define _mm512_shuffle_epi32(v, order) emulated_shuffle(v, order)
#define _mm512_mask_loadu_epi32(rest, mask, from) emulated_masked_load(rest, mask, from)
#define _mm512_mask_storeu_ps(to, mask, v) emulated_masked_store(to, mask, v)
#define _mm512_mask_expand_ps(rest, mask, v) emulated_expand(rest, mask, v)

static inline __m512i emulated_masked_load(__m512i rest, __mmask16 mask, const void *from)
{
    int32_t to[16];
    simde_mm512_storeu_si512(to, rest);
    for (int i = 0; i < 16; i++)
        if (mask >> i & 1)
            __builtin_memcpy(&to[i], (const int32_t *)from + i, sizeof to[i]);
    return simde_mm512_loadu_si512(to);
}

static inline void emulated_masked_store(float *to, __mmask16 mask, __m512 v)
{
    for (int i = 0; i < 16; i++)
        if (mask >> i & 1)
            to[i] = v[i];
}

static inline __m512 emulated_expand(__m512 rest, __mmask16 mask, __m512 v)
{
    for (int i = 0, next = 0; i < 16; i++)
        if (mask >> i & 1)
            rest[i] = v[next++];
    return rest;
}

static inline __m512 emulated_reduce(__m512 v)
{
    for (int i = 0; i < 16; i++)
        v[i] -= __builtin_nearbyintf(v[i]);
    return v;
}

static inline float emulated_highest(__m512 v)
{
    for (int i = 1; i < 16; i++)
        v[0] = v[0] > v[i] ? v[0] : v[i];
    return v[0];
}

static inline __m512i emulated_shuffle(__m512i v, int order)
{
    int32_t from[16], to[16];
    simde_mm512_storeu_si512(from, v);
    for (int i = 0; i < 16; i++)
        to[i] = from[i / 4 * 4 + (order >> i % 4 * 2 & 3)];
    return simde_mm512_loadu_si512(to);
}
