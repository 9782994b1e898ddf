/* Whether a block from outside is a state that a world could be in. */
#ifndef HSIM_SNAPSHOT_VALIDATE_H
#define HSIM_SNAPSHOT_VALIDATE_H

#include "base/simd.h"
#include "snapshot/layout.h"

/* The ranges of the field tables, laid out for a kernel. */
typedef struct Validator Validator;

/* `def` must outlive it. Release it with hsim_release(). */
Validator *hsim_validator_create(const HsimWorldDef *def, HsimError *error);

/* `block` has this release's layout and the def's max_bikes. Fails as HSIM_ERROR_BAD_SAVE. */
HsimStatus hsim_validate(const Validator *validator, const StateBlock *block, HsimError *error);

/* The range of each 32-bit word of a struct, as two upper limits on signed integers: one on the
 * word, and one on the word xored with `flip`. Flipping every bit makes the second a lower limit;
 * flipping the sign alone makes it one on the size of a negative float. A NaN exceeds one of them.
 */
typedef struct WordBounds {
    int32_t *flip, *high, *high_flipped;
    uint32_t word_count; /* At least MAX_LANES: a shorter struct is padded with open ranges. */
} WordBounds;

typedef struct BoundsKernels {
    /* Whether every word of 1 or more structs, `stride` bytes apart, is in its range. */
    bool (*hold)(const WordBounds *bounds, const uint8_t *rows, size_t stride, uint32_t count);
} BoundsKernels;

DECLARE_KERNELS(BoundsKernels, hsim_bounds_kernels, bounds_kernels)

#endif
