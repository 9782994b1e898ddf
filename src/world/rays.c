/* Rays against the ground, for the host. */
#include "base/error.h"
#include "base/float_mode.h"
#include "world/world.h"

static bool is_sound(const HsimRay *ray)
{
    const HsimVec3 direction = ray->direction;
    return vec_within(ray->origin, HSIM_WORLD_LIMIT_M) && vec_within(direction, FLT_MAX) &&
           (direction.y != 0.0f || direction.x != 0.0f || direction.z != 0.0f) &&
           ray->max_distance >= 0.0f;
}

static HsimStatus check_vector(const char *name, HsimVec3 vector, float limit, HsimError *error)
{
    const float parts[] = {vector.x, vector.y, vector.z};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        const HsimStatus status =
            hsim_check_range(error, "", (double)parts[i], -(double)limit, (double)limit);
        if (status == HSIM_OK)
            continue;
        hsim_error_prefix(error, "%s.%c", name, "xyz"[i]);
        return status == HSIM_ERROR_NOT_FINITE ? status : HSIM_ERROR_LIMIT;
    }
    return HSIM_OK;
}

/* What is wrong with a ray that is not sound. */
static HsimStatus explain(const HsimRay *ray, HsimError *error)
{
    HsimStatus status = check_vector("origin", ray->origin, HSIM_WORLD_LIMIT_M, error);
    if (status == HSIM_OK)
        status = check_vector("direction", ray->direction, FLT_MAX, error);
    if (status != HSIM_OK)
        return status;
    if (ray->max_distance >= 0.0f)
        return hsim_fail(error, HSIM_ERROR_BAD_ARGUMENT,
                         "direction: wanted a vector of some length, found zero");
    return hsim_check_range(error, "max_distance", (double)ray->max_distance, 0.0, (double)FLT_MAX);
}

static HsimStatus check_rays(const HsimRay *rays, size_t count, HsimError *error)
{
    for (size_t i = 0; i < count; i++) {
        if (is_sound(&rays[i]))
            continue;
        const HsimStatus status = explain(&rays[i], error);
        hsim_error_prefix(error, "rays[%zu].", i);
        if (error)
            error->status = status;
        return status;
    }
    return HSIM_OK;
}

HsimStatus hsim_ground_rays(const HsimWorld *world, const HsimRay *rays, HsimRayHit *hits,
                            size_t count, HsimError *error)
{
    if (!world)
        return fail_on_null(error, "world");
    if (count > 0 && (!rays || !hits))
        return fail_on_null(error, rays ? "hits" : "rays");
    const FloatMode host = float_mode_enter();
    const HsimStatus status = check_rays(rays, count, error);
    if (status == HSIM_OK)
        hsim_ground_cast_all(world->surface.ground, world->surface.simd, rays, hits, count);
    float_mode_leave(host);
    return status;
}

HsimStatus hsim_ground_ray(const HsimWorld *world, const HsimRay *ray, HsimRayHit *hit)
{
    return hsim_ground_rays(world, ray, hit, 1, NULL);
}
