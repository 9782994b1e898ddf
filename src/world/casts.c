/* Rays and sphere casts against the ground, the water and the bikes, for the host. Until a hit is
 * handed over, its distance is as in ground/shapes.h: minus the depth, for one that starts inside.
 */
#include <inttypes.h>

#include "base/error.h"
#include "base/filter.h"
#include "base/float_mode.h"
#include "surface/water_cast.h"
#include "world/blend.h"
#include "world/sampling.h"

/* A smaller sphere is cast as a ray, which cannot slip between two triangles. */
#define LEAST_SPHERE_M 1e-5f
/* This exceeds the rounding error of a bike's distance from a ray, anywhere in the world. */
#define CULL_MARGIN_M (1.0f / 32.0f)

/* The world at the instant of a call. */
typedef struct CastScene {
    const Surface *surface;
    const BikePool *pool;
    float lag;
    WaterBounds water; /* Set only if a cast can hit the water. */
} CastScene;

static HsimFilter filter_of(const HsimCast *cast)
{
    return cast->filter.category || cast->filter.mask ? cast->filter : DEFAULT_FILTER;
}

static HsimStatus check_cast(const HsimCast *cast, size_t index, HsimError *error)
{
    static const RayNames NAMES = {"casts", ".ray", ".ray.origin"};
    if (!ray_is_sound(&cast->ray))
        return hsim_sampling_refuse_ray(&cast->ray, &NAMES, index, error);
    HsimStatus status = hsim_check_range(error, "radius", (double)cast->radius, 0.0,
                                         (double)HSIM_MAX_CAST_RADIUS_M);
    if (status == HSIM_OK && (cast->targets == 0 || cast->targets > HSIM_TARGET_ALL))
        status = hsim_fail(error, HSIM_ERROR_BAD_ARGUMENT,
                           "targets: wanted one or more HSIM_TARGET bits, found %" PRIu32,
                           cast->targets);
    if (status == HSIM_OK && filter_of(cast).category == 0)
        status = hsim_fail(error, HSIM_ERROR_BAD_ARGUMENT,
                           "filter.category: wanted at least one bit, found 0");
    if (status == HSIM_OK)
        status = hsim_check_reserved(error, "reserved", cast->reserved, COUNT_OF(cast->reserved));
    if (status != HSIM_OK)
        hsim_error_prefix(error, "casts[%" PRIu64 "].", (uint64_t)index);
    return status;
}

/* The first hit so far. It shortens the ray, so later searches end sooner. */
typedef struct CastSearch {
    HsimRay ray;
    float radius;
    HsimRayHit hit;
    HsimTarget target;
    HsimBikeId bike;
    uint32_t index;
} CastSearch;

/* A later hit on another target must be nearer. Two that both start inside are tied. */
static bool keep_first(CastSearch *search, const HsimRayHit *hit, HsimTarget target)
{
    const float distance = max_f(hit->distance, 0.0f);
    if (!hit->hit || distance > search->ray.max_distance)
        return false;
    const float compared = target == search->target ? hit->distance : distance;
    if (search->hit.hit && compared >= search->hit.distance)
        return false;
    search->ray.max_distance = distance;
    search->hit = *hit;
    search->target = target;
    search->bike = 0;
    search->index = 0;
    return true;
}

static bool passes_near(const CastSearch *search, HsimVec3 heading, HsimVec3 centre)
{
    const HsimVec3 offset = vec_sub(centre, search->ray.origin);
    const float along = clamp_f(vec_dot(offset, heading), 0.0f, search->ray.max_distance);
    const HsimVec3 miss = vec_add_scaled(offset, heading, -along);
    const float reach = search->radius + HULL_REACH_M + CULL_MARGIN_M;
    return vec_dot(miss, miss) <= reach * reach;
}

