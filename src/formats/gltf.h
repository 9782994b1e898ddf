/* A GLB file's container and tables, and the numbers in its binary chunk. */
#ifndef HSIM_FORMATS_GLTF_H
#define HSIM_FORMATS_GLTF_H

#include "formats/json.h"

/* One of the file's lists, with its items to hand by index, and room for what each is read into. An
 * item is read when first used, so those that collision does not need cannot fail the load. */
typedef struct GltfTable {
    const char *name;
    Json *items;
    void **read; /* NULL for an item that has not been. */
    uint32_t count;
} GltfTable;

typedef struct Gltf {
    Json root;
    const uint8_t *binary;
    uint32_t binary_size;
    GltfTable scenes, nodes, meshes, accessors, views;
    uint64_t sparse_count; /* Over all the accessors read so far. */
} Gltf;

/* Values at even steps, all inside the binary chunk. */
typedef struct Run {
    const uint8_t *first;
    uint32_t stride;
    uint32_t component; /* glTF's componentType. */
} Run;

typedef struct Accessor {
    Json json;
    uint32_t count;
    uint32_t width; /* Components in each element. */
    bool normalised;
    Run dense; /* With no `first`, every element that is not sparse is zero. */
    uint32_t sparse_count;
    Run sparse_indices, sparse_values;
} Accessor;

typedef enum AccessorUse {
    ACCESSOR_INDICES = 1,
    ACCESSOR_POSITIONS = 3 /* Each is its width. */
} AccessorUse;

void hsim_gltf_open(Gltf *gltf, JsonReader *reader, const uint8_t *bytes, size_t size);

/* Whether `reference` is the index of an object in `table`, as it must be. */
bool hsim_gltf_index(const GltfTable *table, Json reference, uint32_t *index);

/* NULL after a failure. */
const Accessor *hsim_gltf_accessor(Gltf *gltf, Json reference, AccessorUse use);

/* Writes the `width` components of element `index`, which is below `count`. */
void hsim_accessor_get(const Accessor *accessor, uint32_t index, double *components);

#endif
