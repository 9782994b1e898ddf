/* Numbers as exponential-Golomb codes, packed from the lowest bit of each byte up.
 *
 * A code of order k holds number + 2^k. If that has k + z + 1 bits, the code is z zeros, a one, and
 * then its lower k + z bits. So a number below 2^k takes k + 1 bits, and each doubling beyond takes
 * two more. Every code holds a one, so zeros mark the end of a stream. */
#ifndef HSIM_BASE_BIT_STREAM_H
#define HSIM_BASE_BIT_STREAM_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#include "base/common.h"

/* No code has more bits than this after its one. */
#define MAX_CODE_WIDTH 40u
/* Words are moved whole, so this many zero bytes must follow a stream's own. */
#define BIT_STREAM_PADDING sizeof(uint64_t)

typedef struct BitStream {
    uint8_t *bytes; /* All zero before writing. */
    uint32_t at_bits, size_bits;
} BitStream;

/* At least the next 57 bits. */
static inline uint64_t peek_bits(const BitStream *stream)
{
    uint64_t word;
    memcpy(&word, stream->bytes + stream->at_bits / 8, sizeof word);
    return word >> stream->at_bits % 8;
}

/* Returns false, and writes nothing, if there is no room. */
static inline bool write_code(BitStream *stream, uint64_t number, uint32_t order)
{
    const uint64_t biased = number + (UINT64_C(1) << order);
    const uint32_t width = 63 - (uint32_t)__builtin_clzll(biased);
    ASSERT(width <= MAX_CODE_WIDTH);
    const uint32_t one_at = stream->at_bits + width - order;
    if (one_at + 1 + width > stream->size_bits)
        return false;
    uint8_t *first = stream->bytes + one_at / 8;
    const uint64_t code = (biased - (UINT64_C(1) << width)) << 1 | 1;
    const uint64_t word = *first | code << one_at % 8;
    memcpy(first, &word, sizeof word);
    stream->at_bits = one_at + 1 + width;
    return true;
}

/* Returns false at the end of the stream, or if what follows is no code. */
static inline bool read_code(BitStream *stream, uint32_t order, uint64_t *number)
{
    const uint32_t zeros = (uint32_t)__builtin_ctzll(peek_bits(stream) | UINT64_C(1) << 63);
    const uint32_t width = order + zeros;
    if (width > MAX_CODE_WIDTH || stream->at_bits + zeros + 1 + width > stream->size_bits)
        return false;
    stream->at_bits += zeros + 1;
    const uint64_t top = UINT64_C(1) << width;
    *number = (top | (peek_bits(stream) & (top - 1))) - (UINT64_C(1) << order);
    stream->at_bits += width;
    return true;
}

/* Zigzag coding turns 0, -1, 1, -2 into 0, 1, 2, 3, so that a small negative number stays short. */
static inline uint64_t zigzag(int64_t number)
{
    return (uint64_t)number << 1 ^ (number < 0 ? UINT64_MAX : 0);
}

static inline int64_t unzigzag(uint64_t number)
{
    return (int64_t)(number >> 1) ^ -(int64_t)(number & 1);
}

#endif
