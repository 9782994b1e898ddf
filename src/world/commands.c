/* Every change to a world between ticks. A command is checked whole before any of it is applied. */
#include "world/commands.h"

#include <inttypes.h>

#include "base/error.h"
#include "base/float_mode.h"
#include "world/world.h"

static HsimStatus set_intent(const CommandCall *call)
{
    if (!(call->bike->tags & HSIM_TAG_AI))
        call->bike->intent = hsim_intent_decode(&call->command->as.intent);
    return HSIM_OK;
}

HsimBikeId hsim_world_put_bike(HsimWorld *world, uint32_t slot, const HsimBikeDef *def)
{
    ASSERT(slot < world->def.max_bikes && !world->state.bikes[slot].id);
    uint32_t *generation = &world->state.world->generation;
    *generation = *generation % MAX_GENERATION + 1;
    const HsimBikeId id = *generation << SLOT_BITS | slot;
    world->state.bikes[slot] = hsim_bike_make(id, def);
    hsim_world_refresh(world);
    return id;
}

static HsimStatus add_bike(const CommandCall *call)
{
    HsimWorld *world = call->world;
    if (world->pool.live.count == world->def.max_bikes)
        return hsim_fail(call->error, HSIM_ERROR_FULL,
                         "world: wanted a free slot for a bike, found all %" PRIu32
                         " taken; remove a bike or raise def.max_bikes",
                         world->def.max_bikes);
    uint32_t slot = 0;
    while (world->state.bikes[slot].id)
        slot++;
    call->command->bike = hsim_world_put_bike(world, slot, &call->command->as.def);
    return HSIM_OK;
}

static HsimStatus remove_bike(const CommandCall *call)
{
    HsimWorld *world = call->world;
    const uint32_t slot = slot_of(call->bike->id);
    hsim_rules_retire(&world->race, slot);
    hsim_splashes_disown(world->state.splashes, world->water, (int32_t)slot);
    for (uint32_t index = 0; index < TABLE_COUNT; index++) {
        const Table *table = hsim_layout.tables[index];
        if (table->kind == TABLE_PER_BIKE)
            memset((void *)block_row(&world->view.block, index, slot), 0, table->fields->size);
    }
    hsim_world_refresh(world);
    return HSIM_OK;
}

static HsimStatus respawn(const CommandCall *call)
{
    hsim_rules_respawn(&call->world->race, slot_of(call->bike->id));
    hsim_ai_reset(&call->world->race, call->world->state.drivers, slot_of(call->bike->id));
    return HSIM_OK;
}

static HsimStatus set_pose(const CommandCall *call)
{
    hsim_rules_set_pose(&call->world->race, slot_of(call->bike->id), &call->command->as.pose);
    return HSIM_OK;
}

static HsimStatus set_velocity(const CommandCall *call)
{
    call->bike->motion.velocity = call->command->as.velocity;
    return HSIM_OK;
}

static HsimStatus push(const CommandCall *call)
{
    hsim_bike_add_velocity(call->bike, call->command->as.velocity);
    return HSIM_OK;
}

static HsimStatus hit(const CommandCall *call)
{
    hsim_bike_take_hit(call->bike, &call->command->as.hit);
    return HSIM_OK;
}

static HsimStatus set_meter(const CommandCall *call)
{
    bike_set_meter(call->bike, call->command->as.meter);
    return HSIM_OK;
}

static HsimStatus boost(const CommandCall *call)
{
    const HsimBoostArguments *burst = &call->command->as.boost;
    hsim_bursts_add(call->bike->motion.bursts, (Burst){burst->multiplier, burst->duration});
    return HSIM_OK;
}

static HsimStatus set_stats(const CommandCall *call)
{
    call->bike->stats = call->command->as.stats;
    return HSIM_OK;
}

static HsimStatus set_footprint(const CommandCall *call)
{
    call->bike->footprint = call->command->as.footprint;
    return HSIM_OK;
}

