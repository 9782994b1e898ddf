#include "formats/gltf/ground.h"

#include <cJSON.h>

#include "base/common.h"
#include "formats/gltf/accessor.h"
#include "formats/values.h"

#define OPT_OUT "give the kind \"decoration\" to what need not be solid"

/* The values of a primitive's mode. Lower values are points and lines. */
enum {
    MODE_TRIANGLES = 4,
    MODE_STRIP,
    MODE_FAN
};

typedef struct GltfPrimitive {
    const GltfAccessor *positions;
    const GltfAccessor *indices; /* NULL takes the positions in order. */
    uint32_t mode;
    uint32_t triangle_count;
} GltfPrimitive;

typedef struct GltfMesh {
    GltfPrimitive *primitives; /* Only those that have triangles. */
    uint32_t primitive_count;
    uint64_t triangle_count;
} GltfMesh;

/* The attributes of EXT_mesh_gpu_instancing. Each may be NULL. */
typedef struct GltfInstances {
    const GltfAccessor *translations, *rotations, *scales;
    uint32_t count;
} GltfInstances;

typedef struct GltfSolid {
    const GltfNode *node;
    const GltfMesh *mesh;
    GltfInstances instances; /* A node that is not instanced has one, with no attributes. */
    HsimMaterial material;
} GltfSolid;

/* ---- Counting ---- */

static Json instancing_of(const GltfNode *node)
{
    return hsim_json_get(hsim_json_get(node->json, "extensions"), "EXT_mesh_gpu_instancing");
}

GltfPlacement hsim_gltf_placement(const GltfNode *node)
{
    if (instancing_of(node).item)
        return GLTF_INSTANCED;
    return hsim_json_get(node->json, "skin").item ? GLTF_SKINNED : GLTF_PLAIN;
}

