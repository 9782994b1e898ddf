/* The route: the way from the grid through every gate. The AI follows it, and progress is measured
 * along it. It is one polyline, whose straight pieces are called stretches:
 *
 *     0 ... gate_points[0] ... gate_points[1] ...... count
 *     run-up      |    leg 0        |    leg 1 ...
 *
 * On a loop the last leg returns to gate 0. On an open route it is a short run-out. */
#ifndef HSIM_ROUTE_ROUTE_H
#define HSIM_ROUTE_ROUTE_H

#include "base/common.h"
#include "course/course.h"
#include "math/vec2.h"
#include "surface/land.h"

typedef enum RouteFlag {
    ROUTE_GAP = 1 << 0,      /* The stretch is flown, and there is no floor under it. */
    ROUTE_TAKE_OFF = 1 << 1, /* A bike needs it to gather speed for a gap. */
    ROUTE_BLOCKED = 1 << 2   /* It cannot be ridden, and no way round it was found. */
} RouteFlag;

/* The starting grid's spacing. */
#define GRID_COLUMN_PITCH_M 4.0f
#define GRID_ROW_PITCH_M 6.0f
/* A row holds this many bikes where it has the room. Only a large field spreads wider. */
#define GRID_USUAL_COLUMNS 4u

/* The start of one stretch. */
typedef struct RoutePoint {
    HsimVec3 position; /* On the ground, or on the sea at its mean level. */
    Vec2 along;        /* Of unit length. */
    float length;      /* m to the next point, seen from above; never 0. */
    float distance;    /* m from gate 0; negative on the run-up. */
    /* The corridor: how far to starboard a bike's centre may be. low <= 0 <= high. */
    float low, high;
    /* m: the radius of the tightest bend that a bike here must slow for. Poor grip reduces it. */
    float radius;
    float min_speed; /* m/s that a bike needs here to clear a gap; otherwise 0. */
    uint32_t leg;    /* The gate that lies behind it. On the run-up, that is the last gate. */
    uint32_t flags;  /* RouteFlag */
} RoutePoint;

/* A row of the starting grid. */
typedef struct GridRow {
    HsimVec3 centre;
    Vec2 forward;
    float low, high;  /* m to starboard of the centre that a bike may stand. low <= high. */
    uint32_t stretch; /* The one that it stands beside: on the run-up or, past gate 0, on leg 0. */
    bool at_gate;     /* Whether it is so near to gate 0 that its bikes may be on either side. */
} GridRow;

typedef struct Route {
    RoutePoint *points; /* One more than `count`: the last only ends a stretch. */
    uint32_t count;
    uint32_t *gate_points; /* The point that lies in each gate, and then `count`. */
    uint32_t gate_count;
    bool loop;
    bool search_cut_short; /* Whether the search for detours reached its limit. */
    /* From the front to the back; none without a start. Those before `start_row` lie ahead of the
     * start, for a field that does not fit behind it. */
    GridRow *rows;
    uint32_t row_count, start_row;
} Route;

/* The stretches from `first` up to, but not including, `end`. */
typedef struct RouteSpan {
    uint32_t first, end;
} RouteSpan;

/* A course with no gates gives a route with no points. */
Route *hsim_route_create(const Course *course, const Land *land, const HsimAllocator *allocator,
                         HsimError *error);
void hsim_route_destroy(Route *route, const HsimAllocator *allocator);
/* m from gate 0 round to gate 0, or on an open route to the last gate. */
float hsim_route_length(const Route *route);

/* The stretch of `span` that holds `distance`, or else the one at the nearer end. */
uint32_t hsim_route_stretch_at(const Route *route, RouteSpan span, float distance);

/* The stretch of `span` that is nearest to `place`. The search goes forward from `from`, which
 * wins a tie, and wraps. It returns the best so far after testing `effort` stretches. */
uint32_t hsim_route_nearest(const Route *route, RouteSpan span, uint32_t from, HsimVec3 place,
                            uint32_t effort);

