/* A bundle is a little-endian u32 that gives its kind, and then:
 *
 *     files:  u32 flags, u32 size of the JSON, the JSON, and to the end the model, if any
 *     def:    to the end, the def as track/pack.h lays it out
 *
 * A later layout must take a new kind, and leave these readable. */
#include "formats/bundle.h"

#include <string.h>

#include "base/float_mode.h"
#include "formats/load.h"
#include "track/pack.h"
#include "track/track.h"

enum {
    BUNDLE_FILES = 1,
    BUNDLE_DEF = 2,
    FLAG_SKIP_MISSING = 1
};

typedef struct BundleHeader {
    uint32_t kind, flags, json_size;
} BundleHeader;

static const char LABEL[] = "the bundled track";

HsimStatus hsim_bundle_write(const HsimTrack *track, Buffer *bundle, HsimError *error)
{
    const TrackSource *source = &track->source;
    const bool files = source->packed_def.size == 0;
    const BundleHeader header = {files ? BUNDLE_FILES : BUNDLE_DEF,
                                 source->skip_missing ? FLAG_SKIP_MISSING : 0,
                                 (uint32_t)source->json.size};
    const size_t header_size = files ? sizeof header : sizeof header.kind;
    const Buffer *body = files ? &source->json : &source->packed_def;
    const HsimStatus status =
        hsim_buffer_reserve(bundle, header_size + body->size + source->model.size, error);
    if (status == HSIM_OK) {
        hsim_buffer_append(bundle, &header, header_size, error);
        hsim_buffer_append(bundle, body->data, body->size, error);
        hsim_buffer_append(bundle, source->model.data, source->model.size, error);
    }
    return status;
}

static HsimTrack *read_files(const BundleHeader *header, const uint8_t *bytes, size_t size,
                             const HsimAllocator *allocator, HsimError *error)
{
    if (size < sizeof *header || header->json_size > size - sizeof *header ||
        header->flags > FLAG_SKIP_MISSING) {
        hsim_error_set(error, HSIM_ERROR_BAD_TRACK, "%s: wanted a sound header, found damage",
                       LABEL);
        return NULL;
    }
    const uint8_t *json = bytes + sizeof *header;
    HsimLoadOptions options = hsim_load_options();
    options.skip_missing = header->flags == FLAG_SKIP_MISSING;
    options.model_size = size - sizeof *header - header->json_size;
    options.model = options.model_size ? json + header->json_size : NULL;
    options.allocator = *allocator;
    return hsim_track_parse_labelled(LABEL, json, header->json_size, &options, error);
}

static HsimTrack *read_def(const uint8_t *bytes, size_t size, const HsimAllocator *allocator,
                           HsimError *error)
{
    const FloatMode host = float_mode_enter();
    Arena arena = {.allocator = *allocator};
    HsimTrackDef def;
    HsimTrack *track = NULL;
    if (hsim_def_unpack(bytes, size, PACK_SOLIDS, &arena, &def, error) == HSIM_OK)
        track = hsim_track_create(&def, error);
    if (!track)
        hsim_error_prefix(error, "%s: ", LABEL);
    hsim_arena_free(&arena);
    float_mode_leave(host);
    return track;
}

HsimTrack *hsim_bundle_read(const void *bundle, size_t size, const HsimAllocator *allocator,
                            HsimError *error)
{
    const uint8_t *bytes = bundle;
    BundleHeader header = {0};
    if (size >= sizeof header.kind)
        memcpy(&header, bytes, size < sizeof header ? size : sizeof header);
    if (header.kind == BUNDLE_FILES)
        return read_files(&header, bytes, size, allocator, error);
    if (header.kind == BUNDLE_DEF)
        return read_def(bytes + sizeof header.kind, size - sizeof header.kind, allocator, error);
    hsim_error_set(error, header.kind ? HSIM_ERROR_VERSION : HSIM_ERROR_BAD_TRACK,
                   "%s: wanted a bundle of kind %d or %d, found %u", LABEL, BUNDLE_FILES,
                   BUNDLE_DEF, header.kind);
    return NULL;
}
