/* A route in the making. Each stage reads the present one and drafts the next. */
#ifndef HSIM_ROUTE_PLANNER_H
#define HSIM_ROUTE_PLANNER_H

#include "base/memory.h"
#include "route/route.h"
#include "surface/land.h"

/* Between points, on any course of a sane length. */
#define ROUTE_SPACING_M 4.0f

typedef struct Planner {
    const Course *course;
    Land land;
    Route route; /* Its points are those of `present`. */
    Buffer current, next_points;
    uint32_t search_cells_left; /* For all detours together. */
    uint32_t failed_searches;
    /* Once this is a failure, drafts are dropped and the route stays as it was. */
    HsimStatus status;
    HsimError *error;
} Planner;

/* A draft lists its legs in order, and each begins with the point in its gate. */
void hsim_planner_add(Planner *planner, HsimVec3 position, uint32_t leg);
void hsim_planner_commit(Planner *planner);
/* Spaces each leg's points evenly. */
void hsim_planner_resample(Planner *planner);

/* The first route: through each gate from behind, along the authored line where that helps. */
void hsim_planner_seed(Planner *planner);

/* Puts every point on the surface, and returns whether the way is open all round. */
bool hsim_planner_follow_ground(Planner *planner);
/* Goes round whatever blocks the way, where it can. */
void hsim_planner_detour(Planner *planner);
/* Sets each point's `low` and `high`, up to `reach`, to keep `margin` from walls and edges. Unlike
 * those of a finished route, they may both lie to one side. */
void hsim_planner_measure_corridor(Planner *planner, float reach, float margin);

/* Moves the route, within its room and the gates' windows, toward a good racing line. */
void hsim_planner_smooth(Planner *planner);

/* The change of yaw at a point, per metre. */
static inline float route_curvature(const Route *route, uint32_t index)
{
    const RoutePoint *before = &route->points[route_previous(route, index)];
    const RoutePoint *point = &route->points[index];
    return 2.0f * vec2_bearing(point->along, before->along) / (before->length + point->length);
}

/* The heading at a point, between those of its two stretches. */
static inline Vec2 route_tangent(const Route *route, uint32_t index)
{
    const Vec2 in = route->points[route_previous(route, index)].along;
    const Vec2 out = route->points[index].along;
    return vec2_unit((Vec2){in.x + out.x, in.z + out.z});
}

#endif
