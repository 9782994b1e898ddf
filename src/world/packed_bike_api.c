/* Packing a world's bike, and correcting one. */
#include "base/float_mode.h"
#include "race/correction.h"
#include "snapshot/packed_bike.h"
#include "world/world.h"

static BikeRows rows_of(const State *state, uint32_t slot)
{
    return (BikeRows){state->bikes[slot], state->racers[slot], state->drivers[slot], *state->race,
                      weather_ticks_left(&state->world->weather)};
}

HsimStatus hsim_bike_pack(const HsimWorld *world, HsimBikeId bike, HsimPackedBike *packed)
{
    HsimStatus status = HSIM_ERROR_BAD_ARGUMENT;
    if (!packed || !hsim_world_find_bike(world, bike, &status))
        return status;
    const FloatMode host = float_mode_enter();
    const BikeRows rows = rows_of(&world->state, slot_of(bike));
    *packed = hsim_rows_pack(&rows, &world->def);
    float_mode_leave(host);
    return HSIM_OK;
}

/* Rounding may take an angle just past a half turn, which is no reason to change its sign. */
static float limit_angle(float angle)
{
    return clamp_f(angle, -PI_F, PI_F);
}

/* The bike's last pose is kept, so the blend leads from where it was drawn to where it is.
 * Returns whether the wake has changed. */
static bool correct_bike(const State *state, uint32_t slot, const BikeRows *sent)
{
    Bike *bike = &state->bikes[slot];
    const HsimVec3 from = bike->pose.position, to = sent->bike.pose.position;
    const uint32_t own_tags = bike->tags & ~(uint32_t)HSIM_TAG_RACING;
    *bike = sent->bike;
    bike->tags = own_tags | (sent->bike.tags & HSIM_TAG_RACING);
    bike->pose = (HsimPose){to, limit_angle(bike->pose.yaw), limit_angle(bike->pose.pitch),
                            limit_angle(bike->pose.roll)};
    bike->motion.remainder_x = bike->motion.remainder_z = 0.0f;
    hsim_bike_change_moves(bike, bike->moves);
    Trail *trail = &state->trails[slot];
    if (!hsim_correction_is_teleport(from, to, &state->racers[slot], &sent->racer))
        return hsim_trail_take_back(trail, from, to);
    const bool had_wake = trail_is_laid(trail);
    bike->last_pose = bike->pose;
    *trail = (Trail){0};
    return had_wake;
}

/* Returns whether the sea has changed. */
static bool correct_race(HsimWorld *world, uint32_t slot, const BikeRows *sent)
{
    const Race *race = world->state.race;
    const uint32_t leader_lap = race->leader_lap;
    hsim_rules_correct(&world->race, slot, &sent->racer, &sent->race);
    if (world_has_option(world, OPTION_HOLD_SEA_STATE) || race->leader_lap == 0 ||
        race->leader_lap != sent->race.leader_lap)
        return false;
    const LapChange change = {leader_lap, race->leader_lap, sent->weather_ticks_left};
    return hsim_weather_correct(&world->state.world->weather, world->def.track->sea, change,
                                world->def.tick_rate);
}

HsimStatus hsim_world_correct(HsimWorld *world, uint32_t slot, const HsimPackedBike *packed,
                              HsimError *error)
{
    BikeRows sent = rows_of(&world->state, slot);
    HsimStatus status = hsim_rows_unpack(&sent, &world->def, packed, error);
    if (status == HSIM_OK)
        status = hsim_rules_check_correction(&world->race, &sent.racer, &sent.race, error);
    if (status != HSIM_OK)
        return status;
    const bool new_wake = correct_bike(&world->state, slot, &sent);
    const bool new_sea = correct_race(world, slot, &sent);
    world->state.drivers[slot] = sent.driver;
    if (new_wake || new_sea)
        hsim_world_refresh(world);
    return HSIM_OK;
}
