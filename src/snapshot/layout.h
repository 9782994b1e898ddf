/* A layout describes the state block of one release, as a list of tables that lie end to end. */
#ifndef HSIM_SNAPSHOT_LAYOUT_H
#define HSIM_SNAPSHOT_LAYOUT_H

#include "schema/fields.h"

/* A save's header has room for this many row counts. */
#define MAX_TABLES 12

typedef enum TableKind {
    TABLE_SINGLE,   /* One row. */
    TABLE_PER_BIKE, /* A row for each slot, which is all zero while the slot is free. */
    TABLE_LIST      /* Any other number of rows. */
} TableKind;

typedef struct Migration Migration;

typedef struct Table {
    const char *name;
    const FieldTable *fields;
    TableKind kind;
    HsimPart part;
    /* Only in an old layout, and only if copying by name is not enough: see migrate.h. */
    void (*convert)(const Migration *migration, const void *old_row, uint32_t row);
} Table;

/* In every layout the tables of one part lie together, the block starts with the tick, a bike
 * starts with its id, and a light save leaves out the last table. */
typedef struct Layout {
    uint32_t version;
    const Table *const *tables;
    uint32_t table_count;
    uint32_t bike_table;
} Layout;

/* A state to be read, in a world or in a save. `bytes` needs no alignment. */
typedef struct StateBlock {
    const Layout *layout;
    const uint8_t *bytes;
    uint32_t rows[MAX_TABLES];
    size_t offsets[MAX_TABLES + 1]; /* Of each table, and then of the end. */
} StateBlock;

StateBlock hsim_block_make(const Layout *layout, const void *bytes, const uint16_t *rows);

static inline size_t block_size(const StateBlock *block)
{
    return block->offsets[block->layout->table_count];
}

static inline const uint8_t *block_row(const StateBlock *block, uint32_t table, uint32_t row)
{
    ASSERT(row < block->rows[table]);
    return block->bytes + block->offsets[table] +
           (size_t)row * block->layout->tables[table]->fields->size;
}

/* 0 in a free slot. */
static inline HsimBikeId block_bike(const StateBlock *block, uint32_t slot)
{
    HsimBikeId bike;
    memcpy(&bike, block_row(block, block->layout->bike_table, slot), sizeof bike);
    return bike;
}

static inline bool block_row_is_free(const StateBlock *block, uint32_t table, uint32_t row)
{
    return block->layout->tables[table]->kind == TABLE_PER_BIKE && block_bike(block, row) == 0;
}

/* The index of the table with that name, or the layout's table_count. */
uint32_t hsim_layout_find_table(const Layout *layout, const char *name);

/* Checks a row's ranges, and fails as HSIM_ERROR_BAD_SAVE with the field's full path. */
HsimStatus hsim_block_check_row(const StateBlock *block, uint32_t table, uint32_t row,
                                HsimError *error);

#endif
