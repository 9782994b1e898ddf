#include "formats/gltf/files.h"

#include <stdio.h>

#include "formats/file.h"
#include "formats/gltf/uri.h"
#include "formats/track_files.h"

#if defined(_WIN32)
#define SEPARATORS "/\\:"
#else
#define SEPARATORS "/"
#endif

enum {
    MAX_FILES = 4096 /* Attachments are searched one by one. */
};

typedef struct AttachmentHeader {
    uint32_t name_size, data_size;
} AttachmentHeader;

/* ---- Paths ---- */

static const char *base_name(const char *path, const char *separators)
{
    for (const char *separator; (separator = strpbrk(path, separators)) != NULL;)
        path = separator + 1;
    return path;
}

const char *hsim_gltf_file_name(const char *path)
{
    return base_name(path, SEPARATORS);
}

/* The first `length` bytes of `start`, then `middle` and `end`. NULL after a failure. */
static const char *join(JsonReader *reader, const char *start, size_t length, const char *middle,
                        const char *end)
{
    const size_t size = length + strlen(middle) + strlen(end) + 1;
    char *path = hsim_json_allocate(reader, size, 1);
    if (path)
        snprintf(path, size, "%.*s%s%s", (int)length, start, middle, end);
    return path;
}

static const char *path_beside(JsonReader *reader, const char *path, const char *step,
                               const char *name)
{
    return join(reader, path, (size_t)(hsim_gltf_file_name(path) - path), step, name);
}

static const char *if_present(const GltfFiles *files, const char *path)
{
    return path && hsim_track_file_exists(files->options, path) ? path : NULL;
}

static GltfPaths paths_for(const GltfFiles *files, JsonReader *reader, const char *path)
{
    GltfPaths paths = {if_present(files, path), NULL};
    const char *extension = path ? strrchr(path, '.') : NULL;
    if (!extension || (strcmp(extension, ".glb") != 0 && strcmp(extension, ".gltf") != 0))
        return paths;
    const size_t stem = (size_t)(extension - path);
    paths.collider = if_present(files, join(reader, path, stem, "-collider", extension));
    if (!paths.collider)
        paths.collider = if_present(files, join(reader, path, stem, "-collider", ".glb"));
    return paths;
}

static GltfPaths search_folders(const GltfFiles *files, JsonReader *reader, const char *track_path,
                                const char *name)
{
    /* A leading slash is the root of a site, never that of the file system. */
    const char *relative = name + strspn(name, "/\\");
    const char *const places[][2] = {
        {"", relative}, {"../", relative}, {"", base_name(name, "/\\")}};
    GltfPaths paths = {0};
    for (size_t i = 0; i < COUNT_OF(places) && !paths.model && !paths.collider; i++)
        paths =
            paths_for(files, reader, path_beside(reader, track_path, places[i][0], places[i][1]));
    return paths;
}

GltfPaths hsim_gltf_find_model(const GltfFiles *files, JsonReader *reader, const char *track_path,
                               const char *name)
{
    const GltfPaths paths = search_folders(files, reader, track_path, name);
    if (paths.model || paths.collider)
        return paths;
    const char *decoded = hsim_uri_decode_name(reader, name);
    return decoded ? search_folders(files, reader, track_path, decoded) : paths;
}

void hsim_gltf_read_file(GltfFiles *files, JsonReader *reader, const char *path, Buffer *bytes)
{
    if (reader->status == HSIM_OK && files->read_count >= MAX_FILES)
        reader->status = hsim_fail(reader->error, HSIM_ERROR_LIMIT,
                                   "%s: wanted at most %d files for one track, found more",
                                   hsim_file_label(path), MAX_FILES);
    if (reader->status == HSIM_OK)
        reader->status =
            hsim_track_file_read(files->options, path, HSIM_MAX_MODEL_BYTES, bytes, reader->error);
    if (reader->status == HSIM_OK)
        reader->status =
            hsim_buffer_append(files->paths_read, path, strlen(path) + 1, reader->error);
    files->read_count++;
}

/* ---- Attachments ---- */

void hsim_gltf_attach(GltfFiles *files, JsonReader *reader, const char *name, GltfBytes bytes)
{
    Buffer *all = files->attachments;
    const AttachmentHeader header = {(uint32_t)strlen(name) + 1, (uint32_t)bytes.size};
    const size_t size = sizeof header + header.name_size + bytes.size;
    if (reader->status == HSIM_OK)
        reader->status = hsim_file_check_size(reader->file, (uint64_t)all->size + size,
                                              HSIM_MAX_MODEL_BYTES, reader->error);
    if (reader->status == HSIM_OK)
        reader->status = hsim_buffer_reserve(all, size, reader->error);
    if (reader->status != HSIM_OK)
        return;
    hsim_buffer_append(all, &header, sizeof header, reader->error);
    hsim_buffer_append(all, name, header.name_size, reader->error);
    hsim_buffer_append(all, bytes.data, bytes.size, reader->error);
}

/* Stops at the first damaged entry. */
static GltfBytes find_attachment(const Buffer *all, const char *name)
{
    const size_t name_size = strlen(name) + 1;
    GltfBytes rest = {all->data, all->size};
    AttachmentHeader header;
    for (uint32_t i = 0; i < MAX_FILES && rest.size >= sizeof header; i++) {
        memcpy(&header, rest.data, sizeof header);
        const uint64_t size = (uint64_t)sizeof header + header.name_size + header.data_size;
        if (size > rest.size)
            break;
        const uint8_t *found = rest.data + sizeof header;
        if (header.name_size == name_size && memcmp(found, name, name_size) == 0)
            return (GltfBytes){found + name_size, header.data_size};
        rest = (GltfBytes){rest.data + size, rest.size - (size_t)size};
    }
    return (GltfBytes){0};
}

GltfBytes hsim_gltf_attachment(const GltfFiles *files, JsonReader *reader, const char *name)
{
    /* The next attachment may move these bytes, so the caller gets a copy. */
    const GltfBytes found = find_attachment(files->attachments, name);
    uint8_t *copy = found.data ? hsim_json_allocate(reader, found.size, 1) : NULL;
    return copy ? (GltfBytes){memcpy(copy, found.data, found.size), found.size} : (GltfBytes){0};
}

/* ---- Buffers ---- */

static void attach_file(GltfFiles *files, Json uri, const char *name)
{
    JsonReader *reader = uri.reader;
    const char *path = files->base_path
                           ? if_present(files, path_beside(reader, files->base_path, "", name))
                           : NULL;
    if (!path)
        hsim_json_fail(uri, HSIM_ERROR_IO,
                       "the file \"%.120s\" is missing: put it beside the model, or export one "
                       "glTF Binary (.glb)",
                       name);
    Buffer bytes = {.allocator = reader->arena->allocator};
    if (path)
        hsim_gltf_read_file(files, reader, path, &bytes);
    hsim_gltf_attach(files, reader, name, (GltfBytes){bytes.data, bytes.size});
    hsim_buffer_free(&bytes);
}

GltfBytes hsim_gltf_resolve_uri(GltfFiles *files, Json uri)
{
    GltfBytes bytes = {0};
    if (hsim_uri_is_data(hsim_json_string(uri))) {
        bytes.data = hsim_uri_decode_data(uri, &bytes.size);
        return bytes;
    }
    const char *name = hsim_uri_relative_path(uri);
    if (!name)
        return bytes;
    if (!find_attachment(files->attachments, name).data)
        attach_file(files, uri, name);
    return hsim_gltf_attachment(files, uri.reader, name);
}
