/* Describing a struct member by member. The folder that owns a piece of the state lists its fields
 * beside it; that one list checks callers' values and saves, and drives the diff and the JSON dump.
 * A range must hold every value that the simulation can reach, or a good save would be refused. */
#ifndef HSIM_BASE_FIELDS_H
#define HSIM_BASE_FIELDS_H

#include <hoversim.h>

#include "base/maths.h"

typedef enum FieldType {
    FIELD_FLOAT,
    FIELD_INT32,
    FIELD_UINT32, /* Enums too. */
    FIELD_UINT64,
    FIELD_STRUCT
} FieldType;

typedef struct FieldTable FieldTable;

typedef struct Field {
    const char *name;
    FieldType type;
    uint32_t offset;
    uint32_t count;            /* Above 1 for an array. */
    double min, max;           /* Of a number, inclusive. */
    const FieldTable *members; /* Of a struct. */
} Field;

struct FieldTable {
    const Field *fields;
    uint32_t field_count;
    uint32_t size; /* Of the struct, in bytes. */
};

#define MEMBER_COUNT(Struct, member) COUNT_OF(((Struct *)NULL)->member)

/* `member` may be a path, such as position.x. */
#define FIELD(Struct, member, field_type, low, high)                                               \
    {                                                                                              \
        .name = #member, .type = (field_type), .offset = offsetof(Struct, member), .count = 1,     \
        .min = (double)(low), .max = (double)(high)                                                \
    }
#define FIELD_ARRAY(Struct, member, field_type, low, high)                                         \
    {                                                                                              \
        .name = #member, .type = (field_type), .offset = offsetof(Struct, member),                 \
        .count = MEMBER_COUNT(Struct, member), .min = (double)(low), .max = (double)(high)         \
    }
#define FIELD_NESTED(Struct, member, table)                                                        \
    {                                                                                              \
        .name = #member, .type = FIELD_STRUCT, .offset = offsetof(Struct, member), .count = 1,     \
        .members = &(table)                                                                        \
    }
#define FIELD_NESTED_ARRAY(Struct, member, table)                                                  \
    {                                                                                              \
        .name = #member, .type = FIELD_STRUCT, .offset = offsetof(Struct, member),                 \
        .count = MEMBER_COUNT(Struct, member), .members = &(table)                                 \
    }
#define FIELD_TABLE(Struct, list)                                                                  \
    {                                                                                              \
        (list), COUNT_OF(list), sizeof(Struct)                                                     \
    }

/* An HsimVec3 within the world's limit, and one within the speed limit. */
extern const FieldTable hsim_position_fields, hsim_velocity_fields;

/* Checks each field of `object`. The message names the first that is out of range, as
 * "name.member: wanted ...", or from "member" if `name` is NULL. */
HsimStatus hsim_fields_check(const FieldTable *table, const void *object, const char *name,
                             HsimError *error);

/* The bytes of one item of a field. */
static inline uint32_t field_item_size(const Field *field)
{
    if (field->type == FIELD_STRUCT)
        return field->members->size;
    return field->type == FIELD_UINT64 ? sizeof(uint64_t) : sizeof(uint32_t);
}

/* The number at `item`, which needs no alignment. Above 2^53 it is rounded. */
double hsim_field_value(FieldType type, const void *item);

#endif
