/* The scene has a root node for each body: the fixed ground, a platform or a float. A root has a
 * child for each material of its shape, and bodies of one shape share their meshes. */
#include "cli/io/glb_file.h"

#include <stdlib.h>
#include <string.h>

#include "base/json_writer.h"
#include "cli/io/console.h"
#include "cli/io/indexed_mesh.h"

/* These numbers are glTF's. */
enum {
    GLB_MAGIC = 0x46546C67,
    GLB_VERSION = 2,
    GLB_JSON_CHUNK = 0x4E4F534A,
    GLB_BINARY_CHUNK = 0x004E4942,
    GLB_HEADER_BYTES = 12,
    GLB_CHUNK_HEADER_BYTES = 8,
    GLB_ALIGNMENT = 4,
    GL_UNSIGNED_INT = 5125,
    GL_FLOAT = 5126,
    GL_ARRAY_BUFFER = 34962,
    GL_ELEMENT_ARRAY_BUFFER = 34963
};

typedef struct MaterialLook {
    const char *name; /* As a model's `surface` gives it. */
    float colour[4];  /* Linear red, green, blue and alpha. */
    float metallic, roughness;
} MaterialLook;

static const MaterialLook LOOKS[HSIM_MATERIAL_COUNT] = {
    [HSIM_MATERIAL_DEFAULT] = {"default", {0.25f, 0.36f, 0.14f, 1}, 0, 1},
    [HSIM_MATERIAL_ASPHALT] = {"asphalt", {0.08f, 0.08f, 0.09f, 1}, 0, 0.9f},
    [HSIM_MATERIAL_WATER] = {"water", {0.06f, 0.28f, 0.48f, 1}, 0, 0.2f},
    [HSIM_MATERIAL_SAND] = {"sand", {0.76f, 0.62f, 0.34f, 1}, 0, 1},
    [HSIM_MATERIAL_ICE] = {"ice", {0.72f, 0.88f, 0.95f, 1}, 0, 0.15f},
    [HSIM_MATERIAL_METAL] = {"metal", {0.42f, 0.46f, 0.52f, 1}, 0.3f, 0.5f},
};

typedef struct GlbBody {
    const char *name;
    HsimGroundKind kind;
    HsimGroundPose pose;
} GlbBody;

typedef struct GlbScene {
    const char *name;
    GlbBody *bodies;
    IndexedMesh *meshes;
    uint32_t body_count, mesh_count;
    uint32_t *first_mesh; /* For each shape, and one more. */
    size_t binary_bytes;
} GlbScene;

static size_t vertex_bytes(const IndexedMesh *mesh)
{
    return mesh->vertex_count * sizeof *mesh->vertices;
}

static size_t index_bytes(const IndexedMesh *mesh)
{
    return mesh->index_count * sizeof *mesh->indices;
}

/* ---- Gathering the scene ---- */

static void add_shape(GlbScene *scene, const HsimTrack *track, uint32_t shape)
{
    const uint32_t count = hsim_track_triangles(track, shape, NULL, 0);
    HsimTriangle *triangles = allocate(count, sizeof *triangles);
    hsim_track_triangles(track, shape, triangles, count);
    for (HsimMaterial material = HSIM_MATERIAL_DEFAULT; material < HSIM_MATERIAL_COUNT;
         material++) {
        const IndexedMesh mesh = indexed_mesh_make(triangles, count, material);
        if (mesh.index_count > 0)
            scene->meshes[scene->mesh_count++] = mesh;
        scene->binary_bytes += vertex_bytes(&mesh) + index_bytes(&mesh);
    }
    scene->first_mesh[shape + 1] = scene->mesh_count;
    free(triangles);
}

