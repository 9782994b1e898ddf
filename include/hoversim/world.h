/* Making a world and advancing it. */
#ifndef HOVERSIM_WORLD_H
#define HOVERSIM_WORLD_H

#include "base.h"
#include "sea.h"

HSIM_BEGIN_DECLS

/** The most that max_events may be. */
#define HSIM_MAX_EVENTS 1048576

typedef struct HsimWorldDef {
    /** Must outlive the world, and may be shared. NULL is the default sea with no course. */
    const HsimTrack *track;
    uint32_t max_bikes; /**< 1 to HSIM_MAX_BIKES, 8 by default; a save grows with it */
    uint32_t tick_rate; /**< ticks a second, 30 to 240; 60 by default */
    /** 0, the default, leaves the sea as authored. Any other seed shifts the phases of the waves
     * and the lines that the AI takes. */
    uint64_t seed;
    uint64_t start_tick; /**< up to HSIM_MAX_TICK; the sea is as it would be by then */
    uint32_t max_events; /**< the most events kept from one step; 1,024 by default */
    bool wakes;          /**< whether bikes make wakes and splash rings; true by default */
    bool bike_contacts;  /**< whether bikes collide with each other; true by default */
    HsimSimd simd;       /**< the widest by default */
    HsimAllocator allocator;
    /** Whether to ignore the track's lap weather; false by default. hsim_world_set_sea_state()
     * still changes the sea. */
    bool hold_sea_state;
    /** Set by hsim_world_def(). If it is false and so are `wakes` and `bike_contacts`, the def is
     * taken to be a zeroed one, and is refused. */
    bool initialised;
    uint32_t reserved[17];
} HsimWorldDef;

/* ---- Create and step a world ---- */

/** Returns the default def for a world. */
HSIM_API HsimWorldDef hsim_world_def(void);

/** Creates a world with no bikes in it.
 *
 * @return NULL for a def out of range, a vector unit that this machine lacks, or no memory.
 */
HSIM_API HsimWorld *hsim_world_create(const HsimWorldDef *def, HsimError *error);

/** Frees a world. NULL is ignored. */
HSIM_API void hsim_world_destroy(HsimWorld *world);

/** Gets the def that a world is using. Its `track` is never NULL, and its `simd` is the vector unit
 * that was picked. */
HSIM_API HsimStatus hsim_world_get_def(const HsimWorld *world, HsimWorldDef *def);

/** Advances a world by a number of ticks. It first clears the events of the previous call. One call
 * for many ticks gives the same state as many calls for one.
 *
 * @return HSIM_ERROR_LIMIT if that would pass HSIM_MAX_TICK.
 */
HSIM_API HsimStatus hsim_world_step(HsimWorld *world, uint32_t ticks);

/** Returns a world's current tick. That is the def's start_tick plus the ticks run since. */
HSIM_API uint64_t hsim_world_tick(const HsimWorld *world);

/** Returns a hash of a world's whole state. The hash is XXH3. Two worlds on one track that have
 * equal hashes will respond to the same commands in the same way. */
HSIM_API uint64_t hsim_world_hash(const HsimWorld *world);

/** Resets a world to its first tick, with no bikes and no race. It is then as hsim_world_create()
 * made it. Ids start again too, so an old id may come to name a new bike. */
HSIM_API HsimStatus hsim_world_reset(HsimWorld *world);

/** Replaces a world's seed, so that the waves jump at once to new phases. hsim_world_reset() goes
 * back to the def's seed. Calling this right after a reset gives the world that a def with this
 * seed would make. */
HSIM_API HsimStatus hsim_world_set_seed(HsimWorld *world, uint64_t seed);

/* ---- Describe and change the sea ---- */

/** Changes the sea state of a running world, at once or gradually. `transition` runs from 0 to
 * 3,600 seconds. A track's lap weather takes over again when the leader next starts a lap, unless
 * the world's def has hold_sea_state. */
HSIM_API HsimStatus hsim_world_set_sea_state(HsimWorld *world, const HsimSeaState *state,
                                             float transition, HsimError *error);

/** Gets a world's sea state at this tick, even part of the way through a transition. */
HSIM_API HsimStatus hsim_world_get_sea_state(const HsimWorld *world, HsimSeaState *state);

HSIM_END_DECLS

#endif
