/* Puts a bike on a clear spot of the route. A search only ever goes backward, so that a rescue or a
 * respawn gains no ground. */
#include "race/progress.h"

/* A spot has no wall, edge or bike this near. */
#define CLEAR_OF_GROUND_M 1.5f
#define CLEAR_OF_BIKES_M 3.5f
/* A spot's floor is within this of the route's. */
#define MAX_SPOT_RISE_M 2.0f
/* Within this distance of the next gate, a spot must lie behind the gate's plane. */
#define NEAR_GATE_M 20.0f

/* A bike is put back this far, for a run-up, but stays this far beyond its last gate. */
#define SETBACK_M 8.0f
#define BEYOND_GATE_M 2.0f

enum {
    /* A search goes back this many stretches at most, and tries the lanes of this many. */
    MAX_STRETCHES_BACK = 1024,
    MAX_STRETCHES_TRIED = 48
};

static bool is_taken(const RaceContext *context, const Bike *bike, HsimVec3 place)
{
    for (uint32_t i = 0; i < context->pool->live.count && context->bike_contacts; i++) {
        const Bike *other = pool_bike(context->pool, i);
        const Vec2 offset = vec2_between(place, other->pose.position);
        if (other != bike && vec2_dot(offset, offset) < CLEAR_OF_BIKES_M * CLEAR_OF_BIKES_M &&
            bikes_notice(bike, other))
            return true;
    }
    return false;
}

static bool is_beyond_next_gate(const RaceContext *context, const Racer *racer, uint32_t stretch,
                                HsimVec3 place)
{
    if (!racer_is_riding(racer))
        return false;
    const Route *route = context->track->route;
    const float to_go = route_to_go(route, leg_of(context, racer), stretch);
    return to_go - route->points[stretch].length < NEAR_GATE_M &&
           gate_depth(next_gate_of(context, racer), place) >= 0.0f;
}

/* Whether a bike can stand at `*place`, whose height this sets, and ride to `point` from there. */
static bool has_footing(const RaceContext *context, const RoutePoint *point, HsimVec3 *place)
{
    const Land land = land_of(context);
    if (!vec_within(*place, HSIM_WORLD_LIMIT_M))
        return false;
    if (!context->surface->has_ground || hsim_land_is_open_water(&land, *place, CLEAR_OF_GROUND_M))
        return true;
    const float route_height = place->y;
    return hsim_land_walk(&land, point->position, place) &&
           fabsf(place->y - route_height) <= MAX_SPOT_RISE_M &&
           hsim_land_is_clear(&land, *place, CLEAR_OF_GROUND_M);
}

static bool find_clear_lane(const RaceContext *context, const Bike *bike, const Racer *racer,
                            RouteLocation at, HsimVec3 *spot)
{
    static const float SHIFTS_M[] = {0.0f, 4.0f, -4.0f, 8.0f, -8.0f};
    const RoutePoint *point = &context->track->route->points[at.stretch];
    const HsimVec3 middle =
        vec2_move(route_place(point, max_f(at.into, 0.0f)), point->along, min_f(at.into, 0.0f));
    const float wanted = clamp_f(at.offset, point->low, point->high);
    for (size_t i = 0; i < COUNT_OF(SHIFTS_M); i++) {
        const float offset = wanted + SHIFTS_M[i];
        HsimVec3 place = vec2_move(middle, vec2_starboard(point->along), offset);
        if (offset >= point->low && offset <= point->high && !is_taken(context, bike, place) &&
            !is_beyond_next_gate(context, racer, at.stretch, place) &&
            has_footing(context, point, &place)) {
            *spot = place;
            return true;
        }
    }
    return false;
}

/* Returns the spot's stretch. If no spot is clear, the first point where a bike may stop has to do,
 * and contacts sort out the rest. */
