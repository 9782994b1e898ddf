/* The ride surface: the higher of water and ground. */
#ifndef HSIM_SURFACE_SURFACE_H
#define HSIM_SURFACE_SURFACE_H

#include "ground/ground.h"
#include "water/water.h"

typedef struct Surface {
    const Water *water;
    const Ground *ground;
    HsimSimd simd;
} Surface;

/* The water's height alone, wakes included. */
float hsim_surface_water_height(const Surface *surface, float x, float z);

/* The higher of the water and the first ground at or below each point. */
void hsim_surface_sample_points(const Surface *surface, const HsimVec3 *points,
                                HsimSurfaceSample *samples, size_t count);

#endif
