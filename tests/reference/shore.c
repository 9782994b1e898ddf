/* The depth of the water and the distance to land, baked from triangles. */
#include <stdlib.h>

#include "real.h"
#include "reference.h"

#define CELLS 512
#define MARGIN_M 8.0
#define ARCH_HEIGHT_M 6.0
#define FAR_FROM_LAND_M 4096.0F

typedef float RefShoreGrid[CELLS][CELLS];

struct RefShore {
    double min_x, min_z, cell_x, cell_z;
    RefShoreGrid depth, distance;
};

static bool is_arch(const HsimVec3 *corner, double level)
{
    return fmin(corner[0].y, fmin(corner[1].y, corner[2].y)) > level + ARCH_HEIGHT_M;
}

typedef struct RefShoreBox {
    double min_x, max_x, min_z, max_z;
} RefShoreBox;

static const RefShoreBox EMPTY_BOX = {INFINITY, -INFINITY, INFINITY, -INFINITY};

static RefShoreBox grow_box(RefShoreBox box, const HsimVec3 *corner)
{
    for (int i = 0; i < 3; i++) {
        box = (RefShoreBox){fmin(box.min_x, corner[i].x), fmax(box.max_x, corner[i].x),
                            fmin(box.min_z, corner[i].z), fmax(box.max_z, corner[i].z)};
    }
    return box;
}

static double doubled_area(HsimVec3 a, HsimVec3 b, double x, double z)
{
    return (a.x - x) * (b.z - z) - (b.x - x) * (a.z - z);
}

static void cover_cells(RefShore *shore, const HsimVec3 *corner, double level)
{
    const double area = doubled_area(corner[0], corner[1], corner[2].x, corner[2].z);
    if (fabs(area) < 1e-7) {
        return;
    }
    const RefShoreBox box = grow_box(EMPTY_BOX, corner);
    const int last_u = (int)((box.max_x - shore->min_x) / shore->cell_x);
    const int last_v = (int)((box.max_z - shore->min_z) / shore->cell_z);
    for (int v = (int)((box.min_z - shore->min_z) / shore->cell_z); v <= last_v; v++) {
        for (int u = (int)((box.min_x - shore->min_x) / shore->cell_x); u <= last_u; u++) {
            const double x = shore->min_x + (u + 0.5) * shore->cell_x;
            const double z = shore->min_z + (v + 0.5) * shore->cell_z;
            const double a = doubled_area(corner[1], corner[2], x, z) / area;
            const double b = doubled_area(corner[2], corner[0], x, z) / area;
            const double c = 1 - a - b;
            if (fmin(a, fmin(b, c)) >= -1e-4) {
                const double height = a * corner[0].y + b * corner[1].y + c * corner[2].y;
                shore->depth[v][u] = fmin(shore->depth[v][u], (float)(level - height));
            }
        }
    }
}

static bool on_grid(int u, int v)
{
    return u >= 0 && u < CELLS && v >= 0 && v < CELLS;
}

/* One chamfer pass, `way` being 1 or -1: no cell is left more than a step above a neighbour. */
static void spread(const RefShore *shore, RefShoreGrid grid, int way)
{
    static const int NEIGHBOURS[4][2] = {{-1, 0}, {0, -1}, {-1, -1}, {1, -1}};
    double steps[4];
    for (int n = 0; n < 4; n++) {
        steps[n] = hypot(NEIGHBOURS[n][0] * shore->cell_x, NEIGHBOURS[n][1] * shore->cell_z);
    }
    for (int i = 0; i < CELLS * CELLS; i++) {
        const int cell = way > 0 ? i : CELLS * CELLS - 1 - i;
        const int u = cell % CELLS;
        const int v = cell / CELLS;
        for (int n = 0; n < 4; n++) {
            const int from_u = u + way * NEIGHBOURS[n][0];
            const int from_v = v + way * NEIGHBOURS[n][1];
            if (on_grid(from_u, from_v)) {
                grid[v][u] = (float)lesser(grid[v][u], grid[from_v][from_u] + steps[n]);
            }
        }
    }
}

