/* The public calls that change a world. Each only puts its arguments into a command. */
#include <inttypes.h>

#include "base/error.h"
#include "world/commands.h"
#include "world/world.h"

#define COMMAND(command_kind, id, ...)                                                             \
    (&(HsimCommand){.kind = (command_kind), .bike = (id), .as = {__VA_ARGS__}})

HsimBikeId hsim_bike_add(HsimWorld *world, const HsimBikeDef *def, HsimError *error)
{
    if (!def) {
        fail_on_null(error, "def");
        return 0;
    }
    HsimCommand *command = COMMAND(HSIM_COMMAND_ADD_BIKE, 0, .def = *def);
    return hsim_world_submit(world, command, error) == HSIM_OK ? command->bike : 0;
}

HsimStatus hsim_bike_remove(HsimWorld *world, HsimBikeId bike)
{
    return hsim_world_submit(world, &(HsimCommand){.kind = HSIM_COMMAND_REMOVE_BIKE, .bike = bike},
                             NULL);
}

HsimStatus hsim_bike_respawn(HsimWorld *world, HsimBikeId bike)
{
    return hsim_world_submit(world, &(HsimCommand){.kind = HSIM_COMMAND_RESPAWN, .bike = bike},
                             NULL);
}

static HsimStatus submit_intent(HsimWorld *world, HsimBikeId bike, HsimPackedIntent packed)
{
    /* This runs for every bike on every tick, so the rest of the union is left unwritten. */
    HsimCommand command;
    command.kind = HSIM_COMMAND_SET_INTENT;
    command.bike = bike;
    command.as.intent = packed;
    return hsim_world_submit(world, &command, NULL);
}

HsimStatus hsim_bike_set_intent(HsimWorld *world, HsimBikeId bike, const HsimControlIntent *intent)
{
    HsimPackedIntent packed;
    const HsimStatus status = hsim_intent_pack(intent, &packed);
    return status == HSIM_OK ? submit_intent(world, bike, packed) : status;
}

HsimStatus hsim_world_set_intents(HsimWorld *world, const HsimControlIntent *intents,
                                  uint32_t count, HsimError *error)
{
    const HsimStatus status = hsim_world_check_list(world, intents, count, "intents", error);
    if (status != HSIM_OK)
        return status;
    HsimPackedIntent packed[HSIM_MAX_BIKES];
    for (uint32_t i = 0; i < count; i++)
        if (hsim_intent_pack(&intents[i], &packed[i]) != HSIM_OK)
            return hsim_fail(error, HSIM_ERROR_NOT_FINITE,
                             "intents[%" PRIu32 "]: wanted finite axes, found NaN or infinity", i);
    for (uint32_t i = 0; i < count; i++)
        submit_intent(world, pool_bike(&world->pool, i)->id, packed[i]);
    return HSIM_OK;
}

HsimStatus hsim_bike_set_pose(HsimWorld *world, HsimBikeId bike, const HsimPose *pose,
                              HsimError *error)
{
    if (!pose)
        return fail_on_null(error, "pose");
    return hsim_world_submit(world, COMMAND(HSIM_COMMAND_SET_POSE, bike, .pose = *pose), error);
}

HsimStatus hsim_bike_set_velocity(HsimWorld *world, HsimBikeId bike, HsimVec3 velocity,
                                  HsimError *error)
{
    return hsim_world_submit(world, COMMAND(HSIM_COMMAND_SET_VELOCITY, bike, .velocity = velocity),
                             error);
}

HsimStatus hsim_bike_push(HsimWorld *world, HsimBikeId bike, HsimVec3 change, HsimError *error)
{
    return hsim_world_submit(world, COMMAND(HSIM_COMMAND_PUSH, bike, .velocity = change), error);
}

HsimStatus hsim_bike_hit(HsimWorld *world, HsimBikeId bike, const HsimHit *hit, HsimError *error)
{
    if (!hit)
        return fail_on_null(error, "hit");
    return hsim_world_submit(world, COMMAND(HSIM_COMMAND_HIT, bike, .hit = *hit), error);
}

HsimStatus hsim_bike_set_meter(HsimWorld *world, HsimBikeId bike, float meter, HsimError *error)
{
    return hsim_world_submit(world, COMMAND(HSIM_COMMAND_SET_METER, bike, .meter = meter), error);
}

