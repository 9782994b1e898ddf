#include "ground/soup.h"

#include <inttypes.h>

#include "base/error.h"
#include "ground/props.h"
#include "ground/shapes.h"
#include "ground/solid_def.h"
#include "math/quat.h"

/* Each write_ function checks its solid's arrays as it goes. A message starts with the member's
 * name, and the caller puts the solid's in front. */

static bool is_in_world(HsimVec3 point, HsimError *error)
{
    if (vec_within(point, HSIM_WORLD_LIMIT_M))
        return true;
    return hsim_fields_check(&hsim_position_fields, &point, "", error) == HSIM_OK;
}

static bool write_mesh(const HsimMesh *mesh, Triangle *triangles, HsimError *error)
{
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
        if (!is_in_world(mesh->vertices[vertex], error)) {
            hsim_error_prefix(error, "vertices[%" PRIu32 "]", vertex);
            return false;
        }
        triangles[i / 3].corners[i % 3] = mesh->vertices[vertex];
        triangles[i / 3].material = (uint16_t)mesh->material;
        triangles[i / 3].inside_out = 0;
    }
    return true;
}

static HsimVec3 terrain_point(const HsimTerrain *terrain, uint32_t column, uint32_t row)
{
    return (HsimVec3){grid_line(terrain->origin_x, terrain->cell_x, column),
                      terrain->heights[row * terrain->columns + column],
                      grid_line(terrain->origin_z, terrain->cell_z, row)};
}

static bool write_terrain(const HsimTerrain *terrain, Triangle *triangles, HsimError *error)
{
    for (uint32_t i = 0; i < terrain->columns * terrain->rows; i++) {
        if (hsim_check_range(error, "", (double)terrain->heights[i], -WORLD_LIMIT_M,
                             WORLD_LIMIT_M) != HSIM_OK) {
            hsim_error_prefix(error, "heights[%" PRIu32 "]", i);
            return false;
        }
    }
    const uint16_t material = (uint16_t)terrain->material;
    for (uint32_t row = 1; row < terrain->rows; row++) {
        for (uint32_t column = 1; column < terrain->columns; column++) {
            const HsimVec3 low = terrain_point(terrain, column - 1, row - 1);
            const HsimVec3 high = terrain_point(terrain, column, row);
            *triangles++ =
                (Triangle){{low, terrain_point(terrain, column - 1, row), high}, material, 0};
            *triangles++ =
                (Triangle){{low, high, terrain_point(terrain, column, row - 1)}, material, 0};
        }
    }
    return true;
}

static bool write_prop(const HsimProp *prop, Triangle *triangles, HsimError *error)
{
    const Axes axes = quat_axes(quat_unit(prop->rotation));
    hsim_prop_tessellate(prop, triangles);
    const uint32_t count = hsim_prop_triangle_count(prop);
    for (uint32_t i = 0; i < count * 3; i++) {
        HsimVec3 *corner = &triangles[i / 3].corners[i % 3];
        *corner = vec_add(prop->position, axes_to_world(&axes, *corner));
        if (!is_in_world(*corner, error)) {
            hsim_error_prefix(error, "corner");
            return false;
        }
        triangles[i / 3].material = (uint16_t)prop->material;
    }
    return true;
}

static HsimStatus fail_in(HsimError *error, const char *list, uint32_t index)
{
    hsim_error_prefix(error, "%s[%" PRIu32 "].", list, index);
    return fail_as(error, HSIM_ERROR_BAD_TRACK);
}

static HsimStatus write_solids(const HsimTrackDef *def, Triangle *next, HsimError *error)
{
    for (uint32_t i = 0; i < def->mesh_count; i++) {
        if (def->meshes[i].triangle_count == 0)
            continue;
        if (!write_mesh(&def->meshes[i], next, error))
            return fail_in(error, "meshes", i);
        next += def->meshes[i].triangle_count;
    }
    for (uint32_t i = 0; i < def->terrain_count; i++) {
        if (!write_terrain(&def->terrains[i], next, error))
            return fail_in(error, "terrains", i);
        next += (size_t)terrain_triangle_count(&def->terrains[i]);
    }
    for (uint32_t i = 0; i < def->prop_count; i++) {
        if (!write_prop(&def->props[i], next, error))
            return fail_in(error, "props", i);
        next += hsim_prop_triangle_count(&def->props[i]);
    }
    return HSIM_OK;
}

/* Doubles, so that they cannot overflow. */
typedef struct SoupCounts {
    double meshes, terrains, props;
} SoupCounts;

static SoupCounts count_by_kind(const HsimTrackDef *def)
{
    SoupCounts counts = {0};
    for (uint32_t i = 0; i < def->mesh_count; i++)
        counts.meshes += def->meshes[i].triangle_count;
    for (uint32_t i = 0; i < def->terrain_count; i++)
        counts.terrains += terrain_triangle_count(&def->terrains[i]);
    for (uint32_t i = 0; i < def->prop_count; i++)
        counts.props += hsim_prop_triangle_count(&def->props[i]);
    return counts;
}

double hsim_soup_count(const HsimTrackDef *def)
{
    const SoupCounts counts = count_by_kind(def);
    return counts.meshes + counts.terrains + counts.props;
}

static HsimStatus count_triangles(const HsimTrackDef *def, size_t *count, HsimError *error)
{
    const SoupCounts counts = count_by_kind(def);
    const double total = counts.meshes + counts.terrains + counts.props;
    if (total > HSIM_MAX_TRIANGLES)
        return hsim_fail(error, HSIM_ERROR_LIMIT,
                         "solid ground: wanted at most %d triangles, found %.0f in meshes, %.0f in "
                         "terrain and %.0f in props",
                         HSIM_MAX_TRIANGLES, counts.meshes, counts.terrains, counts.props);
    *count = (size_t)total;
    return HSIM_OK;
}

HsimStatus hsim_soup_gather(const HsimTrackDef *def, Buffer *triangles, uint32_t *given_count,
                            HsimError *error)
{
    size_t count = 0;
    HsimStatus status = count_triangles(def, &count, error);
    if (status == HSIM_OK)
        status = hsim_buffer_reserve(triangles, count * sizeof(Triangle), error);
    Triangle *all = triangles->data;
    if (status == HSIM_OK)
        status = write_solids(def, all, error);
    if (status != HSIM_OK)
        return status;
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        for (size_t corner = 0; corner < 3; corner++) /* Adding zero turns -0 into 0. */
            all[i].corners[corner] = vec_add(all[i].corners[corner], (HsimVec3){0});
        if (triangle_has_area(&all[i]))
            all[kept++] = all[i];
    }
    *given_count = (uint32_t)count;
    triangles->size = kept * sizeof(Triangle);
    return HSIM_OK;
}
