/* A grid of the highest ground about each cell. With one load it tells most boxes over open water,
 * and many over land, that they are clear of the ground. */
#include "ground/bvh.h"

#define TRIANGLES_PER_TOP_CELL 4
#define MIN_TOP_CELLS 4096
/* For each triangle, the rest of the ground included. */
#define MAX_BYTES_WITH_TOPS 98
/* Bounds the time taken on a heap of huge triangles, as a multiple of the triangles and cells. */
#define MAX_VISITS_PER_ITEM 32

UniformGrid hsim_top_grid_plan(const Ground *ground)
{
    const size_t allowed = (size_t)ground->triangle_count * MAX_BYTES_WITH_TOPS;
    const size_t affordable =
        allowed > ground->bytes ? (allowed - ground->bytes) / sizeof(float) : 0;
    const size_t usual = ground->triangle_count / TRIANGLES_PER_TOP_CELL;
    const size_t wanted = min_size(usual > MIN_TOP_CELLS ? usual : MIN_TOP_CELLS, affordable);
    const Box area = box_widen(ground->bounds, (HsimVec3){TOP_REACH_M, 0.0f, TOP_REACH_M});
    /* Cells much smaller than the reach would all say the same. */
    const float useful =
        (area.max.x - area.min.x) * (area.max.z - area.min.z) / (TOP_REACH_M * TOP_REACH_M);
    return hsim_grid_over(area, (uint32_t)min_f((float)wanted, useful));
}

void hsim_top_grid_fill(TopGrid *grid, const Triangle *triangles, size_t count)
{
    const size_t cell_count = grid_cell_count(&grid->cells);
    for (size_t i = 0; i < cell_count; i++)
        grid->heights[i] = -FLT_MAX;
    const float reach = TOP_REACH_M + BOX_MARGIN_M;
    uint64_t visits_left = MAX_VISITS_PER_ITEM * ((uint64_t)count + cell_count);
    float everywhere = -FLT_MAX;
    for (size_t i = 0; i < count; i++) {
        const Box box = box_widen(triangle_box(&triangles[i]), (HsimVec3){reach, 0.0f, reach});
        const CellRange cells = cells_under(&grid->cells, &box);
        const uint32_t visits = cell_range_count(cells);
        if (visits > visits_left) {
            everywhere = max_f(everywhere, box.max.y);
            continue;
        }
        visits_left -= visits;
        for (size_t row = cells.back; row <= cells.front; row++) {
            float *heights = grid->heights + row * grid->cells.columns;
            for (size_t column = cells.left; column <= cells.right; column++)
                heights[column] = max_f(heights[column], box.max.y);
        }
    }
    for (size_t i = 0; i < cell_count; i++)
        grid->heights[i] = max_f(grid->heights[i], everywhere);
}
