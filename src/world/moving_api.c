/* The public calls that read the poses of floats and platforms. */
#include <inttypes.h>

#include "base/error.h"
#include "base/float_mode.h"
#include "world/blend.h"

/* Floats that are posed at once, on the stack. */
#define BATCH_FLOATS 256

static HsimStatus check_poses(const HsimGroundPose *poses, uint32_t count, uint32_t wanted,
                              const char *what, HsimError *error)
{
    if (count != wanted)
        return hsim_fail(error, HSIM_ERROR_BAD_ARGUMENT,
                         "poses: wanted one for each of the %" PRIu32 " %s, found %" PRIu32, wanted,
                         what, count);
    return poses || count == 0 ? HSIM_OK : fail_on_null(error, "poses");
}

HsimStatus hsim_platform_poses(const HsimWorld *world, float blend, HsimGroundPose *poses,
                               uint32_t count, HsimError *error)
{
    if (!world)
        return fail_on_null(error, "world");
    const PlatformPool *pool = &world->platforms;
    const FloatMode host = float_mode_enter();
    float lag = 0.0f;
    HsimStatus status = check_poses(poses, count, pool->set->count, "platforms", error);
    if (status == HSIM_OK)
        status = hsim_blend_lag(blend, &lag, error);
    for (uint32_t i = 0; status == HSIM_OK && i < count; i++) {
        const RigidTransform at = hsim_platform_transform(&pool->posed[i], lag);
        poses[i] = (HsimGroundPose){.position = at.position,
                                    .rotation = at.rotation,
                                    .index = i,
                                    .off = pool->states[i].off != 0,
                                    .shape = FIRST_PLATFORM_SHAPE + i};
    }
    float_mode_leave(host);
    return status;
}

/* Fills the poses of up to BATCH_FLOATS floats, from `first` on. */
static void pose_batch(const HsimWorld *world, const Surface *surface, float lag, uint32_t first,
                       HsimGroundPose *poses)
{
    const FloatSet *floats = &world->def.track->floats;
    const uint32_t count = (uint32_t)min_size(floats->count - first, BATCH_FLOATS);
    float x[BATCH_FLOATS], z[BATCH_FLOATS];
    HsimWaterSample water[BATCH_FLOATS];
    uint32_t at = 0;
    do {
        x[at] = floats->grid.circles[first + at].x;
        z[at] = floats->grid.circles[first + at].z;
    } while (++at < count);
    hsim_surface_sample_water(surface, x, z, water, NULL, count);
    const double time = ((double)world->state.world->tick - (double)lag) / world->def.tick_rate;
    for (uint32_t i = 0; i < count; i++) {
        const RigidTransform pose =
            hsim_float_transform(floats, first + i, water[i].height, water[i].normal, time);
        const FloatInstance *instance = &floats->instances[first + i];
        const uint32_t type = (uint32_t)(instance->type - floats->types);
        poses[first + i] = (HsimGroundPose){.position = pose.position,
                                            .rotation = pose.rotation,
                                            .index = instance->placement,
                                            .shape = first_float_shape(world->def.track) + type};
    }
}

HsimStatus hsim_float_poses(const HsimWorld *world, float blend, HsimGroundPose *poses,
                            uint32_t count, HsimError *error)
{
    if (!world)
        return fail_on_null(error, "world");
    const FloatMode host = float_mode_enter();
    float lag = 0.0f;
    HsimStatus status = check_poses(poses, count, world->def.track->floats.count, "floats", error);
    if (status == HSIM_OK)
        status = hsim_blend_lag(blend, &lag, error);
    if (status == HSIM_OK && count > 0) {
        BlendedSurface room;
        const Surface *surface = hsim_world_surface_before(world, lag, true, &room);
        for (uint32_t first = 0; first < count; first += BATCH_FLOATS)
            pose_batch(world, surface, lag, first, poses);
    }
    float_mode_leave(host);
    return status;
}
