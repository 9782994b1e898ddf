/* A bump allocator over memory that was set aside, so that a world can be made during a step. */
#ifndef HSIM_ENV_REGION_H
#define HSIM_ENV_REGION_H

#include <hoversim.h>

/* The longest cache line of any supported processor. */
#define CACHE_LINE_BYTES 128

static inline size_t round_up_to_line(size_t size)
{
    return (size + CACHE_LINE_BYTES - 1) / CACHE_LINE_BYTES * CACHE_LINE_BYTES;
}

typedef struct Region {
    uint8_t *bytes;
    size_t size, used;
} Region;

/* Takes back all that the region has given, and returns an allocator that draws on it. */
HsimAllocator hsim_region_restart(Region *region);

/* Passes allocations on to the host, and adds up what a region would need for them. */
typedef struct RegionSizer {
    HsimAllocator host;
    size_t size;
} RegionSizer;

HsimAllocator hsim_region_sizer(RegionSizer *sizer);

#endif
