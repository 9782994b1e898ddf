/* Notices a bike that is wedged, lost, stalled or going the wrong way. */
#ifndef HSIM_RACE_TROUBLE_H
#define HSIM_RACE_TROUBLE_H

#include "race/rules.h"

/* A faster bike is not wedged. */
#define WEDGED_SPEED_M_S 1.2f
/* Under both the mean sea and the water of the moment, which a tide may have lowered. */
#define WORLD_FLOOR_DEPTH_M 50.0f

bool hsim_slow_bike_is_wedged(const Bike *bike);
/* Times a riding bike's troubles, and raises its warnings. Returns whether it must be rescued, and
 * if so raises that event too. */
bool hsim_check_troubles(const RaceContext *context, const Bike *bike, Racer *racer,
                         bool in_corridor, bool slow_tick);

static inline void time_wedging(const Bike *bike, Racer *racer)
{
    const Vec2 velocity = vec2_of(bike->motion.velocity);
    const bool wedged = vec2_dot(velocity, velocity) <= WEDGED_SPEED_M_S * WEDGED_SPEED_M_S &&
                        hsim_slow_bike_is_wedged(bike);
    racer->wedged_ticks = wedged ? add_trouble_ticks(racer->wedged_ticks, 1) : 0;
}

/* Whether hsim_check_troubles() has anything to do between slow ticks. */
static inline bool may_be_in_trouble(const RaceContext *context, const Bike *bike,
                                     const Racer *racer, bool in_corridor)
{
    return !in_corridor || (racer->wedged_ticks | racer->lost_ticks) != 0 ||
           bike->pose.position.y + WORLD_FLOOR_DEPTH_M < land_of(context).sea_level;
}

#endif
