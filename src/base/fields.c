#include "base/fields.h"

#include <inttypes.h>

#include "base/error.h"

#define VECTOR_FIELDS(limit)                                                                       \
    FIELD(HsimVec3, x, FIELD_FLOAT, -(limit), limit),                                              \
        FIELD(HsimVec3, y, FIELD_FLOAT, -(limit), limit),                                          \
        FIELD(HsimVec3, z, FIELD_FLOAT, -(limit), limit)

static const Field POSITION[] = {VECTOR_FIELDS(HSIM_WORLD_LIMIT_M)};
const FieldTable hsim_position_fields = FIELD_TABLE(HsimVec3, POSITION);

static const Field VELOCITY[] = {VECTOR_FIELDS(HSIM_MAX_SPEED_M_S)};
const FieldTable hsim_velocity_fields = FIELD_TABLE(HsimVec3, VELOCITY);

double hsim_field_value(FieldType type, const void *item)
{
    union {
        float real;
        int32_t whole;
        uint32_t natural;
        uint64_t wide;
    } value = {.wide = 0};
    if (type == FIELD_UINT64) {
        memcpy(&value.wide, item, sizeof value.wide);
        return (double)value.wide;
    }
    memcpy(&value.natural, item, sizeof value.natural);
    if (type == FIELD_FLOAT)
        return (double)value.real;
    return type == FIELD_INT32 ? (double)value.whole : (double)value.natural;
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
            const uint8_t *item = object + field->offset + (size_t)i * field_item_size(field);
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
