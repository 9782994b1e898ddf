/* Crossing gates, and the laps and times that follow. */
#include "race/rules.h"

/* The window reaches this far under a gate's base and over its top. */
#define WINDOW_BELOW_M 3.0f
#define WINDOW_ABOVE_M 2.0f
/* A gate's plane has no edge, and a winding route may cross it far from the gate. That is no miss
 * while the route still to come is this much longer than the way back to the route. */
#define MISS_SLACK_M 10.0f

static bool is_in_window(const RaceContext *context, const Gate *gate, HsimVec3 point)
{
    const HsimVec3 local = axes_to_local(&gate->axes, vec_sub(point, gate->position));
    if (fabsf(local.x) >= gate->half_width)
        return false;
    const float top = gate->height + WINDOW_ABOVE_M;
    if (!gate->afloat)
        return local.y > -WINDOW_BELOW_M && local.y < top;
    const float up = gate->axes.y.y < 0.0f ? gate->height - local.y : local.y;
    if (up < top)
        return true;
    const float sea = hsim_surface_water_height(context->surface, point.x, point.z);
    return up < top + sea - min_f(gate->position.y, land_of(context).sea_level);
}

/* Whether a deck lies between a point in the next gate's window and the floor of that gate. */
static bool is_across_deck(const RaceContext *context, const Racer *racer, HsimVec3 point)
{
    if (!context->surface->has_ground)
        return false;
    const float base = next_gate_of(context, racer)->position.y;
    if (hsim_course_is_roofed(context->surface, point, base))
        return true;
    /* Ground over the base may be a hill that the gate is sunk into. It is a deck only if the
     * route runs under it. */
    const Land land = land_of(context);
    const float floor = hsim_land_cast_down(&land, point).y;
    const RoutePoint *last = &context->track->route->points[leg_of(context, racer).end - 1];
    HsimVec3 arrival = point;
    return floor > base + WALK_STEP_M && hsim_land_walk(&land, last->position, &arrival) &&
           floor > arrival.y + DECK_CLEARANCE_M;
}

static bool is_at_end_of_leg(const RaceContext *context, const Racer *racer, HsimVec3 place)
{
    const Route *route = context->track->route;
    const RoutePoint *point = &route->points[racer->cursor];
    const float to_come = route_to_go(route, leg_of(context, racer), racer->cursor) - point->length;
    return to_come <= route_gap(point, place) + MISS_SLACK_M;
}

static void miss(const RaceContext *context, const Bike *bike, Racer *racer)
{
    racer->missed_gate = true;
    log_race_event(context, bike, HSIM_EVENT_MISSED_GATE, racer->next_gate, 0.0);
}

/* Whether a bike that was teleported to `place` has been carried past its next gate: to just beyond
 * it, or onto a later leg. On a loop, half of the other legs count as later. */
static bool has_skipped_gate(const RaceContext *context, const Racer *racer, HsimVec3 place)
{
    if (gate_depth(next_gate_of(context, racer), place) >= 0.0f &&
        is_at_end_of_leg(context, racer, place))
        return true;
    const Route *route = context->track->route;
    const RoutePoint *points = route->points;
    const RouteSpan leg = leg_of(context, racer), lap = route_lap(route);
    const uint32_t nearest = hsim_route_nearest(route, lap, lap.first, place, SEARCH_EFFORT);
    const float distance = route_gap(&points[nearest], place);
    if ((nearest >= leg.first && nearest < leg.end) ||
        distance + MISS_SLACK_M >= route_gap(&points[racer->cursor], place))
        return false;
    if (!route->loop)
        return nearest >= leg.end;
    const float behind = route_to_go(route, leg, nearest);
    return hsim_route_length(route) - behind < behind - route_to_go(route, leg, leg.first);
}

static RaceTime time_between(RaceTime from, RaceTime to)
{
    if (race_time_ticks(to) <= race_time_ticks(from))
        return (RaceTime){0};
    const float fraction = to.fraction - from.fraction;
    if (fraction < 0.0f)
        return (RaceTime){to.ticks - from.ticks - 1, fraction + 1.0f};
    return (RaceTime){to.ticks - from.ticks, fraction};
}

static void begin_lap(const RaceContext *context, Racer *racer, RaceTime time)
{
    ASSERT(racer->lap < HSIM_MAX_LAPS);
    racer->lap_start = time;
    if (++racer->lap > context->race->leader_lap)
        context->race->leader_lap = racer->lap;
}

