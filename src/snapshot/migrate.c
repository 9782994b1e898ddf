#include "snapshot/migrate.h"

#include "snapshot/layout1/layout.h"

const Layout *hsim_layout_find(uint32_t version)
{
    static const Layout *const KNOWN[LAYOUT_VERSION] = {&hsim_layout1, &hsim_layout};
    return version - 1 < LAYOUT_VERSION ? KNOWN[version - 1] : NULL;
}

static void copy_by_name(const FieldTable *table, uint8_t *object, const FieldTable *old_table,
                         const uint8_t *old_object)
{
    for (const Field *field = table->fields; field < table->fields + table->field_count; field++) {
        const Field *old = hsim_fields_match(old_table, field);
        for (uint32_t i = 0; old && i < field->count && i < old->count; i++) {
            uint8_t *item = object + field_item_offset(field, i);
            const uint8_t *old_item = old_object + field_item_offset(old, i);
            if (field->type == FIELD_STRUCT)
                copy_by_name(field->members, item, old->members, old_item);
            else
                memcpy(item, old_item, field_item_size(field));
        }
    }
}

static void fill_table(const StateBlock *old, const Table *table, uint8_t *rows, uint32_t count)
{
    const uint32_t source = hsim_layout_find_table(old->layout, table->name);
    const uint32_t old_count = source < old->layout->table_count ? old->rows[source] : 0;
    for (uint32_t row = 0; row < count; row++, rows += table->fields->size) {
        if (table->kind == TABLE_PER_BIKE && block_bike(old, row) == 0)
            continue;
        hsim_fields_set_defaults(table->fields, rows);
        if (row < old_count)
            copy_by_name(table->fields, rows, old->layout->tables[source]->fields,
                         block_row(old, source, row));
    }
}

static HsimStatus check_old_ranges(const StateBlock *old, HsimError *error)
{
    for (uint32_t table = 0; table < old->layout->table_count; table++)
        for (uint32_t row = 0; row < old->rows[table]; row++)
            if (!block_row_is_free(old, table, row) &&
                hsim_block_check_row(old, table, row, error) != HSIM_OK)
                return HSIM_ERROR_BAD_SAVE;
    return HSIM_OK;
}

HsimStatus hsim_migrate(const StateBlock *old, const HsimWorldDef *def, const StateBlock *shape,
                        void *bytes, HsimError *error)
{
    const HsimStatus status = check_old_ranges(old, error);
    if (status != HSIM_OK)
        return status;
    memset(bytes, 0, block_size(shape));
    for (uint32_t table = 0; table < shape->layout->table_count; table++)
        fill_table(old, shape->layout->tables[table], (uint8_t *)bytes + shape->offsets[table],
                   shape->rows[table]);

    const Migration migration = {def, hsim_state_map(shape, bytes)};
    for (uint32_t index = 0; index < old->layout->table_count; index++) {
        const Table *table = old->layout->tables[index];
        for (uint32_t row = 0; table->convert && row < old->rows[index]; row++)
            if (!block_row_is_free(old, index, row))
                table->convert(&migration, block_row(old, index, row), row);
    }
    return HSIM_OK;
}
