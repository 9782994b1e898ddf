#include "base/text_mode.h"
#include "bike/bike.h"
#include "formats/file.h"
#include "formats/json_fields.h"
#include "formats/json_keys.h"

/* A list may repeat a move, within reason. */
#define MAX_LISTED_MOVES 64

static const KeyGroup KEYS[] = {
    {.paths = "id displayName class moves"},
    {"", .table = &hsim_bike_stats_fields},
    {"$schema appearance geometry rider", .flags = KEY_UNREAD},
};

struct HsimBikeFile {
    HsimBikeFileInfo info;
    Arena arena;
    Notices notices;
};

static const char *read_text(Json json)
{
    return hsim_json_keep_text(json.reader, hsim_json_string_or(json, ""));
}

static HsimBikeClass read_class(Json root)
{
    const char *names[HSIM_BIKE_CLASS_COUNT];
    HsimBikeClass named_by_id = HSIM_BIKE_RACER;
    for (HsimBikeClass i = 0; i < HSIM_BIKE_CLASS_COUNT; i++) {
        names[i] = hsim_bike_class_name(i);
        if (hsim_json_is_text(hsim_json_get(root, "id"), names[i]))
            named_by_id = i;
    }
    const Json given = hsim_json_get(root, "class");
    return given.item ? (HsimBikeClass)hsim_json_choice(given, names, COUNT_OF(names))
                      : named_by_id;
}

static uint32_t read_moves(Json list)
{
    const char *names[HSIM_MOVE_COUNT];
    for (uint32_t i = 0; i < HSIM_MOVE_COUNT; i++)
        names[i] = hsim_move_name(1u << i);
    uint32_t moves = 0;
    hsim_json_length(list, 0, MAX_LISTED_MOVES);
    for (Json json = hsim_json_first(list); json.item; json = hsim_json_next(json))
        moves |= 1u << hsim_json_choice(json, names, COUNT_OF(names));
    return moves;
}

static void read_bike(Json root, HsimBikeFileInfo *info)
{
    if (!hsim_json_expect_object(root))
        return;
    hsim_json_check_keys(root, KEYS, COUNT_OF(KEYS));
    info->id = read_text(hsim_json_get(root, "id"));
    info->display_name = read_text(hsim_json_get(root, "displayName"));
    info->bike_class = read_class(root);
    info->def = hsim_bike_def(info->bike_class);
    hsim_json_read_fields(root, &hsim_bike_stats_fields, &info->def.stats);
    info->def.pose.position.y = info->def.stats.hover_height;
    info->def.moves = read_moves(hsim_json_get(root, "moves"));
}

HsimBikeFile *hsim_bike_file_parse(const void *json, size_t size, const HsimLoadOptions *options,
                                   HsimError *error)
{
    const HsimLoadOptions chosen = options ? *options : hsim_load_options();
    if (!json)
        fail_on_null(error, "json");
    if (!json || hsim_allocator_check(&chosen.allocator, error) != HSIM_OK ||
        CHECK_RESERVED(error, "options", &chosen) != HSIM_OK)
        return NULL;
    HsimBikeFile *file = hsim_allocate(&chosen.allocator, 1, sizeof *file, error);
    if (!file)
        return NULL;
    *file = (HsimBikeFile){.arena = {.allocator = chosen.allocator},
                           .notices = hsim_notices_empty(&chosen.allocator)};
    JsonReader reader = {.file = chosen.path ? hsim_file_label(chosen.path) : "bike",
                         .malformed = HSIM_ERROR_BAD_BIKE,
                         .skip_missing = chosen.skip_missing,
                         .arena = &file->arena,
                         .notices = &file->notices,
                         .error = error};
    const TextMode host = hsim_text_mode_enter();
    read_bike(hsim_json_open(&reader, json, size), &file->info);
    const HsimStatus status = hsim_json_close(&reader);
    hsim_text_mode_leave(host);
    if (status != HSIM_OK) {
        hsim_bike_file_destroy(file);
        return NULL;
    }
    file->info.notices = (const void *)file->notices.list.data;
    file->info.notice_count = notice_count(&file->notices);
    return file;
}

HsimBikeFile *hsim_bike_file_load(const char *path, const HsimLoadOptions *options,
                                  HsimError *error)
{
    HsimLoadOptions chosen = options ? *options : hsim_load_options();
    chosen.path = path;
    if (!path)
        fail_on_null(error, "path");
    if (!path || hsim_allocator_check(&chosen.allocator, error) != HSIM_OK)
        return NULL;
    Buffer text = {.allocator = chosen.allocator};
    HsimBikeFile *file = NULL;
    if (hsim_file_read(path, HSIM_MAX_JSON_BYTES, &text, error) == HSIM_OK)
        file = hsim_bike_file_parse(text.data, text.size, &chosen, error);
    hsim_buffer_free(&text);
    return file;
}

const HsimBikeFileInfo *hsim_bike_file_info(const HsimBikeFile *file)
{
    return file ? &file->info : NULL;
}

void hsim_bike_file_destroy(HsimBikeFile *file)
{
    if (!file)
        return;
    hsim_arena_free(&file->arena);
    hsim_notices_free(&file->notices);
    const HsimAllocator allocator = file->arena.allocator;
    hsim_release(&allocator, file);
}
