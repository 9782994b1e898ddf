#include "replay/leaves.h"

static void add_members(Leaves *leaves, const FieldTable *table, const Leaf *parent)
{
    for (const Field *field = table->fields; field < table->fields + table->field_count; field++) {
        for (uint32_t i = 0; i < field->count; i++) {
            Leaf leaf = *parent;
            leaf.field = field;
            leaf.offset += field->offset + i * field_item_size(field);
            const size_t length = strlen(leaf.path);
            if (field->count > 1)
                snprintf(leaf.path + length, sizeof leaf.path - length, ".%s[%u]", field->name, i);
            else
                snprintf(leaf.path + length, sizeof leaf.path - length, ".%s", field->name);
            if (field->type == FIELD_STRUCT) {
                add_members(leaves, field->members, &leaf);
                continue;
            }
            if (leaves->items)
                leaves->items[leaves->count] = leaf;
            leaves->count++;
        }
    }
}

static void add_tables(Leaves *leaves, uint32_t max_bikes)
{
    const StateBlock block = hsim_state_block(&(HsimWorldDef){.max_bikes = max_bikes}, NULL);
    for (uint32_t index = 0; index < TABLE_COUNT; index++) {
        const Table *table = hsim_layout.tables[index];
        for (uint32_t row = 0; row < block.rows[index]; row++) {
            Leaf leaf = {.offset = block.offsets[index] + row * table->fields->size,
                         .part = table->part,
                         .per_slot = table->kind == TABLE_PER_BIKE,
                         .slot = row};
            if (table->kind != TABLE_SINGLE)
                snprintf(leaf.path, sizeof leaf.path, "%s[%u]", table->name, row);
            else
                snprintf(leaf.path, sizeof leaf.path, "%s", table->name);
            add_members(leaves, table->fields, &leaf);
        }
    }
}

Leaves leaves_of(uint32_t max_bikes)
{
    Leaves counted = {0};
    add_tables(&counted, max_bikes);
    Leaves leaves = {calloc(counted.count + 1, sizeof(Leaf)), 0};
    add_tables(&leaves, max_bikes);
    return leaves;
}
