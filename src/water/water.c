#include "water/water.h"

#include "base/memory.h"

Water *hsim_water_create(const Sea *sea, uint32_t max_bikes, uint32_t tick_rate, HsimSimd simd,
                         const HsimAllocator *allocator, HsimError *error)
{
    /* The wedges follow, at the next place that is aligned for them. */
    const size_t wedge_bytes = (max_bikes + MAX_LANES - 1) / MAX_LANES * sizeof(Wedges);
    Water *water = hsim_allocate(allocator, 1, sizeof *water + VECTOR_BYTES + wedge_bytes, error);
    if (!water)
        return NULL;
    uint8_t *end = (uint8_t *)(water + 1);
    water->wakes.wedges = (Wedges *)(end + VECTOR_BYTES - (uintptr_t)end % VECTOR_BYTES);
    const HsimSimd unit = simd == HSIM_SIMD_WIDEST ? hsim_simd_widest() : simd;
    water->sea = sea;
    water->tick_rate = tick_rate;
    water->tick_s = water->wakes.tick_s = water_tick_s(sea, tick_rate);
    water->heights = height_kernels(unit);
    water->slopes = slope_kernels(unit);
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

void hsim_water_set_trails(Water *water, const Trail *trails, const SlotList *live)
{
    water->wakes.trails = trails;
    water->slots = live->slots;
    water->slot_count = live->count;
    water->laid_out = false;
    if (live->count > MAX_LANES)
        hsim_water_lay_out_wakes(water);
}

void hsim_water_lay_out_wakes(Water *water)
{
    water->layout->lay_out(&water->wakes, water->slots, water->slot_count);
    water->laid_out = true;
}

static const SamplerKernels *kernels_for(const Water *water, const WaterPoints *points)
{
    return points->slope_x ? water->slopes : water->heights;
}

void hsim_water_sample_sea(const Water *water, const WaterPoints *points)
{
    kernels_for(water, points)->sample_sea(&water->frame, points);
}

/* On the stack, since many threads may be sampling. */
static void lay_out_and_add_wakes(const Water *water, const WaterPoints *points)
{
    Wedges wedges;
    memset(&wedges, 0, offsetof(Wedges, segments));
    Wakes wakes = water->wakes;
    wakes.wedges = &wedges;
    water->layout->lay_out(&wakes, water->slots, water->slot_count);
    if (wakes.count > 0)
        kernels_for(water, points)->add_wakes(&water->frame, &wakes, points);
}

void hsim_water_add_wakes(const Water *water, const WaterPoints *points)
{
    if (water->slot_count == 0)
        return;
    if (!water->laid_out)
        lay_out_and_add_wakes(water, points);
    else if (water->wakes.count > 0)
        kernels_for(water, points)->add_wakes(&water->frame, &water->wakes, points);
}
