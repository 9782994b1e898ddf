/* Quaternions, and the rigid transforms that they are part of. */
#ifndef HSIM_MATH_QUAT_H
#define HSIM_MATH_QUAT_H

#include "math/vec3d.h"

#define QUAT_IDENTITY ((HsimQuat){0.0f, 0.0f, 0.0f, 1.0f})

/* A rotation, and then a translation. */
typedef struct RigidTransform {
    HsimVec3 position;
    HsimQuat rotation;
} RigidTransform;

/* `q` may have any length but zero. */
static inline HsimQuat quat_unit(HsimQuat q)
{
    const Vec3d v = {(double)q.x, (double)q.y, (double)q.z};
    const double w = (double)q.w;
    const double length = sqrt(vec3d_dot(v, v) + w * w);
    const HsimVec3 unit = vec3d_narrow(vec3d_scale(v, 1.0 / length));
    return (HsimQuat){unit.x, unit.y, unit.z, (float)(w / length)};
}

/* The rotation `b`, and then `a`. */
static inline HsimQuat quat_mul(HsimQuat a, HsimQuat b)
{
    return (HsimQuat){(a.w * b.x + a.x * b.w) + (a.y * b.z - a.z * b.y),
                      (a.w * b.y + a.y * b.w) + (a.z * b.x - a.x * b.z),
                      (a.w * b.z + a.z * b.w) + (a.x * b.y - a.y * b.x),
                      a.w * b.w - (a.x * b.x + a.y * b.y + a.z * b.z)};
}

/* A rotation vector lies along the axis, and its length is the angle. */
static inline HsimQuat quat_from_rotation_vector(HsimVec3 turn)
{
    const float angle = vec_length(turn);
    if (angle < NEGLIGIBLE)
        return QUAT_IDENTITY;
    const SinCos half = sin_cos(0.5f * angle);
    const HsimVec3 v = vec_scale(turn, half.sin / angle);
    return (HsimQuat){v.x, v.y, v.z, half.cos};
}

/* The rotation vector of the shortest turn between two unit quaternions, on world axes. */
static inline HsimVec3 rotation_vector_between(HsimQuat from, HsimQuat to)
{
    const HsimQuat turn = quat_mul(to, (HsimQuat){-from.x, -from.y, -from.z, from.w});
    const HsimVec3 v = {turn.x, turn.y, turn.z};
    const float half_sin = vec_length(v);
    if (half_sin < NEGLIGIBLE)
        return (HsimVec3){0};
    const float angle = 2.0f * atan2_f(half_sin, fabsf(turn.w));
    return vec_scale(v, (turn.w < 0.0f ? -angle : angle) / half_sin);
}

#endif
