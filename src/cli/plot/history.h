/* What a chart needs of a heat, in memory that no length of race can outgrow. It begins at the
 * start signal, and leaves each bike at its finish. */
#ifndef HSIM_CLI_HISTORY_H
#define HSIM_CLI_HISTORY_H

#include "../heat.h"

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
typedef struct Tally {
    double sum;
    float low, high;
    uint32_t count;
} Tally;

typedef struct BikeHistory {
    PathPoint *path;
    uint32_t path_length;
    Tally tallies[MEASURE_COUNT][MAX_PERIODS];
} BikeHistory;

typedef struct History {
    BikeHistory *bikes; /* As the heat's entrants. */
    uint32_t bike_count;
    uint64_t ticks;
    /* Thinning a path would cut its corners, so a long race keeps only its beginning. */
    uint32_t path_capacity, path_interval_ticks;
    /* Periods double in length whenever they run out. */
    uint64_t period_ticks;
    HsimVec3 rescues[MAX_RESCUE_MARKS];
    uint32_t rescue_count;
} History;

History *history_create(const Heat *heat);

/* After each tick. */
void history_add(History *history, const Heat *heat);

void history_destroy(History *history);

Tally tally_merge(Tally a, Tally b);

#endif
