/* The AI's eyes: the point that a bike should chase, and what lies on the way. */
#ifndef HSIM_RACE_AIM_H
#define HSIM_RACE_AIM_H

#include "race/rules.h"

/* No target is taken to be nearer than this. */
#define MIN_LOOK_AHEAD_M 5.0f

typedef struct Aim {
    HsimVec3 target;
    float radius; /* m: of the bend to be ready for. */
    bool roomy;   /* Whether the bike can afford to weave. */
} Aim;

/* For a bike that faces `nose`, and would like its target `reach` metres ahead. */
Aim hsim_take_aim(const Contest *contest, const Bike *bike, const Racer *racer, Flat nose,
                  float reach);

#endif
