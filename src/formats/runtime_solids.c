/* The runtime format's props and height grids. */
#include "formats/runtime.h"

#include "formats/json_fields.h"
#include "formats/spline.h"
#include "formats/values.h"
#include "ground/props.h"
#include "ground/solid_def.h"
#include "track/track_def.h"

enum {
    PROP_ASSET = HSIM_PROP_SHAPE_COUNT,
    MAX_SMOOTH = 16
};

static void note_clamped_size(Json size, const HsimProp *prop)
{
    const HsimVec3 used = hsim_prop_size(prop);
    if (used.x != prop->size.x)
        hsim_json_note_clamped(hsim_json_get(size, "x"), (double)used.x);
    if (used.y != prop->size.y)
        hsim_json_note_clamped(hsim_json_get(size, "y"), (double)used.y);
    if (used.z != prop->size.z)
        hsim_json_note_clamped(hsim_json_get(size, "z"), (double)used.z);
}

static uint32_t read_prop_type(Json json, uint32_t type_count)
{
    static const char *const TYPES[] = {
        [HSIM_PROP_BOX] = "box",           [HSIM_PROP_SPHERE] = "sphere",
        [HSIM_PROP_CYLINDER] = "cylinder", [HSIM_PROP_PIPE] = "pipe",
        [HSIM_PROP_HALFPIPE] = "halfpipe", [PROP_ASSET] = "asset",
    };
    hsim_json_expect_object(json);
    return hsim_json_choice(hsim_json_member(json, &hsim_prop_fields, "shape"), TYPES, type_count);
}

void hsim_read_primitive_prop(Json json, void *item)
{
    HsimProp *prop = item;
    const uint32_t shape = read_prop_type(json, HSIM_PROP_SHAPE_COUNT);
    hsim_json_read_struct(json, &hsim_prop_fields, prop);
    prop->shape = (HsimPropShape)shape;
    note_clamped_size(hsim_json_member(json, &hsim_prop_fields, "size"), prop);
    const Json rider = hsim_json_get(json, "waveRider");
    if (hsim_json_given(rider))
        hsim_json_note(rider, HSIM_NOTICE_LEFT_OUT,
                       "only an asset can float, so this prop is fixed");
}

/* Props of the type "asset" are placements, which are read once all this ground is known. */
static void read_props(Json list, HsimTrackDef *def)
{
    HsimProp *props =
        hsim_json_allocate(list.reader, hsim_json_length(list, 0, UINT32_MAX), sizeof *props);
    def->props = props;
    for (Json json = hsim_json_first(list); json.item; json = hsim_json_next(json)) {
        if (read_prop_type(json, PROP_ASSET + 1) != PROP_ASSET)
            hsim_read_primitive_prop(json, &props[def->prop_count++]);
    }
}

/* Interpolates `count` values that lie `stride` apart, at `step / smooth` of their spacing from the
 * first. The values are extrapolated linearly past both ends, so that a plane stays a plane. */
static float smooth_at(const float *values, size_t stride, uint32_t count, uint32_t step,
                       uint32_t smooth)
{
    const uint32_t gap = step / smooth;
    const float *from = values + gap * stride;
    if (step % smooth == 0)
        return *from;
    double p[4] = {0.0, (double)from[0], (double)from[stride], 0.0};
    p[0] = gap > 0 ? (double)*(from - stride) : 2.0 * p[1] - p[2];
    p[3] = gap + 2 < count ? (double)from[2 * stride] : 2.0 * p[2] - p[1];
    return (float)hsim_catmull_rom(p, (double)(step % smooth) / smooth);
}

static void smooth_terrain(Json heights, HsimTerrain *terrain, uint32_t smooth)
{
    JsonReader *reader = heights.reader;
    const uint32_t columns = (terrain->columns - 1) * smooth + 1;
    const uint32_t rows = (terrain->rows - 1) * smooth + 1;
    float *wide = hsim_json_allocate(reader, (size_t)terrain->rows * columns, sizeof *wide);
    float *fine = hsim_json_allocate(reader, (size_t)rows * columns, sizeof *fine);
    if (!fine)
        return;
    for (size_t row = 0; row < terrain->rows; row++) {
        for (uint32_t column = 0; column < columns; column++)
            wide[row * columns + column] = smooth_at(terrain->heights + row * terrain->columns, 1,
                                                     terrain->columns, column, smooth);
    }
    for (uint32_t row = 0; row < rows; row++) {
        for (size_t column = 0; column < columns; column++)
            fine[(size_t)row * columns + column] =
                smooth_at(wide + column, columns, terrain->rows, row, smooth);
    }
    for (size_t i = 0; i < (size_t)rows * columns; i++) {
        if (fabsf(fine[i]) > HSIM_WORLD_LIMIT_M)
            hsim_json_fail(heights, HSIM_ERROR_BAD_TRACK,
                           "wanted heights within %g m of 0 after smoothing, found %.8g",
                           WORLD_LIMIT_M, (double)fine[i]);
    }
    terrain->heights = fine;
    terrain->columns = columns;
    terrain->rows = rows;
}

