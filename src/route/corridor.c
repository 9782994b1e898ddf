/* Measuring the corridor: the clearance on each side of a route. */
#include "route/kerb.h"
#include "route/planner.h"

/* Clearance is tested in lanes this far apart, which is less than a bike and a thin post need. */
#define LANE_M 1.5f
/* A lane that differs more from the last is over an edge, and one that differs more from the
 * route is up a hill. */
#define MAX_LANE_STEP_M 0.5f
#define MAX_LANE_RISE_M 1.5f
/* However narrow the way, this share of its width is left free on each side of its middle. A line
 * that was held to the very middle would copy every error in the measurement. */
#define LEAST_SLACK_SHARE 0.12f

enum {
    /* The last lane is halved this many times to find the wall or the edge. */
    LANE_BISECTIONS = 2
};

/* Moves `lane` by `width` toward `side`, if a bike could ride the point's stretch there. A kerb
 * ends the corridor, unless the route climbs one too. */
static bool widen(const Land *land, const RoutePoint *point, Vec2 side, float width, HsimVec3 *lane)
{
    HsimVec3 beside = vec2_move(*lane, side, width);
    HsimVec3 ahead = vec2_move(beside, point->along, point->length);
    if (!hsim_land_walk(land, *lane, &beside) ||
        fabsf(beside.y - lane->y) > MAX_LANE_STEP_M * max_f(width / LANE_M, 0.5f) ||
        !hsim_land_walk(land, beside, &ahead) ||
        fabsf(ahead.y - point[1].position.y) > MAX_LANE_RISE_M)
        return false;
    if (hsim_kerb_between(land, beside, ahead) &&
        !hsim_kerb_between(land, point->position, point[1].position))
        return false;
    *lane = beside;
    return true;
}

/* How far toward `side` a bike could ride the stretch at `point`, up to `reach`. */
static float measure_clearance(const Land *land, const RoutePoint *point, Vec2 side, float reach)
{
    if (point->length > MAX_MEASURED_STRETCH_M)
        return 0.0f;
    HsimVec3 lane = point->position;
    float clearance = 0.0f, width = LANE_M;
    while (clearance < reach && widen(land, point, side, width, &lane))
        clearance += width;
    for (uint32_t i = 0; i < LANE_BISECTIONS && clearance < reach; i++) {
        width *= 0.5f;
        clearance += widen(land, point, side, width, &lane) ? width : 0.0f;
    }
    return min_f(clearance, reach);
}

void hsim_planner_measure_corridor(Planner *planner, float reach, float margin)
{
    const Route *route = &planner->route;
    const float most = reach + margin;
    for (uint32_t i = 0; i <= route->count; i++) {
        route->points[i].low = -most;
        route->points[i].high = most;
    }
    for (uint32_t i = 0; i < route->count; i++) {
        RoutePoint *point = &route->points[i];
        if ((point->flags & ROUTE_GAP) ||
            hsim_land_is_open_water(planner->land, point->position, most + point->length))
            continue;
        const Vec2 side = vec2_starboard(point->along);
        const float high = measure_clearance(planner->land, point, side, most);
        const float low = -measure_clearance(planner->land, point, (Vec2){-side.x, -side.z}, most);
        RoutePoint *ends[] = {point, &route->points[route_next(route, i)]};
        for (size_t end = 0; end < COUNT_OF(ends); end++) {
            ends[end]->low = max_f(ends[end]->low, low);
            ends[end]->high = min_f(ends[end]->high, high);
        }
    }
    for (uint32_t i = 0; i <= route->count; i++) {
        RoutePoint *point = &route->points[i];
        const float middle = 0.5f * (point->low + point->high);
        const float slack = LEAST_SLACK_SHARE * (point->high - point->low);
        point->low = min_f(point->low + margin, middle - slack);
        point->high = max_f(point->high - margin, middle + slack);
    }
}
