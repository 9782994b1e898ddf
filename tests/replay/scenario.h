/* A race in which most kinds of command and event occur, and helpers for saves and replays. */
#ifndef HSIM_TESTS_SCENARIO_H
#define HSIM_TESTS_SCENARIO_H

#include "support/support.h"

#define SCENARIO_BIKES 6

/* Eight slots, of which six hold bikes on the grid: the AI drives half and the host the rest. */
HsimWorld *scenario_world(const HsimTrack *track, uint64_t seed);
/* Those bikes and their race, in a world that has none. */
void scenario_start(HsimWorld *world);

/* The host's commands before the next tick: intents with drifts and boosts and, now and then, every
 * other kind but a reset, a restore or a new race. They follow from the seed and the state alone,
 * so a tick that is run again gets the same ones, and another seed gives wrong ones. */
void scenario_command(HsimWorld *world, uint64_t seed);
/* Commands and a step, `ticks` times. Returns the hash. */
uint64_t scenario_run(HsimWorld *world, uint64_t seed, uint32_t ticks);

/* Counts of what happened in a run, to prove that a test reached each case. */
typedef struct ScenarioCoverage {
    uint32_t wakes, drifts, boosts, contacts, gates, sea_changes, additions, removals;
    uint32_t bike_count;
    float beaufort;
} ScenarioCoverage;

/* After each tick. */
void coverage_add(ScenarioCoverage *seen, const HsimWorld *world);
void assert_full_coverage(const ScenarioCoverage *seen);

/* To be freed. */
typedef struct Bytes {
    uint8_t *data;
    size_t size;
} Bytes;

Bytes copy_bytes(const void *data, size_t size);
Bytes save_of(const HsimWorld *world);
Bytes light_save_of(const HsimWorld *world);
Bytes recording_of(HsimRecorder *recorder);
/* Gives an edited save or replay the right checksum. */
void reseal(Bytes file);

/* These fail the test with the library's message. */
void restore(HsimWorld *world, Bytes save);
HsimRecorder *make_recorder(HsimWorld *world, uint32_t keyframe_interval);
HsimReplay *open_replay(Bytes file);
HsimReplay *replay_of(HsimRecorder *recorder);
void assert_verifies(const HsimReplay *replay);
/* The recording must verify, end as the world stands, and have this length and these restores. */
void assert_recorded(HsimRecorder *recorder, const HsimWorld *world, uint64_t ticks,
                     uint32_t restores);

uint32_t count_inputs(const HsimReplay *replay, HsimCommandKind kind);

/* The contents of a replay's section, in place. */
Bytes section_of(Bytes file, const char *tag);

#endif
