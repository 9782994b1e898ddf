/* The races that the fixtures record. Between them they use all that a replay or a save can hold.
 */
#ifndef HSIM_TESTS_REPLAY_FIXTURE_RACES_H
#define HSIM_TESTS_REPLAY_FIXTURE_RACES_H

#include "replay/scenario.h"

/* The track on which that behaviour version made its saves, and a world that can restore them. */
HsimTrack *fixture_track(uint32_t version);
HsimWorld *fixture_world(const HsimTrack *track);

typedef struct FixtureRace {
    Bytes replay;
    Bytes save, light_save; /* Of the last tick. */
} FixtureRace;

/* Four seconds with every kind of command, on this version's fixture_track(). */
FixtureRace ride_every_command(void);
/* The end of a race from point to point, on a track whose JSON names other files. */
FixtureRace ride_track_of_files(void);
void fixture_race_free(FixtureRace race);

/* An env of three time trials on `track`. It has not been reset. */
HsimEnv *fixture_env(const HsimTrack *track);
/* Its save, once each agent has ended one episode and is part of the way through another. */
Bytes ride_env(void);

#endif
