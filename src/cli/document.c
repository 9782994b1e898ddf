#include "document.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "setting.h"
#include "system.h"

#define MAGIC_SIZE (sizeof HSIM_SAVE_MAGIC - 1)
#define FIRST_READ_BYTES 65536

static const char TOO_LONG[] = "wanted a file of at most 1 GiB, found a longer one";

typedef struct Bytes {
    char *data;
    size_t size;
} Bytes;

static bool begins_with(Bytes bytes, const char *magic)
{
    return bytes.size >= MAGIC_SIZE && memcmp(bytes.data, magic, MAGIC_SIZE) == 0;
}

static bool refuse(HsimError *error, const char *message)
{
    error->status = HSIM_ERROR_IO;
    snprintf(error->message, sizeof error->message, "%s", message);
    return false;
}

static bool is_known_to_be_too_long(FILE *file)
{
    if (system_identify_stream(file).kind != FILE_IS_REGULAR)
        return false;
    const bool longer =
        fseek(file, (long)HSIM_MAX_REPLAY_BYTES, SEEK_SET) == 0 && getc(file) != EOF;
    rewind(file);
    return longer;
}

/* Stops as soon as the file shows itself to be of another kind, or too long. It may be a pipe. */
static bool read_bytes(FILE *file, Bytes *bytes, HsimError *error)
{
    if (is_known_to_be_too_long(file))
        return refuse(error, TOO_LONG);
    for (size_t capacity = FIRST_READ_BYTES;; capacity *= 2) {
        char *larger = realloc(bytes->data, capacity + 1);
        if (!larger)
            return refuse(error, hsim_status_message(HSIM_ERROR_NO_MEMORY));
        bytes->data = larger;
        bytes->size += fread(bytes->data + bytes->size, 1, capacity + 1 - bytes->size, file);
        if (ferror(file))
            return refuse(error, strerror(errno));
        if (bytes->size < MAGIC_SIZE)
            return refuse(error, "wanted a replay or a save, found a file that is cut short");
        if (!begins_with(*bytes, HSIM_SAVE_MAGIC) && !begins_with(*bytes, HSIM_REPLAY_MAGIC))
            return refuse(error, "wanted a replay or a save, found another kind of file");
        if (bytes->size > HSIM_MAX_REPLAY_BYTES)
            return refuse(error, TOO_LONG);
        if (bytes->size <= capacity)
            return true;
    }
}

bool document_try_open(Document *document, const char *path, HsimError *error)
{
    *document = (Document){0};
    FILE *file = fopen(path, "rb");
    if (!file)
        return refuse(error, strerror(errno));
    Bytes bytes = {0};
    const bool whole = read_bytes(file, &bytes, error);
    fclose(file);
    if (whole && begins_with(bytes, HSIM_REPLAY_MAGIC)) {
        document->replay = hsim_replay_open(bytes.data, bytes.size, NULL, error);
    } else if (whole &&
               hsim_save_get_info(bytes.data, bytes.size, &document->info, error) == HSIM_OK) {
        document->save = bytes.data;
        return true;
    }
    free(bytes.data);
    return document->replay != NULL;
}

Document document_open(const char *path)
{
    Document document;
    HsimError error;
    if (!document_try_open(&document, path, &error))
        fail("%s: %s", path, error.message);
    return document;
}

Document document_of_world(const HsimWorld *world)
{
    const size_t size = hsim_world_save_size(world);
    Document document = {.save = allocate(size, 1)};
    hsim_world_save(world, document.save, size, NULL);
    hsim_save_get_info(document.save, size, &document.info, NULL);
    return document;
}

void document_close(Document *document)
{
    hsim_replay_destroy(document->replay);
    free(document->save);
}

void add_track_source_options(Options *options, TrackSource *source)
{
    add_path(options, "track", &source->name,
             "the track, a file or a built-in name, of a replay that holds only its hash");
    add_skip_missing_option(options, &source->skip_missing);
}

HsimTrack *load_track_source(const TrackSource *source)
{
    return source->name ? load_track_and_warn(source->name, source->skip_missing) : NULL;
}

HsimPlayerDef player_def_for(const HsimReplay *replay, const HsimTrack *track)
{
    HsimPlayerDef def = hsim_player_def();
    if (!hsim_replay_info(replay)->has_track)
        def.track = track;
    return def;
}

const char *track_hint(const HsimReplay *replay, const HsimError *error)
{
    const bool needs_track = !hsim_replay_info(replay)->has_track;
    return needs_track && error->status == HSIM_ERROR_MISMATCH ? " (--track names it)" : "";
}

static bool find_keyframe(const HsimReplay *replay, uint64_t tick, HsimKeyframe *keyframe)
{
    for (uint32_t i = hsim_replay_info(replay)->keyframe_count; i-- > 0;)
        if (hsim_replay_get_keyframe(replay, i, keyframe) == HSIM_OK && keyframe->tick == tick)
            return true;
    return false;
}

bool document_try_seek(Document *state, const HsimReplay *replay, uint64_t tick,
                       const HsimTrack *track, HsimError *error)
{
    *state = (Document){0};
    HsimKeyframe keyframe;
    if (find_keyframe(replay, tick, &keyframe)) {
        state->save = memcpy(allocate(keyframe.size, 1), keyframe.save, keyframe.size);
        return hsim_save_get_info(state->save, keyframe.size, &state->info, error) == HSIM_OK;
    }
    const HsimPlayerDef def = player_def_for(replay, track);
    HsimPlayer *player = hsim_player_create(replay, &def, error);
    const bool arrived = player && hsim_player_seek(player, tick, error) == HSIM_OK;
    if (arrived)
        *state = document_of_world(hsim_player_world(player));
    hsim_player_destroy(player);
    return arrived;
}
