#include "world/state.h"

_Static_assert(sizeof(Head) % _Alignof(Race) == 0 && sizeof(Race) % _Alignof(Racer) == 0,
               "each table must start aligned, with no padding before it");

static const Field HEAD[] = {
    FIELD(Head, tick, FIELD_UINT64, 0, HSIM_MAX_TICK),
    FIELD(Head, seed, FIELD_UINT64, 0, UINT64_MAX),
    FIELD(Head, options, FIELD_UINT32, 0, OPTION_WAKES | OPTION_BIKE_CONTACTS),
    FIELD(Head, generation, FIELD_UINT32, 0, MAX_GENERATION),
    FIELD_NESTED(Head, weather, hsim_weather_fields),
};
const FieldTable hsim_head_fields = FIELD_TABLE(Head, HEAD);

size_t hsim_state_size(uint32_t max_bikes)
{
    return sizeof(Head) + sizeof(Race) + sizeof(Splashes) +
           max_bikes * (sizeof(Racer) + sizeof(Bike) + sizeof(Trail));
}

State hsim_state_map(void *block, uint32_t max_bikes)
{
    State state = {.head = block, .size = hsim_state_size(max_bikes)};
    state.race = (Race *)(state.head + 1);
    state.racers = (Racer *)(state.race + 1);
    state.bikes = (Bike *)(state.racers + max_bikes);
    state.splashes = (Splashes *)(state.bikes + max_bikes);
    state.trails = (Trail *)(state.splashes + 1);
    return state;
}
