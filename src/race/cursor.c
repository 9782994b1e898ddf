#include "race/cursor.h"

/* Floors that differ by more than this are different levels. */
#define SAME_LEVEL_M 2.0f

enum {
    MAX_CURSOR_STEPS = 32,
    /* To see past a rock, this many points are tried, at strides that double from this. */
    LOOK_PAST_TRIES = 4,
    LOOK_PAST_STRIDE = 4
};

/* The cursor of a riding bike stops at its next gate. */
static uint32_t last_stretch(const RaceContext *context, const Racer *racer)
{
    return racer_is_riding(racer) ? leg_of(context, racer).end - 1 : UINT32_MAX;
}

uint32_t hsim_cursor_previous(const RaceContext *context, const Racer *racer, uint32_t stretch)
{
    const uint32_t previous = route_previous(context->track->route, stretch);
    return previous == last_stretch(context, racer) ? stretch : previous;
}

static bool is_past(const RoutePoint *point, HsimVec3 place)
{
    return route_local(point, place).z > stretch_exit(point);
}

static bool is_in_corridor(const RaceContext *context, const RoutePoint *point, const Bike *bike)
{
    return corridor_holds(context, point, bike, route_local(point, bike->pose.position));
}

/* Whether a bike could ride straight from the floor under it to the nearest part of a stretch. */
static bool can_reach(const RaceContext *context, const RoutePoint *point, const Bike *bike)
{
    if (!context->surface->has_ground || is_in_corridor(context, point, bike))
        return true;
    const Land land = land_of(context);
    const HsimVec3 place = bike->pose.position;
    const HsimVec3 goal =
        route_place(point, clamp_f(route_local(point, place).z, 0.0f, point->length));
    const bool flown = (point->flags & ROUTE_GAP) != 0;
    const HsimVec3 from = flown ? place : hsim_land_cast_down(&land, place);
    HsimVec3 arrival = goal;
    if (!hsim_land_walk(&land, from, &arrival))
        return false;
    if (flown)
        return true;
    const float top = max_f(point->position.y, point[1].position.y);
    const float bottom = min_f(point->position.y, point[1].position.y);
    if (arrival.y > top + SAME_LEVEL_M || arrival.y < bottom - SAME_LEVEL_M)
        return false;
    /* A walk does not notice a chasm between two floors of one height. */
    HsimVec3 middle = vec_lerp(from, arrival, 0.5f);
    middle.y = max_f(from.y, arrival.y) + WALK_STEP_M;
    const float lower = min_f(from.y, arrival.y) - SAME_LEVEL_M;
    return lower < land.sea_level || hsim_land_cast_down(&land, middle).y > lower;
}

/* Whether a bike that is level with a stretch, but parted from it by a rock or a short wall, has a
 * clear way to the route a little farther on. */
static bool can_rejoin(const RaceContext *context, const Bike *bike, const Racer *racer,
                       uint32_t stretch)
{
    const Route *route = context->track->route;
    const Land land = land_of(context);
    const float floor = hsim_land_cast_down(&land, bike->pose.position).y;
    if (fabsf(floor - route->points[stretch].position.y) > SAME_LEVEL_M)
        return false;
    const uint32_t last = last_stretch(context, racer);
    for (uint32_t try = 0; try < LOOK_PAST_TRIES && stretch != last; try++) {
        for (uint32_t i = 0; i < (uint32_t)LOOK_PAST_STRIDE << try && stretch != last; i++)
            stretch = route_next(route, stretch);
        if (can_reach(context, &route->points[stretch], bike))
            return true;
    }
    return false;
}

static void step_forward(const RaceContext *context, const Bike *bike, Racer *racer)
{
    const Route *route = context->track->route;
    const uint32_t last = last_stretch(context, racer);
    uint32_t cursor = racer->cursor;
    for (uint32_t i = 0; i < MAX_CURSOR_STEPS && cursor != last &&
                         is_past(&route->points[cursor], bike->pose.position);
         i++)
        cursor = route_next(route, cursor);
    const bool follows = cursor == racer->cursor ||
                         can_reach(context, &route->points[cursor], bike) ||
                         can_rejoin(context, bike, racer, cursor);
    racer_set_flag(racer, RACER_CUT_OFF, !follows);
    if (follows)
        racer->cursor = cursor;
}

static void step_back(const RaceContext *context, HsimVec3 place, Racer *racer)
{
    const RoutePoint *points = context->track->route->points;
    for (uint32_t i = 0; i < MAX_CURSOR_STEPS; i++) {
        const uint32_t previous = hsim_cursor_previous(context, racer, racer->cursor);
        if (previous == racer->cursor || points[racer->cursor].radius < CORNER_RADIUS_M ||
            is_past(&points[previous], place))
            return;
        racer->cursor = previous;
    }
}

void hsim_cursor_search(const RaceContext *context, const Bike *bike, Racer *racer, bool trusting)
{
    const Route *route = context->track->route;
    const HsimVec3 place = bike->pose.position;
    const RouteSpan span = racer_is_riding(racer) ? leg_of(context, racer) : route_whole(route);
    const bool in_span = racer->cursor >= span.first && racer->cursor < span.end;
    const uint32_t nearest =
        hsim_route_nearest(route, span, in_span ? racer->cursor : span.first, place, SEARCH_EFFORT);
    const RoutePoint *point = &route->points[nearest];
    const float distance = route_gap(&route->points[racer->cursor], place);
    if (route_gap(point, place) >= distance)
        return;
    if (is_in_corridor(context, point, bike) ||
        (distance > OFF_ROUTE_M && (trusting || can_reach(context, point, bike)))) {
        racer->cursor = nearest;
        racer_set_flag(racer, RACER_CUT_OFF, false);
    }
}

void hsim_cursor_step(const RaceContext *context, const Bike *bike, Racer *racer)
{
    const RoutePoint *point = &context->track->route->points[racer->cursor];
    racer_set_flag(racer, RACER_CUT_OFF, false);
    if (is_past(point, bike->pose.position))
        step_forward(context, bike, racer);
    else if (route_local(point, bike->pose.position).z < 0.0f)
        step_back(context, bike->pose.position, racer);
}

void hsim_cursor_locate(const RaceContext *context, const Bike *bike, Racer *racer)
{
    if (!is_in_corridor(context, &context->track->route->points[racer->cursor], bike))
        hsim_cursor_search(context, bike, racer, true);
    hsim_cursor_step(context, bike, racer);
}
