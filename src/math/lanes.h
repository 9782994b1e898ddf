/* LANE_COUNT floats at a time, for the kernels. Lanes take + - * / with each other and with floats,
 * masks take & | ~, and everything else is a function here. Each gives the same bits at any width.
 */
#ifndef HSIM_MATH_LANES_H
#define HSIM_MATH_LANES_H

#include "base/simd.h"
#include "math/scalar.h"

#if defined(__x86_64__) && LANE_COUNT > 4
#include <immintrin.h>
#elif defined(__x86_64__) && LANE_COUNT > 1
#include <emmintrin.h>
#elif defined(__aarch64__) && LANE_COUNT > 1
#include <arm_neon.h>
#elif defined(__wasm__) && LANE_COUNT > 1
#include <wasm_simd128.h>
#endif

/* Names an x86 instruction at this width. */
#if LANE_COUNT == 16 && defined(__AVX512DQ__)
#define X86(operation) _mm512_##operation
#elif LANE_COUNT == 8 && defined(__AVX2__)
#define X86(operation) _mm256_##operation
#elif LANE_COUNT == 4 && defined(__SSE2__)
#define X86(operation) _mm_##operation
#endif

/* Lanes stay in registers only if every helper is inlined, and every short loop of fixed length
 * over an array of them is unrolled. Builds for checking need not wait for that. */
#if defined(__OPTIMIZE__) && !defined(SANITIZED)
#define LANES_INLINE static inline __attribute__((always_inline))
#define UNROLLED _Pragma("GCC unroll 16")
#else
#define LANES_INLINE static inline
#define UNROLLED
#endif

/* Keeps a rare path out of the way of the usual one. */
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)

#if LANE_COUNT == 1
typedef float Lanes;
typedef int32_t IntLanes;
#define MASK_OF(comparison) (-(int32_t)(comparison))
#else
typedef float Lanes __attribute__((vector_size(LANE_COUNT * sizeof(float))));
typedef int32_t IntLanes __attribute__((vector_size(LANE_COUNT * sizeof(int32_t))));
#define MASK_OF(comparison) (comparison)
#endif

/* One lane of a variable. */
#if LANE_COUNT == 1
#define INT_LANE(v, lane) (v)
#else
#define INT_LANE(v, lane) (v)[lane]
#endif

/* Lists item(0), item(1) and so on, to initialise a vector. Setting its lanes one by one would make
 * each wait for the one before. */
#define FOUR_LANES(item, first) item(first), item((first) + 1), item((first) + 2), item((first) + 3)
#if LANE_COUNT == 1
#define EACH_LANE(item) item(0)
#elif LANE_COUNT == 4
#define EACH_LANE(item) FOUR_LANES(item, 0)
#elif LANE_COUNT == 8
#define EACH_LANE(item) FOUR_LANES(item, 0), FOUR_LANES(item, 4)
#else
#define EACH_LANE(item)                                                                            \
    FOUR_LANES(item, 0), FOUR_LANES(item, 4), FOUR_LANES(item, 8), FOUR_LANES(item, 12)
#endif

/* All ones in the lanes where something holds, and zero in the rest. Make one with MASK_OF(a < b).
 */
typedef IntLanes Mask;

LANES_INLINE Lanes lanes_of(float x)
{
    return x - (Lanes){0.0f}; /* Unlike adding 0, this keeps the sign of -0. */
}

LANES_INLINE IntLanes ints_of(int32_t x)
{
    return x + (IntLanes){0};
}

LANES_INLINE Lanes lanes_load(const float *from)
{
    Lanes v;
    memcpy(&v, from, sizeof v);
    return v;
}

LANES_INLINE void lanes_store(float *to, Lanes v)
{
    memcpy(to, &v, sizeof v);
}

LANES_INLINE IntLanes ints_load(const void *from)
{
    IntLanes v;
    memcpy(&v, from, sizeof v);
    return v;
}

LANES_INLINE void ints_store(void *to, IntLanes v)
{
    memcpy(to, &v, sizeof v);
}

