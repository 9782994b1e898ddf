/* Vectors as seen from above. */
#ifndef HSIM_MATH_VEC2_H
#define HSIM_MATH_VEC2_H

#include "math/geometry.h"

/* A vector shorter than this has no direction. */
#define LEAST_DIRECTION 1e-6f

typedef struct Vec2 {
    float x, z;
} Vec2;

static inline Vec2 vec2_of(HsimVec3 v)
{
    return (Vec2){v.x, v.z};
}

static inline Vec2 vec2_between(HsimVec3 from, HsimVec3 to)
{
    return (Vec2){to.x - from.x, to.z - from.z};
}

static inline Vec2 vec2_add(Vec2 a, Vec2 b)
{
    return (Vec2){a.x + b.x, a.z + b.z};
}

static inline Vec2 vec2_sub(Vec2 a, Vec2 b)
{
    return (Vec2){a.x - b.x, a.z - b.z};
}

static inline Vec2 vec2_scale(Vec2 v, float scale)
{
    return (Vec2){v.x * scale, v.z * scale};
}

static inline float vec2_length(Vec2 v)
{
    return hypot_f(v.x, v.z);
}

static inline float level_distance(HsimVec3 a, HsimVec3 b)
{
    return vec2_length(vec2_between(a, b));
}

static inline float vec2_dot(Vec2 a, Vec2 b)
{
    return a.x * b.x + a.z * b.z;
}

/* `v` scaled to unit length, or +Z if it is too short to have a direction. */
static inline Vec2 vec2_unit(Vec2 v)
{
    const float length = vec2_length(v);
    return length > LEAST_DIRECTION ? (Vec2){v.x / length, v.z / length} : (Vec2){0.0f, 1.0f};
}

static inline Vec2 vec2_forward(float yaw)
{
    const SinCos heading = sin_cos(yaw);
    return (Vec2){heading.sin, heading.cos};
}

static inline Vec2 vec2_starboard(Vec2 forward)
{
    return (Vec2){forward.z, -forward.x};
}

/* `v` in the frame whose z is `forward` and whose x is to starboard. */
static inline Vec2 vec2_local(Vec2 v, Vec2 forward)
{
    return (Vec2){vec2_dot(v, vec2_starboard(forward)), vec2_dot(v, forward)};
}

/* The change of yaw that turns `forward` toward `v`. */
static inline float vec2_bearing(Vec2 v, Vec2 forward)
{
    const Vec2 local = vec2_local(v, forward);
    return atan2_f(local.x, local.z);
}

static inline HsimVec3 vec2_move(HsimVec3 from, Vec2 direction, float distance)
{
    return (HsimVec3){from.x + direction.x * distance, from.y, from.z + direction.z * distance};
}

#endif
