/* Whose wakes and rings a point feels. */
#ifndef HSIM_WATER_WAKES_MAKERS_H
#define HSIM_WATER_WAKES_MAKERS_H

#include "base/filter.h"

/* The slot of a point or a ring that belongs to no bike. It has the default filter. */
#define NO_OWNER (-1)

/* Whether a point of the slot `owner` feels what the slot `maker` has made. `filters` is indexed by
 * slot, and is NULL if every bike has the default. */
static inline bool owner_feels(const HsimFilter *filters, int32_t owner, int32_t maker)
{
    return !filters || owner == maker ||
           filters_match(owner == NO_OWNER ? DEFAULT_FILTER : filters[owner],
                         maker == NO_OWNER ? DEFAULT_FILTER : filters[maker]);
}

/* Whether what a slot makes is part of the water that a host samples and draws. */
static inline bool maker_is_visible(const HsimFilter *filters, int32_t maker)
{
    return owner_feels(filters, NO_OWNER, maker);
}

#endif
