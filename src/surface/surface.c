#include "surface/surface.h"

/* Points that are sampled at once, on the stack. */
#define BATCH_POINTS 256

Surface hsim_surface_with_moving(const Surface *fixed, MovingGround moving)
{
    Surface surface = *fixed;
    if (moving.floats || moving.platform_count > 0) {
        surface.has_ground = true;
        surface.fixed = fixed;
        surface.moving = moving;
        surface.moving.simd = fixed->simd;
    }
    return surface;
}

Box hsim_surface_bounds(const Surface *surface)
{
    const MovingGround *moving = &surface->moving;
    Box bounds = hsim_ground_info(surface->ground).bounds;
    if (moving->floats)
        bounds = box_join(bounds, moving->floats->grid.bounds);
    for (uint32_t i = 0; i < moving->platform_count; i++)
        bounds = box_join(bounds, moving->platforms[i].bounds);
    return bounds;
}

void hsim_surface_cast_all(const Surface *surface, const HsimRay *rays, HsimRayHit *hits,
                           size_t count)
{
    hsim_ground_cast_all(surface->ground, surface->simd, rays, hits, count);
    if (!surface->fixed)
        return;
    CachedSurface room;
    const MovingGround *moving = &surface_cached(surface, &room)->moving;
    for (size_t i = 0; i < count; i++)
        hsim_moving_cast(moving, &rays[i], &hits[i]);
}

static HsimRayHit cast_down_at_moving(const Surface *surface, HsimVec3 from, float bottom)
{
    HsimRayHit hit = {0};
    if (from.y >= bottom &&
        moving_is_near(&surface->moving, &(Box){{from.x, bottom, from.z}, from}))
        hsim_moving_cast(&surface->moving, &(HsimRay){from, {0.0f, -1.0f, 0.0f}, from.y - bottom},
                         &hit);
    return hit;
}

GroundHit hsim_surface_cast_down_moving(const Surface *surface, HsimVec3 from, float bottom)
{
    const GroundHit fixed = hsim_ground_cast_down(surface->ground, surface->simd, from, bottom);
    const HsimRayHit hit = cast_down_at_moving(surface, from, fixed.height);
    if (!hit.hit || (fixed.triangle != NO_TRIANGLE && hit.position.y <= fixed.height))
        return fixed;
    return (GroundHit){hit.position.y, MOVING_TRIANGLE + (uint32_t)hit.material};
}

/* A slope that slides sideways rises or falls under a fixed point, like a wave. */
static float rate_of_rise(const HsimRayHit *hit)
{
    const float sideways = hit->velocity.x * hit->normal.x + hit->velocity.z * hit->normal.z;
    return hit->velocity.y + sideways / max_f(hit->normal.y, MIN_FLOOR_NORMAL_Y);
}

bool hsim_surface_raise_to_moving(const Surface *surface, const VerticalRay *ray,
                                  HsimSurfaceSample *sample, HsimMaterial *material)
{
    const HsimRayHit hit = cast_down_at_moving(surface, (HsimVec3){ray->x, ray->top, ray->z},
                                               max_f(ray->bottom, sample->height));
    if (!hit.hit || hit.position.y <= sample->height)
        return false;
    *sample = (HsimSurfaceSample){hit.position.y, hit.normal, rate_of_rise(&hit),
                                  hsim_material_grip(hit.material), true};
    *material = hit.material;
    return true;
}

void hsim_surface_water_heights(const Surface *surface, const float *x, const float *z,
                                float *heights, size_t count)
{
    hsim_water_sample_points(surface->water,
                             &(WaterPoints){.count = count, .x = x, .z = z, .height = heights});
}

float hsim_surface_water_height(const Surface *surface, float x, float z)
{
    float height;
    hsim_surface_water_heights(surface, &x, &z, &height, 1);
    return height;
}

/* Water that moves sideways also climbs the slope. */
static HsimVec3 velocity_of_water(const WaterPoints *points, size_t i)
{
    const float x = points->flow_x[i], z = points->flow_z[i];
    return (HsimVec3){x, points->rate[i] + (points->slope_x[i] * x + points->slope_z[i] * z), z};
}

void hsim_surface_sample_water(const Surface *surface, const float *x, const float *z,
                               HsimWaterSample *samples, HsimVec3 *velocities, size_t count)
{
    float height[BATCH_POINTS], slope_x[BATCH_POINTS], slope_z[BATCH_POINTS], rate[BATCH_POINTS];
    float flow_x[BATCH_POINTS], flow_z[BATCH_POINTS];
    for (size_t first = 0; first < count; first += BATCH_POINTS) {
        const WaterPoints points = {.count = min_size(count - first, BATCH_POINTS),
                                    .x = x + first,
                                    .z = z + first,
                                    .height = height,
                                    .slope_x = slope_x,
                                    .slope_z = slope_z,
                                    .rate = rate,
                                    .flow_x = velocities ? flow_x : NULL,
                                    .flow_z = velocities ? flow_z : NULL};
        hsim_water_sample_points(surface->water, &points);
        for (size_t i = 0; i < points.count; i++)
            samples[first + i] =
                (HsimWaterSample){height[i], normal_of_slope(slope_x[i], slope_z[i]), rate[i]};
        for (size_t i = 0; velocities && i < points.count; i++)
            velocities[first + i] = velocity_of_water(&points, i);
    }
}

/* The next two functions take one batch, which is never empty. */
static void raise_to_ground(const Surface *surface, const HsimVec3 *points,
                            HsimSurfaceSample *samples, size_t count)
{
    VerticalRay rays[BATCH_POINTS];
    GroundHit hits[BATCH_POINTS];
    size_t at = 0;
    do
        rays[at] = (VerticalRay){points[at].x, points[at].z, points[at].y, samples[at].height};
    while (++at < count);
    hsim_ground_cast_down_all(surface->ground, surface->simd, rays, hits, count);
    for (size_t i = 0; i < count; i++)
        if (is_above_water(hits[i], samples[i].height))
            samples[i] = (HsimSurfaceSample){hits[i].height,
                                             hsim_ground_normal(surface->ground, hits[i].triangle),
                                             0.0f, surface_grip(surface, hits[i]), true};
    if (!surface->fixed)
        return;
    CachedSurface room;
    const Surface *cached = surface_cached(surface, &room);
    for (size_t i = 0; i < count; i++)
        hsim_surface_raise_to_moving(cached, &rays[i], &samples[i], &(HsimMaterial){0});
}

static void lay_on_water(const Surface *surface, const HsimVec3 *points, HsimSurfaceSample *samples,
                         size_t count)
{
    float x[BATCH_POINTS], z[BATCH_POINTS];
    HsimWaterSample water[BATCH_POINTS];
    size_t at = 0;
    do {
        x[at] = points[at].x;
        z[at] = points[at].z;
    } while (++at < count);
    hsim_surface_sample_water(surface, x, z, water, NULL, count);
    for (size_t i = 0; i < count; i++)
        samples[i] =
            (HsimSurfaceSample){water[i].height, water[i].normal, water[i].rate, WATER_GRIP, false};
}

void hsim_surface_sample_points(const Surface *surface, const HsimVec3 *points,
                                HsimSurfaceSample *samples, size_t count)
{
    for (size_t first = 0; first < count; first += BATCH_POINTS) {
        const size_t size = min_size(count - first, BATCH_POINTS);
        lay_on_water(surface, points + first, samples + first, size);
        if (surface->has_ground)
            raise_to_ground(surface, points + first, samples + first, size);
    }
}
