/* What the files of the race share. */
#ifndef HSIM_RACE_RULES_H
#define HSIM_RACE_RULES_H

#include "race/race.h"
#include "surface/land.h"

#define MAX_COUNTDOWN_S 60.0f
/* Over 100 days, and still within 32 bits of ticks. */
#define MAX_RACE_TIME_S 1e7f
/* The timers of a bike's troubles stop here. */
#define MAX_TROUBLE_TICKS (600 * HSIM_MAX_TICK_RATE)
/* More than the longest route. */
#define MAX_GAP_M 1e12f
/* Work that is too slow for every tick, such as a search of the route, is done this often. */
#define SLOW_TICKS_PER_S 10u
/* How many stretches a search of the route may test. */
#define SEARCH_EFFORT 512
/* A host's move that is longer than this is a teleport. */
#define MAX_SHORT_MOVE_M 5.0f
/* A bike this far from its cursor may belong to another part of the route. */
#define OFF_ROUTE_M 20.0f

static inline uint32_t ticks_in(const RaceContext *context, float seconds)
{
    return (uint32_t)((double)seconds * context->pool->tick_rate + 0.5);
}

static inline uint32_t slow_tick_period(const RaceContext *context)
{
    return context->pool->tick_rate / SLOW_TICKS_PER_S;
}

static inline bool is_slow_tick(const RaceContext *context, uint64_t tick)
{
    return tick % slow_tick_period(context) == 0;
}

static inline uint32_t add_trouble_ticks(uint32_t timer, uint32_t ticks)
{
    return timer + ticks < MAX_TROUBLE_TICKS ? timer + ticks : MAX_TROUBLE_TICKS;
}

static inline double race_time_ticks(RaceTime time)
{
    return (double)time.ticks + (double)time.fraction;
}

static inline double race_time_seconds(const RaceContext *context, RaceTime time)
{
    return race_time_ticks(time) / context->pool->tick_rate;
}

/* Whether it has any of these RacerFlag bits. */
static inline bool racer_has(const Racer *racer, uint32_t flags)
{
    return (racer->flags & flags) != 0;
}

static inline void racer_set_flag(Racer *racer, RacerFlag flag, bool on)
{
    racer->flags = on ? racer->flags | flag : racer->flags & ~(uint32_t)flag;
}

/* Gives a bike the whole of its time to make progress in. */
static inline void restart_stall_timer(Racer *racer)
{
    racer->best_remoteness = MAX_GAP_M;
    racer->stalled_ticks = 0;
}

static inline const Gate *next_gate_of(const RaceContext *context, const Racer *racer)
{
    return &context->track->course.gates[racer->next_gate];
}

/* The route from its last gate, or from the grid, to its next gate. */
static inline RouteSpan leg_of(const RaceContext *context, const Racer *racer)
{
    return route_leg_to(context->track->route, racer->next_gate, racer->lap == 0);
}

/* m along the route from the start of a stretch to the end of `leg`. A stretch that is not in the
 * leg counts as behind it. */
static inline float route_to_go(const Route *route, RouteSpan leg, uint32_t stretch)
{
    const float to_go = route->points[leg.end].distance - route->points[stretch].distance;
    return stretch < leg.end ? to_go : to_go + hsim_route_length(route);
}

/* The square of the straight distance from `place` to a gate's window, which has no top here. */
static inline float gate_distance_squared(const Gate *gate, HsimVec3 place)
{
    const HsimVec3 offset = vec_sub(place, gate->position);
    const float beside = max_f(fabsf(vec_dot(offset, gate->axes.x)) - gate->half_width, 0.0f);
    const float depth = vec_dot(offset, gate->axes.z);
    return beside * beside + depth * depth;
}

static inline Land land_of(const RaceContext *context)
{
    return (Land){context->still_surface, (float)context->track->info.def.sea.level};
}

static inline void log_race_event(const RaceContext *context, const Bike *bike, HsimEventKind kind,
                                  uint32_t index, double value)
{
    HsimEvent event = {.kind = kind, .index = index, .value = value};
    if (bike) {
        event.bike = bike->id;
        event.position = bike->pose.position;
    }
    hsim_event_log_add(context->pool->events, event);
}

/* ---- grid.c ---- */

/* Puts the `count` bikes in `slots` on the grid, in that order, and writes the stretch that each
 * stands beside. That is on leg 0 for a bike that starts on or past gate 0. */
void hsim_grid_line_up(const RaceContext *context, const uint8_t *slots, uint32_t count,
                       uint32_t *stretches);
/* m from the back of a grid of that many bikes, at least one, to the lap line. */
float hsim_grid_run_up(const RaceContext *context, uint32_t bikes);
/* Puts a bike at rest, at its hover height over a place or over the waves there. */
void hsim_rules_place(const RaceContext *context, Bike *bike, HsimVec3 place, float yaw);

/* ---- entry.c ---- */

/* Begins a bike's race where it stands, beside a stretch of the run-up or of leg 0. */
void hsim_racer_begin(const RaceContext *context, uint32_t slot, uint32_t stretch);

/* ---- gates.c ---- */

/* Scores the gates that a riding bike crossed in this tick, or by the host's moves before it.
 * Returns the place from which its progress has yet to be credited. */
HsimVec3 hsim_score_gates(const RaceContext *context, const Bike *bike, Racer *racer);

/* ---- standings.c ---- */

/* Announces the `count` bikes in `slots`, which finished in this tick, the earliest first. */
void hsim_announce_finishers(const RaceContext *context, uint8_t *slots, uint32_t count);

/* ---- respawn.c ---- */

/* A place beside the route. */
typedef struct RouteLocation {
    uint32_t stretch;
    float into;   /* m along the stretch; below 0 behind its start. */
    float offset; /* m to starboard. */
} RouteLocation;

/* Puts a bike at rest, facing along the route, on the first clear spot at or behind `wanted`, and
 * sets its cursor. */
void hsim_place_on_route(const RaceContext *context, Bike *bike, Racer *racer,
                         RouteLocation wanted);

#endif
