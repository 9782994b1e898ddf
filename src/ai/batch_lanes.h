/* A crew with one bike in each lane, and the vectors of track/flat.h for them. */
#ifndef HSIM_AI_BATCH_LANES_H
#define HSIM_AI_BATCH_LANES_H

#include "ai/driver.h"
#include "math/lanes_math.h"

/* Spare lanes repeat the last bike. */
typedef struct Seats {
    IntLanes index; /* In the crew. */
    IntLanes slot;
} Seats;

LANES_INLINE Seats seat_crew(const Crew *crew, uint32_t first)
{
    int32_t indices[LANE_COUNT], slots[LANE_COUNT];
    UNROLLED
    for (uint32_t lane = 0; lane < LANE_COUNT; lane++) {
        indices[lane] = (int32_t)min_size(first + lane, crew->count - 1);
        slots[lane] = (int32_t)crew->slots[indices[lane]];
    }
    return (Seats){ints_load(indices), ints_load(slots)};
}

typedef struct Vec2Lanes {
    Lanes x, z;
} Vec2Lanes;

LANES_INLINE Vec2Lanes vec2_lanes_between(Vec2Lanes from, Vec2Lanes to)
{
    return (Vec2Lanes){to.x - from.x, to.z - from.z};
}

LANES_INLINE Lanes vec2_lanes_dot(Vec2Lanes a, Vec2Lanes b)
{
    return a.x * b.x + a.z * b.z;
}

/* `v` for one who faces `forward`: x to starboard, z ahead. */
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

/* Of unit length; +Z for a vector that is next to nothing. */
LANES_INLINE Vec2Lanes vec2_lanes_unit(Vec2Lanes v)
{
    const Lanes length = lanes_at_least(vec2_lanes_length(v), LEAST_DIRECTION);
    return vec2_lanes_select(MASK_OF(length > LEAST_DIRECTION),
                             (Vec2Lanes){v.x / length, v.z / length},
                             (Vec2Lanes){lanes_of(0.0f), lanes_of(1.0f)});
}

/* The place that is at `local` for one who stands at `from` and faces `forward`. */
LANES_INLINE Vec2Lanes vec2_lanes_move(Vec2Lanes from, Vec2Lanes forward, Vec2Lanes local)
{
    return (Vec2Lanes){from.x + forward.x * local.z + forward.z * local.x,
                       from.z + forward.z * local.z - forward.x * local.x};
}

#endif
