/* A uniform grid over circles in X and Z, which finds those that a box or a ray may meet.
 *
 * A cell lists every circle that comes within CIRCLE_MARGIN_M of it, so the box round a bike needs
 * only one cell. The outermost cells are empty. */
#ifndef HSIM_GROUND_CIRCLE_GRID_H
#define HSIM_GROUND_CIRCLE_GRID_H

#include "base/arena.h"
#include "ground/uniform_grid.h"

#define CIRCLE_MARGIN_M 2.5f
#define MAX_CIRCLES UINT16_MAX

typedef struct Circle {
    float x, z, radius;
} Circle;

/* A search gives a circle from the first cell that lists it. These bits of an entry say that an
 * earlier cell does. */
typedef enum EarlierListing {
    LISTED_TO_THE_LEFT = 1,
    LISTED_BEHIND = 2
} EarlierListing;

typedef struct CircleEntry {
    uint16_t circle;
    uint16_t earlier; /* EarlierListing */
} CircleEntry;

typedef struct CircleGrid {
    const Circle *circles;
    Box bounds;        /* Of the circles. Its Y means nothing. */
    UniformGrid cells; /* They are square. */
    uint32_t *starts;  /* For each cell, and one more, where its circles begin in `entries`. */
    CircleEntry *entries;
} CircleGrid;

/* There must be 1 to MAX_CIRCLES circles, which must outlive the grid. */
HsimStatus hsim_circle_grid_build(CircleGrid *grid, const Circle *circles, uint32_t count,
                                  Arena *arena, HsimError *error);

static inline bool circle_meets_box(const Circle *circle, const Box *box)
{
    const float away_x = circle->x - clamp_f(circle->x, box->min.x, box->max.x);
    const float away_z = circle->z - clamp_f(circle->z, box->min.z, box->max.z);
    return away_x * away_x + away_z * away_z <= circle->radius * circle->radius;
}

typedef struct CircleSearch {
    const CircleGrid *grid;
    Box box;
    CellRange cells;
    uint32_t row, at, second_cell, end; /* The last three are entries of the row. */
} CircleSearch;

CircleSearch hsim_circle_search(const CircleGrid *grid, const Box *box);

/* Gives the index of each circle that meets the box, once. */
bool hsim_circle_search_next(CircleSearch *search, uint32_t *index);

/* Whether any circle meets the box. */
static inline bool circle_grid_meets(const CircleGrid *grid, const Box *box)
{
    const float x = box->min.x + CIRCLE_MARGIN_M, z = box->min.z + CIRCLE_MARGIN_M;
    if (max_f(box->max.x - x, box->max.z - z) > CIRCLE_MARGIN_M) {
        CircleSearch search = hsim_circle_search(grid, box);
        return hsim_circle_search_next(&search, &(uint32_t){0});
    }
    const uint32_t *start = &grid->starts[cell_under(&grid->cells, x, z)];
    for (uint32_t at = start[0]; at < start[1]; at++)
        if (circle_meets_box(&grid->circles[grid->entries[at].circle], box))
            return true;
    return false;
}

#endif
