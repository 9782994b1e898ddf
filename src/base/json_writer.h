/* Writes JSON into a buffer, with no allocation. Unlike cJSON's printer, it keeps every bit of a
 * number, and gives valid UTF-8 for any string. The library calls it in text mode. */
#ifndef HSIM_BASE_JSON_WRITER_H
#define HSIM_BASE_JSON_WRITER_H

#include <hoversim.h>

#include "base/common.h"

/* Start from {.text = ..., .capacity = ...}. */
typedef struct JsonWriter {
    char *text;
    size_t capacity;
    /* If this is set, it takes the text each time that the buffer is full. If not, the text is cut
     * short, and `length` goes on counting, as snprintf's result does. */
    void (*flush)(const char *text, size_t length);
    size_t length;
    bool needs_comma;
} JsonWriter;

/* `key` is written without escapes. It is NULL inside an array and for the outermost value. */
void hsim_json_begin_object(JsonWriter *json, const char *key);
void hsim_json_end_object(JsonWriter *json);
void hsim_json_begin_array(JsonWriter *json, const char *key);
void hsim_json_end_array(JsonWriter *json);

/* A NULL string is written as null, and so is a number that is not finite. */
void hsim_json_put_string(JsonWriter *json, const char *key, const char *text);
void hsim_json_put_bool(JsonWriter *json, const char *key, bool value);
void hsim_json_put_float(JsonWriter *json, const char *key, float value);
void hsim_json_put_double(JsonWriter *json, const char *key, double value);
void hsim_json_put_vector(JsonWriter *json, const char *key, HsimVec3 vector);

/* A value above 2^53, which JavaScript would round, is written as a string of its digits. */
void hsim_json_put_uint(JsonWriter *json, const char *key, uint64_t value);

/* Writes a string of 16 hexadecimal digits. */
void hsim_json_put_hash(JsonWriter *json, const char *key, uint64_t hash);

/* `text` must be JSON already. */
void hsim_json_put_raw(JsonWriter *json, const char *key, const char *text);

/* Flushes the rest of the text or, if there is no `flush`, terminates it. Returns `length`. */
size_t hsim_json_finish(JsonWriter *json);

#endif
