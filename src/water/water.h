/* The water as the layers above see it: a sea, its changing state, and sampling. */
#ifndef HSIM_WATER_WATER_H
#define HSIM_WATER_WATER_H

#include <stdatomic.h>

#include "base/slot_list.h"
#include "water/kernels.h"

typedef enum LayoutState {
    LAYOUT_STALE,
    LAYOUT_UNDER_WAY,
    LAYOUT_READY
} LayoutState;

/* The wakes of the present trails. If they are stale, the first sample to need them lays them out.
 */
typedef struct WakeCache {
    _Alignas(WakeColumns) _Atomic LayoutState state; /* Many threads may sample at once. */
    Wakes wakes;
} WakeCache;

/* A world's scratch: the sea and its wakes at one instant, laid out for the kernels. */
typedef struct Water {
    const Sea *sea;
    uint32_t tick_rate;
    float tick_s; /* The water seconds in a tick. */
    const SamplerKernels *heights, *slopes;
    const RateKernels *rates;
    const LayoutKernels *layout;
    TrailList trails;
    WakeCache *cache;
    SeaFrame frame;
} Water;

Water *hsim_water_create(const Sea *sea, uint32_t max_bikes, uint32_t tick_rate, HsimSimd simd,
                         const HsimAllocator *allocator, HsimError *error);
void hsim_water_destroy(Water *water, const HsimAllocator *allocator);

/* Ages the weather and the rings by a tick. */
void hsim_water_age(const Water *water, Weather *weather, Splashes *splashes);
/* Derives the wakeless sea at `tick`. */
void hsim_water_set_time(Water *water, uint64_t tick, uint64_t seed, const Weather *weather,
                         const Splashes *splashes);
/* `trails` is indexed by slot. Both must stay as they are until the next call. The wakes are
 * left stale, because a command is mostly followed by a tick, which lays them out anew. */
void hsim_water_set_trails(Water *water, const Trail *trails, const SlotList *live);
/* As owner_feels() takes them. They apply at once, and the wakes need no new layout. */
void hsim_water_set_filters(Water *water, const HsimFilter *filters);
void hsim_water_lay_out_wakes(const Water *water);
/* Takes in the trails that a tick has just fed, and returns false if no wake reaches the bikes'
 * `probes`. A lone bike seldom meets its own wake, so that too is mostly left stale. */
bool hsim_water_update_wakes(const Water *water, const WaterPoints *probes);

/* The whole surface. It uses scratch of its own, so `points` needs none. */
void hsim_water_sample_points(const Water *water, const WaterPoints *points);

/* The same in two stages, between which the trails may change. The first writes the wakeless
 * surface. The second adds the wakes to the heights, and to the slopes unless those are NULL. */
void hsim_water_sample_sea(const Water *water, const WaterPoints *points);
void hsim_water_add_wakes(const Water *water, const WaterPoints *points);

static inline const SamplerKernels *water_kernels(const Water *water, const WaterPoints *points)
{
    return points->slope_x ? water->slopes : water->heights;
}

void hsim_splashes_age(Splashes *splashes, const Water *water);
/* Whether `impact` is hard enough to splash. If so it starts a ring, unless the sea has none or
 * `splashes` is NULL. A ring has no height until the next tick. */
bool hsim_splashes_add(Splashes *splashes, const Water *water, int32_t maker, float x, float z,
                       float impact);
/* For a bike that leaves its slot. Its rings stay if they are visible, and otherwise go with it. */
void hsim_splashes_disown(Splashes *splashes, const Water *water, int32_t maker);

#endif
