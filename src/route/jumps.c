/* Finding the gaps that a route jumps. A bike leaves an edge along the slope of the floor, and then
 * falls freely:  height(d) = lip + slope * d - gravity * (d / speed)^2 / 2. */
#include "route/planner.h"

/* The ride model's gravity in flight. */
#define FLIGHT_GRAVITY_M_S2 10.0f
/* The top speed of the slowest class. A pad on the take-off raises it by the pad's strength. */
#define TAKE_OFF_SPEED_M_S 26.0f
#define PAD_REACH_M 40.0f
/* A driver is asked for this much more than the least speed that clears the gap. */
#define SPEED_MARGIN 1.3f
#define MAX_FLIGHT_M 150.0f
#define FLIGHT_STEP_M 1.0f
/* A bike hovers, so it lands safely when its path ends this far under the floor. */
#define HOVER_ALLOWANCE_M 0.5f
/* A landing is at least this long, and the route passes this near to it. */
#define MIN_LANDING_M (1.5f * ROUTE_SPACING_M)
#define MAX_LANDING_OFFSET_M 4.0f
/* The slope at a lip is measured over this length. A steeper one than this is a ramp. */
#define SLOPE_BASE_M 2.0f
#define BEVEL_M 0.25f
#define MIN_RAMP_SLOPE 0.05f
/* An edge is square to the route if there is no floor this far past it and to either side. */
#define SQUARE_EDGE_AHEAD_M 1.5f
#define SQUARE_EDGE_ASIDE_M 2.0f

enum {
    LIP_BISECTIONS = 3,
    /* The route is held straight for this many stretches before the one that holds the lip. */
    TAKE_OFF_STRETCHES = 3
};

typedef struct Jump {
    uint32_t stretch; /* The one that holds the lip. */
    HsimVec3 lip;
    Vec2 way;
    float slope, speed;
    float length; /* m from the lip to `landing`; 0 until one is found. */
    HsimVec3 landing;
} Jump;

static float pad_boost(const Course *course, HsimVec3 lip, Vec2 way)
{
    float boost = 1.0f;
    for (uint32_t i = 0; i < course->pad_count; i++) {
        const Pad *pad = &course->pads[i];
        const Vec2 local = vec2_local(vec2_between(lip, pad->position), way);
        if (local.z <= 0.0f && local.z >= -PAD_REACH_M && fabsf(local.x) <= pad->half_size.x)
            boost = max_f(boost, pad->strength);
    }
    return boost;
}

static HsimVec3 floor_behind(const Land *land, const Jump *jump, float distance)
{
    return hsim_land_sweep(land, jump->lip, vec2_move(jump->lip, jump->way, -distance), false).end;
}

/* `last` is the last place on the floor that a sweep of the stretch reached. */
static Jump take_off_from(const Planner *planner, uint32_t stretch, HsimVec3 last)
{
    Jump jump = {.stretch = stretch, .lip = last, .way = planner->route.points[stretch].along};
    float step = WALK_STEP_M;
    for (uint32_t i = 0; i < LIP_BISECTIONS; i++) {
        const LandSweep on =
            hsim_land_sweep(planner->land, jump.lip, vec2_move(jump.lip, jump.way, step), false);
        jump.lip = on.end;
        step *= 0.5f;
    }
    /* The very edge may be bevelled. */
    jump.lip = floor_behind(planner->land, &jump, BEVEL_M);
    jump.slope = (jump.lip.y - floor_behind(planner->land, &jump, SLOPE_BASE_M).y) / SLOPE_BASE_M;
    jump.speed = TAKE_OFF_SPEED_M_S * pad_boost(planner->course, jump.lip, jump.way);
    pathfinder_spend(planner->finder, 1 + planner->course->pad_count / 64);
    return jump;
}

static HsimVec3 flight_at(const Jump *jump, float distance)
{
    const float time = distance / jump->speed;
    return land_raised(vec2_move(jump->lip, jump->way, distance),
                       HOVER_ALLOWANCE_M + jump->slope * distance -
                           0.5f * FLIGHT_GRAVITY_M_S2 * time * time);
}

