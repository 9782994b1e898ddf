/* Making a route: planning its parts, joining them, and adding what a driver needs to know. */
#include <string.h>

#include "route/start.h"

/* An open route runs on for this far past its last gate, where the ground allows. */
#define RUN_OUT_M 30.0f
/* From rest, a bike is near its top speed after this far. */
#define TAKE_OFF_RUN_M 45.0f
/* A bike cannot steer in the air, so it takes a drop or a jump from this near to the line. */
#define TAKE_OFF_REACH_M 2.0f
/* A bike's centre comes no nearer than this to a gate's posts. */
#define POST_CLEARANCE_M 1.5f
/* The corridor narrows ahead of a tight place no faster than a bike can move over. */
#define CORRIDOR_TAPER 0.15f

#define MAX_RADIUS_M 1000.0f
/* The corridor reaches this share of the way to the centre of a bend. A lane at the centre would
 * have no length, and a driver in it would circle on the spot. */
#define MAX_INSIDE_SHARE 0.4f
/* In a narrower corridor a bend counts as tighter in proportion, down to this share of its radius.
 */
#define AMPLE_WIDTH_M 10.0f
#define LEAST_CAUTION 0.4f
/* By braking, a bike reduces its turning radius by this much in each metre. */
#define RADIUS_SHED_PER_M 0.55f

/* More grip than plain ground has allows no tighter bend. */
static float grip_at(const Land *land, HsimVec3 place)
{
    const GroundHit hit =
        surface_cast_down(land->surface, land_raised(place, WALK_STEP_M), land->sea_level);
    if (hit.triangle == NO_TRIANGLE)
        return 1.0f;
    return min_f(surface_grip(land->surface, hit), 1.0f);
}

/* A bike runs wide in a bend that it takes at its limit, so a narrow one is taken more slowly. */
static float caution_at(const RoutePoint *point)
{
    return clamp_f((point->high - point->low) / AMPLE_WIDTH_M, LEAST_CAUTION, 1.0f);
}

static void narrow_to_gate(const Route *route, const Gate *gate, uint32_t index)
{
    RoutePoint *point = &route->points[index];
    const float across = gate_local(gate, point->position).x;
    const float square = vec2_dot(route_tangent(route, index), gate_forward(gate));
    const float half = gate->half_width - POST_CLEARANCE_M;
    point->low = max_f(point->low, (-half - across) * square);
    point->high = min_f(point->high, (half - across) * square);
}

/* Tells `point` of what follows it, so that a driver need not look ahead on every tick. */
static void look_ahead(RoutePoint *point, const RoutePoint *next, float *to_gap)
{
    *to_gap = point->flags & ROUTE_GAP ? 0.0f : *to_gap + point->length;
    if (*to_gap > 0.0f && *to_gap <= TAKE_OFF_RUN_M && point->flags == 0)
        point->flags = ROUTE_TAKE_OFF;
    if (point->flags == ROUTE_TAKE_OFF)
        point->min_speed = next->min_speed;
    point->radius = min_f(point->radius, next->radius + RADIUS_SHED_PER_M * point->length);
    point->low = max_f(point->low, next->low - CORRIDOR_TAPER * point->length);
    point->high = min_f(point->high, next->high + CORRIDOR_TAPER * point->length);
}

static void annotate_for_drivers(const Route *route, const Course *course, const Land *land)
{
    RoutePoint *points = route->points;
    for (uint32_t i = 0; i < route->count; i++) {
        RoutePoint *point = &points[i];
        const float curvature = route_curvature(route, i);
        const float radius = 1.0f / max_f(fabsf(curvature), 1.0f / MAX_RADIUS_M);
        point->radius = grip_at(land, point->position) * caution_at(point) * radius;
        if (curvature > 0.0f)
            point->high = min_f(point->high, MAX_INSIDE_SHARE * radius);
        else
            point->low = max_f(point->low, -MAX_INSIDE_SHARE * radius);
    }
    for (uint32_t gate = 0; gate < course->gate_count; gate++)
        narrow_to_gate(route, &course->gates[gate], route->gate_points[gate]);
    for (uint32_t i = 0; i < route->count; i++) {
        RoutePoint *point = &points[i];
        const bool flies =
            (point->flags & ROUTE_GAP) || point->position.y - point[1].position.y > WALK_STEP_M;
        const float reach = flies ? TAKE_OFF_REACH_M : CORRIDOR_REACH_M;
        point->low = clamp_f(point->low, -reach, 0.0f);
        point->high = clamp_f(point->high, 0.0f, reach);
    }
    /* The first pass covers the lap, so that in the second the end of a loop hears of its start. */
    float to_gap = FLT_MAX;
    for (uint32_t pass = route->loop ? 0 : 1; pass < 2; pass++)
        for (uint32_t i = route->count; i-- > (pass == 0 ? route->gate_points[0] : 0);)
            look_ahead(&points[i], &points[route_next(route, i)], &to_gap);
    points[route->count].radius = points[route_next(route, route->count - 1)].radius;
}

