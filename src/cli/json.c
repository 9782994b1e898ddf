#include "json.h"

#include <float.h>
#include <math.h>

#include "cli.h"
#include "text.h"

static void write_string(const char *text)
{
    putchar('"');
    while (*text) {
        const char *start = text;
        const uint32_t character = text_next_character(&text);
        if (character == '"' || character == '\\')
            putchar('\\');
        if (!text_is_printable(character))
            printf("\\u%04" PRIx32, character);
        else
            while (start < text)
                putchar(*start++);
    }
    putchar('"');
}

static void begin_value(Json *json, const char *key)
{
    if (json->after_value)
        putchar(',');
    json->after_value = true;
    if (key) {
        write_string(key);
        putchar(':');
    }
}

void json_raw(Json *json, const char *key, const char *text)
{
    begin_value(json, key);
    fputs(text, stdout);
}

static void begin_nest(Json *json, const char *key, const char *bracket)
{
    json_raw(json, key, bracket);
    json->depth++;
    json->after_value = false;
}

static void end_nest(Json *json, char bracket)
{
    putchar(bracket);
    json->after_value = --json->depth > 0;
    if (json->depth == 0)
        putchar('\n');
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
        write_string(text);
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
    begin_value(json, key);
    printf("\"%016" PRIx64 "\"", hash);
}