static HsimStatus set_moves(const CommandCall *call)
{
    hsim_bike_change_moves(call->bike, call->command->as.moves);
    return HSIM_OK;
}

static HsimStatus set_filter(const CommandCall *call)
{
    call->bike->filter = call->command->as.filter;
    hsim_world_refresh_filters(call->world);
    return HSIM_OK;
}

static HsimStatus set_tag(const CommandCall *call)
{
    const HsimTagArguments *change = &call->command->as.tag;
    Bike *bike = call->bike;
    const uint32_t lost = change->on ? 0 : bike->tags & change->tags;
    bike->tags = change->on ? bike->tags | change->tags : bike->tags & ~change->tags;
    if (lost & HSIM_TAG_AI)
        bike->intent = (Intent){0};
    if (lost & HSIM_TAG_RACING)
        hsim_rules_retire(&call->world->race, slot_of(bike->id));
    return HSIM_OK;
}

static HsimStatus auto_play(const CommandCall *call)
{
    call->bike->ai_level = call->command->as.ai_level;
    call->bike->tags |= HSIM_TAG_AI;
    return HSIM_OK;
}

static HsimStatus set_sea_state(const CommandCall *call)
{
    const HsimSeaArguments *sea = &call->command->as.sea;
    hsim_weather_change(&call->world->state.world->weather, &sea->state, sea->transition,
                        call->world->def.tick_rate);
    hsim_world_refresh_sea(call->world);
    return HSIM_OK;
}

static HsimStatus set_seed(const CommandCall *call)
{
    call->world->state.world->seed = call->command->as.seed;
    hsim_world_refresh(call->world);
    return HSIM_OK;
}

static HsimStatus start_race(const CommandCall *call)
{
    HsimWorld *world = call->world;
    const HsimStatus status = hsim_rules_start(&world->race, &call->command->as.race, call->error);
    for (uint32_t i = 0; status == HSIM_OK && i < world->pool.live.count; i++)
        hsim_ai_reset(&world->race, world->state.drivers, world->pool.live.slots[i]);
    return status;
}

static HsimStatus enter_race(const CommandCall *call)
{
    HsimWorld *world = call->world;
    const uint32_t slot = slot_of(call->bike->id);
    const HsimStatus status =
        hsim_rules_enter(&world->race, slot, &call->command->as.entry, call->error);
    if (status == HSIM_OK)
        hsim_ai_reset(&world->race, world->state.drivers, slot);
    return status;
}

static HsimStatus move_platform(const CommandCall *call)
{
    const HsimPlatformArguments *arguments = &call->command->as.platform;
    const PlatformPool *platforms = &call->world->platforms;
    if (arguments->platform >= platforms->set->count)
        return hsim_fail(call->error, HSIM_ERROR_BAD_ARGUMENT,
                         "platform: wanted an index below the track's platform count of %" PRIu32
                         ", found %" PRIu32,
                         platforms->set->count, arguments->platform);
    hsim_platforms_start_move(platforms, arguments->platform, &arguments->move);
    return HSIM_OK;
}

static HsimStatus correct(const CommandCall *call)
{
    return hsim_world_correct(call->world, slot_of(call->bike->id), &call->command->as.packed_bike,
                              call->error);
}

static HsimStatus begin_anew(HsimWorld *world)
{
    hsim_event_log_clear(&world->events);
    hsim_world_refresh(world);
    return HSIM_OK;
}

static HsimStatus reset(const CommandCall *call)
{
    hsim_world_clear(call->world);
    return begin_anew(call->world);
}

static HsimStatus restore(const CommandCall *call)
{
    const HsimStatus status = hsim_world_load(call->world, call->command->as.save.bytes,
                                              call->command->as.save.size, call->error);
    return status == HSIM_OK ? begin_anew(call->world) : status;
}

/* The arguments that are no struct of another layer's. The first four stand for a lone number. */
typedef struct MeterArguments {
    float meter;
} MeterArguments;