static void cast_at_bikes(CastSearch *search, const CastScene *scene, const HsimCast *cast)
{
    const SphereCast exact = sphere_cast_of(&search->ray, search->radius);
    const HsimVec3 heading = vec3d_narrow(exact.heading);
    const HsimFilter filter = filter_of(cast);
    for (uint32_t i = 0; i < scene->pool->live.count; i++) {
        const Bike *bike = pool_bike(scene->pool, i);
        const HsimVec3 centre = vec_lerp(bike->pose.position, bike->last_pose.position, scene->lag);
        if (!passes_near(search, heading, centre) || bike->id == cast->ignore_bike ||
            !filters_match(filter, bike->filter))
            continue;
        const HsimPose pose = hsim_bike_pose_before(bike, scene->lag);
        const Capsule hull =
            body_capsule(&(Body){.position = pose.position, .yaw = pose.yaw, .pitch = pose.pitch});
        HsimRayHit hit = hsim_sphere_cast_capsule(&exact, &hull);
        hit.velocity = bike->motion.velocity;
        if (keep_first(search, &hit, HSIM_TARGET_BIKES))
            search->bike = bike->id;
    }
}

static void cast_at_ground(CastSearch *search, const Surface *surface)
{
    HsimRayHit hit =
        hsim_ground_cast_sphere(surface->ground, surface->simd, &search->ray, search->radius);
    const uint32_t index = surface->fixed ? hsim_moving_cast_sphere(&surface->moving, &search->ray,
                                                                    search->radius, &hit)
                                          : 0;
    if (keep_first(search, &hit, HSIM_TARGET_GROUND))
        search->index = index;
}

static HsimCastHit describe_hit(const CastSearch *search)
{
    const HsimRayHit *hit = &search->hit;
    if (!hit->hit)
        return (HsimCastHit){0};
    const double distance = (double)search->ray.max_distance;
    const SphereCast path = sphere_cast_of(&search->ray, search->radius);
    return (HsimCastHit){
        .target = search->target,
        .distance = search->ray.max_distance,
        .centre = vec3d_narrow(vec3d_sub(path.origin, vec3d_scale(path.heading, -distance))),
        .position = hit->position,
        .normal = hit->normal,
        .velocity = hit->velocity,
        .started_inside = hit->distance < 0.0f,
        .bike = search->bike,
        .material = hit->material,
        .kind = hit->kind,
        .index = search->index};
}

/* The water comes last, because its search costs the most for each metre. */
static HsimCastHit run_cast(const CastScene *scene, const HsimCast *cast)
{
    CastSearch search = {.ray = cast->ray,
                         .radius = cast->radius < LEAST_SPHERE_M ? 0.0f : cast->radius};
    if (cast->targets & HSIM_TARGET_BIKES)
        cast_at_bikes(&search, scene, cast);
    if (cast->targets & HSIM_TARGET_GROUND)
        cast_at_ground(&search, scene->surface);
    if (cast->targets & HSIM_TARGET_WATER) {
        const HsimRayHit hit =
            hsim_surface_cast_water(scene->surface, &scene->water, &search.ray, search.radius);
        keep_first(&search, &hit, HSIM_TARGET_WATER);
    }
    return describe_hit(&search);
}

static void run_casts(const HsimWorld *world, float lag, const HsimCast *casts, HsimCastHit *hits,
                      size_t count)
{
    uint32_t targets = 0;
    for (size_t i = 0; i < count; i++)
        targets |= casts[i].targets;
    const bool meets_floats = (targets & HSIM_TARGET_GROUND) && world->surface.moving.floats;
    const bool meets_water = targets & HSIM_TARGET_WATER;
    BlendedSurface blended;
    CachedSurface cached;
    const Surface *surface =
        hsim_world_surface_before(world, lag, meets_water || meets_floats, &blended);
    CastScene scene = {
        .surface = surface_cached(surface, &cached), .pool = &world->pool, .lag = lag};
    if (meets_water)
        scene.water = hsim_water_bounds(surface->water);
    for (size_t i = 0; i < count; i++)
        hits[i] = run_cast(&scene, &casts[i]);
}

HsimStatus hsim_world_cast(const HsimWorld *world, float blend, const HsimCast *casts,
                           HsimCastHit *hits, size_t count, HsimError *error)
{
    const FloatMode host = float_mode_enter();
    float lag;
    HsimStatus status = hsim_sampling_check_lists(world, casts, "casts", hits, count, error);
    if (status == HSIM_OK)
        status = hsim_blend_lag(blend, &lag, error);
    for (size_t i = 0; status == HSIM_OK && i < count; i++)
        status = check_cast(&casts[i], i, error);
    if (status == HSIM_OK)
        run_casts(world, lag, casts, hits, count);
    float_mode_leave(host);
    return status;
}
