/* The data that a chart needs, in a fixed amount of memory however long the race is. Each bike is
 * recorded from the start signal to its finish. */
#ifndef HSIM_CLI_PLOT_HISTORY_H
#define HSIM_CLI_PLOT_HISTORY_H

#include "cli/run/race_run.h"

#define MAX_PERIODS 1024
#define MAX_RESCUE_MARKS 200

typedef enum Measure {
    MEASURE_SPEED,
    MEASURE_RIDE_HEIGHT,
    MEASURE_COUNT
} Measure;

typedef struct PathPoint {
    float x, z, speed;
} PathPoint;

/* One measure of one bike, over one period. */
typedef struct Aggregate {
    double sum;
    float low, high;
    uint32_t count;
} Aggregate;

typedef struct BikeHistory {
    PathPoint *path;
    uint32_t path_length;
    Aggregate aggregates[MEASURE_COUNT][MAX_PERIODS];
} BikeHistory;

typedef struct RaceHistory {
    BikeHistory *bikes; /* In the order of the race's entries. */
    uint32_t bike_count;
    uint64_t ticks;
    /* Thinning a path would cut its corners, so a long race keeps only its beginning. */
    uint32_t path_capacity, path_interval_ticks;
    /* Periods double in length whenever they run out. */
    uint64_t period_ticks;
    HsimVec3 rescues[MAX_RESCUE_MARKS];
    uint32_t rescue_count;
} RaceHistory;

RaceHistory *history_create(const RaceRun *run);

/* Call this after each tick. */
void history_add(RaceHistory *history, const RaceRun *run);

void history_destroy(RaceHistory *history);

Aggregate aggregate_merge(Aggregate a, Aggregate b);

#endif
