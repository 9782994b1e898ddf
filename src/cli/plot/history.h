/* The data that a chart needs, in a fixed amount of memory however long the race is. A bike is
 * recorded while it is in the world and has not finished, and no countdown is recorded. */
#ifndef HSIM_CLI_PLOT_HISTORY_H
#define HSIM_CLI_PLOT_HISTORY_H

#include "cli/run/race_log.h"

#define MAX_PERIODS 1024
#define MAX_RESCUE_MARKS 200

typedef enum Measure {
    MEASURE_SPEED,
    MEASURE_RIDE_HEIGHT,
    MEASURE_COUNT
} Measure;

typedef struct PathPoint {
    float x, z, speed;
    bool follows_gap; /* The bike was not recorded just before it, or was another one. */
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
    HsimBikeId last_sampled; /* 0 if the slot had no point in the last round. */
    Aggregate aggregates[MEASURE_COUNT][MAX_PERIODS];
} BikeHistory;

typedef struct RaceHistory {
    BikeHistory *bikes; /* One for each slot. */
    uint32_t slot_count;
    uint64_t ticks;
    /* Thinning a path would cut its corners, so a long race keeps only its beginning. */
    uint64_t path_ticks;
    uint32_t path_interval_ticks, point_count;
    /* Periods double in length whenever they run out. */
    uint64_t period_ticks;
    HsimVec3 rescues[MAX_RESCUE_MARKS];
    uint32_t rescue_count;
} RaceHistory;

RaceHistory *history_create(const RaceLog *log);

/* Call this after each tick, once `log` has read it. */
void history_add(RaceHistory *history, const RaceLog *log, const HsimWorld *world);

void history_destroy(RaceHistory *history);

Aggregate aggregate_merge(Aggregate a, Aggregate b);

#endif