static void add_bodies(GlbScene *scene, const HsimTrackInfo *info, const HsimWorld *world)
{
    const HsimTrackDef *def = &info->def;
    const uint32_t moving_count = def->platform_count + info->float_count;
    HsimGroundPose *poses = allocate(moving_count, sizeof *poses);
    HsimError error;
    if (hsim_platform_poses(world, 1, poses, def->platform_count, &error) != HSIM_OK ||
        hsim_float_poses(world, 1, poses + def->platform_count, info->float_count, &error) !=
            HSIM_OK)
        fail("%s", error.message);

    scene->bodies = allocate(1 + (size_t)moving_count, sizeof *scene->bodies);
    if (scene->first_mesh[HSIM_FIXED_SHAPE + 1] > 0)
        scene->bodies[scene->body_count++] =
            (GlbBody){"ground", HSIM_GROUND_FIXED, {.shape = HSIM_FIXED_SHAPE}};
    for (uint32_t i = 0; i < moving_count; i++) {
        const uint32_t index = poses[i].index;
        scene->bodies[scene->body_count++] =
            i < def->platform_count
                ? (GlbBody){def->platforms[index].name, HSIM_GROUND_PLATFORM, poses[i]}
                : (GlbBody){def->assets[def->placements[index].asset].id, HSIM_GROUND_FLOAT,
                            poses[i]};
    }
    free(poses);
}

static GlbScene gather_scene(const HsimTrack *track, const HsimWorld *world)
{
    const HsimTrackInfo *info = hsim_track_info(track);
    GlbScene scene = {
        .name = info->def.name,
        .meshes = allocate((size_t)info->shape_count * HSIM_MATERIAL_COUNT, sizeof *scene.meshes),
        .first_mesh = allocate((size_t)info->shape_count + 1, sizeof *scene.first_mesh)};
    for (uint32_t shape = 0; shape < info->shape_count; shape++)
        add_shape(&scene, track, shape);
    add_bodies(&scene, info, world);
    return scene;
}

static void free_scene(GlbScene *scene)
{
    for (uint32_t i = 0; i < scene->mesh_count; i++)
        indexed_mesh_free(&scene->meshes[i]);
    free(scene->meshes);
    free(scene->first_mesh);
    free(scene->bodies);
}

/* ---- The JSON chunk. glTF forbids an empty list, so each is left out if it has no item. ---- */

static void put_floats(JsonWriter *json, const char *key, const float *values, size_t count)
{
    hsim_json_begin_array(json, key);
    for (size_t i = 0; i < count; i++)
        hsim_json_put_float(json, NULL, values[i]);
    hsim_json_end_array(json);
}

static void put_point(JsonWriter *json, const char *key, HsimVec3 point)
{
    put_floats(json, key, (float[]){point.x, point.y, point.z}, 3);
}

static void put_range(JsonWriter *json, const char *key, uint32_t first, uint32_t count)
{
    if (count == 0)
        return;
    hsim_json_begin_array(json, key);
    for (uint32_t i = 0; i < count; i++)
        hsim_json_put_uint(json, NULL, first + i);
    hsim_json_end_array(json);
}

static void put_name(JsonWriter *json, const char *name)
{
    if (name && *name)
        hsim_json_put_string(json, "name", name);
}

static void put_extra(JsonWriter *json, const char *key, const char *value)
{
    hsim_json_begin_object(json, "extras");
    hsim_json_put_string(json, key, value);
    hsim_json_end_object(json);
}

/* A model has a way to mark a platform, but none for a float, which is thus only there to be seen.
 */
static void put_root(JsonWriter *json, const GlbBody *body, uint32_t first_child, uint32_t children)
{
    hsim_json_begin_object(json, NULL);
    put_name(json, body->name);
    if (body->kind != HSIM_GROUND_FIXED) {
        const HsimQuat q = body->pose.rotation;
        put_point(json, "translation", body->pose.position);
        put_floats(json, "rotation", (float[]){q.x, q.y, q.z, q.w}, 4);
    }
    if (body->kind == HSIM_GROUND_PLATFORM)
        put_extra(json, "landmark_id", "mechanical_rig_arm");
    if (body->kind == HSIM_GROUND_FLOAT)
        put_extra(json, "kind", "decoration");
    put_range(json, "children", first_child, children);
    hsim_json_end_object(json);
}

