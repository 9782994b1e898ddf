#include "world/layout.h"

#include "world/state.h"

static const Table TABLES[TABLE_COUNT] = {
    [TABLE_WORLD] = {"world", &hsim_world_fields, false, HSIM_PART_WORLD},
    [TABLE_RACE] = {"race", &hsim_race_fields, false, HSIM_PART_RACE},
    [TABLE_RACERS] = {"racers", &hsim_racer_fields, true, HSIM_PART_RACE},
    [TABLE_BIKES] = {"bikes", &hsim_bike_fields, true, HSIM_PART_BIKES},
    [TABLE_SPLASHES] = {"splashes", &hsim_splashes_fields, false, HSIM_PART_WAKES},
    [TABLE_TRAILS] = {"trails", &hsim_trail_fields, true, HSIM_PART_WAKES},
};

_Static_assert(offsetof(WorldFields, tick) == 0 && offsetof(Bike, id) == 0, "as in every layout");

const Layout hsim_layout = {LAYOUT_VERSION, TABLES, TABLE_COUNT, TABLE_BIKES};

const Layout *hsim_layout_find(uint32_t version)
{
    static const Layout *const KNOWN[] = {&hsim_layout};
    for (size_t i = 0; i < COUNT_OF(KNOWN); i++) {
        if (KNOWN[i]->version == version)
            return KNOWN[i];
    }
    return NULL;
}

size_t hsim_block_offset(const Block *block, uint32_t table)
{
    size_t offset = 0;
    for (uint32_t i = 0; i < table; i++)
        offset += (size_t)block_rows(block, i) * block->layout->tables[i].fields->size;
    return offset;
}

const uint8_t *hsim_block_row(const Block *block, uint32_t table, uint32_t row)
{
    const size_t row_size = block->layout->tables[table].fields->size;
    return block->bytes + hsim_block_offset(block, table) + row * row_size;
}

HsimBikeId hsim_block_bike(const Block *block, uint32_t slot)
{
    HsimBikeId bike;
    memcpy(&bike, hsim_block_row(block, block->layout->bike_table, slot), sizeof bike);
    return bike;
}
