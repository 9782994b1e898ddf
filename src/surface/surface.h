/* The ride surface: the higher of water and ground. The layers above reach both through it. */
#ifndef HSIM_SURFACE_SURFACE_H
#define HSIM_SURFACE_SURFACE_H

#include "ground/ground.h"
#include "water/water.h"

/* Open water holds a slide better than any ground does. */
#define WATER_GRIP 1.4f

typedef struct Surface {
    const Water *water; /* NULL while a track is being built, when only the ground is queried. */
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

/* The queries of ground/ground.h, against all of the surface's solid ground. */
static inline HsimRayHit surface_cast(const Surface *surface, const HsimRay *ray)
{
    return hsim_ground_cast(surface->ground, surface->simd, ray);
}

static inline void surface_cast_all(const Surface *surface, const HsimRay *rays, HsimRayHit *hits,
                                    size_t count)
{
    hsim_ground_cast_all(surface->ground, surface->simd, rays, hits, count);
}

static inline GroundHit surface_cast_down(const Surface *surface, HsimVec3 from, float bottom)
{
    return hsim_ground_cast_down(surface->ground, surface->simd, from, bottom);
}

static inline Penetration surface_overlap(const Surface *surface, const Capsule *capsule)
{
    return hsim_ground_overlap(surface->ground, surface->simd, capsule);
}

static inline bool surface_has_ground_in(const Surface *surface, const Box *box)
{
    return hsim_ground_near(surface->ground, surface->simd, box);
}

/* Water wins a tie. */
static inline bool is_above_water(GroundHit hit, float water_height)
{
    return hit.triangle != NO_TRIANGLE && hit.height > water_height;
}

static inline float surface_grip(const Surface *surface, GroundHit hit)
{
    return hsim_material_grip(hsim_ground_material(surface->ground, hit.triangle));
}

#endif
