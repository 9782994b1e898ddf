/* Solid ground: immutable triangles, indexed for rays and contacts. */
#ifndef HSIM_GROUND_GROUND_H
#define HSIM_GROUND_GROUND_H

#include "ground/shapes.h"

/* This exceeds the rounding error of a float anywhere in the world. */
#define BOX_MARGIN_M (1.0f / 64.0f)

typedef struct Ground Ground;

/* There may be no triangles. Each must have an area and lie within the world's limit, and they
 * number no more than HSIM_MAX_TRIANGLES. */
Ground *hsim_ground_create(const Triangle *triangles, size_t count, const HsimAllocator *allocator,
                           HsimError *error);
void hsim_ground_destroy(Ground *ground, const HsimAllocator *allocator);

typedef struct GroundInfo {
    Box bounds; /* All zero with no triangles. */
    size_t bytes;
} GroundInfo;

GroundInfo hsim_ground_info(const Ground *ground);

/* Does the work of hsim_track_triangles(). */
uint32_t hsim_ground_triangles(const Ground *ground, HsimTriangle *triangles, uint32_t capacity);

float hsim_material_grip(HsimMaterial material);

/* False only if no ground lies in `box`; true only if the box around some triangle meets it. */
bool hsim_ground_near(const Ground *ground, HsimSimd simd, const Box *box);
/* A far quicker test, which makes only the first of those promises. */
bool hsim_ground_may_be_near(const Ground *ground, const Box *box);

#define NO_TRIANGLE UINT32_MAX

typedef struct GroundHit {
    float height;
    uint32_t triangle; /* NO_TRIANGLE for a miss. */
} GroundHit;

/* A ray that runs from `top` down to `bottom`, both included. */
typedef struct VerticalRay {
    float x, z, top, bottom;
} VerticalRay;

/* Finds the highest ground on each ray, ignoring vertical faces. A batch is quicker than single
 * casts. */
void hsim_ground_cast_down_all(const Ground *ground, HsimSimd simd, const VerticalRay *rays,
                               GroundHit *hits, size_t count);
GroundHit hsim_ground_cast_down(const Ground *ground, HsimSimd simd, HsimVec3 from, float bottom);
HsimMaterial hsim_ground_material(const Ground *ground, uint32_t triangle);
/* Of unit length, and never pointing down. */
HsimVec3 hsim_ground_normal(const Ground *ground, uint32_t triangle);

/* The first ground along each ray. Origins lie within twice the world's limit, and directions are
 * finite and not zero. */
void hsim_ground_cast_all(const Ground *ground, HsimSimd simd, const HsimRay *rays,
                          HsimRayHit *hits, size_t count);
HsimRayHit hsim_ground_cast(const Ground *ground, HsimSimd simd, const HsimRay *ray);
/* The same, without the stall of copying a hit that has just been written. */
void hsim_ground_cast_to(const Ground *ground, HsimSimd simd, const HsimRay *ray, HsimRayHit *hit);

/* A sphere cast as in ground/shapes.h, or hsim_ground_cast() if the radius is 0. */
HsimRayHit hsim_ground_cast_sphere(const Ground *ground, HsimSimd simd, const HsimRay *ray,
                                   float radius);

/* Where the capsule reaches deepest into the ground. An axis that passes through a face is sent
 * back to the side that its centre is on. */
Penetration hsim_ground_overlap(const Ground *ground, HsimSimd simd, const Capsule *capsule);
/* Whether that overlap has any depth, which is quicker to find. */
bool hsim_ground_touches(const Ground *ground, HsimSimd simd, const Capsule *capsule);

#endif
