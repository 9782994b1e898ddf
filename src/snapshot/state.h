/* The state block: everything that can affect the future, as fixed-width fields with no pointers
 * and no padding. Saving is a copy of it, and the hash is XXH3 of it. */
#ifndef HSIM_SNAPSHOT_STATE_H
#define HSIM_SNAPSHOT_STATE_H

#include "ai/driver.h"
#include "bike/bike.h"
#include "race/race.h"
#include "snapshot/layout.h"
#include "water/water.h"

#if __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "the state block is little-endian"
#endif

/* The release that first changes the block raises this, and freezes a copy of the old layout. */
#define LAYOUT_VERSION 2

typedef enum WorldOption {
    OPTION_WAKES = 1,
    OPTION_BIKE_CONTACTS = 2,
    OPTION_HOLD_SEA_STATE = 4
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

/* The tables, in the order in which they lie: the name, the struct of a row, its field table, the
 * kind, the number of rows in a world made from `def`, and the part. The trails come last, so that
 * a light save is a prefix of a full one. */
#define STATE_TABLES(X)                                                                            \
    X(world, WorldFields, WORLD_FIELDS, TABLE_SINGLE, 1, HSIM_PART_WORLD)                          \
    X(platforms, PlatformState, hsim_platform_state_fields, TABLE_LIST,                            \
      def->track->platforms.count, HSIM_PART_WORLD)                                                \
    X(race, Race, hsim_race_fields, TABLE_SINGLE, 1, HSIM_PART_RACE)                               \
    X(racers, Racer, hsim_racer_fields, TABLE_PER_BIKE, def->max_bikes, HSIM_PART_RACE)            \
    X(drivers, Driver, hsim_driver_fields, TABLE_PER_BIKE, def->max_bikes, HSIM_PART_RACE)         \
    X(bikes, Bike, hsim_bike_fields, TABLE_PER_BIKE, def->max_bikes, HSIM_PART_BIKES)              \
    X(splashes, Splashes, hsim_splashes_fields, TABLE_SINGLE, 1, HSIM_PART_WAKES)                  \
    X(trails, Trail, hsim_trail_fields, TABLE_PER_BIKE, def->max_bikes, HSIM_PART_WAKES)

#define TABLE_INDEX(name, ...) TABLE_##name,
typedef enum TableIndex {
    STATE_TABLES(TABLE_INDEX) TABLE_COUNT
} TableIndex;

/* A pointer to the first row of each table. */
#define TABLE_POINTER(name, Row, ...) Row *name; /* NOLINT(bugprone-macro-parentheses) */
typedef struct State {
    STATE_TABLES(TABLE_POINTER)
    size_t size;
} State;

extern const Layout hsim_layout;

/* The block of a world made from `def`. With NULL for `bytes`, it gives only the shape. */
StateBlock hsim_state_block(const HsimWorldDef *def, const void *bytes);

/* Where the tables of `shape` lie in `bytes`, which must be aligned for a uint64_t. */
State hsim_state_map(const StateBlock *shape, void *bytes);

#endif
