#include "world/state.h"

_Static_assert(sizeof(WorldFields) % _Alignof(Race) == 0 && sizeof(Race) % _Alignof(Racer) == 0,
               "each table must start aligned, with no padding before it");

static const Field HEAD[] = {
    FIELD(WorldFields, tick, 0, HSIM_MAX_TICK),
    FIELD(WorldFields, seed, 0, UINT64_MAX),
    FIELD(WorldFields, options, 0, OPTION_WAKES | OPTION_BIKE_CONTACTS),
    FIELD(WorldFields, generation, 0, MAX_GENERATION),
    FIELD_NESTED(WorldFields, weather, hsim_weather_fields),
};
const FieldTable hsim_world_fields = FIELD_TABLE(WorldFields, HEAD);

size_t hsim_state_size(uint32_t max_bikes)
{
    return sizeof(WorldFields) + sizeof(Race) + sizeof(Splashes) +
           max_bikes * (sizeof(Racer) + sizeof(Bike) + sizeof(Trail));
}

State hsim_state_map(void *block, uint32_t max_bikes)
{
    State state = {.world = block, .size = hsim_state_size(max_bikes)};
    state.race = (Race *)(state.world + 1);
    state.racers = (Racer *)(state.race + 1);
    state.bikes = (Bike *)(state.racers + max_bikes);
    state.splashes = (Splashes *)(state.bikes + max_bikes);
    state.trails = (Trail *)(state.splashes + 1);
    return state;
}