static uint32_t find_spot(const RaceContext *context, const Bike *bike, const Racer *racer,
                          RouteLocation at, HsimVec3 *spot)
{
    const RoutePoint *points = context->track->route->points;
    uint32_t fallback = at.stretch, tried = 0;
    for (uint32_t i = 0; i < MAX_STRETCHES_BACK && tried < MAX_STRETCHES_TRIED; i++) {
        if (route_allows_stop(&points[at.stretch])) {
            if (find_clear_lane(context, bike, racer, at, spot))
                return at.stretch;
            if (tried++ == 0)
                fallback = at.stretch;
        }
        const uint32_t previous = hsim_cursor_previous(context, racer, at.stretch);
        if (at.into == 0.0f && previous == at.stretch)
            break;
        at = (RouteLocation){at.into == 0.0f ? previous : at.stretch, 0.0f, at.offset};
    }
    *spot = points[fallback].position;
    return fallback;
}

void hsim_place_on_route(const RaceContext *context, Bike *bike, Racer *racer, RouteLocation wanted)
{
    HsimVec3 spot;
    racer->cursor = find_spot(context, bike, racer, wanted, &spot);
    const Vec2 along = context->track->route->points[racer->cursor].along;
    hsim_rules_place(context, bike, spot, atan2_f(along.x, along.z));
}

/* How far behind the place `into` its cursor's stretch a riding bike is put. */
static float setback_of(const RaceContext *context, const Racer *racer, float into)
{
    const Route *route = context->track->route;
    const RouteSpan leg = leg_of(context, racer);
    const float to_go = route_to_go(route, leg, racer->cursor) - into;
    const float uncredited = max_f(max_f(racer->gap, racer->credited_gap) - to_go, 0.0f);
    const float room = route_to_go(route, leg, leg.first) - BEYOND_GATE_M - to_go;
    /* One that has ridden back behind its last gate has no gate to stay beyond. */
    if (room < -(BEYOND_GATE_M + SETBACK_M))
        return SETBACK_M;
    return clamp_f(room, 0.0f, uncredited + SETBACK_M);
}

static RouteLocation respawn_location(const RaceContext *context, const Bike *bike,
                                      const Racer *racer)
{
    const Route *route = context->track->route;
    const RoutePoint *points = route->points;
    const float along = route_local(&points[racer->cursor], bike->pose.position).z;
    RouteLocation at = {racer->cursor, clamp_f(along, 0.0f, points[racer->cursor].length), 0.0f};
    at.into -= racer_is_riding(racer) ? setback_of(context, racer, at.into) : SETBACK_M;
    for (uint32_t i = 0; i < route->count && at.into < 0.0f; i++) {
        const uint32_t previous = hsim_cursor_previous(context, racer, at.stretch);
        if (previous == at.stretch)
            break;
        at.stretch = previous;
        at.into += points[previous].length;
    }
    at.into = max_f(at.into, 0.0f);
    return at;
}

void hsim_rules_respawn(const RaceContext *context, uint32_t slot)
{
    Bike *bike = &context->pool->bikes[slot];
    Racer *racer = &context->racers[slot];
    const bool held = bike_is(bike, BIKE_HELD);
    racer->wedged_ticks = 0;
    /* On the grid it keeps its place. */
    if (held || context->track->route->count == 0) {
        const Land land = land_of(context);
        hsim_rules_place(context, bike, hsim_land_settle(&land, bike->pose.position),
                         bike->pose.yaw);
        bike_set_flag(bike, BIKE_HELD, held);
        return;
    }
    if (!racer_is_riding(racer))
        hsim_cursor_locate(context, bike, racer);
    hsim_place_on_route(context, bike, racer, respawn_location(context, bike, racer));
    racer->flags &= RACER_PARTIAL_LAP | RACER_IN_GATE;
    racer->moved_from = (HsimVec3){0};
    racer->missed_gate = false;
    racer->lost_ticks = racer->wrong_way_ticks = 0;
    if (racer_is_riding(racer)) {
        /* A bike that is brought back to its last gate must earn that distance by riding. */
        const float credited_gap = racer->credited_gap;
        hsim_progress_reset(context, bike, racer);
        racer->credited_gap = max_f(racer->gap, credited_gap);
    }
}
