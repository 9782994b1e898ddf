#include "math/lanes.h"
#include "snapshot/validate.h"

static bool hold(const WordBounds *bounds, const uint8_t *rows, size_t stride, uint32_t count)
{
    const size_t last = bounds->word_count - LANE_COUNT;
    const size_t end = count * stride;
    Mask outside = ints_of(0);
    for (size_t next = 0; next < bounds->word_count; next += LANE_COUNT) {
        const size_t at = next < last ? next : last; /* The last vector overlaps its neighbour. */
        const uint8_t *column = rows + at * sizeof(int32_t);
        const IntLanes flip = ints_load(bounds->flip + at);
        IntLanes top = ints_load(column);
        IntLanes top_flipped = top ^ flip;
        for (size_t row = stride; row < end; row += stride) {
            const IntLanes word = ints_load(column + row);
            top = ints_max(top, word);
            top_flipped = ints_max(top_flipped, word ^ flip);
        }
        outside |= MASK_OF(top > ints_load(bounds->high + at)) |
                   MASK_OF(top_flipped > ints_load(bounds->high_flipped + at));
    }
    return mask_bits(outside) == 0;
}

const BoundsKernels KERNEL_NAME(hsim_bounds_kernels) = {hold};
