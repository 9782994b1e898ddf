/* The shore field: how deep the water is and how far the land, on a grid over the ground. */
#ifndef HSIM_WATER_SHORE_FIELD_H
#define HSIM_WATER_SHORE_FIELD_H

#include "math/geometry.h"
#include "water/constants.h"

#define SHORE_CELL_COUNT ((size_t)SHORE_CELLS * SHORE_CELLS)

typedef struct Shore {
    /* Metres, in rows along X. One allocation holds both; NULL where there is no field. */
    const float *depth, *distance;
    float origin_x, origin_z; /* The centre of the first cell. */
    float cell_x, cell_z;     /* m */
    float min_depth;          /* Below 0. */
} Shore;

/* Leaves `shore` alone unless the sea wants one and the ground meets its still water. */
HsimStatus hsim_shore_bake(Shore *shore, const HsimSeaDef *def, const Triangle *ground,
                           size_t triangle_count, const HsimAllocator *allocator, HsimError *error);

#endif
