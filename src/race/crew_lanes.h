/* A crew with one bike in each lane, and the vectors of track/flat.h for them. */
#ifndef HSIM_RACE_CREW_LANES_H
#define HSIM_RACE_CREW_LANES_H

#include "base/lanes_maths.h"
#include "race/driver.h"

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

typedef struct Flats {
    Lanes x, z;
} Flats;

LANES_INLINE Flats flats_between(Flats from, Flats to)
{
    return (Flats){to.x - from.x, to.z - from.z};
}

LANES_INLINE Lanes flats_dot(Flats a, Flats b)
{
    return a.x * b.x + a.z * b.z;
}

/* `v` for one who faces `forward`: x to starboard, z ahead. */
LANES_INLINE Flats flats_local(Flats v, Flats forward)
{
    return (Flats){v.x * forward.z - v.z * forward.x, flats_dot(v, forward)};
}

LANES_INLINE Lanes flats_length(Flats v)
{
    return lanes_hypot(v.x, v.z);
}

LANES_INLINE Flats flats_select(Mask mask, Flats yes, Flats no)
{
    return (Flats){lanes_select(mask, yes.x, no.x), lanes_select(mask, yes.z, no.z)};
}

/* Of unit length; +Z for a vector that is next to nothing. */
LANES_INLINE Flats flats_unit(Flats v)
{
    const Lanes length = lanes_at_least(flats_length(v), LEAST_DIRECTION);
    return flats_select(MASK_OF(length > LEAST_DIRECTION), (Flats){v.x / length, v.z / length},
                        (Flats){lanes_of(0.0f), lanes_of(1.0f)});
}

/* The place that is at `local` for one who stands at `from` and faces `forward`. */
LANES_INLINE Flats flats_move(Flats from, Flats forward, Flats local)
{
    return (Flats){from.x + forward.x * local.z + forward.z * local.x,
                   from.z + forward.z * local.z - forward.x * local.x};
}

#endif
