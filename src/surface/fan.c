#include "surface/fan.h"

static void cast_at_moving(const MovingGround *moving, RayFan *fan)
{
    for (size_t i = 0; i < FAN_RAYS; i++) {
        if (fan->lengths[i] == 0.0f)
            continue;
        const HsimRay ray = {
            fan->origin, {fan->heading_x[i], 0.0f, fan->heading_z[i]}, fan->lengths[i]};
        HsimRayHit hit = {0};
        hsim_moving_cast(moving, &ray, &hit);
        if (hit.hit)
            fan->lengths[i] = hit.distance;
    }
}

void hsim_surface_cast_fan(const Surface *surface, RayFan *fan)
{
    Box box = {fan->origin, fan->origin};
    for (size_t i = 0; i < FAN_RAYS; i++) {
        const HsimVec3 end = vec_add_scaled(
            fan->origin, (HsimVec3){fan->heading_x[i], 0.0f, fan->heading_z[i]}, fan->lengths[i]);
        box = box_join(box, (Box){end, end});
    }
    fan_kernels(surface->simd)->cast(surface->ground, &box, fan);
    if (surface->fixed && moving_is_near(&surface->moving, &box))
        cast_at_moving(&surface->moving, fan);
}
