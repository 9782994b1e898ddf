/* Moving values between lanes: table look-ups and packing. */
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

/* lanes_gather(), for a table so small that it fits in a register. */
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

/* The lanes whose bits are set, in order, and then valid lanes of no meaning. */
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

#endif
