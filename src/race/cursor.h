/* Each bike has a cursor: the stretch of the route that it has reached. The cursor moves forward
 * only to a stretch that the bike could ride straight to, so it passes no wall and no floor. */
#ifndef HSIM_RACE_CURSOR_H
#define HSIM_RACE_CURSOR_H

#include "race/rules.h"

/* At a sharper bend the route may double back, and a bike that pursues a point ahead never reaches
 * the tip. So the cursor takes such a corner this far early, and does not return. */
#define CORNER_RADIUS_M 3.0f
#define CORNER_CUT_M 5.0f

/* A bike is in a stretch's corridor, with no need of a ray to prove it, within these distances of
 * its sides, its ends and its floor. The first is the room that the corridor leaves to walls. */
#define CORRIDOR_SIDE_M 1.5f
#define CORRIDOR_END_M 6.0f
#define CORRIDOR_HEIGHT_M 3.0f

/* Where a bike is, from the start of its cursor's stretch. */
typedef struct CursorOffset {
    float along; /* m */
    bool in_corridor;
} CursorOffset;

/* The stretch before `stretch`, or the same one if a racer's cursor can go no farther back. */
uint32_t hsim_cursor_previous(const RaceContext *context, const Racer *racer, uint32_t stretch);
/* Moves the cursor along the route after a bike that has ridden on, or back. */
void hsim_cursor_step(const RaceContext *context, const Bike *bike, Racer *racer);
/* Moves the cursor to the nearest stretch if the bike has left its own for that one. Unless
 * `trusting`, the bike must be able to reach it. */
void hsim_cursor_search(const RaceContext *context, const Bike *bike, Racer *racer, bool trusting);
/* Finds the cursor of a bike that may have come from anywhere. */
void hsim_cursor_locate(const RaceContext *context, const Bike *bike, Racer *racer);

/* m along a stretch at which a cursor leaves it for the next. */
static inline float stretch_exit(const RoutePoint *point)
{
    return point[1].radius < CORNER_RADIUS_M ? point->length - CORNER_CUT_M : point->length;
}

/* `local` is route_local() of the bike. */
static inline bool corridor_holds(const RaceContext *context, const RoutePoint *point,
                                  const Bike *bike, Vec2 local)
{
    if (local.x < point->low - CORRIDOR_SIDE_M || local.x > point->high + CORRIDOR_SIDE_M ||
        local.z < -CORRIDOR_END_M || local.z > point->length + CORRIDOR_END_M ||
        (point->flags & ROUTE_BLOCKED))
        return false;
    const float height = bike->pose.position.y - point->position.y;
    if (!bike_is(bike, BIKE_WET))
        return height > -WALK_STEP_M && height < CORRIDOR_HEIGHT_M;
    /* A wave may carry it to any height, even to just under a deck. */
    return point->position.y <= land_of(context).sea_level ||
           (height > 0.0f && height < CORRIDOR_HEIGHT_M);
}

/* Keeps the cursor with a bike that has moved a little. Only on a slow tick does it look for
 * another part of the route that the bike has crossed to, or try again for one that is cut off. */
static inline CursorOffset cursor_follow(const RaceContext *context, const Bike *bike, Racer *racer,
                                         bool slow_tick)
{
    const RoutePoint *points = context->track->route->points;
    ASSERT(racer->cursor < context->track->route->count);
    Vec2 local = route_local(&points[racer->cursor], bike->pose.position);
    if (racer_has(racer, RACER_CUT_OFF)
            ? slow_tick
            : local.z < 0.0f || local.z > stretch_exit(&points[racer->cursor])) {
        hsim_cursor_step(context, bike, racer);
        local = route_local(&points[racer->cursor], bike->pose.position);
    }
    const bool in_corridor = corridor_holds(context, &points[racer->cursor], bike, local);
    if (!in_corridor && slow_tick) {
        hsim_cursor_search(context, bike, racer, !racer_is_riding(racer));
        local = route_local(&points[racer->cursor], bike->pose.position);
    }
    return (CursorOffset){local.z, in_corridor};
}

#endif
