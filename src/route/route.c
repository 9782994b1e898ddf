#include "base/simd.h"
#include "route/planner.h"

/* In each round the line may move this far, and keeps this far from walls. */
#define ROUND_REACH_M 8.0f
#define LINE_MARGIN_M 4.5f
/* A bike may stray this far from the finished line, and come this near to a wall or a post. */
#define STRAY_REACH_M 9.0f
#define STRAY_MARGIN_M 1.5f
/* A bike cannot steer in the air, so it takes a drop from this near to the line. */
#define TAKE_OFF_REACH_M 2.0f
/* Room narrows ahead of a tight spot no faster than a bike can move over. */
#define ROOM_TAPER 0.15f

#define MAX_RADIUS_M 1000.0f
/* By braking, a bike sheds this much of its turning radius in each metre. */
#define RADIUS_SHED_PER_M 0.55f

enum {
    ROUNDS = 4,
    SEARCH_CELLS = 400000
};

/* Even points on the surface, with the way open if it can be made so. */
static void lay_on_ground(Planner *planner)
{
    hsim_planner_resample(planner);
    if (planner->status != HSIM_OK || hsim_planner_follow_ground(planner))
        return;
    hsim_planner_detour(planner);
    hsim_planner_resample(planner);
    if (planner->status == HSIM_OK)
        hsim_planner_follow_ground(planner);
}

/* More grip than plain ground has allows no tighter bend. */
static float grip_at(const Land *land, HsimVec3 place)
{
    place.y += WALK_STEP_M;
    const GroundHit drop = surface_cast_down(land->surface, place, land->sea_level);
    if (drop.triangle == NO_TRIANGLE)
        return 1.0f;
    return min_f(surface_grip(land->surface, drop), 1.0f);
}

static void narrow_to_gate(const Route *route, const Gate *gate, uint32_t index)
{
    RoutePoint *point = &route->points[index];
    const float across = gate_local(gate, point->position).x;
    const float square = vec2_dot(route_tangent(route, index), gate_forward(gate));
    const float half = gate->half_width - STRAY_MARGIN_M;
    point->low = max_f(point->low, (-half - across) * square);
    point->high = min_f(point->high, (half - across) * square);
}

/* Works out what a driver would otherwise look ahead for on every tick. */
static void annotate_for_drivers(Planner *planner)
{
    const Route *route = &planner->route;
    hsim_planner_measure_corridor(planner, STRAY_REACH_M, STRAY_MARGIN_M);
    for (uint32_t gate = 0; gate < planner->course->gate_count; gate++)
        narrow_to_gate(route, &planner->course->gates[gate], route->gate_points[gate]);
    for (uint32_t i = 0; i < route->count; i++) {
        RoutePoint *point = &route->points[i];
        const bool drops = point->position.y - point[1].position.y > WALK_STEP_M;
        const float reach = drops ? TAKE_OFF_REACH_M : STRAY_REACH_M;
        point->low = clamp_f(point->low, -reach, 0.0f);
        point->high = clamp_f(point->high, 0.0f, reach);
        point->radius = grip_at(&planner->land, point->position) /
                        max_f(fabsf(route_curvature(route, i)), 1.0f / MAX_RADIUS_M);
    }
    /* Twice round, backward, so that the end of the lap hears of its start. */
    for (uint32_t step = 2 * route->count; step-- > 0;) {
        RoutePoint *point = &route->points[step % route->count];
        const RoutePoint *next = &route->points[(step + 1) % route->count];
        point->radius = min_f(point->radius, next->radius + RADIUS_SHED_PER_M * point->length);
        point->low = max_f(point->low, next->low - ROOM_TAPER * point->length);
        point->high = min_f(point->high, next->high + ROOM_TAPER * point->length);
    }
    route->points[route->count].radius = route->points[0].radius;
}

static void plan_route(Planner *planner)
{
    hsim_planner_seed(planner);
    lay_on_ground(planner);
    for (uint32_t round = 0; round < ROUNDS && planner->status == HSIM_OK; round++) {
        hsim_planner_measure_corridor(planner, ROUND_REACH_M, LINE_MARGIN_M);
        hsim_planner_smooth(planner);
        lay_on_ground(planner);
    }
    if (planner->status == HSIM_OK)
        annotate_for_drivers(planner);
}

Route *hsim_route_create(const Course *course, const Land *land, const HsimAllocator *allocator,
                         HsimError *error)
{
    Planner planner = {.course = course,
                       .land = *land,
                       .route = {.gate_count = course->gate_count, .loop = true},
                       .current.allocator = *allocator,
                       .next_points.allocator = *allocator,
                       .search_cells_left = SEARCH_CELLS,
                       .error = error};
    planner.route.gate_points =
        hsim_allocate(allocator, course->gate_count + 1, sizeof(uint32_t), error);
    if (!planner.route.gate_points)
        return NULL;
    if (course->gate_count > 0)
        plan_route(&planner);
    hsim_buffer_free(&planner.next_points);
    Route *route = NULL;
    if (planner.status == HSIM_OK)
        route = hsim_duplicate(allocator, &planner.route, 1, sizeof *route, error);
    if (!route) {
        hsim_buffer_free(&planner.current);
        hsim_release(allocator, planner.route.gate_points);
    }
    return route;
}

void hsim_route_destroy(Route *route, const HsimAllocator *allocator)
{
    hsim_release(allocator, route->points);
    hsim_release(allocator, route->gate_points);
    hsim_release(allocator, route);
}

float hsim_route_length(const Route *route)
{
    if (route->count == 0)
        return 0.0f;
    return route->points[route->loop ? route->count : route->gate_points[route->gate_count - 1]]
        .distance;
}

uint32_t hsim_route_stretch_at(const Route *route, RouteSpan span, float distance)
{
    ASSERT(span.first < span.end && span.end <= route->count);
    uint32_t low = span.first, high = span.end - 1;
    while (low < high) {
        const uint32_t middle = low + (high - low) / 2;
        if (route->points[middle + 1].distance <= distance)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* The first stretch after `index`, up to `end`, that reaches more than `skip` past its end. */
static uint32_t skip_ahead(const Route *route, uint32_t index, uint32_t end, float skip)
{
    const float distance = route->points[index + 1].distance + skip;
    uint32_t low = index + 1, high = end;
    while (low < high) {
        const uint32_t middle = low + (high - low) / 2;
        if (route->points[middle + 1].distance < distance)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

uint32_t hsim_route_nearest(const Route *route, RouteSpan span, uint32_t from, HsimVec3 place,
                            uint32_t effort)
{
    const RouteSpan parts[] = {{from, span.end}, {span.first, from}};
    uint32_t best = from;
    float least = FLT_MAX;
    for (size_t part = 0; part < COUNT_OF(parts); part++) {
        for (uint32_t i = parts[part].first; i < parts[part].end && effort > 0; effort--) {
            const float gap = route_gap(&route->points[i], place);
            if (gap < least) {
                least = gap;
                best = i;
            }
            /* The route cannot come nearer faster than it runs. */
            i = gap > least ? skip_ahead(route, i, parts[part].end, gap - least) : i + 1;
        }
    }
    return best;
}
