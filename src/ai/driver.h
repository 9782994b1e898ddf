/* The AI driver. planning.c chooses a lane and backs off from obstacles, target_lanes.h picks a
 * point ahead, and driver_kernel.c steers for it by pure pursuit. */
#ifndef HSIM_AI_DRIVER_H
#define HSIM_AI_DRIVER_H

#include "race/race.h"

/* What the AI remembers of a bike. It follows from the bike's motion and intents alone, so it is
 * the same whoever drives. */
typedef struct Driver {
    float lane;    /* m to starboard of the route. */
    float urgency; /* From the rubber band: -1, far ahead, to 1, far behind. */
    uint32_t backing_ticks;
    uint32_t back_offs; /* Made so far at the obstacle that lies at `stuck_x`, `stuck_z`. */
    float stuck_x, stuck_z;
    float placed_at;   /* m along the route at which the race last put the bike. */
    float speed_limit; /* m/s for another try at a place where it keeps failing; otherwise 0. */
} Driver;

extern const FieldTable hsim_driver_fields;

/* In each of these, `drivers` is indexed by slot. */

/* Writes the intent of every bike tagged HSIM_TAG_AI. */
void hsim_ai_drive(const RaceContext *context, const Driver *drivers);
/* What hsim_ai_drive() would write for this bike at `level`. Changes nothing. */
Intent hsim_ai_suggest(const RaceContext *context, const Driver *drivers, uint32_t slot,
                       HsimAiLevel level);

/* Updates every bike's driver at the end of the world's tick number `tick`. */
void hsim_ai_plan(const RaceContext *context, Driver *drivers, uint64_t tick);
/* Starts a driver afresh, after the race has put its bike somewhere. If rescues keep bringing it to
 * one place, it takes that place differently each time. */
void hsim_ai_reset(const RaceContext *context, Driver *drivers, uint32_t slot);

#endif
