#include "formats/json_fields.h"

#include "math/precise.h"

static const Field *find_field(const FieldTable *table, const char *name)
{
    const Field *field = hsim_fields_find(table, name);
    ASSERT(field && field->key);
    return field;
}

Json hsim_json_member(Json json, const FieldTable *table, const char *name)
{
    return hsim_json_get_path(json, find_field(table, name)->key);
}

static double read_number(Json json, const Field *field)
{
    const uint32_t flags = field->key_flags;
    const bool is_integer = field->type != FIELD_FLOAT && field->type != FIELD_DOUBLE;
    if (field->choices)
        return hsim_json_choice(json, field->choices, (uint32_t)field->max + 1);
    if (field->type == FIELD_BOOL)
        return hsim_json_flag(json) != ((flags & KEY_NEGATED) != 0);
    if (flags & KEY_POSITIVE)
        return hsim_json_size(json, field->min, field->max);
    if (flags & KEY_CLAMPED) {
        const double value =
            hsim_json_clamp(json, hsim_json_any_number(json), field->min, field->max);
        return is_integer ? floor_d(value + 0.5) : value;
    }
    ASSERT(!is_integer || field->min >= 0.0);
    if (is_integer)
        return (double)hsim_json_integer(json, (uint64_t)field->min, (uint64_t)field->max);
    const double unit = flags & KEY_DEGREES ? RADIANS_PER_DEGREE : 1.0;
    return hsim_json_number(json, field->min / unit, field->max / unit) * unit;
}

static void read_list(Json list, const Field *field, void *object)
{
    FieldItems items = field_items(field, object);
    items.count = hsim_json_length(list, 0, (uint32_t)field->max);
    if (field->list == LIST_POINTER)
        items.data = hsim_json_allocate(list.reader, items.count, field->members->size);
    uint8_t *item = items.data;
    for (Json json = hsim_json_first(list); json.item; json = hsim_json_next(json)) {
        hsim_json_read_struct(json, field->members, item);
        item += field->members->size;
    }
    if (json_ok(list))
        hsim_field_set_list(field, object, items);
}

static void read_value(Json json, const Field *field, uint8_t *object)
{
    ASSERT(field->count == 1 || (field->list && field->members));
    if (field->list) {
        read_list(json, field, object);
    } else if (field->type == FIELD_STRUCT) {
        hsim_json_read_fields(json, field->members, object + field->offset);
        hsim_json_check_fields(json, field->members, object + field->offset);
    } else {
        hsim_field_set(field->type, object + field->offset, read_number(json, field));
    }
    if (field->guard)
        *(bool *)(object + field->guard - 1) = true;
}

static void read_field(Json owner, const Field *field, uint8_t *object)
{
    const Json json = hsim_json_get_path(owner, field->key);
    const bool is_given = field->list ? hsim_json_given(json) : json.item != NULL;
    const bool is_required = (field->key_flags & KEY_REQUIRED) && json.owner;
    if (!json_ok(json) || (!is_given && !is_required))
        return;
    read_value(json, field, object);

    /* Release 1.0.0 loaded the file whatever this key held, so a bad value is only a notice. */
    JsonReader *reader = json.reader;
    if (json_key_is_added(reader, field) && reader->status == reader->malformed) {
        hsim_field_set_default(field, object);
        hsim_json_leave_out_failure(reader, "the key is ignored");
    }
}

void hsim_json_read_member(Json json, const FieldTable *table, const char *name, void *object)
{
    read_field(json, find_field(table, name), object);
}

void hsim_json_read_fields(Json json, const FieldTable *table, void *object)
{
    hsim_json_expect_object(json);
    for (const Field *field = table->fields; field < table->fields + table->field_count; field++) {
        if (field->key && !(field->key_flags & KEY_CUSTOM))
            read_field(json, field, object);
    }
}

void hsim_json_check_fields(Json json, const FieldTable *table, const void *object)
{
    for (const Field *field = table->fields; field < table->fields + table->field_count; field++) {
        HsimError fault;
        const char *member = json_ok(json) && field->rule ? field->rule(object, &fault) : NULL;
        if (member)
            hsim_json_fail(*member ? hsim_json_member(json, table, member) : json,
                           json.reader->malformed, "%s", fault.message);
    }
}

void hsim_json_read_struct(Json json, const FieldTable *table, void *object)
{
    for (uint32_t i = 0; i < table->field_count; i++)
        hsim_field_set_default(&table->fields[i], object);
    hsim_json_read_fields(json, table, object);
    hsim_json_check_fields(json, table, object);
}
