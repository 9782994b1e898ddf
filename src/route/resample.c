/* Spacing a route's points evenly. */
#include "math/precise.h"
#include "route/planner.h"

/* On a longer course the spacing grows with the distance from the nearest gate, which keeps the
 * number of points in proportion to the number of gates. */
#define EVENLY_SPACED_UP_TO_M 100000.0f
#define GROWTH_WITH_FEW_GATES 0.1
#define GROWTH_WITH_MANY_GATES 2.0
/* No stretch that touches a gate is more askew than this, about 70 degrees. */
#define MIN_CROSSING_COSINE 0.35f

enum {
    MIN_STRETCHES_PER_LEG = 3,
    MANY_GATES = 1000
};

/* Adds at least `least` points for `span`, the first at its start and none at its end. */
static void resample_span(Planner *planner, RouteSpan span, uint32_t least, double growth)
{
    const RoutePoint *point = &planner->route.points[span.first];
    const RoutePoint *last = &planner->route.points[span.end - 1];
    double left = 0.0;
    for (const RoutePoint *each = point; each <= last; each++)
        left += (double)each->length;
    const double spacing = (double)ROUTE_SPACING_M;

    double done = 0.0, into_stretch = 0.0;
    for (uint32_t count = 1;; count++) {
        planner_add_place(planner, route_place(point, (float)into_stretch), point->leg);
        const double leaving = spacing + growth * done;
        const double arriving = (spacing + growth * left) / (1.0 + growth);
        double steps = round_d(left / (leaving < arriving ? leaving : arriving));
        if (steps + count <= least)
            steps = least + 1 - count;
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

static void resample_leg(Planner *planner, uint32_t leg, double growth)
{
    const RoutePoint *points = planner->route.points;
    const RouteSpan span = route_leg(&planner->route, leg);
    const uint32_t first = planner_added(planner);
    for (uint32_t from = span.first; from < span.end;) {
        uint32_t to = from;
        while (to < span.end && points[to].flags == 0)
            to++;
        const bool whole = from == span.first && to == span.end;
        if (to > from)
            resample_span(planner, (RouteSpan){from, to}, whole ? MIN_STRETCHES_PER_LEG : 1,
                          growth);
        if (to < span.end)
            hsim_planner_add(planner, points[to]);
        from = to + 1;
    }
    const uint32_t last = planner_added(planner) - 1;
    if (planner->status != HSIM_OK || last < first + 2)
        return;
    RoutePoint *added = planner->next.data;
    if ((added[first].flags | added[first + 1].flags) == 0)
        square_to_gate(planner_gate(planner, leg), added[first].position, 1.0f,
                       &added[first + 1].position);
    if ((added[last - 1].flags | added[last].flags) == 0)
        square_to_gate(planner_gate(planner, leg + 1), points[span.end].position, -1.0f,
                       &added[last].position);
}

void hsim_planner_resample(Planner *planner)
{
    if (planner->status != HSIM_OK)
        return;
    const Route *route = &planner->route;
    double growth = 0.0;
    if (route->points[route->count].distance > EVENLY_SPACED_UP_TO_M)
        growth = route->gate_count < MANY_GATES ? GROWTH_WITH_FEW_GATES : GROWTH_WITH_MANY_GATES;
    for (uint32_t leg = 0; leg < route->gate_count; leg++)
        resample_leg(planner, leg, growth);
    hsim_planner_commit(planner);
}
