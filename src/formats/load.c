#include "formats/load.h"

#include <cJSON.h>

#include "base/text_mode.h"
#include "formats/file.h"
#include "formats/gltf/document.h"
#include "formats/model.h"
#include "formats/placements.h"
#include "formats/runtime.h"
#include "formats/spec.h"
#include "formats/track_files.h"
#include "track/track.h"

typedef struct TrackLoad {
    HsimLoadOptions options;
    TrackSource source;
    Arena arena;
    Notices notices;
    HsimError error;
    bool is_from_file;
} TrackLoad;

HsimLoadOptions hsim_load_options(void)
{
    return (HsimLoadOptions){0};
}

static HsimStatus begin_load(TrackLoad *load, const HsimLoadOptions *options)
{
    load->options = options ? *options : hsim_load_options();
    const HsimAllocator *allocator = &load->options.allocator;
    load->source = (TrackSource){.json.allocator = *allocator,
                                 .model.allocator = *allocator,
                                 .attachments.allocator = *allocator,
                                 .model_paths.allocator = *allocator,
                                 .skip_missing = load->options.skip_missing};
    load->is_from_file = false;
    load->arena = (Arena){.allocator = *allocator};
    load->notices = hsim_notices_empty(allocator);
    if (!load->options.model && load->options.model_size > 0)
        return fail_on_null(&load->error, "options.model");
    HsimStatus status = CHECK_RESERVED(&load->error, "options", &load->options);
    if (status == HSIM_OK)
        status = hsim_check_memory_files(&load->options, &load->error);
    return status == HSIM_OK ? hsim_allocator_check(allocator, &load->error) : status;
}

/* Points the track's info at the paths in its source. */
static HsimStatus list_model_files(HsimTrack *track, HsimError *error)
{
    const char *text = track->source.model_paths.data;
    uint32_t count = 0;
    for (size_t at = 0; at < track->source.model_paths.size; at++)
        count += text[at] == '\0';
    if (count == 0)
        return HSIM_OK;
    const char **paths =
        (const char **)hsim_arena_allocate(&track->lists, count, sizeof *paths, error);
    if (!paths)
        return HSIM_ERROR_NO_MEMORY;
    for (uint32_t i = 0; i < count; i++, text += strlen(text) + 1)
        paths[i] = text;
    track->info.model_files = paths;
    track->info.model_file_count = count;
    return HSIM_OK;
}

/* Gives `track` its source or, if there is no track, the caller its error. */
static HsimTrack *end_load(TrackLoad *load, HsimTrack *track, HsimError *error)
{
    hsim_arena_free(&load->arena);
    hsim_notices_free(&load->notices);
    if (track) {
        track->source = load->source;
        if (list_model_files(track, &load->error) == HSIM_OK)
            return track;
        hsim_track_destroy(track);
    } else {
        hsim_track_source_free(&load->source);
    }
    if (error)
        *error = load->error;
    return NULL;
}

static JsonReader make_reader(TrackLoad *load, const char *label)
{
    return (JsonReader){.file = hsim_file_label(label),
                        .malformed = HSIM_ERROR_BAD_TRACK,
                        .skip_missing = load->options.skip_missing,
                        .arena = &load->arena,
                        .notices = &load->notices,
                        .error = &load->error};
}

/* Appends the JSON of a track that is nothing but the model at `path`. */
static HsimStatus write_model_track(const char *path, Buffer *json, HsimError *error)
{
    const char *name = hsim_gltf_file_name(path);
    cJSON *track = cJSON_CreateObject();
    char *text = cJSON_AddStringToObject(track, "name", name) &&
                         cJSON_AddStringToObject(track, "environmentGlb", name)
                     ? cJSON_PrintUnformatted(track)
                     : NULL;
    HsimStatus status = HSIM_ERROR_NO_MEMORY;
    if (text)
        status = hsim_buffer_append(json, text, strlen(text), error);
    else
        hsim_error_set(error, status, "out of memory");
    cJSON_free(text);
    cJSON_Delete(track);
    return status;
}

/* If the track's file is itself a model, a track that names the model takes its place. */
static Json open_track(TrackLoad *load, JsonReader *reader, const char *label)
{
    TrackSource *source = &load->source;
    if (!hsim_gltf_is_binary(source->json.data, source->json.size)) {
        const Json root = hsim_json_open(reader, source->json.data, source->json.size);
        if (!json_ok(root) || !hsim_gltf_is_text(root))
            return root;
        hsim_json_close(reader);
    }
    /* A model that is a file is looked up again, so that its collider is found too. */
    if (load->is_from_file)
        hsim_buffer_free(&source->json);
    source->model = source->json;
    source->json = (Buffer){.allocator = source->model.allocator};
    reader->status = write_model_track(label, &source->json, &load->error);
    if (reader->status != HSIM_OK)
        return (Json){.reader = reader};
    return hsim_json_open(reader, source->json.data, source->json.size);
}

