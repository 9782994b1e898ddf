/* The run-up follows the grid's road from the back to its `origin`, and from there a planned path
 * to the lap's point in gate 0. The origin is the start, unless that is too near to the gate for
 * the path to merge with the lap, or past it. */
#include "route/start.h"

#include "course/layout.h"
#include "route/grid_rows.h"

/* The path wants this much room to merge with the lap. */
#define MERGE_M 15.0f
/* A run-up that nobody starts on is one stretch of this length. */
#define STUB_M 1.0f
/* Another leg must be this much nearer than leg 0 for a start to belong to it. */
#define LEG_TIE_M 2.0f
/* The road has a corner where it turns by more than this, about 25 degrees, in two rows. */
#define CORNER_COSINE 0.9f
/* A gate is behind a bike that would have to turn by more than this, about 110 degrees. */
#define TURN_ROUND_COSINE (-0.35f)

enum {
    /* The run-up takes every so many of the road's points. */
    STEPS_PER_STRETCH = 2
};

typedef struct StartContext {
    const Planner *lap;
    const RoadPoint *road;
    uint32_t road_count;
    uint32_t counted; /* The road's points before this one are on leg 0. */
    uint32_t origin;  /* `road_count` if every row is on leg 0. */
    Vec2 heading;     /* On which the path leaves the origin. */
    bool turns_round; /* The grid faces away from a gate in plain sight, so bikes turn on the spot.
                       */
} StartContext;

static uint32_t nearest_in(const Route *route, RouteSpan span, HsimVec3 place)
{
    return hsim_route_nearest(route, span, span.first, place, span.end - span.first);
}

/* Whether `place` is in line with gate 0, and too near to it for a path to merge with the lap. */
static bool is_at_gate(const Planner *lap, HsimVec3 place)
{
    const Gate *gate = &lap->course->gates[0];
    const HsimVec3 crossing = lap->route.points[0].position;
    const Vec2 local = gate_local(gate, place);
    return fabsf(local.z) < MERGE_M && fabsf(local.x) < gate->half_width + fabsf(local.z) &&
           hsim_land_connects(lap->land, place, crossing);
}

/* Whether the start lies past gate 0, with leg 0 at hand. One that is off to the side and faces the
 * gate is only on its way there. */
static bool starts_on_first_leg(const Planner *lap, RoadPoint start)
{
    const Route *route = &lap->route;
    const Gate *gate = &lap->course->gates[0];
    if (gate_local(gate, start.place).z < 0.0f || (!route->loop && route->gate_count == 1))
        return false;
    if (is_at_gate(lap, start.place))
        return true;
    const RoutePoint *point = &route->points[nearest_in(route, route_leg(route, 0), start.place)];
    const RoutePoint *any = &route->points[nearest_in(route, route_whole(route), start.place)];
    const bool would_turn_back =
        fabsf(gate_local(gate, start.place).x) < gate->half_width ||
        vec2_dot(vec2_between(gate->position, start.place), start.forward) >= 0.0f;
    return would_turn_back &&
           route_gap(point, start.place) <= route_gap(any, start.place) + LEG_TIE_M &&
           hsim_land_connects(lap->land, start.place, point[1].position);
}

static void choose_origin(StartContext *start)
{
    const Planner *lap = start->lap;
    const Gate *gate = &lap->course->gates[0];
    uint32_t at = 0;
    if (starts_on_first_leg(lap, start->road[0])) {
        while (at < start->road_count && gate_local(gate, start->road[at].place).z >= 0.0f)
            at++;
        /* A road that passes beside the gate leaves every row on leg 0. */
        if (at < start->road_count && !is_at_gate(lap, start->road[at].place))
            at = start->road_count;
    }
    start->counted = at;
    while (at + 1 < start->road_count && is_at_gate(lap, start->road[at].place) &&
           vec2_dot(start->road[at].forward, gate_forward(gate)) > -SIDE_ON_COSINE)
        at++;
    start->origin = at;
    if (at < start->road_count) {
        const RoadPoint origin = start->road[at];
        const Vec2 way = vec2_unit(vec2_between(origin.place, lap->route.points[0].position));
        start->turns_round =
            vec2_dot(way, origin.forward) < TURN_ROUND_COSINE &&
            gate_local(gate, origin.place).z < 0.0f &&
            hsim_land_connects(lap->land, origin.place, lap->route.points[0].position);
        start->heading = start->turns_round ? way : origin.forward;
    }
}

