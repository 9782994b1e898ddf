/* The public calls that read a world between two ticks. */
#include "base/error.h"
#include "base/float_mode.h"
#include "world/blend.h"

HsimStatus hsim_bike_get_blended_pose(const HsimWorld *world, HsimBikeId bike, float blend,
                                      HsimPose *pose)
{
    if (!pose)
        return HSIM_ERROR_BAD_ARGUMENT;
    HsimStatus status;
    const Bike *found = hsim_world_find_bike(world, bike, &status);
    if (!found)
        return status;
    const FloatMode host = float_mode_enter();
    float lag;
    status = hsim_blend_lag(blend, &lag, NULL);
    if (status == HSIM_OK)
        *pose = hsim_bike_pose_before(found, lag);
    float_mode_leave(host);
    return status;
}

size_t hsim_water_block_size(const HsimWorld *world)
{
    return world ? offsetof(HsimWaterBlock, trails) + world->def.max_bikes * sizeof(HsimBlockTrail)
                 : 0;
}

HsimStatus hsim_water_fill_block(const HsimWorld *world, float blend, HsimWaterBlock *block,
                                 HsimError *error)
{
    if (!world || !block)
        return fail_on_null(error, world ? "block" : "world");
    const FloatMode host = float_mode_enter();
    float lag;
    const HsimStatus status = hsim_blend_lag(blend, &lag, error);
    if (status == HSIM_OK) {
        WaterView view;
        hsim_world_view_water(&view, world, lag);
        hsim_view_fill_block(&view, block);
        for (uint32_t i = 0; i < world->def.max_bikes; i++) {
            if (i < block->trail_count)
                block->trails[i].bike = pool_bike(&world->pool, i)->id;
            else
                block->trails[i] = (HsimBlockTrail){0};
        }
    }
    float_mode_leave(host);
    return status;
}

static HsimStatus check_axis(const char *name, float origin, float step, uint32_t count,
                             HsimError *error)
{
    const float last = grid_coordinate(origin, step, count > 0 ? count - 1 : 0);
    if (!is_finite(origin) || !is_finite(step))
        return hsim_fail(error, HSIM_ERROR_NOT_FINITE,
                         "grid: wanted a finite origin_%s and step_%s, found NaN or infinity", name,
                         name);
    if (max_f(fabsf(origin), fabsf(last)) > HSIM_WORLD_LIMIT_M)
        return hsim_fail(error, HSIM_ERROR_LIMIT,
                         "grid: wanted %s within %g m of 0, found %g to %g", name,
                         (double)HSIM_WORLD_LIMIT_M, (double)origin, (double)last);
    return HSIM_OK;
}

static HsimStatus check_grid(const HsimGrid *grid, const float *heights, HsimError *error)
{
    const uint64_t points = (uint64_t)grid->columns * grid->rows;
    if (points > SIZE_MAX / sizeof(HsimVec3))
        return hsim_fail(error, HSIM_ERROR_LIMIT,
                         "grid: wanted no more points than memory can hold, found %g",
                         (double)points);
    if (points > 0 && !heights)
        return fail_on_null(error, "heights");
    const HsimStatus status = check_axis("x", grid->origin_x, grid->step_x, grid->columns, error);
    return status == HSIM_OK ? check_axis("z", grid->origin_z, grid->step_z, grid->rows, error)
                             : status;
}

HsimStatus hsim_water_fill_grid(const HsimWorld *world, float blend, const HsimGrid *grid,
                                float *heights, HsimVec3 *normals, HsimError *error)
{
    if (!world || !grid)
        return fail_on_null(error, world ? "grid" : "world");
    const FloatMode host = float_mode_enter();
    float lag;
    HsimStatus status = check_grid(grid, heights, error);
    if (status == HSIM_OK)
        status = hsim_blend_lag(blend, &lag, error);
    if (status == HSIM_OK) {
        WaterView view;
        hsim_world_view_water(&view, world, lag);
        hsim_view_fill_grid(&view, grid, heights, normals);
    }
    float_mode_leave(host);
    return status;
}

const float *hsim_track_shore_texture(const HsimTrack *track)
{
    return track ? track->sea->shore.depth : NULL;
}
