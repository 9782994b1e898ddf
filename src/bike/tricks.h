/* Jumps, drifts and boosts: the timers and rewards of the ride model. */
#ifndef HSIM_BIKE_TRICKS_H
#define HSIM_BIKE_TRICKS_H

#include "bike/handling.h"
#include "bike/ride.h"

/* One bike in the middle of a tick. */
typedef struct Ride {
    Bike *bike;
    const Intent *intent;
    const ProbeQuery *query; /* Its heading and speed hold for the whole tick. */
    EventLog *events;
    float dt;
    bool grounded;
} Ride;

static inline void ride_log(const Ride *ride, HsimEventKind kind, uint32_t index, float value)
{
    hsim_event_log_add(ride->events, (HsimEvent){.kind = kind,
                                                 .bike = ride->bike->id,
                                                 .index = index,
                                                 .value = (double)value,
                                                 .position = ride->bike->pose.position});
}

/* Updates the jump, the drift, the burst and the meter, and then BIKE_GROUNDED. Returns the boost's
 * multiplier for this tick. */
float hsim_ride_tricks(const Ride *ride, const Course *course);

#endif
