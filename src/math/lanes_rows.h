/* Moving between rows in memory, such as structs, and columns that have one row in each lane. */
#ifndef HSIM_MATH_LANES_ROWS_H
#define HSIM_MATH_LANES_ROWS_H

#include "math/lanes.h"

#define TRANSPOSED_COLUMNS 4
#define WORDS_IN(Struct) (sizeof(Struct) / sizeof(float))
#define WORD_OF(Struct, member) (offsetof(Struct, member) / sizeof(float))

/* The indices from `first` on, of `count` rows. Spare lanes repeat the last. It is built a lane at
 * a time, so that the compiler can address the rows without taking the vector apart. */
LANES_INLINE IntLanes row_indices(uint32_t first, uint32_t count)
{
#define ITEM(lane) (int32_t)(first + (lane) < count ? first + (lane) : count - 1)
    return (IntLanes){EACH_LANE(ITEM)};
#undef ITEM
}

LANES_INLINE IntLanes ints_gather_bytes(const uint8_t *table, IntLanes index)
{
#define ITEM(lane) table[(uint32_t)INT_LANE(index, lane)]
    return (IntLanes){EACH_LANE(ITEM)};
#undef ITEM
}

#if defined(X86)
/* Transposes each block of four lanes. */
LANES_INLINE void transpose_quarters(Lanes to[TRANSPOSED_COLUMNS], Lanes a, Lanes b, Lanes c,
                                     Lanes d)
{
    const Lanes ab_low = X86(unpacklo_ps)(a, b), ab_high = X86(unpackhi_ps)(a, b);
    const Lanes cd_low = X86(unpacklo_ps)(c, d), cd_high = X86(unpackhi_ps)(c, d);
    to[0] = X86(shuffle_ps)(ab_low, cd_low, _MM_SHUFFLE(1, 0, 1, 0));
    to[1] = X86(shuffle_ps)(ab_low, cd_low, _MM_SHUFFLE(3, 2, 3, 2));
    to[2] = X86(shuffle_ps)(ab_high, cd_high, _MM_SHUFFLE(1, 0, 1, 0));
    to[3] = X86(shuffle_ps)(ab_high, cd_high, _MM_SHUFFLE(3, 2, 3, 2));
}

/* Writes each quarter to every fourth of the rows at `indices`. */
LANES_INLINE void store_quarters(float *table, size_t stride, IntLanes indices, uint32_t first,
                                 Lanes v)
{
#define ROW(quarter) (table + (uint32_t)indices[first + 4 * (quarter)] * stride)
#if LANE_COUNT == 16
    _mm_storeu_ps(ROW(0), _mm512_castps512_ps128(v));
    _mm_storeu_ps(ROW(1), _mm512_extractf32x4_ps(v, 1));
    _mm_storeu_ps(ROW(2), _mm512_extractf32x4_ps(v, 2));
    _mm_storeu_ps(ROW(3), _mm512_extractf32x4_ps(v, 3));
#elif LANE_COUNT == 8
    _mm_storeu_ps(ROW(0), _mm256_castps256_ps128(v));
    _mm_storeu_ps(ROW(1), _mm256_extractf128_ps(v, 1));
#else
    _mm_storeu_ps(ROW(0), v);
#endif
#undef ROW
}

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
    transpose_quarters(columns, a, b, c, d);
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

/* Writes the four columns to the floats from `member` on, in each of the items at `indices`. Lanes
 * that share an index must hold the same values. */
#define STORE_MEMBERS(Struct, items, indices, member, ...)                                         \
    store_columns((float *)(items) + WORD_OF(Struct, member), WORDS_IN(Struct), indices,           \
                  (const Lanes[TRANSPOSED_COLUMNS]){__VA_ARGS__})

LANES_INLINE void store_columns(float *table, size_t stride, IntLanes indices,
                                const Lanes columns[TRANSPOSED_COLUMNS])
{
#if defined(X86)
    Lanes quarters[TRANSPOSED_COLUMNS];
    transpose_quarters(quarters, columns[0], columns[1], columns[2], columns[3]);
    UNROLLED
    for (uint32_t i = 0; i < TRANSPOSED_COLUMNS; i++)
        store_quarters(table, stride, indices, i, quarters[i]);
#else
    UNROLLED
    for (uint32_t i = 0; i < LANE_COUNT; i++) {
        UNROLLED
        for (uint32_t column = 0; column < TRANSPOSED_COLUMNS; column++)
            table[(uint32_t)INT_LANE(indices, i) * stride + column] = in_lane(&columns[column], i);
    }
#endif
}

/* items[index].member, for a float and for an integer of four bytes. */
#define MEMBER_OF(Struct, items, index, member)                                                    \
    load_column((const float *)(items), WORDS_IN(Struct), index, WORD_OF(Struct, member))
#if defined(X86)
#define INT_MEMBER_OF(...) lanes_bits(MEMBER_OF(__VA_ARGS__))
#else
#define INT_MEMBER_OF(Struct, items, index, member)                                                \
    ints_gather((const float *)(items) + WORD_OF(Struct, member),                                  \
                (index) * (int32_t)WORDS_IN(Struct))
#endif

/* On x86 this transposes the four words about the one that is wanted. The compiler shares that work
 * among neighbouring members, and drops what none of them needs. */
LANES_INLINE Lanes load_column(const float *table, uint32_t stride, IntLanes index, uint32_t word)
{
#if defined(X86)
    if (stride >= TRANSPOSED_COLUMNS) {
        const float *rows[LANE_COUNT];
        UNROLLED
        for (uint32_t i = 0; i < LANE_COUNT; i++)
            rows[i] = table + (size_t)(uint32_t)index[i] * stride;
        const uint32_t first =
            (uint32_t)min_size(word - word % TRANSPOSED_COLUMNS, stride - TRANSPOSED_COLUMNS);
        Lanes columns[TRANSPOSED_COLUMNS];
        lanes_transpose(columns, rows, first);
        return columns[word - first];
    }
#endif
    return lanes_gather(table + word, index * (int32_t)stride);
}

#endif
