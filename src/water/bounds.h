/* Bounds on the water at one instant, by which a search passes over open air. */
#ifndef HSIM_WATER_BOUNDS_H
#define HSIM_WATER_BOUNDS_H

#include "water/water.h"

typedef struct WaterBounds {
    float top;   /* No water is higher. */
    float slope; /* A generous estimate of the steepest. It is above 0. */
    /* The shore, the zones and the stamps lie within `local_reach` of the origin in X and Z. Beyond
     * that, no water is higher than `open_top`. */
    float local_reach, open_top;
} WaterBounds;

WaterBounds hsim_water_bounds(const Water *water);

#endif
