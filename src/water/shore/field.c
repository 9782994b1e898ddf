#include "water/shore/field.h"

#include "base/memory.h"
#include "math/precise.h"

/* The depth where there is no ground, and the distance where there is no land. */
#define BOTTOMLESS_M 10000.0f
#define LANDLESS_M 4096.0f
/* A cell on the edge between two triangles must not fall between them. */
#define EDGE_TOLERANCE 1e-4
/* Twice the area, seen from above, under which a triangle is a wall. */
#define MIN_DOUBLE_AREA_M2 1e-7

#define LAST_CELL (SHORE_CELLS - 1)

typedef struct ShoreGrid {
    double origin_x, origin_z;
    double cell_x, cell_z;
} ShoreGrid;

/* A function of the cell: at + per_column * column + per_row * row. */
typedef struct CellPlane {
    double at, per_column, per_row;
} CellPlane;

/* Cells from `first` to `last`, which need not be whole. */
typedef struct CellSpan {
    double first, last;
} CellSpan;

static bool is_arch(const Box *box, double level)
{
    return (double)box->min.y > level + (double)SHORE_ARCH_HEIGHT_M;
}

/* False if nothing but arches stands in or above the water. */
static bool fit_grid(ShoreGrid *grid, const Triangle *ground, size_t triangle_count, double level)
{
    Box all = EMPTY_BOX;
    for (size_t i = 0; i < triangle_count; i++) {
        const Box box = triangle_box(&ground[i]);
        if (!is_arch(&box, level))
            all = box_join(all, box);
    }
    if ((double)all.max.y < level)
        return false;
    const double margin = (double)SHORE_MARGIN_M;
    grid->cell_x = ((double)all.max.x - (double)all.min.x + 2.0 * margin) / SHORE_CELLS;
    grid->cell_z = ((double)all.max.z - (double)all.min.z + 2.0 * margin) / SHORE_CELLS;
    grid->origin_x = (double)all.min.x - margin + 0.5 * grid->cell_x;
    grid->origin_z = (double)all.min.z - margin + 0.5 * grid->cell_z;
    return true;
}

/* The cells whose centres lie from `low` to `high` along one axis, tolerance included. */
static CellSpan cells_between(float low, float high, double origin, double cell)
{
    const double slack = 2.0 * EDGE_TOLERANCE * ((double)high - (double)low);
    const double first = -floor_d((origin - (double)low + slack) / cell);
    const double last = floor_d(((double)high + slack - origin) / cell);
    return (CellSpan){first > 0.0 ? first : 0.0, last < LAST_CELL ? last : LAST_CELL};
}

/* Each corner's barycentric weight. False for a wall. */
static bool barycentric_weights(CellPlane weights[3], const Triangle *triangle,
                                const ShoreGrid *grid)
{
    double x[3];
    double z[3];
    for (uint32_t i = 0; i < 3; i++) {
        x[i] = (double)triangle->corners[i].x - grid->origin_x;
        z[i] = (double)triangle->corners[i].z - grid->origin_z;
    }
    const double area = (x[1] - x[0]) * (z[2] - z[0]) - (x[2] - x[0]) * (z[1] - z[0]);
    if (fabs(area) < MIN_DOUBLE_AREA_M2)
        return false;
    const double scale = 1.0 / area;
    for (uint32_t i = 0; i < 3; i++) {
        const uint32_t a = (i + 1) % 3;
        const uint32_t b = (i + 2) % 3;
        const double per_x = (z[a] - z[b]) * scale;
        const double per_z = (x[b] - x[a]) * scale;
        weights[i] =
            (CellPlane){-per_x * x[a] - per_z * z[a], per_x * grid->cell_x, per_z * grid->cell_z};
    }
    return true;
}

/* The part of `columns` in which no weight is negative. */
static CellSpan clip_row(CellSpan columns, const CellPlane weights[3], int32_t row)
{
    for (const CellPlane *weight = weights; weight < weights + 3; weight++) {
        const double at = weight->at + weight->per_row * row + EDGE_TOLERANCE;
        const bool holds_first = at + weight->per_column * columns.first >= 0.0;
        const bool holds_last = at + weight->per_column * columns.last >= 0.0;
        if (!holds_first && !holds_last)
            return (CellSpan){1.0, 0.0};
        if (!holds_first)
            columns.first = -at / weight->per_column;
        else if (!holds_last)
            columns.last = -at / weight->per_column;
    }
    return (CellSpan){-floor_d(-columns.first), floor_d(columns.last)};
}

/* Visits only the cells that it covers, so a sliver across the grid costs little. */
static void rasterise_triangle(float *depth, const Triangle *triangle, const ShoreGrid *grid,
                               double level)
{
    const Box box = triangle_box(triangle);
    const CellSpan columns = cells_between(box.min.x, box.max.x, grid->origin_x, grid->cell_x);
    const CellSpan rows = cells_between(box.min.z, box.max.z, grid->origin_z, grid->cell_z);
    CellPlane weights[3];
    if (is_arch(&box, level) || columns.first > columns.last || rows.first > rows.last ||
        !barycentric_weights(weights, triangle, grid))
        return;

    CellPlane bed = {.at = level};
    for (uint32_t i = 0; i < 3; i++) {
        const double y = (double)triangle->corners[i].y;
        bed.at -= weights[i].at * y;
        bed.per_column -= weights[i].per_column * y;
        bed.per_row -= weights[i].per_row * y;
    }
    for (int32_t row = (int32_t)rows.first; row <= (int32_t)rows.last; row++) {
        const CellSpan span = clip_row(columns, weights, row);
        if (span.first > span.last || span.first < 0.0 || span.last > LAST_CELL)
            continue;
        float *cells = depth + (size_t)row * SHORE_CELLS + (size_t)span.first;
        const float start = (float)(bed.at + bed.per_row * row + bed.per_column * span.first);
        const float step = (float)bed.per_column;
        const int32_t count = (int32_t)(span.last - span.first) + 1;
        ASSERT(cells + count <= depth + SHORE_CELL_COUNT);
        for (int32_t i = 0; i < count; i++)
            cells[i] = min_f(start + step * (float)i, cells[i]);
    }
}

