#include "replay/flat_fields.h"

static void add_members(FlatFieldList *flat_fields, const FieldTable *table,
                        const FlatField *parent)
{
    for (const Field *field = table->fields; field < table->fields + table->field_count; field++) {
        for (uint32_t i = 0; i < field->count; i++) {
            FlatField flat = *parent;
            flat.field = field;
            flat.offset += field->offset + i * field_item_size(field);
            const size_t length = strlen(flat.path);
            if (field->count > 1)
                snprintf(flat.path + length, sizeof flat.path - length, ".%s[%u]", field->name, i);
            else
                snprintf(flat.path + length, sizeof flat.path - length, ".%s", field->name);
            if (field->type == FIELD_STRUCT) {
                add_members(flat_fields, field->members, &flat);
                continue;
            }
            if (flat_fields->items)
                flat_fields->items[flat_fields->count] = flat;
            flat_fields->count++;
        }
    }
}

StateBlock state_shape(uint32_t max_bikes, uint32_t platform_count)
{
    const HsimTrack track = {.platforms.count = platform_count};
    return hsim_state_block(&(HsimWorldDef){.track = &track, .max_bikes = max_bikes}, NULL);
}

static void add_tables(FlatFieldList *flat_fields, StateBlock block)
{
    for (uint32_t index = 0; index < TABLE_COUNT; index++) {
        const Table *table = hsim_layout.tables[index];
        for (uint32_t row = 0; row < block.rows[index]; row++) {
            FlatField flat = {.offset = block.offsets[index] + row * table->fields->size,
                              .part = table->part,
                              .per_slot = table->kind == TABLE_PER_BIKE,
                              .slot = row};
            if (table->kind != TABLE_SINGLE)
                snprintf(flat.path, sizeof flat.path, "%s[%u]", table->name, row);
            else
                snprintf(flat.path, sizeof flat.path, "%s", table->name);
            add_members(flat_fields, table->fields, &flat);
        }
    }
}

FlatFieldList flatten_state(StateBlock shape)
{
    FlatFieldList counted = {0};
    add_tables(&counted, shape);
    FlatFieldList flat_fields = {calloc(counted.count + 1, sizeof(FlatField)), 0};
    add_tables(&flat_fields, shape);
    return flat_fields;
}
