/* A world between two ticks. The caller of each function has switched the floating-point mode. */
#ifndef HSIM_WORLD_BLEND_H
#define HSIM_WORLD_BLEND_H

#include "world/world.h"

/* Checks `blend`, and gives the share of a tick by which it is behind the world. */
HsimStatus hsim_blend_lag(float blend, float *lag, HsimError *error);

HsimPose hsim_bike_pose_before(const Bike *bike, float lag);

void hsim_world_view_water(WaterView *view, const HsimWorld *world, float lag);

/* Room for hsim_world_surface_before(). It takes about 60 KB, of which a few bikes touch little. */
typedef struct BlendedSurface {
    Surface surface;
    WaterView view;
    WakeCache cache;
    WakeColumns columns[HSIM_MAX_BIKES / MAX_LANES];
} BlendedSurface;

/* The water and the moving ground as they were `lag` ticks ago. Laying out that water is most of
 * the work, so a caller that will meet no water and no float says so. */
const Surface *hsim_world_surface_before(const HsimWorld *world, float lag, bool with_water,
                                         BlendedSurface *room);

#endif