static HsimStatus append_point(Buffer *points, RoutePoint point, HsimError *error)
{
    return hsim_buffer_append(points, &point, sizeof point, error);
}

/* At a corner a row would reach along the other arm of the road, so there it is made no wider than
 * the road on each side of the corner. */
static GridRow measure_row(const StartContext *start, uint32_t at)
{
    const Land *land = start->lap->land;
    GridRow row = hsim_measure_grid_row(land, start->road[at]);
    const RoadPoint near[] = {start->road[at - min_size(at, STEPS_PER_ROW)],
                              start->road[min_size(at + STEPS_PER_ROW, start->road_count - 1)]};
    if (vec2_dot(near[0].forward, near[1].forward) > CORNER_COSINE)
        return row;
    for (size_t i = 0; i < COUNT_OF(near); i++) {
        const GridRow other = hsim_measure_grid_row(land, near[i]);
        const float low = clamp_f(other.low, row.low, row.high);
        row.high = clamp_f(other.high, low, row.high);
        row.low = low;
    }
    return row;
}

/* The stretches along the road, from its back to the origin. */
static HsimStatus add_road(const StartContext *start, Buffer *points)
{
    const Planner *lap = start->lap;
    HsimStatus status = HSIM_OK;
    for (uint32_t back = (start->road_count - start->origin) / STEPS_PER_STRETCH;
         back > 0 && status == HSIM_OK; back--) {
        const size_t at = min_size(start->origin + back * STEPS_PER_STRETCH, start->road_count - 1);
        if (at == start->origin)
            break;
        const GridRow row = measure_row(start, (uint32_t)at);
        status = append_point(
            points, (RoutePoint){.position = row.centre, .low = row.low, .high = row.high},
            lap->error);
    }
    return status;
}

/* The stretches from the origin to gate 0. */
static HsimStatus add_path(const StartContext *start, Buffer *points)
{
    const Planner *lap = start->lap;
    const HsimVec3 crossing = lap->route.points[0].position;
    const Vec2 heading = route_tangent(&lap->route, 0);
    if (start->origin == start->road_count)
        return append_point(points, (RoutePoint){.position = vec2_move(crossing, heading, -STUB_M)},
                            lap->error);

    const Gate from = gate_at_place(start->road[start->origin].place, start->heading);
    Course course = *lap->course;
    course.gates = &from;
    course.gate_count = 1;
    course.loop = course.has_start = false;
    Planner path = {.course = &course,
                    .end = gate_at_place(crossing, heading),
                    .land = lap->land,
                    .finder = lap->finder,
                    .open_line = lap->open_line,
                    .error = lap->error};
    hsim_planner_run(&path);
    if (path.status == HSIM_OK)
        path.status = hsim_buffer_append(points, path.route.points,
                                         path.route.count * sizeof(RoutePoint), lap->error);
    hsim_planner_free(&path);
    return path.status;
}

/* `run_up` has been measured, and its path begins at stretch `path_first`. */
static GridRow row_at(const StartContext *start, const Route *run_up, uint32_t path_first,
                      uint32_t at)
{
    const Planner *lap = start->lap;
    GridRow row = measure_row(start, at);
    row.at_gate =
        (lap->route.loop || lap->route.gate_count > 1) && is_at_gate(lap, start->road[at].place);
    if (at < start->counted) {
        row.stretch =
            run_up->count + nearest_in(&lap->route, route_leg(&lap->route, 0), row.centre);
    } else if (at < start->origin ||
               (start->turns_round &&
                hsim_land_connects(lap->land, row.centre, lap->route.points[0].position))) {
        row.stretch = nearest_in(run_up, (RouteSpan){path_first, run_up->count}, row.centre);
    } else {
        const uint32_t back = (at - start->origin + STEPS_PER_STRETCH - 1) / STEPS_PER_STRETCH;
        row.stretch = path_first - (uint32_t)min_size(back, path_first);
    }
    return row;
}

/* Rows along the route ahead of the row `front`, the nearest first, for `places` more bikes. They
 * stop short of gate 1, and of a jump. */
