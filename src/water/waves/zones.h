/* Sampling zones: how much of a point a zone covers, and fading its waves in. */
#ifndef HSIM_WATER_WAVES_ZONES_H
#define HSIM_WATER_WAVES_ZONES_H

#include "water/waves/gerstner.h"

/* The squared distance to a zone's rectangle, or 0 inside it. */
LANES_INLINE DualLanes outside_zone(const SeaZone *zone, const WavePoints *vector)
{
    const DualLanes x = duals_plane(vector->x - zone->x, 1.0f, 0.0f, 0.0f);
    const DualLanes z = duals_plane(vector->z - zone->z, 0.0f, 1.0f, 0.0f);
    const DualLanes across = duals_abs(duals_dot(x, z, zone->yaw_cos, -zone->yaw_sin));
    const DualLanes along = duals_abs(duals_dot(x, z, zone->yaw_sin, zone->yaw_cos));
    return duals_length_squared(duals_positive(duals_offset(across, lanes_of(-zone->half_width))),
                                duals_positive(duals_offset(along, lanes_of(-zone->half_depth))));
}

LANES_INLINE Mask in_reach_of(const SeaZone *zone, DualLanes outside_squared)
{
    return MASK_OF(duals_value(outside_squared) < zone->blend_radius * zone->blend_radius);
}

LANES_INLINE DualLanes zone_weight(const SeaZone *zone, const WavePoints *vector)
{
    const DualLanes outside = outside_zone(zone, vector);
    const DualLanes inward = duals_linear(duals_sqrt(outside), -1.0f / zone->blend_radius, 1.0f);
    return duals_smoothstep(duals_select(in_reach_of(zone, outside), inward, duals_constant(0.0f)));
}

LANES_INLINE void cross_fade(WaveSum *swell, const WaveSum *own, const WaveBank *bank,
                             DualLanes weight)
{
    const float cos = bank->turn_cos / bank->freq_mult;
    const float sin = bank->turn_sin / bank->freq_mult;
    const DualLanes shift_x = duals_dot(own->shift_x, own->shift_z, cos, -sin);
    const DualLanes shift_z = duals_dot(own->shift_x, own->shift_z, sin, cos);
    swell->height = duals_lerp(swell->height, duals_scale(own->height, bank->height_mult), weight);
    swell->shift_x = duals_lerp(swell->shift_x, shift_x, weight);
    swell->shift_z = duals_lerp(swell->shift_z, shift_z, weight);
}

#endif
