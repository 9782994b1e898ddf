#include "render/water_view.h"

void hsim_view_lay_out_next(const WaterView *view, uint32_t *next, Wakes *wakes)
{
    const LayoutKernels *layout = view->water.layout;
    Trail trails[MAX_LANES];
    uint8_t slots[MAX_LANES];
    uint32_t count = 0;
    for (; *next < view->water.trails.count && count < MAX_LANES; ++*next) {
        trails[count] = view_trail(view, *next);
        slots[count] = (uint8_t)count;
        /* The layout drops a trail with no gain, which leaves a gap if more columns follow. */
        count += view->water.trails.count <= MAX_LANES || layout->has_gain(&trails[count]);
    }
    layout->lay_out(wakes, &view->water.frame, &(TrailList){trails, slots, count});
    wakes->filters = NULL; /* The slots are made up, and the hidden trails are empty. */
}

void hsim_view_lay_out_wakes(WaterView *view, WakeCache *cache, WakeColumns *columns)
{
    Wakes *wakes = &cache->wakes;
    uint32_t next = 0, count = 0;
    do {
        wakes->columns = &columns[count / MAX_LANES];
        hsim_view_lay_out_next(view, &next, wakes);
        count += wakes->count;
    } while (next < view->water.trails.count);
    wakes->columns = columns;
    wakes->count = count;
    atomic_init(&cache->state, LAYOUT_READY);
    view->water.cache = cache;
}
