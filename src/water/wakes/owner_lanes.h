/* The owners of a vector of points, and whose wakes and rings they feel. */
#ifndef HSIM_WATER_WAKES_OWNER_LANES_H
#define HSIM_WATER_WAKES_OWNER_LANES_H

#include "math/lanes.h"
#include "water/kernels.h"
#include "water/wakes/makers.h"

LANES_INLINE IntLanes owners_at(const WaterPoints *points, size_t at)
{
    return points->owner ? lanes_bits(lanes_load_some(points->owner + at, points->count - at))
                         : ints_of(NO_OWNER);
}

/* owner_feels() in each lane. */
static inline Mask owners_feel(const HsimFilter *filters, IntLanes owners, int32_t maker)
{
    int32_t slots[LANE_COUNT], feels[LANE_COUNT];
    ints_store(slots, owners);
    for (size_t lane = 0; lane < LANE_COUNT; lane++)
        feels[lane] = owner_feels(filters, slots[lane], maker);
    return MASK_OF(ints_load(feels) != 0);
}

#endif
