#include "schema/fields.h"

#include <inttypes.h>

#include "base/error.h"
#include "base/float_mode.h"

#define VECTOR_FIELDS(limit)                                                                       \
    FIELD(HsimVec3, x, -(limit), limit), FIELD(HsimVec3, y, -(limit), limit),                      \
        FIELD(HsimVec3, z, -(limit), limit)

static const Field POSITION[] = {VECTOR_FIELDS(HSIM_WORLD_LIMIT_M)};
const FieldTable hsim_position_fields = FIELD_TABLE(HsimVec3, POSITION);

static const Field VELOCITY[] = {VECTOR_FIELDS(HSIM_MAX_SPEED_M_S)};
const FieldTable hsim_velocity_fields = FIELD_TABLE(HsimVec3, VELOCITY);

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

const Field *hsim_fields_match(const FieldTable *table, const Field *field)
{
    for (const Field *other = table->fields; other < table->fields + table->field_count; other++) {
        if (other->type == field->type && strcmp(other->name, field->name) == 0)
            return other;
    }
    return NULL;
}

static inline HsimStatus check_number(const Field *field, const void *item, HsimError *error)
{
    const double value = hsim_field_value(field->type, item);
    if (value >= field->min && value <= field->max)
        return HSIM_OK;
    return hsim_check_range(error, "", value, field->min, field->max);
}

/* The message is left without its subject; each caller on the way out puts its own part first. */
static HsimStatus check_members(const FieldTable *table, const uint8_t *object, const char *dot,
                                HsimError *error)
{
    for (const Field *field = table->fields; field < table->fields + table->field_count; field++) {
        for (uint32_t i = 0; i < field->count; i++) {
            const uint8_t *item = object + field_item_offset(field, i);
            const HsimStatus status = field->type == FIELD_STRUCT
                                          ? check_members(field->members, item, ".", error)
                                          : check_number(field, item, error);
            if (status == HSIM_OK)
                continue;
            if (field->count > 1)
                hsim_error_prefix(error, "[%" PRIu32 "]", i);
            hsim_error_prefix(error, "%s%s", dot, field->name);
            return status;
        }
    }
    return HSIM_OK;
}

HsimStatus hsim_fields_check(const FieldTable *table, const void *object, const char *name,
                             HsimError *error)
{
    const HsimStatus status = check_members(table, object, name ? "." : "", error);
    if (status != HSIM_OK && name)
        hsim_error_prefix(error, "%s", name);
    return status;
}

static void set_defaults(const FieldTable *table, void *object)
{
    for (const Field *field = table->fields; field < table->fields + table->field_count; field++) {
        for (uint32_t i = 0; i < field->count; i++) {
            void *item = (uint8_t *)object + field_item_offset(field, i);
            if (field->type == FIELD_STRUCT)
                set_defaults(field->members, item);
            else
                hsim_field_set(field->type, item, field->initial);
        }
    }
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
