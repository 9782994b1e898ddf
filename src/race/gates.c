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

static float straight_gap(const Gate *gate, HsimVec3 place)
{
    const Vec2 local = gate_local(gate, place);
    return hypot_f(max_f(fabsf(local.x) - gate->half_width, 0.0f), local.z);
}

float hsim_gap_to_gate(const RaceContext *context, const Racer *racer, uint32_t cursor,
                       HsimVec3 place)
{
    const RoutePoint *points = context->track->route->points;
    const RouteSpan leg = leg_of(context, racer);
    /* Behind the start of a leg there is more to ride, but past its end there is no less. */
    const float into = clamp_f(route_local(&points[cursor], place).z,
                               cursor == leg.first ? -FLT_MAX : 0.0f, points[cursor].length);
    return max_f(points[leg.end].distance - points[cursor].distance - into,
                 straight_gap(next_gate_of(context, racer), place));
}

static void pass_beside(const RaceContext *context, const Bike *bike, Racer *racer, HsimVec3 point)
{
    const uint32_t cursor = hsim_follow_route(context->track->route, leg_of(context, racer),
                                              racer->driver.cursor, point);
    const RoutePoint *points = context->track->route->points;
    const float to_come = points[leg_of(context, racer).end].distance - points[cursor + 1].distance;
    if (to_come > route_gap(&points[cursor], point) + MISS_SLACK_M)
        return;
    racer->missed_gate = true;
    log_race_event(context, bike, HSIM_EVENT_MISSED_GATE, racer->next_gate, 0.0);
}

static RaceTime duration_between(RaceTime from, RaceTime to)
{
    if (duration_ticks(to) <= duration_ticks(from))
        return (RaceTime){0};
    const float fraction = to.fraction - from.fraction;
    if (fraction < 0.0f)
        return (RaceTime){to.ticks - from.ticks - 1, fraction + 1.0f};
    return (RaceTime){to.ticks - from.ticks, fraction};
}

static void cross_lap_line(const RaceContext *context, const Bike *bike, Racer *racer,
                           RaceTime time)
{
    Race *race = context->race;
    if (racer->lap > 0) {
        racer->last_lap = duration_between(racer->lap_start, time);
        if (racer->lap == 1 || duration_ticks(racer->last_lap) < duration_ticks(racer->best_lap))
            racer->best_lap = racer->last_lap;
        log_race_event(context, bike, HSIM_EVENT_LAP, racer->lap,
                       duration_seconds(context, racer->last_lap));
    }
    racer->lap_start = time;
    if (racer->lap >= race->laps) {
        racer->entry = ENTRY_FINISHED;
    } else if (++racer->lap > race->leader_lap) {
        race->leader_lap = racer->lap;
    }
}

static void score(const RaceContext *context, const Bike *bike, Racer *racer, float share)
{
    const Race *race = context->race;
    const uint32_t gate = racer->next_gate;
    const uint32_t ticks =
        race->ticks > race->countdown_ticks ? race->ticks - race->countdown_ticks : 0;
    const RaceTime time = {ticks, share};
    log_race_event(context, bike, HSIM_EVENT_GATE, gate, duration_seconds(context, time));
    racer->next_gate = (gate + 1) % context->track->course.gate_count;
    racer->missed_gate = false;
    racer->driver.cursor = context->track->route->gate_points[gate];
    if (gate == 0)
        cross_lap_line(context, bike, racer, time);
}

void hsim_score_gates(const RaceContext *context, const Bike *bike, Racer *racer)
{
    const HsimVec3 from = bike->last_pose.position, to = bike->pose.position;
    float ridden = 0.0f; /* The share of the tick up to the last gate scored. */
    for (uint32_t i = 0; i < context->track->course.gate_count; i++) {
        const Gate *gate = next_gate_of(context, racer);
        const float after = gate_depth(gate, to);
        if (after < 0.0f)
            return;
        const float before = gate_depth(gate, from);
        if (before >= 0.0f)
            return;
        const float share = before / (before - after);
        if (share < ridden)
            return;
        const HsimVec3 point = vec_lerp(from, to, share);
        if (!is_in_window(context, gate, point)) {
            pass_beside(context, bike, racer, point);
            return;
        }
        score(context, bike, racer, share);
        if (racer->entry == ENTRY_FINISHED)
            return;
        ridden = share;
    }
}
