#include <inttypes.h>

#include "base/error.h"
#include "race/rules.h"

#define MAX_COUNTDOWN_TICKS ((double)MAX_COUNTDOWN_S * HSIM_MAX_TICK_RATE)
#define MAX_LIMIT_TICKS ((double)MAX_RACE_TIME_S * HSIM_MAX_TICK_RATE)
#define MAX_RACE_TICKS (MAX_COUNTDOWN_TICKS + MAX_LIMIT_TICKS)
#define MAX_ENTRY_DISTANCE_M ((double)MAX_GAP_M * HSIM_MAX_LAPS)

/* A pause, and three counts. */
#define DEFAULT_COUNTDOWN_S 2.95

static const Field DEF_FIELDS[] = {
    FIELD(HsimRaceDef, laps, 0, HSIM_MAX_LAPS),
    FIELD(HsimRaceDef, countdown, 0, MAX_COUNTDOWN_S, .initial = DEFAULT_COUNTDOWN_S),
    FIELD(HsimRaceDef, time_limit, 0, MAX_RACE_TIME_S),
    FIELD(HsimRaceDef, rescue, 0, 1, .initial = true),
    FIELD(HsimRaceDef, rubber_band, 0, 1),
    FIELD_INITIALISED(HsimRaceDef),
    FIELD_RESERVED(HsimRaceDef),
};
const FieldTable hsim_race_def_fields = DEF_TABLE(HsimRaceDef, DEF_FIELDS, "hsim_race_def()");

static const Field ENTRY_FIELDS[] = {
    FIELD(HsimRaceEntry, distance, -MAX_ENTRY_DISTANCE_M, MAX_ENTRY_DISTANCE_M),
    FIELD(HsimRaceEntry, offset, -HSIM_WORLD_LIMIT_M, HSIM_WORLD_LIMIT_M),
    FIELD(HsimRaceEntry, heading, -TAU_F, TAU_F),
    FIELD(HsimRaceEntry, speed, 0, HSIM_MAX_SPEED_M_S),
    FIELD(HsimRaceEntry, meter, 0, 1),
    FIELD_RESERVED(HsimRaceEntry),
};
const FieldTable hsim_race_entry_fields = FIELD_TABLE(HsimRaceEntry, ENTRY_FIELDS);

static const Field RACE_FIELDS[] = {
    FIELD(Race, phase, HSIM_RACE_NONE, HSIM_RACE_TIMED_OUT),
    FIELD(Race, laps, 0, HSIM_MAX_LAPS),
    FIELD(Race, rescue, 0, 1),
    FIELD(Race, rubber_band, 0, 1),
    FIELD(Race, ticks, 0, UINT32_MAX),
    FIELD(Race, countdown_ticks, 0, MAX_COUNTDOWN_TICKS),
    FIELD(Race, limit_ticks, 0, MAX_LIMIT_TICKS),
    FIELD(Race, leader_lap, 0, HSIM_MAX_LAPS),
};
const FieldTable hsim_race_fields = FIELD_TABLE(Race, RACE_FIELDS);

static const Field TIME_FIELDS[] = {
    FIELD(RaceTime, ticks, 0, MAX_RACE_TICKS),
    FIELD(RaceTime, fraction, 0, 1),
};
static const FieldTable TIME = FIELD_TABLE(RaceTime, TIME_FIELDS);

static const Field RACER_FIELDS[] = {
    FIELD(Racer, entry, ENTRY_NONE, ENTRY_TIMED_OUT),
    FIELD(Racer, flags, 0, RACER_FLAGS),
    FIELD(Racer, lap, 0, HSIM_MAX_LAPS),
    FIELD(Racer, next_gate, 0, HSIM_MAX_GATES - 1),
    FIELD(Racer, missed_gate, 0, 1),
    FIELD(Racer, rescues, 0, UINT32_MAX),
    FIELD(Racer, ticks, 0, MAX_LIMIT_TICKS),
    FIELD_NESTED(Racer, lap_start, TIME),
    FIELD_NESTED(Racer, last_lap, TIME),
    FIELD_NESTED(Racer, best_lap, TIME),
    FIELD(Racer, cursor, 0, UINT32_MAX),
    FIELD(Racer, gap, 0, MAX_GAP_M),
    FIELD(Racer, credited_gap, 0, MAX_GAP_M),
    FIELD_NESTED(Racer, moved_from, hsim_position_fields),
    FIELD(Racer, best_remoteness, 0, MAX_GAP_M),
    FIELD(Racer, wedged_ticks, 0, MAX_TROUBLE_TICKS),
    FIELD(Racer, lost_ticks, 0, MAX_TROUBLE_TICKS),
    FIELD(Racer, stalled_ticks, 0, MAX_TROUBLE_TICKS),
    FIELD(Racer, wrong_way_ticks, 0, MAX_TROUBLE_TICKS),
};
const FieldTable hsim_racer_fields = FIELD_TABLE(Racer, RACER_FIELDS);

static HsimStatus check_index(const char *name, uint32_t index, uint32_t count, HsimError *error)
{
    if (index == 0 || index < count)
        return HSIM_OK;
    return hsim_fail(error, HSIM_ERROR_BAD_SAVE,
                     "%s: wanted less than %" PRIu32 " on this track, found %" PRIu32, name, count,
                     index);
}

HsimStatus hsim_race_check(const Race *race, const Racer *racer, const HsimTrack *track,
                           HsimError *error)
{
    const uint32_t gates = track->course.gate_count;
    if (gates == 0 && (race->phase != HSIM_RACE_NONE || racer->entry != ENTRY_NONE))
        return hsim_fail(error, HSIM_ERROR_BAD_SAVE,
                         "race: wanted none on a track without gates, found one");
    if (race->phase != HSIM_RACE_NONE && race->limit_ticks == 0)
        return hsim_fail(error, HSIM_ERROR_BAD_SAVE, "race.limit_ticks: wanted 1 or more, found 0");
    if (race->phase == HSIM_RACE_COUNTDOWN && race->ticks >= race->countdown_ticks)
        return hsim_fail(error, HSIM_ERROR_BAD_SAVE,
                         "race.ticks: wanted less than %" PRIu32 " in this phase, found %" PRIu32,
                         race->countdown_ticks, race->ticks);
    if (race->phase != HSIM_RACE_NONE && race->laps == 0)
        return hsim_fail(error, HSIM_ERROR_BAD_SAVE, "race.laps: wanted 1 or more, found 0");
    if (racer_is_riding(racer) && !race_in_progress(race))
        return hsim_fail(error, HSIM_ERROR_BAD_SAVE,
                         "entry: wanted no bike riding outside a race, found one");
    const HsimStatus status = check_index("next_gate", racer->next_gate, gates, error);
    if (status != HSIM_OK)
        return status;
    return check_index("cursor", racer->cursor, track->route->count, error);
}
