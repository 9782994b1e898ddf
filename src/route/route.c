/* Reading a finished route. */
#include "route/route.h"

#include "math/precise.h"

/* Beyond this many laps a double has no digits left for the place within one. */
#define MAX_SAMPLED_LAPS 1e12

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

HsimRouteSample hsim_route_describe(const Route *route, double distance)
{
    const RoutePoint *points = route->points;
    const double first = (double)points[0].distance, last = (double)points[route->count].distance;
    if (route->loop && distance >= last) {
        const double laps = distance < MAX_SAMPLED_LAPS * last ? distance / last : 0.0;
        distance = (laps - floor_d(laps)) * last;
    }
    const float at = (float)(distance < first ? first : distance > last ? last : distance);
    const uint32_t index = hsim_route_stretch_at(route, route_whole(route), at);
    const uint32_t next = route_next(route, index);
    const RoutePoint *point = &points[index];
    const float share = clamp_f((at - point->distance) / point->length, 0.0f, 1.0f);
    const Vec2 from = route_tangent(route, index), to = route_tangent(route, next);
    const Vec2 way = vec2_unit((Vec2){lerp_f(from.x, to.x, share), lerp_f(from.z, to.z, share)});
    const uint32_t gate = index < route->gate_points[0] ? 0 : point->leg + 1;
    return (HsimRouteSample){
        .position = vec_lerp(point->position, point[1].position, share),
        .direction = {way.x, 0.0f, way.z},
        .curvature = lerp_f(route_curvature(route, index), route_curvature(route, next), share),
        .port_width = 0.0f - lerp_f(point->low, points[next].low, share),
        .starboard_width = lerp_f(point->high, points[next].high, share),
        .next_gate = gate < route->gate_count ? gate
                     : route->loop            ? 0
                                              : gate - 1,
        .gap = (point->flags & ROUTE_GAP) != 0,
        .blocked = (point->flags & ROUTE_BLOCKED) != 0,
    };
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
