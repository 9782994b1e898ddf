/* The ride surface: the higher of water and ground. The layers above reach both through it. */
#ifndef HSIM_SURFACE_SURFACE_H
#define HSIM_SURFACE_SURFACE_H

#include "surface/moving.h"

/* Open water holds a slide better than any ground does. */
#define WATER_GRIP 1.4f

typedef struct Surface {
    const Water *water;   /* NULL while a track is being built, when only the ground is queried. */
    const Ground *ground; /* The fixed ground. */
    bool has_ground;      /* Fixed or moving. */
    HsimSimd simd;
    /* The same surface without its moving ground, or NULL if it has none. */
    const struct Surface *fixed;
    MovingGround moving;
} Surface;

/* `fixed` has no moving ground, and must outlive the result. */
Surface hsim_surface_with_moving(const Surface *fixed, MovingGround moving);

/* Room for surface_cached(). */
typedef struct CachedSurface {
    Surface surface;
    FloatCache cache;
} CachedSurface;

/* For a run of queries during which the water does not change. They give the same bits, but do not
 * pose a float again and again. */
static inline const Surface *surface_cached(const Surface *surface, CachedSurface *room)
{
    if (!surface->moving.floats)
        return surface;
    room->surface = *surface;
    room->surface.moving.cache = &room->cache;
    room->cache.filled = 0;
    return &room->surface;
}

/* The box round all of the ground. It is all zero if there is none. */
Box hsim_surface_bounds(const Surface *surface);

/* The water's height alone, wakes included. */
float hsim_surface_water_height(const Surface *surface, float x, float z);
void hsim_surface_water_heights(const Surface *surface, const float *x, const float *z,
                                float *heights, size_t count);

/* `velocities` may be NULL. */
void hsim_surface_sample_water(const Surface *surface, const float *x, const float *z,
                               HsimWaterSample *samples, HsimVec3 *velocities, size_t count);

/* The higher of the water and the first ground at or below each point. */
void hsim_surface_sample_points(const Surface *surface, const HsimVec3 *points,
                                HsimSurfaceSample *samples, size_t count);

/* Replaces `sample` with any moving ground on the ray that is higher, and `material` with that
 * ground's. Returns whether it did. */
bool hsim_surface_raise_to_moving(const Surface *surface, const VerticalRay *ray,
                                  HsimSurfaceSample *sample, HsimMaterial *material);

/* The queries of ground/ground.h, against all of the surface's solid ground. Where fixed and moving
 * ground tie, the fixed ground wins. */
static inline HsimRayHit surface_cast(const Surface *surface, const HsimRay *ray)
{
    HsimRayHit hit = hsim_ground_cast(surface->ground, surface->simd, ray);
    if (surface->fixed)
        hsim_moving_cast(&surface->moving, ray, &hit);
    return hit;
}

static inline void surface_cast_to(const Surface *surface, const HsimRay *ray, HsimRayHit *hit)
{
    hsim_ground_cast_to(surface->ground, surface->simd, ray, hit);
    if (surface->fixed)
        hsim_moving_cast(&surface->moving, ray, hit);
}

void hsim_surface_cast_all(const Surface *surface, const HsimRay *rays, HsimRayHit *hits,
                           size_t count);

/* Moving triangles have no ids, so a hit on one names this plus its material. */
#define MOVING_TRIANGLE 0x80000000u

GroundHit hsim_surface_cast_down_moving(const Surface *surface, HsimVec3 from, float bottom);

static inline GroundHit surface_cast_down(const Surface *surface, HsimVec3 from, float bottom)
{
    return surface->fixed ? hsim_surface_cast_down_moving(surface, from, bottom)
                          : hsim_ground_cast_down(surface->ground, surface->simd, from, bottom);
}

static inline GroundContact surface_contact(const Surface *surface, const Capsule *capsule)
{
    GroundContact contact = {.overlap =
                                 hsim_ground_overlap(surface->ground, surface->simd, capsule)};
    if (surface->fixed)
        hsim_moving_overlap(&surface->moving, capsule, &contact);
    return contact;
}

static inline Penetration surface_overlap(const Surface *surface, const Capsule *capsule)
{
    return surface_contact(surface, capsule).overlap;
}

static inline bool surface_touches(const Surface *surface, const Capsule *capsule)
{
    if (hsim_ground_touches(surface->ground, surface->simd, capsule))
        return true;
    GroundContact contact = {0};
    if (surface->fixed)
        hsim_moving_overlap(&surface->moving, capsule, &contact);
    return contact.overlap.depth > 0.0f;
}

/* False only if no ground lies in `box`, and no platform has passed through it in the last tick. */
static inline bool surface_has_ground_in(const Surface *surface, const Box *box)
{
    return hsim_ground_near(surface->ground, surface->simd, box) ||
           (surface->fixed && moving_is_near(&surface->moving, box));
}

/* The same, but far quicker and more often true. */
static inline bool surface_may_have_ground_in(const Surface *surface, const Box *box)
{
    return hsim_ground_may_be_near(surface->ground, box) ||
           (surface->fixed && moving_is_near(&surface->moving, box));
}

/* Water wins a tie. */
static inline bool is_above_water(GroundHit hit, float water_height)
{
    return hit.triangle != NO_TRIANGLE && hit.height > water_height;
}

static inline HsimMaterial surface_material(const Surface *surface, GroundHit hit)
{
    return hit.triangle & MOVING_TRIANGLE ? (HsimMaterial)(hit.triangle - MOVING_TRIANGLE)
                                          : hsim_ground_material(surface->ground, hit.triangle);
}

static inline float surface_grip(const Surface *surface, GroundHit hit)
{
    return hsim_material_grip(surface_material(surface, hit));
}

#endif