static void assert_invariants(const Route *route)
{
    ASSERT(route->points[route->gate_points[0]].distance == 0.0f);
    for (uint32_t gate = 0; gate < route->gate_count; gate++)
        ASSERT(route->gate_points[gate] < route->gate_points[gate + 1]);
    for (const RoutePoint *point = route->points; point < route->points + route->count; point++) {
        ASSERT(point->length > 0.0f && point->distance <= point[1].distance);
        ASSERT(point->low <= 0.0f && point->high >= 0.0f && point->radius > 0.0f);
    }
    for (uint32_t i = 0; i < route->row_count; i++)
        ASSERT(route->rows[i].stretch < route->gate_points[1]);
}

/* Fills `route` with the run-up, if there is one, and then the lap. */
static bool join(Route *route, const Planner *lap, const StartPlan *start)
{
    const HsimAllocator *allocator = &lap->current.allocator;
    const uint32_t first = (uint32_t)(start->points.size / sizeof(RoutePoint));
    *route = (Route){.count = first + lap->route.count,
                     .gate_count = lap->route.gate_count,
                     .loop = lap->route.loop,
                     .search_cut_short = lap->finder->cut_short,
                     .row_count = (uint32_t)(start->rows.size / sizeof(GridRow)),
                     .start_row = start->start_row};
    route->points = hsim_allocate(allocator, route->count + 1, sizeof(RoutePoint), lap->error);
    route->gate_points =
        hsim_allocate(allocator, route->gate_count + 1, sizeof(uint32_t), lap->error);
    route->rows = hsim_allocate(allocator, route->row_count, sizeof(GridRow), lap->error);
    if (!route->points || !route->gate_points || !route->rows)
        return false;
    if (first > 0) {
        memcpy(route->points, start->points.data, start->points.size);
        memcpy(route->rows, start->rows.data, start->rows.size);
    }
    memcpy(route->points + first, lap->route.points, lap->current.size);
    for (uint32_t gate = 0; gate <= route->gate_count; gate++)
        route->gate_points[gate] = first + lap->route.gate_points[gate];
    annotate_for_drivers(route, lap->course, lap->land);
    assert_invariants(route);
    return true;
}

static Gate end_of_course(const Course *course, const Land *land)
{
    if (course->loop)
        return course->gates[0];
    const Gate *last = &course->gates[course->gate_count - 1];
    const Vec2 forward = gate_forward(last);
    const HsimVec3 end = hsim_gate_lead(land, hsim_gate_crossing(land, last), forward, RUN_OUT_M);
    return gate_at_place(vec_clamp(end, HSIM_WORLD_LIMIT_M), forward);
}

static bool plan(Route *route, const Course *course, const Land *land,
                 const HsimAllocator *allocator, HsimError *error)
{
    Pathfinder finder = {.land = *land, .work_left = SEARCH_WORK, .path.allocator = *allocator};
    Planner lap = {.course = course,
                   .end = end_of_course(course, land),
                   .land = land,
                   .finder = &finder,
                   .open_line = !course->loop,
                   .error = error};
    StartPlan start = {0};
    hsim_planner_run(&lap);
    if (lap.status == HSIM_OK && course->has_start)
        lap.status = hsim_plan_start(&lap, &start);
    const bool done = lap.status == HSIM_OK && join(route, &lap, &start);
    hsim_buffer_free(&start.points);
    hsim_buffer_free(&start.rows);
    hsim_planner_free(&lap);
    hsim_buffer_free(&finder.path);
    return done;
}

Route *hsim_route_create(const Course *course, const Land *land, const HsimAllocator *allocator,
                         HsimError *error)
{
    Route *route = hsim_allocate(allocator, 1, sizeof *route, error);
    if (!route)
        return NULL;
    if (course->gate_count == 0)
        route->gate_points = hsim_allocate(allocator, 1, sizeof(uint32_t), error);
    if (course->gate_count > 0 ? plan(route, course, land, allocator, error)
                               : route->gate_points != NULL)
        return route;
    hsim_route_destroy(route, allocator);
    return NULL;
}

void hsim_route_destroy(Route *route, const HsimAllocator *allocator)
{
    if (!route)
        return;
    hsim_release(allocator, route->points);
    hsim_release(allocator, route->gate_points);
    hsim_release(allocator, route->rows);
    hsim_release(allocator, route);
}