/* As hsim_route_sample(), for a route that has points and a finite distance. */
HsimRouteSample hsim_route_describe(const Route *route, double distance);

/* The level heading on which a gate is crossed squarely. */
static inline Vec2 gate_forward(const Gate *gate)
{
    return vec2_unit(vec2_of(gate->axes.z));
}

/* `place` as seen from the middle of a gate: x to starboard, z beyond it. */
static inline Vec2 gate_local(const Gate *gate, HsimVec3 place)
{
    return vec2_local(vec2_between(gate->position, place), gate_forward(gate));
}

/* m from a gate's own plane, which may be tilted, to `place`; below 0 behind it. */
static inline float gate_depth(const Gate *gate, HsimVec3 place)
{
    return vec_dot(vec_sub(place, gate->position), gate->axes.z);
}

/* Every stretch, those of the run-up included. */
static inline RouteSpan route_whole(const Route *route)
{
    return (RouteSpan){0, route->count};
}

/* From the back of the grid to gate 0. */
static inline RouteSpan route_run_up(const Route *route)
{
    return (RouteSpan){0, route->gate_points[0]};
}

/* Every leg. */
static inline RouteSpan route_lap(const Route *route)
{
    return (RouteSpan){route->gate_points[0], route->count};
}

static inline RouteSpan route_leg(const Route *route, uint32_t leg)
{
    ASSERT(leg < route->gate_count);
    return (RouteSpan){route->gate_points[leg], route->gate_points[leg + 1]};
}

/* The stretches that lead to `gate`, for a bike that has crossed a gate or comes `from_grid`. */
static inline RouteSpan route_leg_to(const Route *route, uint32_t gate, bool from_grid)
{
    if (gate == 0 && from_grid && route->gate_points[0] > 0)
        return route_run_up(route);
    return route_leg(route, (gate > 0 ? gate : route->gate_count) - 1);
}

/* The last stretch of an open route is followed by itself. */
static inline uint32_t route_next(const Route *route, uint32_t index)
{
    if (index + 1 < route->count)
        return index + 1;
    return route->loop ? route->gate_points[0] : index;
}

/* On a loop, the first stretch of the lap comes after its last, and not after the run-up. */
static inline uint32_t route_previous(const Route *route, uint32_t index)
{
    if (route->loop && index == route->gate_points[0])
        return route->count - 1;
    return index > 0 ? index - 1 : 0;
}

/* Whether a bike that is put down at rest on a point's stretch can ride on. */
static inline bool route_allows_stop(const RoutePoint *point)
{
    return point->flags == 0;
}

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

/* How many bikes fit abreast in a row. */
static inline uint32_t grid_row_capacity(const GridRow *row)
{
    return 1 + (uint32_t)((row->high - row->low) / GRID_COLUMN_PITCH_M);
}

/* The place that is `into` metres along a point's stretch. */
static inline HsimVec3 route_place(const RoutePoint *point, float into)
{
    return vec_lerp(point->position, point[1].position, into / point->length);
}

/* `place` as seen from a point: x to starboard, z along its stretch. */
static inline Vec2 route_local(const RoutePoint *point, HsimVec3 place)
{
    return vec2_local(vec2_between(point->position, place), point->along);
}

/* `place` as seen from the nearest part of a point's stretch. */
static inline HsimRouteLocation route_location(const RoutePoint *point, HsimVec3 place)
{
    const Vec2 local = route_local(point, place);
    const float into = clamp_f(local.z, 0.0f, point->length);
    return (HsimRouteLocation){(double)point->distance + (double)into,
                               copysignf(hypot_f(local.x, local.z - into), local.x),
                               place.y - route_place(point, into).y};
}

/* m from `place` to the nearest part of a point's stretch. */
static inline float route_gap(const RoutePoint *point, HsimVec3 place)
{
    const Vec2 local = route_local(point, place);
    const float beyond = local.z - clamp_f(local.z, 0.0f, point->length);
    return vec_length((HsimVec3){local.x, place.y - point->position.y, beyond});
}

#endif
