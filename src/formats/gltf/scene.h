/* A model's default scene as a flat list of nodes, with their world transforms and their tags. */
#ifndef HSIM_FORMATS_GLTF_SCENE_H
#define HSIM_FORMATS_GLTF_SCENE_H

#include "formats/gltf/document.h"
#include "formats/gltf/transform.h"

/* The extras that bear on solid ground. They are checked only for a mesh that is solid, so that
 * other custom properties of the same names do no harm. */
typedef struct GltfTags {
    const char *kind; /* NULL if none is given. */
    Json surface;
    Json miscased; /* A member such as "Kind": "decal", which was surely meant as a tag. */
} GltfTags;

typedef struct GltfNode {
    Json json;
    GltfTransform transform;
    GltfTags tags;        /* Its own, or else its mesh's, or else its nearest ancestor's. */
    const char *own_kind; /* NULL if the node itself gives none. */
    bool has_mesh;
    uint32_t mesh_index;
} GltfNode;

typedef struct GltfScene {
    GltfNode *nodes; /* In breadth-first order. */
    uint32_t node_count;
    /* The roots of platforms, of which the first HSIM_MAX_PLATFORMS are kept. Neither they nor
     * their children are in `nodes`. Each holds its parent's transform and tags. */
    GltfNode *platforms;
    uint32_t platform_count;
    GltfTags **mesh_tags; /* By mesh. NULL until a node uses it. */
} GltfScene;

GltfScene hsim_gltf_scene(GltfDocument *document);

/* The nodes of platform `index`, in the frame of the pose that this gives `platform`. They last
 * until the next call. */
GltfScene hsim_gltf_platform_scene(GltfDocument *document, const GltfScene *scene, uint32_t index,
                                   HsimPlatform *platform);

/* Whether the node has a mesh that does not opt out of collision. */
bool hsim_gltf_is_solid(const GltfNode *node);

/* Gives a notice if the kind in `extras` is a near miss of one of `kinds`. `effect` says what
 * becomes of such a node, as in "is solid". */
void hsim_gltf_note_near_kind(Json extras, const char *const *kinds, size_t count,
                              const char *effect);

#endif
