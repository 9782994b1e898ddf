#include "snapshot/state.h"

static const Field WORLD[] = {
    FIELD(WorldFields, tick, 0, HSIM_MAX_TICK),
    FIELD(WorldFields, seed, 0, UINT64_MAX),
    FIELD(WorldFields, options, 0, OPTION_WAKES | OPTION_BIKE_CONTACTS | OPTION_HOLD_SEA_STATE),
    FIELD(WorldFields, generation, 0, MAX_GENERATION),
    FIELD_NESTED(WorldFields, weather, hsim_weather_fields),
};
static const FieldTable WORLD_FIELDS = FIELD_TABLE(WorldFields, WORLD);

#define DESCRIBE(name, Row, fields, kind, rows, part)                                              \
    &(const Table){#name, &(fields), kind, part, NULL},
static const Table *const TABLES[] = {STATE_TABLES(DESCRIBE)};

const Layout hsim_layout = {LAYOUT_VERSION, TABLES, TABLE_COUNT, TABLE_bikes};

#define CHECK_ALIGNMENT(name, Row, ...)                                                            \
    _Static_assert(TABLE_##name == 0 || _Alignof(Row) == sizeof(uint32_t),                         \
                   "the tables must lie end to end with no padding");
STATE_TABLES(CHECK_ALIGNMENT)
_Static_assert(TABLE_COUNT <= MAX_TABLES, "a save's header has a count for every table");
_Static_assert(offsetof(WorldFields, tick) == 0 && offsetof(Bike, id) == 0, "as in every layout");

StateBlock hsim_state_block(const HsimWorldDef *def, const void *bytes)
{
#define COUNT_ROWS(name, Row, fields, kind, rows, part) (uint16_t)(rows),
    const uint16_t rows[] = {STATE_TABLES(COUNT_ROWS)};
    return hsim_block_make(&hsim_layout, bytes, rows);
}

State hsim_state_map(const StateBlock *shape, void *bytes)
{
#define POINT_AT(name, Row, ...) .name = (Row *)((uint8_t *)bytes + shape->offsets[TABLE_##name]),
    return (State){STATE_TABLES(POINT_AT).size = block_size(shape)};
}
