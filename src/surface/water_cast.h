/* Rays and sphere casts against the water. */
#ifndef HSIM_SURFACE_WATER_CAST_H
#define HSIM_SURFACE_WATER_CAST_H

#include "surface/surface.h"
#include "water/bounds.h"

/* A sphere cast as in ground/shapes.h, or a ray if the radius is 0. An overlap's depth is measured
 * straight up. `bounds` are those of the surface's water. */
HsimRayHit hsim_surface_cast_water(const Surface *surface, const WaterBounds *bounds,
                                   const HsimRay *ray, float radius);

#endif
