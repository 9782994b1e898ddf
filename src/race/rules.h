/* What the files of the race share. */
#ifndef HSIM_RACE_RULES_H
#define HSIM_RACE_RULES_H

#include "race/race.h"
#include "surface/land.h"

#define MAX_COUNTDOWN_S 60.0f
/* Over 100 days, and still within 32 bits of ticks. */
#define MAX_RACE_TIME_S 1e7f
/* A bike that is lost or wedged for longer than this counts no further. */
#define MAX_TROUBLE_TICKS (60 * HSIM_MAX_TICK_RATE)
#define MAX_LANE_M 20.0f
#define MAX_BACK_OFFS 3
/* Stretches to try in a search of the route during a tick. */
#define SEARCH_EFFORT 512
/* A bike this far from its cursor may be nearer to another part of the route. */
#define OFF_ROUTE_M 20.0f
/* At a sharper bend the route may double back, and a bike that chases a point ahead never reaches
 * the tip. So the cursor takes such a corner early, and does not return. */
#define CORNER_RADIUS_M 3.0f

static inline uint32_t ticks_in(const RaceContext *context, float seconds)
{
    return (uint32_t)((double)seconds * context->pool->tick_rate + 0.5);
}

static inline double duration_ticks(RaceTime duration)
{
    return (double)duration.ticks + (double)duration.fraction;
}

static inline double duration_seconds(const RaceContext *context, RaceTime duration)
{
    return duration_ticks(duration) / context->pool->tick_rate;
}

/* Whether it has gates to ride: it is entered, and neither it nor the race has finished. */
static inline bool is_racing(const RaceContext *context, const Racer *racer)
{
    return racer->entry == ENTRY_RIDING && race_in_progress(context->race);
}

static inline const Gate *next_gate_of(const RaceContext *context, const Racer *racer)
{
    return &context->track->course.gates[racer->next_gate];
}

/* The route from its last gate to its next. */
static inline RouteSpan leg_of(const RaceContext *context, const Racer *racer)
{
    const uint32_t next = racer->next_gate ? racer->next_gate : context->track->course.gate_count;
    return route_leg(context->track->route, next - 1);
}

/* The part of the route that a bike's cursor keeps to. */
static inline RouteSpan span_of(const RaceContext *context, const Racer *racer)
{
    return is_racing(context, racer) ? leg_of(context, racer) : route_whole(context->track->route);
}

static inline Land land_of(const RaceContext *context)
{
    return (Land){context->surface, (float)context->track->info.def.sea.level};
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

/* Puts the `count` bikes in `slots` on the grid, in that order. */
void hsim_grid_line_up(const RaceContext *context, const uint8_t *slots, uint32_t count);
/* m from the back of a grid of all the bikes, of which there must be one, to the lap line. */
float hsim_grid_run_up(const RaceContext *context);
/* Puts a bike at rest, at its hover height over a place or over the waves there. */
void hsim_rules_place(const RaceContext *context, Bike *bike, HsimVec3 place, float yaw);

/* ---- gates.c ---- */

/* Scores the gates that a racing bike crossed in this tick. */
void hsim_score_gates(const RaceContext *context, const Bike *bike, Racer *racer);
/* m from `place` to a racer's next gate, by the route from the stretch `cursor`. */
float hsim_gap_to_gate(const RaceContext *context, const Racer *racer, uint32_t cursor,
                       HsimVec3 place);

/* ---- standings.c ---- */

/* hsim_gap_to_gate() from where an unfinished entrant is now. */
float hsim_racer_gap(const RaceContext *context, uint32_t slot);
/* Announces the `count` bikes in `slots`, which finished in this tick, the earliest first. */
void hsim_announce_finishers(const RaceContext *context, uint8_t *slots, uint32_t count);

/* ---- follow.c ---- */

/* The stretch of `span` that `place` is beside, found by stepping from `cursor`. A place that is
 * far from there is looked for all along the span. */
uint32_t hsim_follow_route(const Route *route, RouteSpan span, uint32_t cursor, HsimVec3 place);

#endif
