/* Whatever a driver does on a course of walls, decks and gaps, it earns only what it rides. */
#ifndef HSIM_TESTS_RACE_RANDOM_DRIVERS_H
#define HSIM_TESTS_RACE_RANDOM_DRIVERS_H

#include "support/support.h"

typedef struct DrivingTally {
    uint32_t rescues, respawns, gates;
    uint32_t short_cuts; /* Ticks on which a bike was far ahead of its credited distance. */
} DrivingTally;

/* Races three erratic bikes for 30 s. Fails the test if a distance leaps, or if a rescue or a
 * respawn gains distance or ground. */
void drive_at_random(HsimTrack *track, uint64_t seed, DrivingTally *tally);
/* Fails the test unless this many runs reached each of the cases. */
void assert_driven_widely(const DrivingTally *tally, uint32_t runs);

#endif
