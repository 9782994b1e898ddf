#include "base/lanes.h"
#include "world/validate.h"

static bool hold(const Bounds *bounds, const uint8_t *rows, size_t stride, uint32_t count)
{
    const uint32_t last = bounds->word_count - LANE_COUNT;
    IntLanes too_low = ints_of(0); /* Sums of masks. */
    IntLanes too_high = ints_of(0);
    for (uint32_t next = 0; next < bounds->word_count; next += LANE_COUNT) {
        const uint32_t at = next < last ? next : last; /* The last vector overlaps its neighbour. */
        const IntLanes flip = ints_load(bounds->flip + at);
        const IntLanes low = ints_load(bounds->low + at);
        const IntLanes high = ints_load(bounds->high + at);
        for (uint32_t row = 0; row < count; row++) {
            const IntLanes word = ints_load(rows + row * stride + at * sizeof(int32_t));
            const IntLanes ordered = word ^ (MASK_OF(word < 0) & flip);
            too_low += MASK_OF(ordered < low);
            too_high += MASK_OF(ordered > high);
        }
    }
    return mask_bits(MASK_OF(too_low + too_high < 0)) == 0;
}

const BoundsKernels KERNEL_NAME(hsim_bounds_kernels) = {hold};
