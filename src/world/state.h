/* The state block: everything that can affect the future, as fixed-width fields with no pointers
 * and no padding. Saving is a copy of it, and the hash is XXH3 of it. */
#ifndef HSIM_WORLD_STATE_H
#define HSIM_WORLD_STATE_H

#include "bike/bike.h"
#include "race/race.h"
#include "water/water.h"

#if __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "the state block is little-endian"
#endif

typedef enum WorldOption {
    OPTION_WAKES = 1,
    OPTION_BIKE_CONTACTS = 2
} WorldOption;

/* Generations run from 1 to this and then start again. */
#define MAX_GENERATION (UINT32_MAX >> SLOT_BITS)

typedef struct WorldFields {
    uint64_t tick;
    uint64_t seed;
    uint32_t options;
    uint32_t generation; /* Of the newest bike. */
    Weather weather;
} WorldFields;

extern const FieldTable hsim_world_fields;

/* The tables of one block, in the order in which they lie. The plural ones are indexed by slot. */
typedef struct State {
    WorldFields *world;
    Race *race;
    Racer *racers;
    Bike *bikes;
    Splashes *splashes;
    Trail *trails; /* Last, so that a save without them is a prefix. */
    size_t size;
} State;

size_t hsim_state_size(uint32_t max_bikes);
/* Where the tables lie in `block`, which must be aligned for a uint64_t. */
State hsim_state_map(void *block, uint32_t max_bikes);

#endif
