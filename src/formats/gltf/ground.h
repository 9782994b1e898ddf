/* Turns a scene's solid meshes into triangles in world space. */
#ifndef HSIM_FORMATS_GLTF_GROUND_H
#define HSIM_FORMATS_GLTF_GROUND_H

#include "formats/gltf/scene.h"

/* How a node places its mesh. These are bits, so that a caller can ask for several. */
typedef enum GltfPlacement {
    GLTF_PLAIN = 1,
    GLTF_SKINNED = 2,
    GLTF_INSTANCED = 4
} GltfPlacement;

typedef struct GltfGround {
    HsimMesh meshes[2 * HSIM_MATERIAL_COUNT];
    uint32_t mesh_count;
    uint32_t triangle_count; /* Toward the limit, so a caller may add those of other ground. */
} GltfGround;

GltfPlacement hsim_gltf_placement(const GltfNode *node);

/* Adds one mesh for each material, made of the solid nodes that have one of `placements`. A ground
 * has room for two calls. The triangles are counted, and too many refused, before any is made.
 * After a failure `ground` is as it was. */
void hsim_gltf_add_ground(GltfDocument *document, const GltfScene *scene, uint32_t placements,
                          GltfGround *ground);

#endif
