#include "track/route_plan.h"

#include "base/precise.h"

/* Points that coincide are taken to be this far apart, so that nothing divides by zero. */
#define MIN_STRETCH_M 0.01f
/* On a longer course the spacing grows with the distance from the nearest gate, which keeps the
 * number of points in proportion to the number of gates. */
#define EVENLY_SPACED_UP_TO_M 100000.0f
#define GROWTH_WITH_FEW_GATES 0.1f
#define GROWTH_WITH_MANY_GATES 2.0f

enum {
    MIN_STRETCHES_PER_LEG = 3,
    MANY_GATES = 1000
};

void hsim_plan_add(Plan *plan, HsimVec3 position, uint32_t leg)
{
    const RoutePoint point = {.position = vec_clamp(position, HSIM_WORLD_LIMIT_M), .leg = leg};
    if (plan->status == HSIM_OK)
        plan->status = hsim_buffer_append(&plan->draft, &point, sizeof point, plan->error);
}

void hsim_plan_commit(Plan *plan)
{
    if (plan->status == HSIM_OK)
        hsim_plan_add(plan, ((const RoutePoint *)plan->draft.data)->position, 0);
    if (plan->status != HSIM_OK)
        return;
    const Buffer spare = plan->present;
    plan->present = plan->draft;
    plan->draft = spare;
    plan->draft.size = 0;

    Route *route = &plan->route;
    route->points = plan->present.data;
    route->count = (uint32_t)(plan->present.size / sizeof *route->points) - 1;
    double distance = 0.0;
    for (uint32_t i = 0; i < route->count; i++) {
        RoutePoint *point = &route->points[i];
        const Flat stretch = flat_between(point->position, point[1].position);
        point->along = flat_unit(stretch);
        point->length = max_f(flat_length(stretch), MIN_STRETCH_M);
        distance += (double)point->length;
        point[1].distance = (float)distance;
        if (i == 0 || point->leg != point[-1].leg)
            route->gate_points[point->leg] = i;
    }
    route->gate_points[plan->course->gate_count] = route->count;
}

static void resample_leg(Plan *plan, uint32_t leg, double growth)
{
    const RouteSpan span = route_leg(&plan->route, leg);
    const RoutePoint *point = &plan->route.points[span.first];
    const RoutePoint *last = &plan->route.points[span.end - 1];
    double left = 0.0;
    for (const RoutePoint *each = point; each <= last; each++)
        left += (double)each->length;
    const double spacing = (double)min_f(ROUTE_SPACING_M, (float)left / MIN_STRETCHES_PER_LEG);

    double done = 0.0, into_stretch = 0.0;
    for (;;) {
        const float share = (float)into_stretch / point->length;
        hsim_plan_add(plan, vec_lerp(point->position, point[1].position, share), leg);
        const double leaving = spacing + growth * done;
        const double arriving = (spacing + growth * left) / (1.0 + growth);
        const double steps = round_d(left / (leaving < arriving ? leaving : arriving));
        if (steps < 2.0)
            return;
        const double step = left / steps;
        done += step;
        left -= step;
        for (into_stretch += step; point < last && into_stretch > (double)point->length; point++)
            into_stretch -= (double)point->length;
    }
}

void hsim_plan_resample(Plan *plan)
{
    const uint32_t legs = plan->course->gate_count;
    float growth = 0.0f;
    if (hsim_route_length(&plan->route) > EVENLY_SPACED_UP_TO_M)
        growth = legs < MANY_GATES ? GROWTH_WITH_FEW_GATES : GROWTH_WITH_MANY_GATES;
    for (uint32_t leg = 0; leg < legs && plan->status == HSIM_OK; leg++)
        resample_leg(plan, leg, (double)growth);
    hsim_plan_commit(plan);
}
