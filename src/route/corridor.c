/* Fitting a route to the ground: its heights, and the room on each side. */
#include "route/planner.h"

/* Room is felt for in lanes this far apart, which is less than a bike and a thin post need. */
#define LANE_M 1.5f
/* A lane that differs more from the last is over an edge, and one that differs more from the
 * route is up a hill. */
#define MAX_LANE_STEP_M 0.5f
#define MAX_LANE_RISE_M 1.5f
/* A longer stretch says too little about what lies beside it. */
#define MAX_MEASURED_STRETCH_M (4.0f * ROUTE_SPACING_M)
/* The authored line may run this far under the floor that it means. */
#define LINE_SINK_M 0.5f

bool hsim_planner_follow_ground(Planner *planner)
{
    const Route *route = &planner->route;
    bool open = true;
    for (uint32_t i = 0; i < route->count; i++) {
        const RoutePoint *point = &route->points[i];
        HsimVec3 *next = &route->points[i + 1].position;
        /* Its own height tells of a floor that is reached by a jump. */
        const float meant =
            hsim_land_drop(&planner->land, (HsimVec3){next->x, next->y + LINE_SINK_M, next->z}).y;
        const bool reached = hsim_land_walk(&planner->land, point->position, next);
        const bool is_gate = i + 1 == route->gate_points[point->leg + 1];
        next->y = reached && !is_gate ? max_f(next->y, meant) : meant;
        open = open && reached;
    }
    return open;
}

/* How far toward `side` a bike could ride the stretch at `point`, up to `reach`. */
static float measure_clearance(const Land *land, const RoutePoint *point, Vec2 side, float reach)
{
    HsimVec3 lane = point->position;
    float room = 0.0f;
    while (room < reach && point->length <= MAX_MEASURED_STRETCH_M) {
        HsimVec3 beside = vec2_move(lane, side, LANE_M);
        HsimVec3 ahead = vec2_move(beside, point->along, point->length);
        if (!hsim_land_walk(land, lane, &beside) || fabsf(beside.y - lane.y) > MAX_LANE_STEP_M ||
            !hsim_land_walk(land, beside, &ahead) ||
            fabsf(ahead.y - point[1].position.y) > MAX_LANE_RISE_M)
            break;
        lane = beside;
        room += LANE_M;
    }
    return min_f(room, reach);
}

void hsim_planner_measure_corridor(Planner *planner, float reach, float margin)
{
    const Route *route = &planner->route;
    const float felt = reach + margin;
    for (uint32_t i = 0; i < route->count; i++) {
        route->points[i].low = -felt;
        route->points[i].high = felt;
    }
    for (uint32_t i = 0; i < route->count; i++) {
        RoutePoint *point = &route->points[i];
        if (hsim_land_is_open_water(&planner->land, point->position, felt + point->length))
            continue;
        const Vec2 side = vec2_starboard(point->along);
        const float high = measure_clearance(&planner->land, point, side, felt);
        const float low = -measure_clearance(&planner->land, point, (Vec2){-side.x, -side.z}, felt);
        RoutePoint *ends[] = {point, &route->points[route_next(route, i)]};
        for (size_t end = 0; end < COUNT_OF(ends); end++) {
            ends[end]->low = max_f(ends[end]->low, low);
            ends[end]->high = min_f(ends[end]->high, high);
        }
    }
    for (uint32_t i = 0; i < route->count; i++) {
        RoutePoint *point = &route->points[i];
        const float middle = 0.5f * (point->low + point->high);
        point->low = min_f(point->low + margin, middle);
        point->high = max_f(point->high - margin, middle);
    }
}