static HsimStatus add_rows_ahead(const Planner *lap, const Route *run_up, GridRow front,
                                 uint32_t places, Buffer *rows)
{
    const uint32_t legs = lap->route.loop || lap->route.gate_count > 1;
    const uint32_t end = run_up->count + lap->route.gate_points[legs];
    HsimVec3 last = front.centre;
    HsimStatus status = HSIM_OK;
    for (uint32_t i = front.stretch + 1; i + 1 < end && places > 0 && status == HSIM_OK; i++) {
        const RoutePoint *point =
            i < run_up->count ? &run_up->points[i] : &lap->route.points[i - run_up->count];
        if (point->flags != 0)
            break;
        if (level_distance(last, point->position) < GRID_ROW_PITCH_M)
            continue;
        const RoadPoint across = {point->position, point->along};
        GridRow row = hsim_measure_grid_row(lap->land, across);
        row.stretch = i;
        row.at_gate = legs > 0 && is_at_gate(lap, across.place);
        places -= (uint32_t)min_size(min_size(grid_row_capacity(&row), GRID_USUAL_COLUMNS), places);
        last = row.centre;
        status = hsim_buffer_append(rows, &row, sizeof row, lap->error);
    }
    return status;
}

static HsimStatus add_rows(const StartContext *start, const Route *run_up, uint32_t path_first,
                           StartPlan *plan)
{
    const Planner *lap = start->lap;
    const uint32_t behind = (start->road_count + STEPS_PER_ROW - 1) / STEPS_PER_ROW;
    HsimStatus status =
        add_rows_ahead(lap, run_up, row_at(start, run_up, path_first, 0),
                       HSIM_MAX_BIKES - (uint32_t)min_size(behind, HSIM_MAX_BIKES), &plan->rows);
    plan->start_row = (uint32_t)(plan->rows.size / sizeof(GridRow));
    GridRow *ahead = plan->rows.data;
    for (uint32_t i = 0; i < plan->start_row / 2; i++) {
        const GridRow swapped = ahead[i];
        ahead[i] = ahead[plan->start_row - 1 - i];
        ahead[plan->start_row - 1 - i] = swapped;
    }
    for (uint32_t i = 0; i < behind && status == HSIM_OK; i++) {
        const GridRow row = row_at(start, run_up, path_first, i * STEPS_PER_ROW);
        status = hsim_buffer_append(&plan->rows, &row, sizeof row, lap->error);
    }
    return status;
}

static HsimStatus plan_along_road(StartContext *start, StartPlan *plan)
{
    const Planner *lap = start->lap;
    choose_origin(start);
    HsimStatus status = add_road(start, &plan->points);
    const uint32_t path_first = (uint32_t)(plan->points.size / sizeof(RoutePoint));
    if (status == HSIM_OK)
        status = add_path(start, &plan->points);
    if (status == HSIM_OK)
        status = append_point(&plan->points, lap->route.points[0], lap->error);
    if (status != HSIM_OK)
        return status;
    plan->points.size -= sizeof(RoutePoint);
    uint32_t gate_points[2];
    Route run_up = {.points = plan->points.data,
                    .count = (uint32_t)(plan->points.size / sizeof(RoutePoint)),
                    .gate_points = gate_points,
                    .gate_count = 1};
    run_up.points[0].distance = 0.0f;
    hsim_route_measure(&run_up);
    status = add_rows(start, &run_up, path_first, plan);
    const float length = run_up.points[run_up.count].distance;
    for (uint32_t i = 0; i < run_up.count; i++) {
        run_up.points[i].distance -= length;
        run_up.points[i].leg = lap->route.gate_count - 1;
    }
    return status;
}

HsimStatus hsim_plan_start(const Planner *lap, StartPlan *plan)
{
    Buffer road = {.allocator = lap->current.allocator};
    *plan = (StartPlan){.points = road, .rows = road};
    HsimStatus status = hsim_trace_grid_road(lap->course, lap->land, &road, lap->error);
    StartContext start = {
        .lap = lap, .road = road.data, .road_count = (uint32_t)(road.size / sizeof(RoadPoint))};
    if (status == HSIM_OK)
        status = plan_along_road(&start, plan);
    hsim_buffer_free(&road);
    return status;
}
