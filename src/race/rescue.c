/* Noticing a bike that cannot go on, and putting it back on the course. */
#include "race/rules.h"

#define WEDGED_TIME_S 2.5f

#define LEASH_M 112.5f
#define LOST_TIME_S 5.0f
/* Under both the mean sea and the water of the moment, which a tide may have lowered. */
#define WORLD_FLOOR_DEPTH_M 50.0f
/* A bike this far under both the route and its next gate has fallen off a raised course. */
#define FALLEN_HEIGHT_M 6.0f

/* A spot has no wall, edge or bike this near. */
#define CLEAR_OF_GROUND_M 2.0f
#define CLEAR_OF_BIKES_M 3.5f

enum {
    /* A bike is put back this many points, for a run-up, and as far as that before its gate. */
    SETBACK_POINTS = 2,
    /* How far along the route, each way, a clear spot is looked for. */
    SEARCH_POINTS = 48
};

static bool is_taken(const RaceContext *context, const Bike *bike, HsimVec3 place)
{
    for (uint32_t i = 0; i < context->pool->live.count && context->bike_contacts; i++) {
        const Bike *other = pool_bike(context->pool, i);
        if (other != bike &&
            vec2_length(vec2_between(place, other->pose.position)) < CLEAR_OF_BIKES_M)
            return true;
    }
    return false;
}

static bool find_clear_lane(const RaceContext *context, const Bike *bike, const RoutePoint *point,
                            HsimVec3 *spot)
{
    static const float LANES_M[] = {0.0f, 4.0f, -4.0f, 8.0f, -8.0f};
    const Land land = land_of(context);
    for (size_t i = 0; i < COUNT_OF(LANES_M); i++) {
        HsimVec3 place = vec2_move(point->position, vec2_starboard(point->along), LANES_M[i]);
        if (LANES_M[i] >= point->low && LANES_M[i] <= point->high &&
            !is_taken(context, bike, place) && hsim_land_walk(&land, point->position, &place) &&
            hsim_land_is_clear(&land, place, CLEAR_OF_GROUND_M)) {
            *spot = place;
            return true;
        }
    }
    return false;
}

/* Looks back from `wanted` first, so that a rescue gains no ground. Failing all, the route's own
 * point has to do, and contacts sort out the rest. */
static uint32_t find_spot(const RaceContext *context, const Bike *bike, RouteSpan span,
                          uint32_t wanted, HsimVec3 *spot)
{
    const RoutePoint *points = context->track->route->points;
    for (uint32_t back = 0; back < SEARCH_POINTS && span.first + back <= wanted; back++)
        if (find_clear_lane(context, bike, &points[wanted - back], spot))
            return wanted - back;
    for (uint32_t on = 1; on < SEARCH_POINTS && wanted + on < span.end; on++)
        if (find_clear_lane(context, bike, &points[wanted + on], spot))
            return wanted + on;
    *spot = points[wanted].position;
    return wanted;
}

static void return_to_route(const RaceContext *context, Bike *bike, Racer *racer)
{
    const Route *route = context->track->route;
    RouteSpan span = span_of(context, racer);
    const uint32_t nearest =
        hsim_follow_route(route, span, racer->driver.cursor, bike->pose.position);
    span.first++; /* The first point lies in the last gate itself. */
    const uint32_t wanted =
        nearest > span.first + SETBACK_POINTS ? nearest - SETBACK_POINTS : span.first;
    HsimVec3 spot;
    const uint32_t cursor = find_spot(context, bike, span, wanted, &spot);
    const RoutePoint *point = &route->points[cursor];
    hsim_rules_place(context, bike, spot, atan2_f(point->along.x, point->along.z));
    racer->driver = (Driver){.cursor = cursor,
                             .think_wait = racer->driver.think_wait,
                             .lane = route_local(point, spot).x};
}

