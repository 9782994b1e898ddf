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
    uint32_t max_bikes; /**< 1 to HSIM_MAX_BIKES, 8 by default; it alone sets the size of a save */
    uint32_t tick_rate; /**< ticks a second, 30 to 240; 60 by default */
    /** 0, the default, leaves the sea as authored. Others shift its phases and the AI's lines. */
    uint64_t seed;
    uint64_t start_tick; /**< up to HSIM_MAX_TICK; the sea is as it would be by then */
    uint32_t max_events; /**< kept from one hsim_world_step(), 1,024 by default */
    bool wakes;          /**< whether bikes disturb the water, with wakes and splash rings; true */
    bool bike_contacts;  /**< whether bikes collide with each other; true */
    HsimSimd simd;       /**< the widest by default */
    HsimAllocator allocator;
    /** Whether the sea keeps its state from lap to lap, whatever the track's lap weather says;
     * false. hsim_world_set_sea_state() still changes it. */
    bool hold_sea_state;
    /** Set by hsim_world_def(). Without it, a def with neither wakes nor contacts is taken for one
     * that began as zeros, and is refused. */
    bool initialised;
} HsimWorldDef;

/** The defaults. */
HSIM_API HsimWorldDef hsim_world_def(void);

/** Makes a world with no bikes in it.
 *
 * @return NULL for a def out of range, a vector unit that this machine lacks, or no memory.
 */
HSIM_API HsimWorld *hsim_world_create(const HsimWorldDef *def, HsimError *error);

/** Frees a world. NULL is ignored. */
HSIM_API void hsim_world_destroy(HsimWorld *world);

/** The def in force: `track` is never NULL, and `simd` is the unit that was picked. */
HSIM_API HsimStatus hsim_world_get_def(const HsimWorld *world, HsimWorldDef *def);

/** Drops the last call's events and runs `ticks` whole ticks. One call for many ticks gives the
 * same state as many calls for one.
 *
 * @return HSIM_ERROR_LIMIT if that would pass HSIM_MAX_TICK.
 */
HSIM_API HsimStatus hsim_world_step(HsimWorld *world, uint32_t ticks);

/** The def's start_tick plus the ticks run since. */
HSIM_API uint64_t hsim_world_tick(const HsimWorld *world);

/** XXH3 of the whole state. Worlds on one track with equal hashes have equal futures. */
HSIM_API uint64_t hsim_world_hash(const HsimWorld *world);

/** Puts the world back as hsim_world_create() made it: no bikes, no race, the first tick. Ids
 * start again too, so one kept from before may come to name a new bike. */
HSIM_API HsimStatus hsim_world_reset(HsimWorld *world);

/** Replaces the seed at once, so the waves jump to their new phases. After hsim_world_reset(),
 * which goes back to the def's seed, it gives the world that a def with this seed would make. */
HSIM_API HsimStatus hsim_world_set_seed(HsimWorld *world, uint64_t seed);

/** Eases the sea from its present state to `state` over `transition` seconds, 0 (at once) to
 * 3,600. A track's lap weather takes over again when the leader next starts a lap, unless the
 * world's def has hold_sea_state. */
HSIM_API HsimStatus hsim_world_set_sea_state(HsimWorld *world, const HsimSeaState *state,
                                             float transition, HsimError *error);

/** The sea state at this tick, part of the way through any transition. */
HSIM_API HsimStatus hsim_world_get_sea_state(const HsimWorld *world, HsimSeaState *state);

HSIM_END_DECLS

#endif
