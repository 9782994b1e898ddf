/* Which bikes notice each other. */
#ifndef HSIM_BASE_FILTER_H
#define HSIM_BASE_FILTER_H

#include <hoversim.h>

#define DEFAULT_FILTER ((HsimFilter){HSIM_DEFAULT_CATEGORY, HSIM_ALL_CATEGORIES})

static inline bool filters_match(HsimFilter a, HsimFilter b)
{
    return (a.category & b.mask) && (b.category & a.mask);
}

static inline bool filter_is_default(HsimFilter filter)
{
    return filter.category == HSIM_DEFAULT_CATEGORY && filter.mask == HSIM_ALL_CATEGORIES;
}

#endif
