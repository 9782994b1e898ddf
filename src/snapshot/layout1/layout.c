#include "snapshot/layout1/layout.h"

typedef struct Layout1SeaState {
    float beaufort;
    float swell_scale;
    float chop_scale;
    float steepness;
} Layout1SeaState;

static const Field SEA_STATE_FIELDS[] = {
    FIELD(Layout1SeaState, beaufort, 0, 12),
    FIELD(Layout1SeaState, swell_scale, 0, 8),
    FIELD(Layout1SeaState, chop_scale, 0, 6),
    FIELD(Layout1SeaState, steepness, 0, 1.5),
};
static const FieldTable SEA_STATE = FIELD_TABLE(Layout1SeaState, SEA_STATE_FIELDS);

typedef struct Layout1Weather {
    Layout1SeaState from;
    Layout1SeaState to;
    uint32_t elapsed_ticks;
    uint32_t duration_ticks;
} Layout1Weather;

static const Field WEATHER_FIELDS[] = {
    FIELD_NESTED(Layout1Weather, from, SEA_STATE),
    FIELD_NESTED(Layout1Weather, to, SEA_STATE),
    FIELD(Layout1Weather, elapsed_ticks, 0, 864000),
    FIELD(Layout1Weather, duration_ticks, 0, 864000),
};
static const FieldTable WEATHER = FIELD_TABLE(Layout1Weather, WEATHER_FIELDS);

typedef struct Layout1World {
    uint64_t tick;
    uint64_t seed;
    uint32_t options;
    uint32_t generation;
    Layout1Weather weather;
} Layout1World;

static const Field WORLD_FIELDS[] = {
    FIELD(Layout1World, tick, 0, 0x1p40),         FIELD(Layout1World, seed, 0, UINT64_MAX),
    FIELD(Layout1World, options, 0, 3),           FIELD(Layout1World, generation, 0, 0xFFFFFF),
    FIELD_NESTED(Layout1World, weather, WEATHER),
};
static const FieldTable WORLD = FIELD_TABLE(Layout1World, WORLD_FIELDS);

static const Table WORLD_TABLE = {"world", &WORLD, TABLE_SINGLE, HSIM_PART_WORLD, NULL};

static const Table *const TABLES[] = {
    &WORLD_TABLE,        &hsim_layout1_race,     &hsim_layout1_racers,
    &hsim_layout1_bikes, &hsim_layout1_splashes, &hsim_layout1_trails,
};

const Layout hsim_layout1 = {
    .version = 1, .tables = TABLES, .table_count = COUNT_OF(TABLES), .bike_table = 3};
