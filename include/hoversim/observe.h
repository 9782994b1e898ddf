/* What each bike can sense, as floats in a fixed layout, for controllers and learning agents. */
#ifndef HOVERSIM_OBSERVE_H
#define HOVERSIM_OBSERVE_H

#include "base.h"
#include "footprint.h"

HSIM_BEGIN_DECLS

#define HSIM_OBSERVED_WATER 8
#define HSIM_OBSERVED_WATER_SPACING_M 4.0f
#define HSIM_OBSERVED_GATES 3
#define HSIM_OBSERVED_RIVALS 4
#define HSIM_OBSERVED_RANGES 7
#define HSIM_OBSERVED_RANGE_M 50.0f
/** The floats in one HsimObservation. */
#define HSIM_OBSERVATION_FLOATS 88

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
    HsimVec3 velocity; /**< less the observer's own */
} HsimObservedRival;

/** Nothing but floats, so a list of these is also a matrix of HSIM_OBSERVATION_FLOATS columns.
 * Vectors are in the bike's level frame: X to starboard, Y up and Z ahead. Heights are relative to
 * the hull's centre. A yes is 1 and a no is 0. Members are as in HsimBikeState unless described. */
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
    /** The surface under each probe on the last tick; 0 for a probe that was not read. */
    float probe_heights[HSIM_PROBE_COUNT];
    /** The water straight ahead, every HSIM_OBSERVED_WATER_SPACING_M, wakes included. */
    float water_heights[HSIM_OBSERVED_WATER];
    /** An entrant's next gates, in order. */
    HsimObservedGate gates[HSIM_OBSERVED_GATES];
    /** The nearest first. With wakes and bike contacts both off, bikes do not see each other. */
    HsimObservedRival rivals[HSIM_OBSERVED_RIVALS];
    /** m to solid ground along level rays, every 30 degrees from port (-X) round the bow to
     * starboard; HSIM_OBSERVED_RANGE_M where there is none that near. */
    float ranges[HSIM_OBSERVED_RANGES];
} HsimObservation;

/** Observes for every bike, in the order of hsim_world_bikes(). `count` must be their number. */
HSIM_API HsimStatus hsim_world_observe(const HsimWorld *world, HsimObservation *observations,
                                       uint32_t count, HsimError *error);

HSIM_END_DECLS

#endif