/* Cliffs and the ends of the ground deepen at 1 in 1, from just above the highest tide. */
static void ease_depths(RefShore *shore, double tide_amplitude)
{
    const double highest = fabs(tide_amplitude) + hypot(shore->cell_x, shore->cell_z);
    for (int v = 0; v < CELLS; v++) {
        for (int u = 0; u < CELLS; u++) {
            shore->depth[v][u] = (float)greater(shore->depth[v][u], -highest);
        }
    }
    spread(shore, shore->depth, 1);
    spread(shore, shore->depth, -1);
}

/* Blurs the cells that lie `stride` apart from `first`. */
static void blur_line(float *first, size_t stride)
{
    double before = *first;
    for (size_t i = 0; i < CELLS; i++) {
        const double here = first[i * stride];
        const double after = i + 1 < CELLS ? first[(i + 1) * stride] : here;
        first[i * stride] = (float)(0.25 * before + 0.5 * here + 0.25 * after);
        before = here;
    }
}

/* Whether there is both land and water. */
static bool mark_land(RefShore *shore)
{
    int land = 0;
    for (int v = 0; v < CELLS; v++) {
        for (int u = 0; u < CELLS; u++) {
            const bool dry = shore->depth[v][u] <= 0;
            shore->distance[v][u] = dry ? 0 : FAR_FROM_LAND_M;
            land += dry;
        }
    }
    return land > 0 && land < CELLS * CELLS;
}

static RefShore *bottomless_shore(RefShoreBox ground)
{
    RefShore *shore = calloc(1, sizeof *shore);
    if (!shore) {
        abort();
    }
    shore->min_x = ground.min_x - MARGIN_M;
    shore->min_z = ground.min_z - MARGIN_M;
    shore->cell_x = (ground.max_x + MARGIN_M - shore->min_x) / CELLS;
    shore->cell_z = (ground.max_z + MARGIN_M - shore->min_z) / CELLS;
    for (int cell = 0; cell < CELLS * CELLS; cell++) {
        shore->depth[cell / CELLS][cell % CELLS] = INFINITY;
    }
    return shore;
}

RefShore *ref_shore_bake(const HsimVec3 *corners, size_t triangle_count, const HsimSeaDef *sea)
{
    const double level = sea->level;
    RefShoreBox ground = EMPTY_BOX;
    for (size_t i = 0; i < triangle_count; i++) {
        if (!is_arch(&corners[3 * i], level)) {
            ground = grow_box(ground, &corners[3 * i]);
        }
    }
    RefShore *shore = bottomless_shore(ground);
    for (size_t i = 0; i < triangle_count; i++) {
        if (!is_arch(&corners[3 * i], level)) {
            cover_cells(shore, &corners[3 * i], level);
        }
    }
    if (!mark_land(shore)) {
        free(shore);
        return NULL;
    }
    ease_depths(shore, sea->tide_amplitude);
    spread(shore, shore->distance, 1);
    spread(shore, shore->distance, -1);
    float *distance = (float *)shore->distance;
    for (size_t v = 0; v < CELLS; v++) {
        blur_line(distance + v * CELLS, 1);
    }
    for (size_t u = 0; u < CELLS; u++) {
        blur_line(distance + u, CELLS);
    }
    return shore;
}

static double interpolate(const RefShoreGrid grid, double u, double v)
{
    const int u0 = (int)fmin(u, CELLS - 2);
    const int v0 = (int)fmin(v, CELLS - 2);
    return between(between(grid[v0][u0], grid[v0][u0 + 1], u - u0),
                   between(grid[v0 + 1][u0], grid[v0 + 1][u0 + 1], u - u0), v - v0);
}

/* The bed goes on falling beyond the grid, so that the rim makes no step. */
RefShoreSample ref_shore_sample(const RefShore *shore, double x, double z)
{
    const double u = (x - shore->min_x) / shore->cell_x - 0.5;
    const double v = (z - shore->min_z) / shore->cell_z - 0.5;
    const double grid_u = within(u, 0, CELLS - 1);
    const double grid_v = within(v, 0, CELLS - 1);
    const double beyond = fabs(u - grid_u) * shore->cell_x + fabs(v - grid_v) * shore->cell_z;
    return (RefShoreSample){interpolate(shore->depth, grid_u, grid_v) + beyond,
                            interpolate(shore->distance, grid_u, grid_v)};
}
