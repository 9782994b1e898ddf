/* Writes JSON to standard output as it goes, so a million samples need no memory. Unlike cJSON's
 * printer it keeps every bit of a number and gives valid UTF-8 for any file name. `key` is written
 * as it is, and is NULL inside an array and at the top. Closing the outermost object ends the line.
 */
#ifndef HSIM_CLI_JSON_H
#define HSIM_CLI_JSON_H

#include <hoversim.h>

typedef struct Json {
    int depth;
    bool after_value;
    size_t held; /* A call to stdio for each token would take most of the time. */
    char buffer[1024];
} Json;

void json_begin_object(Json *json, const char *key);
void json_end_object(Json *json);
void json_begin_array(Json *json, const char *key);
void json_end_array(Json *json);

/* NULL is written as null, and so is a number that is not finite. */
void json_string(Json *json, const char *key, const char *text);
void json_bool(Json *json, const char *key, bool value);
void json_whole(Json *json, const char *key, uint64_t value);
void json_float(Json *json, const char *key, float value);
void json_double(Json *json, const char *key, double value);
void json_vector(Json *json, const char *key, HsimVec3 vector);
void json_hash(Json *json, const char *key, uint64_t hash);

/* `text` is JSON already. */
void json_raw(Json *json, const char *key, const char *text);

#endif
