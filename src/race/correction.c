/* Corrections come one bike at a time, and may be lost or late. So the race moves on as soon as one
 * says that it has, but goes back or ends only when no other bike contradicts that. */
#include "race/correction.h"

#include <inttypes.h>

#include "base/error.h"
#include "race/rules.h"

HsimStatus hsim_rules_check_correction(const RaceContext *context, const Racer *racer,
                                       const Race *sent, HsimError *error)
{
    const Race *race = context->race;
    if (racer_is_entered(racer) && race->phase == HSIM_RACE_NONE)
        return hsim_fail(error, HSIM_ERROR_MISMATCH,
                         "packed: wanted a bike outside any race, since this world has none, found "
                         "an entrant; call hsim_race_start() or restore the server's save first");
    if (racer_is_entered(racer) &&
        (sent->phase == HSIM_RACE_NONE || (racer_is_riding(racer) && !race_in_progress(sent))))
        return hsim_fail(error, HSIM_ERROR_BAD_ARGUMENT,
                         "packed: wanted no bike riding outside a race, found one");
    const uint32_t lap = racer->lap > sent->leader_lap ? racer->lap : sent->leader_lap;
    if (race->phase != HSIM_RACE_NONE && lap > race->laps)
        return hsim_fail(error, HSIM_ERROR_MISMATCH,
                         "packed: wanted a lap within this race's %" PRIu32 ", found lap %" PRIu32,
                         race->laps, lap);
    if (racer->entry == ENTRY_FINISHED && racer->lap != race->laps)
        return hsim_fail(error, HSIM_ERROR_MISMATCH,
                         "packed: wanted a finish after this race's %" PRIu32
                         " laps, found one after %" PRIu32,
                         race->laps, racer->lap);
    /* The phase is about to follow the entry, so only the indices are left to check. */
    const Racer indices = {.next_gate = racer->next_gate, .cursor = racer->cursor};
    if (hsim_race_check(race, &indices, context->track, error) != HSIM_OK) {
        hsim_error_prefix(error, "packed.racer.");
        return fail_as(error, HSIM_ERROR_MISMATCH);
    }
    return HSIM_OK;
}

bool hsim_correction_is_teleport(HsimVec3 from, HsimVec3 to, const Racer *before,
                                 const Racer *after)
{
    return after->rescues != before->rescues || vec_length(vec_sub(to, from)) > MAX_SHORT_MOVE_M;
}

static bool has_rider(const RaceContext *context)
{
    const SlotList *live = &context->pool->live;
    for (uint32_t i = 0; i < live->count; i++)
        if (racer_is_riding(&context->racers[live->slots[i]]))
            return true;
    return false;
}

static bool has_reached_lap(const RaceContext *context, uint32_t lap)
{
    const SlotList *live = &context->pool->live;
    for (uint32_t i = 0; i < live->count; i++)
        if (context->racers[live->slots[i]].lap >= lap)
            return true;
    return false;
}

static void follow_phase(const RaceContext *context, const Race *sent)
{
    Race *race = context->race;
    const bool riders = has_rider(context);
    /* A late word from the countdown must not stop a race that is running. */
    const bool agrees = sent->phase == HSIM_RACE_COUNTDOWN ? race->phase != HSIM_RACE_RUNNING &&
                                                                 sent->ticks < race->countdown_ticks
                                                           : race_in_progress(sent) == riders;
    if (agrees) {
        race->phase = sent->phase;
        race->ticks = sent->ticks;
    } else if (riders) {
        race->phase = HSIM_RACE_RUNNING;
    }
}

static void follow_leader(const RaceContext *context, const Race *sent)
{
    Race *race = context->race;
    const bool taken_back = sent->leader_lap < race->leader_lap && sent->leader_lap > 0 &&
                            !has_reached_lap(context, race->leader_lap);
    if (sent->leader_lap > race->leader_lap || taken_back || race->phase == HSIM_RACE_COUNTDOWN)
        race->leader_lap = sent->leader_lap;
}

static void update_hold(const RaceContext *context, uint32_t slot)
{
    bike_set_flag(&context->pool->bikes[slot], BIKE_HELD,
                  context->race->phase == HSIM_RACE_COUNTDOWN &&
                      racer_is_riding(&context->racers[slot]));
}

void hsim_rules_correct(const RaceContext *context, uint32_t slot, const Racer *racer,
                        const Race *sent)
{
    Racer *own = &context->racers[slot];
    *own = *racer;
    /* A correction is no move, and scores no gate. */
    own->flags &= ~(uint32_t)(RACER_MOVED | RACER_TELEPORTED);
    own->moved_from = (HsimVec3){0};

    const HsimRacePhase phase = context->race->phase;
    if (phase != HSIM_RACE_NONE && sent->phase != HSIM_RACE_NONE) {
        follow_phase(context, sent);
        follow_leader(context, sent);
    }
    update_hold(context, slot);
    for (uint32_t i = 0; context->race->phase != phase && i < context->pool->live.count; i++)
        update_hold(context, context->pool->live.slots[i]);
}
