/* Reading JSON, with messages that give the file, the place, what was wanted and what was
 * found. A reader keeps its first failure, and after it every call here does nothing and gives a
 * harmless value, so a format is read as a plain list of its keys and checked once, at the end. */
#ifndef HSIM_FORMATS_JSON_H
#define HSIM_FORMATS_JSON_H

#include "course/notices.h"
#include "formats/typo.h"
#include "math/scalar.h"

typedef struct JsonReader {
    const char *file;     /* As messages name it. */
    HsimStatus malformed; /* The status for bad content. */
    bool skip_missing;
    Arena *arena; /* For what is read; it outlives the reader. */
    Notices *notices;
    HsimError *error;
    HsimStatus status;
    struct cJSON *root;
} JsonReader;

/* A value, or the place of one that is absent. */
typedef struct Json {
    JsonReader *reader;
    const struct cJSON *item;  /* NULL if absent. */
    const struct cJSON *owner; /* With `key`, where an absent member would be. */
    const char *key;
} Json;

/* Parses `size` bytes and gives the root. Close the reader whatever happens. */
Json hsim_json_open(JsonReader *reader, const void *bytes, size_t size);
HsimStatus hsim_json_close(JsonReader *reader);

static inline bool json_ok(Json json)
{
    return json.reader->status == HSIM_OK;
}

/* ---- Errors and notices ---- */

/* Fails with "file: path: " and the text. */
PRINTF_LIKE(3, 4) void hsim_json_fail(Json at, HsimStatus status, const char *format, ...);
/* Fails with "file: path: wanted ", the text, and what is there. */
PRINTF_LIKE(2, 3) void hsim_json_want(Json at, const char *format, ...);
/* For content that the rest can load without: a notice under skip_missing, and otherwise a failure.
 */
PRINTF_LIKE(3, 4) void hsim_json_leave_out(Json at, HsimStatus status, const char *format, ...);
/* Adds a notice of "file: path: " and the text. */
PRINTF_LIKE(3, 4) void hsim_json_note(Json at, HsimNoticeKind kind, const char *format, ...);
/* Adds a notice that the number `at` is out of range, and that `used` takes its place. */
void hsim_json_note_clamped(Json at, double used);

/* Reports that the key of `member` should be `meant`, as a failure or else as a notice. */
void hsim_json_report_typo(Json member, const char *meant, bool fails);

/* Takes back a failure that the content caused. Returns whether there was one. */
bool hsim_json_recover(JsonReader *reader);
/* Turns such a failure into a notice, which ends with "; so " and `effect`. */
void hsim_json_leave_out_failure(JsonReader *reader, const char *effect);

/* From the reader's arena; NULL after any failure. */
void *hsim_json_allocate(JsonReader *reader, size_t count, size_t item_size);
/* A copy of `text` there, which outlives the reader. */
const char *hsim_json_keep_text(JsonReader *reader, const char *text);

/* ---- Objects ---- */

/* Whether `json` is an object. It is a failure if not. */
bool hsim_json_expect_object(Json json);

/* False for NULL. */
static inline bool is_one_of(const char *text, const char *const *words, size_t count)
{
    for (size_t i = 0; text && i < count; i++) {
        if (strcmp(text, words[i]) == 0)
            return true;
    }
    return false;
}

/* Absent if `object` has no such member, or is no object. */
Json hsim_json_get(Json object, const char *key);
/* hsim_json_get() for each key of a path such as "water.tide.phase"; "" is `object` itself. If an
 * object on the way is absent or null, the result has no `owner`. Any other value there fails. */
Json hsim_json_get_path(Json object, const char *path);

/* Neither absent nor null. */
bool hsim_json_given(Json json);
bool hsim_json_is_object(Json json);
bool hsim_json_is_list(Json json);
bool hsim_json_is_text(Json json, const char *text);

/* ---- Lists ---- */

/* The length of a list, which must be from `fewest` to `most`. One that may be empty may also be
 * absent or null. Too many is HSIM_ERROR_LIMIT. */
uint32_t hsim_json_length(Json list, uint32_t fewest, uint32_t most);

/* For walking a list: its `item` is NULL at the end, and after a failure. */
Json hsim_json_first(Json list);
Json hsim_json_next(Json item);

typedef void JsonItemReader(Json json, void *item);

/* A list as an array in the reader's arena. */
void *hsim_json_list(Json list, uint32_t fewest, uint32_t most, size_t item_size,
                     JsonItemReader *read_item, uint32_t *count);

/* A list of `fewest` to `most` numbers within `limit` of zero. The rest of `numbers` is kept. */
void hsim_json_numbers(Json list, uint32_t fewest, uint32_t most, double limit, double *numbers);

/* ---- Single values. Each _or form gives `fallback` for one that is absent. ---- */

/* A bound that lets any finite number through. */
#define ANY_NUMBER DBL_MAX

double hsim_json_number(Json json, double low, double high);
double hsim_json_number_or(Json json, double low, double high, double fallback);
double hsim_json_any_number(Json json);
double hsim_json_positive(Json json, double high);
/* hsim_json_positive(), raised to `low` with a notice if it is less. */
double hsim_json_size(Json json, double low, double high);
/* Clamps `value`, which was read from `json`, with a notice if that changes it. */
double hsim_json_clamp(Json json, double value, double low, double high);
uint64_t hsim_json_integer(Json json, uint64_t low, uint64_t high);
uint64_t hsim_json_integer_or(Json json, uint64_t low, uint64_t high, uint64_t fallback);
/* False if absent. */
bool hsim_json_flag(Json json);
/* The text lives until the reader is closed. */
const char *hsim_json_string(Json json);
const char *hsim_json_string_or(Json json, const char *fallback);
/* The index of a string among `names`. */
uint32_t hsim_json_choice(Json json, const char *const *names, uint32_t count);

#endif
