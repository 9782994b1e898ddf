#include "ground/soup.h"

#include <inttypes.h>

#include "ground/props.h"
#include "ground/shapes.h"
#include "schema/check.h"

#define LIMIT_M ((double)HSIM_WORLD_LIMIT_M)
#define MIN_CELL_M 0.001

/* One of the def's three lists. Messages name an item's member; the caller adds the item. */
typedef struct SolidList {
    const char *name;
    const void *items;
    uint32_t count;
    size_t item_size;
    /* Checks what is quick to check, and counts the item's triangles, in a type that cannot
     * overflow. */
    bool (*measure)(const void *item, double *count, HsimError *error);
    /* Checks the rest, and writes that many. */
    bool (*write)(const void *item, Triangle *triangles, HsimError *error);
} SolidList;

static bool in_world(HsimError *error, const char *name, double value)
{
    return in_range(error, name, value, -LIMIT_M, LIMIT_M);
}

static bool is_material(HsimError *error, HsimMaterial material)
{
    return in_range(error, "material", (double)(int32_t)material, 0.0, HSIM_MATERIAL_COUNT - 1);
}

static bool is_present(HsimError *error, const char *name, const void *pointer)
{
    return pointer || fail_on_null(error, name) == HSIM_OK;
}

static bool measure_mesh(const void *item, double *count, HsimError *error)
{
    const HsimMesh *mesh = item;
    *count = mesh->triangle_count;
    if (!mesh->indices && *count * 3 > mesh->vertex_count) {
        hsim_error_set(error, HSIM_ERROR_BAD_TRACK,
                       "vertex_count: wanted %.0f, three for each triangle of a mesh with no "
                       "indices, found %" PRIu32,
                       *count * 3, mesh->vertex_count);
        return false;
    }
    return is_material(error, mesh->material) &&
           (*count == 0.0 || is_present(error, "vertices", mesh->vertices));
}

static bool write_mesh(const void *item, Triangle *triangles, HsimError *error)
{
    const HsimMesh *mesh = item;
    for (uint32_t i = 0; i < mesh->triangle_count * 3; i++) {
        const uint32_t vertex = mesh->indices ? mesh->indices[i] : i;
        if (vertex >= mesh->vertex_count) {
            hsim_error_set(error, HSIM_ERROR_BAD_TRACK,
                           "indices[%" PRIu32
                           "]: wanted an index below the vertex count of %" PRIu32
                           ", found %" PRIu32,
                           i, mesh->vertex_count, vertex);
            return false;
        }
        if (!point_in_world(error, "", mesh->vertices[vertex])) {
            hsim_error_prefix(error, "vertices[%" PRIu32 "]", vertex);
            return false;
        }
        triangles[i / 3].corners[i % 3] = mesh->vertices[vertex];
        triangles[i / 3].material = mesh->material;
    }
    return true;
}

static double grid_line(float origin, float cell, uint32_t line)
{
    return (double)origin + (double)cell * line;
}

static bool ends_in_world(const HsimTerrain *terrain, HsimError *error)
{
    const float last_x = (float)grid_line(terrain->origin_x, terrain->cell_x, terrain->columns - 1);
    const float last_z = (float)grid_line(terrain->origin_z, terrain->cell_z, terrain->rows - 1);
    return in_world(error, "origin_x + cell_x * (columns - 1)", (double)last_x) &&
           in_world(error, "origin_z + cell_z * (rows - 1)", (double)last_z);
}

/* A grid that is both too wide and too fine is left to be refused for its triangles. */
static bool measure_terrain(const void *item, double *count, HsimError *error)
{
    const HsimTerrain *terrain = item;
    if (!in_range(error, "columns", terrain->columns, 2.0, UINT32_MAX) ||
        !in_range(error, "rows", terrain->rows, 2.0, UINT32_MAX))
        return false;
    *count = 2.0 * (terrain->columns - 1) * (terrain->rows - 1);
    return is_material(error, terrain->material) &&
           is_present(error, "heights", terrain->heights) &&
           in_world(error, "origin_x", (double)terrain->origin_x) &&
           in_world(error, "origin_z", (double)terrain->origin_z) &&
           in_range(error, "cell_x", (double)terrain->cell_x, MIN_CELL_M, 2.0 * LIMIT_M) &&
           in_range(error, "cell_z", (double)terrain->cell_z, MIN_CELL_M, 2.0 * LIMIT_M) &&
           (*count > HSIM_MAX_TRIANGLES || ends_in_world(terrain, error));
}

static HsimVec3 terrain_point(const HsimTerrain *terrain, uint32_t column, uint32_t row)
{
    return (HsimVec3){(float)grid_line(terrain->origin_x, terrain->cell_x, column),
                      terrain->heights[row * terrain->columns + column],
                      (float)grid_line(terrain->origin_z, terrain->cell_z, row)};
}