static void put_nodes(JsonWriter *json, const GlbScene *scene)
{
    hsim_json_begin_array(json, "nodes");
    for (uint32_t i = 0, next_child = scene->body_count; i < scene->body_count; i++) {
        const uint32_t *first = &scene->first_mesh[scene->bodies[i].pose.shape];
        put_root(json, &scene->bodies[i], next_child, first[1] - first[0]);
        next_child += first[1] - first[0];
    }
    for (uint32_t i = 0; i < scene->body_count; i++) {
        const uint32_t *first = &scene->first_mesh[scene->bodies[i].pose.shape];
        for (uint32_t mesh = first[0]; mesh < first[1]; mesh++) {
            const char *surface = LOOKS[scene->meshes[mesh].material].name;
            hsim_json_begin_object(json, NULL);
            put_name(json, surface);
            hsim_json_put_uint(json, "mesh", mesh);
            put_extra(json, "surface", surface);
            hsim_json_end_object(json);
        }
    }
    hsim_json_end_array(json);
}

/* Both faces are drawn, because both are solid. Sets the index of each material in use. */
static void put_materials(JsonWriter *json, const GlbScene *scene,
                          uint32_t indices[HSIM_MATERIAL_COUNT])
{
    bool used[HSIM_MATERIAL_COUNT] = {false};
    for (uint32_t i = 0; i < scene->mesh_count; i++)
        used[scene->meshes[i].material] = true;
    hsim_json_begin_array(json, "materials");
    for (uint32_t material = 0, count = 0; material < HSIM_MATERIAL_COUNT; material++) {
        if (!used[material])
            continue;
        const MaterialLook *look = &LOOKS[material];
        indices[material] = count++;
        hsim_json_begin_object(json, NULL);
        put_name(json, look->name);
        hsim_json_put_bool(json, "doubleSided", true);
        hsim_json_begin_object(json, "pbrMetallicRoughness");
        put_floats(json, "baseColorFactor", look->colour, COUNT_OF(look->colour));
        hsim_json_put_float(json, "metallicFactor", look->metallic);
        hsim_json_put_float(json, "roughnessFactor", look->roughness);
        hsim_json_end_object(json);
        hsim_json_end_object(json);
    }
    hsim_json_end_array(json);
}

/* Mesh i has its vertices in accessor 2i, and its indices in the next. It has no normals, so a
 * viewer shades it flat, as it is ridden. */
static void put_meshes(JsonWriter *json, const GlbScene *scene)
{
    uint32_t materials[HSIM_MATERIAL_COUNT] = {0};
    put_materials(json, scene, materials);
    hsim_json_begin_array(json, "meshes");
    for (uint32_t i = 0; i < scene->mesh_count; i++) {
        hsim_json_begin_object(json, NULL);
        hsim_json_begin_array(json, "primitives");
        hsim_json_begin_object(json, NULL);
        hsim_json_begin_object(json, "attributes");
        hsim_json_put_uint(json, "POSITION", 2 * i);
        hsim_json_end_object(json);
        hsim_json_put_uint(json, "indices", 2 * i + 1);
        hsim_json_put_uint(json, "material", materials[scene->meshes[i].material]);
        hsim_json_end_object(json);
        hsim_json_end_array(json);
        hsim_json_end_object(json);
    }
    hsim_json_end_array(json);
}

static void begin_accessor(JsonWriter *json, uint32_t view, uint32_t component, uint32_t count,
                           const char *type)
{
    hsim_json_begin_object(json, NULL);
    hsim_json_put_uint(json, "bufferView", view);
    hsim_json_put_uint(json, "componentType", component);
    hsim_json_put_uint(json, "count", count);
    hsim_json_put_string(json, "type", type);
}

static void put_accessors(JsonWriter *json, const GlbScene *scene)
{
    hsim_json_begin_array(json, "accessors");
    for (uint32_t i = 0; i < scene->mesh_count; i++) {
        const IndexedMesh *mesh = &scene->meshes[i];
        begin_accessor(json, 2 * i, GL_FLOAT, mesh->vertex_count, "VEC3");
        put_point(json, "min", mesh->min);
        put_point(json, "max", mesh->max);
        hsim_json_end_object(json);
        begin_accessor(json, 2 * i + 1, GL_UNSIGNED_INT, mesh->index_count, "SCALAR");
        hsim_json_end_object(json);
    }
    hsim_json_end_array(json);
}

