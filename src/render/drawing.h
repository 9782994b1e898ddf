/* The water between two ticks, for a host's renderer. */
#ifndef HSIM_RENDER_DRAWING_H
#define HSIM_RENDER_DRAWING_H

#include "water/water.h"

typedef struct Drawing {
    Water water; /* Its frame is that of the instant. */
    float lag;
    const Trail *trails; /* As they are at the whole tick, indexed by slot. */
    const SlotList *live;
} Drawing;

/* Writes all of `block` before its trails, and one trail for each bike, but for the bike's id. */
void hsim_drawing_fill_block(const Drawing *drawing, HsimWaterBlock *block);

/* `normals` may be NULL. */
void hsim_drawing_fill_grid(const Drawing *drawing, const HsimGrid *grid, float *heights,
                            HsimVec3 *normals);

static inline float grid_coordinate(float origin, float step, uint32_t index)
{
    return origin + (float)index * step;
}

#endif
