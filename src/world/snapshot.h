/* What a world needs in order to take a save. */
#ifndef HSIM_WORLD_SNAPSHOT_H
#define HSIM_WORLD_SNAPSHOT_H

#include <hoversim.h>

/* The field table's ranges, laid out for a kernel, and room for one save. */
typedef struct Validator Validator;

Validator *hsim_validator_create(const HsimWorld *world, HsimError *error);
/* NULL is ignored. */
void hsim_validator_destroy(Validator *validator, const HsimAllocator *allocator);

/* Checks everything, then copies a save into the state block. Scratch is left stale. */
HsimStatus hsim_snapshot_restore(HsimWorld *world, const void *bytes, size_t size,
                                 HsimError *error);

#endif
