/* The way round a course, through every gate: what the AI follows and progress is measured along.
 */
#ifndef HSIM_ROUTE_ROUTE_H
#define HSIM_ROUTE_ROUTE_H

#include "course/course.h"
#include "math/vec2.h"
#include "surface/land.h"

/* The start of one straight stretch. */
typedef struct RoutePoint {
    HsimVec3 position; /* On the ground, or on the sea at its mean level. */
    Vec2 along;        /* Of unit length. */
    float length;      /* m to the next point, seen from above; never 0. */
    float distance;    /* m from gate 0. */
    /* How far to starboard a bike's centre may stray, here and for a while: low <= 0 <= high. */
    float low, high;
    /* m: of the tightest bend that a bike here must already heed. Poor grip makes it less. */
    float radius;
    uint32_t leg; /* The gate that lies behind it. */
} RoutePoint;

typedef struct Route {
    RoutePoint *points; /* One more than `count`: the last closes the loop. */
    uint32_t count;
    uint32_t *gate_points; /* The point that lies in each gate, and then `count`. */
} Route;

/* The stretches from `first` up to, but not including, `end`. */
typedef struct RouteSpan {
    uint32_t first, end;
} RouteSpan;

/* A course with no gates gives a route with no points. */
Route *hsim_route_create(const Course *course, const Land *land, const HsimAllocator *allocator,
                         HsimError *error);
void hsim_route_destroy(Route *route, const HsimAllocator *allocator);
float hsim_route_length(const Route *route);

/* The stretch of `span` that is nearest to `place`. The search goes forward from `from`, which
 * wins a tie, and round; it settles for the best so far after `effort` stretches. */
uint32_t hsim_route_nearest(const Route *route, RouteSpan span, uint32_t from, HsimVec3 place,
                            uint32_t effort);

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

static inline RouteSpan route_whole(const Route *route)
{
    return (RouteSpan){0, route->count};
}

static inline RouteSpan route_leg(const Route *route, uint32_t leg)
{
    return (RouteSpan){route->gate_points[leg], route->gate_points[leg + 1]};
}

static inline uint32_t route_next(const Route *route, uint32_t index)
{
    return index + 1 < route->count ? index + 1 : 0;
}

static inline uint32_t route_previous(const Route *route, uint32_t index)
{
    return (index > 0 ? index : route->count) - 1;
}

/* `place` as seen from a point: x to starboard, z along its stretch. */
static inline Vec2 route_local(const RoutePoint *point, HsimVec3 place)
{
    return vec2_local(vec2_between(point->position, place), point->along);
}

/* m from `place` to the nearest part of a point's stretch. */
static inline float route_gap(const RoutePoint *point, HsimVec3 place)
{
    const Vec2 local = route_local(point, place);
    const float beyond = local.z - clamp_f(local.z, 0.0f, point->length);
    return vec_length((HsimVec3){local.x, place.y - point->position.y, beyond});
}

#endif
