/* The order of the planner's stages, and its lists of points. */
#include "route/planner.h"

/* Points that coincide are taken to be this far apart, so that nothing divides by zero. */
#define MIN_STRETCH_M 0.01f
/* In each round of smoothing the line may move this far, and keeps this far from walls. */
#define ROUND_REACH_M 8.0f
#define LINE_MARGIN_M 4.5f
/* A finished route's corridor keeps a bike's centre this far from walls and edges. */
#define CORRIDOR_MARGIN_M 1.5f

enum {
    MIN_ROUNDS = 4,
    /* A detour hugs its obstacle, so a round that makes one is followed by another. */
    MAX_ROUNDS = 8
};

void hsim_planner_add(Planner *planner, RoutePoint point)
{
    const RoutePoint kept = {.position = vec_clamp(point.position, HSIM_WORLD_LIMIT_M),
                             .min_speed = point.min_speed,
                             .leg = point.leg,
                             .flags = point.flags};
    if (planner->status == HSIM_OK)
        planner->status = hsim_buffer_append(&planner->next, &kept, sizeof kept, planner->error);
}

void hsim_route_measure(Route *route)
{
    double distance = 0.0;
    for (uint32_t i = 0; i < route->count; i++) {
        RoutePoint *point = &route->points[i];
        const Vec2 stretch = vec2_between(point->position, point[1].position);
        point->along = vec2_unit(stretch);
        point->length = max_f(vec2_length(stretch), MIN_STRETCH_M);
        distance += (double)point->length;
        point[1].distance = (float)distance;
        ASSERT(point->leg < route->gate_count && (i == 0 || point->leg - point[-1].leg <= 1));
        if (i == 0 || point->leg != point[-1].leg)
            route->gate_points[point->leg] = i;
    }
    route->gate_points[route->gate_count] = route->count;
}

void hsim_planner_commit(Planner *planner)
{
    Route *route = &planner->route;
    if (planner->status != HSIM_OK)
        return;
    const RoutePoint *first = planner->next.data;
    planner_add_place(planner, route->loop ? first->position : planner->end.position, 0);
    if (planner->status != HSIM_OK)
        return;
    route->points = planner->next.data;
    route->count = planner_added(planner) - 1;
    hsim_route_measure(route);

    const Buffer spare = planner->current;
    planner->current = planner->next;
    planner->next = spare;
    planner->next.size = 0;
}

void hsim_planner_run(Planner *planner)
{
    const Course *course = planner->course;
    const HsimAllocator *allocator = &planner->finder->path.allocator;
    ASSERT(course->gate_count > 0);
    planner->current = planner->next = (Buffer){.allocator = *allocator};
    planner->route = (Route){.gate_count = course->gate_count, .loop = course->loop};
    planner->route.gate_points =
        hsim_allocate(allocator, course->gate_count + 1, sizeof(uint32_t), planner->error);
    if (!planner->route.gate_points) {
        planner->status = HSIM_ERROR_NO_MEMORY;
        return;
    }
    hsim_planner_seed(planner);
    hsim_planner_resample(planner);
    hsim_planner_find_jumps(planner);
    bool detoured = hsim_planner_repair(planner);
    for (uint32_t round = 0; round < (detoured ? MAX_ROUNDS : MIN_ROUNDS); round++) {
        if (planner->status != HSIM_OK)
            return;
        hsim_planner_measure_corridor(planner, ROUND_REACH_M, LINE_MARGIN_M);
        hsim_planner_smooth(planner);
        hsim_planner_resample(planner);
        detoured = hsim_planner_repair(planner);
    }
    if (planner->status == HSIM_OK)
        hsim_planner_measure_corridor(planner, CORRIDOR_REACH_M, CORRIDOR_MARGIN_M);
}

void hsim_planner_free(Planner *planner)
{
    hsim_release(&planner->current.allocator, planner->route.gate_points);
    hsim_buffer_free(&planner->current);
    hsim_buffer_free(&planner->next);
}
