/* The race's part of the state block, and its rules. */
#ifndef HSIM_RACE_RACE_H
#define HSIM_RACE_RACE_H

#include "bike/bike.h"
#include "track/track.h"

/* All zero is no race. */
typedef struct Race {
    HsimRacePhase phase;
    uint32_t laps;
    uint32_t rescue, rubber_band; /* 0 or 1 */
    uint32_t ticks;               /* Since the grid was formed. It stops at the end. */
    uint32_t countdown_ticks, limit_ticks;
    uint32_t leader_lap; /* The highest that anyone has begun. */
} Race;

/* A time that stays exact however long the race. */
typedef struct RaceTime {
    uint32_t ticks;
    float fraction; /* Of one more, 0 to 1. */
} RaceTime;

/* What the AI remembers of a bike. It follows from the bike's motion and intents alone, so it is
 * the same whoever drives. */
typedef struct Driver {
    uint32_t cursor;     /* The stretch of the route that the bike is beside. */
    uint32_t think_wait; /* Ticks until it next looks round. */
    float lane;          /* m to starboard of the route. */
    float urgency;       /* From the rubber band: -1, far ahead, to 1, far behind. */
    uint32_t backing_ticks;
    uint32_t back_offs; /* Made so far at the obstacle that lies at `stuck_x`, `stuck_z`. */
    float stuck_x, stuck_z;
} Driver;

typedef enum RaceEntry {
    ENTRY_NONE,
    ENTRY_RIDING,
    ENTRY_FINISHED
} RaceEntry;

/* One bike's race. All zero is a bike that is not entered. */
typedef struct Racer {
    RaceEntry entry;
    uint32_t lap;       /* 0 until it first crosses the lap line; it stays at the last. */
    uint32_t next_gate; /* For a bike that is not racing, the next along the route. */
    uint32_t missed_gate;
    uint32_t rescues;
    RaceTime lap_start; /* Since the start signal. Once it has finished, its finish time. */
    RaceTime last_lap, best_lap;
    uint32_t wedged_ticks, lost_ticks;
    float final_gap; /* m that it had left to its next gate when time ran out. */
    Driver driver;
} Racer;

extern const FieldTable hsim_race_def_fields, hsim_race_fields, hsim_racer_fields;

/* Everything that the rules and the drivers see. */
typedef struct RaceContext {
    Race *race;
    Racer *racers; /* Indexed by slot. */
    const BikePool *pool;
    const HsimTrack *track;
    const Surface *surface;
    uint64_t seed;
    bool bike_contacts; /* Without them, no bike takes notice of another. */
} RaceContext;

/* `def` has been checked. Changes nothing if the track or the bikes allow no race. */
HsimStatus hsim_rules_start(const RaceContext *context, const HsimRaceDef *def, HsimError *error);

/* The stages that end a tick, in order. The first runs the clock and scores gates, and returns the
 * lap that the leader has just started, or 0. */
uint32_t hsim_rules_score(const RaceContext *context);
void hsim_rules_follow(const RaceContext *context);
void hsim_rules_rescue(const RaceContext *context);

/* The bike in `slot` is being removed or has lost its racing tag. Leaves its Racer all zero. */
void hsim_rules_retire(const RaceContext *context, uint32_t slot);
void hsim_rules_respawn(const RaceContext *context, uint32_t slot);

static inline bool racer_is_entered(const Racer *racer)
{
    return racer->entry != ENTRY_NONE;
}

/* Whether a race is counting down or running. */
static inline bool race_in_progress(const Race *race)
{
    return race->phase == HSIM_RACE_COUNTDOWN || race->phase == HSIM_RACE_RUNNING;
}

HsimRaceState hsim_rules_describe(const RaceContext *context);
/* The bike in `slot` must be an entrant. */
HsimRaceProgress hsim_racer_progress(const RaceContext *context, uint32_t slot);
/* As hsim_race_get_distances(). */
void hsim_rules_distances(const RaceContext *context, double *distances);
/* As hsim_race_standings(). */
uint32_t hsim_rules_standings(const RaceContext *context, HsimRaceProgress *standings,
                              uint32_t capacity);

/* What the field tables cannot check of a save: whether its indices fit this track. */
HsimStatus hsim_race_check(const Race *race, const Racer *racer, const HsimTrack *track,
                           HsimError *error);

#endif
