/* What happened during the last hsim_world_step(). */
#ifndef HOVERSIM_EVENTS_H
#define HOVERSIM_EVENTS_H

#include "base.h"
#include "track.h"

HSIM_BEGIN_DECLS

/** When the list of events is full, contacts are dropped first, then the ride's events, and then
 * the race's. Finishes and the end of the race displace any other kind, so they are all kept if
 * max_events is above max_bikes, as it is by default. */
typedef enum HsimEventKind {
    HSIM_EVENT_RACE_START,  /**< the countdown has ended; no bike */
    HSIM_EVENT_GATE,        /**< index: the gate; value: race time, s */
    HSIM_EVENT_MISSED_GATE, /**< index: the gate */
    HSIM_EVENT_LAP,         /**< index: the lap completed, from 1; value: its time, s */
    HSIM_EVENT_FINISH,      /**< index: the place; value: race time, s */
    HSIM_EVENT_RACE_END,    /**< index: the final HsimRacePhase; value: race time, s; no bike */
    HSIM_EVENT_RESCUE,      /**< index: an HsimRescueCause; position: where it was lost */

    HSIM_EVENT_WORLD_LIMIT, /**< the bike has been stopped at HSIM_WORLD_LIMIT_M */
    HSIM_EVENT_TAKE_OFF,    /**< value: its grade, 0 to 1 */
    HSIM_EVENT_LANDING,     /**< value: the meter that the jump earned */
    HSIM_EVENT_SPLASH,      /**< value: the speed of impact on the water, m/s */
    HSIM_EVENT_MINI_TURBO,  /**< index: the tier, 1 to 3 */
    HSIM_EVENT_PAD,         /**< on entering one; index: the pad */

    HSIM_EVENT_GROUND_CONTACT, /**< value: closing speed, m/s; position: the point of contact */
    HSIM_EVENT_BIKE_CONTACT,   /**< likewise, once for the pair `bike` and `other` */

    HSIM_EVENT_WRONG_WAY,  /**< a racing bike has ridden against the route for 1.5 s */
    HSIM_EVENT_OFF_COURSE, /**< value: its distance from the route, which has passed 67.5 m */

    HSIM_EVENT_HOP,
    HSIM_EVENT_TRICK, /**< value: its strength, 0.4 to 1 */
    HSIM_EVENT_KICK,  /**< value: the speed gained, m/s */

    /** HsimBikeState.submerged has become true. For each bike this and the next kind alternate. */
    HSIM_EVENT_SUBMERGE,
    HSIM_EVENT_SURFACE, /**< it is false again; after a respawn, this comes with the next tick */
    HSIM_EVENT_DRIFT_START, /**< value: its side, 1 or -1, as in HsimBikeState.drift_side */
    HSIM_EVENT_BOOST_START, /**< of a meter boost; value: the meter before it */
    HSIM_EVENT_KIND_COUNT
} HsimEventKind;

typedef enum HsimRescueCause {
    HSIM_RESCUE_WEDGED,
    HSIM_RESCUE_FELL,
    HSIM_RESCUE_STRAYED,
    HSIM_RESCUE_STALLED /**< it has driven for a long time without making progress */
} HsimRescueCause;

typedef struct HsimEvent {
    uint64_t tick; /**< hsim_world_tick() after the tick on which it happened */
    double value;
    HsimEventKind kind;
    HsimBikeId bike, other;
    uint32_t index;
    HsimVec3 position; /**< the bike's, unless its kind says otherwise */
    HsimVec3 normal;   /**< of a contact, toward `bike` */
    /** How hard it was, in m/s and never below 0: the closing speed of a contact, a landing, a
     * splash or going under, and the rising speed of surfacing. 0 for the other kinds. */
    float speed;
    /** In a ground contact, this is the material that was hit. From HSIM_EVENT_TAKE_OFF to
     * HSIM_EVENT_PAD, and from HSIM_EVENT_HOP on, it is the material under the bike. Otherwise it
     * is HSIM_MATERIAL_DEFAULT. */
    HsimMaterial material;
    uint32_t reserved[4];
} HsimEvent;

typedef struct HsimEvents {
    const HsimEvent *items; /**< oldest first; valid until the next step, restore or reset */
    uint32_t count;
    uint64_t dropped; /**< how many did not fit in the def's max_events */
} HsimEvents;

/* ---- Read events ---- */

/** Returns the events of the last hsim_world_step(). They are not part of the state or its hash,
 * and a restore clears them. */
HSIM_API HsimEvents hsim_world_events(const HsimWorld *world);

/** Returns the name of a kind of event, such as "gate" or "missed_gate". An unknown kind gives
 * NULL. */
HSIM_API const char *hsim_event_name(HsimEventKind kind);

HSIM_END_DECLS

#endif
