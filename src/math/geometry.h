/* Vectors, rotations, boxes and triangles. */
#ifndef HSIM_MATH_GEOMETRY_H
#define HSIM_MATH_GEOMETRY_H

#include <hoversim.h>

#include "math/scalar.h"

/* A piece of solid ground, in world space. */
typedef struct Triangle {
    HsimVec3 corners[3];
    uint16_t material; /* An HsimMaterial. */
    /* 1 if the corners run clockwise as seen from outside. Their order is part of a track's hash,
     * so it is only put right for drawing. */
    uint16_t inside_out;
} Triangle;

typedef struct Box {
    HsimVec3 min, max;
} Box;

/* Where a rotation takes the X, Y and Z axes. */
typedef struct Axes {
    HsimVec3 x, y, z;
} Axes;

static inline HsimVec3 vec_add(HsimVec3 a, HsimVec3 b)
{
    return (HsimVec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline HsimVec3 vec_sub(HsimVec3 a, HsimVec3 b)
{
    return (HsimVec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline HsimVec3 vec_scale(HsimVec3 v, float scale)
{
    return (HsimVec3){v.x * scale, v.y * scale, v.z * scale};
}

/* a + b * scale */
static inline HsimVec3 vec_add_scaled(HsimVec3 a, HsimVec3 b, float scale)
{
    return vec_add(a, vec_scale(b, scale));
}

static inline HsimVec3 vec_lerp(HsimVec3 a, HsimVec3 b, float share)
{
    return vec_add_scaled(a, vec_sub(b, a), share);
}

static inline float vec_dot(HsimVec3 a, HsimVec3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline HsimVec3 vec_cross(HsimVec3 a, HsimVec3 b)
{
    return (HsimVec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline float vec_length(HsimVec3 v)
{
    return sqrtf(vec_dot(v, v));
}

static inline HsimVec3 vec_min(HsimVec3 a, HsimVec3 b)
{
    return (HsimVec3){min_f(a.x, b.x), min_f(a.y, b.y), min_f(a.z, b.z)};
}

static inline HsimVec3 vec_max(HsimVec3 a, HsimVec3 b)
{
    return (HsimVec3){max_f(a.x, b.x), max_f(a.y, b.y), max_f(a.z, b.z)};
}

/* Each component into [-limit, limit]. */
static inline HsimVec3 vec_clamp(HsimVec3 v, float limit)
{
    return (HsimVec3){clamp_f(v.x, -limit, limit), clamp_f(v.y, -limit, limit),
                      clamp_f(v.z, -limit, limit)};
}

/* Whether each component is in [-limit, limit], which NaN is not. */
static inline bool vec_within(HsimVec3 v, float limit)
{
    return fabsf(v.x) <= limit && fabsf(v.y) <= limit && fabsf(v.z) <= limit;
}

/* Inside out, so that it meets nothing and joins as nothing. Far from overflow when scaled. */
#define EMPTY_BOX ((Box){{1e9f, 1e9f, 1e9f}, {-1e9f, -1e9f, -1e9f}})

static inline Box box_between(HsimVec3 a, HsimVec3 b)
{
    return (Box){vec_min(a, b), vec_max(a, b)};
}

static inline Box box_join(Box a, Box b)
{
    return (Box){vec_min(a.min, b.min), vec_max(a.max, b.max)};
}

static inline Box box_widen(Box box, HsimVec3 margin)
{
    return (Box){vec_sub(box.min, margin), vec_add(box.max, margin)};
}

static inline bool boxes_meet(const Box *a, const Box *b)
{
    return a->min.y <= b->max.y && b->min.y <= a->max.y && a->min.x <= b->max.x &&
           b->min.x <= a->max.x && a->min.z <= b->max.z && b->min.z <= a->max.z;
}

static inline Box triangle_box(const Triangle *triangle)
{
    const HsimVec3 *corners = triangle->corners;
    return box_join(box_between(corners[0], corners[1]), (Box){corners[2], corners[2]});
}

/* The upward unit normal of a surface that rises so much per metre along X and Z. */
static inline HsimVec3 normal_of_slope(float slope_x, float slope_z)
{
    const float y = 1.0f / sqrtf(1.0f + slope_x * slope_x + slope_z * slope_z);
    return (HsimVec3){-slope_x * y, y, -slope_z * y};
}

static inline HsimQuat quat_from_yaw(float yaw)
{
    const SinCos half = sin_cos(0.5f * yaw);
    return (HsimQuat){0.0f, half.sin, 0.0f, half.cos};
}

/* `q` must be of unit length. */
static inline Axes quat_axes(HsimQuat q)
{
    return (Axes){
        {1.0f - 2.0f * (q.y * q.y + q.z * q.z), 2.0f * (q.x * q.y + q.z * q.w),
         2.0f * (q.x * q.z - q.y * q.w)},
        {2.0f * (q.x * q.y - q.z * q.w), 1.0f - 2.0f * (q.x * q.x + q.z * q.z),
         2.0f * (q.y * q.z + q.x * q.w)},
        {2.0f * (q.x * q.z + q.y * q.w), 2.0f * (q.y * q.z - q.x * q.w),
         1.0f - 2.0f * (q.x * q.x + q.y * q.y)},
    };
}

static inline HsimVec3 axes_to_world(const Axes *axes, HsimVec3 v)
{
    return vec_add_scaled(vec_add_scaled(vec_scale(axes->x, v.x), axes->y, v.y), axes->z, v.z);
}

static inline HsimVec3 axes_to_local(const Axes *axes, HsimVec3 v)
{
    return (HsimVec3){vec_dot(axes->x, v), vec_dot(axes->y, v), vec_dot(axes->z, v)};
}

/* The largest angle that a caller may pass: beyond it a float no longer places it well. */
#define MAX_ANGLE_RAD 1000.0f

/* Ry(yaw) Rx(pitch) Rz(roll) */
static inline HsimQuat quat_from_attitude(float yaw, float pitch, float roll)
{
    const SinCos y = sin_cos(0.5f * yaw);
    const SinCos p = sin_cos(0.5f * pitch);
    const SinCos r = sin_cos(0.5f * roll);
    return (HsimQuat){y.cos * p.sin * r.cos + y.sin * p.cos * r.sin,
                      y.sin * p.cos * r.cos - y.cos * p.sin * r.sin,
                      y.cos * p.cos * r.sin - y.sin * p.sin * r.cos,
                      y.cos * p.cos * r.cos + y.sin * p.sin * r.sin};
}

#endif