static bool write_terrain(const void *item, Triangle *triangles, HsimError *error)
{
    const HsimTerrain *terrain = item;
    for (uint32_t i = 0; i < terrain->columns * terrain->rows; i++) {
        if (!in_world(error, "", (double)terrain->heights[i])) {
            hsim_error_prefix(error, "heights[%" PRIu32 "]", i);
            return false;
        }
    }
    for (uint32_t row = 1; row < terrain->rows; row++) {
        for (uint32_t column = 1; column < terrain->columns; column++) {
            const HsimVec3 low = terrain_point(terrain, column - 1, row - 1);
            const HsimVec3 high = terrain_point(terrain, column, row);
            *triangles++ =
                (Triangle){{low, terrain_point(terrain, column - 1, row), high}, terrain->material};
            *triangles++ =
                (Triangle){{low, high, terrain_point(terrain, column, row - 1)}, terrain->material};
        }
    }
    return true;
}

static bool measure_prop(const void *item, double *count, HsimError *error)
{
    const HsimProp *prop = item;
    if (!in_range(error, "shape", (double)(int32_t)prop->shape, 0.0, HSIM_PROP_SHAPE_COUNT - 1) ||
        !is_material(error, prop->material) || !point_in_world(error, "position", prop->position) ||
        !point_in_world(error, "size", prop->size))
        return false;
    *count = hsim_prop_triangle_count(prop);
    return true;
}

static Axes axes_of(HsimQuat rotation)
{
    const Vec3d v = {(double)rotation.x, (double)rotation.y, (double)rotation.z};
    const double w = (double)rotation.w;
    const double length = sqrt(vec3d_dot(v, v) + w * w);
    const HsimVec3 unit = vec3d_narrow(vec3d_scale(v, 1.0 / length));
    return quat_axes((HsimQuat){unit.x, unit.y, unit.z, (float)(w / length)});
}

static bool write_prop(const void *item, Triangle *triangles, HsimError *error)
{
    const HsimProp *prop = item;
    if (!hsim_is_rotation(error, "rotation", prop->rotation))
        return false;
    const Axes axes = axes_of(prop->rotation);
    hsim_prop_tessellate(prop, triangles);
    const uint32_t count = hsim_prop_triangle_count(prop);
    for (uint32_t i = 0; i < count * 3; i++) {
        HsimVec3 *corner = &triangles[i / 3].corners[i % 3];
        *corner = vec_add(prop->position, axes_to_world(&axes, *corner));
        if (!point_in_world(error, "corner", *corner))
            return false;
        triangles[i / 3].material = prop->material;
    }
    return true;
}

/* Adds the source's triangles to `total`, and unless `triangles` is NULL writes them from there. */
static HsimStatus read_list(const SolidList *list, Triangle *triangles, size_t *total,
                            HsimError *error)
{
    if (list->count > 0 && !is_present(error, list->name, list->items))
        return fail_as(error, HSIM_ERROR_BAD_TRACK);
    for (uint32_t i = 0; i < list->count; i++) {
        const void *item = (const uint8_t *)list->items + i * list->item_size;
        double count = 0.0;
        if (!list->measure(item, &count, error) ||
            (triangles && !list->write(item, triangles + *total, error))) {
            hsim_error_prefix(error, "%s[%" PRIu32 "].", list->name, i);
            return fail_as(error, HSIM_ERROR_BAD_TRACK);
        }
        count += (double)*total;
        if (count > HSIM_MAX_TRIANGLES)
            return hsim_fail(error, HSIM_ERROR_LIMIT,
                             "%s[%" PRIu32
                             "]: wanted at most %d triangles in the track, found %.0f "
                             "by this point",
                             list->name, i, HSIM_MAX_TRIANGLES, count);
        *total = (size_t)count;
    }
    return HSIM_OK;
}

static HsimStatus read_lists(const HsimTrackDef *def, Triangle *triangles, size_t *total,
                             HsimError *error)
{
    const SolidList lists[] = {
        {"meshes", def->meshes, def->mesh_count, sizeof(HsimMesh), measure_mesh, write_mesh},
        {"terrains", def->terrains, def->terrain_count, sizeof(HsimTerrain), measure_terrain,
         write_terrain},
        {"props", def->props, def->prop_count, sizeof(HsimProp), measure_prop, write_prop},
    };
    HsimStatus status = HSIM_OK;
    for (size_t i = 0; i < COUNT_OF(lists) && status == HSIM_OK; i++)
        status = read_list(&lists[i], triangles, total, error);
    return status;
}

HsimStatus hsim_soup_gather(const HsimTrackDef *def, Buffer *triangles, uint32_t *given_count,
                            HsimError *error)
{
    size_t count = 0;
    HsimStatus status = read_lists(def, NULL, &count, error);
    if (status == HSIM_OK)
        status = hsim_buffer_reserve(triangles, count * sizeof(Triangle), error);
    if (status != HSIM_OK)
        return status;
    Triangle *all = triangles->data;
    count = 0;
    status = read_lists(def, all, &count, error);
    if (status != HSIM_OK)
        return status;
    size_t kept = 0;
    for (size_t i = 0; i < count; i++)
        if (triangle_has_area(&all[i]))
            all[kept++] = all[i];
    *given_count = (uint32_t)count;
    triangles->size = kept * sizeof(Triangle);
    return HSIM_OK;
}
