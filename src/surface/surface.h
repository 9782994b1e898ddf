/* The ride surface: the higher of water and ground. */
#ifndef HSIM_SURFACE_SURFACE_H
#define HSIM_SURFACE_SURFACE_H

#include "ground/ground.h"
#include "water/water.h"

/* Open water holds a slide better than any ground does. */
#define WATER_GRIP 1.4f

typedef struct Surface {
    const Water *water;
    const Ground *ground;
    bool has_ground;
    HsimSimd simd;
} Surface;

/* The water's height alone, wakes included. */
float hsim_surface_water_height(const Surface *surface, float x, float z);
void hsim_surface_water_heights(const Surface *surface, const float *x, const float *z,
                                float *heights, size_t count);

void hsim_surface_sample_water(const Surface *surface, const float *x, const float *z,
                               HsimWaterSample *samples, size_t count);

/* The higher of the water and the first ground at or below each point. */
void hsim_surface_sample_points(const Surface *surface, const HsimVec3 *points,
                                HsimSurfaceSample *samples, size_t count);

/* Water wins a tie. */
static inline bool is_above_water(GroundDrop drop, float water_height)
{
    return drop.triangle != NO_TRIANGLE && drop.height > water_height;
}

static inline float surface_grip(const Surface *surface, GroundDrop drop)
{
    return hsim_material_grip(hsim_ground_material(surface->ground, drop.triangle));
}

#endif
