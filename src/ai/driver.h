/* The AI driver. planning.c chooses a lane and backs off from obstacles, target_lanes.h picks a
 * point ahead, and driver_kernel.c steers for it by pure pursuit. */
#ifndef HSIM_AI_DRIVER_H
#define HSIM_AI_DRIVER_H

#include "race/race.h"

/* Writes the intent of every bike tagged HSIM_TAG_AI. */
void hsim_ai_drive(const RaceContext *context);
/* What hsim_ai_drive() would write for this bike at `level`. Changes nothing. */
Intent hsim_ai_suggest(const RaceContext *context, uint32_t slot, HsimAiLevel level);

/* Updates every bike's driver after a tick, whether or not the AI drives that bike. */
void hsim_ai_plan(const RaceContext *context);
/* Sets each driver's urgency from its bike's place in the field, if the race asks for that. */
void hsim_ai_apply_rubber_band(const RaceContext *context);

#endif
