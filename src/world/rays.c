/* Rays against the ground, for the host. */
#include <inttypes.h>

#include "base/error.h"
#include "base/float_mode.h"
#include "world/sampling.h"
#include "world/world.h"

static const RayNames NAMES = {"rays", "", ".origin"};

HsimStatus hsim_sampling_refuse_ray(const HsimRay *ray, const RayNames *names, size_t index,
                                    HsimError *error)
{
    HsimStatus status =
        hsim_sampling_check_point(ray->origin, names->list, index, names->origin, error);
    if (status != HSIM_OK)
        return status;
    if (!vec_within(ray->direction, FLT_MAX))
        status = hsim_fail(error, HSIM_ERROR_NOT_FINITE,
                           "direction: wanted a finite vector, found NaN or infinity");
    else if (ray->max_distance >= 0.0f)
        status = hsim_fail(error, HSIM_ERROR_BAD_ARGUMENT,
                           "direction: wanted a vector with some length, found zero");
    else
        status = hsim_check_range(error, "max_distance", (double)ray->max_distance, 0.0,
                                  (double)FLT_MAX);
    hsim_error_prefix(error, "%s[%" PRIu64 "]%s.", names->list, (uint64_t)index, names->ray);
    return status;
}

HsimStatus hsim_ground_rays(const HsimWorld *world, const HsimRay *rays, HsimRayHit *hits,
                            size_t count, HsimError *error)
{
    HsimStatus status = hsim_sampling_check_lists(world, rays, "rays", hits, count, error);
    const FloatMode host = float_mode_enter();
    for (size_t i = 0; status == HSIM_OK && i < count; i++)
        if (!ray_is_sound(&rays[i]))
            status = hsim_sampling_refuse_ray(&rays[i], &NAMES, i, error);
    if (status == HSIM_OK)
        hsim_surface_cast_all(&world->surface, rays, hits, count);
    float_mode_leave(host);
    return status;
}

HsimStatus hsim_ground_ray(const HsimWorld *world, const HsimRay *ray, HsimRayHit *hit)
{
    if (!world || !ray || !hit)
        return HSIM_ERROR_BAD_ARGUMENT;
    const FloatMode host = float_mode_enter();
    const HsimStatus status =
        ray_is_sound(ray) ? HSIM_OK : hsim_sampling_refuse_ray(ray, &NAMES, 0, NULL);
    if (status == HSIM_OK)
        surface_cast_to(&world->surface, ray, hit);
    float_mode_leave(host);
    return status;
}