LANES_INLINE IntLanes lanes_bits(Lanes v)
{
    return ints_load(&v);
}

LANES_INLINE Lanes lanes_from_bits(IntLanes bits)
{
    Lanes v;
    memcpy(&v, &bits, sizeof v);
    return v;
}

/* Toward zero. Every lane must be within the range of an int32_t. */
LANES_INLINE IntLanes lanes_truncate(Lanes v)
{
#if LANE_COUNT == 1
    return (int32_t)v;
#else
    return __builtin_convertvector(v, IntLanes);
#endif
}

LANES_INLINE Lanes lanes_from_ints(IntLanes v)
{
#if LANE_COUNT == 1
    return (float)v;
#else
    return __builtin_convertvector(v, Lanes);
#endif
}

LANES_INLINE IntLanes ints_select(Mask mask, IntLanes yes, IntLanes no)
{
    return (mask & yes) | (~mask & no);
}

LANES_INLINE Lanes lanes_select(Mask mask, Lanes yes, Lanes no)
{
#if defined(X86) && LANE_COUNT == 8
    return _mm256_blendv_ps(no, yes, (Lanes)mask);
#elif LANE_COUNT == 1
    return mask ? yes : no; /* A trip through an integer register takes far longer. */
#else
    return lanes_from_bits(ints_select(mask, lanes_bits(yes), lanes_bits(no)));
#endif
}

/* 0, 1, 2 and so on. */
LANES_INLINE IntLanes ints_counting(void)
{
    static const int32_t COUNTING[MAX_LANES] = {0, 1, 2,  3,  4,  5,  6,  7,
                                                8, 9, 10, 11, 12, 13, 14, 15};
    return ints_load(COUNTING);
}

/* Loads `count` values, at least one, and repeats the first in any lanes that are left. */
LANES_INLINE Lanes lanes_load_some(const void *from, size_t count)
{
    Lanes v;
    if (__builtin_expect(count >= LANE_COUNT, 1)) {
        memcpy(&v, from, sizeof v);
        return v;
    }
    int32_t first;
    memcpy(&first, from, sizeof first);
    IntLanes bits = ints_of(first);
    if (count == 1)
        return lanes_from_bits(bits); /* A masked load would wait for any recent store. */
#if defined(X86) && LANE_COUNT == 16
    bits = (IntLanes)_mm512_mask_loadu_epi32((__m512i)bits, (__mmask16)((1u << count) - 1), from);
#elif defined(X86) && LANE_COUNT == 8
    const Mask wanted = ints_counting() < (int32_t)count;
    bits = ints_select(wanted, (IntLanes)_mm256_maskload_epi32(from, (__m256i)wanted), bits);
#elif LANE_COUNT > 1
    for (uint32_t i = 1; i < count; i++) {
        int32_t next;
        memcpy(&next, (const char *)from + i * sizeof next, sizeof next);
        bits = ints_select(ints_counting() == (int32_t)i, ints_of(next), bits);
    }
#endif
    memcpy(&v, &bits, sizeof v);
    return v;
}

LANES_INLINE void lanes_store_some(float *to, Lanes v, size_t count)
{
    if (count >= LANE_COUNT) {
        lanes_store(to, v);
        return;
    }
#if defined(X86) && LANE_COUNT == 16
    _mm512_mask_storeu_ps(to, (__mmask16)((1u << count) - 1), v);
#else
    float lanes[LANE_COUNT];
    lanes_store(lanes, v);
    UNROLLED
    for (uint32_t i = 0; i < LANE_COUNT; i++) {
        if (i == count)
            return;
        to[i] = lanes[i];
    }
#endif
}

/* Bit i is set where lane i of the mask is. */
LANES_INLINE uint32_t mask_bits(Mask mask)
{
#if defined(X86) && LANE_COUNT == 16
    return _mm512_movepi32_mask((__m512i)mask);
#elif defined(X86)
    return (uint32_t)X86(movemask_ps)((Lanes)mask);
#else
    uint32_t lanes[LANE_COUNT];
    ints_store(lanes, mask);
    uint32_t bits = 0;
    for (uint32_t i = 0; i < LANE_COUNT; i++)
        bits |= lanes[i] & (1u << i);
    return bits;
#endif
}

