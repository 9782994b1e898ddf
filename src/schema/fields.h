/* The one description of a struct: a table with a line for each member. The folder that owns a
 * struct keeps its table. Validation, defaults, encoding, decoding, the diff, the JSON dump and
 * migration all read it, and a test fails if a member is left out. */
#ifndef HSIM_SCHEMA_FIELDS_H
#define HSIM_SCHEMA_FIELDS_H

#include <hoversim.h>

#include "math/scalar.h"

typedef enum FieldType {
    FIELD_BOOL,
    FIELD_UINT8,
    FIELD_INT32,
    FIELD_UINT32, /* Enums too. */
    FIELD_UINT64,
    FIELD_FLOAT,
    FIELD_DOUBLE,
    FIELD_STRUCT
} FieldType;

typedef struct FieldTable FieldTable;

typedef struct Field {
    const char *name;
    FieldType type;
    uint32_t offset;
    uint32_t count; /* Above 1 for an array; 0 for a member that the schema leaves alone. */
    /* Inclusive. For the state, the range must hold every value that the simulation can reach. */
    double min, max;
    double initial; /* The default: for a new def, and for a file that lacks the member. */
    /* The behaviour version that added the member to a struct that files store, or 0 if it was
     * always there. Later members are encoded last, so that older files still decode. */
    uint32_t since;
    const FieldTable *members; /* Of a struct. */
} Field;

struct FieldTable {
    const Field *fields;
    uint32_t field_count;
    uint32_t size; /* Of the struct, in bytes. */
};

/* clang-format off */
#define FIELD_TYPE_OF(value)                                                                       \
    _Generic((value), bool: FIELD_BOOL, uint8_t: FIELD_UINT8, int32_t: FIELD_INT32,                \
             uint32_t: FIELD_UINT32, uint64_t: FIELD_UINT64, float: FIELD_FLOAT,                   \
             double: FIELD_DOUBLE)

#define MEMBER_VALUE(Struct, member) (((Struct *)NULL)->member)
#define FIELD_AT(Struct, member, items, ...)                                                       \
    {.name = #member, .offset = offsetof(Struct, member), .count = (items), __VA_ARGS__}
#define NUMBER_IN(value, low, high, ...)                                                           \
    .type = FIELD_TYPE_OF(value), .min = (double)(low), .max = (double)(high), __VA_ARGS__
#define STRUCT_OF(table, ...) .type = FIELD_STRUCT, .members = &(table), __VA_ARGS__

/* A number is followed by its least and greatest values, and a struct by its table. Any other
 * members of Field may come after those:
 *
 *     FIELD(HsimRaceDef, countdown, 0, MAX_COUNTDOWN_S, .initial = 2.95) */
#define FIELD(Struct, member, ...)                                                                 \
    FIELD_AT(Struct, member, 1, NUMBER_IN(MEMBER_VALUE(Struct, member), __VA_ARGS__, ))
#define FIELD_ARRAY(Struct, member, ...)                                                           \
    FIELD_AT(Struct, member, COUNT_OF(MEMBER_VALUE(Struct, member)),                                  \
             NUMBER_IN(MEMBER_VALUE(Struct, member)[0], __VA_ARGS__, ))
#define FIELD_NESTED(Struct, member, ...) FIELD_AT(Struct, member, 1, STRUCT_OF(__VA_ARGS__, ))
#define FIELD_NESTED_ARRAY(Struct, member, ...)                                                    \
    FIELD_AT(Struct, member, COUNT_OF(MEMBER_VALUE(Struct, member)), STRUCT_OF(__VA_ARGS__, ))
/* A member that is neither checked nor stored, such as a pointer or an allocator. */
#define FIELD_OPAQUE(Struct, member) FIELD_AT(Struct, member, 0, )

#define FIELD_TABLE(Struct, list) {(list), COUNT_OF(list), sizeof(Struct)}
/* clang-format on */

/* An HsimVec3 within the world's limit, and one within the speed limit. */
extern const FieldTable hsim_position_fields, hsim_velocity_fields;

/* The bytes of one item of a field. */
static inline uint32_t field_item_size(const Field *field)
{
    static const uint8_t SIZES[] = {
        [FIELD_BOOL] = sizeof(bool),       [FIELD_UINT8] = sizeof(uint8_t),
        [FIELD_INT32] = sizeof(int32_t),   [FIELD_UINT32] = sizeof(uint32_t),
        [FIELD_UINT64] = sizeof(uint64_t), [FIELD_FLOAT] = sizeof(float),
        [FIELD_DOUBLE] = sizeof(double),
    };
    return field->type == FIELD_STRUCT ? field->members->size : SIZES[field->type];
}

/* Where an item of a field lies within its struct. */
static inline size_t field_item_offset(const Field *field, uint32_t index)
{
    return field->offset + (size_t)index * field_item_size(field);
}

/* The number at `item`, which needs no alignment. Above 2^53 it is rounded. */
double hsim_field_value(FieldType type, const void *item);
/* `value` must fit the type. */
void hsim_field_set(FieldType type, void *item, double value);

/* The field of `table` that has the name and the type of `field`, or NULL. */
const Field *hsim_fields_match(const FieldTable *table, const Field *field);

/* Checks each field of `object`. The message names the first that is out of range, as
 * "name.member: wanted ...", or from "member" if `name` is NULL. */
HsimStatus hsim_fields_check(const FieldTable *table, const void *object, const char *name,
                             HsimError *error);

/* Gives each field its default. */
void hsim_fields_set_defaults(const FieldTable *table, void *object);

/* The first field whose bits differ between two objects, or NULL. */
const Field *hsim_fields_first_difference(const FieldTable *table, const void *first,
                                          const void *second);

#endif
