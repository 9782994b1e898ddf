/* The water between two ticks, over a grid. */
#include "render/water_view.h"

#define BATCH_POINTS 256

/* The points, a batch at a time, and the caller's arrays for its results. */
typedef struct GridWalk {
    const HsimGrid *grid;
    size_t total;
    float *heights;
    HsimVec3 *normals;
    size_t first; /* Of the batch. */
    WaterPoints points;
    float x[BATCH_POINTS], z[BATCH_POINTS], slope_x[BATCH_POINTS], slope_z[BATCH_POINTS];
    float scratch[WATER_SCRATCH_FLOATS * BATCH_POINTS];
} GridWalk;

/* Returns false if the points end before `first`. */
static bool load_batch(GridWalk *walk, size_t first)
{
    if (first >= walk->total)
        return false;
    const size_t count = min_size(walk->total - first, BATCH_POINTS);
    walk->first = first;
    walk->points = (WaterPoints){.count = count,
                                 .x = walk->x,
                                 .z = walk->z,
                                 .height = walk->heights + first,
                                 .slope_x = walk->normals ? walk->slope_x : NULL,
                                 .slope_z = walk->normals ? walk->slope_z : NULL,
                                 .scratch = walk->scratch};
    const HsimGrid grid = *walk->grid;
    uint32_t column = (uint32_t)(first % grid.columns);
    uint32_t row = (uint32_t)(first / grid.columns);
    for (size_t at = 0; at < count; column = 0, row++) {
        const uint32_t run = (uint32_t)min_size(grid.columns - column, count - at);
        for (uint32_t i = 0; i < run; i++) {
            walk->x[at + i] = grid_coordinate(grid.origin_x, grid.step_x, column + i);
            walk->z[at + i] = grid_coordinate(grid.origin_z, grid.step_z, row);
        }
        at += run;
    }
    return true;
}

#define FOR_EACH_BATCH(walk) for (size_t first = 0; load_batch(walk, first); first += BATCH_POINTS)

/* Until a batch is finished, the caller's arrays hold the sums of its wakes. */
static void save_wake_sums(const GridWalk *walk)
{
    const WaterPoints *points = &walk->points;
    memcpy(points->height, water_wake_sums(points, 0), points->count * sizeof(float));
    for (size_t i = 0; walk->normals && i < points->count; i++)
        walk->normals[walk->first + i] =
            (HsimVec3){water_wake_sums(points, 1)[i], 0.0f, water_wake_sums(points, 2)[i]};
}

static void load_wake_sums(const GridWalk *walk, bool saved)
{
    const WaterPoints *points = &walk->points;
    if (!saved) {
        memset(water_wake_sums(points, 0), 0, WATER_SUM_PARTS * points->count * sizeof(float));
        return;
    }
    memcpy(water_wake_sums(points, 0), points->height, points->count * sizeof(float));
    for (size_t i = 0; walk->normals && i < points->count; i++) {
        water_wake_sums(points, 1)[i] = walk->normals[walk->first + i].x;
        water_wake_sums(points, 2)[i] = walk->normals[walk->first + i].z;
    }
}

/* `has_wakes` is false if the sums of the wakes are all zero. */
static void finish_batch(const GridWalk *walk, const Water *water, bool has_wakes)
{
    const WaterPoints *points = &walk->points;
    hsim_water_sample_sea(water, points);
    if (has_wakes)
        water_kernels(water, points)->apply_wakes(&water->frame, points);
    for (size_t i = 0; walk->normals && i < points->count; i++)
        walk->normals[walk->first + i] = normal_of_slope(walk->slope_x[i], walk->slope_z[i]);
}

/* The cap applies to the sum of all wakes, but a grid may be filled on a fiber, whose stack has
 * room to lay out only a few. So each pass over the points adds a few wakes to the sums, and the
 * last pass finishes the points. */
void hsim_view_fill_grid(const WaterView *view, const HsimGrid *grid, float *heights,
                         HsimVec3 *normals)
{
    GridWalk walk;
    walk.grid = grid;
    walk.total = (size_t)grid->columns * grid->rows;
    walk.heights = heights;
    walk.normals = normals;
    WakeColumns columns;
    Wakes wakes = {.columns = &columns};
    uint32_t next = 0;
    for (bool saved = false, last = false; !last; saved = true) {
        hsim_view_lay_out_next(view, &next, &wakes);
        last = next == view->water.trails.count;
        FOR_EACH_BATCH(&walk)
        {
            load_wake_sums(&walk, saved);
            const bool reached =
                water_kernels(&view->water, &walk.points)->sum_wakes(&wakes, &walk.points);
            if (last)
                finish_batch(&walk, &view->water, reached || saved);
            else if (reached || !saved)
                save_wake_sums(&walk);
        }
    }
}
