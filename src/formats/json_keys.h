/* Reporting the keys of a file that its format does not know, whose values would be lost. */
#ifndef HSIM_FORMATS_JSON_KEYS_H
#define HSIM_FORMATS_JSON_KEYS_H

#include "formats/json.h"
#include "schema/fields.h"

/* Some of a format's keys. Lists are looked through, so "props.size" is in each item of "props".
 * A step that is "*" stands for any key. */
typedef struct KeyGroup {
    const char *paths; /* With spaces between them. "" is the root. */
    uint32_t flags;    /* KeyFlag bits: for the table's keys if there is one, else for the paths. */
    bool is_list;      /* Each path holds many items, so no misplaced key belongs in it. */
    const FieldTable *table; /* Optional: its keys lie under each path. */
    const char *member;      /* Optional: the name in C of a single path, which people may write. */
} KeyGroup;

/* Checks every key under `root`, except inside "extras" and inside a known key that has no known
 * keys under it. An unknown key is a notice. It is an error in a KEY_CLOSED object or, unless under
 * skip_missing, if it is a typo that leaves a key which is read without its value. */
void hsim_json_check_keys(Json root, const KeyGroup *groups, size_t group_count);

#endif