static bool is_flight_free(const Land *land, HsimVec3 from, HsimVec3 to)
{
    const HsimVec3 span = vec_sub(to, from);
    const float length = vec_length(span);
    const HsimRay ray = {from, vec_scale(span, 1.0f / length), length};
    return !surface_cast(land->surface, &ray).hit;
}

/* The route's stretch that lies `distance` past the lip. */
static uint32_t stretch_past_lip(const Route *route, const Jump *jump, float distance)
{
    const RoutePoint *point = &route->points[jump->stretch];
    return hsim_route_stretch_at(route, route_whole(route),
                                 point->distance + route_local(point, jump->lip).z + distance);
}

/* The level that the route means to be on at `point`. A track's line may carry no heights. */
static float level_wanted(const Planner *planner, const RoutePoint *point)
{
    const Route *route = &planner->route;
    const RouteSpan leg = route_leg(route, point->leg);
    return max_f(point->position.y,
                 min_f(route->points[leg.first].position.y, route->points[leg.end].position.y));
}

/* Follows the fastest flight, and under it a bike that has just dropped off the lip. A landing is a
 * floor that only the flight reaches. The one that is nearest to the route's own level wins. */
static void find_landing(Planner *planner, Jump *jump)
{
    const Land *land = planner->land;
    LandSweep below = {.stop = LAND_ARRIVED, .end = jump->lip};
    float least_error = FLT_MAX;
    for (uint32_t step = 1; (float)step * FLIGHT_STEP_M < MAX_FLIGHT_M; step++) {
        const float distance = (float)step * FLIGHT_STEP_M;
        const HsimVec3 air = flight_at(jump, distance), floor = hsim_land_cast_down(land, air);
        const RoutePoint *point =
            &planner->route.points[stretch_past_lip(&planner->route, jump, distance)];
        pathfinder_spend(planner->finder, 2);
        if (air.y < land->sea_level || fabsf(route_local(point, air).x) > MAX_LANDING_OFFSET_M ||
            !is_flight_free(land, flight_at(jump, distance - FLIGHT_STEP_M), air))
            return;
        if (below.stop == LAND_ARRIVED)
            below = hsim_land_sweep(land, below.end, air, true);
        const float wanted = level_wanted(planner, point), error = fabsf(floor.y - wanted);
        const float error_below =
            below.stop == LAND_ARRIVED ? fabsf(below.end.y - wanted) : FLT_MAX;
        if (error + WALK_STEP_M < min_f(least_error, error_below) &&
            hsim_land_sweep(land, floor, vec2_move(floor, jump->way, MIN_LANDING_M), false).stop ==
                LAND_ARRIVED) {
            least_error = error;
            jump->length = distance;
            jump->landing = floor;
        }
    }
}

static bool has_square_edge(const Land *land, const Jump *jump)
{
    const HsimVec3 ahead = vec2_move(jump->lip, jump->way, SQUARE_EDGE_AHEAD_M);
    for (uint32_t side = 0; side < 2; side++) {
        const HsimVec3 aside = vec2_move(ahead, vec2_starboard(jump->way),
                                         side ? SQUARE_EDGE_ASIDE_M : -SQUARE_EDGE_ASIDE_M);
        if (land_same_level(hsim_land_cast_down(land, land_raised(aside, WALK_STEP_M)), jump->lip))
            return false;
    }
    return true;
}

/* A line that leads over a ramp, or squarely over an edge, means a jump. One that cuts a corner
 * does not, and nor does a straight line between gates, so those jump only if there is no way
 * round. */
static bool is_wanted(Planner *planner, const Jump *jump)
{
    if (planner->follows_line &&
        (jump->slope > MIN_RAMP_SLOPE || has_square_edge(planner->land, jump)))
        return true;
    const PathQuery query = {.from = jump->lip, .to = jump->landing, .scope = PATH_ANYWHERE};
    planner->status = hsim_find_path(planner->finder, &query, planner->error);
    return planner->status == HSIM_OK && path_corner_count(planner->finder) == 0;
}

