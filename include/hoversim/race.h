/* Running a race, and asking the AI what it would do. */
#ifndef HOVERSIM_RACE_H
#define HOVERSIM_RACE_H

#include "base.h"
#include "bike.h"
#include "intent.h"

HSIM_BEGIN_DECLS

typedef struct HsimRaceDef {
    uint32_t laps;   /**< up to HSIM_MAX_LAPS; 0, the default, takes the track's; 1 if not a loop */
    float countdown; /**< s that bikes are held on the grid, 0 to 60; 2.95 by default */
    float time_limit; /**< s that each bike has, up to 10^7; 0, the default, is ample */
    bool rescue;      /**< whether stuck and lost bikes are respawned; true by default */
    /** Whether the AI hurries when behind and eases when ahead; false by default. */
    bool rubber_band;
    bool initialised; /**< set by hsim_race_def(), to tell its result from a zeroed def */
    uint32_t reserved[8];
} HsimRaceDef;

typedef enum HsimRacePhase {
    HSIM_RACE_NONE,
    HSIM_RACE_COUNTDOWN,
    HSIM_RACE_RUNNING,
    HSIM_RACE_FINISHED, /**< every entrant has finished or left; bikes ride on */
    HSIM_RACE_TIMED_OUT /**< likewise, but some ran out of time */
} HsimRacePhase;

typedef struct HsimRaceState {
    HsimRacePhase phase;
    uint32_t laps;
    uint32_t entrants, finishers;
    double time;       /**< s since the start signal, negative in the countdown; stops at the end */
    double time_limit; /**< s */
    uint32_t reserved[4];
} HsimRaceState;

/** One entrant's race. Times are in seconds, interpolated within the tick, and 0 until set. */
typedef struct HsimRaceProgress { /* NOLINT(*.Padding): the order of its members is public. */
    HsimBikeId bike;
    uint32_t place; /**< from 1 */
    uint32_t lap;   /**< the lap being ridden, from 1; the last once finished */
    uint32_t next_gate;
    uint32_t gates_crossed;
    uint32_t rescues;
    bool finished;
    bool missed_gate; /**< it has passed beside its next gate and must go back */
    /** m along the course from the lap line, and negative on the grid. It cannot pass the next
     * gate, and it changes by at most 1.5 m for each metre that the bike moves. So its change over
     * a step can serve as a reward. */
    double distance;
    double finish_time;
    double last_lap, best_lap;
    double time;     /**< on its own clock, which stops at its finish or at the time limit */
    bool timed_out;  /**< its clock has reached the time limit */
    bool wrong_way;  /**< from an HSIM_EVENT_WRONG_WAY until it rides with the route again */
    bool off_course; /**< from an HSIM_EVENT_OFF_COURSE until it is back within 62.1 m */
    uint32_t reserved[5];
} HsimRaceProgress;

/** Where and how a bike enters a race. All zero is at rest on the first lap's line. */
typedef struct HsimRaceEntry {
    double distance; /**< m, as HsimRaceProgress.distance; short of the finish */
    float offset;    /**< m to starboard of the route, as far as there is room */
    float heading;   /**< rad to starboard of the route's direction, within +-2 pi */
    float speed;     /**< m/s along that heading */
    float meter;     /**< 0 to 1 */
    uint32_t reserved[6];
} HsimRaceEntry;

/* ---- Run a race ---- */

/** Returns the default def for a race. */
HSIM_API HsimRaceDef hsim_race_def(void);

/** Puts the bikes on the starting grid and starts a race's countdown. Every bike tagged
 * HSIM_TAG_RACING enters, in slot order. This replaces any race in progress.
 *
 * @return HSIM_ERROR_BAD_TRACK if the track lacks a start or a gate; HSIM_ERROR_BAD_ARGUMENT if no
 *         bike has the tag.
 */
HSIM_API HsimStatus hsim_race_start(HsimWorld *world, const HsimRaceDef *def, HsimError *error);

/** Enters one bike in a race that has started, or restarts it, at any point of the course. The bike
 * gets a clock of its own, which starts at 0.
 *
 * The gates behind it count as crossed. Its motion, intent, times and rescues are cleared, and it
 * is tagged HSIM_TAG_RACING. If the spot is taken, or has no floor or no run-up to a jump, the bike
 * is put on the first clear spot behind it. A race that has ended runs again. In the countdown the
 * bike waits at rest for the signal. No other bike changes.
 *
 * @return HSIM_ERROR_BAD_ARGUMENT if no race was started, or for a member out of range.
 */
HSIM_API HsimStatus hsim_race_enter(HsimWorld *world, HsimBikeId bike, const HsimRaceEntry *entry,
                                    HsimError *error);

/** Gets a race's phase, its clock, and its numbers of laps, entrants and finishers. */
HSIM_API HsimStatus hsim_race_get_state(const HsimWorld *world, HsimRaceState *state);

/** Returns whether a race is counting down or running. */
HSIM_API bool hsim_race_in_progress(const HsimWorld *world);

/** Gets one bike's place, lap, next gate and times. Finding its place visits every entrant, so for
 * the whole field hsim_race_get_distances() or hsim_race_standings() is quicker.
 *
 * @return HSIM_ERROR_BAD_ARGUMENT if the bike is not an entrant.
 */
HSIM_API HsimStatus hsim_race_get_progress(const HsimWorld *world, HsimBikeId bike,
                                           HsimRaceProgress *progress);

/** Gets how far every bike has come along the course. Each value is the bike's
 * HsimRaceProgress.distance, or 0 if it is not an entrant. They are in the order of
 * hsim_world_bikes(), and `count` must be the number of bikes. */
HSIM_API HsimStatus hsim_race_get_distances(const HsimWorld *world, double *distances,
                                            uint32_t count, HsimError *error);

/** Lists the progress of every entrant, with the leader first. It writes up to `capacity` entrants,
 * and returns how many there are. Finishers rank by time. The rest rank by gates crossed, and then
 * by distance to the next gate. */
HSIM_API uint32_t hsim_race_standings(const HsimWorld *world, HsimRaceProgress *standings,
                                      uint32_t capacity);

/* ---- Drive a bike ---- */

/** Gets the controls that the AI would choose for a bike on the next tick. Setting them before
 * every tick moves the bike exactly as auto-play at that `level` does. */
HSIM_API HsimStatus hsim_bike_suggest_intent(const HsimWorld *world, HsimBikeId bike,
                                             HsimAiLevel level, HsimControlIntent *intent);

HSIM_END_DECLS

#endif
