/* A glTF 2.0 file, binary (.glb) or text (.gltf): its JSON, its lists and its buffers. */
#ifndef HSIM_FORMATS_GLTF_DOCUMENT_H
#define HSIM_FORMATS_GLTF_DOCUMENT_H

#include "formats/gltf/files.h"

/* One of the file's lists, which others refer to by index. An item is read when it is first used,
 * so a fault in an item that collision does not need cannot fail the load. */
typedef struct GltfTable {
    const char *name;
    Json *items;
    void **cache; /* What each item was read into. NULL until it has been read without a fault. */
    uint32_t count;
} GltfTable;

typedef struct GltfDocument {
    Json root;
    bool is_text; /* Whether the file is a .gltf rather than a .glb. */
    GltfBytes text;
    GltfBytes binary; /* A .glb's binary chunk. */
    GltfFiles *files;
    GltfTable scenes, nodes, meshes, accessors, views, buffers;
    uint64_t data_size;    /* The bytes of all the buffers that have been read. */
    uint64_t sparse_count; /* The sparse elements of all the accessors that have been read. */
} GltfDocument;

/* Whether the bytes start as a .glb does. */
bool hsim_gltf_is_binary(const void *bytes, size_t size);
/* Whether parsed JSON is a .gltf rather than a track. */
bool hsim_gltf_is_text(Json root);

/* Opens `reader`, which the caller closes. */
void hsim_gltf_open(GltfDocument *document, JsonReader *reader, GltfBytes bytes, GltfFiles *files);

/* Fails if the file requires an extension without which its meshes cannot be read. */
void hsim_gltf_check_extensions(const GltfDocument *document);

/* Fails unless `reference` is the index of an object in `table`. */
bool hsim_gltf_index(const GltfTable *table, Json reference, uint32_t *index);

/* The buffer whose index is `reference`. Empty after a failure. */
GltfBytes hsim_gltf_buffer(GltfDocument *document, Json reference);

#endif
