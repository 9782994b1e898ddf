/* Which bikes notice each other. */
#ifndef HSIM_BASE_FILTER_H
#define HSIM_BASE_FILTER_H

#include <hoversim.h>

#define DEFAULT_FILTER ((HsimFilter){HSIM_DEFAULT_CATEGORY, HSIM_ALL_CATEGORIES})

static inline bool filters_match(HsimFilter a, HsimFilter b)
{
    return (a.category & b.mask) && (b.category & a.mask);
}

/* Whether a bike's wake and rings are part of the water that a host samples and draws. */
static inline bool filter_is_visible(HsimFilter filter)
{
    return filters_match(filter, DEFAULT_FILTER);
}

#endif
