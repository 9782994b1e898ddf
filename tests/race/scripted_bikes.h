/* A race whose bikes the test moves by hand. */
#ifndef HSIM_TESTS_RACE_SCRIPTED_BIKES_H
#define HSIM_TESTS_RACE_SCRIPTED_BIKES_H

#include "race/race_fixture.h"

typedef struct ScriptedBikes {
    HsimTrack *track;
    HsimWorld *world;
    HsimBikeId bikes[HSIM_MAX_BIKES];
    uint32_t count;
} ScriptedBikes;

/* Four gates, 10 m in half-width, round a square of 200 m. Gate 0 is at the origin and faces +Z,
 * and so does gate 1, 100 m on. */
HsimTrackDef square_course(void);

/* Starts a race with no wakes. NULL stands for the default race with no countdown. */
ScriptedBikes scripted_start(const HsimTrackDef *track, uint32_t bikes, const HsimRaceDef *race);
/* Likewise on a track of tests/race/tracks, with one bike. */
ScriptedBikes scripted_load(const char *name, const HsimRaceDef *race);
/* Likewise on any track, which it takes over. Zero for `tick_rate` stands for the default. */
ScriptedBikes scripted_race(HsimTrack *track, uint32_t bikes, const HsimRaceDef *race,
                            uint32_t tick_rate);
void scripted_end(ScriptedBikes *scripted);

void scripted_put(const ScriptedBikes *scripted, uint32_t bike, HsimVec3 position,
                  HsimVec3 velocity);
/* Takes a bike through a gate of a level course in one tick, and stops it. */
void scripted_cross(const ScriptedBikes *scripted, uint32_t bike, uint32_t gate);

/* Whether the last step rescued it. */
bool was_rescued(const HsimWorld *world, HsimBikeId bike);

/* Steps one tick, checks that no bike's distance changed by over 1.5 m for each metre that it
 * moved, and that a rescue gained none. Returns the largest gain. */
double step_checking_progress(const ScriptedBikes *scripted);

#endif
