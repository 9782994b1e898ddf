/* Capsules, and where a ray or a capsule meets one triangle. */
#ifndef HSIM_GROUND_SHAPES_H
#define HSIM_GROUND_SHAPES_H

#include "math/geometry.h"

/* One triangle may span the world, where a float is good to a millimetre, so each is worked on in
 * doubles. The difference of two floats is then exact. */
typedef struct Vec3d {
    double x, y, z;
} Vec3d;

static inline Vec3d vec3d_of(HsimVec3 v)
{
    return (Vec3d){(double)v.x, (double)v.y, (double)v.z};
}

static inline HsimVec3 vec3d_narrow(Vec3d v)
{
    return (HsimVec3){(float)v.x, (float)v.y, (float)v.z};
}

static inline Vec3d vec3d_sub(Vec3d a, Vec3d b)
{
    return (Vec3d){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline Vec3d vec3d_scale(Vec3d v, double scale)
{
    return (Vec3d){v.x * scale, v.y * scale, v.z * scale};
}

static inline double vec3d_dot(Vec3d a, Vec3d b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline Vec3d vec3d_cross(Vec3d a, Vec3d b)
{
    return (Vec3d){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline Vec3d vec3d_unit(Vec3d v)
{
    return vec3d_scale(v, 1.0 / sqrt(vec3d_dot(v, v)));
}

/* Along the normal, and as long as twice the area. */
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

/* Whether the Y axis passes through the triangle a, b, c, borders included, and at what y. Two
 * triangles reckon a shared edge from the same two products, so nothing slips between them. */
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

/* A ray, and the shear that lays it along Y: of a point's offset from the origin, the component on
 * axis `along` gives the distance, and the other two, less `lean` times that, give x and z. */
typedef struct Beam {
    float origin[3];
    uint32_t along, across[2];
    double lean[2];
    double stretch; /* Distance for each metre on the axis `along`. */
} Beam;

/* The distance at which the beam meets the triangle, from either side, or a negative number. */
float hsim_beam_distance(const Beam *beam, const Triangle *triangle);

/* All points within `radius` of the line from centre - half_axis to centre + half_axis. */
typedef struct Capsule {
    HsimVec3 centre, half_axis;
    float radius;
} Capsule;

/* How far a capsule must move along `normal` to be clear. */
typedef struct Overlap {
    float depth; /* 0 or less where they are apart. */
    HsimVec3 normal;
    HsimVec3 point;
} Overlap;

/* Replaces `deepest` if the capsule reaches deeper than that into the triangle. */
void hsim_capsule_meet_triangle(const Capsule *capsule, const Triangle *triangle, Overlap *deepest);

/* The overlap of `a` with `b`. Its normal is zero if their axes meet. */
Overlap hsim_capsule_meet_capsule(const Capsule *a, const Capsule *b);

#endif
