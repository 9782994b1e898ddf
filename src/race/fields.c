#include <inttypes.h>

#include "base/error.h"
#include "race/rules.h"

#define MAX_COUNTDOWN_TICKS ((double)MAX_COUNTDOWN_S * HSIM_MAX_TICK_RATE)
#define MAX_LIMIT_TICKS ((double)MAX_RACE_TIME_S * HSIM_MAX_TICK_RATE)
#define MAX_RACE_TICKS (MAX_COUNTDOWN_TICKS + MAX_LIMIT_TICKS)

/* A pause, and three counts. */
#define DEFAULT_COUNTDOWN_S 2.95

static const Field DEF_FIELDS[] = {
    FIELD(HsimRaceDef, laps, 0, HSIM_MAX_LAPS),
    FIELD(HsimRaceDef, countdown, 0, MAX_COUNTDOWN_S, .initial = DEFAULT_COUNTDOWN_S),
    FIELD(HsimRaceDef, time_limit, 0, MAX_RACE_TIME_S),
    FIELD(HsimRaceDef, rescue, 0, 1, .initial = true),
    FIELD(HsimRaceDef, rubber_band, 0, 1),
};
const FieldTable hsim_race_def_fields = FIELD_TABLE(HsimRaceDef, DEF_FIELDS);

static const Field RACE_FIELDS[] = {
    FIELD(Race, phase, HSIM_RACE_NONE, HSIM_RACE_TIMED_OUT),
    FIELD(Race, laps, 0, HSIM_MAX_LAPS),
    FIELD(Race, rescue, 0, 1),
    FIELD(Race, rubber_band, 0, 1),
    FIELD(Race, ticks, 0, MAX_RACE_TICKS),
    FIELD(Race, countdown_ticks, 0, MAX_COUNTDOWN_TICKS),
    FIELD(Race, limit_ticks, 0, MAX_LIMIT_TICKS),
    FIELD(Race, leader_lap, 0, HSIM_MAX_LAPS),
};
const FieldTable hsim_race_fields = FIELD_TABLE(Race, RACE_FIELDS);

static const Field DURATION_FIELDS[] = {
    FIELD(RaceTime, ticks, 0, MAX_RACE_TICKS),
    FIELD(RaceTime, fraction, 0, 1),
};
static const FieldTable DURATION = FIELD_TABLE(RaceTime, DURATION_FIELDS);

static const Field DRIVER_FIELDS[] = {
    FIELD(Driver, cursor, 0, UINT32_MAX),
    FIELD(Driver, think_wait, 0, HSIM_MAX_TICK_RATE),
    FIELD(Driver, lane, -MAX_LANE_M, MAX_LANE_M),
    FIELD(Driver, urgency, -1, 1),
    FIELD(Driver, backing_ticks, 0, MAX_TROUBLE_TICKS),
    FIELD(Driver, back_offs, 0, MAX_BACK_OFFS),
    FIELD(Driver, stuck_x, -HSIM_WORLD_LIMIT_M, HSIM_WORLD_LIMIT_M),
    FIELD(Driver, stuck_z, -HSIM_WORLD_LIMIT_M, HSIM_WORLD_LIMIT_M),
};
static const FieldTable DRIVER = FIELD_TABLE(Driver, DRIVER_FIELDS);

static const Field RACER_FIELDS[] = {
    FIELD(Racer, entry, ENTRY_NONE, ENTRY_FINISHED),
    FIELD(Racer, lap, 0, HSIM_MAX_LAPS),
    FIELD(Racer, next_gate, 0, HSIM_MAX_GATES - 1),
    FIELD(Racer, missed_gate, 0, 1),
    FIELD(Racer, rescues, 0, UINT32_MAX),
    FIELD_NESTED(Racer, lap_start, DURATION),
    FIELD_NESTED(Racer, last_lap, DURATION),
    FIELD_NESTED(Racer, best_lap, DURATION),
    FIELD(Racer, wedged_ticks, 0, MAX_TROUBLE_TICKS),
    FIELD(Racer, lost_ticks, 0, MAX_TROUBLE_TICKS),
    FIELD(Racer, final_gap, 0, FLT_MAX),
    FIELD_NESTED(Racer, driver, DRIVER),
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
    const uint32_t end =
        race->countdown_ticks + (race->phase == HSIM_RACE_COUNTDOWN ? 0 : race->limit_ticks);
    if (race_in_progress(race) && race->limit_ticks == 0)
        return hsim_fail(error, HSIM_ERROR_BAD_SAVE, "race.limit_ticks: wanted 1 or more, found 0");
    if (race_in_progress(race) && race->ticks >= end)
        return hsim_fail(error, HSIM_ERROR_BAD_SAVE,
                         "race.ticks: wanted less than %" PRIu32 " in this phase, found %" PRIu32,
                         end, race->ticks);
    const HsimStatus status = check_index("next_gate", racer->next_gate, gates, error);
    if (status != HSIM_OK)
        return status;
    return check_index("driver.cursor", racer->driver.cursor, track->route->count, error);
}
