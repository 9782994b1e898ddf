#include "formats/gltf/scene.h"

#include <cJSON.h>

#include "formats/values.h"

static const char *const SCENERY_KINDS[] = {"decoration", "horizon", "decal", "emitter"};

/* ---- Tags ---- */

/* NULL for anything but a string. */
static const char *text_of(Json json)
{
    return cJSON_GetStringValue(json.item);
}

static bool is_scenery(const char *kind)
{
    return is_one_of(kind, SCENERY_KINDS, COUNT_OF(SCENERY_KINDS));
}

void hsim_gltf_note_near_kind(Json extras, const char *const *kinds, size_t count,
                              const char *effect)
{
    const Json json = hsim_json_get(extras, "kind");
    const char *kind = text_of(json);
    if (!kind || is_one_of(kind, kinds, count))
        return;
    for (size_t i = 0; i < count; i++) {
        if (hsim_is_typo_of(kind, kinds[i]))
            hsim_json_note(json, HSIM_NOTICE_UNKNOWN_KEY, "\"%.40s\" %s; did you mean \"%s\"?",
                           kind, effect, kinds[i]);
    }
}

/* The member whose key is `key` in other letter case, if there is none in the right case. */
static Json get_miscased(Json extras, const char *key)
{
    const bool possible = hsim_json_is_object(extras) && !hsim_json_get(extras, key).item;
    return (Json){.reader = extras.reader,
                  .item = possible ? cJSON_GetObjectItem(extras.item, key) : NULL,
                  .key = key};
}

static GltfTags read_tags(Json owner)
{
    const Json extras = hsim_json_get(owner, "extras");
    hsim_gltf_note_near_kind(extras, SCENERY_KINDS, COUNT_OF(SCENERY_KINDS), "is solid");
    GltfTags tags = {.kind = text_of(hsim_json_get(extras, "kind"))};
    const Json surface = hsim_json_get(extras, "surface");
    if (hsim_json_given(surface))
        tags.surface = surface;

    const Json other_kind = get_miscased(extras, "kind");
    const Json other_surface = get_miscased(extras, "surface");
    if (is_scenery(text_of(other_kind)))
        tags.miscased = other_kind;
    else if (is_one_of(text_of(other_surface), hsim_material_names, HSIM_MATERIAL_COUNT))
        tags.miscased = other_surface;
    return tags;
}

static GltfTags inherit(GltfTags own, GltfTags outer)
{
    return (GltfTags){own.kind ? own.kind : outer.kind,
                      own.surface.item ? own.surface : outer.surface,
                      own.miscased.item ? own.miscased : outer.miscased};
}

bool hsim_gltf_is_solid(const GltfNode *node)
{
    return node->has_mesh && !is_scenery(node->tags.kind);
}

/* ---- The walk ---- */

typedef struct GltfWalk {
    GltfDocument *document;
    GltfScene scene;
    uint32_t queued_count; /* The list of nodes is also the queue of those to visit. */
    bool is_in_platform;   /* A platform inside another is part of it. */
} GltfWalk;

/* A queued node holds its parent's transform and tags. */
static void queue_children(GltfWalk *walk, Json list, const GltfTransform *transform, GltfTags tags)
{
    const GltfTable *table = &walk->document->nodes;
    hsim_json_length(list, 0, UINT32_MAX);
    for (Json json = hsim_json_first(list); json.item; json = hsim_json_next(json)) {
        uint32_t index;
        if (!hsim_gltf_index(table, json, &index))
            return;
        if (table->cache[index]) {
            hsim_json_fail(json, HSIM_ERROR_BAD_TRACK,
                           "wanted a tree of nodes, found node %u reached a second time", index);
            return;
        }
        GltfNode *node = &walk->scene.nodes[walk->queued_count++];
        *node = (GltfNode){.json = table->items[index], .transform = *transform, .tags = tags};
        table->cache[index] = node;
    }
}

