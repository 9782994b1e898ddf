#include "snapshot/layout1/layout.h"

typedef struct Layout1Race {
    uint32_t phase;
    uint32_t laps;
    uint32_t rescue;
    uint32_t rubber_band;
    uint32_t ticks;
    uint32_t countdown_ticks;
    uint32_t limit_ticks;
    uint32_t leader_lap;
} Layout1Race;

static const Field RACE_FIELDS[] = {
    FIELD(Layout1Race, phase, 0, 4),
    FIELD(Layout1Race, laps, 0, 1000),
    FIELD(Layout1Race, rescue, 0, 1),
    FIELD(Layout1Race, rubber_band, 0, 1),
    FIELD(Layout1Race, ticks, 0, 2400014400),
    FIELD(Layout1Race, countdown_ticks, 0, 14400),
    FIELD(Layout1Race, limit_ticks, 0, 2400000000),
    FIELD(Layout1Race, leader_lap, 0, 1000),
};
static const FieldTable RACE = FIELD_TABLE(Layout1Race, RACE_FIELDS);

typedef struct Layout1Duration {
    uint32_t ticks;
    float fraction;
} Layout1Duration;

static const Field DURATION_FIELDS[] = {
    FIELD(Layout1Duration, ticks, 0, 2400014400),
    FIELD(Layout1Duration, fraction, 0, 1),
};
static const FieldTable DURATION = FIELD_TABLE(Layout1Duration, DURATION_FIELDS);

typedef struct Layout1Driver {
    uint32_t cursor;
    uint32_t think_wait;
    float lane;
    float urgency;
    uint32_t backing_ticks;
    uint32_t back_offs;
    float stuck_x;
    float stuck_z;
} Layout1Driver;

static const Field DRIVER_FIELDS[] = {
    FIELD(Layout1Driver, cursor, 0, UINT32_MAX),   FIELD(Layout1Driver, think_wait, 0, 240),
    FIELD(Layout1Driver, lane, -20, 20),           FIELD(Layout1Driver, urgency, -1, 1),
    FIELD(Layout1Driver, backing_ticks, 0, 14400), FIELD(Layout1Driver, back_offs, 0, 3),
    FIELD(Layout1Driver, stuck_x, -10000, 10000),  FIELD(Layout1Driver, stuck_z, -10000, 10000),
};
static const FieldTable DRIVER = FIELD_TABLE(Layout1Driver, DRIVER_FIELDS);

typedef struct Layout1Racer {
    uint32_t entry;
    uint32_t lap;
    uint32_t next_gate;
    uint32_t missed_gate;
    uint32_t rescues;
    Layout1Duration lap_start;
    Layout1Duration last_lap;
    Layout1Duration best_lap;
    uint32_t wedged_ticks;
    uint32_t lost_ticks;
    float final_gap;
    Layout1Driver driver;
} Layout1Racer;

static const Field RACER_FIELDS[] = {
    FIELD(Layout1Racer, entry, 0, 2),
    FIELD(Layout1Racer, lap, 0, 1000),
    FIELD(Layout1Racer, next_gate, 0, 99999),
    FIELD(Layout1Racer, missed_gate, 0, 1),
    FIELD(Layout1Racer, rescues, 0, UINT32_MAX),
    FIELD_NESTED(Layout1Racer, lap_start, DURATION),
    FIELD_NESTED(Layout1Racer, last_lap, DURATION),
    FIELD_NESTED(Layout1Racer, best_lap, DURATION),
    FIELD(Layout1Racer, wedged_ticks, 0, 14400),
    FIELD(Layout1Racer, lost_ticks, 0, 14400),
    FIELD(Layout1Racer, final_gap, 0, FLT_MAX),
    FIELD_NESTED(Layout1Racer, driver, DRIVER),
};
static const FieldTable RACER = FIELD_TABLE(Layout1Racer, RACER_FIELDS);

/* Layout 1 raced every course as a loop. */
static void convert_race(const Migration *migration, const void *old_row, uint32_t row)
{
    (void)old_row;
    Race *race = &migration->state.race[row];
    if (!migration->def->track->course.loop && race->laps > 1)
        race->laps = 1;
}

/* A bike that has passed the last gate of a course that is not a loop has finished. */
static void end_at_last_gate(Racer *racer)
{
    const bool passed = racer->lap > 1 || (racer->lap == 1 && racer->next_gate == 0);
    if (passed && racer->entry != ENTRY_FINISHED) {
        racer->entry = ENTRY_FINISHED;
        racer->lap_start = (RaceTime){racer->ticks, 0.0f};
        racer->gap = racer->credited_gap = 0.0f;
    }
    racer->lap = racer->lap > 0;
}

/* In layout 1 all bikes shared the race's clock, a racer held its driver, and the cursor was an
 * index into a route that was planned differently. */
static void convert_racer(const Migration *migration, const void *old_row, uint32_t slot)
{
    Layout1Racer old;
    memcpy(&old, old_row, sizeof old);
    const State *state = &migration->state;
    state->drivers[slot] = (Driver){.lane = old.driver.lane,
                                    .urgency = old.driver.urgency,
                                    .backing_ticks = old.driver.backing_ticks,
                                    .back_offs = old.driver.back_offs,
                                    .stuck_x = old.driver.stuck_x,
                                    .stuck_z = old.driver.stuck_z};
    const Race *race = state->race;
    Racer *racer = &state->racers[slot];
    if (racer_is_entered(racer) && race->ticks > race->countdown_ticks)
        racer->ticks = race->ticks - race->countdown_ticks;
    if (racer_is_riding(racer) && !race_in_progress(race)) {
        racer->entry = ENTRY_TIMED_OUT;
        racer->gap = racer->credited_gap = old.final_gap;
    }
    const HsimTrack *track = migration->def->track;
    if (!track->course.loop)
        end_at_last_gate(racer);
    if (racer->next_gate < track->course.gate_count)
        hsim_racer_relocate(track, &state->bikes[slot], racer);
}

const Table hsim_layout1_race = {"race", &RACE, TABLE_SINGLE, HSIM_PART_RACE, convert_race};
const Table hsim_layout1_racers = {"racers", &RACER, TABLE_PER_BIKE, HSIM_PART_RACE, convert_racer};
