/* One race from the grid to the flag, as `race` and `sweep` both run it. */
#ifndef HSIM_CLI_HEAT_H
#define HSIM_CLI_HEAT_H

#include "setting.h"

#define DEFAULT_CLASS HSIM_BIKE_RACER
#define DEFAULT_LEVEL HSIM_AI_STANDARD

typedef struct HeatPlan {
    Setting setting;
    const char *track_name; /* As the user gave it. */
    uint64_t bikes;
    uint64_t laps;     /* 0 takes the track's. */
    uint64_t ticks;    /* At most. */
    double time_limit; /* s; 0 allows ample time. */
    bool rubber_band, no_rescue, no_wakes, no_contacts;
    Choices classes, levels; /* Each repeats along the grid; an empty one is the default. */
} HeatPlan;

typedef struct Entrant {
    HsimBikeId id;
    HsimBikeClass bike_class;
    HsimAiLevel level;
    bool scripted;
    uint32_t lap_count;
    double *laps_s;
    double first_lap_end_s; /* Race time, to a tick. Laps are timed from the line, not the grid. */
    HsimRaceProgress progress; /* Set by heat_rank() and heat_end(). */
    HsimVec3 position;         /* Set by heat_end(). */
} Entrant;

typedef struct Heat {
    HeatPlan plan;
    HsimWorld *world;  /* NULL after heat_end(). */
    Entrant *entrants; /* In grid order, which is that of their slots. */
    uint32_t entrant_count;
    uint64_t ticks;
    float beaufort; /* At the start. */
    HsimRaceState race;
    uint64_t hash; /* Set by heat_end(). */
} Heat;

HeatPlan default_heat_plan(void);

/* Those that `race` and `sweep` share. */
void add_heat_options(Options *options, HeatPlan *plan);

/* ChoiceNamers. */
const char *class_name(uint32_t index);
const char *level_name(uint32_t index);

/* Makes the world and starts the countdown, with the AI on every bike, or fails. */
Heat *heat_create(const HeatPlan *plan);

bool heat_is_over(const Heat *heat);

/* Runs one tick, so that a heat ends on the very tick of its finish. */
void heat_step(Heat *heat);

/* Brings each entrant's progress up to this tick. */
void heat_rank(Heat *heat);

/* Takes the results and frees the world. */
void heat_end(Heat *heat);

/* Frees a heat that has ended. */
void heat_destroy(Heat *heat);

#endif
