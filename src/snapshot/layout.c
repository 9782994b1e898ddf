#include "snapshot/layout.h"

#include <inttypes.h>

#include "base/error.h"

StateBlock hsim_block_make(const Layout *layout, const void *bytes, const uint16_t *rows)
{
    StateBlock block = {.layout = layout, .bytes = bytes};
    for (uint32_t table = 0; table < layout->table_count; table++) {
        block.rows[table] = rows[table];
        block.offsets[table + 1] =
            block.offsets[table] + (size_t)rows[table] * layout->tables[table]->fields->size;
    }
    return block;
}

uint32_t hsim_layout_find_table(const Layout *layout, const char *name)
{
    uint32_t table = 0;
    while (table < layout->table_count && strcmp(layout->tables[table]->name, name) != 0)
        table++;
    return table;
}

HsimStatus hsim_block_check_row(const StateBlock *block, uint32_t table, uint32_t row,
                                HsimError *error)
{
    const Table *about = block->layout->tables[table];
    if (hsim_fields_check(about->fields, block_row(block, table, row), "", error) == HSIM_OK)
        return HSIM_OK;
    if (about->kind != TABLE_SINGLE)
        hsim_error_prefix(error, "[%" PRIu32 "]", row);
    hsim_error_prefix(error, "%s", about->name);
    return fail_as(error, HSIM_ERROR_BAD_SAVE);
}
