#include "math/lanes.h"
#include "snapshot/validate.h"

/* gcc would load the words once for each use, and half of those loads straddle two cache lines. */
LANES_INLINE IntLanes load_once(const uint8_t *from)
{
    IntLanes words = ints_load(from);
#if defined(X86) && LANE_COUNT == 8
    __asm__("" : "+x"(words));
#endif
    return words;
}

/* Vectors of a row that are taken together, to spend less on the loop over the rows. */
#define COLUMNS_AT_ONCE (LANE_COUNT < MAX_LANES ? 2 : 1)
#define FOR_EACH_COLUMN(c) UNROLLED for (size_t c = 0; (c) < COLUMNS_AT_ONCE; (c)++)

static bool hold(const WordBounds *bounds, const uint8_t *rows, size_t stride, uint32_t count)
{
    const size_t last = bounds->word_count - LANE_COUNT;
    const uint8_t *last_row = rows + (count - 1) * stride;
    Mask outside = ints_of(0);
    for (size_t next = 0; next < bounds->word_count; next += (size_t)COLUMNS_AT_ONCE * LANE_COUNT) {
        size_t at[COLUMNS_AT_ONCE];
        IntLanes flip[COLUMNS_AT_ONCE], top[COLUMNS_AT_ONCE], top_flipped[COLUMNS_AT_ONCE];
        FOR_EACH_COLUMN(c)
        {
            at[c] = min_size(next + c * LANE_COUNT, last); /* The last ones overlap. */
            flip[c] = ints_load(bounds->flip + at[c]);
            top[c] = ints_load(last_row + at[c] * sizeof(int32_t));
            top_flipped[c] = top[c] ^ flip[c];
        }
        for (const uint8_t *row = rows; row < last_row; row += stride) {
            FOR_EACH_COLUMN(c)
            {
                const IntLanes word = load_once(row + at[c] * sizeof(int32_t));
                top[c] = ints_max(top[c], word);
                top_flipped[c] = ints_max(top_flipped[c], word ^ flip[c]);
            }
        }
        FOR_EACH_COLUMN(c)
        outside |= MASK_OF(top[c] > ints_load(bounds->high + at[c])) |
                   MASK_OF(top_flipped[c] > ints_load(bounds->high_flipped + at[c]));
    }
    return mask_bits(outside) == 0;
}

const BoundsKernels KERNEL_NAME(hsim_bounds_kernels) = {hold};
