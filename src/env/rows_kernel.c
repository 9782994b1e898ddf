#include "env/kernels.h"
#include "math/lanes.h"

/* A NaN or an infinity has every one of these bits. */
#define EXPONENT_BITS 0x7F800000

LANES_INLINE Mask is_not_finite(Lanes values)
{
    return MASK_OF((lanes_bits(values) & EXPONENT_BITS) == EXPONENT_BITS);
}

static bool all_finite(const float *values, size_t count)
{
    Mask found = ints_of(0);
    size_t at = 0;
    for (; at + LANE_COUNT <= count; at += LANE_COUNT)
        found |= is_not_finite(lanes_load(values + at));
    if (at < count)
        found |= is_not_finite(lanes_load_some(values + at, count - at));
    return !mask_any(found);
}

LANES_INLINE Lanes scaled(Lanes values, Lanes factors)
{
    return lanes_clamp(values * factors, -HSIM_SCALED_OBSERVATION_LIMIT,
                       HSIM_SCALED_OBSERVATION_LIMIT);
}

static void scale(float *to, const float *from, const float *factors, size_t count)
{
    size_t at = 0;
    for (; at + LANE_COUNT <= count; at += LANE_COUNT)
        lanes_store(to + at, scaled(lanes_load(from + at), lanes_load(factors + at)));
    const size_t left = count - at;
    if (left > 0)
        lanes_store_some(
            to + at, scaled(lanes_load_some(from + at, left), lanes_load_some(factors + at, left)),
            left);
}

const RowKernels KERNEL_NAME(hsim_row_kernels) = {all_finite, scale};
