#include "race/trouble.h"

/* Full throttle with no motion means that a bike is wedged. A feeble one may be slower. */
#define WEDGED_THROTTLE 0.5f
#define WEDGED_SHARE_OF_TOP_SPEED 0.25f
#define WEDGED_RUN_UP_S 0.2f
#define WEDGED_TIME_S 2.5f

/* Distances from all of the route: for a warning, for the end of that warning, and for a rescue. */
#define OFF_COURSE_M 67.5f
#define BACK_ON_COURSE_M 62.1f
#define STRAYED_M 112.5f
#define LOST_TIME_S 5.0f
/* A bike this far under both the route and its next gate has fallen off a raised course. */
#define FALLEN_HEIGHT_M 6.0f

/* A bike has stalled when it has used the throttle or the steering for this long without bettering
 * its remoteness by this much. One whose top speed is under the last of these gets longer in
 * proportion. */
#define STALLED_THROTTLE 0.1f
#define STALLED_STEER 0.5f
#define STALLED_TIME_S 15.0f
#define LEAST_PROGRESS_M 2.0f
#define FULL_PACE_M_S 15.0f
/* Remoteness is the gap plus this share of the straight distance to the gate. So it falls for a
 * bike that follows the route, and also for one that nears the gate by another road. */
#define STRAIGHT_SHARE 0.5f

/* A bike is going with or against the route when it has this speed along it, and is within 60
 * degrees of it. */
#define HEADWAY_M_S 2.0f
#define HEADWAY_COSINE 0.5f
#define WRONG_WAY_TIME_S 1.5f
/* This near to its next gate, a bike may be turning to line up with it. */
#define LINING_UP_M 25.0f

bool hsim_slow_bike_is_wedged(const Bike *bike)
{
    const HsimVec3 velocity = bike->motion.velocity;
    const float squared = velocity.x * velocity.x + velocity.z * velocity.z;
    if (bike->intent.throttle < WEDGED_THROTTLE || bike_is(bike, BIKE_HELD))
        return false;
    const float feeble = min_f(WEDGED_SHARE_OF_TOP_SPEED * bike->stats.top_speed,
                               WEDGED_RUN_UP_S * bike->stats.acceleration);
    /* One that hangs on an edge is not grounded, but nor is it falling. */
    return squared <= feeble * feeble &&
           (bike_is(bike, BIKE_GROUNDED) || fabsf(velocity.y) <= WEDGED_SPEED_M_S);
}

/* 1 for a bike that is going with the route, -1 for one that is going against it, or else 0. */
static int32_t headway(const RaceContext *context, const Bike *bike, const Racer *racer)
{
    const Vec2 along = context->track->route->points[racer->cursor].along;
    const float speed = vec2_dot(vec2_of(bike->motion.velocity), along);
    if (fabsf(speed) < max_f(HEADWAY_M_S, HEADWAY_COSINE * bike_speed(bike)))
        return 0;
    return speed > 0.0f ? 1 : -1;
}

static void time_wrong_way(const RaceContext *context, const Bike *bike, Racer *racer, int32_t way)
{
    /* A bike that has missed its gate must go back. */
    if (way > 0 || racer->missed_gate)
        racer_set_flag(racer, RACER_WRONG_WAY, false);
    const bool wrong = way < 0 && !racer->missed_gate && racer->gap > LINING_UP_M &&
                       !racer_has(racer, RACER_WRONG_WAY);
    racer->wrong_way_ticks =
        wrong ? add_trouble_ticks(racer->wrong_way_ticks, slow_tick_period(context)) : 0;
    if (wrong && racer->wrong_way_ticks >= ticks_in(context, WRONG_WAY_TIME_S)) {
        racer_set_flag(racer, RACER_WRONG_WAY, true);
        log_race_event(context, bike, HSIM_EVENT_WRONG_WAY, 0, 0.0);
    }
}

/* Returns whether the bike has stalled. Time that it spends `on_its_way` along the route does not
 * count, so one that has turned back is left to ride the same ground again. */
