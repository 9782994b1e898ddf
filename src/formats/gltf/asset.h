/* The model of an asset, whose meshes are not solid and whose tagged nodes are its colliders. */
#ifndef HSIM_FORMATS_GLTF_ASSET_H
#define HSIM_FORMATS_GLTF_ASSET_H

#include "formats/gltf/document.h"

typedef struct GltfAsset {
    HsimCollider colliders[HSIM_MAX_COLLIDERS];
    uint32_t collider_count;
    HsimArchetype archetype;
    bool has_animation;
} GltfAsset;

/* Reads only the document's JSON. */
void hsim_gltf_read_asset(GltfDocument *document, GltfAsset *asset);

#endif