static GltfTags read_mesh_tags(GltfWalk *walk, GltfNode *node)
{
    const GltfTable *meshes = &walk->document->meshes;
    const Json reference = hsim_json_get(node->json, "mesh");
    node->has_mesh = reference.item && hsim_gltf_index(meshes, reference, &node->mesh_index);
    if (!node->has_mesh)
        return (GltfTags){0};
    GltfTags **tags = &walk->scene.mesh_tags[node->mesh_index];
    if (!*tags && (*tags = hsim_json_allocate(reference.reader, 1, sizeof **tags)) != NULL)
        **tags = read_tags(meshes->items[node->mesh_index]);
    return *tags ? **tags : (GltfTags){0};
}

static void add_platform(GltfScene *scene, const GltfNode *node)
{
    if (!scene->platforms)
        scene->platforms = hsim_json_allocate(node->json.reader, HSIM_MAX_PLATFORMS, sizeof *node);
    if (scene->platforms && scene->platform_count < HSIM_MAX_PLATFORMS)
        scene->platforms[scene->platform_count] = *node;
    scene->platform_count++;
}

static void visit(GltfWalk *walk, GltfNode node)
{
    const Json landmark = hsim_json_get(hsim_json_get(node.json, "extras"), "landmark_id");
    if (!walk->is_in_platform && hsim_json_is_text(landmark, "mechanical_rig_arm")) {
        add_platform(&walk->scene, &node);
        return;
    }
    const GltfTransform local = hsim_gltf_local_transform(node.json);
    const GltfTags own = read_tags(node.json), outer = node.tags;
    node.transform = hsim_gltf_compose(&node.transform, &local);
    node.tags = inherit(own, inherit(read_mesh_tags(walk, &node), outer));
    node.own_kind = own.kind;
    walk->scene.nodes[walk->scene.node_count++] = node;
    queue_children(walk, hsim_json_get(node.json, "children"), &node.transform,
                   inherit(own, outer));
}

static GltfScene finish_walk(GltfWalk *walk)
{
    const Json root = walk->document->root;
    for (uint32_t i = 0; i < walk->queued_count && json_ok(root); i++)
        visit(walk, walk->scene.nodes[i]);
    return json_ok(root) ? walk->scene : (GltfScene){0};
}

GltfScene hsim_gltf_scene(GltfDocument *document)
{
    JsonReader *reader = document->root.reader;
    const Json choice = hsim_json_get(document->root, "scene");
    uint32_t index = 0;
    if (document->scenes.count == 0)
        hsim_json_want(hsim_json_get(document->root, "scenes"), "a list of 1 or more");
    if (choice.item)
        hsim_gltf_index(&document->scenes, choice, &index);
    GltfWalk walk = {.document = document};
    walk.scene.nodes = hsim_json_allocate(reader, document->nodes.count, sizeof(GltfNode));
    walk.scene.mesh_tags =
        (GltfTags **)hsim_json_allocate(reader, document->meshes.count, sizeof(GltfTags *));
    if (!walk.scene.nodes || !walk.scene.mesh_tags)
        return (GltfScene){0};

    const Json chosen = document->scenes.items[index];
    queue_children(&walk, hsim_json_get(chosen, "nodes"), &GLTF_IDENTITY, read_tags(chosen));
    return finish_walk(&walk);
}

GltfScene hsim_gltf_platform_scene(GltfDocument *document, const GltfScene *scene, uint32_t index,
                                   HsimPlatform *platform)
{
    GltfNode root = scene->platforms[index];
    const GltfTransform local = hsim_gltf_local_transform(root.json);
    const GltfTransform world = hsim_gltf_compose(&root.transform, &local);
    hsim_gltf_read_pose(root.json, &world, &platform->position, &platform->rotation);
    const GltfTransform inverse = hsim_gltf_inverse_pose(platform->position, platform->rotation);
    root.transform = hsim_gltf_compose(&inverse, &root.transform);
    const char *name = text_of(hsim_json_get(root.json, "name"));
    platform->name = hsim_json_keep_text(root.json.reader, name ? name : "");

    /* The scene's list has room for every node of the file, and holds none of these. */
    GltfWalk walk = {.document = document,
                     .scene = {scene->nodes + scene->node_count, .mesh_tags = scene->mesh_tags},
                     .queued_count = 1,
                     .is_in_platform = true};
    walk.scene.nodes[0] = root;
    return finish_walk(&walk);
}
