/* What a bike can sense, as rows of floats. */
#ifndef HSIM_OBSERVATION_OBSERVATION_H
#define HSIM_OBSERVATION_OBSERVATION_H

#include "race/race.h"

/* All that there is to be seen. */
typedef struct ObservedScene {
    const RaceContext *race;
    HsimSeaState sea;
    bool bikes_interact; /* By contacts or by wakes. */
} ObservedScene;

/* As hsim_bikes_observe(), for bikes that exist. */
void hsim_observation_fill(const ObservedScene *scene, const HsimBikeId *bikes, uint32_t count,
                           uint32_t groups, float *rows);

#endif