HsimStatus hsim_bike_boost(HsimWorld *world, HsimBikeId bike, float multiplier, float duration,
                           HsimError *error)
{
    return hsim_world_submit(
        world, COMMAND(HSIM_COMMAND_BOOST, bike, .boost = {multiplier, duration}), error);
}

HsimStatus hsim_bike_set_stats(HsimWorld *world, HsimBikeId bike, const HsimBikeStats *stats,
                               HsimError *error)
{
    if (!stats)
        return fail_on_null(error, "stats");
    return hsim_world_submit(world, COMMAND(HSIM_COMMAND_SET_STATS, bike, .stats = *stats), error);
}

HsimStatus hsim_bike_set_footprint(HsimWorld *world, HsimBikeId bike,
                                   const HsimFootprint *footprint, HsimError *error)
{
    if (!footprint)
        return fail_on_null(error, "footprint");
    return hsim_world_submit(
        world, COMMAND(HSIM_COMMAND_SET_FOOTPRINT, bike, .footprint = *footprint), error);
}

HsimStatus hsim_bike_set_moves(HsimWorld *world, HsimBikeId bike, uint32_t moves, HsimError *error)
{
    return hsim_world_submit(world, COMMAND(HSIM_COMMAND_SET_MOVES, bike, .moves = moves), error);
}

HsimStatus hsim_bike_set_filter(HsimWorld *world, HsimBikeId bike, HsimFilter filter,
                                HsimError *error)
{
    return hsim_world_submit(world, COMMAND(HSIM_COMMAND_SET_FILTER, bike, .filter = filter),
                             error);
}

HsimStatus hsim_bike_set_tag(HsimWorld *world, HsimBikeId bike, uint32_t tags, bool on)
{
    return hsim_world_submit(world, COMMAND(HSIM_COMMAND_SET_TAG, bike, .tag = {tags, on}), NULL);
}

HsimStatus hsim_bike_auto_play(HsimWorld *world, HsimBikeId bike, HsimAiLevel level)
{
    return hsim_world_submit(world, COMMAND(HSIM_COMMAND_AUTO_PLAY, bike, .ai_level = level), NULL);
}

HsimStatus hsim_bike_correct(HsimWorld *world, HsimBikeId bike, const HsimPackedBike *packed,
                             HsimError *error)
{
    if (!packed)
        return fail_on_null(error, "packed");
    return hsim_world_submit(world, COMMAND(HSIM_COMMAND_CORRECT, bike, .packed_bike = *packed),
                             error);
}

HsimStatus hsim_world_set_sea_state(HsimWorld *world, const HsimSeaState *state, float transition,
                                    HsimError *error)
{
    if (!state)
        return fail_on_null(error, "state");
    return hsim_world_submit(
        world, COMMAND(HSIM_COMMAND_SET_SEA_STATE, 0, .sea = {*state, transition}), error);
}

HsimStatus hsim_platform_move(HsimWorld *world, uint32_t platform, const HsimPlatformMove *move,
                              HsimError *error)
{
    if (!move)
        return fail_on_null(error, "move");
    return hsim_world_submit(
        world, COMMAND(HSIM_COMMAND_MOVE_PLATFORM, 0, .platform = {platform, *move}), error);
}

HsimStatus hsim_race_start(HsimWorld *world, const HsimRaceDef *def, HsimError *error)
{
    if (!def)
        return fail_on_null(error, "def");
    return hsim_world_submit(world, COMMAND(HSIM_COMMAND_START_RACE, 0, .race = *def), error);
}

HsimStatus hsim_race_enter(HsimWorld *world, HsimBikeId bike, const HsimRaceEntry *entry,
                           HsimError *error)
{
    if (!entry)
        return fail_on_null(error, "entry");
    return hsim_world_submit(world, COMMAND(HSIM_COMMAND_ENTER_RACE, bike, .entry = *entry), error);
}

HsimStatus hsim_world_reset(HsimWorld *world)
{
    return hsim_world_submit(world, &(HsimCommand){.kind = HSIM_COMMAND_RESET}, NULL);
}

HsimStatus hsim_world_set_seed(HsimWorld *world, uint64_t seed)
{
    return hsim_world_submit(world, COMMAND(HSIM_COMMAND_SET_SEED, 0, .seed = seed), NULL);
}
