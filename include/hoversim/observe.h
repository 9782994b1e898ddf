/* What each bike can sense, as floats in a fixed layout, for controllers and learning agents. */
#ifndef HOVERSIM_OBSERVE_H
#define HOVERSIM_OBSERVE_H

#include "base.h"
#include "footprint.h"
#include "sea.h"

HSIM_BEGIN_DECLS

#define HSIM_OBSERVED_WATER 8
#define HSIM_OBSERVED_WATER_SPACING_M 4.0f
#define HSIM_OBSERVED_GATES 3
#define HSIM_OBSERVED_RIVALS 4
#define HSIM_OBSERVED_RANGES 7
#define HSIM_OBSERVED_RANGE_M 50.0f
#define HSIM_OBSERVED_BURSTS 4
#define HSIM_OBSERVED_PADS 2
#define HSIM_OBSERVED_PAD_RANGE_M 100.0f
#define HSIM_OBSERVED_ROUTE_POINTS 6
/** The floats in one HsimObservation. */
#define HSIM_OBSERVATION_FLOATS 192

/** Bits that choose parts of an observation. Each is the member of HsimObservation of that name,
 * and they are in the same order. */
typedef enum HsimObservationGroup {
    HSIM_OBSERVE_MOTION = 1 << 0, /**< from `velocity` to `probe_heights` */
    HSIM_OBSERVE_WATER = 1 << 1,
    HSIM_OBSERVE_GATES = 1 << 2,
    HSIM_OBSERVE_RIVALS = 1 << 3,
    HSIM_OBSERVE_RANGES = 1 << 4,
    HSIM_OBSERVE_CONDITION = 1 << 5,
    HSIM_OBSERVE_RACE = 1 << 6,
    HSIM_OBSERVE_PADS = 1 << 7,
    HSIM_OBSERVE_ROUTE = 1 << 8,
    HSIM_OBSERVE_MOVES = 1 << 9,
    HSIM_OBSERVE_STATS = 1 << 10,
    HSIM_OBSERVE_SEA = 1 << 11,
    HSIM_OBSERVE_ALL = (1 << 12) - 1
} HsimObservationGroup;

/** All zero where there is none. */
typedef struct HsimObservedGate {
    float present;
    HsimVec3 offset;          /**< to the middle of its base */
    float facing_x, facing_z; /**< the way through it */
    float half_width;
} HsimObservedGate;

/** All zero where there is none. */
typedef struct HsimObservedRival {
    float present;
    HsimVec3 offset;
    HsimVec3 velocity; /**< relative to the observer */
} HsimObservedRival;

/** All zero where there is none. */
typedef struct HsimObservedBurst {
    float multiplier;
    float time; /**< s left */
} HsimObservedBurst;

/** The timers and latches that decide what the bike's controls will do. Times are in seconds. */
typedef struct HsimObservedCondition {
    /** The burst in force, and then the weaker ones that will outlast it. */
    HsimObservedBurst bursts[HSIM_OBSERVED_BURSTS];
    float boost_held;      /**< a boost can start only after the button has been released */
    float drift_cooldown;  /**< until a drift can start */
    float mini_turbo_time; /**< until a drift can charge */
    float air_time;        /**< of the jump in progress; 0 on the surface */
    float take_off_grade;  /**< of that jump, 0 to 1 */
    float launched;        /**< a host's push has thrown the bike clear of the hover */
    float grip;            /**< of the surface under the bike, as in HsimFootprintSample */
    float wedged_time;     /**< how long it has been stuck, which leads to a rescue */
} HsimObservedCondition;

/** All zero unless the bike has a race to ride. */
typedef struct HsimObservedRace {
    float countdown; /**< s until the start signal */
    float missed_gate;
    float laps_left;     /**< including the current lap */
    float distance_left; /**< m to the finish */
    float stalled_time;  /**< s for which it has made no headway, which leads to a rescue */
    float lost_time;     /**< s for which it has been far from the route or under it; likewise */
} HsimObservedRace;

/** All zero where there is none. */
typedef struct HsimObservedPad {
    float present;
    HsimVec3 offset;  /**< to its centre */
    float half_width; /**< m that it reaches to each side, as the bike sees it */
    float strength;
} HsimObservedPad;

/** One point of the route, as in HsimRouteSample. All zero on a track without gates. */
typedef struct HsimObservedRoutePoint {
    HsimVec3 offset;
    float facing_x, facing_z; /**< the way that the route runs there */
    float port_width, starboard_width;
    float min_speed; /**< m/s that a bike needs there to clear a gap; otherwise 0 */
} HsimObservedRoutePoint;

