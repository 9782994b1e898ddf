/* The paths and values of fields as text, for the diff, the JSON dumps and the hosts' visitors. */
#ifndef HSIM_SNAPSHOT_FIELD_TEXT_H
#define HSIM_SNAPSHOT_FIELD_TEXT_H

#include "base/json_writer.h"
#include "schema/fields.h"

/* Such as "bikes[3].pose.yaw". A path that is too long is cut short. */
typedef struct FieldPath {
    char text[HSIM_FIELD_NAME_SIZE];
} FieldPath;

/* Appends `name` to `parent`, which may be "", and then `index` in brackets if `is_list`. */
FieldPath hsim_field_path(const char *parent, const char *name, bool is_list, uint32_t index);

/* No two bit patterns of a float or an integer give the same text. This needs text mode. */
HsimValue hsim_value_of_field(FieldType type, const void *item);
HsimValue hsim_value_of_integer(uint32_t integer);
HsimValue hsim_value_of_hash(uint64_t hash);
HsimValue hsim_value_of_name(const char *name);

/* An HsimFieldVisitor whose context is a JsonWriter. */
void hsim_json_put_value(void *json, const char *key, const HsimValue *value);

/* These call a host's visitor, so they run outside text mode. */
typedef struct FieldWalk {
    HsimFieldVisitor *visit;
    void *context;
    bool numbers_first; /* Whether a struct's numbers come before its structs, or all in order. */
} FieldWalk;

void hsim_walk_fields(const FieldWalk *walk, const FieldTable *table, const void *object,
                      const char *path);

static inline void walk_value(const FieldWalk *walk, const char *path, HsimValue value)
{
    walk->visit(walk->context, path, &value);
}

#endif
