/* The public calls that read the route. */
#include "base/float_mode.h"
#include "world/world.h"

static HsimStatus check_arguments(const HsimTrack *track, const void *result)
{
    if (!track || !result)
        return HSIM_ERROR_BAD_ARGUMENT;
    return track->route->count > 0 ? HSIM_OK : HSIM_ERROR_BAD_TRACK;
}

HsimStatus hsim_route_sample(const HsimTrack *track, double distance, HsimRouteSample *sample)
{
    const FloatMode host = float_mode_enter();
    HsimStatus status = check_arguments(track, sample);
    if (status == HSIM_OK)
        status = hsim_check_range(NULL, "distance", distance, -DBL_MAX, DBL_MAX);
    if (status == HSIM_OK)
        *sample = hsim_route_describe(track->route, distance);
    float_mode_leave(host);
    return status;
}

HsimStatus hsim_route_locate(const HsimTrack *track, HsimVec3 position, HsimRouteLocation *location)
{
    const FloatMode host = float_mode_enter();
    HsimStatus status = check_arguments(track, location);
    const float coordinates[] = {position.x, position.y, position.z};
    for (size_t i = 0; i < COUNT_OF(coordinates) && status == HSIM_OK; i++)
        status = hsim_check_range(NULL, "position", (double)coordinates[i],
                                  -(double)HSIM_WORLD_LIMIT_M, (double)HSIM_WORLD_LIMIT_M);
    if (status == HSIM_OK) {
        const Route *route = track->route;
        const RouteSpan lap = route_lap(route);
        const uint32_t nearest = hsim_route_nearest(route, lap, lap.first, position, route->count);
        *location = route_location(&route->points[nearest], position);
    }
    float_mode_leave(host);
    return status;
}

HsimStatus hsim_route_locate_bike(const HsimWorld *world, HsimBikeId bike,
                                  HsimRouteLocation *location)
{
    HsimStatus status;
    const Bike *found = hsim_world_find_bike(world, bike, &status);
    if (found)
        status = check_arguments(world->race.track, location);
    if (!found || status != HSIM_OK)
        return status;
    const FloatMode host = float_mode_enter();
    const uint32_t cursor = world->state.racers[slot_of(bike)].cursor;
    *location = route_location(&world->race.track->route->points[cursor], found->pose.position);
    float_mode_leave(host);
    return HSIM_OK;
}
