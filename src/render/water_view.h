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

/* The trail of the `index`th live bike, as it was at the view's instant. It is empty if its
 * filter hides it. */
static inline Trail view_trail(const WaterView *view, uint32_t index)
{
    const uint8_t slot = view->live->slots[index];
    if (!maker_is_visible(view->water.frame.filters, slot))
        return (Trail){0};
    return hsim_trail_before(&view->trails[slot], view->lag / (float)view->water.tick_rate,
                             view->lag * view->water.tick_s);
}

/* Lays out the next wakes that have any gain, up to one set of columns. `next` counts the live
 * bikes that have been taken. */
void hsim_view_lay_out_next(const WaterView *view, uint32_t *next, Wakes *wakes);

/* Writes all of `block` before its trails, and one trail for each bike, but for the bike's id. */
void hsim_view_fill_block(const WaterView *view, HsimWaterBlock *block);

/* `normals` may be NULL. This needs no hsim_view_lay_out_wakes(), and so far less room. */
void hsim_view_fill_grid(const WaterView *view, const HsimGrid *grid, float *heights,
                         HsimVec3 *normals);

/* Lays out all of the view's wakes in `cache`, after which its water can be sampled like a world's.
 * `columns` has room for every live bike. */
void hsim_view_lay_out_wakes(WaterView *view, WakeCache *cache, WakeColumns *columns);

static inline float grid_coordinate(float origin, float step, uint32_t index)
{
    return origin + (float)index * step;
}

#endif
