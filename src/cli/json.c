#include "json.h"

#include <float.h>
#include <math.h>

#include "cli.h"
#include "text.h"

static void release(Json *json)
{
    fwrite(json->buffer, 1, json->held, stdout);
    json->held = 0;
}

static void write_byte(Json *json, char byte)
{
    if (json->held == sizeof json->buffer)
        release(json);
    json->buffer[json->held++] = byte;
}

static void write_text(Json *json, const char *text)
{
    while (*text)
        write_byte(json, *text++);
}

static void write_string(Json *json, const char *text)
{
    write_byte(json, '"');
    while (*text) {
        const char *start = text;
        const uint32_t character = text_next_character(&text);
        if (character == '"' || character == '\\')
            write_byte(json, '\\');
        if (text_is_printable(character)) {
            while (start < text)
                write_byte(json, *start++);
        } else {
            char escape[NUMBER_SIZE];
            snprintf(escape, sizeof escape, "\\u%04" PRIx32, character);
            write_text(json, escape);
        }
    }
    write_byte(json, '"');
}

void json_raw(Json *json, const char *key, const char *text)
{
    if (json->after_value)
        write_byte(json, ',');
    json->after_value = true;
    if (key) {
        write_byte(json, '"');
        write_text(json, key);
        write_text(json, "\":");
    }
    write_text(json, text);
}

static void begin_nest(Json *json, const char *key, const char *bracket)
{
    json_raw(json, key, bracket);
    json->depth++;
    json->after_value = false;
}

static void end_nest(Json *json, char bracket)
{
    write_byte(json, bracket);
    json->after_value = --json->depth > 0;
    if (json->depth == 0) {
        write_byte(json, '\n');
        release(json);
    }
}

void json_begin_object(Json *json, const char *key)
{
    begin_nest(json, key, "{");
}

void json_end_object(Json *json)
{
    end_nest(json, '}');
}

void json_begin_array(Json *json, const char *key)
{
    begin_nest(json, key, "[");
}

void json_end_array(Json *json)
{
    end_nest(json, ']');
}

void json_string(Json *json, const char *key, const char *text)
{
    json_raw(json, key, text ? "" : "null");
    if (text)
        write_string(json, text);
}

void json_bool(Json *json, const char *key, bool value)
{
    json_raw(json, key, value ? "true" : "false");
}

void json_whole(Json *json, const char *key, uint64_t value)
{
    char text[NUMBER_SIZE];
    *put_whole(text, value) = '\0';
    json_raw(json, key, text);
}

void json_float(Json *json, const char *key, float value)
{
    char text[NUMBER_SIZE] = "null";
    if (isfinite(value))
        *put_float(text, value) = '\0';
    json_raw(json, key, text);
}

void json_double(Json *json, const char *key, double value)
{
    char text[NUMBER_SIZE] = "null";
    if (fabs(value) <= DBL_MAX)
        *put_double(text, value) = '\0';
    json_raw(json, key, text);
}

void json_vector(Json *json, const char *key, HsimVec3 vector)
{
    json_begin_array(json, key);
    json_float(json, NULL, vector.x);
    json_float(json, NULL, vector.y);
    json_float(json, NULL, vector.z);
    json_end_array(json);
}

void json_hash(Json *json, const char *key, uint64_t hash)
{
    char text[NUMBER_SIZE];
    snprintf(text, sizeof text, "%016" PRIx64, hash);
    json_string(json, key, text);
}
