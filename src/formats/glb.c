/* Walks a model's scene to count what is solid, and only then makes the triangles. */
#include "formats/glb.h"

#include "formats/gltf.h"
#include "formats/values.h"
#include "schema/check.h"

/* The values of a primitive's mode. Those below are points and lines. */
enum {
    MODE_TRIANGLES = 4,
    MODE_STRIP,
    MODE_FAN
};

/* Columns: where X, Y and Z go, and the offset. */
typedef struct Transform {
    double columns[4][3];
} Transform;

/* What `extras` say, of a node and all under it. */
typedef struct Tags {
    const char *kind; /* NULL if none is given. */
    bool has_material;
    HsimMaterial material;
} Tags;

typedef struct Primitive {
    const Accessor *positions;
    const Accessor *indices; /* NULL takes the positions in order. */
    uint32_t mode;
    uint32_t triangle_count;
} Primitive;

typedef struct Mesh {
    Json json;
    Tags tags;
    Primitive *primitives; /* Those with triangles. NULL until a solid node uses the mesh. */
    uint32_t primitive_count;
    uint64_t triangle_count;
} Mesh;

/* A node of the scene. Until it is visited, `transform` and `tags` are its parent's. */
typedef struct Node {
    Json json;
    Transform transform;
    Tags tags;
    const Mesh *solid; /* NULL if nothing of it collides. */
    HsimMaterial material;
} Node;

typedef struct Scene {
    Gltf gltf;
    Node *nodes; /* In the order in which they were reached, which no node is twice. */
    uint32_t node_count;
    uint64_t triangle_count, triangle_counts[HSIM_MATERIAL_COUNT];
    uint32_t gameplay_count, moving_count;
} Scene;

static const Transform IDENTITY = {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 0, 0}}};

/* ---- Transforms ---- */

/* `weight` is 1 for a point and 0 for a direction. */
static void apply(const Transform *transform, const double v[3], double weight, double result[3])
{
    const double(*c)[3] = transform->columns;
    for (size_t i = 0; i < 3; i++)
        result[i] = c[0][i] * v[0] + c[1][i] * v[1] + c[2][i] * v[2] + c[3][i] * weight;
}

static Transform compose(const Transform *parent, const Transform *child)
{
    Transform both;
    for (size_t i = 0; i < 4; i++)
        apply(parent, child->columns[i], i == 3 ? 1.0 : 0.0, both.columns[i]);
    return both;
}

static void read_optional_numbers(Json node, const char *key, uint32_t count, double *numbers)
{
    const Json list = hsim_json_get(node, key);
    if (list.item)
        hsim_json_numbers(list, count, count, (double)FLT_MAX, numbers);
}

static Transform read_transform(Json node)
{
    if (hsim_json_get(node, "matrix").item) {
        double m[16] = {0};
        read_optional_numbers(node, "matrix", COUNT_OF(m), m);
        return (Transform){
            {{m[0], m[1], m[2]}, {m[4], m[5], m[6]}, {m[8], m[9], m[10]}, {m[12], m[13], m[14]}}};
    }
    double t[3] = {0, 0, 0}, q[4] = {0, 0, 0, 1}, s[3] = {1, 1, 1};
    read_optional_numbers(node, "translation", COUNT_OF(t), t);
    read_optional_numbers(node, "rotation", COUNT_OF(q), q);
    read_optional_numbers(node, "scale", COUNT_OF(s), s);
    const double x = q[0], y = q[1], z = q[2], w = q[3];
    const double length_squared = x * x + y * y + z * z + w * w;
    if (length_squared < (double)NEGLIGIBLE) {
        hsim_json_fail(hsim_json_get(node, "rotation"), HSIM_ERROR_BAD_TRACK,
                       ZERO_ROTATION_MESSAGE);
        return IDENTITY;
    }
    const double k = 2.0 / length_squared;
    Transform transform = {{{1.0 - k * (y * y + z * z), k * (x * y + z * w), k * (x * z - y * w)},
                            {k * (x * y - z * w), 1.0 - k * (x * x + z * z), k * (y * z + x * w)},
                            {k * (x * z + y * w), k * (y * z - x * w), 1.0 - k * (x * x + y * y)},
                            {t[0], t[1], t[2]}}};
    for (size_t axis = 0; axis < 3; axis++) {
        for (size_t i = 0; i < 3; i++)
            transform.columns[axis][i] *= s[axis];
    }
    return transform;
}

