#include "snapshot/dump.h"

#include "base/error.h"
#include "base/simd.h"
#include "base/text_mode.h"
#include "snapshot/field_text.h"

static void walk_header(const FieldWalk *walk, const SaveHeader *header)
{
    walk_value(walk, "behaviour_version", hsim_value_of_integer(header->behaviour_version));
    walk_value(walk, "layout_version", hsim_value_of_integer(header->layout_version));
    walk_value(walk, "track_hash", hsim_value_of_hash(header->track_hash));
    if (header->format_version > 1)
        walk_value(walk, "track_extended_hash", hsim_value_of_hash(header->extended_hash));
    walk_value(walk, "tick_rate", hsim_value_of_integer(header->tick_rate));
    walk_value(walk, "max_bikes", hsim_value_of_integer(header->max_bikes));
}

static uint32_t saved_table_count(const Save *save)
{
    return save->block.layout->table_count - save->header.light;
}

static void dump_struct(JsonWriter *json, const char *key, const FieldTable *table,
                        const uint8_t *object)
{
    hsim_json_begin_object(json, key);
    for (const Field *field = table->fields; field < table->fields + table->field_count; field++) {
        const char *item_key = field->count > 1 ? NULL : field->name;
        if (!item_key)
            hsim_json_begin_array(json, field->name);
        for (uint32_t i = 0; i < field->count; i++) {
            const uint8_t *item = object + field_item_offset(field, i);
            if (field->type == FIELD_STRUCT) {
                dump_struct(json, item_key, field->members, item);
            } else {
                const HsimValue value = hsim_value_of_field(field->type, item);
                hsim_json_put_value(json, item_key, &value);
            }
        }
        if (!item_key)
            hsim_json_end_array(json);
    }
    hsim_json_end_object(json);
}

static void dump_table(JsonWriter *json, const StateBlock *block, uint32_t index)
{
    const Table *table = block->layout->tables[index];
    if (table->kind == TABLE_SINGLE) {
        dump_struct(json, table->name, table->fields, block_row(block, index, 0));
        return;
    }
    hsim_json_begin_array(json, table->name);
    for (uint32_t row = 0; row < block->rows[index]; row++) {
        if (block_row_is_free(block, index, row))
            hsim_json_put_raw(json, NULL, "null");
        else
            dump_struct(json, NULL, table->fields, block_row(block, index, row));
    }
    hsim_json_end_array(json);
}

HsimStatus hsim_dump_save(const Save *save, char *text, size_t capacity, size_t *length,
                          HsimError *error)
{
    const HsimStatus status = hsim_text_check(text, capacity, length, error);
    if (status != HSIM_OK)
        return status;
    JsonWriter json = {.text = text, .capacity = capacity};
    const TextMode host = hsim_text_mode_enter();
    hsim_json_begin_object(&json, NULL);
    walk_header(&(FieldWalk){.visit = hsim_json_put_value, .context = &json}, &save->header);
    for (uint32_t table = 0; table < saved_table_count(save); table++)
        dump_table(&json, &save->block, table);
    hsim_json_end_object(&json);
    hsim_text_mode_leave(host);
    *length = hsim_json_finish(&json);
    return HSIM_OK;
}

HsimStatus hsim_save_to_json(const void *buffer, size_t size, char *text, size_t capacity,
                             size_t *length, HsimError *error)
{
    Save save;
    const HsimStatus status = hsim_save_open(buffer, size, hsim_simd_widest(), &save, error);
    return status == HSIM_OK ? hsim_dump_save(&save, text, capacity, length, error) : status;
}

HsimStatus hsim_save_visit_fields(const void *buffer, size_t size, HsimFieldVisitor *visit,
                                  void *context, HsimError *error)
{
    Save save;
    const HsimStatus status = visit ? hsim_save_open(buffer, size, hsim_simd_widest(), &save, error)
                                    : fail_on_null(error, "visit");
    if (status != HSIM_OK)
        return status;
    const FieldWalk walk = {visit, context, .numbers_first = true};
    walk_header(&walk, &save.header);
    for (uint32_t index = 0; index < saved_table_count(&save); index++) {
        const Table *table = save.block.layout->tables[index];
        for (uint32_t row = 0; row < save.block.rows[index]; row++) {
            const FieldPath path =
                hsim_field_path("", table->name, table->kind != TABLE_SINGLE, row);
            if (!block_row_is_free(&save.block, index, row))
                hsim_walk_fields(&walk, table->fields, block_row(&save.block, index, row),
                                 path.text);
        }
    }
    return HSIM_OK;
}
