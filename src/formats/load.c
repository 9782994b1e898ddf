#include "formats/load.h"

#include "base/text_mode.h"
#include "formats/file.h"
#include "formats/glb.h"
#include "formats/model_file.h"
#include "formats/runtime.h"
#include "formats/spec.h"
#include "track/track.h"

typedef struct TrackLoad {
    HsimLoadOptions options;
    TrackSource source;
    Arena arena;
    Notices notices;
    HsimError error;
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
                                 .skip_missing = load->options.skip_missing};
    load->arena = (Arena){.allocator = *allocator};
    load->notices = hsim_notices_empty(allocator);
    if (!load->options.model && load->options.model_size > 0)
        return fail_on_null(&load->error, "options.model");
    return hsim_allocator_check(allocator, &load->error);
}

/* Gives `track` its source or, if there is no track, the caller its error. */
static HsimTrack *end_load(TrackLoad *load, HsimTrack *track, HsimError *error)
{
    hsim_arena_free(&load->arena);
    hsim_notices_free(&load->notices);
    if (track) {
        track->source = load->source;
        return track;
    }
    hsim_buffer_free(&load->source.json);
    hsim_buffer_free(&load->source.model);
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

static HsimStatus keep_copy(TrackLoad *load, const char *label, const void *bytes, size_t size,
                            size_t max_size, Buffer *copy)
{
    const HsimStatus status = hsim_file_check_size(label, size, max_size, &load->error);
    return status == HSIM_OK ? hsim_buffer_append(copy, bytes, size, &load->error) : status;
}

/* Fills the source's model, and returns its name for messages; NULL if there is none. */
static const char *fetch_model(TrackLoad *load, Json key)
{
    JsonReader *reader = key.reader;
    const char *name = hsim_json_string_or(key, "the model");
    if (!*name)
        hsim_json_want(key, "the name of a GLB file");
    if (!json_ok(key) || (!key.item && !load->options.model))
        return NULL;
    if (load->options.model) {
        reader->status = keep_copy(load, name, load->options.model, load->options.model_size,
                                   HSIM_MAX_MODEL_BYTES, &load->source.model);
        return name;
    }
    const char *path =
        load->options.path ? hsim_find_model(reader, load->options.path, name) : NULL;
    if (path)
        reader->status =
            hsim_file_read(path, HSIM_MAX_MODEL_BYTES, &load->source.model, &load->error);
    else
        hsim_json_leave_out(key, HSIM_ERROR_IO,
                            "the model \"%.120s\" is missing: put it in the track's folder", name);
    return path;
}

static void read_model(TrackLoad *load, Json key, HsimTrackDef *def)
{
    const char *label = fetch_model(load, key);
    if (!label || !json_ok(key))
        return;
    JsonReader reader = make_reader(load, label);
    hsim_read_glb(&reader, load->source.model.data, load->source.model.size, def);
    key.reader->status = hsim_json_close(&reader);
}

/* Nothing in `def` points into the tree, which is gone before the track's own memory is taken. */
static HsimStatus read_def(TrackLoad *load, const char *label, HsimTrackDef *def,
                           HsimTrackDef *def_v1)
{
    JsonReader reader = make_reader(load, label);
    const Json root = hsim_json_open(&reader, load->source.json.data, load->source.json.size);
    if (hsim_is_spec(root))
        hsim_read_spec(root, def);
    else
        hsim_read_runtime(root, def);
    *def_v1 = *def;
    hsim_read_sea_v1(root, &def_v1->sea);
    read_model(load, hsim_json_get(root, "environmentGlb"), def);
    def_v1->meshes = def->meshes;
    def_v1->mesh_count = def->mesh_count;

    const size_t name_size = strlen(def->name) + 1;
    char *name = hsim_json_allocate(&reader, name_size, 1);
    def->name = name ? memcpy(name, def->name, name_size) : NULL;
    return hsim_json_close(&reader);
}

static HsimTrack *read_track(TrackLoad *load, const char *label)
{
    const TextMode host = hsim_text_mode_enter();
    HsimTrackDef def = hsim_track_def(), def_v1;
    def.allocator = load->options.allocator;
    HsimTrack *track = NULL;
    if (read_def(load, label, &def, &def_v1) == HSIM_OK) {
        track = hsim_track_build(&def, &def_v1, &load->notices, &load->error);
        if (!track) {
            hsim_rename_members_as_keys(&load->error);
            hsim_error_prefix(&load->error, "%s: ", hsim_file_label(label));
        }
    }
    hsim_text_mode_leave(host);
    return track;
}

static HsimTrack *read_memory(TrackLoad *load, const char *label, const void *json, size_t size)
{
    const HsimStatus status =
        json ? keep_copy(load, label, json, size, HSIM_MAX_JSON_BYTES, &load->source.json)
             : fail_on_null(&load->error, "json");
    return status == HSIM_OK ? read_track(load, label) : NULL;
}

static HsimTrack *read_file(TrackLoad *load, const char *path)
{
    load->options.path = path;
    const HsimStatus status =
        path ? hsim_file_read(path, HSIM_MAX_JSON_BYTES, &load->source.json, &load->error)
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
    if (begin_load(&load, options) == HSIM_OK)
        track = read_memory(&load, load.options.path ? load.options.path : "track", json, size);
    return end_load(&load, track, error);
}

HsimTrack *hsim_track_parse_labelled(const char *label, const void *json, size_t size,
                                     const HsimLoadOptions *options, HsimError *error)
{
    TrackLoad load;
    HsimTrack *track = NULL;
    if (begin_load(&load, options) == HSIM_OK) {
        load.options.path = NULL;
        track = read_memory(&load, label, json, size);
    }
    return end_load(&load, track, error);
}
