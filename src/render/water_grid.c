/* The water over a grid, for a host that builds its mesh on the CPU. */
#include "render/water_view.h"

#define BATCH_POINTS 512

/* The world's own wakes are those of the whole tick, so earlier ones are made on the stack, a
 * few at a time. */
static void add_earlier_wakes(const WaterView *view, const WaterPoints *points)
{
    const SlotList *live = view->live;
    Trail trails[MAX_LANES];
    Water water = view->water;
    for (uint32_t first = 0; first < live->count; first += MAX_LANES) {
        SlotList few = {.count = (uint32_t)min_size(live->count - first, MAX_LANES)};
        for (uint32_t i = 0; i < few.count; i++) {
            few.slots[i] = (uint8_t)i;
            trails[i] = hsim_trail_before(&view->trails[live->slots[first + i]], &water, view->lag);
        }
        hsim_water_set_trails(&water, trails, &few);
        hsim_water_add_wakes(&water, points);
    }
}

void hsim_view_fill_grid(const WaterView *view, const HsimGrid *grid, float *heights,
                         HsimVec3 *normals)
{
    float x[BATCH_POINTS], z[BATCH_POINTS], slope_x[BATCH_POINTS], slope_z[BATCH_POINTS];
    const size_t total = (size_t)grid->columns * grid->rows;
    uint32_t column = 0;
    uint32_t row = 0;
    for (size_t first = 0; first < total; first += BATCH_POINTS) {
        float *height = heights + first;
        const WaterPoints points = {.count = min_size(total - first, BATCH_POINTS),
                                    .x = x,
                                    .z = z,
                                    .height = height,
                                    .slope_x = normals ? slope_x : NULL,
                                    .slope_z = normals ? slope_z : NULL};
        for (size_t i = 0; i < points.count; i++) {
            x[i] = grid_coordinate(grid->origin_x, grid->step_x, column);
            z[i] = grid_coordinate(grid->origin_z, grid->step_z, row);
            if (++column == grid->columns) {
                column = 0;
                row++;
            }
        }
        hsim_water_sample_sea(&view->water, &points);
        if (view->lag > 0.0f)
            add_earlier_wakes(view, &points);
        else
            hsim_water_add_wakes(&view->water, &points);
        for (size_t i = 0; normals && i < points.count; i++)
            normals[first + i] = normal_of_slope(slope_x[i], slope_z[i]);
    }
}
