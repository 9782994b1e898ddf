#include "ground/solid_def.h"

#include <inttypes.h>

#include "base/error.h"

const char *const hsim_material_names[HSIM_MATERIAL_COUNT] = {
    [HSIM_MATERIAL_DEFAULT] = "default", [HSIM_MATERIAL_ASPHALT] = "asphalt",
    [HSIM_MATERIAL_WATER] = "water",     [HSIM_MATERIAL_SAND] = "sand",
    [HSIM_MATERIAL_ICE] = "ice",         [HSIM_MATERIAL_METAL] = "metal",
};

static bool is_null(const void *pointer, HsimError *error)
{
    if (!pointer)
        hsim_error_set(error, HSIM_ERROR_BAD_TRACK, "wanted a pointer, found NULL");
    return !pointer;
}

static const char *check_mesh(const void *object, HsimError *error)
{
    const HsimMesh *mesh = object;
    if (!mesh->indices && 3.0 * mesh->triangle_count > mesh->vertex_count) {
        hsim_error_set(
            error, HSIM_ERROR_BAD_TRACK,
            "wanted %.0f, three for each triangle of a mesh with no indices, found %" PRIu32,
            3.0 * mesh->triangle_count, mesh->vertex_count);
        return "vertex_count";
    }
    return mesh->triangle_count > 0 && is_null(mesh->vertices, error) ? "vertices" : NULL;
}

static bool is_past_world(float far_edge, const char *formula, HsimError *error)
{
    return hsim_check_range(error, formula, (double)far_edge, -WORLD_LIMIT_M, WORLD_LIMIT_M) !=
           HSIM_OK;
}

static const char *check_terrain(const void *object, HsimError *error)
{
    const HsimTerrain *grid = object;
    if (is_null(grid->heights, error))
        return "heights";
    if (terrain_triangle_count(grid) > HSIM_MAX_TRIANGLES)
        return NULL; /* It will be refused for its triangles, which is the greater fault. */
    if (is_past_world(grid_line(grid->origin_x, grid->cell_x, grid->columns - 1),
                      "the far edge, origin + cell * (columns - 1)", error))
        return "cell_x";
    if (is_past_world(grid_line(grid->origin_z, grid->cell_z, grid->rows - 1),
                      "the far edge, origin + cell * (rows - 1)", error))
        return "cell_z";
    return NULL;
}

#define MATERIAL_FIELD(Struct)                                                                     \
    FIELD(Struct, material, 0, HSIM_MATERIAL_COUNT - 1, .key = "surface",                          \
          .choices = hsim_material_names)

/* Replays store these structs in the order of their tables, so no line may move. */

static const Field MESH[] = {
    MATERIAL_FIELD(HsimMesh),
    FIELD(HsimMesh, triangle_count, 0, UINT32_MAX),
    FIELD_OPAQUE(HsimMesh, vertex_count),
    FIELD_OPAQUE(HsimMesh, vertices),
    FIELD_OPAQUE(HsimMesh, indices),
    FIELD_RULE(check_mesh),
};
const FieldTable hsim_mesh_fields = FIELD_TABLE(HsimMesh, MESH);

static const Field TERRAIN[] = {
    MATERIAL_FIELD(HsimTerrain),
    FIELD(HsimTerrain, origin_x, -WORLD_LIMIT_M, WORLD_LIMIT_M, KEY("origin.x", KEY_REQUIRED)),
    FIELD(HsimTerrain, origin_z, -WORLD_LIMIT_M, WORLD_LIMIT_M, KEY("origin.z", KEY_REQUIRED)),
    FIELD(HsimTerrain, cell_x, MIN_TERRAIN_CELL_M, 2 * WORLD_LIMIT_M, KEY("cellSize", KEY_CUSTOM)),
    FIELD(HsimTerrain, cell_z, MIN_TERRAIN_CELL_M, 2 * WORLD_LIMIT_M, KEY("cellSize", KEY_CUSTOM)),
    FIELD(HsimTerrain, columns, 2, UINT32_MAX),
    FIELD(HsimTerrain, rows, 2, UINT32_MAX),
    FIELD_AT(HsimTerrain, heights, 0, KEY("heights", KEY_CUSTOM)),
    FIELD_RULE(check_terrain),
};
const FieldTable hsim_terrain_fields = FIELD_TABLE(HsimTerrain, TERRAIN);

static const Field PROP[] = {
    FIELD(HsimProp, shape, 0, HSIM_PROP_SHAPE_COUNT - 1, KEY("type", KEY_CUSTOM)),
    MATERIAL_FIELD(HsimProp),
    FIELD_NESTED(HsimProp, position, hsim_position_fields, KEY("position", KEY_REQUIRED)),
    FIELD_NESTED(HsimProp, rotation, hsim_rotation_fields, .key = "rotation"),
    FIELD_NESTED(HsimProp, size, hsim_position_fields, KEY("size", KEY_REQUIRED)),
};
const FieldTable hsim_prop_fields = FIELD_TABLE(HsimProp, PROP);