/* mask_bits() of a < b. With AVX-512 the comparison gives those bits by itself, but gcc would
 * spread them over a vector and gather them again. */
LANES_INLINE uint32_t bits_less(Lanes a, Lanes b)
{
#if defined(X86) && LANE_COUNT == 16
    return _mm512_cmp_ps_mask(a, b, _CMP_LT_OQ);
#else
    return mask_bits(MASK_OF(a < b));
#endif
}

LANES_INLINE bool mask_any(Mask mask)
{
    return mask_bits(mask) != 0;
}

/* The index of the lowest bit that is set. There must be one. */
LANES_INLINE uint32_t lowest_bit(uint64_t bits)
{
    return (uint32_t)__builtin_ctzll(bits);
}

LANES_INLINE Lanes lanes_min(Lanes a, Lanes b)
{
#if LANE_COUNT == 1
    return min_f(a, b);
#elif defined(X86)
    return X86(min_ps)(a, b);
#else
    return lanes_select(a < b, a, b);
#endif
}

LANES_INLINE Lanes lanes_max(Lanes a, Lanes b)
{
#if LANE_COUNT == 1
    return max_f(a, b);
#elif defined(X86)
    return X86(max_ps)(a, b);
#else
    return lanes_select(a > b, a, b);
#endif
}

LANES_INLINE IntLanes ints_max(IntLanes a, IntLanes b)
{
#if defined(X86) && LANE_COUNT == 16
    return (IntLanes)_mm512_max_epi32((__m512i)a, (__m512i)b);
#elif defined(X86) && LANE_COUNT == 8
    return (IntLanes)_mm256_max_epi32((__m256i)a, (__m256i)b);
#else
    return ints_select(MASK_OF(a > b), a, b);
#endif
}

LANES_INLINE Lanes lanes_clamp(Lanes v, float low, float high)
{
    return lanes_min(lanes_max(v, lanes_of(low)), lanes_of(high));
}

LANES_INLINE Lanes lanes_abs(Lanes v)
{
#if LANE_COUNT == 1
    return fabsf(v);
#elif defined(X86)
    return X86(andnot_ps)(lanes_of(-0.0f), v); /* gcc is slow to build a vector of integers. */
#else
    return lanes_from_bits(lanes_bits(v) & INT32_MAX);
#endif
}

LANES_INLINE Lanes lanes_sqrt(Lanes v)
{
#if defined(X86)
    return X86(sqrt_ps)(v);
#elif defined(__aarch64__) && LANE_COUNT == 4
    return vsqrtq_f32(v);
#elif defined(__wasm__) && LANE_COUNT == 4
    return (Lanes)wasm_f32x4_sqrt((v128_t)v);
#else
    float lanes[LANE_COUNT];
    lanes_store(lanes, v);
    for (uint32_t i = 0; i < LANE_COUNT; i++)
        lanes[i] = sqrtf(lanes[i]);
    return lanes_load(lanes);
#endif
}

/* To the nearest whole number, ties to even, for |v| < 2^22. */
LANES_INLINE Lanes lanes_round(Lanes v)
{
    return (v + ROUNDING_BIAS) - ROUNDING_BIAS;
}

/* What is left when the nearest whole number is taken away, for |v| < 2^22. The sign of a zero may
 * depend on the width, but only if `v` is -0. */
LANES_INLINE Lanes lanes_off_whole(Lanes v)
{
#if defined(X86) && LANE_COUNT == 16
    return _mm512_reduce_ps(v, _MM_FROUND_TO_NEAREST_INT | _MM_FROUND_NO_EXC);
#elif defined(X86) && LANE_COUNT == 8
    return v - _mm256_round_ps(v, _MM_FROUND_TO_NEAREST_INT | _MM_FROUND_NO_EXC);
#elif defined(__aarch64__) && LANE_COUNT == 4
    return v - vrndnq_f32(v);
#else
    return v - lanes_round(v);
#endif
}

