/* Reading a struct from JSON by its field table. */
#ifndef HSIM_FORMATS_JSON_FIELDS_H
#define HSIM_FORMATS_JSON_FIELDS_H

#include "formats/json.h"
#include "schema/fields.h"

/* Whether release 1.0.0 ignored the key. Only a track both has such keys and was read by it. */
static inline bool json_key_is_added(const JsonReader *reader, const Field *field)
{
    return (field->key_flags & KEY_ADDED) ||
           (field->since > 1 && reader->malformed == HSIM_ERROR_BAD_TRACK);
}

/* In each of these, `json` is the object that the table's keys start from. */

/* The value at the key of the member called `name`. */
Json hsim_json_member(Json json, const FieldTable *table, const char *name);

/* Reads one member, even if it is KEY_CUSTOM. A member whose key is absent keeps its value. */
void hsim_json_read_member(Json json, const FieldTable *table, const char *name, void *object);

/* Reads every member that has a key and is not KEY_CUSTOM. */
void hsim_json_read_fields(Json json, const FieldTable *table, void *object);

/* Checks the table's rules, once the custom members have been read too. */
void hsim_json_check_fields(Json json, const FieldTable *table, const void *object);

/* Gives `object` its defaults, then reads and checks it. */
void hsim_json_read_struct(Json json, const FieldTable *table, void *object);

#endif
