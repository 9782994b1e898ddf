/* The footprint's geometry on open water, in either build of the reference. */
#ifndef HSIM_TESTS_REFERENCE_PROBES_H
#define HSIM_TESTS_REFERENCE_PROBES_H

#include "real.h"
#include "reference.h"

static inline Real probe_reach(const HsimFootprintQuery *query)
{
    const HsimFootprint *shape = &query->footprint;
    return shape->half_length + lesser(R(query->speed) * shape->reach_time, shape->reach_max);
}

/* Writes HSIM_PROBE_COUNT points. */
static inline void place_probes(const HsimFootprintQuery *query, Real *x, Real *z)
{
    const Real reach = probe_reach(query);
    const Real side = query->footprint.half_width;
    const Real ahead[HSIM_PROBE_COUNT] = {[HSIM_PROBE_BOW] = reach, [HSIM_PROBE_STERN] = -reach};
    const Real abeam[HSIM_PROBE_COUNT] = {[HSIM_PROBE_STARBOARD] = side, [HSIM_PROBE_PORT] = -side};
    const Real forward_x = sin(R(query->yaw));
    const Real forward_z = cos(R(query->yaw));
    for (size_t probe = 0; probe < HSIM_PROBE_COUNT; probe++) {
        x[probe] = query->position.x + ahead[probe] * forward_x + abeam[probe] * forward_z;
        z[probe] = query->position.z + ahead[probe] * forward_z - abeam[probe] * forward_x;
    }
}

static inline RefFootprint read_probes(const HsimFootprintQuery *query, const Real *height)
{
    const Real reach = probe_reach(query);
    const Real bow = height[HSIM_PROBE_BOW];
    const Real stern = height[HSIM_PROBE_STERN];
    const Real starboard = height[HSIM_PROBE_STARBOARD];
    const Real port = height[HSIM_PROBE_PORT];
    return (RefFootprint){
        .heights = {height[HSIM_PROBE_CENTRE], bow, stern, starboard, port},
        .reach = reach,
        .height = (bow + stern + starboard + port) / 4,
        .slope_forward = (bow - stern) / (2 * reach),
        .slope_starboard = (starboard - port) / (2 * query->footprint.half_width),
    };
}

#endif
