#include "base/json_writer.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/number_text.h"
#include "base/utf8.h"

#define MAX_EXACT_INTEGER (UINT64_C(1) << DBL_MANT_DIG)

static void write_byte(JsonWriter *json, char byte)
{
    if (json->length == json->capacity && json->flush) {
        json->flush(json->text, json->length);
        json->length = 0;
    }
    if (json->length < json->capacity)
        json->text[json->length] = byte;
    json->length++;
}

static void write_text(JsonWriter *json, const char *text)
{
    const size_t size = strlen(text);
    if (json->length + size < json->capacity) {
        memcpy(json->text + json->length, text, size);
        json->length += size;
        return;
    }
    while (*text)
        write_byte(json, *text++);
}

static void write_string(JsonWriter *json, const char *text)
{
    write_byte(json, '"');
    while (*text) {
        const char *start = text;
        const uint32_t character = hsim_utf8_next(&text);
        if (character == '"' || character == '\\')
            write_byte(json, '\\');
        if (hsim_is_printable(character)) {
            while (start < text)
                write_byte(json, *start++);
        } else {
            char escape[NUMBER_TEXT_SIZE];
            snprintf(escape, sizeof escape, "\\u%04" PRIx32, character);
            write_text(json, escape);
        }
    }
    write_byte(json, '"');
}

void hsim_json_put_raw(JsonWriter *json, const char *key, const char *text)
{
    if (json->needs_comma)
        write_byte(json, ',');
    json->needs_comma = true;
    if (key) {
        write_byte(json, '"');
        write_text(json, key);
        write_byte(json, '"');
        write_byte(json, ':');
    }
    write_text(json, text);
}

static void begin_container(JsonWriter *json, const char *key, const char *bracket)
{
    hsim_json_put_raw(json, key, bracket);
    json->needs_comma = false;
}

static void end_container(JsonWriter *json, char bracket)
{
    write_byte(json, bracket);
    json->needs_comma = true;
}

void hsim_json_begin_object(JsonWriter *json, const char *key)
{
    begin_container(json, key, "{");
}

void hsim_json_end_object(JsonWriter *json)
{
    end_container(json, '}');
}

void hsim_json_begin_array(JsonWriter *json, const char *key)
{
    begin_container(json, key, "[");
}

void hsim_json_end_array(JsonWriter *json)
{
    end_container(json, ']');
}

void hsim_json_put_string(JsonWriter *json, const char *key, const char *text)
{
    hsim_json_put_raw(json, key, text ? "" : "null");
    if (text)
        write_string(json, text);
}

void hsim_json_put_bool(JsonWriter *json, const char *key, bool value)
{
    hsim_json_put_raw(json, key, value ? "true" : "false");
}

void hsim_json_put_uint(JsonWriter *json, const char *key, uint64_t value)
{
    char text[NUMBER_TEXT_SIZE];
    *hsim_put_uint(text, value) = '\0';
    if (value > MAX_EXACT_INTEGER)
        hsim_json_put_string(json, key, text);
    else
        hsim_json_put_raw(json, key, text);
}

void hsim_json_put_float(JsonWriter *json, const char *key, float value)
{
    char text[NUMBER_TEXT_SIZE] = "null";
    if (isfinite(value))
        *hsim_put_float(text, value) = '\0';
    hsim_json_put_raw(json, key, text);
}

void hsim_json_put_double(JsonWriter *json, const char *key, double value)
{
    char text[NUMBER_TEXT_SIZE] = "null";
    if (fabs(value) <= DBL_MAX)
        *hsim_put_double(text, value) = '\0';
    hsim_json_put_raw(json, key, text);
}

void hsim_json_put_vector(JsonWriter *json, const char *key, HsimVec3 vector)
{
    hsim_json_begin_array(json, key);
    hsim_json_put_float(json, NULL, vector.x);
    hsim_json_put_float(json, NULL, vector.y);
    hsim_json_put_float(json, NULL, vector.z);
    hsim_json_end_array(json);
}

void hsim_json_put_hash(JsonWriter *json, const char *key, uint64_t hash)
{
    char text[NUMBER_TEXT_SIZE];
    *hsim_put_hash(text, hash) = '\0';
    hsim_json_put_string(json, key, text);
}

size_t hsim_json_finish(JsonWriter *json)
{
    if (json->flush)
        json->flush(json->text, json->length);
    else if (json->capacity > 0)
        json->text[json->length < json->capacity ? json->length : json->capacity - 1] = '\0';
    return json->length;
}
