/* The one door through which a world is changed between ticks. A command is checked whole before
 * any of it is carried out. */
#include <inttypes.h>

#include "base/error.h"
#include "base/float_mode.h"
#include "world/world.h"

/* What each kind of command carries in `as`, as far as ranges can check it. */
#define PAYLOAD(label, member, field_type, low, high)                                              \
    {                                                                                              \
        .name = (label), .type = (field_type), .offset = offsetof(HsimCommand, as.member),         \
        .count = 1, .min = (double)(low), .max = (double)(high)                                    \
    }
#define PAYLOAD_STRUCT(label, member, table)                                                       \
    {                                                                                              \
        .name = (label), .type = FIELD_STRUCT, .offset = offsetof(HsimCommand, as.member),         \
        .count = 1, .members = &(table)                                                            \
    }

static const Field PAYLOADS[HSIM_COMMAND_KIND_COUNT][2] = {
    [HSIM_COMMAND_ADD_BIKE] = {PAYLOAD_STRUCT("def", def, hsim_bike_def_fields)},
    [HSIM_COMMAND_SET_POSE] = {PAYLOAD_STRUCT("pose", pose, hsim_pose_fields)},
    [HSIM_COMMAND_SET_VELOCITY] = {PAYLOAD_STRUCT("velocity", velocity, hsim_velocity_fields)},
    [HSIM_COMMAND_PUSH] = {PAYLOAD_STRUCT("change", velocity, hsim_velocity_fields)},
    [HSIM_COMMAND_SET_METER] = {PAYLOAD("meter", meter, FIELD_FLOAT, 0, 1)},
    [HSIM_COMMAND_BOOST] = {PAYLOAD("multiplier", boost.multiplier, FIELD_FLOAT, 1, HSIM_MAX_BOOST),
                            PAYLOAD("duration", boost.duration, FIELD_FLOAT, 0, MAX_BURST_TIME_S)},
    [HSIM_COMMAND_SET_STATS] = {PAYLOAD_STRUCT("stats", stats, hsim_bike_stats_fields)},
    [HSIM_COMMAND_SET_FOOTPRINT] = {PAYLOAD_STRUCT("footprint", footprint, hsim_footprint_fields)},
    [HSIM_COMMAND_SET_TAG] = {PAYLOAD("tags", tag.tags, FIELD_UINT32, 0, BIKE_TAGS)},
    [HSIM_COMMAND_AUTO_PLAY] = {PAYLOAD("level", ai_level, FIELD_UINT32, 0,
                                        HSIM_AI_LEVEL_COUNT - 1)},
    [HSIM_COMMAND_SET_SEA_STATE] = {PAYLOAD_STRUCT("state", sea.state, hsim_sea_state_fields),
                                    PAYLOAD("transition", sea.transition, FIELD_FLOAT, 0,
                                            MAX_TRANSITION_S)},
};

static HsimStatus check_payload(const HsimCommand *command, HsimError *error)
{
    if ((size_t)command->kind >= HSIM_COMMAND_KIND_COUNT)
        return hsim_check_range(error, "command.kind", (uint32_t)command->kind, 0,
                                HSIM_COMMAND_KIND_COUNT - 1);
    const Field *fields = PAYLOADS[command->kind];
    if (!fields->name)
        return HSIM_OK;
    const FieldTable table = {fields, COUNT_OF(PAYLOADS[0]), sizeof *command};
    return hsim_fields_check(&table, command, NULL, error);
}

static HsimStatus add_bike(HsimWorld *world, HsimCommand *command, HsimError *error)
{
    if (world->pool.live.count == world->def.max_bikes)
        return hsim_fail(error, HSIM_ERROR_FULL,
                         "world: wanted a free slot for a bike, found all %" PRIu32
                         " taken; remove a bike or raise def.max_bikes",
                         world->def.max_bikes);
    uint32_t slot = 0;
    while (world->state.bikes[slot].id)
        slot++;
    WorldFields *fields = world->state.world;
    fields->generation = fields->generation % MAX_GENERATION + 1;
    command->bike = fields->generation << SLOT_BITS | slot;
    world->state.bikes[slot] = hsim_bike_make(command->bike, &command->as.def);
    hsim_world_refresh(world);
    return HSIM_OK;
}

