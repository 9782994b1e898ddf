/* Moving values between lanes: table look-ups, packing and transposition. */
#ifndef HSIM_MATH_LANES_SHUFFLE_H
#define HSIM_MATH_LANES_SHUFFLE_H

#include "math/lanes.h"

/* Lane i of the result is lane `index[i]` of `v`. */
LANES_INLINE Lanes lanes_permute(Lanes v, IntLanes index)
{
#if defined(X86) && LANE_COUNT == 16
    return _mm512_permutexvar_ps((__m512i)index, v);
#elif defined(X86) && LANE_COUNT == 8
    return _mm256_permutevar8x32_ps(v, (__m256i)index);
#else
    float lanes[LANE_COUNT];
    lanes_store(lanes, v);
    return lanes_gather(lanes, index);
#endif
}

/* lanes_gather(), for tables so small that they fit in registers. */
LANES_INLINE Lanes lanes_lookup_8(const float table[8], IntLanes index)
{
#if defined(X86) && LANE_COUNT == 16
    return lanes_permute(_mm512_broadcast_f32x8(_mm256_loadu_ps(table)), index);
#elif defined(X86) && LANE_COUNT == 8
    return lanes_permute(lanes_load(table), index);
#else
    return lanes_gather(table, index);
#endif
}

LANES_INLINE Lanes lanes_lookup_16(const float table[16], IntLanes index)
{
#if defined(X86) && LANE_COUNT == 16
    return lanes_permute(lanes_load(table), index);
#elif defined(X86) && LANE_COUNT == 8
    return lanes_select(index > 7, lanes_permute(lanes_load(table + 8), index),
                        lanes_permute(lanes_load(table), index));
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

/* The lanes whose bits are set, in order, and then valid lanes of no meaning. With lanes_permute(),
 * it packs the chosen lanes at the start of a vector. */
LANES_INLINE IntLanes ints_of_set_bits(uint32_t bits)
{
#if defined(X86) && LANE_COUNT == 16
    return (IntLanes)_mm512_maskz_compress_epi32((__mmask16)bits, (__m512i)ints_counting());
#elif defined(X86) && LANE_COUNT == 8
    /* For each value of `bits`, a byte for each lane that is set. */
#define BYTE_FOR(b, lane)                                                                          \
    ((uint64_t)((b) >> (lane)&1) * (lane) << 8 * __builtin_popcount((b) % (1 << (lane))))
#define ORDER_1(b)                                                                                 \
    (BYTE_FOR(b, 1) | BYTE_FOR(b, 2) | BYTE_FOR(b, 3) | BYTE_FOR(b, 4) | BYTE_FOR(b, 5) |          \
     BYTE_FOR(b, 6) | BYTE_FOR(b, 7))
#define ORDER_4(b) ORDER_1(b), ORDER_1((b) + 1), ORDER_1((b) + 2), ORDER_1((b) + 3)
#define ORDER_16(b) ORDER_4(b), ORDER_4((b) + 4), ORDER_4((b) + 8), ORDER_4((b) + 12)
#define ORDER_64(b) ORDER_16(b), ORDER_16((b) + 16), ORDER_16((b) + 32), ORDER_16((b) + 48)
    static const uint64_t ORDERS[256] = {ORDER_64(0), ORDER_64(64), ORDER_64(128), ORDER_64(192)};
    return (IntLanes)_mm256_cvtepu8_epi32(_mm_loadl_epi64((const __m128i *)&ORDERS[bits]));
#else
    _Static_assert(LANE_COUNT <= 4, "the table covers four lanes");
    static const int32_t LANES[16][4] = {
        {0}, {0},    {1},    {0, 1},    {2},    {0, 2},    {1, 2},    {0, 1, 2},
        {3}, {0, 3}, {1, 3}, {0, 1, 3}, {2, 3}, {0, 2, 3}, {1, 2, 3}, {0, 1, 2, 3}};
    return ints_load(LANES[bits]);
#endif
}

#define TRANSPOSED_COLUMNS 4

#if defined(X86)
/* Four floats from every fourth row. */
LANES_INLINE Lanes load_quarters(const float *const *rows, uint32_t first)
{
    const __m128 low = _mm_loadu_ps(rows[0] + first);
#if LANE_COUNT == 16
    __m512 v = _mm512_insertf32x4(_mm512_castps128_ps512(low), _mm_loadu_ps(rows[4] + first), 1);
    v = _mm512_insertf32x4(v, _mm_loadu_ps(rows[8] + first), 2);
    return _mm512_insertf32x4(v, _mm_loadu_ps(rows[12] + first), 3);
#elif LANE_COUNT == 8
    return _mm256_insertf128_ps(_mm256_castps128_ps256(low), _mm_loadu_ps(rows[4] + first), 1);
#else
    return low;
#endif
}
#endif

/* Lane i of columns[j] becomes rows[i][first + j]. */
LANES_INLINE void lanes_transpose(Lanes columns[TRANSPOSED_COLUMNS],
                                  const float *const rows[LANE_COUNT], uint32_t first)
{
#if defined(X86)
    const Lanes a = load_quarters(rows, first), b = load_quarters(rows + 1, first);
    const Lanes c = load_quarters(rows + 2, first), d = load_quarters(rows + 3, first);
    const Lanes ab_low = X86(unpacklo_ps)(a, b), ab_high = X86(unpackhi_ps)(a, b);
    const Lanes cd_low = X86(unpacklo_ps)(c, d), cd_high = X86(unpackhi_ps)(c, d);
    columns[0] = X86(shuffle_ps)(ab_low, cd_low, _MM_SHUFFLE(1, 0, 1, 0));
    columns[1] = X86(shuffle_ps)(ab_low, cd_low, _MM_SHUFFLE(3, 2, 3, 2));
    columns[2] = X86(shuffle_ps)(ab_high, cd_high, _MM_SHUFFLE(1, 0, 1, 0));
    columns[3] = X86(shuffle_ps)(ab_high, cd_high, _MM_SHUFFLE(3, 2, 3, 2));
#else
    UNROLLED
    for (uint32_t column = 0; column < TRANSPOSED_COLUMNS; column++) {
        float lanes[LANE_COUNT];
        UNROLLED
        for (uint32_t i = 0; i < LANE_COUNT; i++)
            lanes[i] = rows[i][first + column];
        columns[column] = lanes_load(lanes);
    }
#endif
}

#endif
