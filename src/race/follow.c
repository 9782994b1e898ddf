/* Follows each bike along the route, and times how long it has been wedged. */
#include "race/rules.h"

/* Full effort with no motion means pinned. A feeble bike is allowed to be slower. */
#define WEDGED_THROTTLE 0.5f
#define WEDGED_SPEED_M_S 1.2f
#define WEDGED_SHARE_OF_TOP_SPEED 0.25f
#define WEDGED_RUN_UP_S 0.2f

/* The cursor takes a sharp corner this far before its tip. */
#define CORNER_CUT_M 5.0f

enum {
    MAX_CURSOR_STEPS = 32
};

static bool is_past(const RoutePoint *point, HsimVec3 place)
{
    const float early = point[1].radius < CORNER_RADIUS_M ? CORNER_CUT_M : 0.0f;
    return route_local(point, place).z > point->length - early;
}

static uint32_t step_cursor(const Route *route, RouteSpan span, uint32_t cursor, HsimVec3 place)
{
    const RoutePoint *points = route->points;
    if (cursor < span.first || cursor >= span.end)
        cursor = span.first;
    uint32_t steps = 0;
    for (; steps < MAX_CURSOR_STEPS && cursor + 1 < span.end && is_past(&points[cursor], place);
         steps++)
        cursor++;
    if (steps == 0 && route_local(&points[cursor], place).z < 0.0f)
        for (; steps < MAX_CURSOR_STEPS && cursor > span.first &&
               points[cursor].radius >= CORNER_RADIUS_M && !is_past(&points[cursor - 1], place);
             steps++)
            cursor--;
    return cursor;
}

uint32_t hsim_follow_route(const Route *route, RouteSpan span, uint32_t cursor, HsimVec3 place)
{
    cursor = step_cursor(route, span, cursor, place);
    if (route_gap(&route->points[cursor], place) > OFF_ROUTE_M)
        return hsim_route_nearest(route, span, cursor, place, SEARCH_EFFORT);
    return cursor;
}

static void move_cursor(const RaceContext *context, const Bike *bike, Racer *racer, bool search)
{
    const Route *route = context->track->route;
    const HsimVec3 place = bike->pose.position;
    const RouteSpan span = span_of(context, racer);
    uint32_t cursor = racer->driver.cursor;
    if (search)
        cursor = hsim_follow_route(route, span, cursor, place);
    else /* Between searches, a step a tick keeps up. */
        cursor +=
            (uint32_t)(cursor + 1 < span.end) & (uint32_t)is_past(&route->points[cursor], place);
    if (!is_racing(context, racer)) {
        if (cursor + 1 == route->count && is_past(&route->points[cursor], place))
            cursor = 0;
        /* One that ran out of time keeps the gate that it had reached. */
        if (racer->entry != ENTRY_RIDING)
            racer->next_gate = (route->points[cursor].leg + 1) % context->track->course.gate_count;
    }
    racer->driver.cursor = cursor;
}

static bool is_wedged(const Bike *bike)
{
    const HsimVec3 velocity = bike->motion.velocity;
    const float squared = velocity.x * velocity.x + velocity.z * velocity.z;
    if (squared > WEDGED_SPEED_M_S * WEDGED_SPEED_M_S || bike->intent.throttle < WEDGED_THROTTLE ||
        bike_is(bike, BIKE_HELD))
        return false;
    const float feeble = min_f(WEDGED_SHARE_OF_TOP_SPEED * bike->stats.top_speed,
                               WEDGED_RUN_UP_S * bike->stats.acceleration);
    /* One that hangs on an edge is not grounded, but nor is it falling. */
    return squared <= feeble * feeble &&
           (bike_is(bike, BIKE_GROUNDED) || fabsf(velocity.y) <= WEDGED_SPEED_M_S);
}

void hsim_rules_follow(const RaceContext *context)
{
    const SlotList *live = &context->pool->live;
    for (uint32_t i = 0; i < live->count; i++) {
        const Bike *bike = pool_bike(context->pool, i);
        Racer *racer = &context->racers[live->slots[i]];
        if (!is_wedged(bike))
            racer->wedged_ticks = 0;
        else if (racer->wedged_ticks < MAX_TROUBLE_TICKS)
            racer->wedged_ticks++;
        if (context->track->route->count > 0 && !bike_is(bike, BIKE_HELD))
            move_cursor(context, bike, racer, racer->driver.think_wait == 0);
    }
}