static void remove_bike(HsimWorld *world, uint32_t slot)
{
    hsim_rules_retire(&world->race, slot);
    world->state.bikes[slot] = (Bike){0};
    world->state.racers[slot] = (Racer){0};
    world->state.trails[slot] = (Trail){0};
    hsim_world_refresh(world);
}

static void set_tags(HsimWorld *world, Bike *bike, uint32_t tags, bool on)
{
    const uint32_t lost = on ? 0 : bike->tags & tags;
    bike->tags = on ? bike->tags | tags : bike->tags & ~tags;
    if (lost & HSIM_TAG_AI)
        bike->intent = (Intent){0};
    if (lost & HSIM_TAG_RACING)
        hsim_rules_retire(&world->race, slot_of(bike->id));
}

static HsimStatus change_bike(HsimWorld *world, const HsimCommand *command, HsimError *error)
{
    HsimStatus status;
    Bike *bike = hsim_world_find_bike(world, command->bike, &status);
    if (!bike)
        return hsim_fail(error, status,
                         "bike: wanted the id of a bike in this world, found %" PRIu32
                         ", which was removed or never added",
                         command->bike);
    switch (command->kind) {
    case HSIM_COMMAND_SET_INTENT:
        if (!(bike->tags & HSIM_TAG_AI))
            bike->intent = hsim_intent_decode(&command->as.intent);
        break;
    case HSIM_COMMAND_REMOVE_BIKE:
        remove_bike(world, slot_of(bike->id));
        break;
    case HSIM_COMMAND_RESPAWN:
        hsim_rules_respawn(&world->race, slot_of(bike->id));
        break;
    case HSIM_COMMAND_SET_POSE:
        hsim_bike_teleport(bike, &command->as.pose);
        break;
    case HSIM_COMMAND_SET_VELOCITY:
        bike->motion.velocity = command->as.velocity;
        break;
    case HSIM_COMMAND_PUSH:
        bike->motion.velocity =
            vec_clamp(vec_add(bike->motion.velocity, command->as.velocity), HSIM_MAX_SPEED_M_S);
        break;
    case HSIM_COMMAND_SET_METER:
        bike->meter = command->as.meter;
        break;
    case HSIM_COMMAND_BOOST:
        hsim_bike_burst(bike, command->as.boost.multiplier, command->as.boost.duration);
        break;
    case HSIM_COMMAND_SET_STATS:
        bike->stats = command->as.stats;
        break;
    case HSIM_COMMAND_SET_FOOTPRINT:
        bike->footprint = command->as.footprint;
        break;
    case HSIM_COMMAND_SET_TAG:
        set_tags(world, bike, command->as.tag.tags, command->as.tag.on);
        break;
    case HSIM_COMMAND_AUTO_PLAY:
        bike->ai_level = command->as.ai_level;
        set_tags(world, bike, HSIM_TAG_AI, true);
        break;
    default:
        break;
    }
    return HSIM_OK;
}

static HsimStatus begin_anew(HsimWorld *world)
{
    hsim_event_log_clear(&world->events);
    hsim_world_refresh(world);
    return HSIM_OK;
}

static HsimStatus carry_out(HsimWorld *world, HsimCommand *command, HsimError *error)
{
    switch (command->kind) {
    case HSIM_COMMAND_ADD_BIKE:
        return add_bike(world, command, error);
    case HSIM_COMMAND_SET_SEA_STATE:
        hsim_weather_change(&world->state.world->weather, &command->as.sea.state,
                            command->as.sea.transition, world->def.tick_rate);
        hsim_world_refresh_sea(world);
        return HSIM_OK;
    case HSIM_COMMAND_START_RACE:
        return hsim_rules_start(&world->race, &command->as.race, error);
    case HSIM_COMMAND_RESET:
        hsim_world_clear(world);
        return begin_anew(world);
    case HSIM_COMMAND_RESTORE: {
        const HsimStatus status =
            hsim_snapshot_restore(world, command->as.save.bytes, command->as.save.size, error);
        return status == HSIM_OK ? begin_anew(world) : status;
    }
    default:
        return change_bike(world, command, error);
    }
}

HsimStatus hsim_world_submit(HsimWorld *world, HsimCommand *command, HsimError *error)
{
    if (!world)
        return fail_on_null(error, "world");
    const FloatMode host = float_mode_enter();
    HsimStatus status = check_payload(command, error);
    if (status == HSIM_OK)
        status = carry_out(world, command, error);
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