static void put_view(JsonWriter *json, size_t *offset, size_t length, uint32_t target)
{
    hsim_json_begin_object(json, NULL);
    hsim_json_put_uint(json, "buffer", 0);
    hsim_json_put_uint(json, "byteOffset", *offset);
    hsim_json_put_uint(json, "byteLength", length);
    hsim_json_put_uint(json, "target", target);
    hsim_json_end_object(json);
    *offset += length;
}

static void put_buffer(JsonWriter *json, const GlbScene *scene)
{
    size_t offset = 0;
    hsim_json_begin_array(json, "bufferViews");
    for (uint32_t i = 0; i < scene->mesh_count; i++) {
        put_view(json, &offset, vertex_bytes(&scene->meshes[i]), GL_ARRAY_BUFFER);
        put_view(json, &offset, index_bytes(&scene->meshes[i]), GL_ELEMENT_ARRAY_BUFFER);
    }
    hsim_json_end_array(json);
    hsim_json_begin_array(json, "buffers");
    hsim_json_begin_object(json, NULL);
    hsim_json_put_uint(json, "byteLength", scene->binary_bytes);
    hsim_json_end_object(json);
    hsim_json_end_array(json);
}

/* Returns the length of the whole text, even if it does not fit. */
static size_t put_document(JsonWriter *json, const GlbScene *scene)
{
    hsim_json_begin_object(json, NULL);
    hsim_json_begin_object(json, "asset");
    hsim_json_put_string(json, "version", "2.0");
    hsim_json_put_string(json, "generator", "hoversim " HSIM_VERSION);
    hsim_json_end_object(json);
    hsim_json_put_uint(json, "scene", 0);
    hsim_json_begin_array(json, "scenes");
    hsim_json_begin_object(json, NULL);
    put_name(json, scene->name);
    put_range(json, "nodes", 0, scene->body_count);
    hsim_json_end_object(json);
    hsim_json_end_array(json);
    if (scene->body_count > 0)
        put_nodes(json, scene);
    if (scene->mesh_count > 0) {
        put_meshes(json, scene);
        put_accessors(json, scene);
        put_buffer(json, scene);
    }
    hsim_json_end_object(json);
    return hsim_json_finish(json);
}

/* ---- The file. It is little-endian, as every machine that the library runs on is. ---- */

static void write_words(FILE *file, const uint32_t *words, size_t count)
{
    fwrite(words, sizeof *words, count, file);
}

static void write_chunks(FILE *file, const GlbScene *scene, const char *json, size_t json_bytes)
{
    size_t total = GLB_HEADER_BYTES + GLB_CHUNK_HEADER_BYTES + json_bytes;
    if (scene->mesh_count > 0)
        total += GLB_CHUNK_HEADER_BYTES + scene->binary_bytes;
    write_words(file, (uint32_t[]){GLB_MAGIC, GLB_VERSION, (uint32_t)total}, 3);
    write_words(file, (uint32_t[]){(uint32_t)json_bytes, GLB_JSON_CHUNK}, 2);
    fwrite(json, 1, json_bytes, file);
    if (scene->mesh_count > 0)
        write_words(file, (uint32_t[]){(uint32_t)scene->binary_bytes, GLB_BINARY_CHUNK}, 2);
    for (uint32_t i = 0; i < scene->mesh_count; i++) {
        const IndexedMesh *mesh = &scene->meshes[i];
        fwrite(mesh->vertices, 1, vertex_bytes(mesh), file);
        write_words(file, mesh->indices, mesh->index_count);
    }
}

uint32_t write_glb(FILE *file, const HsimTrack *track, const HsimWorld *world)
{
    GlbScene scene = gather_scene(track, world);
    const size_t length = put_document(&(JsonWriter){0}, &scene);
    char *json = allocate(length + GLB_ALIGNMENT, 1);
    put_document(&(JsonWriter){.text = json, .capacity = length + 1}, &scene);
    memset(json + length, ' ', GLB_ALIGNMENT);
    write_chunks(file, &scene, json, (length + GLB_ALIGNMENT - 1) / GLB_ALIGNMENT * GLB_ALIGNMENT);
    free(json);
    free_scene(&scene);
    return scene.mesh_count;
}
