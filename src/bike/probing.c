#include "bike/ride.h"

void hsim_bikes_sample_waves(const BikePool *pool, ProbeSet *probes, const Surface *surface)
{
    for (uint32_t i = 0; i < pool->live.count; i++) {
        Bike *bike = pool_bike(pool, i);
        probes->queries[i] = (ProbeQuery){.footprint = &bike->footprint,
                                          .sample = &bike->reading,
                                          .position = bike->pose.position,
                                          .heading = sin_cos(bike->pose.yaw),
                                          .speed = bike_speed(bike),
                                          .slope_forward = bike->motion.slope_forward,
                                          .slope_starboard = bike->motion.slope_starboard,
                                          .owner = pool->live.slots[i]};
    }
    hsim_probes_sample_waves(probes, pool->live.count, surface);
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