static bool time_stalling(const RaceContext *context, const Bike *bike, Racer *racer,
                          bool on_its_way)
{
    const float straight =
        sqrtf(gate_distance_squared(next_gate_of(context, racer), bike->pose.position));
    const float remoteness = racer->gap + STRAIGHT_SHARE * straight;
    if (remoteness < racer->best_remoteness - LEAST_PROGRESS_M) {
        racer->best_remoteness = remoteness;
        racer->stalled_ticks = 0;
        return false;
    }
    const bool trying = fabsf(bike->intent.throttle) >= STALLED_THROTTLE ||
                        fabsf(bike->intent.steer) >= STALLED_STEER;
    if (on_its_way || !trying)
        return false;
    racer->stalled_ticks = add_trouble_ticks(racer->stalled_ticks, slow_tick_period(context));
    const float pace = min_f(bike->stats.top_speed / FULL_PACE_M_S, 1.0f);
    return (float)racer->stalled_ticks * pace >= (float)ticks_in(context, STALLED_TIME_S);
}

/* m from `place` to all of the route, or any smaller figure that is at most `enough`. */
static float distance_from_course(const RaceContext *context, const Racer *racer, HsimVec3 place,
                                  float enough)
{
    const Route *route = context->track->route;
    const float from_cursor = route_gap(&route->points[racer->cursor], place);
    if (from_cursor <= enough)
        return from_cursor;
    const uint32_t nearest =
        hsim_route_nearest(route, route_whole(route), racer->cursor, place, SEARCH_EFFORT);
    return route_gap(&route->points[nearest], place);
}

/* Raises or ends the off-course warning, and returns whether the bike is beyond STRAYED_M. */
static bool has_strayed(const RaceContext *context, const Bike *bike, Racer *racer, bool slow_tick)
{
    const bool warned = racer_has(racer, RACER_OFF_COURSE);
    const float threshold = !warned ? OFF_COURSE_M : slow_tick ? BACK_ON_COURSE_M : STRAYED_M;
    const float distance = distance_from_course(context, racer, bike->pose.position, threshold);
    if (!warned && distance > OFF_COURSE_M) {
        racer_set_flag(racer, RACER_OFF_COURSE, true);
        log_race_event(context, bike, HSIM_EVENT_OFF_COURSE, 0, (double)distance);
    } else if (distance < BACK_ON_COURSE_M) {
        racer_set_flag(racer, RACER_OFF_COURSE, false);
    }
    return distance > STRAYED_M;
}

static bool is_under_course(const RaceContext *context, const Racer *racer, HsimVec3 place)
{
    const RoutePoint *points = context->track->route->points;
    const float reach = place.y + FALLEN_HEIGHT_M;
    return points[racer->cursor].position.y > reach &&
           points[leg_of(context, racer).end].position.y > reach &&
           !next_gate_of(context, racer)->afloat;
}

static bool is_out_of_world(const RaceContext *context, HsimVec3 place)
{
    const float surface = place.y + WORLD_FLOOR_DEPTH_M;
    return surface < land_of(context).sea_level &&
           surface < hsim_surface_water_height(context->surface, place.x, place.z);
}

static bool call_rescue(const RaceContext *context, const Bike *bike, HsimRescueCause cause)
{
    log_race_event(context, bike, HSIM_EVENT_RESCUE, cause, 0.0);
    return true;
}

bool hsim_check_troubles(const RaceContext *context, const Bike *bike, Racer *racer,
                         bool in_corridor, bool slow_tick)
{
    const HsimVec3 place = bike->pose.position;
    bool strayed = false, fallen = false, stalled = false;
    if (in_corridor) {
        racer_set_flag(racer, RACER_OFF_COURSE, false);
    } else {
        strayed = has_strayed(context, bike, racer, slow_tick);
        fallen = is_under_course(context, racer, place);
    }
    racer->lost_ticks = strayed || fallen ? add_trouble_ticks(racer->lost_ticks, 1) : 0;
    if (slow_tick) {
        const int32_t way = headway(context, bike, racer);
        time_wrong_way(context, bike, racer, way);
        stalled = time_stalling(context, bike, racer, in_corridor && way > 0);
    }

    if (!context->race->rescue)
        return false;
    if (is_out_of_world(context, place))
        return call_rescue(context, bike, HSIM_RESCUE_FELL);
    if (racer->lost_ticks > 0 && racer->lost_ticks >= ticks_in(context, LOST_TIME_S))
        return call_rescue(context, bike, strayed ? HSIM_RESCUE_STRAYED : HSIM_RESCUE_FELL);
    if (racer->wedged_ticks > 0 && racer->wedged_ticks >= ticks_in(context, WEDGED_TIME_S))
        return call_rescue(context, bike, HSIM_RESCUE_WEDGED);
    return stalled && call_rescue(context, bike, HSIM_RESCUE_STALLED);
}
