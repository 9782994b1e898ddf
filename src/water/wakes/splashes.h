/* The rings that spread from hard landings. Part of the state block. */
#ifndef HSIM_WATER_WAKES_SPLASHES_H
#define HSIM_WATER_WAKES_SPLASHES_H

#include "schema/fields.h"
#include "water/wakes/makers.h"

typedef struct SplashRing {
    float x, z;
    float amplitude;  /* 0 in a free slot. */
    float age;        /* Water seconds. */
    uint32_t made_by; /* 1 + the slot of its bike, or 0 if that has left the world. */
} SplashRing;

/* By its bits, which is the quickest way past the free slots of every tick. */
static inline bool ring_is_live(const SplashRing *ring)
{
    return float_bits(ring->amplitude) << 1 != 0;
}

/* The slot of a ring's bike, or NO_OWNER. */
static inline int32_t ring_maker(const SplashRing *ring)
{
    return (int32_t)ring->made_by - 1;
}

typedef struct Splashes {
    SplashRing rings[HSIM_MAX_RINGS];
} Splashes;

extern const FieldTable hsim_splashes_fields;

#endif
