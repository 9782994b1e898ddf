/* The race's part of the state block, its rules and the AI driver. */
#ifndef HSIM_RACE_RACE_H
#define HSIM_RACE_RACE_H

#include "bike/bike.h"
#include "track/track.h"

/* All zero is no race. */
typedef struct Race {
    HsimRacePhase phase;
    uint32_t laps;
} Race;

/* One bike's race. All zero is a bike that is not entered. */
typedef struct Racer {
    uint32_t entered;
} Racer;

extern const FieldTable hsim_race_fields, hsim_racer_fields;

/* Everything that the rules and the drivers see. */
typedef struct Contest {
    Race *race;
    Racer *racers; /* Indexed by slot. */
    const Fleet *fleet;
    const HsimTrack *track;
    const Surface *surface;
    uint64_t seed;
    bool bike_contacts; /* Without them, no bike takes notice of another. */
} Contest;

/* Checks everything, then starts. */
HsimStatus hsim_contest_start(const Contest *contest, const HsimRaceDef *def, HsimError *error);
/* The first stage of a tick: writes the intent of every bike tagged HSIM_TAG_AI. */
void hsim_contest_drive(const Contest *contest);
/* The last: countdown, gates, rescue. Returns the lap that the leader has just started, or 0. */
uint32_t hsim_contest_judge(const Contest *contest);

/* The bike in `slot` is being removed or has lost its racing tag. Leaves its Racer all zero. */
void hsim_contest_retire(const Contest *contest, uint32_t slot);
void hsim_contest_respawn(const Contest *contest, uint32_t slot);

/* What hsim_contest_drive() would write for this bike at `level`. Changes nothing. */
Intent hsim_contest_suggest(const Contest *contest, uint32_t slot, HsimAiLevel level);

/* What the field tables cannot check of a save: whether its indices fit this track. */
HsimStatus hsim_race_check(const Race *race, const Racer *racer, const HsimTrack *track,
                           HsimError *error);

#endif