/* ---- Tags ---- */

static const char *const SCENERY_KINDS[] = {"decoration", "horizon", "decal", "emitter"};

/* Any other kind is solid, so a slip would make a wall of a flag. */
static const char *read_kind(Json json)
{
    const char *kind = hsim_json_string_or(json, NULL);
    if (!kind || is_one_of(kind, SCENERY_KINDS, COUNT_OF(SCENERY_KINDS)))
        return kind;
    for (size_t i = 0; i < COUNT_OF(SCENERY_KINDS); i++) {
        if (hsim_is_typo_of(kind, SCENERY_KINDS[i]))
            hsim_json_note(json, HSIM_NOTICE_UNKNOWN_KEY,
                           "\"%.40s\" is solid; did you mean \"%s\"?", kind, SCENERY_KINDS[i]);
    }
    return kind;
}

static Tags read_tags(Json owner)
{
    const Json extras = hsim_json_get(owner, "extras");
    if (hsim_json_is_object(extras))
        hsim_json_object(extras, "kind surface", OTHER_KEYS_FREE);
    const Json surface = hsim_json_get(extras, "surface");
    Tags tags = {.kind = read_kind(hsim_json_get(extras, "kind"))};
    tags.has_material = surface.item != NULL;
    tags.material = hsim_read_material(surface);
    return tags;
}

static Tags inherit(Tags own, Tags outer)
{
    Tags tags = own.has_material ? own : outer;
    tags.kind = own.kind ? own.kind : outer.kind;
    return tags;
}

static bool is_scenery(Tags tags)
{
    return is_one_of(tags.kind, SCENERY_KINDS, COUNT_OF(SCENERY_KINDS));
}

static bool is_gameplay(Tags tags)
{
    static const char *const KINDS[] = {"start", "checkpoint", "pickup_spawn", "ai_spline",
                                        "wave_zone"};
    return is_one_of(tags.kind, KINDS, COUNT_OF(KINDS));
}

static bool is_moving_obstacle(Json node)
{
    const Json landmark = hsim_json_get(hsim_json_get(node, "extras"), "landmark_id");
    return hsim_json_is_text(landmark, "mechanical_rig_arm");
}

/* ---- Counting ---- */

static Primitive read_primitive(Gltf *gltf, Json json)
{
    Primitive primitive = {0};
    const Json attributes = hsim_json_get(json, "attributes");
    if (!hsim_json_is_object(attributes))
        hsim_json_want(json, "an object with attributes");
    const Json positions = hsim_json_get(attributes, "POSITION");
    const Json indices = hsim_json_get(json, "indices");
    primitive.mode =
        (uint32_t)hsim_json_integer_or(hsim_json_get(json, "mode"), 0, MODE_FAN, MODE_TRIANGLES);
    if (primitive.mode < MODE_TRIANGLES || !positions.item)
        return primitive;
    primitive.positions = hsim_gltf_accessor(gltf, positions, ACCESSOR_POSITIONS);
    if (indices.item)
        primitive.indices = hsim_gltf_accessor(gltf, indices, ACCESSOR_INDICES);
    if (!json_ok(json))
        return primitive;

    const uint32_t corners = (primitive.indices ? primitive.indices : primitive.positions)->count;
    if (primitive.mode != MODE_TRIANGLES)
        primitive.triangle_count = corners > 2 ? corners - 2 : 0;
    else if (corners % 3 == 0)
        primitive.triangle_count = corners / 3;
    else
        hsim_json_fail(json, HSIM_ERROR_BAD_TRACK, "wanted corners in threes, found %u", corners);
    return primitive;
}

/* A shape key that is turned up shows in every viewer, so whoever made it expects to ride on it. */
static void note_morph_weights(Json owner)
{
    const Json weights = hsim_json_get(owner, "weights");
    bool morphed = false;
    for (Json json = hsim_json_first(weights); json.item; json = hsim_json_next(json))
        morphed |= hsim_json_number(json, -ANY_NUMBER, ANY_NUMBER) != 0.0;
    if (morphed)
        hsim_json_note(weights, HSIM_NOTICE_LEFT_OUT,
                       "morph targets are not applied: the base shape is solid");
}

