/* Finds a model's files, and keeps those that a replay must carry besides the model. */
#ifndef HSIM_FORMATS_GLTF_FILES_H
#define HSIM_FORMATS_GLTF_FILES_H

#include "formats/json.h"

typedef struct GltfBytes {
    const uint8_t *data;
    size_t size;
} GltfBytes;

typedef struct GltfPaths {
    const char *model;    /* NULL if there is no such file. */
    const char *collider; /* NAME-collider.glb beside it, or NULL. */
} GltfPaths;

typedef struct GltfFiles {
    /* A model's buffers are read from the folder of this path. With NULL, no file is read. */
    const char *base_path;
    /* Named runs of bytes. Each is a u32 size of the name with its terminator, a u32 size of the
     * data, the name and the data. They may come from a replay, and so from anyone. */
    Buffer *attachments;
    Buffer *paths_read; /* One terminated string after another. */
    uint32_t read_count;
    const HsimLoadOptions *options; /* They say whether the files are on disk or in memory. */
} GltfFiles;

/* A path without its folders. */
const char *hsim_gltf_file_name(const char *path);

/* Looks for the model called `name` from the folder of `track_path`. */
GltfPaths hsim_gltf_find_model(const GltfFiles *files, JsonReader *reader, const char *track_path,
                               const char *name);

/* Fills `bytes`, which is empty, and adds the path to those that were read. */
void hsim_gltf_read_file(GltfFiles *files, JsonReader *reader, const char *path, Buffer *bytes);

void hsim_gltf_attach(GltfFiles *files, JsonReader *reader, const char *name, GltfBytes bytes);
/* A copy in the reader's arena. Its `data` is NULL if there is no such attachment. */
GltfBytes hsim_gltf_attachment(const GltfFiles *files, JsonReader *reader, const char *name);

/* The bytes that a buffer's `uri` holds or names, in the reader's arena. */
GltfBytes hsim_gltf_resolve_uri(GltfFiles *files, Json uri);

#endif