typedef struct LevelArguments {
    HsimAiLevel ai_level;
} LevelArguments;

typedef struct MovesArguments {
    uint32_t moves;
} MovesArguments;

typedef struct SeedArguments {
    uint64_t seed;
} SeedArguments;

static const Field METER_FIELDS[] = {FIELD(MeterArguments, meter, 0, 1)};
static const FieldTable METER = FIELD_TABLE(MeterArguments, METER_FIELDS);

static const Field LEVEL_FIELDS[] = {FIELD(LevelArguments, ai_level, 0, HSIM_AI_LEVEL_COUNT - 1)};
static const FieldTable LEVEL = FIELD_TABLE(LevelArguments, LEVEL_FIELDS);

static const Field MOVES_FIELDS[] = {FIELD(MovesArguments, moves, 0, HSIM_ALL_MOVES)};
static const FieldTable MOVES = FIELD_TABLE(MovesArguments, MOVES_FIELDS);

static const Field SEED_FIELDS[] = {FIELD(SeedArguments, seed, 0, UINT64_MAX)};
static const FieldTable SEED = FIELD_TABLE(SeedArguments, SEED_FIELDS);

static const Field BOOST_FIELDS[] = {
    FIELD(HsimBoostArguments, multiplier, 1, HSIM_MAX_BOOST),
    FIELD(HsimBoostArguments, duration, 0, MAX_BURST_TIME_S),
};
static const FieldTable BOOST = FIELD_TABLE(HsimBoostArguments, BOOST_FIELDS);

static const Field TAG_FIELDS[] = {
    FIELD(HsimTagArguments, tags, 0, BIKE_TAGS),
    FIELD(HsimTagArguments, on, 0, 1),
};
static const FieldTable TAG = FIELD_TABLE(HsimTagArguments, TAG_FIELDS);

static const Field SEA_FIELDS[] = {
    FIELD_NESTED(HsimSeaArguments, state, hsim_sea_state_fields),
    FIELD(HsimSeaArguments, transition, 0, MAX_TRANSITION_S),
};
static const FieldTable SEA = FIELD_TABLE(HsimSeaArguments, SEA_FIELDS);

static const Field PLATFORM_FIELDS[] = {
    FIELD(HsimPlatformArguments, platform, 0, HSIM_MAX_PLATFORMS - 1),
    FIELD_NESTED(HsimPlatformArguments, move, hsim_platform_move_fields),
};
static const FieldTable PLATFORM = FIELD_TABLE(HsimPlatformArguments, PLATFORM_FIELDS);

static const Field PACKED_BIKE_FIELDS[] = {FIELD_ARRAY(HsimPackedBike, bytes, 0, UINT8_MAX)};
static const FieldTable PACKED_BIKE = FIELD_TABLE(HsimPackedBike, PACKED_BIKE_FIELDS);

/* Also for a packed intent and a save, which are bytes already: any intent is valid, and a save is
 * checked as it is restored. */
static const FieldTable NONE = {0};

#define COMMAND(kind, function, ...) [HSIM_COMMAND_##kind] = {#function, function, __VA_ARGS__}