/** Each is 0 for a bike without the move that it belongs to. Times are in seconds. */
typedef struct HsimObservedMoves {
    float trick_ready; /**< a jump or a slope allows a trick */
    float trick_held;  /**< a trick needs a fresh press */
    float trick_lock;  /**< on the surface, until the next hop or trick */
    float trick_climb; /**< m/s of recent climb, which sets a trick's strength */
    float kick_ready;  /**< the next meter boost will start with a kick */
    float drift_time;  /**< since an inward drift began */
    float trick_spent; /**< this jump or slope has had its trick */
    float hopping;     /**< it left the surface by a hop, so the landing earns no meter */
} HsimObservedMoves;

/** As in HsimBikeStats. */
typedef struct HsimObservedStats {
    float mass, hover_height, hover_spring, hover_damper, acceleration, top_speed, turn_torque,
        lateral_drag, surface_follow, boost;
} HsimObservedStats;

/** What one bike senses. Every member is a float, so an array of these is also a matrix of
 * HSIM_OBSERVATION_FLOATS columns. Vectors are in the bike's level frame: X to starboard, Y up and
 * Z ahead. Heights are relative to the hull's centre. True is 1 and false is 0. Members are as in
 * HsimBikeState unless they are described here. */
typedef struct HsimObservation {
    HsimVec3 velocity;
    float pitch, roll;
    float yaw_rate, pitch_rate, roll_rate;
    float gap;
    float slope_forward, slope_starboard;
    float grounded, wet, boosting;
    float meter, burst_time;
    float drift_side, drift_charge; /**< as in HsimBikeState, so the charge is in radians */
    float surface_rate;             /**< m/s at which the footprint rises */
    /** The surface under each probe on the last tick, or now if the bike has been placed since. It
     * is 0 for an outer probe in centre-only mode. */
    float probe_heights[HSIM_PROBE_COUNT];
    /** The water straight ahead, every HSIM_OBSERVED_WATER_SPACING_M, wakes included. */
    float water_heights[HSIM_OBSERVED_WATER];
    /** An entrant's next gates, in order. */
    HsimObservedGate gates[HSIM_OBSERVED_GATES];
    /** The nearest first. A bike sees only those that it can touch or whose wakes it feels. */
    HsimObservedRival rivals[HSIM_OBSERVED_RIVALS];
    /** The distance in m to solid ground along level rays, every 30 degrees from port (-X) round
     * the bow to starboard. It is HSIM_OBSERVED_RANGE_M if a ray hits nothing within that range. */
    float ranges[HSIM_OBSERVED_RANGES];
    HsimObservedCondition condition;
    HsimObservedRace race;
    /** The nearest pads that are not behind the bike, within HSIM_OBSERVED_PAD_RANGE_M. */
    HsimObservedPad pads[HSIM_OBSERVED_PADS];
    /** The route beside the bike, and then 10, 20, 35, 55 and 80 m farther along. */
    HsimObservedRoutePoint route[HSIM_OBSERVED_ROUTE_POINTS];
    HsimObservedMoves moves;
    HsimObservedStats stats;
    HsimSeaState sea;
} HsimObservation;

typedef struct HsimObservationColumn {
    const char *name; /**< the member, such as "gates[0].offset.x"; static text */
    float scale;      /**< its usual size in a race, so that value / scale is of the order of 1 */
    HsimObservationGroup group;
} HsimObservationColumn;

/* ---- Observe what a bike senses ---- */

/** Lists the name, scale and group of each column of an observation. It covers the
 * HsimObservationGroup bits in `groups`, in order. It writes up to `capacity` columns, and returns
 * how many there are. Pass NULL for `columns` to count them. */
HSIM_API uint32_t hsim_observation_columns(uint32_t groups, HsimObservationColumn *columns,
                                           uint32_t capacity);

/** Writes a full observation for every bike. They are in the order of hsim_world_bikes(), and
 * `count` must be the number of bikes. */
HSIM_API HsimStatus hsim_world_observe(const HsimWorld *world, HsimObservation *observations,
                                       uint32_t count, HsimError *error);

/** Writes chosen groups of the observation for chosen bikes, and computes only those. It writes one
 * row for each of the `count` bikes. A row has hsim_observation_columns(groups, NULL, 0) floats. */
HSIM_API HsimStatus hsim_bikes_observe(const HsimWorld *world, const HsimBikeId *bikes,
                                       uint32_t count, uint32_t groups, float *rows,
                                       HsimError *error);

HSIM_END_DECLS

#endif
