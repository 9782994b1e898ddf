/* The field table flattened: every number of a state block, one by one. */
#ifndef HSIM_TESTS_REPLAY_FLAT_FIELDS_H
#define HSIM_TESTS_REPLAY_FLAT_FIELDS_H

#include "snapshot/state.h"
#include "support/support.h"

typedef struct FlatField {
    char path[HSIM_FIELD_NAME_SIZE];
    const Field *field;
    size_t offset; /* In the block. */
    HsimPart part;
    bool per_slot;
    uint32_t slot;
} FlatField;

typedef struct FlatFieldList {
    FlatField *items; /* To be freed. */
    size_t count;
} FlatFieldList;

StateBlock state_shape(uint32_t max_bikes, uint32_t platform_count);
FlatFieldList flatten_state(StateBlock shape);

#endif
