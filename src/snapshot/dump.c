#include "snapshot/dump.h"

#include <float.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

#include "base/simd.h"
#include "base/text_mode.h"

HsimStatus hsim_text_check(const char *buffer, size_t capacity, const size_t *length,
                           HsimError *error)
{
    if (!buffer && capacity > 0)
        return fail_on_null(error, "text");
    return length ? HSIM_OK : fail_on_null(error, "length");
}

void hsim_text_print(Text *text, const char *format, ...)
{
    const size_t room = text->length < text->capacity ? text->capacity - text->length : 0;
    va_list values;
    va_start(values, format);
    const int length = vsnprintf(room ? text->buffer + text->length : NULL, room, format, values);
    va_end(values);
    text->length += (size_t)length;
}

Number hsim_number_text(FieldType type, const void *item)
{
    Number number;
    uint64_t bits = 0;
    memcpy(&bits, item, type == FIELD_UINT64 ? sizeof(uint64_t) : sizeof(uint32_t));
    const double value = hsim_field_value(type, item);
    if (type == FIELD_UINT64)
        snprintf(number.text, sizeof number.text, "%" PRIu64, bits);
    else if (type != FIELD_FLOAT)
        snprintf(number.text, sizeof number.text, "%" PRId64, (int64_t)value);
    else if (isfinite(value))
        snprintf(number.text, sizeof number.text, "%.*g", FLT_DECIMAL_DIG, value);
    else
        snprintf(number.text, sizeof number.text, "%s(0x%08" PRIx32 ")",
                 isnan(value) ? "NaN" : "Inf", (uint32_t)bits);
    return number;
}

void hsim_dump_number(Text *text, FieldType type, const void *item)
{
    const char *quote = type == FIELD_UINT64 || !isfinite(hsim_field_value(type, item)) ? "\"" : "";
    const Number number = hsim_number_text(type, item);
    hsim_text_print(text, "%s%s%s", quote, number.text, quote);
}

static const char *comma_before(size_t index)
{
    return index > 0 ? "," : "";
}

static void dump_members(Text *text, const FieldTable *table, const uint8_t *object)
{
    hsim_text_print(text, "{");
    for (uint32_t f = 0; f < table->field_count; f++) {
        const Field *field = &table->fields[f];
        hsim_text_print(text, "%s\"%s\":%s", comma_before(f), field->name,
                        field->count > 1 ? "[" : "");
        for (uint32_t i = 0; i < field->count; i++) {
            const uint8_t *item = object + field->offset + (size_t)i * field_item_size(field);
            hsim_text_print(text, "%s", comma_before(i));
            if (field->type == FIELD_STRUCT)
                dump_members(text, field->members, item);
            else
                hsim_dump_number(text, field->type, item);
        }
        hsim_text_print(text, "%s", field->count > 1 ? "]" : "");
    }
    hsim_text_print(text, "}");
}

static void dump_table(Text *text, const StateBlock *block, uint32_t index)
{
    const Table *table = block->layout->tables[index];
    const bool is_list = table->kind != TABLE_SINGLE;
    hsim_text_print(text, ",\"%s\":%s", table->name, is_list ? "[" : "");
    for (uint32_t row = 0; row < block->rows[index]; row++) {
        hsim_text_print(text, "%s", comma_before(row));
        if (block_row_is_free(block, index, row))
            hsim_text_print(text, "null");
        else
            dump_members(text, table->fields, block_row(block, index, row));
    }
    hsim_text_print(text, "%s", is_list ? "]" : "");
}

HsimStatus hsim_dump_save(const Save *save, Text text, size_t *length, HsimError *error)
{
    const HsimStatus status = hsim_text_check(text.buffer, text.capacity, length, error);
    if (status != HSIM_OK)
        return status;
    const SaveHeader *header = &save->header;
    const TextMode host = hsim_text_mode_enter();
    hsim_text_print(&text,
                    "{\"behaviour_version\":%" PRIu32 ",\"layout_version\":%d,"
                    "\"track_hash\":\"%016" PRIx64 "\",\"tick_rate\":%" PRIu32
                    ",\"max_bikes\":%" PRIu32,
                    header->behaviour_version, header->layout_version, header->track_hash,
                    header->tick_rate, header->max_bikes);
    for (uint32_t table = 0; table < save->block.layout->table_count - header->light; table++)
        dump_table(&text, &save->block, table);
    hsim_text_print(&text, "}");
    hsim_text_mode_leave(host);
    *length = text.length;
    return HSIM_OK;
}

HsimStatus hsim_save_to_json(const void *buffer, size_t size, char *text, size_t capacity,
                             size_t *length, HsimError *error)
{
    Save save;
    const HsimStatus status = hsim_save_open(buffer, size, hsim_simd_widest(), &save, error);
    return status == HSIM_OK ? hsim_dump_save(&save, (Text){text, capacity, 0}, length, error)
                             : status;
}
