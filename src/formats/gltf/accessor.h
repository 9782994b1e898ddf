/* Accessors: typed arrays in a model's buffers. Each is checked against its buffer once, so that
 * reading an element needs no check. */
#ifndef HSIM_FORMATS_GLTF_ACCESSOR_H
#define HSIM_FORMATS_GLTF_ACCESSOR_H

#include "formats/gltf/document.h"

typedef enum GltfAccessorUse {
    GLTF_INDICES,
    GLTF_POSITIONS,
    GLTF_INSTANCE_VECTORS, /* Translations or scales. */
    GLTF_INSTANCE_ROTATIONS
} GltfAccessorUse;

/* Elements that lie `stride` bytes apart, all inside a buffer. */
typedef struct GltfStridedArray {
    const uint8_t *first;
    uint32_t stride;
    uint32_t component_type;
} GltfStridedArray;

typedef struct GltfAccessor {
    Json json;
    GltfAccessorUse use;
    uint32_t count;
    uint32_t width; /* The components in each element. */
    bool normalised;
    GltfStridedArray dense; /* With no `first`, every element that is not sparse is zero. */
    uint32_t sparse_count;
    GltfStridedArray sparse_indices, sparse_values;
} GltfAccessor;

/* The accessor whose index is `reference`, which must suit `use`. NULL after a failure. */
const GltfAccessor *hsim_gltf_accessor(GltfDocument *document, Json reference, GltfAccessorUse use);

/* Writes the `width` components of element `index`, which is below `count`. */
void hsim_gltf_element(const GltfAccessor *accessor, uint32_t index, double *components);

#endif
