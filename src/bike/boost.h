/* How a bike earns and spends boost. Jumps fill the meter, and drifts and pads give bursts. */
#ifndef HSIM_BIKE_BOOST_H
#define HSIM_BIKE_BOOST_H

#include "bike/handling.h"
#include "bike/ride.h"

/* One bike in the middle of a tick. */
typedef struct BikeTick {
    Bike *bike;
    const Intent *intent;
    const ProbeQuery *query; /* Its heading and speed hold for the whole tick. */
    EventLog *events;
    float dt;
    float forward_speed;
    bool grounded;
} BikeTick;

static inline void log_event(const BikeTick *tick, HsimEventKind kind, uint32_t index, float value)
{
    hsim_event_log_add(tick->events, (HsimEvent){.kind = kind,
                                                 .bike = tick->bike->id,
                                                 .index = index,
                                                 .value = (double)value,
                                                 .position = tick->bike->pose.position});
}

/* Updates the jump, the drift, the bursts and the meter, and then BIKE_GROUNDED. Returns the
 * boost's multiplier for this tick. */
float hsim_bike_update_boost(const BikeTick *tick, const RideScene *scene);

#endif
