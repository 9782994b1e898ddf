#include "surface/fan.h"

static HsimRay ray_of(const RayFan *fan, size_t i)
{
    return (HsimRay){fan->origin, {fan->heading_x[i], 0.0f, fan->heading_z[i]}, fan->lengths[i]};
}

static void cast_at_platforms(const MovingGround *moving, RayFan *fan)
{
    MovingGround platforms = *moving;
    platforms.floats = NULL;
    for (size_t i = 0; i < FAN_RAYS; i++) {
        const HsimRay ray = ray_of(fan, i);
        HsimRayHit hit = {0};
        if (ray.max_distance > 0.0f)
            hsim_moving_cast(&platforms, &ray, &hit);
        if (hit.hit)
            fan->lengths[i] = hit.distance;
    }
}

/* A bit for each ray that passes over or under the circle. */
static uint32_t rays_through(const RayFan *fan, const Circle *circle)
{
    const float x = circle->x - fan->origin.x, z = circle->z - fan->origin.z;
    uint32_t bits = 0;
    for (uint32_t i = 0; i < FAN_RAYS; i++) {
        const float along = x * fan->heading_x[i] + z * fan->heading_z[i];
        const float across = x * fan->heading_z[i] - z * fan->heading_x[i];
        bits |= (uint32_t)((fabsf(across) <= circle->radius) & (along >= -circle->radius) &
                           (along - circle->radius < fan->lengths[i]) & (fan->lengths[i] > 0.0f))
                << i;
    }
    return bits;
}

/* Posing a float is the dear part, so one that no ray comes near is left alone. */
static void cast_at_floats(const MovingGround *moving, RayFan *fan)
{
    const CircleGrid *grid = &moving->floats->grid;
    CircleSearch search = hsim_circle_search(grid, &fan->box);
    for (uint32_t index; hsim_circle_search_next(&search, &index);) {
        const uint32_t bits = rays_through(fan, &grid->circles[index]);
        if (!bits)
            continue;
        const PosedShape posed = hsim_moving_pose_float(moving, index);
        for (size_t i = 0; i < FAN_RAYS; i++) {
            if (!(bits >> i & 1))
                continue;
            const HsimRay ray = ray_of(fan, i);
            const HsimRayHit hit = hsim_posed_cast(&posed, moving->simd, &ray, 0.0f);
            if (hit.hit)
                fan->lengths[i] = hit.distance;
        }
    }
}

void hsim_surface_cast_fans(const Surface *surface, RayFan *fans, size_t count)
{
    fan_kernels(surface->simd)->cast(surface->ground, fans, count);
    CachedSurface room;
    const MovingGround *moving = &surface_cached(surface, &room)->moving;
    for (RayFan *fan = fans; surface->fixed && fan < fans + count; fan++) {
        if (moving->platform_count > 0)
            cast_at_platforms(moving, fan);
        if (moving->floats)
            cast_at_floats(moving, fan);
    }
}
