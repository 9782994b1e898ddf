/* The one description of a struct: a table with a line for each member. The folder that owns a
 * struct keeps its table. Validation, defaults, encoding, decoding, the diff, JSON in and out,
 * and migration all read it, and a test fails if a member is left out. */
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

/* How a member whose length varies holds its items. */
typedef enum FieldList {
    LIST_NONE,
    LIST_POINTER, /* A pointer to structs. Another member counts them. */
    LIST_INLINE,  /* An array of structs. Another member counts those in use. */
    LIST_TEXT     /* A pointer to a string, which may be NULL. */
} FieldList;

/* How a JSON key is read. */
typedef enum KeyFlag {
    KEY_REQUIRED = 1 << 0, /* It must be there if the object that holds it is. */
    KEY_POSITIVE = 1 << 1, /* It must be above 0, and is then raised to the least value. */
    KEY_CLAMPED = 1 << 2,  /* A value out of range gets a notice, not an error. */
    KEY_DEGREES = 1 << 3,  /* The file has degrees, and the member radians. */
    KEY_NEGATED = 1 << 4,  /* The file has the opposite of the member, which is a bool. */
    KEY_CUSTOM = 1 << 5,   /* The format's own code reads it. */
    /* Release 1.0.0 ignored it, so no fault in it may refuse a file. In a track, `since` implies
     * this. */
    KEY_ADDED = 1 << 6,
    KEY_UNREAD = 1 << 7, /* It is known, and has no effect on the simulation. */
    KEY_CLOSED = 1 << 8, /* In the object that it holds, an unknown key is an error. */
    KEY_OPEN = 1 << 9    /* In the object that it holds, an unknown key counts as unread. */
} KeyFlag;

typedef struct FieldTable FieldTable;

typedef struct Field {
    const char *name;
    FieldType type;
    uint32_t offset;
    uint32_t count;   /* Above 1 for an array; 0 for a list or an opaque member. */
    bool is_reserved; /* Set by FIELD_RESERVED(). */
    /* Inclusive. For the state, the range must hold every value that the simulation can reach. */
    double min, max;
    double initial; /* The default: for a new def, and for a file that lacks the member. */
    /* The behaviour version that added the member to a struct that files store, or 0 if it was
     * always there. Later members are encoded last, so that older files still decode. */
    uint32_t since;
    /* 1 + the offset of a bool that says whether the member is in use; 0 if it always is. */
    uint32_t guard;
    const FieldTable *members; /* Of a struct, or of a list's items. */
    FieldList list;
    uint32_t count_offset; /* Of a list's count, a uint32_t of at most `max`. */
    uint32_t scope;        /* In a track's def, the PackScope that the member belongs to. */
    uint32_t key_flags;
    /* Its place in JSON, with dots between the keys of nested objects. A struct whose key is "" has
     * its members' keys beside its siblings'. */
    const char *key;
    const char *const *choices; /* For an enum, the JSON string of each value. */
    /* Set by FIELD_RULE(). On a fault it writes "wanted ..., found ..." and returns the name of the
     * member to blame, or "" for the struct. Otherwise it returns NULL. */
    const char *(*rule)(const void *object, HsimError *error);
} Field;

struct FieldTable {
    const Field *fields;
    uint32_t field_count;
    uint32_t size; /* Of the struct, in bytes. */
    /* For a def, the public call that gives its defaults. A def of all zeros is refused. */
    const char *defaults_call;
};

/* As a field's `since`: the member is a setting of the host's, and no file holds it. */
#define NEVER_STORED UINT32_MAX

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

/* A list is followed by the member that counts it, its greatest length and its items' table. */
#define LIST_OF(kind, Struct, counter, most, ...)                                                  \
    .list = (kind), .count_offset = offsetof(Struct, counter), .max = (uint32_t)(most), STRUCT_OF(__VA_ARGS__)
#define FIELD_LIST(Struct, member, counter, ...)                                                   \
    FIELD_AT(Struct, member, 0, LIST_OF(LIST_POINTER, Struct, counter, __VA_ARGS__, ))
#define FIELD_INLINE_LIST(Struct, member, counter, ...)                                            \
    FIELD_AT(Struct, member, 0, LIST_OF(LIST_INLINE, Struct, counter,                              \
                                        COUNT_OF(MEMBER_VALUE(Struct, member)), __VA_ARGS__, ))
#define FIELD_TEXT(Struct, member, ...) FIELD_AT(Struct, member, 0, .list = LIST_TEXT, __VA_ARGS__)

