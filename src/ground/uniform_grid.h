/* A uniform grid in X and Z. Its outermost cells reach on for ever. */
#ifndef HSIM_GROUND_UNIFORM_GRID_H
#define HSIM_GROUND_UNIFORM_GRID_H

#include "math/geometry.h"

typedef struct GridAxis {
    float origin, cells_per_m, last_cell;
} GridAxis;

/* The cells are numbered row by row. A row runs along X. */
typedef struct UniformGrid {
    GridAxis x, z;
    uint32_t columns;
} UniformGrid;

/* A block of cells, both ends included. */
typedef struct CellRange {
    uint32_t left, right, back, front;
} CellRange;

/* Lays at most `most` cells, and at least one, over an area. */
UniformGrid hsim_grid_over(Box area, uint32_t most);

static inline uint32_t grid_cell_count(const UniformGrid *grid)
{
    return grid->columns * ((uint32_t)grid->z.last_cell + 1);
}

/* The result is monotonic, so rounding cannot put a point of a box outside the box's cells. */
static inline uint32_t cell_at(const GridAxis *axis, float at)
{
    return (uint32_t)(int32_t)clamp_f((at - axis->origin) * axis->cells_per_m, 0.0f,
                                      axis->last_cell);
}

static inline uint32_t cell_under(const UniformGrid *grid, float x, float z)
{
    return cell_at(&grid->z, z) * grid->columns + cell_at(&grid->x, x);
}

static inline CellRange cells_under(const UniformGrid *grid, const Box *box)
{
    return (CellRange){cell_at(&grid->x, box->min.x), cell_at(&grid->x, box->max.x),
                       cell_at(&grid->z, box->min.z), cell_at(&grid->z, box->max.z)};
}

static inline uint32_t cell_range_count(CellRange cells)
{
    return (cells.right - cells.left + 1) * (cells.front - cells.back + 1);
}

#endif
