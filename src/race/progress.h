/* How far a bike has to go to its next gate, and how much of its progress it has been credited.
 *
 * The gap follows the cursor, so it leaps when a bike crosses to another part of the route. The
 * credited gap makes up such a leap only as the bike moves. */
#ifndef HSIM_RACE_PROGRESS_H
#define HSIM_RACE_PROGRESS_H

#include "race/cursor.h"

/* The most metres of credit for each metre ridden. It covers the inside of a bend. */
#define CREDIT_RATE 1.5f

/* Sets both gaps for a bike that has been put where it is. */
void hsim_progress_reset(const RaceContext *context, const Bike *bike, Racer *racer);

/* Moves the credited gap toward the gap, as far as a move between two places allows. */
static inline void credit_move(Racer *racer, HsimVec3 from, HsimVec3 to)
{
    const float most = CREDIT_RATE * level_distance(from, to);
    racer->credited_gap =
        clamp_f(racer->gap, racer->credited_gap - most, racer->credited_gap + most);
}

static inline float measure_gap(const RaceContext *context, const Racer *racer, HsimVec3 place,
                                CursorOffset offset)
{
    const Route *route = context->track->route;
    const float by_route = route_to_go(route, leg_of(context, racer), racer->cursor) -
                           min_f(offset.along, route->points[racer->cursor].length);
    if (offset.in_corridor && !racer->missed_gate)
        return max_f(by_route, 0.0f);
    /* Elsewhere it is never less than the straight way, so it grows again past a missed gate. */
    const float squared = gate_distance_squared(next_gate_of(context, racer), place);
    return by_route > 0.0f && by_route * by_route >= squared ? by_route : sqrtf(squared);
}

/* Updates the cursor and the gaps of a riding bike that has come straight from `from`. Returns
 * whether it is in the route's corridor. */
static inline bool progress_update(const RaceContext *context, const Bike *bike, Racer *racer,
                                   HsimVec3 from, bool slow_tick)
{
    ASSERT(racer_is_riding(racer));
    const CursorOffset offset = cursor_follow(context, bike, racer, slow_tick);
    racer->gap = measure_gap(context, racer, bike->pose.position, offset);
    credit_move(racer, from, bike->pose.position);
    return offset.in_corridor;
}

#endif
