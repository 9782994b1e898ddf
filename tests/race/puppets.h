/* A race whose bikes the test moves by hand. */
#ifndef HSIM_TESTS_RACE_PUPPETS_H
#define HSIM_TESTS_RACE_PUPPETS_H

#include "race/meeting.h"

typedef struct Puppets {
    HsimTrack *track;
    HsimWorld *world;
    HsimBikeId bikes[HSIM_MAX_BIKES];
} Puppets;

/* Four gates, 10 m in half-width, round a square of 200 m. Gate 0 is at the origin and faces +Z,
 * and so does gate 1, 100 m on. */
HsimTrackDef square_course(void);

/* Starts a race with no wakes. NULL stands for the default race with no countdown. */
Puppets puppets_start(const HsimTrackDef *track, uint32_t bikes, const HsimRaceDef *race);
void puppets_end(Puppets *puppets);

void puppet_put(const Puppets *puppets, uint32_t bike, HsimVec3 position, HsimVec3 velocity);
/* Takes a bike through a gate of a level course in one tick, and stops it. */
void puppet_cross(const Puppets *puppets, uint32_t bike, uint32_t gate);

#endif
