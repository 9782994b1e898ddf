/* The public calls that read a world and its bikes. */
#include "base/float_mode.h"
#include "world/world.h"

HsimStatus hsim_world_get_def(const HsimWorld *world, HsimWorldDef *def)
{
    if (!world || !def)
        return HSIM_ERROR_BAD_ARGUMENT;
    *def = world->def;
    def->seed = world->state.world->seed;
    def->wakes = world_has_option(world, OPTION_WAKES);
    def->bike_contacts = world_has_option(world, OPTION_BIKE_CONTACTS);
    def->hold_sea_state = world_has_option(world, OPTION_HOLD_SEA_STATE);
    return HSIM_OK;
}

uint64_t hsim_world_tick(const HsimWorld *world)
{
    return world ? world->state.world->tick : 0;
}

HsimStatus hsim_world_get_sea_state(const HsimWorld *world, HsimSeaState *state)
{
    if (!world || !state)
        return HSIM_ERROR_BAD_ARGUMENT;
    const FloatMode host = float_mode_enter();
    *state = hsim_weather_now(&world->state.world->weather);
    float_mode_leave(host);
    return HSIM_OK;
}

HsimEvents hsim_world_events(const HsimWorld *world)
{
    if (!world)
        return (HsimEvents){0};
    return (HsimEvents){world->events.items, world->events.count, world->events.dropped};
}

bool hsim_bike_is_valid(const HsimWorld *world, HsimBikeId bike)
{
    HsimStatus status;
    return hsim_world_find_bike(world, bike, &status) != NULL;
}

uint32_t hsim_bike_slot(HsimBikeId bike)
{
    return slot_of(bike);
}

uint32_t hsim_world_bikes(const HsimWorld *world, HsimBikeId *bikes, uint32_t capacity)
{
    const uint32_t count = world ? world->pool.live.count : 0;
    for (uint32_t i = 0; bikes && i < count && i < capacity; i++)
        bikes[i] = pool_bike(&world->pool, i)->id;
    return count;
}

/* As hsim_world_find_bike(), for a call that has `result` to fill. */
static const Bike *find(const HsimWorld *world, HsimBikeId id, const void *result,
                        HsimStatus *status)
{
    return hsim_world_find_bike(result ? world : NULL, id, status);
}

static HsimBikeState describe(const Bike *bike)
{
    const HsimPose *pose = &bike->pose;
    const Motion *motion = &bike->motion;
    const uint32_t trick = motion->tricks.window == TRICK_WINDOW_OPEN ? HSIM_MOVE_TRICKS : 0;
    const uint32_t kick = bike->kick_spent ? 0 : HSIM_MOVE_KICK;
    return (HsimBikeState){
        .position = pose->position,
        .orientation = quat_from_attitude(pose->yaw, pose->pitch, pose->roll),
        .yaw = pose->yaw,
        .pitch = pose->pitch,
        .roll = pose->roll,
        .yaw_rate = motion->yaw_rate,
        .pitch_rate = motion->pitch_rate,
        .roll_rate = motion->roll_rate,
        .velocity = motion->velocity,
        .speed = bike_speed(bike),
        .gap = motion->gap,
        .slope_forward = motion->slope_forward,
        .slope_starboard = motion->slope_starboard,
        .grounded = bike_is(bike, BIKE_GROUNDED),
        .wet = bike_is(bike, BIKE_WET),
        .submerged = bike_is_submerged(bike),
        .boosting = bike_is(bike, BIKE_BOOSTING),
        .air_time = motion->air_time,
        .meter = bike->meter,
        .drift_side = motion->drift_side,
        .drift_charge = motion->drift_charge,
        .drift_tier = hsim_drift_tier(motion->drift_charge),
        .burst_multiplier = bike_burst(bike).multiplier,
        .burst_time = bike_burst(bike).time,
        .tags = bike->tags,
        .ai_level = bike->ai_level,
        .moves = bike->moves,
        .tuck = hsim_bike_tuck(bike),
        .ready_moves = bike->moves & (trick | kick),
        .filter = bike->filter,
        .material = bike->reading.material,
    };
}

HsimStatus hsim_bike_get_state(const HsimWorld *world, HsimBikeId bike, HsimBikeState *state)
{
    HsimStatus status;
    const Bike *found = find(world, bike, state, &status);
    if (found) {
        const FloatMode host = float_mode_enter();
        *state = describe(found);
        float_mode_leave(host);
    }
    return status;
}

HsimStatus hsim_bike_get_intent(const HsimWorld *world, HsimBikeId bike, HsimControlIntent *intent)
{
    HsimStatus status;
    const Bike *found = find(world, bike, intent, &status);
    if (found)
        *intent = hsim_intent_describe(&found->intent);
    return status;
}

HsimStatus hsim_bike_get_def(const HsimWorld *world, HsimBikeId bike, HsimBikeDef *def)
{
    HsimStatus status;
    const Bike *found = find(world, bike, def, &status);
    if (found)
        *def = (HsimBikeDef){.stats = found->stats,
                             .footprint = found->footprint,
                             .pose = found->pose,
                             .velocity = found->motion.velocity,
                             .tags = found->tags,
                             .ai_level = found->ai_level,
                             .moves = found->moves,
                             .filter = found->filter};
    return status;
}

HsimStatus hsim_bike_get_probes(const HsimWorld *world, HsimBikeId bike,
                                HsimFootprintSample *sample)
{
    HsimStatus status;
    const Bike *found = find(world, bike, sample, &status);
    if (found)
        *sample = found->reading;
    return status;
}

HsimStatus hsim_bike_get_trail(const HsimWorld *world, HsimBikeId bike, HsimTrail *trail)
{
    HsimStatus status;
    if (find(world, bike, trail, &status)) {
        const FloatMode host = float_mode_enter();
        hsim_trail_describe(&world->state.trails[slot_of(bike)], trail);
        float_mode_leave(host);
    }
    return status;
}
