/* Bounds on the water at one instant, by which a search passes over open air. */
#ifndef HSIM_WATER_BOUNDS_H
#define HSIM_WATER_BOUNDS_H

#include "water/water.h"

typedef struct WaterBounds {
    float top;   /* No water is higher. */
    float slope; /* A generous estimate of the steepest. It is above 0. */
} WaterBounds;

WaterBounds hsim_water_bounds(const Water *water);

#endif