static void read_primitives(Gltf *gltf, Mesh *mesh)
{
    note_morph_weights(mesh->json);
    const Json list = hsim_json_get(mesh->json, "primitives");
    const uint32_t length = hsim_json_length(list, 0, UINT32_MAX);
    mesh->primitives = hsim_json_allocate(list.reader, length, sizeof *mesh->primitives);
    for (Json json = hsim_json_first(list); json.item; json = hsim_json_next(json)) {
        const Primitive primitive = read_primitive(gltf, json);
        if (primitive.triangle_count > 0)
            mesh->primitives[mesh->primitive_count++] = primitive;
        mesh->triangle_count += primitive.triangle_count;
    }
}

static Mesh *find_mesh(Gltf *gltf, Json reference)
{
    uint32_t index;
    if (!reference.item || !hsim_gltf_index(&gltf->meshes, reference, &index))
        return NULL;
    Mesh *mesh = gltf->meshes.read[index];
    if (!mesh && (mesh = hsim_json_allocate(reference.reader, 1, sizeof *mesh)) != NULL) {
        mesh->json = gltf->meshes.items[index];
        mesh->tags = read_tags(mesh->json);
    }
    return gltf->meshes.read[index] = mesh;
}

static void count_mesh(Scene *scene, Node *node, Tags own)
{
    Mesh *mesh = find_mesh(&scene->gltf, hsim_json_get(node->json, "mesh"));
    const Json extensions = hsim_json_get(node->json, "extensions");
    if (!mesh || hsim_json_get(extensions, "EXT_mesh_gpu_instancing").item)
        return;
    const Tags tags = inherit(own, inherit(mesh->tags, node->tags));
    if (is_scenery(tags))
        return;
    if (!mesh->primitives)
        read_primitives(&scene->gltf, mesh);
    note_morph_weights(node->json);
    node->solid = mesh;
    node->material = tags.material;
    scene->triangle_counts[tags.material] += mesh->triangle_count;
    scene->triangle_count += mesh->triangle_count;
    if (scene->triangle_count > HSIM_MAX_TRIANGLES)
        hsim_json_fail(node->json, HSIM_ERROR_LIMIT,
                       "wanted at most %d solid triangles in all, found %.0f by this node",
                       HSIM_MAX_TRIANGLES, (double)scene->triangle_count);
}

static void reach_children(Scene *scene, Json list, const Transform *transform, Tags tags)
{
    const GltfTable *table = &scene->gltf.nodes;
    hsim_json_length(list, 0, UINT32_MAX);
    for (Json json = hsim_json_first(list); json.item; json = hsim_json_next(json)) {
        uint32_t index;
        if (!hsim_gltf_index(table, json, &index))
            return;
        if (table->read[index]) {
            hsim_json_fail(json, HSIM_ERROR_BAD_TRACK,
                           "wanted a tree of nodes, found node %u reached a second time", index);
            return;
        }
        Node *node = &scene->nodes[scene->node_count++];
        *node = (Node){.json = table->items[index], .transform = *transform, .tags = tags};
        table->read[index] = node;
    }
}

static void visit(Scene *scene, Node *node)
{
    if (is_moving_obstacle(node->json)) {
        scene->moving_count++;
        return;
    }
    const Transform local = read_transform(node->json);
    node->transform = compose(&node->transform, &local);
    const Tags own = read_tags(node->json);
    scene->gameplay_count += is_gameplay(own);
    count_mesh(scene, node, own);
    reach_children(scene, hsim_json_get(node->json, "children"), &node->transform,
                   inherit(own, node->tags));
}

static void walk_scene(Scene *scene)
{
    const Gltf *gltf = &scene->gltf;
    const Json choice = hsim_json_get(gltf->root, "scene");
    uint32_t index = 0;
    if (gltf->scenes.count == 0)
        hsim_json_want(hsim_json_get(gltf->root, "scenes"), "a list of 1 or more");
    if (choice.item)
        hsim_gltf_index(&gltf->scenes, choice, &index);
    scene->nodes = hsim_json_allocate(gltf->root.reader, gltf->nodes.count, sizeof *scene->nodes);
    if (!scene->nodes)
        return;

    const Json chosen = gltf->scenes.items[index];
    reach_children(scene, hsim_json_get(chosen, "nodes"), &IDENTITY, read_tags(chosen));
    for (uint32_t i = 0; i < scene->node_count && json_ok(chosen); i++)
        visit(scene, &scene->nodes[i]);

    const Json nodes = hsim_json_get(gltf->root, "nodes");
    if (scene->gameplay_count > 0)
        hsim_json_leave_out(nodes, HSIM_ERROR_UNSUPPORTED,
                            "starts, gates, lines, pickups and wave zones in a model are not "
                            "simulated (found %u): they belong in the track's JSON",
                            scene->gameplay_count);
    if (scene->moving_count > 0)
        hsim_json_leave_out(nodes, HSIM_ERROR_UNSUPPORTED,
                            "moving obstacles are not simulated (found %u)", scene->moving_count);
}

