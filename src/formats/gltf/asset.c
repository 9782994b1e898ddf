#include "formats/gltf/asset.h"

#include "formats/colliders.h"
#include "formats/gltf/scene.h"
#include "formats/values.h"

/* A collider is placed by its node's own translation and rotation, whatever its scale and its
 * ancestors, because that is where King Tide puts it. */
static HsimCollider read_collider(Json node)
{
    HsimCollider collider = {0};
    hsim_read_collider_shape(hsim_json_get(node, "extras"), "half_extents", &collider);
    const GltfTransform transform = hsim_gltf_unscaled_transform(node);
    hsim_gltf_read_pose(node, &transform, &collider.position, &collider.rotation);
    return collider;
}

void hsim_gltf_read_asset(GltfDocument *document, GltfAsset *asset)
{
    static const char *const KINDS[] = {"collider"};
    const GltfScene scene = hsim_gltf_scene(document);
    const Json nodes = hsim_json_get(document->root, "nodes");
    Json prop = {.reader = nodes.reader};
    asset->collider_count = 0;
    for (uint32_t i = 0; i < scene.node_count; i++) {
        const Json node = scene.nodes[i].json, extras = hsim_json_get(node, "extras");
        const Json kind = hsim_json_get(extras, "kind");
        if (!prop.item && hsim_json_is_text(kind, "prop"))
            prop = extras;
        else if (!hsim_json_is_text(kind, KINDS[0]))
            hsim_gltf_note_near_kind(extras, KINDS, COUNT_OF(KINDS), "is not solid");
        else if (asset->collider_count < HSIM_MAX_COLLIDERS)
            asset->colliders[asset->collider_count++] = read_collider(node);
        else
            hsim_json_fail(node, HSIM_ERROR_LIMIT, "wanted at most %d colliders, found more",
                           HSIM_MAX_COLLIDERS);
    }
    if (!prop.item)
        hsim_json_fail(nodes, HSIM_ERROR_BAD_TRACK,
                       "wanted a node of the kind \"prop\" in an asset's model, found none");
    asset->archetype = hsim_read_archetype(hsim_json_get(prop, "wave_rider_archetype"));
    asset->has_animation = hsim_json_first(hsim_json_get(document->root, "animations")).item;
}
