#include "route/lint.h"

#include <inttypes.h>

#define BLOCKED_AT "is blocked at x %.0f, y %.0f, z %.0f, and no way round was found"
/* Adding zero turns -0 into 0. */
#define COORDINATES(place)                                                                         \
    (double)(round_f((place).x) + 0.0f), (double)(round_f((place).y) + 0.0f),                      \
        (double)(round_f((place).z) + 0.0f)

static const RoutePoint *first_blocked(const Route *route, RouteSpan span)
{
    for (uint32_t i = span.first; i < span.end; i++)
        if (route->points[i].flags & ROUTE_BLOCKED)
            return &route->points[i];
    return NULL;
}

HsimStatus hsim_route_lint(const Route *route, Notices *notices, HsimError *error)
{
    if (route->count == 0)
        return HSIM_OK;
    HsimStatus status = HSIM_OK;
    const RoutePoint *point = first_blocked(route, route_run_up(route));
    if (route->search_cut_short && first_blocked(route, route_whole(route)))
        status =
            hsim_notices_add(notices, HSIM_NOTICE_COURSE, error,
                             "the search for a route reached its limit: a leg that is listed "
                             "as blocked may need only more gates, or a line, to show the way");
    if (status == HSIM_OK && point)
        status = hsim_notices_add(notices, HSIM_NOTICE_COURSE, error,
                                  "the leg from the start to gate 0 " BLOCKED_AT,
                                  COORDINATES(point->position));
    /* Nobody races on the run-out of an open route. */
    const uint32_t legs = route->gate_count - !route->loop;
    for (uint32_t leg = 0; leg < legs && status == HSIM_OK; leg++) {
        point = first_blocked(route, route_leg(route, leg));
        if (point)
            status =
                hsim_notices_add(notices, HSIM_NOTICE_COURSE, error,
                                 "the leg from gate %" PRIu32 " to gate %" PRIu32 " " BLOCKED_AT,
                                 leg, (leg + 1) % route->gate_count, COORDINATES(point->position));
    }
    return status;
}
