/* Vectors in double precision. One triangle may span the world, where a float is only good to a
 * millimetre, but the difference of two floats is exact in a double. */
#ifndef HSIM_MATH_VEC3D_H
#define HSIM_MATH_VEC3D_H

#include "math/geometry.h"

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

#endif
