/* What became of the bikes in a world, whether the tool drives it or a replay does. All of it is
 * read from the world, so a race and its replay give the same trace and the same chart. */
#ifndef HSIM_CLI_RUN_RACE_LOG_H
#define HSIM_CLI_RUN_RACE_LOG_H

#include "cli/io/console.h"

typedef struct LapRecord {
    uint32_t number; /* From 1. */
    double time_s;
    uint64_t riding_ticks; /* The log's, when the lap ended. */
} LapRecord;

/* The latest bike in a slot. Once that has gone, the members keep their last values. */
typedef struct BikeLog {
    HsimBikeId id; /* 0 if the slot has never held a bike. */
    bool is_present;
    bool is_entrant;        /* Whether `progress` is set. */
    const char *class_name; /* "custom" if it came with the stats of no class. */
    const char *driver;     /* An AI level, or "host". */
    bool is_host_driven;
    HsimBikeState state;
    HsimRaceProgress progress;
    LapRecord *laps; /* Those that a restart or a restore has undone are dropped. */
    uint32_t lap_count;
} BikeLog;

typedef struct RaceLog {
    HsimWorldDef def;
    float beaufort; /* At the start. */
    uint64_t ticks;
    uint64_t riding_ticks; /* Those outside a countdown. */
    uint64_t world_tick;   /* When the bikes were last read. */
    HsimRaceState race;
    uint64_t hash;  /* Set by race_log_end(). */
    BikeLog *bikes; /* One for each slot. */
    /* The slots that have held a bike: the entrants by place, and then the others. */
    uint32_t order[HSIM_MAX_BIKES];
    uint32_t bike_count;
} RaceLog;

RaceLog *race_log_create(const HsimWorld *world);

/* Call this after each tick. It is cheap, and reads only the race and the events. */
void race_log_add_tick(RaceLog *log, const HsimWorld *world);

/* Brings the bikes and their order up to this tick. If bikes come and go, call it before each
 * race_log_add_tick(). */
void race_log_read_bikes(RaceLog *log, const HsimWorld *world);

/* Reads the bikes and the hash, after which the world is no longer needed. */
void race_log_end(RaceLog *log, const HsimWorld *world);

void race_log_destroy(RaceLog *log);

/* Chooses up to `most` bikes for a chart to name: the leader, those that the host drives, and then
 * the next by rank. It writes their ranks in order, and returns how many there are. */
uint32_t race_log_choose_ranks(const RaceLog *log, uint32_t most, uint32_t *ranks);

static inline bool bike_has_place(const BikeLog *bike)
{
    return bike->is_present && bike->is_entrant;
}

/* `rank` counts from 1, in the log's order. */
static inline uint32_t slot_of_rank(const RaceLog *log, uint32_t rank)
{
    return log->order[rank - 1];
}

static inline const BikeLog *bike_of_rank(const RaceLog *log, uint32_t rank)
{
    return &log->bikes[slot_of_rank(log, rank)];
}

#endif
