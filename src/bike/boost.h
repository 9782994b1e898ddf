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

/* Adds the members that every event of the ride has. */
static inline void log_ride_event(const BikeTick *tick, HsimEvent event)
{
    event.bike = tick->bike->id;
    event.position = tick->bike->pose.position;
    event.material = tick->bike->reading.material;
    hsim_event_log_add(tick->events, event);
}

static inline void log_event(const BikeTick *tick, HsimEventKind kind, uint32_t index, float value)
{
    log_ride_event(tick, (HsimEvent){.kind = kind, .index = index, .value = (double)value});
}

/* How fast the bike moves down toward the surface, which may slope and may be rising. */
static inline float closing_with_surface(const BikeTick *tick)
{
    const Bike *bike = tick->bike;
    return bike->reading.rate + tick->forward_speed * bike->reading.slope_forward -
           bike->motion.velocity.y;
}

static inline void add_forward_speed(const BikeTick *tick, float gain_m_s)
{
    tick->bike->motion.velocity.x += tick->query->heading.sin * gain_m_s;
    tick->bike->motion.velocity.z += tick->query->heading.cos * gain_m_s;
}

/* Timers are compared with half a tick of slack, so that rounding cannot add or lose a tick. */
static inline bool has_reached(float timer_s, float mark_s, float dt)
{
    return timer_s >= mark_s - 0.5f * dt;
}

static inline bool has_passed(float timer_s, float mark_s, float dt)
{
    return timer_s > mark_s + 0.5f * dt;
}

static inline float count_up(float timer_s, float dt)
{
    return min_f(timer_s + dt, MAX_TIMER_S);
}

static inline float count_down(float timer_s, float dt)
{
    return has_passed(timer_s - dt, 0.0f, dt) ? timer_s - dt : 0.0f;
}

/* Updates the jump, the drift, the bursts and the meter, and then BIKE_GROUNDED. Returns the
 * boost's multiplier for this tick. */
float hsim_bike_update_boost(const BikeTick *tick, const RideScene *scene);

#endif
