#include "snapshot/field_text.h"

#include <float.h>
#include <inttypes.h>
#include <stdio.h>

#include "base/error.h"
#include "base/number_text.h"
#include "base/text_mode.h"

_Static_assert(HSIM_VALUE_TEXT_SIZE >= NUMBER_TEXT_SIZE, "a value has room for any number");

/* Appends as much of `text` as fits, and returns the new length. */
static size_t extend_path(FieldPath *path, size_t length, const char *text)
{
    const size_t size = min_size(strlen(text), sizeof path->text - 1 - length);
    memcpy(path->text + length, text, size);
    return length + size;
}

FieldPath hsim_field_path(const char *parent, const char *name, bool is_list, uint32_t index)
{
    FieldPath path = {0};
    size_t length = extend_path(&path, 0, parent);
    if (length > 0)
        length = extend_path(&path, length, ".");
    length = extend_path(&path, length, name);
    if (is_list) {
        char subscript[NUMBER_TEXT_SIZE] = "[";
        *hsim_put_uint(subscript + 1, index) = ']';
        extend_path(&path, length, subscript);
    }
    return path;
}

static uint64_t bits_of(FieldType type, const void *item)
{
    uint64_t bits = 0;
    memcpy(&bits, item, field_item_size(&(Field){.type = type}));
    return bits;
}

HsimValue hsim_value_of_field(FieldType type, const void *item)
{
    HsimValue value = {.type = HSIM_VALUE_TEXT, .number = hsim_field_value(type, item)};
    if (!isfinite(value.number)) {
        snprintf(value.text, sizeof value.text, "%s(0x%08" PRIx64 ")",
                 isnan(value.number) ? "NaN" : "Inf", bits_of(type, item));
    } else if (type == FIELD_UINT64) {
        hsim_put_uint(value.text, bits_of(type, item));
    } else if (type == FIELD_FLOAT) {
        value.type = HSIM_VALUE_FLOAT;
        hsim_put_significant(value.text, value.number, FLT_DECIMAL_DIG);
    } else if (type == FIELD_DOUBLE) {
        value.type = HSIM_VALUE_DOUBLE;
        hsim_put_double(value.text, value.number);
    } else if (type == FIELD_BOOL) {
        value.type = HSIM_VALUE_BOOL;
        snprintf(value.text, sizeof value.text, "%s", value.number != 0 ? "true" : "false");
    } else {
        value.type = HSIM_VALUE_INTEGER;
        hsim_put_rounded(value.text, value.number, 0);
    }
    return value;
}

HsimValue hsim_value_of_integer(uint32_t integer)
{
    HsimValue value = {.type = HSIM_VALUE_INTEGER, .number = integer};
    hsim_put_uint(value.text, integer);
    return value;
}

HsimValue hsim_value_of_hash(uint64_t hash)
{
    HsimValue value = {.type = HSIM_VALUE_TEXT};
    hsim_put_hash(value.text, hash);
    return value;
}

HsimValue hsim_value_of_name(const char *name)
{
    HsimValue value = {.type = HSIM_VALUE_TEXT};
    snprintf(value.text, sizeof value.text, "%s", name);
    return value;
}

void hsim_json_put_value(void *json, const char *key, const HsimValue *value)
{
    if (value->type == HSIM_VALUE_TEXT)
        hsim_json_put_string(json, key, value->text);
    else
        hsim_json_put_raw(json, key, value->text);
}

static void walk_field(const FieldWalk *walk, const Field *field, const uint8_t *object,
                       const char *parent)
{
    for (uint32_t i = 0; i < field->count; i++) {
        const FieldPath path = hsim_field_path(parent, field->name, field->count > 1, i);
        const uint8_t *item = object + field_item_offset(field, i);
        if (field->type == FIELD_STRUCT) {
            hsim_walk_fields(walk, field->members, item, path.text);
            continue;
        }
        const TextMode host = hsim_text_mode_enter();
        const HsimValue value = hsim_value_of_field(field->type, item);
        hsim_text_mode_leave(host);
        walk_value(walk, path.text, value);
    }
}

void hsim_walk_fields(const FieldWalk *walk, const FieldTable *table, const void *object,
                      const char *path)
{
    for (int pass = 0; pass < 2; pass++) {
        for (uint32_t f = 0; f < table->field_count; f++) {
            const bool comes_later = walk->numbers_first && table->fields[f].type == FIELD_STRUCT;
            if (comes_later == pass && table->fields[f].since != NEVER_STORED)
                walk_field(walk, &table->fields[f], object, path);
        }
    }
}
