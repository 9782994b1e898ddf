#include "bike/ride.h"

void hsim_fleet_sample_waves(const Fleet *fleet, ProbeSet *probes, const Surface *surface)
{
    for (uint32_t i = 0; i < fleet->roster.count; i++) {
        Bike *bike = fleet_bike(fleet, i);
        probes->stances[i] = (Stance){.footprint = &bike->footprint,
                                      .sample = &bike->reading,
                                      .position = bike->pose.position,
                                      .heading = sin_cos(bike->pose.yaw),
                                      .speed = bike_speed(bike),
                                      .slope_forward = bike->motion.slope_forward,
                                      .slope_starboard = bike->motion.slope_starboard,
                                      .owner = fleet->roster.slots[i]};
    }
    hsim_probes_sample_waves(probes, fleet->roster.count, surface);
}

void hsim_fleet_lay_wakes(const Fleet *fleet, const ProbeSet *probes, const Water *water,
                          Trail *trails)
{
    for (uint32_t i = 0; i < fleet->roster.count; i++) {
        const Bike *bike = fleet_bike(fleet, i);
        const HsimVec3 position = bike->pose.position;
        hsim_trail_feed(&trails[fleet->roster.slots[i]], water, position, bike->motion.velocity,
                        position.y - probes_centre_height(probes, i));
    }
}
