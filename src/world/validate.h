/* Whether a block from outside is a state that a world could be in. */
#ifndef HSIM_WORLD_VALIDATE_H
#define HSIM_WORLD_VALIDATE_H

#include "base/simd.h"
#include "world/layout.h"

/* The field table's ranges, laid out for a kernel, and room for one save. */
typedef struct Validator Validator;

Validator *hsim_validator_create(const HsimWorld *world, HsimError *error);
/* NULL is ignored. */
void hsim_validator_destroy(Validator *validator, const HsimAllocator *allocator);

/* hsim_world_save_size() bytes, through which a copy passes. */
void *hsim_validator_room(Validator *validator);

/* `block` has this release's layout and the world's max_bikes. Fails as HSIM_ERROR_BAD_SAVE. */
HsimStatus hsim_validate(const HsimWorld *world, const Block *block, HsimError *error);

/* The range of each 32-bit word of a struct, as two upper limits on signed integers: one on the
 * word, and one on the word xored with `flip`. Flipping every bit makes the second a lower limit;
 * flipping the sign alone makes it one on the size of a negative float. A NaN exceeds one of them.
 */
typedef struct Bounds {
    int32_t *flip, *high, *high_flipped;
    uint32_t word_count; /* At least MAX_LANES: a shorter struct is padded with open ranges. */
} Bounds;

typedef struct BoundsKernels {
    /* Whether every word of 1 or more structs, `stride` bytes apart, is in its range. */
    bool (*hold)(const Bounds *bounds, const uint8_t *rows, size_t stride, uint32_t count);
} BoundsKernels;

DECLARE_KERNELS(BoundsKernels, hsim_bounds_kernels, bounds_kernels)

#endif
