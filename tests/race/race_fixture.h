/* Courses to race on, and whole races by the AI. */
#ifndef HSIM_TESTS_RACE_RACE_FIXTURE_H
#define HSIM_TESTS_RACE_RACE_FIXTURE_H

#include "support/support.h"

/* Zero is eight casual racers at 60 Hz, over the track's own laps. */
typedef struct RaceFixture {
    uint32_t bikes;
    HsimAiLevel level;
    HsimBikeClass bike_class;
    const HsimBikeStats *stats; /* In place of the class's. */
    uint64_t seed;
    uint32_t tick_rate;
    uint32_t laps;
} RaceFixture;

typedef struct RaceOutcome {
    uint32_t bikes, finishers, laps;
    uint32_t events[HSIM_EVENT_KIND_COUNT];
    double median_lap; /* s, over every lap of every bike */
} RaceOutcome;

/* A world with the fixture's bikes in it, all driven by the AI. */
HsimWorld *race_fixture_world(const HsimTrack *track, RaceFixture fixture);
/* Steps a race that has been started to its end. */
RaceOutcome ride_to_the_end(HsimWorld *world);
RaceOutcome run_race(const HsimTrack *track, RaceFixture fixture);

HsimGate gate_at(float x, float z, float yaw, float half_width);
HsimProp block_at(float x, float z, float half_x, float half_z);
/* One lap of flat water, from a start 20 m before the first gate. It points at `gates`. */
HsimTrackDef course_of(const HsimGate *gates, uint32_t count);

HsimRaceProgress progress_of(const HsimWorld *world, HsimBikeId bike);
/* The `nth` of the last step's events of `kind`, from 0, which must exist. */
HsimEvent nth_event(const HsimWorld *world, HsimEventKind kind, uint32_t nth);

#endif
