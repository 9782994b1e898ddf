/* Runs one race from start to finish, for both `race` and `sweep`. */
#ifndef HSIM_CLI_RUN_RACE_RUN_H
#define HSIM_CLI_RUN_RACE_RUN_H

#include "cli/options/bike_choices.h"
#include "cli/options/world_settings.h"
#include "cli/run/race_log.h"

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
    /* How many places each bike is moved back. Those at the back go to the front. */
    uint32_t grid_rotation;
} RacePlan;

/* A bike as the user asked for it. */
typedef struct RunEntry {
    HsimBikeId id;
    const BikeChoice *choice;
    HsimAiLevel level;
    bool scripted;
} RunEntry;

typedef struct RaceRun {
    RacePlan plan;
    HsimWorld *world;  /* NULL after race_run_end(). */
    RunEntry *entries; /* In grid order, which is that of their slots. */
    uint32_t entry_count;
    RaceLog *log; /* The caller adds each tick to it. */
} RaceRun;

RacePlan default_race_plan(void);

/* Adds the options that `race` and `sweep` share. */
void add_race_options(Options *options, RacePlan *plan);

/* A ChoiceNamer. */
const char *level_name(uint32_t index);

/* Makes the world and starts the countdown, with the AI on every bike, or fails. */
RaceRun *race_run_create(const RacePlan *plan);

bool race_run_is_over(const RaceRun *run);

/* The place on the grid of a bike, which is numbered as in the plan's lists. */
uint32_t grid_slot_of(const RacePlan *plan, uint32_t bike);

/* Ends the log and frees the world. */
void race_run_end(RaceRun *run);

/* Frees a race that has ended. */
void race_run_destroy(RaceRun *run);

#endif
