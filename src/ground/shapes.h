/* Capsules, and where a ray or a capsule meets one triangle. */
#ifndef HSIM_GROUND_SHAPES_H
#define HSIM_GROUND_SHAPES_H

#include "math/vec3d.h"

/* The cross product of two edges. It lies along the normal, and its length is twice the area. */
static inline Vec3d triangle_cross(const Triangle *triangle)
{
    const Vec3d a = vec3d_of(triangle->corners[0]);
    return vec3d_cross(vec3d_sub(vec3d_of(triangle->corners[1]), a),
                       vec3d_sub(vec3d_of(triangle->corners[2]), a));
}

static inline bool triangle_has_area(const Triangle *triangle)
{
    const Vec3d cross = triangle_cross(triangle);
    return vec3d_dot(cross, cross) > 0.0;
}

static inline HsimVec3 triangle_normal(const Triangle *triangle)
{
    return vec3d_narrow(vec3d_unit(triangle_cross(triangle)));
}

/* The same triangle, with its corners in the opposite order if `reverse` is set. */
static inline Triangle triangle_reversed_if(Triangle triangle, bool reverse)
{
    const HsimVec3 *corners = triangle.corners;
    return (Triangle){{corners[0], corners[reverse ? 2 : 1], corners[reverse ? 1 : 2]},
                      triangle.material,
                      triangle.inside_out != reverse};
}

static inline Triangle triangle_facing_out(Triangle triangle)
{
    return triangle_reversed_if(triangle, triangle.inside_out);
}

/* Whether the Y axis passes through the triangle a, b, c, borders included, and at what y. Two
 * triangles evaluate a shared edge from the same two products, so nothing slips between them. */
static inline bool crosses_y_axis(Vec3d a, Vec3d b, Vec3d c, double *y)
{
    const double weight_a = b.z * c.x - b.x * c.z;
    const double weight_b = c.z * a.x - c.x * a.z;
    const double weight_c = a.z * b.x - a.x * b.z;
    const double total = weight_a + weight_b + weight_c;
    if (!(weight_a >= 0.0 && weight_b >= 0.0 && weight_c >= 0.0 && total > 0.0))
        return false;
    *y = a.y + (weight_b * (b.y - a.y) + weight_c * (c.y - a.y)) / total;
    return true;
}

/* A ray, with the shear that maps it onto the Y axis for a watertight triangle test. A point at
 * offset p from the origin maps to
 *
 *     x = p[across[0]] - shear[0] p[along],  y = scale p[along],
 *     z = p[across[1]] - shear[1] p[along]
 */
typedef struct ShearedRay {
    float origin[3];
    uint32_t along, across[2];
    double shear[2];
    double scale; /* Distance for each metre on the axis `along`. */
} ShearedRay;

/* The distance at which the ray meets the triangle, from either side, or a negative number. */
float hsim_ray_triangle_distance(const ShearedRay *sheared, const Triangle *triangle);

/* All points within `radius` of the line from centre - half_axis to centre + half_axis. */
typedef struct Capsule {
    HsimVec3 centre, half_axis;
    float radius;
} Capsule;

/* How far a capsule must move along `normal` to be clear. */
typedef struct Penetration {
    float depth; /* 0 or less where they are apart. */
    HsimVec3 normal;
    HsimVec3 point;
    HsimMaterial material; /* Set by a query of the ground. */
} Penetration;

/* Replaces `deepest` if the capsule reaches deeper than that into the triangle. */
void hsim_capsule_triangle_overlap(const Capsule *capsule, const Triangle *triangle,
                                   Penetration *deepest);

/* The overlap of `a` with `b`. Its normal is zero if their axes meet. */
Penetration hsim_capsule_overlap(const Capsule *a, const Capsule *b);

/* The sphere casts below move a sphere's centre along a ray. Each gives a hit whose position is the
 * point that is touched. If the sphere overlaps the shape at its start, the hit's distance is minus
 * the depth. The least distance is thus the deepest overlap, or else the first touch. */
typedef struct SphereCast {
    Vec3d origin, heading; /* The heading is of unit length. */
    double radius;
} SphereCast;

static inline SphereCast sphere_cast_of(const HsimRay *ray, float radius)
{
    return (SphereCast){vec3d_of(ray->origin), vec3d_unit(vec3d_of(ray->direction)),
                        (double)radius};
}

/* These two take no account of the ray's length. The radius may be 0 for a capsule. */
HsimRayHit hsim_sphere_cast_triangle(const SphereCast *cast, const Triangle *triangle);
HsimRayHit hsim_sphere_cast_capsule(const SphereCast *cast, const Capsule *capsule);

#endif
