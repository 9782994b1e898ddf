/* Parsing JSON with cJSON, after a scan that sets limits and refuses what cJSON would misread. */
#include "formats/json.h"

#include <cJSON.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

#include "formats/file.h"

/* Every cJSON parse writes to one global variable, so parses must take turns. */
#if defined(_WIN32)
#define WIN32_LEAN_AND_MEAN
#include <windows.h>
static SRWLOCK parse_lock = SRWLOCK_INIT;
#define LOCK_PARSER() AcquireSRWLockExclusive(&parse_lock)
#define UNLOCK_PARSER() ReleaseSRWLockExclusive(&parse_lock)
#elif defined(__wasm__) && !defined(_REENTRANT)
#define LOCK_PARSER() (void)0
#define UNLOCK_PARSER() (void)0
#else
#include <pthread.h>
static pthread_mutex_t parse_lock = PTHREAD_MUTEX_INITIALIZER;
#define LOCK_PARSER() pthread_mutex_lock(&parse_lock)
#define UNLOCK_PARSER() pthread_mutex_unlock(&parse_lock)
#endif

enum {
    /* cJSON recurses, and hosts may have small stacks. */
    MAX_NESTING = 64,
    /* An item may be two bytes of text, yet takes about a hundred in the tree. This is room for the
     * largest grid and the longest line at once. */
    MAX_LIST_ITEMS = 8000000,
    /* No format has an object of more than a few dozen. */
    MAX_OBJECT_KEYS = 1000000,
    EXCERPT_LENGTH = 24
};

static const char VALUE_STARTS[] = "-0123456789\"[{tfn";

typedef struct JsonSource {
    JsonReader *reader;
    const char *start, *end;
} JsonSource;

static void fail_at(const JsonSource *text, const char *at, HsimStatus status, const char *wanted,
                    const char *found)
{
    unsigned line = 1, column = 1;
    for (const char *c = text->start; c < at; c++) {
        const bool ends_line = *c == '\n' || (*c == '\r' && (c + 1 == text->end || c[1] != '\n'));
        const bool continues_character = ((unsigned char)*c & 0xC0) == 0x80;
        line += ends_line;
        column = ends_line ? 1 : column + !continues_character;
    }
    text->reader->status =
        hsim_fail(text->reader->error, status, "%s: line %u, column %u: wanted %s, found %s",
                  text->reader->file, line, column, wanted, found);
}

static void refuse(const JsonSource *text, const char *at, const char *wanted, const char *found)
{
    fail_at(text, at, text->reader->malformed, wanted, found);
}

static void refuse_too_many(const JsonSource *text, const char *at, int most, const char *things)
{
    char wanted[HSIM_MESSAGE_SIZE];
    snprintf(wanted, sizeof wanted, "at most %d %s", most, things);
    fail_at(text, at, HSIM_ERROR_LIMIT, wanted, "more");
}

static void refuse_excerpt(const JsonSource *text, const char *at, const char *wanted)
{
    int length = 0;
    while (length < EXCERPT_LENGTH && at + length < text->end && !strchr("\r\n", at[length]))
        length++;
    char excerpt[EXCERPT_LENGTH + 3];
    snprintf(excerpt, sizeof excerpt, "'%.*s'", length, at);
    refuse(text, at, wanted, length ? excerpt : "the end of the line");
}

static bool is_space(char c)
{
    return c == ' ' || c == '\t' || c == '\n' || c == '\r';
}

static const char *skip_space(const JsonSource *text, const char *at)
{
    while (at < text->end && is_space(*at))
        at++;
    return at;
}

/* cJSON takes a bad \u escape for zero, and zero would cut a string short. */
static bool is_valid_unicode_escape(const JsonSource *text, const char *digits)
{
    char code[5] = "";
    if (text->end - digits >= 4)
        memcpy(code, digits, 4);
    return strspn(code, "0123456789abcdefABCDEF") == 4 && strcmp(code, "0000") != 0;
}

/* From an opening quote to its closing one. */
static const char *scan_string(const JsonSource *text, const char *quote)
{
    for (const char *at = quote + 1; at < text->end && *at != '\n'; at++) {
        if (*at == '"')
            return at;
        if (*at != '\\' || at + 1 == text->end)
            continue;
        at++;
        if (*at == 'u' ? !is_valid_unicode_escape(text, at + 1) : !strchr("\"\\/bfnrt", *at)) {
            refuse_excerpt(text, at - 1, "an escape such as \\\\, \\n or \\u00e9");
            return at;
        }
    }
    refuse(text, quote, "a closing quote for this string", "none on its line");
    return quote;
}

