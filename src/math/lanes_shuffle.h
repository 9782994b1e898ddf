/* Moving values between lanes: table look-ups and packing. */
#ifndef HSIM_MATH_LANES_SHUFFLE_H
#define HSIM_MATH_LANES_SHUFFLE_H

#include "math/lanes_math.h"
#include "math/lanes_rows.h"

/* For a unit that shuffles bytes: the indices of the four bytes of each float. */
#define BYTE_INDICES(index) ((index)*0x04040404 + 0x03020100)

/* lanes_gather(), for a table of LANE_COUNT floats. */
LANES_INLINE Lanes lanes_lookup(const float *table, IntLanes index)
{
#if defined(X86) && LANE_COUNT == 16
    return _mm512_permutexvar_ps((__m512i)index, lanes_load(table));
#elif defined(X86) && LANE_COUNT == 8
    return _mm256_permutevar8x32_ps(lanes_load(table), (__m256i)index);
#elif defined(__aarch64__) && LANE_COUNT == 4
    return (Lanes)vqtbl1q_u8((uint8x16_t)lanes_load(table), (uint8x16_t)BYTE_INDICES(index));
#elif defined(__wasm__) && LANE_COUNT == 4
    return (Lanes)wasm_i8x16_swizzle((v128_t)lanes_load(table), (v128_t)BYTE_INDICES(index));
#else
    return lanes_gather(table, index);
#endif
}

/* The same for a table of 8. */
LANES_INLINE Lanes lanes_lookup_8(const float table[8], IntLanes index)
{
#if defined(X86) && LANE_COUNT == 16
    return _mm512_permutexvar_ps((__m512i)index, _mm512_broadcast_f32x8(_mm256_loadu_ps(table)));
#elif LANE_COUNT == 8
    return lanes_lookup(table, index);
#elif LANE_COUNT == 4 && !defined(X86)
    return lanes_select(MASK_OF(index < 4), lanes_lookup(table, index & 3),
                        lanes_lookup(table + 4, index & 3));
#else
    return lanes_gather(table, index);
#endif
}

/* The number of bits that are set in a result of mask_bits(). */
LANES_INLINE uint32_t count_lane_bits(uint32_t bits)
{
#if LANE_COUNT > 4
    return (uint32_t)__builtin_popcount(bits);
#else
    static const uint8_t COUNTS[16] = {0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};
    return COUNTS[bits];
#endif
}

#if LANE_COUNT < 16
/* A table with an entry for each result of mask_bits(). */
#define ENTRIES_4(entry, b) entry(b), entry((b) + 1), entry((b) + 2), entry((b) + 3)
#define ENTRIES_16(entry, b)                                                                       \
    ENTRIES_4(entry, b), ENTRIES_4(entry, (b) + 4), ENTRIES_4(entry, (b) + 8),                     \
        ENTRIES_4(entry, (b) + 12)
#define ENTRIES_64(entry, b)                                                                       \
    ENTRIES_16(entry, b), ENTRIES_16(entry, (b) + 16), ENTRIES_16(entry, (b) + 32),                \
        ENTRIES_16(entry, (b) + 48)
#if LANE_COUNT == 8
#define ENTRIES(entry)                                                                             \
    ENTRIES_64(entry, 0), ENTRIES_64(entry, 64), ENTRIES_64(entry, 128), ENTRIES_64(entry, 192)
#else
#define ENTRIES(entry) ENTRIES_16(entry, 0)
#endif

/* An entry has a byte for each lane. A set lane's rank is the number of set lanes before it. */
#define IS_SET(b, lane) ((uint64_t)((b) >> (lane)&1))
#define RANK(b, lane) __builtin_popcount((b) % (1 << (lane)))
#define BYTES(byte, b)                                                                             \
    (byte(b, 0) | byte(b, 1) | byte(b, 2) | byte(b, 3) | byte(b, 4) | byte(b, 5) | byte(b, 6) |    \
     byte(b, 7))
#define LANE_AT_RANK(b, lane) (IS_SET(b, lane) * (lane) << 8 * RANK(b, lane))
#define RANK_AT_LANE(b, lane) ((uint64_t)RANK(b, lane) << 8 * (lane))
#define LANES_BY_RANK(b) BYTES(LANE_AT_RANK, b)
#define RANKS_BY_LANE(b) BYTES(RANK_AT_LANE, b)

/* The inverse of mask_bits(). */
LANES_INLINE Mask mask_of_bits(uint32_t bits)
{
    static const int32_t LANE_BITS[] = {1, 2, 4, 8, 16, 32, 64, 128};
    return MASK_OF((ints_load(LANE_BITS) & (int32_t)bits) == ints_load(LANE_BITS));
}

LANES_INLINE IntLanes ints_of_bytes(const uint64_t *bytes)
{
#if defined(X86) && LANE_COUNT == 8
    return (IntLanes)_mm256_cvtepu8_epi32(_mm_loadl_epi64((const __m128i *)bytes));
#else
    return ints_gather_bytes((const uint8_t *)bytes, row_indices(0, LANE_COUNT));
#endif
}
#endif

/* Of the vector at `from`, the lanes whose bits are set, in order. The rest have no meaning. */
LANES_INLINE Lanes lanes_compress(const float *from, uint32_t bits)
{
#if LANE_COUNT == 16
    /* On Zen, the form that zeroes the rest waits for the last value of its register. */
    const Lanes v = lanes_load(from);
    return _mm512_mask_compress_ps(v, (__mmask16)bits, v);
#else
    static const uint64_t ORDERS[] = {ENTRIES(LANES_BY_RANK)};
    return lanes_lookup(from, ints_of_bytes(&ORDERS[bits]));
#endif
}

/* The inverse: the vector at `from` is dealt to the lanes whose bits are set. The rest are 0. */
LANES_INLINE Lanes lanes_expand(const float *from, uint32_t bits)
{
#if LANE_COUNT == 16
    const Lanes v = lanes_load(from);
    return _mm512_maskz_mov_ps((__mmask16)bits, _mm512_mask_expand_ps(v, (__mmask16)bits, v));
#else
    static const uint64_t ORDERS[] = {ENTRIES(RANKS_BY_LANE)};
    return lanes_where(mask_of_bits(bits), lanes_lookup(from, ints_of_bytes(&ORDERS[bits])));
#endif
}

#endif