/* v times 2 to the power of `whole`, which must give a normal number. */
LANES_INLINE Lanes lanes_times_power_of_two(Lanes v, Lanes whole)
{
    return lanes_from_bits(lanes_bits(v) + lanes_truncate(whole) * (1 << (FLT_MANT_DIG - 1)));
}

/* Between 0 and -0 it may be either. */
LANES_INLINE float lanes_highest(Lanes v)
{
#if defined(X86) && LANE_COUNT == 16
    return _mm512_reduce_max_ps(v);
#elif defined(X86)
    __m128 halves[LANE_COUNT / 4];
    memcpy(halves, &v, sizeof halves);
    const __m128 four = LANE_COUNT == 4 ? halves[0] : _mm_max_ps(halves[0], halves[LANE_COUNT / 8]);
    const __m128 two = _mm_max_ps(four, _mm_movehl_ps(four, four));
    return _mm_cvtss_f32(_mm_max_ps(two, _mm_shuffle_ps(two, two, 1)));
#elif defined(__aarch64__) && LANE_COUNT == 4
    return vmaxvq_f32(v);
#else
    float lanes[LANE_COUNT];
    lanes_store(lanes, v);
    for (uint32_t i = 1; i < LANE_COUNT; i++)
        lanes[0] = max_f(lanes[0], lanes[i]);
    return lanes[0];
#endif
}

LANES_INLINE Lanes lanes_gather(const float *table, IntLanes index)
{
#define ITEM(lane) table[INT_LANE(index, lane)]
    return (Lanes){EACH_LANE(ITEM)};
#undef ITEM
}

LANES_INLINE int32_t int_at(const void *table, int32_t index)
{
    int32_t item;
    memcpy(&item, (const int32_t *)table + index, sizeof item);
    return item;
}

/* From a table of any integers or enums of four bytes. */
LANES_INLINE IntLanes ints_gather(const void *table, IntLanes index)
{
#define ITEM(lane) int_at(table, INT_LANE(index, lane))
    return (IntLanes){EACH_LANE(ITEM)};
#undef ITEM
}

LANES_INLINE float in_lane(const Lanes *lanes, uint32_t lane)
{
    float value;
    memcpy(&value, (const float *)lanes + lane, sizeof value);
    return value;
}

typedef struct LanePairs {
    Lanes first, second;
} LanePairs;

#if defined(X86)
/* Two pairs from every four of the indices. */
LANES_INLINE Lanes load_pairs(const float *table, const uint32_t *indices)
{
    typedef double Pairs __attribute__((vector_size(sizeof(Lanes))));
    double pairs[MAX_LANES / 2];
    UNROLLED
    for (uint32_t i = 0; i < LANE_COUNT / 2; i++)
        memcpy(&pairs[i], table + indices[i / 2 * 4 + i % 2], sizeof *pairs);
#if LANE_COUNT == 16
    return (Lanes)(Pairs){pairs[0], pairs[1], pairs[2], pairs[3],
                          pairs[4], pairs[5], pairs[6], pairs[7]};
#elif LANE_COUNT == 8
    return (Lanes)(Pairs){pairs[0], pairs[1], pairs[2], pairs[3]};
#else
    return (Lanes)(Pairs){pairs[0], pairs[1]};
#endif
}
#endif

/* table[index] and table[index + 1]. No index may be negative. */
LANES_INLINE LanePairs lanes_gather_pairs(const float *table, IntLanes index)
{
#if defined(X86)
    /* Pairs are loaded whole, in an order that lets one shuffle separate their halves. */
    uint32_t indices[LANE_COUNT];
    ints_store(indices, index);
    const Lanes low = load_pairs(table, indices), high = load_pairs(table, indices + 2);
    return (LanePairs){X86(shuffle_ps)(low, high, _MM_SHUFFLE(2, 0, 2, 0)),
                       X86(shuffle_ps)(low, high, _MM_SHUFFLE(3, 1, 3, 1))};
#else
    return (LanePairs){lanes_gather(table, index), lanes_gather(table + 1, index)};
#endif
}

#endif