/* Nothing in `def` points into the tree, which is gone before the track's own memory is taken. */
static HsimStatus read_def(TrackLoad *load, const char *label, HsimTrackDef *def,
                           HsimTrackDef *def_v1)
{
    JsonReader reader = make_reader(load, label);
    const Json root = open_track(load, &reader, label);
    const bool is_spec = hsim_is_spec(root);
    if (is_spec)
        hsim_read_spec(root, def);
    else
        hsim_read_runtime(root, def);
    *def_v1 = *def;
    hsim_read_sea_v1(root, &def_v1->sea);

    TrackSource *source = &load->source;
    GltfFiles files = {load->options.path, &source->attachments, &source->model_paths, 0,
                       &load->options};
    hsim_read_model(hsim_json_get(root, "environmentGlb"), &load->options, &files, &source->model,
                    def, def_v1);
    if (!is_spec)
        hsim_read_placements(root, load->options.path, &files, def);
    def->name = hsim_json_keep_text(&reader, def->name);
    return hsim_json_close(&reader);
}

/* Release 1.0.0 left out placements and platforms under skip_missing, so there they may not fail a
 * load, even by what only the whole track shows, such as its number of triangles. */
static HsimTrack *build_track(TrackLoad *load, const char *label, HsimTrackDef *def,
                              const HsimTrackDef *def_v1)
{
    HsimError *error = &load->error;
    HsimTrack *track = hsim_track_build(def, def_v1, &load->notices, error);
    if (track || !load->options.skip_missing || error->status == HSIM_ERROR_NO_MEMORY ||
        def->placement_count + def->platform_count == 0)
        return track;
    if (hsim_notices_add(&load->notices, HSIM_NOTICE_LEFT_OUT, error,
                         "%s: %s; so all placements and platforms are left out", label,
                         error->message) != HSIM_OK)
        return NULL;
    def->asset_count = def->placement_count = def->platform_count = 0;
    return hsim_track_build(def, def_v1, &load->notices, error);
}

static HsimTrack *read_track(TrackLoad *load, const char *label)
{
    const TextMode host = hsim_text_mode_enter();
    HsimTrackDef def = hsim_track_def(), def_v1;
    def.allocator = load->options.allocator;
    HsimTrack *track = NULL;
    if (read_def(load, label, &def, &def_v1) == HSIM_OK) {
        track = build_track(load, hsim_file_label(label), &def, &def_v1);
        if (!track)
            hsim_error_prefix(&load->error, "%s: ", hsim_file_label(label));
    }
    hsim_text_mode_leave(host);
    return track;
}

static HsimTrack *read_memory(TrackLoad *load, const char *label, const void *json, size_t size)
{
    const size_t max_size =
        json && hsim_gltf_is_binary(json, size) ? HSIM_MAX_MODEL_BYTES : HSIM_MAX_JSON_BYTES;
    HsimStatus status = json ? hsim_file_check_size(label, size, max_size, &load->error)
                             : fail_on_null(&load->error, "json");
    if (status == HSIM_OK)
        status = hsim_buffer_append(&load->source.json, json, size, &load->error);
    return status == HSIM_OK ? read_track(load, label) : NULL;
}

/* The most bytes that a track's file may have, which is more if it is a binary model. */
static size_t max_track_file_size(const char *path)
{
    const char *extension = strrchr(path, '.');
    return extension && strcmp(extension, ".glb") == 0 ? HSIM_MAX_MODEL_BYTES : HSIM_MAX_JSON_BYTES;
}

static HsimTrack *read_file(TrackLoad *load, const char *path)
{
    load->options.path = path;
    load->is_from_file = true;
    const HsimStatus status =
        path ? hsim_track_file_read(&load->options, path, max_track_file_size(path),
                                    &load->source.json, &load->error)
             : fail_on_null(&load->error, "path");
    return status == HSIM_OK ? read_track(load, path) : NULL;
}

HsimTrack *hsim_track_load(const char *path, const HsimLoadOptions *options, HsimError *error)
{
    TrackLoad load;
    HsimTrack *track = begin_load(&load, options) == HSIM_OK ? read_file(&load, path) : NULL;
    return end_load(&load, track, error);
}

HsimTrack *hsim_track_parse(const void *json, size_t size, const HsimLoadOptions *options,
                            HsimError *error)
{
    TrackLoad load;
    HsimTrack *track = NULL;
    if (begin_load(&load, options) == HSIM_OK) {
        const char *label = load.options.path ? load.options.path : "track";
        if (load.options.file_count > 0) /* A file is only ever looked for from a path. */
            load.options.path = label;
        track = read_memory(&load, label, json, size);
    }
    return end_load(&load, track, error);
}

HsimTrack *hsim_track_parse_labelled(const char *label, const void *json, size_t size,
                                     GltfBytes attachments, const HsimLoadOptions *options,
                                     HsimError *error)
{
    TrackLoad load;
    HsimTrack *track = NULL;
    if (begin_load(&load, options) == HSIM_OK &&
        hsim_buffer_append(&load.source.attachments, attachments.data, attachments.size,
                           &load.error) == HSIM_OK) {
        load.options.path = NULL;
        track = read_memory(&load, label, json, size);
    }
    return end_load(&load, track, error);
}
