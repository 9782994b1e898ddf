#include "env/region.h"

#include "base/memory.h"

static void *take(void *context, size_t size)
{
    Region *region = context;
    if (size > region->size - region->used)
        return NULL;
    void *memory = region->bytes + region->used;
    region->used += round_up_to_line(size);
    return memory;
}

static void keep(void *context, void *memory)
{
    (void)context;
    (void)memory;
}

HsimAllocator hsim_region_restart(Region *region)
{
    region->used = 0;
    return (HsimAllocator){take, keep, region};
}

static void *allocate_and_count(void *context, size_t size)
{
    RegionSizer *sizer = context;
    sizer->size += round_up_to_line(size);
    return hsim_allocate(&sizer->host, size, 1, NULL);
}

static void release_counted(void *context, void *memory)
{
    const RegionSizer *sizer = context;
    hsim_release(&sizer->host, memory);
}

HsimAllocator hsim_region_sizer(RegionSizer *sizer)
{
    return (HsimAllocator){allocate_and_count, release_counted, sizer};
}