static void measure_heights(Json rows, HsimTerrain *terrain)
{
    terrain->rows = hsim_json_length(rows, 2, UINT32_MAX);
    terrain->columns = hsim_json_length(hsim_json_first(rows), 2, UINT32_MAX);
    for (Json row = hsim_json_first(rows); row.item; row = hsim_json_next(row)) {
        if (hsim_json_length(row, 2, UINT32_MAX) != terrain->columns)
            hsim_json_want(row, "%u heights, as in the first row", terrain->columns);
    }
}

static void read_heights(Json rows, HsimTerrain *terrain)
{
    float *height =
        hsim_json_allocate(rows.reader, (size_t)terrain->rows * terrain->columns, sizeof *height);
    terrain->heights = height;
    for (Json row = hsim_json_first(rows); row.item; row = hsim_json_next(row)) {
        for (Json json = hsim_json_first(row); json.item; json = hsim_json_next(json))
            *height++ = (float)hsim_json_number(json, -WORLD_LIMIT_M, WORLD_LIMIT_M);
    }
}

/* Reads one side of a cell, from a number or from {x, z}, and divides it by `smooth`. */
static float read_cell_side(Json size, const char *axis, uint64_t smooth)
{
    const Json json = hsim_json_is_object(size) ? hsim_json_get(size, axis) : size;
    const float side = (float)hsim_json_positive(json, 2.0 * WORLD_LIMIT_M) / (float)smooth;
    if ((double)side < MIN_TERRAIN_CELL_M)
        hsim_json_want(json, "a number of at least %g", MIN_TERRAIN_CELL_M * (double)smooth);
    return side;
}

/* `triangles` counts those of all grids so far, to refuse too many before they take any memory. */
static void read_terrain(Json grid, HsimTerrain *terrain, uint64_t *triangles)
{
    const FieldTable *table = &hsim_terrain_fields;
    hsim_fields_set_defaults(table, terrain);
    hsim_json_read_fields(grid, table, terrain);
    hsim_json_expect_object(hsim_json_get(grid, "origin"));
    const uint64_t smooth = hsim_json_integer_or(hsim_json_get(grid, "smooth"), 1, MAX_SMOOTH, 1);
    terrain->cell_x = read_cell_side(hsim_json_member(grid, table, "cell_x"), "x", smooth);
    terrain->cell_z = read_cell_side(hsim_json_member(grid, table, "cell_z"), "z", smooth);
    const Json heights = hsim_json_member(grid, table, "heights");
    measure_heights(heights, terrain);
    if (!json_ok(grid))
        return;
    *triangles += 2 * smooth * smooth * (terrain->rows - 1) * (terrain->columns - 1);
    if (*triangles > HSIM_MAX_TRIANGLES)
        hsim_json_fail(grid, HSIM_ERROR_LIMIT, "wanted at most %u triangles in all, found %.0f",
                       HSIM_MAX_TRIANGLES, (double)*triangles);
    read_heights(heights, terrain);
    if (smooth > 1)
        smooth_terrain(heights, terrain, (uint32_t)smooth);
    hsim_json_check_fields(grid, table, terrain);
}

/* One grid, or a list of them. */
static void read_terrains(Json json, HsimTrackDef *def)
{
    const bool single = hsim_json_is_object(json);
    def->terrain_count = single ? 1 : hsim_json_length(json, 0, UINT32_MAX);
    HsimTerrain *terrain = hsim_json_allocate(json.reader, def->terrain_count, sizeof *terrain);
    def->terrains = terrain;
    if (!terrain)
        return;
    uint64_t triangles = 0;
    if (single)
        read_terrain(json, terrain, &triangles);
    for (Json grid = hsim_json_first(json); grid.item; grid = hsim_json_next(grid))
        read_terrain(grid, terrain++, &triangles);
}

void hsim_read_runtime_solids(Json root, HsimTrackDef *def)
{
    read_props(hsim_json_member(root, &hsim_track_fields, "props"), def);
    read_terrains(hsim_json_member(root, &hsim_track_fields, "terrains"), def);
}
