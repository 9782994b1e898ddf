/* The public calls that read a race and ask the AI. */
#include "base/float_mode.h"
#include "world/world.h"

HsimRaceDef hsim_race_def(void)
{
    HsimRaceDef def = {0};
    hsim_fields_set_defaults(&hsim_race_def_fields, &def);
    return def;
}

HsimStatus hsim_race_get_state(const HsimWorld *world, HsimRaceState *state)
{
    if (!world || !state)
        return HSIM_ERROR_BAD_ARGUMENT;
    const FloatMode host = float_mode_enter();
    *state = hsim_rules_describe(&world->race);
    float_mode_leave(host);
    return HSIM_OK;
}

bool hsim_race_in_progress(const HsimWorld *world)
{
    return world && race_in_progress(world->state.race);
}

HsimStatus hsim_race_get_progress(const HsimWorld *world, HsimBikeId bike,
                                  HsimRaceProgress *progress)
{
    HsimStatus status;
    if (!hsim_world_find_bike(world, bike, &status))
        return status;
    if (!progress || !racer_is_entered(&world->state.racers[slot_of(bike)]))
        return HSIM_ERROR_BAD_ARGUMENT;
    const FloatMode host = float_mode_enter();
    *progress = hsim_racer_progress(&world->race, slot_of(bike));
    float_mode_leave(host);
    return HSIM_OK;
}

HsimStatus hsim_race_get_distances(const HsimWorld *world, double *distances, uint32_t count,
                                   HsimError *error)
{
    const HsimStatus status = hsim_world_check_list(world, distances, count, "distances", error);
    if (status != HSIM_OK)
        return status;
    const FloatMode host = float_mode_enter();
    hsim_rules_distances(&world->race, distances);
    float_mode_leave(host);
    return HSIM_OK;
}

uint32_t hsim_race_standings(const HsimWorld *world, HsimRaceProgress *standings, uint32_t capacity)
{
    if (!world)
        return 0;
    const FloatMode host = float_mode_enter();
    const uint32_t count = hsim_rules_standings(&world->race, standings, standings ? capacity : 0);
    float_mode_leave(host);
    return count;
}

HsimStatus hsim_bike_suggest_intent(const HsimWorld *world, HsimBikeId bike, HsimAiLevel level,
                                    HsimControlIntent *intent)
{
    HsimStatus status;
    if (!hsim_world_find_bike(world, bike, &status))
        return status;
    if (!intent || (uint32_t)level >= HSIM_AI_LEVEL_COUNT)
        return HSIM_ERROR_BAD_ARGUMENT;
    const FloatMode host = float_mode_enter();
    const Intent suggested =
        hsim_ai_suggest(&world->race, world->state.drivers, slot_of(bike), level);
    *intent = hsim_intent_describe(&suggested);
    float_mode_leave(host);
    return HSIM_OK;
}
