#include "water/water.h"

#include "base/memory.h"

/* Points that are sampled at once, with scratch on the stack. */
#define BATCH_POINTS CULL_POINTS

Water *hsim_water_create(const Sea *sea, uint32_t max_bikes, uint32_t tick_rate, HsimSimd simd,
                         const HsimAllocator *allocator, HsimError *error)
{
    /* The cache and its columns follow, at the next place that is aligned for them. */
    const size_t wake_bytes =
        sizeof(WakeCache) + (max_bikes + MAX_LANES - 1) / MAX_LANES * sizeof(WakeColumns);
    Water *water = hsim_allocate(allocator, 1, sizeof *water + VECTOR_BYTES + wake_bytes, error);
    if (!water)
        return NULL;
    water->cache = align_up(water + 1, VECTOR_BYTES);
    water->cache->wakes.columns = (WakeColumns *)(water->cache + 1);
    const HsimSimd unit = simd == HSIM_SIMD_WIDEST ? hsim_simd_widest() : simd;
    water->sea = sea;
    water->tick_rate = tick_rate;
    water->tick_s = water_tick_s(sea, tick_rate);
    water->heights = height_kernels(unit);
    water->slopes = slope_kernels(unit);
    water->rates = rate_kernels(unit);
    water->layout = layout_kernels(unit);
    return water;
}

void hsim_water_destroy(Water *water, const HsimAllocator *allocator)
{
    hsim_release(allocator, water);
}

void hsim_water_age(const Water *water, Weather *weather, Splashes *splashes)
{
    hsim_weather_age(weather);
    hsim_splashes_age(splashes, water);
}

void hsim_water_set_time(Water *water, uint64_t tick, uint64_t seed, const Weather *weather,
                         const Splashes *splashes)
{
    const FrameTime instant = {.tick = tick, .seed = seed, .tick_rate = water->tick_rate};
    hsim_sea_frame(&water->frame, water->sea, &instant, weather, splashes);
}

static void set_layout_state(const Water *water, LayoutState state)
{
    atomic_store_explicit(&water->cache->state, state, memory_order_release);
}

void hsim_water_set_trails(Water *water, const Trail *trails, const SlotList *live)
{
    water->trails = (TrailList){trails, live->slots, live->count};
    if (live->count == 0)
        hsim_water_lay_out_wakes(water);
    else
        set_layout_state(water, LAYOUT_STALE);
}

void hsim_water_set_filters(Water *water, const HsimFilter *filters)
{
    water->frame.filters = water->cache->wakes.filters = filters;
}

void hsim_water_lay_out_wakes(const Water *water)
{
    water->layout->lay_out(&water->cache->wakes, &water->frame, &water->trails);
    set_layout_state(water, LAYOUT_READY);
}

bool hsim_water_update_wakes(const Water *water, const WaterPoints *probes)
{
    const TrailList *list = &water->trails;
    if (list->count == 1 && !hsim_own_wake_may_reach(&list->trails[list->slots[0]], probes->x,
                                                     probes->z, probes->count)) {
        set_layout_state(water, LAYOUT_STALE);
        return false;
    }
    hsim_water_lay_out_wakes(water);
    return water->cache->wakes.count > 0;
}

/* NULL for a thread that finds another at work on the cache. */
static const Wakes *cached_wakes(const Water *water)
{
    WakeCache *cache = water->cache;
    if (atomic_load_explicit(&cache->state, memory_order_acquire) == LAYOUT_READY)
        return &cache->wakes;
    LayoutState found = LAYOUT_STALE;
    if (atomic_compare_exchange_strong(&cache->state, &found, LAYOUT_UNDER_WAY))
        hsim_water_lay_out_wakes(water);
    return found == LAYOUT_UNDER_WAY ? NULL : &cache->wakes;
}

/* That thread does not wait, but lays the wakes out on its own stack, a few at a time. This
 * is kept out of line, so that other threads do not pay that stack. */
__attribute__((noinline)) static bool sum_uncached_wakes(const Water *water,
                                                         const WaterPoints *points)
{
    WakeColumns columns;
    Wakes wakes = {.columns = &columns};
    const TrailList *all = &water->trails;
    bool reached = false;
    for (uint32_t first = 0; first < all->count; first += MAX_LANES) {
        const TrailList some = {all->trails, all->slots + first,
                                (uint32_t)min_size(all->count - first, MAX_LANES)};
        water->layout->lay_out(&wakes, &water->frame, &some);
        reached |= water_kernels(water, points)->sum_wakes(&wakes, points);
    }
    return reached;
}

void hsim_water_sample_sea(const Water *water, const WaterPoints *points)
{
    if (points->rate && !points->slope_x)
        water->rates->sample_sea(&water->frame, points);
    else
        water_kernels(water, points)->sample_sea(&water->frame, points);
}

void hsim_water_add_wakes(const Water *water, const WaterPoints *points)
{
    const Wakes *wakes = cached_wakes(water);
    if (wakes && wakes->count == 0)
        return;
    const size_t parts = points->slope_x ? WATER_SUM_PARTS : 1;
    memset(water_wake_sums(points, 0), 0, parts * points->count * sizeof(float));
    const SamplerKernels *kernels = water_kernels(water, points);
    if (wakes ? kernels->sum_wakes(wakes, points) : sum_uncached_wakes(water, points))
        kernels->apply_wakes(&water->frame, points);
}

void hsim_water_sample_points(const Water *water, const WaterPoints *points)
{
    float scratch[WATER_SCRATCH_FLOATS * BATCH_POINTS];
    for (size_t first = 0; first < points->count; first += BATCH_POINTS) {
        const WaterPoints batch = {
            .count = min_size(points->count - first, BATCH_POINTS),
            .x = points->x + first,
            .z = points->z + first,
            .owner = points->owner ? points->owner + first : NULL,
            .height = points->height + first,
            .slope_x = points->slope_x ? points->slope_x + first : NULL,
            .slope_z = points->slope_z ? points->slope_z + first : NULL,
            .rate = points->rate ? points->rate + first : NULL,
            .flow_x = points->flow_x ? points->flow_x + first : NULL,
            .flow_z = points->flow_z ? points->flow_z + first : NULL,
            .scratch = scratch,
        };
        hsim_water_sample_sea(water, &batch);
        hsim_water_add_wakes(water, &batch);
    }
}
