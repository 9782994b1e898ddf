/* What a bike senses of the course and of its own race. */
#include "observation/groups.h"

static const float ROUTE_AHEAD_M[HSIM_OBSERVED_ROUTE_POINTS] = {0, 10, 20, 35, 55, 80};

static void observe_gates(const Viewpoint *view, HsimObservedGate seen[HSIM_OBSERVED_GATES])
{
    const Course *course = &view->context->track->course;
    const Racer *racer = view->racer;
    uint32_t count = racer_is_entered(racer) ? HSIM_OBSERVED_GATES : 0;
    if (!course->loop)
        count = racer->entry == ENTRY_FINISHED
                    ? 0
                    : (uint32_t)min_size(count, course->gate_count - racer->next_gate);
    for (uint32_t i = 0, index = racer->next_gate; i < count; i++) {
        const Gate *gate = &course->gates[index];
        const HsimVec3 facing = view_vector(view, gate->axes.z);
        seen[i] = (HsimObservedGate){1.0f, view_point(view, gate->position), facing.x, facing.z,
                                     gate->half_width};
        index = index + 1 < course->gate_count ? index + 1 : 0;
    }
    for (uint32_t i = count; i < HSIM_OBSERVED_GATES; i++)
        seen[i] = (HsimObservedGate){0};
}

static HsimObservedRace observe_race(const Viewpoint *view)
{
    const RaceContext *context = view->context;
    const Race *race = context->race;
    const Racer *racer = view->racer;
    if (!racer_is_riding(racer))
        return (HsimObservedRace){0};
    const uint32_t wait_ticks =
        race->phase == HSIM_RACE_COUNTDOWN ? race->countdown_ticks - race->ticks : 0;
    const double finish = race->laps * (double)hsim_route_length(context->track->route);
    return (HsimObservedRace){
        .countdown = (float)wait_ticks * context->pool->dt,
        .missed_gate = (float)(racer->missed_gate != 0),
        .laps_left = (float)(racer->lap > 0 ? race->laps - racer->lap + 1 : race->laps),
        .distance_left = (float)(finish - hsim_racer_distance(context, slot_of(view->bike->id))),
        .stalled_time = (float)racer->stalled_ticks * context->pool->dt,
        .lost_time = (float)racer->lost_ticks * context->pool->dt,
    };
}

/* How far a pad's box reaches from its centre along a level direction. */
static float pad_reach(const Pad *pad, Vec2 direction)
{
    return pad->half_size.x * fabsf(vec2_dot(vec2_of(pad->axes.x), direction)) +
           pad->half_size.z * fabsf(vec2_dot(vec2_of(pad->axes.z), direction));
}

static void observe_pads(const Viewpoint *view, HsimObservedPad seen[HSIM_OBSERVED_PADS])
{
    const Course *course = &view->context->track->course;
    float squares[HSIM_OBSERVED_PADS];
    for (size_t i = 0; i < HSIM_OBSERVED_PADS; i++) {
        seen[i] = (HsimObservedPad){0};
        squares[i] = HSIM_OBSERVED_PAD_RANGE_M * HSIM_OBSERVED_PAD_RANGE_M;
    }
    for (uint32_t i = 0; i < course->pad_count; i++) {
        const Pad *pad = &course->pads[i];
        const HsimVec3 offset = view_point(view, pad->position);
        const float square = vec_dot(offset, offset);
        size_t at = HSIM_OBSERVED_PADS - 1;
        if (square >= squares[at] || offset.z < -pad_reach(pad, view->forward))
            continue;
        for (; at > 0 && squares[at - 1] > square; at--) {
            squares[at] = squares[at - 1];
            seen[at] = seen[at - 1];
        }
        squares[at] = square;
        seen[at] = (HsimObservedPad){1.0f, offset, pad_reach(pad, vec2_starboard(view->forward)),
                                     pad->strength};
    }
}

/* Walks on from the bike's cursor, so the points follow the part of the route that it has reached,
 * even where another part is nearer. */
static void observe_route(const Viewpoint *view,
                          HsimObservedRoutePoint seen[HSIM_OBSERVED_ROUTE_POINTS])
{
    const Route *route = view->context->track->route;
    if (route->count == 0) {
        memset(seen, 0, HSIM_OBSERVED_ROUTE_POINTS * sizeof *seen);
        return;
    }
    uint32_t stretch = view->racer->cursor;
    const RoutePoint *point = &route->points[stretch];
    /* The distance that is 0 m ahead, as the present lap of the walk measures it. */
    float origin = point->distance +
                   clamp_f(route_local(point, view->bike->pose.position).z, 0.0f, point->length);
    for (size_t i = 0; i < HSIM_OBSERVED_ROUTE_POINTS; i++) {
        const float end = route->points[route->count].distance;
        if (route->loop && origin + ROUTE_AHEAD_M[i] >= end) {
            origin -= end;
            stretch = route_lap(route).first;
        }
        const float distance = origin + ROUTE_AHEAD_M[i];
        while (stretch + 1 < route->count && route->points[stretch + 1].distance <= distance)
            stretch++;
        point = &route->points[stretch];
        const HsimVec3 place =
            route_place(point, clamp_f(distance - point->distance, 0.0f, point->length));
        const Vec2 facing = vec2_local(point->along, view->forward);
        seen[i] = (HsimObservedRoutePoint){view_point(view, place), facing.x,    facing.z,
                                           0.0f - point->low,       point->high, point->min_speed};
    }
}

void hsim_observe_course(const Viewpoint *view, uint32_t groups, HsimObservation *seen)
{
    if (groups & HSIM_OBSERVE_GATES)
        observe_gates(view, seen->gates);
    if (groups & HSIM_OBSERVE_RACE)
        seen->race = observe_race(view);
    if (groups & HSIM_OBSERVE_PADS)
        observe_pads(view, seen->pads);
    if (groups & HSIM_OBSERVE_ROUTE)
        observe_route(view, seen->route);
}