/* One pass of a chamfer transform, starting from `corner` and heading in `direction`, 1 or -1. */
static void chamfer(float *corner, ptrdiff_t direction, float step_x, float step_z)
{
    const float step_diagonal = hypot_f(step_x, step_z);
    for (ptrdiff_t row = 0; row < SHORE_CELLS; row++) {
        float *cells = corner + direction * row * SHORE_CELLS;
        if (row > 0) {
            float *line = direction > 0 ? cells : cells - LAST_CELL;
            const float *before = line - direction * SHORE_CELLS;
            for (ptrdiff_t i = 0; i < SHORE_CELLS; i++)
                line[i] = min_f(before[i] + step_z, line[i]);
            for (ptrdiff_t i = 0; i < LAST_CELL; i++)
                line[i] = min_f(before[i + 1] + step_diagonal, line[i]);
            for (ptrdiff_t i = 0; i < LAST_CELL; i++)
                line[i + 1] = min_f(before[i] + step_diagonal, line[i + 1]);
        }
        float previous = cells[0];
        for (ptrdiff_t i = 1; i < SHORE_CELLS; i++) {
            previous = min_f(previous + step_x, cells[direction * i]);
            cells[direction * i] = previous;
        }
    }
}

/* Lowers cells until none exceeds a neighbour by more than `slope` allows. */
static void limit_slope(float *cells, const Shore *shore, float slope)
{
    chamfer(cells, 1, slope * shore->cell_x, slope * shore->cell_z);
    chamfer(cells + SHORE_CELL_COUNT - 1, -1, slope * shore->cell_x, slope * shore->cell_z);
}

/* Blurs `count` cells, each between its two neighbours, which may be itself. */
static void blur_between(float *restrict blurred, const float *before, const float *cells,
                         const float *after, size_t count)
{
    for (size_t i = 0; i < count; i++)
        blurred[i] = 0.25f * (before[i] + after[i]) + 0.5f * cells[i];
}

static void blur(float *cells)
{
    float copies[2][SHORE_CELLS];
    for (float *row = cells; row < cells + SHORE_CELL_COUNT; row += SHORE_CELLS) {
        const float *old = memcpy(copies[0], row, sizeof copies[0]);
        blur_between(row, old, old, old + 1, 1);
        blur_between(row + 1, old, old + 1, old + 2, SHORE_CELLS - 2);
        blur_between(row + LAST_CELL, old + LAST_CELL - 1, old + LAST_CELL, old + LAST_CELL, 1);
    }
    for (size_t i = 0; i < SHORE_CELLS; i++) {
        float *row = cells + i * SHORE_CELLS;
        const float *old = memcpy(copies[i % 2], row, sizeof copies[0]);
        blur_between(row, i > 0 ? copies[(i - 1) % 2] : old, old,
                     i < LAST_CELL ? row + SHORE_CELLS : old, SHORE_CELLS);
    }
}

/* Sets the distance to 0 on land and to a large value elsewhere. Returns the cells of land. */
static size_t mark_land(float *distance, const float *depth)
{
    size_t land = 0;
    for (size_t i = 0; i < SHORE_CELL_COUNT; i++) {
        distance[i] = depth[i] <= 0.0f ? 0.0f : LANDLESS_M;
        land += depth[i] <= 0.0f;
    }
    return land;
}

/* Land is cut off just above the highest tide, so that a tall cliff spreads no wider a shoal than a
 * low one. */
static void smooth_bed(Shore *shore, float *depth, double tide_amplitude)
{
    shore->min_depth =
        -(float)fabs(tide_amplitude) - SHORE_MAX_BED_SLOPE * hypot_f(shore->cell_x, shore->cell_z);
    for (size_t i = 0; i < SHORE_CELL_COUNT; i++)
        depth[i] = max_f(depth[i], shore->min_depth);
    limit_slope(depth, shore, SHORE_MAX_BED_SLOPE);
}

HsimStatus hsim_shore_bake(Shore *shore, const HsimSeaDef *def, const Triangle *ground,
                           size_t triangle_count, const HsimAllocator *allocator, HsimError *error)
{
    ShoreGrid grid;
    if (!def->shore || !fit_grid(&grid, ground, triangle_count, def->level))
        return HSIM_OK;
    float *depth = hsim_allocate(allocator, 2 * SHORE_CELL_COUNT, sizeof *depth, error);
    if (!depth)
        return HSIM_ERROR_NO_MEMORY;
    float *distance = depth + SHORE_CELL_COUNT;

    for (size_t i = 0; i < SHORE_CELL_COUNT; i++)
        depth[i] = BOTTOMLESS_M;
    for (size_t i = 0; i < triangle_count; i++)
        rasterise_triangle(depth, &ground[i], &grid, def->level);
    const size_t land = mark_land(distance, depth);
    if (land == 0 || land == SHORE_CELL_COUNT) {
        hsim_release(allocator, depth);
        return HSIM_OK;
    }

    *shore = (Shore){
        .depth = depth,
        .distance = distance,
        .origin_x = (float)grid.origin_x,
        .origin_z = (float)grid.origin_z,
        .cell_x = (float)grid.cell_x,
        .cell_z = (float)grid.cell_z,
    };
    limit_slope(distance, shore, 1.0f);
    blur(distance);
    smooth_bed(shore, depth, def->tide_amplitude);
    return HSIM_OK;
}
