#include "schema/fields.h"

#include <inttypes.h>

#include "base/error.h"
#include "base/float_mode.h"

#define COMPONENT(Struct, member, limit, value)                                                    \
    FIELD(Struct, member, -(limit), limit, .initial = (value), KEY(#member, KEY_REQUIRED))
#define XYZ_FIELDS(Struct, limit)                                                                  \
    COMPONENT(Struct, x, limit, 0), COMPONENT(Struct, y, limit, 0), COMPONENT(Struct, z, limit, 0)

static const Field POSITION[] = {XYZ_FIELDS(HsimVec3, HSIM_WORLD_LIMIT_M)};
const FieldTable hsim_position_fields = FIELD_TABLE(HsimVec3, POSITION);

static const Field VELOCITY[] = {XYZ_FIELDS(HsimVec3, HSIM_MAX_SPEED_M_S)};
const FieldTable hsim_velocity_fields = FIELD_TABLE(HsimVec3, VELOCITY);

static const char *check_rotation(const void *object, HsimError *error)
{
    const HsimQuat *q = object;
    if (q->x != 0.0f || q->y != 0.0f || q->z != 0.0f || q->w != 0.0f)
        return NULL;
    hsim_error_set(error, HSIM_ERROR_BAD_ARGUMENT, ZERO_ROTATION_MESSAGE);
    return "";
}

static const Field ROTATION[] = {
    XYZ_FIELDS(HsimQuat, FLT_MAX),
    COMPONENT(HsimQuat, w, FLT_MAX, 1),
    FIELD_RULE(check_rotation),
};
const FieldTable hsim_rotation_fields = FIELD_TABLE(HsimQuat, ROTATION);

typedef union NumberBits {
    uint8_t u8;
    int32_t i32;
    uint32_t u32;
    uint64_t u64;
    float f32;
    double f64;
} NumberBits;

_Static_assert(sizeof(bool) == sizeof(uint8_t), "a bool is read as a byte");

double hsim_field_value(FieldType type, const void *item)
{
    NumberBits bits;
    switch (type) {
    case FIELD_FLOAT:
        memcpy(&bits, item, sizeof bits.f32);
        return (double)bits.f32;
    case FIELD_INT32:
    case FIELD_UINT32:
        memcpy(&bits, item, sizeof bits.u32);
        return type == FIELD_INT32 ? (double)bits.i32 : (double)bits.u32;
    case FIELD_UINT64:
    case FIELD_DOUBLE:
        memcpy(&bits, item, sizeof bits.u64);
        return type == FIELD_DOUBLE ? bits.f64 : (double)bits.u64;
    default:
        return *(const uint8_t *)item;
    }
}

void hsim_field_set(FieldType type, void *item, double value)
{
    NumberBits bits = {.f64 = value};
    if (type == FIELD_FLOAT)
        bits.f32 = (float)value;
    else if (type == FIELD_INT32)
        bits.i32 = (int32_t)value;
    else if (type != FIELD_DOUBLE)
        bits.u64 = (uint64_t)value; /* Little-endian, so a narrower type takes the first bytes. */
    memcpy(item, &bits, field_item_size(&(Field){.type = type}));
}

void hsim_field_set_list(const Field *field, void *object, FieldItems items)
{
    ASSERT(field->list == LIST_POINTER ||
           (field->list == LIST_INLINE && items.count <= field->max));
    if (field->list == LIST_POINTER)
        memcpy((uint8_t *)object + field->offset, (const void *)&items.data, sizeof(void *));
    memcpy((uint8_t *)object + field->count_offset, &items.count, sizeof items.count);
}

const Field *hsim_fields_find(const FieldTable *table, const char *name)
{
    for (const Field *field = table->fields; field < table->fields + table->field_count; field++) {
        if (strcmp(field->name, name) == 0)
            return field;
    }
    return NULL;
}

const Field *hsim_fields_match(const FieldTable *table, const Field *field)
{
    const Field *other = hsim_fields_find(table, field->name);
    return other && other->type == field->type ? other : NULL;
}

static inline HsimStatus check_number(const Field *field, const void *item, HsimError *error)
{
    const double value = hsim_field_value(field->type, item);
    if (value >= field->min && value <= field->max)
        return HSIM_OK;
    return hsim_check_range(error, "", value, field->min, field->max);
}

static HsimStatus check_members(const FieldTable *table, const uint8_t *object, const char *dot,
                                HsimError *error);

/* Here and below, a message starts without its subject. Each caller puts its own part in front. */
static HsimStatus check_field(const Field *field, const uint8_t *object, HsimError *error)
{
    const FieldItems items = field_items(field, object);
    if (field->is_reserved)
        return hsim_check_reserved(error, "", (const void *)items.data, items.count);
    if (field->list && items.count > field->max)
        return hsim_fail(error, HSIM_ERROR_LIMIT, ": wanted at most %.0f, found %" PRIu32,
                         field->max, items.count);
    if (items.count > 0 && !items.data)
        return hsim_fail(error, HSIM_ERROR_BAD_ARGUMENT,
                         ": wanted a pointer to %" PRIu32 ", found NULL", items.count);
    if (field->type == FIELD_UINT8 && field->min == 0 && field->max == UINT8_MAX)
        return HSIM_OK; /* Bytes that may hold anything. */
    for (uint32_t i = 0; i < items.count; i++) {
        const uint8_t *item = items.data + (size_t)i * field_item_size(field);
        const HsimStatus status = field->type == FIELD_STRUCT
                                      ? check_members(field->members, item, ".", error)
                                      : check_number(field, item, error);
        if (status != HSIM_OK) {
            if (field->count != 1)
                hsim_error_prefix(error, "[%" PRIu32 "]", i);
            return status;
        }
    }
    return HSIM_OK;
}

static HsimStatus check_members(const FieldTable *table, const uint8_t *object, const char *dot,
                                HsimError *error)
{
    for (const Field *field = table->fields; field < table->fields + table->field_count; field++) {
        const char *member = field->rule ? field->rule(object, error) : NULL;
        if (member) {
            hsim_error_prefix(error, "%s%s: ", *member ? dot : "", member);
            return fail_as(error, HSIM_ERROR_BAD_ARGUMENT);
        }
        if (!field_is_in_use(field, object))
            continue;
        /* Most fields are single numbers, and a restore checks thousands of them. */
        const HsimStatus status = field->count == 1 && field->type != FIELD_STRUCT
                                      ? check_number(field, object + field->offset, error)
                                      : check_field(field, object, error);
        if (status != HSIM_OK) {
            hsim_error_prefix(error, "%s%s", dot, field->name);
            return status;
        }
    }
    return HSIM_OK;
}

static bool is_zeroed(const FieldTable *table, const void *object)
{
    for (const Field *field = table->fields; field < table->fields + table->field_count; field++) {
        const FieldItems items = field_items(field, object);
        if (field->list && items.count > 0)
            return false;
        for (uint32_t i = 0; i < items.count; i++) {
            const uint8_t *item = items.data + (size_t)i * field_item_size(field);
            if (field->type == FIELD_STRUCT ? !is_zeroed(field->members, item)
                                            : hsim_field_value(field->type, item) != 0.0)
                return false;
        }
    }
    return true;
}

HsimStatus hsim_fail_on_zeroed(HsimError *error, const char *name, const char *call)
{
    return hsim_fail(error, HSIM_ERROR_BAD_ARGUMENT,
                     "%s: wanted one that starts from %s, found one that starts from zeros", name,
                     call);
}

HsimStatus hsim_fields_check(const FieldTable *table, const void *object, const char *name,
                             HsimError *error)
{
    if (table->defaults_call && is_zeroed(table, object))
        return hsim_fail_on_zeroed(error, name ? name : "def", table->defaults_call);
    const HsimStatus status = check_members(table, object, name ? "." : "", error);
    if (status != HSIM_OK && name)
        hsim_error_prefix(error, "%s", name);
    return status;
}

static void set_defaults(const FieldTable *table, void *object)
{
    for (uint32_t i = 0; i < table->field_count; i++)
        hsim_field_set_default(&table->fields[i], object);
}

void hsim_field_set_default(const Field *field, void *object)
{
    if (field->list == LIST_POINTER || field->list == LIST_INLINE)
        hsim_field_set_list(field, object, (FieldItems){0});
    for (uint32_t i = 0; i < field->count; i++) {
        void *item = (uint8_t *)object + field_item_offset(field, i);
        if (field->type == FIELD_STRUCT)
            set_defaults(field->members, item);
        else
            hsim_field_set(field->type, item, field->initial);
    }
}

static bool item_is_default(const Field *field, const void *item)
{
    if (field->type != FIELD_STRUCT) {
        NumberBits initial = {0};
        hsim_field_set(field->type, &initial, field->initial);
        return hsim_field_value(field->type, item) == hsim_field_value(field->type, &initial);
    }
    for (uint32_t i = 0; i < field->members->field_count; i++) {
        if (!hsim_field_is_default(&field->members->fields[i], item))
            return false;
    }
    return true;
}

bool hsim_field_is_default(const Field *field, const void *object)
{
    for (uint32_t i = 0; i < field->count; i++) {
        if (!item_is_default(field, (const uint8_t *)object + field_item_offset(field, i)))
            return false;
    }
    return field_items(field, object).count == field->count;
}

void hsim_fields_set_defaults(const FieldTable *table, void *object)
{
    const FloatMode host = float_mode_enter(); /* A default is rounded to its member's type. */
    set_defaults(table, object);
    float_mode_leave(host);
}

const Field *hsim_fields_first_difference(const FieldTable *table, const void *first,
                                          const void *second)
{
    for (const Field *field = table->fields; field < table->fields + table->field_count; field++) {
        for (uint32_t i = 0; i < field->count; i++) {
            const void *a = (const uint8_t *)first + field_item_offset(field, i);
            const void *b = (const uint8_t *)second + field_item_offset(field, i);
            if (field->type == FIELD_STRUCT
                    ? hsim_fields_first_difference(field->members, a, b) != NULL
                    : memcmp(a, b, field_item_size(field)) != 0)
                return field;
        }
    }
    return NULL;
}
