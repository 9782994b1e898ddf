/* The water between two ticks, for a host's renderer. */
#ifndef HSIM_RENDER_WATER_VIEW_H
#define HSIM_RENDER_WATER_VIEW_H

#include "water/water.h"

typedef struct WaterView {
    Water water; /* Its frame is that of the instant. */
    float lag;
    const Trail *trails; /* As they are at the whole tick, indexed by slot. */
    const SlotList *live;
} WaterView;

/* Writes all of `block` before its trails, and one trail for each bike, but for the bike's id. */
void hsim_view_fill_block(const WaterView *view, HsimWaterBlock *block);

/* `normals` may be NULL. */
void hsim_view_fill_grid(const WaterView *view, const HsimGrid *grid, float *heights,
                         HsimVec3 *normals);

static inline float grid_coordinate(float origin, float step, uint32_t index)
{
    return origin + (float)index * step;
}

#endif
