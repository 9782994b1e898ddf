/* Runs one race from start to finish, for both `race` and `sweep`. */
#ifndef HSIM_CLI_RUN_RACE_RUN_H
#define HSIM_CLI_RUN_RACE_RUN_H

#include "cli/options/bike_choices.h"
#include "cli/options/world_settings.h"

#define DEFAULT_LEVEL HSIM_AI_STANDARD

typedef struct RacePlan {
    WorldSettings settings;
    const char *track_name; /* As the user gave it. */
    uint64_t bikes;
    uint64_t laps;     /* 0 takes the track's. */
    uint64_t ticks;    /* The most to run. */
    double time_limit; /* In seconds; 0 allows ample time. */
    bool rubber_band, no_rescue, no_wakes, no_contacts;
    const BikeChoice *classes; /* They repeat along the grid. */
    uint32_t class_count;
    ChoiceList levels; /* Likewise; an empty list is the default. */
} RacePlan;

typedef struct RunEntry {
    HsimBikeId id;
    const BikeChoice *choice;
    HsimAiLevel level;
    bool scripted;
    uint32_t lap_count;
    double *laps_s;
    double first_lap_end_s;    /* On the race's clock, to the nearest tick. */
    HsimRaceProgress progress; /* Set by race_run_rank() and race_run_end(). */
    HsimVec3 position;         /* Set by race_run_end(). */
} RunEntry;

typedef struct RaceRun {
    RacePlan plan;
    HsimWorld *world;  /* NULL after race_run_end(). */
    RunEntry *entries; /* In grid order, which is that of their slots. */
    uint32_t entry_count;
    uint64_t ticks;
    float beaufort; /* At the start. */
    HsimRaceState race;
    uint64_t hash; /* Set by race_run_end(). */
} RaceRun;

RacePlan default_race_plan(void);

/* Adds the options that `race` and `sweep` share. */
void add_race_options(Options *options, RacePlan *plan);

/* A ChoiceNamer. */
const char *level_name(uint32_t index);

/* Makes the world and starts the countdown, with the AI on every bike, or fails. */
RaceRun *race_run_create(const RacePlan *plan);

bool race_run_is_over(const RaceRun *run);

/* Runs one tick, so that a race ends on the very tick of its finish. */
void race_run_step(RaceRun *run);

/* Brings each entry's progress up to this tick. */
void race_run_rank(RaceRun *run);

/* Stores the results and frees the world. */
void race_run_end(RaceRun *run);

/* Frees a race that has ended. */
void race_run_destroy(RaceRun *run);

#endif
