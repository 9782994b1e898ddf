/* The one field table of the state block, which drives validation, the diff and the JSON dump. */
#ifndef HSIM_WORLD_LAYOUT_H
#define HSIM_WORLD_LAYOUT_H

#include "schema/fields.h"

/* A release that changes the block raises this and the behaviour version, and keeps the old
 * layout's fields in layout.c, so that old saves and keyframes can still be read. */
#define LAYOUT_VERSION 1

/* One struct of the block, or an array of them with one for each slot. */
typedef struct Table {
    const char *name;
    const FieldTable *fields;
    bool per_slot;
    HsimPart part;
} Table;

/* In every layout the tables lie end to end, those of one part together. The block starts with the
 * tick, a bike starts with its id, and a light save leaves out the last table. */
typedef struct Layout {
    uint32_t version;
    const Table *tables;
    uint32_t table_count;
    uint32_t bike_table;
} Layout;

/* The tables of this release's layout. */
typedef enum TableIndex {
    TABLE_WORLD,
    TABLE_RACE,
    TABLE_RACERS,
    TABLE_BIKES,
    TABLE_SPLASHES,
    TABLE_TRAILS,
    TABLE_COUNT
} TableIndex;

extern const Layout hsim_layout;

/* NULL for a version that this release does not know. */
const Layout *hsim_layout_find(uint32_t version);

/* A block to be read, in a world or in a save. `bytes` needs no alignment. */
typedef struct Block {
    const Layout *layout;
    const uint8_t *bytes;
    uint32_t max_bikes;
    bool light;
} Block;

static inline uint32_t block_table_count(const Block *block)
{
    return block->layout->table_count - (block->light ? 1 : 0);
}

static inline uint32_t block_rows(const Block *block, uint32_t table)
{
    return block->layout->tables[table].per_slot ? block->max_bikes : 1;
}

/* Where a table starts, in bytes. One past the last table gives the block's size. */
size_t hsim_block_offset(const Block *block, uint32_t table);
const uint8_t *hsim_block_row(const Block *block, uint32_t table, uint32_t row);
/* 0 in a free slot. */
HsimBikeId hsim_block_bike(const Block *block, uint32_t slot);

#endif
