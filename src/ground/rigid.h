/* Rigid ground that can move. Its triangles are indexed once, in its own frame, and each query is
 * carried into that frame. */
#ifndef HSIM_GROUND_RIGID_H
#define HSIM_GROUND_RIGID_H

#include "base/memory.h"
#include "ground/ground.h"
#include "math/quat.h"

typedef struct RigidShape {
    Ground *ground;
    Box bounds;
    float radius; /* No corner is farther from the origin. */
    bool closed;  /* Whether the triangles enclose a volume, with no hole. */
} RigidShape;

/* `triangles` holds Triangle items, as for hsim_ground_create(), and gives the allocator. */
HsimStatus hsim_rigid_shape_make(RigidShape *shape, const Buffer *triangles, HsimError *error);

/* A shape at one instant. */
typedef struct PosedShape {
    const RigidShape *shape;
    HsimVec3 position;
    Axes axes;
    HsimVec3 velocity, angular_velocity; /* Of its origin, and about it. */
} PosedShape;

static inline PosedShape posed_at_rest(const RigidShape *shape, RigidTransform transform)
{
    return (PosedShape){
        .shape = shape, .position = transform.position, .axes = quat_axes(transform.rotation)};
}

/* Where a capsule reaches into the ground, and how that point of the ground is moving. */
typedef struct GroundContact {
    Penetration overlap;
    HsimVec3 velocity;
    bool on_moving_ground;
} GroundContact;

/* A box in world space that holds the shape. */
Box hsim_posed_bounds(const PosedShape *posed);

/* As hsim_ground_cast_sphere(). */
HsimRayHit hsim_posed_cast(const PosedShape *posed, HsimSimd simd, const HsimRay *ray,
                           float radius);

/* Replaces `deepest` if the capsule reaches deeper than that into the shape. */
void hsim_posed_overlap(const PosedShape *posed, HsimSimd simd, const Capsule *capsule,
                        GroundContact *deepest);

#define EXIT_COUNT 6

/* Whether `point` is inside a closed shape. If so, `exits` gets the ray from it to the nearest face
 * in each direction of the shape's own axes. Their directions have unit length. One that found
 * no way out has a length of FLT_MAX. */
bool hsim_posed_encloses(const PosedShape *posed, HsimSimd simd, HsimVec3 point,
                         HsimRay exits[EXIT_COUNT]);

#endif
