#include <stdlib.h>

#include "base/text_mode.h"
#include "formats/file.h"
#include "formats/json_fields.h"
#include "formats/json_keys.h"
#include "math/precise.h"

static const Field INTENT[] = {
    FIELD(HsimControlIntent, throttle, -1, 1, .key = "throttle"),
    FIELD(HsimControlIntent, steer, -1, 1, .key = "steer"),
    FIELD(HsimControlIntent, pitch, -1, 1, .key = "pitch"),
    FIELD(HsimControlIntent, brake, 0, 1, .key = "brake"),
    FIELD(HsimControlIntent, boost, 0, 1, .key = "boost"),
    FIELD(HsimControlIntent, drift, 0, 1, .key = "drift"),
    FIELD(HsimControlIntent, host_buttons, 0, 63, .key = "hostButtons"),
};
static const FieldTable INTENT_FIELDS = FIELD_TABLE(HsimControlIntent, INTENT);

static const KeyGroup KEYS[] = {
    {.paths = "bike tick seconds"},
    {"", .table = &INTENT_FIELDS},
    {"", .flags = KEY_CLOSED},
};

struct HsimScript {
    HsimAllocator allocator;
    size_t count;
    HsimCue cues[];
};

/* A cue, and where it was written. */
typedef struct ScriptEntry {
    HsimCue cue;
    uint32_t index;
    Json json;
} ScriptEntry;

HsimScriptOptions hsim_script_options(void)
{
    return (HsimScriptOptions){.tick_rate = HSIM_DEFAULT_TICK_RATE, .bike_count = HSIM_MAX_BIKES};
}

static uint64_t read_tick(Json cue, uint32_t tick_rate)
{
    const Json tick = hsim_json_get(cue, "tick"), seconds = hsim_json_get(cue, "seconds");
    if (!tick.item == !seconds.item)
        hsim_json_fail(cue, HSIM_ERROR_BAD_SCRIPT,
                       "wanted either \"tick\" or \"seconds\", found %s",
                       tick.item ? "both" : "neither");
    if (tick.item)
        return hsim_json_integer(tick, 0, HSIM_MAX_TICK);
    const uint64_t last_second = HSIM_MAX_TICK / tick_rate;
    return (uint64_t)round_d(hsim_json_number(seconds, 0.0, (double)last_second) * tick_rate);
}

static HsimCue read_cue(Json json, const HsimScriptOptions *options)
{
    HsimCue cue = {0};
    hsim_json_read_struct(json, &INTENT_FIELDS, &cue.intent);
    cue.bike =
        (uint32_t)hsim_json_integer_or(hsim_json_get(json, "bike"), 0, options->bike_count - 1, 0);
    cue.tick = read_tick(json, options->tick_rate);
    return cue;
}

static int compare_entries(const void *left, const void *right)
{
    const ScriptEntry *a = left, *b = right;
    if (a->cue.tick != b->cue.tick)
        return a->cue.tick < b->cue.tick ? -1 : 1;
    if (a->cue.bike != b->cue.bike)
        return a->cue.bike < b->cue.bike ? -1 : 1;
    return (a->index > b->index) - (a->index < b->index);
}

static HsimScript *read_cues(Json list, const HsimScriptOptions *options)
{
    const uint32_t count = hsim_json_length(list, 0, UINT32_MAX);
    hsim_json_check_keys(list, KEYS, COUNT_OF(KEYS));
    ScriptEntry *entries = hsim_json_allocate(list.reader, count, sizeof *entries);
    uint32_t index = 0;
    for (Json json = hsim_json_first(list); json.item; json = hsim_json_next(json), index++)
        entries[index] = (ScriptEntry){read_cue(json, options), index, json};
    if (!json_ok(list))
        return NULL;

    qsort(entries, count, sizeof *entries, compare_entries);
    for (uint32_t i = 1; i < count; i++) {
        const ScriptEntry *first = &entries[i - 1], *second = &entries[i];
        if (first->cue.tick == second->cue.tick && first->cue.bike == second->cue.bike) {
            hsim_json_fail(second->json, HSIM_ERROR_BAD_SCRIPT,
                           "wanted one cue for bike %u on tick %.0f, found [%u] and this",
                           first->cue.bike, (double)first->cue.tick, first->index);
            return NULL;
        }
    }
    HsimScript *script = hsim_allocate(
        &options->allocator, 1, sizeof *script + count * sizeof(HsimCue), list.reader->error);
    if (!script)
        return NULL;
    script->allocator = options->allocator;
    script->count = count;
    for (uint32_t i = 0; i < count; i++)
        script->cues[i] = entries[i].cue;
    return script;
}

static bool options_ok(const HsimScriptOptions *options, HsimError *error)
{
    return hsim_allocator_check(&options->allocator, error) == HSIM_OK &&
           CHECK_RESERVED(error, "options", options) == HSIM_OK &&
           hsim_check_range(error, "options.tick_rate", options->tick_rate, HSIM_MIN_TICK_RATE,
                            HSIM_MAX_TICK_RATE) == HSIM_OK &&
           hsim_check_range(error, "options.bike_count", options->bike_count, 1, HSIM_MAX_BIKES) ==
               HSIM_OK;
}

HsimScript *hsim_script_parse(const void *json, size_t size, const HsimScriptOptions *options,
                              HsimError *error)
{
    const HsimScriptOptions chosen = options ? *options : hsim_script_options();
    if (!json)
        fail_on_null(error, "json");
    if (!json || !options_ok(&chosen, error))
        return NULL;
    const TextMode host = hsim_text_mode_enter();
    Arena arena = {.allocator = chosen.allocator};
    JsonReader reader = {.file = chosen.path ? hsim_file_label(chosen.path) : "script",
                         .malformed = HSIM_ERROR_BAD_SCRIPT,
                         .arena = &arena,
                         .error = error};
    HsimScript *script = read_cues(hsim_json_open(&reader, json, size), &chosen);
    hsim_json_close(&reader);
    hsim_arena_free(&arena);
    hsim_text_mode_leave(host);
    return script;
}

HsimScript *hsim_script_load(const char *path, const HsimScriptOptions *options, HsimError *error)
{
    HsimScriptOptions chosen = options ? *options : hsim_script_options();
    chosen.path = path;
    if (!path)
        fail_on_null(error, "path");
    if (!path || !options_ok(&chosen, error))
        return NULL;
    Buffer text = {.allocator = chosen.allocator};
    HsimScript *script = NULL;
    if (hsim_file_read(path, HSIM_MAX_JSON_BYTES, &text, error) == HSIM_OK)
        script = hsim_script_parse(text.data, text.size, &chosen, error);
    hsim_buffer_free(&text);
    return script;
}

const HsimCue *hsim_script_cues(const HsimScript *script, size_t *count)
{
    if (count)
        *count = script ? script->count : 0;
    return script ? script->cues : NULL;
}

void hsim_script_destroy(HsimScript *script)
{
    if (!script)
        return;
    const HsimAllocator allocator = script->allocator;
    hsim_release(&allocator, script);
}