/* Limits the size of the tree before it is allocated, and explains the commonest syntax errors. */
static void scan(const JsonSource *text)
{
    uint32_t depth = 0, items = 0;
    uint64_t objects = 0;                 /* A bit for each open bracket, the innermost lowest. */
    uint32_t keys[MAX_NESTING + 2] = {0}; /* So far, in the object that is open at each depth. */
    const char *last = NULL;
    for (const char *at = text->start; at < text->end && text->reader->status == HSIM_OK; at++) {
        if (is_space(*at))
            continue;
        const bool opens = *at == '[' || *at == '{', closes = *at == ']' || *at == '}';
        const bool key_is_due = (objects & 1) && (*last == '{' || *last == ',') && !closes;
        if (*at == '/' || *at == '#')
            refuse(text, at, "JSON, which has no comments", "a comment");
        else if (last && depth == 0)
            refuse_excerpt(text, at, "the end of the file");
        else if (!last && !opens)
            refuse_excerpt(text, at, "JSON that starts with { or [");
        else if (closes && *last == ',')
            refuse(text, last, "another item after this comma", "a closing bracket");
        else if (opens && ++depth > MAX_NESTING)
            refuse_too_many(text, at, MAX_NESTING, "levels of nesting");
        else if ((*at == '[' || (*at == ',' && !(objects & 1))) && ++items > MAX_LIST_ITEMS)
            refuse_too_many(text, at, MAX_LIST_ITEMS, "items in all lists");
        else if (key_is_due && ++keys[depth - opens] > MAX_OBJECT_KEYS)
            refuse_too_many(text, at, MAX_OBJECT_KEYS, "keys in an object");
        else if (*at == '\'' || (key_is_due && *at != '"'))
            refuse_excerpt(text, at, "text in double quotes");
        else if (last && strchr(":,[", *last) && !closes && !strchr(VALUE_STARTS, *at))
            refuse_excerpt(text, at, "a finite number, a string, a list, an object, true or false");
        else if (*at == '"')
            at = scan_string(text, at);
        if (opens)
            keys[depth] = 0;
        objects = opens ? objects << 1 | (*at == '{') : objects >> closes;
        depth -= closes;
        last = at;
    }
    if (text->reader->status == HSIM_OK && (!last || depth > 0))
        refuse(text, text->end, last ? "a closing bracket" : "JSON", "the end of the file");
}

static void parse(const JsonSource *text)
{
    const char *stop = NULL;
    LOCK_PARSER();
    errno = 0;
    text->reader->root =
        cJSON_ParseWithLengthOpts(text->start, (size_t)(text->end - text->start), &stop, false);
    const bool out_of_memory = errno == ENOMEM;
    UNLOCK_PARSER();
    if (text->reader->root)
        return;
    if (out_of_memory)
        text->reader->status = hsim_fail(text->reader->error, HSIM_ERROR_NO_MEMORY,
                                         "%s: out of memory", text->reader->file);
    else
        refuse_excerpt(text, skip_space(text, stop),
                       "JSON, with a colon after each key and a comma between values");
}

static int compare_keys(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

/* `keys` is scratch. Equal keys may sort either way round: the message is the same. */
static void refuse_repeated_keys(Json json, Buffer *keys)
{
    JsonReader *reader = json.reader;
    keys->size = 0;
    for (const cJSON *child = json.item->child; child && child->string; child = child->next) {
        if (json_ok(json))
            reader->status = hsim_buffer_append(keys, (const void *)&child->string,
                                                sizeof child->string, reader->error);
    }
    const char **sorted = (const char **)keys->data;
    const size_t count = keys->size / sizeof *sorted;
    if (count > 1)
        qsort(keys->data, count, sizeof *sorted, compare_keys);
    for (size_t i = 1; i < count; i++) {
        if (strcmp(sorted[i - 1], sorted[i]) == 0 && json_ok(json))
            hsim_json_fail(hsim_json_get(json, sorted[i]), reader->malformed,
                           "wanted this key once, found a duplicate");
    }
    for (const cJSON *child = json.item->child; child && json_ok(json); child = child->next) {
        if (child->child)
            refuse_repeated_keys((Json){.reader = reader, .item = child}, keys);
    }
}

Json hsim_json_open(JsonReader *reader, const void *bytes, size_t size)
{
    static const char BYTE_ORDER_MARK[] = {'\xEF', '\xBB', '\xBF'};
    reader->status = hsim_file_check_size(reader->file, size, HSIM_MAX_JSON_BYTES, reader->error);
    if (reader->status != HSIM_OK)
        return (Json){.reader = reader};

    JsonSource text = {reader, size ? bytes : "", NULL};
    text.end = text.start + size;
    if (size >= sizeof BYTE_ORDER_MARK && !memcmp(bytes, BYTE_ORDER_MARK, sizeof BYTE_ORDER_MARK))
        text.start += sizeof BYTE_ORDER_MARK;
    const char *zero = memchr(text.start, '\0', (size_t)(text.end - text.start));
    if (zero)
        refuse(&text, zero, "UTF-8 text", "a zero byte, as in UTF-16 or a binary file");
    scan(&text);
    if (reader->status == HSIM_OK)
        parse(&text);

    const Json root = {.reader = reader, .item = reader->root};
    if (root.item) {
        Buffer keys = {.allocator = reader->arena->allocator};
        refuse_repeated_keys(root, &keys);
        hsim_buffer_free(&keys);
    }
    return root;
}

HsimStatus hsim_json_close(JsonReader *reader)
{
    cJSON_Delete(reader->root);
    reader->root = NULL;
    return reader->status;
}
