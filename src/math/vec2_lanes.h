/* The vectors of vec2.h, with one in each lane. */
#ifndef HSIM_MATH_VEC2_LANES_H
#define HSIM_MATH_VEC2_LANES_H

#include "math/lanes_math.h"
#include "math/vec2.h"

typedef struct Vec2Lanes {
    Lanes x, z;
} Vec2Lanes;

/* `v`, seen from above, in every lane. */
LANES_INLINE Vec2Lanes vec2_lanes_of(HsimVec3 v)
{
    return (Vec2Lanes){lanes_of(v.x), lanes_of(v.z)};
}

LANES_INLINE Vec2Lanes vec2_lanes_between(Vec2Lanes from, Vec2Lanes to)
{
    return (Vec2Lanes){to.x - from.x, to.z - from.z};
}

LANES_INLINE Lanes vec2_lanes_dot(Vec2Lanes a, Vec2Lanes b)
{
    return a.x * b.x + a.z * b.z;
}

/* `v` in the frame whose z is `forward` and whose x is to starboard. */
LANES_INLINE Vec2Lanes vec2_lanes_local(Vec2Lanes v, Vec2Lanes forward)
{
    return (Vec2Lanes){v.x * forward.z - v.z * forward.x, vec2_lanes_dot(v, forward)};
}

LANES_INLINE Lanes vec2_lanes_length(Vec2Lanes v)
{
    return lanes_hypot(v.x, v.z);
}

LANES_INLINE Vec2Lanes vec2_lanes_select(Mask mask, Vec2Lanes yes, Vec2Lanes no)
{
    return (Vec2Lanes){lanes_select(mask, yes.x, no.x), lanes_select(mask, yes.z, no.z)};
}

/* `v` scaled to unit length, or +Z if it is too short to have a direction. */
LANES_INLINE Vec2Lanes vec2_lanes_unit(Vec2Lanes v)
{
    const Lanes length = lanes_at_least(vec2_lanes_length(v), LEAST_DIRECTION);
    return vec2_lanes_select(MASK_OF(length > LEAST_DIRECTION),
                             (Vec2Lanes){v.x / length, v.z / length},
                             (Vec2Lanes){lanes_of(0.0f), lanes_of(1.0f)});
}

/* The point at `local` in the frame whose origin is `from` and whose z is `forward`. */
LANES_INLINE Vec2Lanes vec2_lanes_move(Vec2Lanes from, Vec2Lanes forward, Vec2Lanes local)
{
    return (Vec2Lanes){from.x + forward.x * local.z + forward.z * local.x,
                       from.z + forward.z * local.z - forward.x * local.x};
}

#endif
