/* Moving hulls in step with each other, so that they meet. */
#ifndef HSIM_BIKE_CONTACT_H
#define HSIM_BIKE_CONTACT_H

#include "bike/hull.h"

/* Two hulls that may touch during a tick. */
typedef struct Pair {
    uint8_t a, b;  /* Places in the huddle. */
    Impact impact; /* Its normal is toward a. */
} Pair;

/* Hulls that are linked by pairs, or one alone. Pairs are worked through in the order given. */
typedef struct Huddle {
    Hull *hulls;
    uint32_t hull_count;
    Pair *pairs;
    uint32_t pair_count;
} Huddle;

/* Moves the hulls for `dt` seconds, and notes every impact and how far each strayed. */
void hsim_huddle_move(const Huddle *huddle, const Surface *surface, float dt);

#endif