static void end_lap(const RaceContext *context, const Bike *bike, Racer *racer, RaceTime time)
{
    racer->last_lap = time_between(racer->lap_start, time);
    const double best = race_time_ticks(racer->best_lap);
    if (!racer_has(racer, RACER_PARTIAL_LAP) &&
        (best == 0.0 || race_time_ticks(racer->last_lap) < best))
        racer->best_lap = racer->last_lap;
    racer_set_flag(racer, RACER_PARTIAL_LAP, false);
    log_race_event(context, bike, HSIM_EVENT_LAP, racer->lap,
                   race_time_seconds(context, racer->last_lap));
    if (racer->lap < context->race->laps) {
        begin_lap(context, racer, time);
    } else {
        racer->lap_start = time;
        racer->entry = ENTRY_FINISHED;
    }
}

static void score(const RaceContext *context, const Bike *bike, Racer *racer, RaceTime time)
{
    const Route *route = context->track->route;
    const uint32_t gate = racer->next_gate;
    log_race_event(context, bike, HSIM_EVENT_GATE, gate, race_time_seconds(context, time));
    const bool ends_lap = route->loop ? gate == 0 && racer->lap > 0 : gate + 1 == route->gate_count;
    if (racer->lap == 0)
        begin_lap(context, racer, time);
    if (ends_lap)
        end_lap(context, bike, racer, time);
    racer->next_gate = (gate + 1) % route->gate_count;
    racer->missed_gate = false;
    racer->cursor = route->gate_points[gate];
    racer->gap =
        racer_is_riding(racer) ? route_to_go(route, leg_of(context, racer), racer->cursor) : 0.0f;
    racer->credited_gap = min_f(racer->credited_gap + racer->gap, MAX_GAP_M);
    racer_set_flag(racer, RACER_CUT_OFF, false);
    racer_set_flag(racer, RACER_IN_GATE, route->gate_count == 1);
    restart_stall_timer(racer);
}

/* Scores a straight move that took `duration` of a tick. Returns whether it crossed any gate. */
static bool score_move(const RaceContext *context, const Bike *bike, Racer *racer, HsimVec3 from,
                       HsimVec3 to, float duration)
{
    float ridden = 0.0f; /* The share of the move up to the last gate scored. */
    uint32_t scored = 0;
    for (; scored < context->track->course.gate_count && racer_is_riding(racer); scored++) {
        const Gate *gate = next_gate_of(context, racer);
        const float after = gate_depth(gate, to), before = gate_depth(gate, from);
        if (after < 0.0f || before >= 0.0f)
            break;
        const float share = before / (before - after);
        if (share < ridden || racer_has(racer, RACER_IN_GATE))
            break;
        const HsimVec3 point = vec_lerp(from, to, share);
        if (!is_in_window(context, gate, point) || is_across_deck(context, racer, point)) {
            if (is_at_end_of_leg(context, racer, point))
                miss(context, bike, racer);
            break;
        }
        score(context, bike, racer, (RaceTime){racer->ticks, share * duration});
        ridden = share;
    }
    return scored > 0;
}

/* Returns where the ride that has yet to be credited begins. The host's moves were credited as they
 * were made, but only up to the gate that was next then. */
static HsimVec3 score_host_moves(const RaceContext *context, const Bike *bike, Racer *racer)
{
    const Gate *gate = next_gate_of(context, racer);
    const HsimVec3 from = racer->moved_from, to = bike->last_pose.position;
    if (racer_has(racer, RACER_TELEPORTED) && !racer->missed_gate &&
        has_skipped_gate(context, racer, from))
        miss(context, bike, racer);
    racer->flags &= ~(uint32_t)(RACER_MOVED | RACER_TELEPORTED);
    racer->moved_from = (HsimVec3){0};
    if (!score_move(context, bike, racer, from, to, 0.0f))
        return to;
    return vec_sub(to, vec_scale(gate->axes.z, gate_depth(gate, to)));
}

HsimVec3 hsim_score_gates(const RaceContext *context, const Bike *bike, Racer *racer)
{
    const Gate *gate = next_gate_of(context, racer);
    if (racer_has(racer, RACER_IN_GATE) && (racer_has(racer, RACER_TELEPORTED) ||
                                            gate_distance_squared(gate, bike->last_pose.position) >
                                                MAX_SHORT_MOVE_M * MAX_SHORT_MOVE_M))
        racer_set_flag(racer, RACER_IN_GATE, false);
    const HsimVec3 uncredited = racer_has(racer, RACER_MOVED)
                                    ? score_host_moves(context, bike, racer)
                                    : bike->last_pose.position;
    score_move(context, bike, racer, bike->last_pose.position, bike->pose.position, 1.0f);
    return uncredited;
}
