#include "world/blend.h"

#include "base/error.h"
#include "base/float_mode.h"

HsimStatus hsim_blend_lag(float blend, float *lag, HsimError *error)
{
    FLOAT_MODE_SETTLE(blend);
    const HsimStatus status = hsim_check_range(error, "blend", (double)blend, 0.0, 1.0);
    *lag = status == HSIM_OK ? 1.0f - blend : 0.0f;
    return status;
}

/* By the short way round. */
static float angle_before(float now, float last, float lag)
{
    return wrap_angle(now - wrap_angle(now - last) * lag);
}

HsimPose hsim_bike_pose_before(const Bike *bike, float lag)
{
    const HsimPose *now = &bike->pose, *last = &bike->last_pose;
    return (HsimPose){
        vec_lerp(now->position, last->position, lag), angle_before(now->yaw, last->yaw, lag),
        angle_before(now->pitch, last->pitch, lag), angle_before(now->roll, last->roll, lag)};
}

void hsim_world_view_water(WaterView *view, const HsimWorld *world, float lag)
{
    const WorldFields *fields = world->state.world;
    const FrameTime instant = {fields->tick, fields->seed, world->def.tick_rate, lag};
    *view = (WaterView){*world->water, lag, world->state.trails, &world->pool.live};
    hsim_sea_frame(&view->water.frame, world->def.track->sea, &instant, &fields->weather,
                   world->state.splashes);
}

const Surface *hsim_world_surface_before(const HsimWorld *world, float lag, bool with_water,
                                         BlendedSurface *room)
{
    if (lag == 0.0f)
        return &world->surface;
    Surface *surface = &room->surface;
    *surface = world->surface;
    surface->water = NULL;
    if (with_water) {
        hsim_world_view_water(&room->view, world, lag);
        hsim_view_lay_out_wakes(&room->view, &room->cache, room->columns);
        surface->water = &room->view.water;
    }
    surface->moving.water = surface->water;
    surface->moving.lag = surface->moving.water_lag = lag;
    return surface;
}
