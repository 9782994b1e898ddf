/* The field table flattened: every number of a state block, one by one. */
#ifndef HSIM_TESTS_LEAVES_H
#define HSIM_TESTS_LEAVES_H

#include "snapshot/state.h"
#include "support/support.h"

typedef struct Leaf {
    char path[HSIM_FIELD_NAME_SIZE];
    const Field *field;
    size_t offset; /* In the block. */
    HsimPart part;
    bool per_slot;
    uint32_t slot;
} Leaf;

typedef struct Leaves {
    Leaf *items; /* To be freed. */
    size_t count;
} Leaves;

Leaves leaves_of(uint32_t max_bikes);

#endif