/* These may follow a field's range or table. A guard must come before the field in its table. */
#define GUARDED_BY(Struct, flag) .guard = (1 + offsetof(Struct, flag))
#define KEY(text, flags) .key = (text), .key_flags = (flags)

/* A condition on the members above it that ranges cannot state. It describes no member itself. */
#define FIELD_RULE(function) {.name = "", .rule = (function)}

/* For a def whose other members may all be set to 0, the member that tells it from a zeroed one. */
#define FIELD_INITIALISED(Struct)                                                                  \
    FIELD(Struct, initialised, 0, 1, .initial = true, .since = NEVER_STORED)

/* The room for later members at the end of a public struct. It must be zero. */
#define FIELD_RESERVED(Struct)                                                                     \
    FIELD_ARRAY(Struct, reserved, 0, 0, .is_reserved = true, .since = NEVER_STORED)

#define DEF_TABLE(Struct, list, call) {(list), COUNT_OF(list), sizeof(Struct), (call)}
#define FIELD_TABLE(Struct, list) DEF_TABLE(Struct, list, NULL)
/* clang-format on */

/* An HsimVec3 within the world's limit, and one within the speed limit. */
extern const FieldTable hsim_position_fields, hsim_velocity_fields;
/* An HsimQuat of any length but zero. */
extern const FieldTable hsim_rotation_fields;
/* A struct holds all zeros when its rotation is left out, so the message says what to write. */
#define ZERO_ROTATION_MESSAGE                                                                      \
    "wanted a quaternion with some length, found all zeros; w = 1 is no rotation"

/* The bytes of one item of a field. */
static inline uint32_t field_item_size(const Field *field)
{
    static const uint8_t SIZES[] = {
        [FIELD_BOOL] = sizeof(bool),       [FIELD_UINT8] = sizeof(uint8_t),
        [FIELD_INT32] = sizeof(int32_t),   [FIELD_UINT32] = sizeof(uint32_t),
        [FIELD_UINT64] = sizeof(uint64_t), [FIELD_FLOAT] = sizeof(float),
        [FIELD_DOUBLE] = sizeof(double),   [FIELD_STRUCT] = 0,
    };
    return field->members ? field->members->size : SIZES[field->type];
}

/* Where an item of a field lies within its struct. */
static inline size_t field_item_offset(const Field *field, uint32_t index)
{
    return field->offset + (size_t)index * field_item_size(field);
}

static inline bool field_is_in_use(const Field *field, const void *object)
{
    return !field->guard || *((const bool *)object + field->guard - 1);
}

/* The items of a field of one object, whether it is a list or not. */
typedef struct FieldItems {
    uint8_t *data;
    uint32_t count;
} FieldItems;

static inline FieldItems field_items(const Field *field, const void *object)
{
    FieldItems items = {(uint8_t *)object + field->offset, field->count};
    if (field->list == LIST_POINTER)
        memcpy((void *)&items.data, (const char *)object + field->offset, sizeof(void *));
    if (field->list == LIST_POINTER || field->list == LIST_INLINE)
        memcpy(&items.count, (const uint8_t *)object + field->count_offset, sizeof items.count);
    return items;
}

/* Gives a list its count and, unless it is inline, its pointer. */
void hsim_field_set_list(const Field *field, void *object, FieldItems items);

/* The number at `item`, which needs no alignment. Above 2^53 it is rounded. */
double hsim_field_value(FieldType type, const void *item);
/* `value` must fit the type. */
void hsim_field_set(FieldType type, void *item, double value);

/* The field of `table` called `name`, or NULL. */
const Field *hsim_fields_find(const FieldTable *table, const char *name);
/* The field of `table` that has the name and the type of `field`, or NULL. */
const Field *hsim_fields_match(const FieldTable *table, const Field *field);

/* Checks each field of `object`. The message names the first that is out of range, as
 * "name.member: wanted ...", or from "member" if `name` is NULL. */
HsimStatus hsim_fields_check(const FieldTable *table, const void *object, const char *name,
                             HsimError *error);

/* Refuses the def called `name`, and tells the host to start from `call`. */
HsimStatus hsim_fail_on_zeroed(HsimError *error, const char *name, const char *call);

/* Gives each field its default, which for a list is to be empty. */
void hsim_fields_set_defaults(const FieldTable *table, void *object);
/* For these two, the caller has switched the floating-point mode. */
void hsim_field_set_default(const Field *field, void *object);
bool hsim_field_is_default(const Field *field, const void *object);

/* The first field whose bits differ between two objects, or NULL. */
const Field *hsim_fields_first_difference(const FieldTable *table, const void *first,
                                          const void *second);

#endif
