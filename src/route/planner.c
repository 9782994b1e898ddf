#include "route/planner.h"

#include "math/precise.h"

/* Points that coincide are taken to be this far apart, so that nothing divides by zero. */
#define MIN_STRETCH_M 0.01f
/* On a longer course the spacing grows with the distance from the nearest gate, which keeps the
 * number of points in proportion to the number of gates. */
#define EVENLY_SPACED_UP_TO_M 100000.0f
#define GROWTH_WITH_FEW_GATES 0.1f
#define GROWTH_WITH_MANY_GATES 2.0f
/* No stretch that touches a gate is more askew than this, about 70 degrees. */
#define MIN_CROSSING_COSINE 0.35f

enum {
    MIN_STRETCHES_PER_LEG = 3,
    MANY_GATES = 1000
};

void hsim_planner_add(Planner *planner, HsimVec3 position, uint32_t leg)
{
    const RoutePoint point = {.position = vec_clamp(position, HSIM_WORLD_LIMIT_M), .leg = leg};
    if (planner->status == HSIM_OK)
        planner->status =
            hsim_buffer_append(&planner->next_points, &point, sizeof point, planner->error);
}

void hsim_planner_commit(Planner *planner)
{
    if (planner->status == HSIM_OK)
        hsim_planner_add(planner, ((const RoutePoint *)planner->next_points.data)->position, 0);
    if (planner->status != HSIM_OK)
        return;
    const Buffer spare = planner->current;
    planner->current = planner->next_points;
    planner->next_points = spare;
    planner->next_points.size = 0;

    Route *route = &planner->route;
    route->points = planner->current.data;
    route->count = (uint32_t)(planner->current.size / sizeof *route->points) - 1;
    double distance = 0.0;
    for (uint32_t i = 0; i < route->count; i++) {
        RoutePoint *point = &route->points[i];
        const Vec2 stretch = vec2_between(point->position, point[1].position);
        point->along = vec2_unit(stretch);
        point->length = max_f(vec2_length(stretch), MIN_STRETCH_M);
        distance += (double)point->length;
        point[1].distance = (float)distance;
        if (i == 0 || point->leg != point[-1].leg)
            route->gate_points[point->leg] = i;
    }
    route->gate_points[planner->course->gate_count] = route->count;
}

static void resample_leg(Planner *planner, uint32_t leg, double growth)
{
    const RouteSpan span = route_leg(&planner->route, leg);
    const RoutePoint *point = &planner->route.points[span.first];
    const RoutePoint *last = &planner->route.points[span.end - 1];
    double left = 0.0;
    for (const RoutePoint *each = point; each <= last; each++)
        left += (double)each->length;
    const double spacing = (double)ROUTE_SPACING_M;

    double done = 0.0, into_stretch = 0.0;
    for (uint32_t count = 1;; count++) {
        const float share = (float)into_stretch / point->length;
        hsim_planner_add(planner, vec_lerp(point->position, point[1].position, share), leg);
        const double leaving = spacing + growth * done;
        const double arriving = (spacing + growth * left) / (1.0 + growth);
        double steps = round_d(left / (leaving < arriving ? leaving : arriving));
        if (steps + count <= MIN_STRETCHES_PER_LEG)
            steps = MIN_STRETCHES_PER_LEG + 1 - count;
        if (steps < 2.0)
            return;
        const double step = left / steps;
        done += step;
        left -= step;
        for (into_stretch += step; point < last && into_stretch > (double)point->length; point++)
            into_stretch -= (double)point->length;
    }
}

/* Where walls leave no room for a loop, the route doubles back at a gate, and smoothing would wear
 * that spur away. This restores the stretch on the `side` of a gate: -1 before it, 1 after. */
static void square_to_gate(const Gate *gate, HsimVec3 crossing, float side, HsimVec3 *neighbour)
{
    const Vec2 stretch = vec2_between(crossing, *neighbour), forward = gate_forward(gate);
    const float length = vec2_length(stretch);
    if (side * vec2_dot(stretch, forward) < MIN_CROSSING_COSINE * length)
        *neighbour = vec_clamp(vec2_move(crossing, forward, side * length), HSIM_WORLD_LIMIT_M);
}

void hsim_planner_resample(Planner *planner)
{
    if (planner->status != HSIM_OK)
        return;
    const uint32_t legs = planner->course->gate_count;
    float growth = 0.0f;
    if (hsim_route_length(&planner->route) > EVENLY_SPACED_UP_TO_M)
        growth = legs < MANY_GATES ? GROWTH_WITH_FEW_GATES : GROWTH_WITH_MANY_GATES;
    for (uint32_t leg = 0; leg < legs; leg++) {
        const size_t first = planner->next_points.size / sizeof(RoutePoint);
        resample_leg(planner, leg, (double)growth);
        if (planner->status != HSIM_OK)
            return;
        RoutePoint *points = planner->next_points.data;
        const Gate *gates = planner->course->gates;
        square_to_gate(&gates[leg], points[first].position, 1.0f, &points[first + 1].position);
        square_to_gate(&gates[(leg + 1) % legs],
                       planner->route.points[planner->route.gate_points[leg + 1]].position, -1.0f,
                       &points[planner->next_points.size / sizeof *points - 1].position);
    }
    hsim_planner_commit(planner);
}