/* Whether the flight, to the route's point `end`, would pass over a gate that lies below. */
static bool overflies_gate(const Planner *planner, const Jump *jump, uint32_t end)
{
    const RoutePoint *points = planner->route.points;
    for (uint32_t i = jump->stretch + 1; i < end; i++) {
        const Gate *gate = planner_gate(planner, points[i].leg);
        if (points[i].leg != points[i - 1].leg &&
            gate->position.y + gate->height < min_f(jump->lip.y, jump->landing.y))
            return true;
    }
    return false;
}

static float speed_needed(const Jump *jump)
{
    const float fall =
        jump->lip.y + HOVER_ALLOWANCE_M + jump->slope * jump->length - jump->landing.y;
    return jump->length * sqrtf(0.5f * FLIGHT_GRAVITY_M_S2 / max_f(fall, 0.01f));
}

/* Flags the jump at the edge past `last`, if there is one. `run` holds the places that the sweep
 * passed on the way, the latest first. Returns the point after the gap, or 0. */
static uint32_t flag_jump(Planner *planner, uint32_t stretch, HsimVec3 last, const HsimVec3 *run,
                          uint32_t run_count)
{
    RoutePoint *points = planner->route.points;
    Jump jump = take_off_from(planner, stretch, last);
    find_landing(planner, &jump);
    if (jump.length == 0.0f)
        return 0;
    const uint32_t end = stretch_past_lip(&planner->route, &jump, jump.length + FLIGHT_STEP_M) + 1;
    const LandSweep landed =
        hsim_land_sweep(planner->land, jump.landing, points[end].position, false);
    if (landed.stop != LAND_ARRIVED || overflies_gate(planner, &jump, end) ||
        !is_wanted(planner, &jump))
        return 0;

    for (uint32_t i = stretch + 1 - run_count; i < end; i++) {
        const float share = (points[i].distance - points[stretch].distance) /
                            (points[end].distance - points[stretch].distance);
        points[i].position.y =
            i <= stretch ? run[stretch - i].y : lerp_f(jump.lip.y, landed.end.y, share);
        points[i].flags = i < stretch ? ROUTE_TAKE_OFF : ROUTE_GAP;
        points[i].min_speed = SPEED_MARGIN * speed_needed(&jump);
    }
    points[end].position = landed.end;
    return end;
}

void hsim_planner_find_jumps(Planner *planner)
{
    const Route *route = &planner->route;
    HsimVec3 run[1 + TAKE_OFF_STRETCHES];
    uint32_t run_count = 0;
    for (uint32_t i = 0; planner->status == HSIM_OK && i < route->count;) {
        const RoutePoint *point = &route->points[i];
        if (run_count == 0)
            run[run_count++] = floor_meant_by(planner->land, point->position);
        LandSweep sweep = {.stop = LAND_WALL};
        if (point->length <= MAX_MEASURED_STRETCH_M && planner->finder->work_left > 0)
            sweep = hsim_land_sweep(planner->land, run[0], point[1].position, false);
        const uint32_t end =
            sweep.stop == LAND_EDGE ? flag_jump(planner, i, sweep.end, run, run_count) : 0;
        i = end > 0 ? end : i + 1;
        /* The route's own height may tell of a higher floor, which a detour will reach. */
        if (sweep.stop != LAND_ARRIVED ||
            (point[1].position.y > sweep.end.y + WALK_STEP_M &&
             floor_meant_by(planner->land, point[1].position).y > sweep.end.y + WALK_STEP_M)) {
            run_count = 0;
            continue;
        }
        run_count = (uint32_t)min_size(run_count + 1, COUNT_OF(run));
        for (uint32_t back = run_count - 1; back > 0; back--)
            run[back] = run[back - 1];
        run[0] = sweep.end;
    }
}
