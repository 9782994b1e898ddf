/* A bundle is a little-endian u32 that gives its kind, and then:
 *
 *     files:  u32 flags, u32 size of the JSON, the JSON, and to the end the model, if any
 *     files with attachments:  the same, with a u32 size of the model's attachments after that of
 *             the JSON, and the attachments (formats/gltf/files.h) after the JSON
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
    BUNDLE_FILES_WITH_ATTACHMENTS = 3,
    FLAG_SKIP_MISSING = 1
};

typedef struct BundleHeader {
    uint32_t kind, flags, json_size, attachments_size;
} BundleHeader;

static const char LABEL[] = "the bundled track";

static size_t header_size_of(uint32_t kind)
{
    return kind == BUNDLE_DEF     ? offsetof(BundleHeader, flags)
           : kind == BUNDLE_FILES ? offsetof(BundleHeader, attachments_size)
                                  : sizeof(BundleHeader);
}

HsimStatus hsim_bundle_write(const HsimTrack *track, Buffer *bundle, HsimError *error)
{
    const TrackSource *source = &track->source;
    const uint32_t kind = source->packed_def.size > 0    ? BUNDLE_DEF
                          : source->attachments.size > 0 ? BUNDLE_FILES_WITH_ATTACHMENTS
                                                         : BUNDLE_FILES;
    const BundleHeader header = {kind, source->skip_missing ? FLAG_SKIP_MISSING : 0,
                                 (uint32_t)source->json.size, (uint32_t)source->attachments.size};
    const Buffer *body = kind == BUNDLE_DEF ? &source->packed_def : &source->json;
    const HsimStatus status = hsim_buffer_reserve(
        bundle, header_size_of(kind) + body->size + source->attachments.size + source->model.size,
        error);
    if (status == HSIM_OK) {
        hsim_buffer_append(bundle, &header, header_size_of(kind), error);
        hsim_buffer_append(bundle, body->data, body->size, error);
        hsim_buffer_append(bundle, source->attachments.data, source->attachments.size, error);
        hsim_buffer_append(bundle, source->model.data, source->model.size, error);
    }
    return status;
}

static HsimTrack *read_files(const BundleHeader *header, const uint8_t *bytes, size_t size,
                             const HsimAllocator *allocator, HsimError *error)
{
    const size_t header_size = header_size_of(header->kind);
    const uint64_t model_at = (uint64_t)header_size + header->json_size + header->attachments_size;
    if (model_at > size || header->flags > FLAG_SKIP_MISSING) {
        hsim_error_set(error, HSIM_ERROR_BAD_TRACK, "%s: wanted a sound header, found damage",
                       LABEL);
        return NULL;
    }
    const uint8_t *json = bytes + header_size;
    const GltfBytes attachments = {json + header->json_size, header->attachments_size};
    HsimLoadOptions options = hsim_load_options();
    options.skip_missing = header->flags == FLAG_SKIP_MISSING;
    options.model_size = size - (size_t)model_at;
    options.model = options.model_size ? bytes + model_at : NULL;
    options.allocator = *allocator;
    return hsim_track_parse_labelled(LABEL, json, header->json_size, attachments, &options, error);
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
        memcpy(&header.kind, bytes, sizeof header.kind);
    if (size >= header_size_of(header.kind))
        memcpy(&header, bytes, header_size_of(header.kind));
    if (header.kind == BUNDLE_FILES || header.kind == BUNDLE_FILES_WITH_ATTACHMENTS)
        return read_files(&header, bytes, size, allocator, error);
    if (header.kind == BUNDLE_DEF)
        return read_def(bytes + sizeof header.kind, size - sizeof header.kind, allocator, error);
    hsim_error_set(error, header.kind ? HSIM_ERROR_VERSION : HSIM_ERROR_BAD_TRACK,
                   "%s: wanted a bundle of kind %d to %d, found %u", LABEL, BUNDLE_FILES,
                   BUNDLE_FILES_WITH_ATTACHMENTS, header.kind);
    return NULL;
}