static GltfPrimitive read_primitive(GltfDocument *document, Json json)
{
    GltfPrimitive primitive = {0};
    const Json attributes = hsim_json_get(json, "attributes");
    if (!hsim_json_is_object(attributes))
        hsim_json_want(json, "an object with attributes");
    const Json positions = hsim_json_get(attributes, "POSITION");
    const Json indices = hsim_json_get(json, "indices");
    primitive.mode =
        (uint32_t)hsim_json_integer_or(hsim_json_get(json, "mode"), 0, MODE_FAN, MODE_TRIANGLES);
    if (primitive.mode < MODE_TRIANGLES || !positions.item)
        return primitive;
    primitive.positions = hsim_gltf_accessor(document, positions, GLTF_POSITIONS);
    if (indices.item)
        primitive.indices = hsim_gltf_accessor(document, indices, GLTF_INDICES);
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

/* NULL after a failure. */
static const GltfMesh *read_mesh(GltfDocument *document, uint32_t index)
{
    if (document->meshes.cache[index])
        return document->meshes.cache[index];
    const Json list = hsim_json_get(document->meshes.items[index], "primitives");
    const uint32_t length = hsim_json_length(list, 0, UINT32_MAX);
    GltfMesh mesh = {.primitives = hsim_json_allocate(list.reader, length, sizeof(GltfPrimitive))};
    for (Json json = hsim_json_first(list); json.item; json = hsim_json_next(json)) {
        const GltfPrimitive primitive = read_primitive(document, json);
        if (primitive.triangle_count > 0)
            mesh.primitives[mesh.primitive_count++] = primitive;
        mesh.triangle_count += primitive.triangle_count;
    }
    GltfMesh *cached = hsim_json_allocate(list.reader, 1, sizeof *cached);
    if (cached)
        *cached = mesh;
    return document->meshes.cache[index] = cached;
}

static GltfInstances read_instances(GltfDocument *document, const GltfNode *node)
{
    static const char *const KEYS[] = {"TRANSLATION", "ROTATION", "SCALE"};
    static const GltfAccessorUse USES[] = {GLTF_INSTANCE_VECTORS, GLTF_INSTANCE_ROTATIONS,
                                           GLTF_INSTANCE_VECTORS};
    const Json attributes = hsim_json_get(instancing_of(node), "attributes");
    const GltfAccessor *found[COUNT_OF(KEYS)], *first = NULL;
    for (size_t i = 0; i < COUNT_OF(KEYS); i++) {
        const Json reference = hsim_json_get(attributes, KEYS[i]);
        found[i] = reference.item ? hsim_gltf_accessor(document, reference, USES[i]) : NULL;
        first = first ? first : found[i];
        if (found[i] && found[i]->count != first->count)
            hsim_json_fail(reference, HSIM_ERROR_BAD_TRACK,
                           "wanted %u instances, as in the other attributes, found %u",
                           first->count, found[i]->count);
    }
    return (GltfInstances){found[0], found[1], found[2], first ? first->count : 1};
}

static GltfSolid read_solid(GltfDocument *document, const GltfNode *node)
{
    GltfSolid solid = {.node = node, .material = HSIM_MATERIAL_DEFAULT};
    solid.mesh = read_mesh(document, node->mesh_index);
    if (solid.mesh && solid.mesh->triangle_count > 0 && cJSON_IsString(node->tags.surface.item))
        solid.material = hsim_read_material(node->tags.surface);
    solid.instances = read_instances(document, node);
    return solid;
}

/* ---- Triangles ---- */

/* Ground has two sides, so the winding of a strip or a mirrored node does not matter. */
static uint32_t corner_element(uint32_t mode, uint32_t triangle, uint32_t corner)
{
    if (mode == MODE_TRIANGLES)
        return 3 * triangle + corner;
    return mode == MODE_FAN && corner == 0 ? 0 : triangle + corner;
}

static HsimVec3 place_corner(Json node, const GltfTransform *transform,
                             const GltfPrimitive *primitive, uint32_t element)
{
    const GltfAccessor *positions = primitive->positions;
    double vertex = element, local[3], world[3];
    if (primitive->indices) {
        hsim_gltf_element(primitive->indices, element, &vertex);
        if (vertex >= positions->count) {
            hsim_json_fail(primitive->indices->json, HSIM_ERROR_BAD_TRACK,
                           "element %u: wanted the index of one of the %u vertices, found %.0f",
                           element, positions->count, vertex);
            return (HsimVec3){0};
        }
    }
    hsim_gltf_element(positions, (uint32_t)vertex, local);
    gltf_transform_apply(transform, local, 1.0, world);
    if (is_within_world(world[0], world[1], world[2]))
        return (HsimVec3){(float)world[0], (float)world[1], (float)world[2]};

    if (!(fabs(local[0] + local[1] + local[2]) <= DBL_MAX))
        hsim_json_fail(positions->json, HSIM_ERROR_BAD_TRACK,
                       "vertex %.0f: wanted finite numbers, found NaN or infinity", vertex);
    hsim_json_fail(node, HSIM_ERROR_LIMIT,
                   "wanted solid ground within %.0f m of the origin, found a vertex at (%g, %g, "
                   "%g): move it, or " OPT_OUT,
                   WORLD_LIMIT_M, world[0], world[1], world[2]);
    return (HsimVec3){0};
}

static void read_attribute(const GltfAccessor *accessor, uint32_t instance, double *components)
{
    if (!accessor)
        return;
    hsim_gltf_element(accessor, instance, components);
    for (uint32_t i = 0; i < accessor->width; i++) {
        if (!(fabs(components[i]) <= DBL_MAX))
            hsim_json_fail(accessor->json, HSIM_ERROR_BAD_TRACK,
                           "instance %u: wanted finite numbers, found NaN or infinity", instance);
    }
}

/* An instance's own transform applies first, and then its node's. */
static GltfTransform instance_transform(const GltfSolid *solid, uint32_t instance)
{
    const GltfInstances *instances = &solid->instances;
    GltfTrs trs = GLTF_DEFAULT_TRS;
    read_attribute(instances->translations, instance, trs.translation);
    read_attribute(instances->rotations, instance, trs.rotation);
    read_attribute(instances->scales, instance, trs.scale);
    GltfTransform local = GLTF_IDENTITY;
    if (!hsim_gltf_from_trs(&trs, &local))
        hsim_json_fail(instances->rotations->json, HSIM_ERROR_BAD_TRACK,
                       "instance %u: " ZERO_ROTATION_MESSAGE, instance);
    return hsim_gltf_compose(&solid->node->transform, &local);
}

/* Returns the end of what it wrote. */
static HsimVec3 *place_solid(const GltfSolid *solid, HsimVec3 *corners)
{
    const Json node = solid->node->json;
    for (uint32_t instance = 0; instance < solid->instances.count && json_ok(node); instance++) {
        const GltfTransform transform = instance_transform(solid, instance);
        for (uint32_t i = 0; i < solid->mesh->primitive_count; i++) {
            const GltfPrimitive *primitive = &solid->mesh->primitives[i];
            for (uint32_t at = 0; at < 3 * primitive->triangle_count && json_ok(node); at++)
                *corners++ = place_corner(node, &transform, primitive,
                                          corner_element(primitive->mode, at / 3, at % 3));
        }
    }
    return corners;
}

void hsim_gltf_add_ground(GltfDocument *document, const GltfScene *scene, uint32_t placements,
                          GltfGround *ground)
{
    JsonReader *reader = document->root.reader;
    GltfSolid *solids = hsim_json_allocate(reader, scene->node_count, sizeof *solids);
    uint32_t solid_count = 0;
    double total = ground->triangle_count; /* A double cannot overflow here. */
    for (const GltfNode *node = scene->nodes; solids && node < scene->nodes + scene->node_count;
         node++) {
        if (!hsim_gltf_is_solid(node) || !(hsim_gltf_placement(node) & placements))
            continue;
        const GltfSolid solid = read_solid(document, node);
        if (!json_ok(node->json))
            return;
        if (solid.mesh->triangle_count > 0)
            solids[solid_count++] = solid;
        total += (double)solid.mesh->triangle_count * solid.instances.count;
        if (total > HSIM_MAX_TRIANGLES)
            hsim_json_fail(
                node->json, HSIM_ERROR_LIMIT,
                "wanted at most %d solid triangles in all, found %.0f by this node: " OPT_OUT,
                HSIM_MAX_TRIANGLES, total);
    }
    if (reader->status != HSIM_OK)
        return;

    GltfGround result = *ground;
    result.triangle_count = (uint32_t)total;
    HsimVec3 *corners = hsim_json_allocate(
        reader, 3 * (size_t)(result.triangle_count - ground->triangle_count), sizeof *corners);
    for (uint32_t material = 0; corners && material < HSIM_MATERIAL_COUNT; material++) {
        const HsimVec3 *first = corners;
        for (uint32_t i = 0; i < solid_count; i++) {
            if (solids[i].material == material)
                corners = place_solid(&solids[i], corners);
        }
        const uint32_t count = (uint32_t)(corners - first);
        ASSERT(result.mesh_count < COUNT_OF(result.meshes));
        if (count > 0)
            result.meshes[result.mesh_count++] =
                (HsimMesh){first, count, NULL, count / 3, (HsimMaterial)material};
    }
    if (reader->status == HSIM_OK)
        *ground = result;
}
