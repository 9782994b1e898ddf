/* The timed multipliers of thrust that mini-turbos, pads and hosts give a bike. */
#ifndef HSIM_BIKE_BURSTS_H
#define HSIM_BIKE_BURSTS_H

#include "math/scalar.h"

#define MAX_BURSTS 4
#define MAX_BURST_TIME_S 60.0f

/* Both members are 0 in an unused one. */
typedef struct Burst {
    float multiplier;
    float time; /* s left */
} Burst;

/* A bike's MAX_BURSTS bursts each run for their own time, and only the strongest counts. One that
 * another both matches and outlasts would never count, and is not kept. So along the array the
 * multipliers fall and the times rise, and the first is the one in force. */

/* If there is no room, the burst that is nearest its end gives way. */
void hsim_bursts_add(Burst bursts[MAX_BURSTS], Burst added);

/* Runs every burst down by a tick, and returns the multiplier for that tick. */
float hsim_bursts_spend(Burst bursts[MAX_BURSTS], float dt);

#endif
