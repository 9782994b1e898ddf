/* bikes_notice(), with one bike in each lane. */
#ifndef HSIM_BIKE_FILTER_LANES_H
#define HSIM_BIKE_FILTER_LANES_H

#include "bike/bike.h"
#include "math/lanes_rows.h"

typedef struct FilterLanes {
    IntLanes slot, category, mask;
} FilterLanes;

LANES_INLINE FilterLanes load_filters(const BikePool *pool, IntLanes slots)
{
    return (FilterLanes){slots, INT_MEMBER_OF(Bike, pool->bikes, slots, filter.category),
                         INT_MEMBER_OF(Bike, pool->bikes, slots, filter.mask)};
}

/* No bike notices itself. */
LANES_INLINE Mask noticing(FilterLanes own, const Bike *other)
{
    return MASK_OF(own.slot != (int32_t)slot_of(other->id)) &
           MASK_OF((own.category & (int32_t)other->filter.mask) != 0) &
           MASK_OF((own.mask & (int32_t)other->filter.category) != 0);
}

#endif