static const CommandType COMMANDS[] = {
    COMMAND(SET_INTENT, set_intent, TARGET_BIKE, &NONE, NULL),
    COMMAND(ADD_BIKE, add_bike, TARGET_NEW_BIKE, &hsim_bike_def_fields, "def"),
    COMMAND(REMOVE_BIKE, remove_bike, TARGET_BIKE, &NONE, NULL),
    COMMAND(RESPAWN, respawn, TARGET_BIKE, &NONE, NULL),
    COMMAND(SET_POSE, set_pose, TARGET_BIKE, &hsim_pose_fields, "pose"),
    COMMAND(SET_VELOCITY, set_velocity, TARGET_BIKE, &hsim_velocity_fields, "velocity"),
    COMMAND(PUSH, push, TARGET_BIKE, &hsim_velocity_fields, "change"),
    COMMAND(SET_METER, set_meter, TARGET_BIKE, &METER, NULL),
    COMMAND(BOOST, boost, TARGET_BIKE, &BOOST, NULL),
    COMMAND(SET_STATS, set_stats, TARGET_BIKE, &hsim_bike_stats_fields, "stats"),
    COMMAND(SET_FOOTPRINT, set_footprint, TARGET_BIKE, &hsim_footprint_fields, "footprint"),
    COMMAND(SET_TAG, set_tag, TARGET_BIKE, &TAG, NULL),
    COMMAND(AUTO_PLAY, auto_play, TARGET_BIKE, &LEVEL, NULL),
    COMMAND(SET_SEA_STATE, set_sea_state, TARGET_WORLD, &SEA, NULL),
    COMMAND(START_RACE, start_race, TARGET_WORLD, &hsim_race_def_fields, NULL),
    COMMAND(RESET, reset, TARGET_WORLD, &NONE, NULL),
    COMMAND(RESTORE, restore, TARGET_WORLD, &NONE, NULL),
    COMMAND(ENTER_RACE, enter_race, TARGET_BIKE, &hsim_race_entry_fields, "entry"),
    COMMAND(SET_MOVES, set_moves, TARGET_BIKE, &MOVES, NULL),
    COMMAND(MOVE_PLATFORM, move_platform, TARGET_WORLD, &PLATFORM, NULL),
    COMMAND(CORRECT, correct, TARGET_BIKE, &PACKED_BIKE, "packed"),
    COMMAND(SET_FILTER, set_filter, TARGET_BIKE, &hsim_filter_fields, "filter"),
    COMMAND(HIT, hit, TARGET_BIKE, &hsim_hit_fields, "hit"),
    COMMAND(SET_SEED, set_seed, TARGET_WORLD, &SEED, NULL),
};

_Static_assert(COUNT_OF(COMMANDS) == HSIM_COMMAND_KIND_COUNT, "every command is in the list");

const CommandType *hsim_command_type(HsimCommandKind kind)
{
    return (uint32_t)kind < HSIM_COMMAND_KIND_COUNT ? &COMMANDS[kind] : NULL;
}

static HsimStatus check_and_apply(HsimWorld *world, HsimCommand *command, HsimError *error)
{
    const CommandType *type = hsim_command_type(command->kind);
    if (!type)
        return hsim_check_range(error, "command.kind", (uint32_t)command->kind, 0,
                                HSIM_COMMAND_KIND_COUNT - 1);
    HsimStatus status = HSIM_OK;
    if (type->arguments != &NONE)
        status = hsim_fields_check(type->arguments, &command->as, type->parameter, error);
    if (status != HSIM_OK)
        return status;
    CommandCall call = {.world = world, .command = command, .error = error};
    if (type->target == TARGET_BIKE)
        call.bike = hsim_world_find_bike(world, command->bike, &status);
    if (status != HSIM_OK)
        return hsim_fail(error, status,
                         "bike: wanted the id of a bike in this world, found %" PRIu32
                         ", which was removed or never added",
                         command->bike);
    return type->apply(&call);
}

HsimStatus hsim_world_submit(HsimWorld *world, HsimCommand *command, HsimError *error)
{
    if (!world)
        return fail_on_null(error, "world");
    const FloatMode host = float_mode_enter();
    const HsimStatus status = check_and_apply(world, command, error);
    if (status == HSIM_OK && world->observer.command)
        world->observer.command(world->observer.context, command);
    float_mode_leave(host);
    return status;
}

HsimStatus hsim_world_apply(HsimWorld *world, const HsimCommand *command, HsimError *error)
{
    if (!command)
        return fail_on_null(error, "command");
    HsimCommand copy = *command;
    return hsim_world_submit(world, &copy, error);
}