/* ---- Triangles ---- */

/* Ground has two sides, so neither a strip's turns of winding nor a mirror's need undoing. */
static uint32_t corner_element(uint32_t mode, uint32_t triangle, uint32_t corner)
{
    if (mode == MODE_TRIANGLES)
        return 3 * triangle + corner;
    return mode == MODE_FAN && corner == 0 ? 0 : triangle + corner;
}

static HsimVec3 place_corner(const Node *node, const Primitive *primitive, uint32_t element)
{
    const Accessor *positions = primitive->positions;
    double vertex = element, local[3], world[3];
    if (primitive->indices) {
        hsim_accessor_get(primitive->indices, element, &vertex);
        if (vertex >= positions->count) {
            hsim_json_fail(primitive->indices->json, HSIM_ERROR_BAD_TRACK,
                           "element %u: wanted the index of one of the %u vertices, found %.0f",
                           element, positions->count, vertex);
            return (HsimVec3){0};
        }
    }
    hsim_accessor_get(positions, (uint32_t)vertex, local);
    apply(&node->transform, local, 1.0, world);
    if (fabs(world[0]) <= WORLD_LIMIT_M && fabs(world[1]) <= WORLD_LIMIT_M &&
        fabs(world[2]) <= WORLD_LIMIT_M)
        return (HsimVec3){(float)world[0], (float)world[1], (float)world[2]};

    if (!(fabs(local[0] + local[1] + local[2]) <= DBL_MAX))
        hsim_json_fail(positions->json, HSIM_ERROR_BAD_TRACK,
                       "vertex %.0f: wanted finite numbers, found NaN or infinity", vertex);
    hsim_json_fail(node->json, HSIM_ERROR_LIMIT,
                   "wanted solid ground within %.0f m of the origin, found a vertex at (%g, %g, "
                   "%g): move it, or give it the kind \"decoration\"",
                   WORLD_LIMIT_M, world[0], world[1], world[2]);
    return (HsimVec3){0};
}

/* Returns the end of what it wrote. */
static HsimVec3 *place_mesh(const Node *node, HsimVec3 *corners)
{
    for (uint32_t i = 0; i < node->solid->primitive_count; i++) {
        const Primitive *primitive = &node->solid->primitives[i];
        for (uint32_t at = 0; at < 3 * primitive->triangle_count && json_ok(node->json); at++)
            *corners++ =
                place_corner(node, primitive, corner_element(primitive->mode, at / 3, at % 3));
    }
    return corners;
}

void hsim_read_glb(JsonReader *reader, const void *bytes, size_t size, HsimTrackDef *def)
{
    Scene scene = {0};
    hsim_gltf_open(&scene.gltf, reader, bytes, size);
    walk_scene(&scene);

    /* One mesh for each material. */
    HsimMesh *meshes = hsim_json_allocate(reader, HSIM_MATERIAL_COUNT, sizeof *meshes);
    HsimVec3 *corners =
        hsim_json_allocate(reader, 3 * (size_t)scene.triangle_count, sizeof *corners);
    if (!corners)
        return;
    def->meshes = meshes;
    for (uint32_t material = 0; material < HSIM_MATERIAL_COUNT; material++) {
        const uint32_t count = (uint32_t)scene.triangle_counts[material];
        if (count > 0)
            meshes[def->mesh_count++] =
                (HsimMesh){corners, 3 * count, NULL, count, (HsimMaterial)material};
        for (uint32_t i = 0; i < scene.node_count; i++) {
            if (scene.nodes[i].solid && scene.nodes[i].material == material)
                corners = place_mesh(&scene.nodes[i], corners);
        }
    }
}
