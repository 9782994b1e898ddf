/* A race whose bikes the test moves by hand. */
#ifndef HSIM_TESTS_RACE_SCRIPTED_BIKES_H
#define HSIM_TESTS_RACE_SCRIPTED_BIKES_H

#include "race/race_fixture.h"

typedef struct ScriptedBikes {
    HsimTrack *track;
    HsimWorld *world;
    HsimBikeId bikes[HSIM_MAX_BIKES];
} ScriptedBikes;

/* Four gates, 10 m in half-width, round a square of 200 m. Gate 0 is at the origin and faces +Z,
 * and so does gate 1, 100 m on. */
HsimTrackDef square_course(void);

/* Starts a race with no wakes. NULL stands for the default race with no countdown. */
ScriptedBikes scripted_start(const HsimTrackDef *track, uint32_t bikes, const HsimRaceDef *race);
void scripted_end(ScriptedBikes *scripted);

void scripted_put(const ScriptedBikes *scripted, uint32_t bike, HsimVec3 position,
                  HsimVec3 velocity);
/* Takes a bike through a gate of a level course in one tick, and stops it. */
void scripted_cross(const ScriptedBikes *scripted, uint32_t bike, uint32_t gate);

#endif
