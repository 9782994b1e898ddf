/* Vectors as seen from above. */
#ifndef HSIM_TRACK_FLAT_H
#define HSIM_TRACK_FLAT_H

#include "base/geometry.h"

/* A shorter vector points nowhere. */
#define LEAST_DIRECTION 1e-6f

typedef struct Flat {
    float x, z;
} Flat;

static inline Flat flat_of(HsimVec3 v)
{
    return (Flat){v.x, v.z};
}

static inline Flat flat_between(HsimVec3 from, HsimVec3 to)
{
    return (Flat){to.x - from.x, to.z - from.z};
}

static inline float flat_length(Flat v)
{
    return hypot_f(v.x, v.z);
}

static inline float flat_dot(Flat a, Flat b)
{
    return a.x * b.x + a.z * b.z;
}

/* Of unit length; +Z for a vector that is next to nothing. */
static inline Flat flat_unit(Flat v)
{
    const float length = flat_length(v);
    return length > LEAST_DIRECTION ? (Flat){v.x / length, v.z / length} : (Flat){0.0f, 1.0f};
}

static inline Flat flat_forward(float yaw)
{
    const SinCos heading = sin_cos(yaw);
    return (Flat){heading.sin, heading.cos};
}

static inline Flat flat_starboard(Flat forward)
{
    return (Flat){forward.z, -forward.x};
}

/* `v` for one who faces `forward`: x to starboard, z ahead. */
static inline Flat flat_local(Flat v, Flat forward)
{
    return (Flat){flat_dot(v, flat_starboard(forward)), flat_dot(v, forward)};
}

/* The change of yaw that turns `forward` toward `v`. */
static inline float flat_bearing(Flat v, Flat forward)
{
    const Flat local = flat_local(v, forward);
    return atan2_f(local.x, local.z);
}

static inline HsimVec3 flat_move(HsimVec3 from, Flat direction, float distance)
{
    return (HsimVec3){from.x + direction.x * distance, from.y, from.z + direction.z * distance};
}

#endif
