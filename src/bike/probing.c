#include "bike/dynamics.h"

void hsim_bike_read_footprint(Bike *bike, const Surface *surface)
{
    ProbeQuery query = {.rank = 0};
    dynamics_kernels(HSIM_SIMD_SCALAR)->make_queries(bike, &(uint8_t){0}, 1, &query);
    float floats[PROBE_FLOATS];
    int32_t owners[HSIM_PROBE_COUNT];
    ProbeSet probes = {.queries = &query, .floats = floats, .owners = owners};
    hsim_probes_place(&probes, 1);
    hsim_probes_sample_waves(&probes, surface);
    hsim_probes_add_wakes(&probes, surface);
    hsim_probes_read(&probes, surface);
}

void hsim_bikes_place_probes(const BikePool *pool, ProbeSet *probes, const Surface *surface)
{
    dynamics_kernels(simd_for_count(surface->simd, pool->live.count))
        ->make_queries(pool->bikes, pool->live.slots, pool->live.count, probes->queries);
    probes_keep_ranked(probes, pool->live.count);
    hsim_probes_place(probes, pool->live.count);
}

void hsim_bikes_lay_wakes(const BikePool *pool, const ProbeSet *probes, const Water *water,
                          Trail *trails)
{
    for (uint32_t i = 0; i < pool->live.count; i++) {
        const Bike *bike = pool_bike(pool, i);
        const HsimVec3 position = bike->pose.position;
        hsim_trail_feed(&trails[pool->live.slots[i]], water->tick_s, position,
                        bike->motion.velocity, position.y - probes_centre_height(probes, i));
    }
}
