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
    uint32_t countdown_ticks;
    uint32_t limit_ticks; /* For each bike's own clock. */
    uint32_t leader_lap;  /* The highest that anyone has begun. */
} Race;

/* A time that stays exact however long the race. */
typedef struct RaceTime {
    uint32_t ticks;
    float fraction; /* Of one more, 0 to 1. */
} RaceTime;

typedef enum EntryStatus {
    ENTRY_NONE,
    ENTRY_RIDING,
    ENTRY_FINISHED,
    ENTRY_TIMED_OUT
} EntryStatus;

typedef enum RacerFlag {
    /* The host has moved the bike since the last tick, by short moves from `moved_from`. */
    RACER_MOVED = 1 << 0,
    RACER_TELEPORTED = 1 << 1,  /* It came to `moved_from` by a teleport. */
    RACER_CUT_OFF = 1 << 2,     /* A wall or a floor keeps the cursor from following it. */
    RACER_PARTIAL_LAP = 1 << 3, /* It entered part of the way round this lap. */
    RACER_OFF_COURSE = 1 << 4,
    RACER_WRONG_WAY = 1 << 5,
    /* It has not yet left the only gate of its course, so crossing that again is no lap. */
    RACER_IN_GATE = 1 << 6,
    RACER_FLAGS = (1 << 7) - 1
} RacerFlag;

/* One bike's race. A bike that is not entered uses only `cursor`, `flags`, `next_gate` and
 * `wedged_ticks`. */
typedef struct Racer {
    EntryStatus entry;
    uint32_t flags;     /* RacerFlag */
    uint32_t lap;       /* 0 until it first crosses the lap line; it stays at the last. */
    uint32_t next_gate; /* For a bike that is not racing, the next along the route. */
    uint32_t missed_gate;
    uint32_t rescues;
    uint32_t ticks;     /* Its own clock. */
    RaceTime lap_start; /* On that clock. Once it has finished, its finish time. */
    RaceTime last_lap, best_lap;

    uint32_t cursor;    /* The stretch of the route that it has reached. */
    float gap;          /* m to its next gate. The standings go by this. */
    float credited_gap; /* Follows `gap` no faster than the bike moves; `distance` goes by this. */
    HsimVec3 moved_from;

    float best_remoteness; /* m: the least since it last crossed a gate or was placed. */
    uint32_t wedged_ticks, lost_ticks, stalled_ticks, wrong_way_ticks;
} Racer;

extern const FieldTable hsim_race_def_fields, hsim_race_entry_fields, hsim_race_fields,
    hsim_racer_fields;

/* Everything that the rules see. */
typedef struct RaceContext {
    Race *race;
    Racer *racers; /* Indexed by slot. */
    const BikePool *pool;
    const HsimTrack *track;
    const Surface *surface;
    const Surface *still_surface; /* The same, with the floats as they would lie in still water. */
    uint64_t seed;
    bool bike_contacts; /* Without them, no bike takes notice of another. */
} RaceContext;

/* Refuses a track, called `name`, that cannot be raced. */
HsimStatus hsim_rules_check_track(const HsimTrack *track, const char *name, HsimError *error);
/* `def` has been checked. Changes nothing if the track or the bikes allow no race. */
HsimStatus hsim_rules_start(const RaceContext *context, const HsimRaceDef *def, HsimError *error);
/* As hsim_race_enter(), for an entry whose fields are in range. */
HsimStatus hsim_rules_enter(const RaceContext *context, uint32_t slot, const HsimRaceEntry *entry,
                            HsimError *error);
/* Enters a new bike in a race that has no countdown, where a grid of that bike alone has it. */
void hsim_rules_enter_on_grid(const RaceContext *context, uint32_t slot);

/* Ends the world's tick number `tick`: runs the clocks, scores gates, follows each bike along the
 * route and rescues lost ones, which it lists. Returns the lap that the leader has just started, or
 * 0. */
uint32_t hsim_rules_update(const RaceContext *context, uint64_t tick, SlotList *rescued);

/* The bike in `slot` is being removed or has lost its racing tag. Leaves its Racer all zero. */
void hsim_rules_retire(const RaceContext *context, uint32_t slot);
void hsim_rules_respawn(const RaceContext *context, uint32_t slot);
/* As hsim_bike_set_pose(). */
void hsim_rules_set_pose(const RaceContext *context, uint32_t slot, const HsimPose *pose);
/* Sets the cursor and the gaps of a bike, for a save that was made on another route. */
void hsim_racer_relocate(const HsimTrack *track, const Bike *bike, Racer *racer);

static inline bool racer_is_entered(const Racer *racer)
{
    return racer->entry != ENTRY_NONE;
}

/* Whether it has gates to ride. */
static inline bool racer_is_riding(const Racer *racer)
{
    return racer->entry == ENTRY_RIDING;
}

/* Whether a race is counting down or running. */
static inline bool race_in_progress(const Race *race)
{
    return race->phase == HSIM_RACE_COUNTDOWN || race->phase == HSIM_RACE_RUNNING;
}

HsimRaceState hsim_rules_describe(const RaceContext *context);
/* The bike in `slot` must be an entrant. */
HsimRaceProgress hsim_racer_progress(const RaceContext *context, uint32_t slot);
/* Its HsimRaceProgress.distance alone. */
double hsim_racer_distance(const RaceContext *context, uint32_t slot);
/* As hsim_race_get_distances(). */
void hsim_rules_distances(const RaceContext *context, double *distances);
/* As hsim_race_standings(). */
uint32_t hsim_rules_standings(const RaceContext *context, HsimRaceProgress *standings,
                              uint32_t capacity);

/* What the field tables cannot check of a save: whether its indices fit this track. */
HsimStatus hsim_race_check(const Race *race, const Racer *racer, const HsimTrack *track,
                           HsimError *error);

#endif
