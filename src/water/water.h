/* The water as the layers above see it: a sea, its changing state, and sampling. */
#ifndef HSIM_WATER_WATER_H
#define HSIM_WATER_WATER_H

#include "base/slot_list.h"
#include "water/kernels.h"

/* A world's scratch: the sea and its wakes at one instant, laid out for the kernels. */
typedef struct Water {
    const Sea *sea;
    uint32_t tick_rate;
    float tick_s; /* The water seconds in a tick. */
    const SamplerKernels *heights, *slopes;
    const LayoutKernels *layout;
    const uint8_t *slots; /* Of the trails. */
    uint32_t slot_count;
    bool laid_out; /* Whether `wakes` has its wedges yet. */
    Wakes wakes;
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
/* `trails` is indexed by slot. Both must stay as they are until the next call. */
void hsim_water_set_trails(Water *water, const Trail *trails, const SlotList *live);
/* The call above leaves this undone for up to MAX_LANES trails, because a restore is mostly
 * followed by a tick, which has to do it anyway. Until then each sample does it for itself. */
void hsim_water_lay_out_wakes(Water *water);

/* Writes the wakeless surface. */
void hsim_water_sample_sea(const Water *water, const WaterPoints *points);
/* Adds the wakes to the heights, and to the slopes unless those are NULL. */
void hsim_water_add_wakes(const Water *water, const WaterPoints *points);

/* Ages a trail by a tick and feeds it from a hull `altitude` above the wakeless surface. */
void hsim_trail_feed(Trail *trail, const Water *water, HsimVec3 position, HsimVec3 velocity,
                     float altitude);
/* The trail as it was `lag` ticks ago, from 0 to 1, for drawing between ticks. */
Trail hsim_trail_before(const Trail *trail, const Water *water, float lag);
void hsim_trail_describe(const Trail *trail, HsimTrail *description);

void hsim_splashes_age(Splashes *splashes, const Water *water);
/* Whether `impact` is hard enough to splash. If so it starts a ring, unless the sea has none or
 * `splashes` is NULL. A ring has no height until the next tick. */
bool hsim_splashes_add(Splashes *splashes, const Water *water, float x, float z, float impact);

#endif
