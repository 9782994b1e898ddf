/* Saying where in a JSON file something is wrong. */
#include "formats/json.h"

#include <cJSON.h>
#include <stdarg.h>
#include <stdio.h>

enum {
    PATH_SIZE = 128,
    FOUND_SIZE = 96
};

typedef struct JsonPath {
    char text[PATH_SIZE];
} JsonPath;

/* Appends as much of `more` as fits in `size` bytes. */
static void append_text(char *text, size_t size, const char *more)
{
    const size_t length = strlen(text), count = min_size(strlen(more), size - 1 - length);
    memcpy(text + length, more, count);
    text[length + count] = '\0';
}

static void prepend_step(JsonPath *path, const char *key, unsigned index)
{
    const JsonPath rest = *path;
    if (key)
        snprintf(path->text, PATH_SIZE, ".%.40s", key);
    else
        snprintf(path->text, PATH_SIZE, "[%u]", index);
    append_text(path->text, PATH_SIZE, rest.text);
}

/* Messages are few, so a path is searched for when it is needed rather than kept all along. */
static bool find_path(const cJSON *from, const cJSON *target, JsonPath *path)
{
    unsigned index = 0;
    for (const cJSON *child = from->child; child && from != target; child = child->next, index++) {
        if (find_path(child, target, path)) {
            prepend_step(path, child->string, index);
            return true;
        }
    }
    return from == target;
}

static void write_place(Json at, const char *text, char line[HSIM_MESSAGE_SIZE])
{
    JsonPath path = {""};
    if (!at.item && at.key)
        prepend_step(&path, at.key, 0);
    if (at.item || at.owner)
        find_path(at.reader->root, at.item ? at.item : at.owner, &path);
    snprintf(line, HSIM_MESSAGE_SIZE, "%s: %s%s", at.reader->file,
             path.text + (path.text[0] == '.'), path.text[0] ? ": " : "");
    append_text(line, HSIM_MESSAGE_SIZE, text);
}

/* Declares `text`, and fills it from the caller's own format and arguments. */
#define FORMAT_TEXT(text, format)                                                                  \
    char text[HSIM_MESSAGE_SIZE];                                                                  \
    va_list values;                                                                                \
    va_start(values, format);                                                                      \
    vsnprintf(text, sizeof(text), format, values);                                                 \
    va_end(values)

void hsim_json_fail(Json at, HsimStatus status, const char *format, ...)
{
    if (!json_ok(at))
        return;
    FORMAT_TEXT(text, format);
    char line[HSIM_MESSAGE_SIZE];
    write_place(at, text, line);
    at.reader->status = hsim_fail(at.reader->error, status, "%s", line);
}

static void describe_absence(Json json, char found[FOUND_SIZE])
{
    snprintf(found, FOUND_SIZE, "nothing");
    /* Without skip_missing the key check has refused any typo, except in a line's x, y and z. */
    if (!json.owner || (!json.reader->skip_missing && strlen(json.key) > 1))
        return;
    const cJSON *typo = json.owner->child;
    while (typo && !hsim_is_typo_of(typo->string, json.key))
        typo = typo->next;
    if (typo)
        snprintf(found, FOUND_SIZE, "nothing; is \"%.40s\" a typo for it?", typo->string);
}

static void describe(const cJSON *item, char found[FOUND_SIZE])
{
    if (cJSON_IsString(item))
        snprintf(found, FOUND_SIZE, "the string \"%.40s\"", item->valuestring);
    else if (cJSON_IsArray(item))
        snprintf(found, FOUND_SIZE, "a list of %d", cJSON_GetArraySize(item));
    else if (cJSON_IsObject(item))
        snprintf(found, FOUND_SIZE, "an object");
    else if (cJSON_IsBool(item))
        snprintf(found, FOUND_SIZE, "%s", cJSON_IsTrue(item) ? "true" : "false");
    else if (cJSON_IsNull(item))
        snprintf(found, FOUND_SIZE, "null");
    else if (fabs(item->valuedouble) <= DBL_MAX)
        snprintf(found, FOUND_SIZE, "%.15g", item->valuedouble);
    else
        snprintf(found, FOUND_SIZE, "a number too large to hold");
}

void hsim_json_want(Json at, const char *format, ...)
{
    if (!json_ok(at))
        return;
    FORMAT_TEXT(wanted, format);
    char found[FOUND_SIZE];
    if (at.item)
        describe(at.item, found);
    else
        describe_absence(at, found);
    hsim_json_fail(at, at.reader->malformed, "wanted %s, found %s", wanted, found);
}

void hsim_json_note(Json at, HsimNoticeKind kind, const char *format, ...)
{
    JsonReader *reader = at.reader;
    if (!json_ok(at) || !hsim_notices_have_room(reader->notices, kind))
        return;
    FORMAT_TEXT(text, format);
    char line[HSIM_MESSAGE_SIZE];
    write_place(at, text, line);
    reader->status = hsim_notices_add(reader->notices, kind, reader->error, "%s", line);
}

void hsim_json_note_clamped(Json at, double used)
{
    if (json_ok(at))
        hsim_json_note(at, HSIM_NOTICE_CLAMPED, "%.15g is out of range, so %.7g is used",
                       at.item->valuedouble, used);
}

void hsim_json_leave_out(Json at, HsimStatus status, const char *format, ...)
{
    FORMAT_TEXT(text, format);
    if (at.reader->skip_missing)
        hsim_json_note(at, HSIM_NOTICE_LEFT_OUT, "%s", text);
    else
        hsim_json_fail(at, status, "%s; skip_missing (--skip-missing) loads the rest", text);
}

void hsim_json_report_typo(Json member, const char *meant, bool fails)
{
    static const char FORMAT[] = "not a known key; did you mean \"%s\"?";
    if (fails)
        hsim_json_fail(member, member.reader->malformed, FORMAT, meant);
    else
        hsim_json_note(member, HSIM_NOTICE_UNKNOWN_KEY, FORMAT, meant);
}

bool hsim_json_recover(JsonReader *reader)
{
    if (reader->status == HSIM_OK || reader->status == HSIM_ERROR_NO_MEMORY)
        return false;
    reader->status = HSIM_OK;
    return true;
}

void hsim_json_leave_out_failure(JsonReader *reader, const char *effect)
{
    if (hsim_json_recover(reader))
        reader->status = hsim_notices_add(reader->notices, HSIM_NOTICE_LEFT_OUT, reader->error,
                                          "%s; so %s", reader->error->message, effect);
}