void hsim_rules_respawn(const RaceContext *context, uint32_t slot)
{
    Bike *bike = &context->pool->bikes[slot];
    Racer *racer = &context->racers[slot];
    const bool held = bike_is(bike, BIKE_HELD);
    /* On the grid it keeps its place. */
    if (held || context->track->route->count == 0) {
        const Land land = land_of(context);
        hsim_rules_place(context, bike, hsim_land_settle(&land, bike->pose.position),
                         bike->pose.yaw);
        bike_set_flag(bike, BIKE_HELD, held);
    } else {
        return_to_route(context, bike, racer);
    }
    racer->missed_gate = false;
    racer->wedged_ticks = 0;
    racer->lost_ticks = 0;
}

/* The route does not cover the grid or the run from it, and either may be long. */
static bool is_on_run_up(const RaceContext *context, const Racer *racer, HsimVec3 place)
{
    const Course *course = &context->track->course;
    return racer->lap == 0 && vec2_length(vec2_between(place, course->gates[0].position)) <=
                                  hsim_grid_run_up(context) + LEASH_M;
}

static bool has_strayed(const RaceContext *context, const Racer *racer, HsimVec3 place)
{
    const Route *route = context->track->route;
    const uint32_t cursor = racer->driver.cursor;
    const HsimVec3 offset = vec_sub(place, route->points[cursor].position);
    if (vec_dot(offset, offset) <= LEASH_M * LEASH_M || is_on_run_up(context, racer, place))
        return false;
    const uint32_t nearest =
        hsim_route_nearest(route, route_whole(route), cursor, place, SEARCH_EFFORT);
    return route_gap(&route->points[nearest], place) > LEASH_M;
}

static bool is_under_course(const RaceContext *context, const Racer *racer, HsimVec3 place)
{
    const RoutePoint *points = context->track->route->points;
    const float reach = place.y + FALLEN_HEIGHT_M;
    return points[racer->driver.cursor].position.y > reach &&
           points[leg_of(context, racer).end].position.y > reach &&
           !next_gate_of(context, racer)->afloat;
}

static void rescue(const RaceContext *context, uint32_t slot, HsimRescueCause cause)
{
    log_race_event(context, &context->pool->bikes[slot], HSIM_EVENT_RESCUE, cause, 0.0);
    context->racers[slot].rescues++;
    hsim_rules_respawn(context, slot);
}

static void watch_over(const RaceContext *context, uint32_t slot, float world_floor)
{
    const HsimVec3 place = context->pool->bikes[slot].pose.position;
    Racer *racer = &context->racers[slot];
    const bool strayed = has_strayed(context, racer, place);
    const bool lost = strayed || is_under_course(context, racer, place);
    racer->lost_ticks = lost ? racer->lost_ticks + 1 : 0;

    if (place.y < world_floor &&
        place.y <
            hsim_surface_water_height(context->surface, place.x, place.z) - WORLD_FLOOR_DEPTH_M)
        rescue(context, slot, HSIM_RESCUE_FELL);
    else if (lost && racer->lost_ticks >= ticks_in(context, LOST_TIME_S))
        rescue(context, slot, strayed ? HSIM_RESCUE_STRAYED : HSIM_RESCUE_FELL);
    else if (racer->wedged_ticks > 0 && racer->wedged_ticks >= ticks_in(context, WEDGED_TIME_S))
        rescue(context, slot, HSIM_RESCUE_WEDGED);
}

void hsim_rules_rescue(const RaceContext *context)
{
    if (context->race->phase != HSIM_RACE_RUNNING || !context->race->rescue)
        return;
    const SlotList *live = &context->pool->live;
    const float world_floor = land_of(context).sea_level - WORLD_FLOOR_DEPTH_M;
    for (uint32_t i = 0; i < live->count; i++)
        if (context->racers[live->slots[i]].entry == ENTRY_RIDING)
            watch_over(context, live->slots[i], world_floor);
}
