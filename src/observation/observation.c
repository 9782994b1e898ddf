/* Observes a batch of bikes at a time, so that their water is sampled in full vectors. */
#include "observation/groups.h"
#include "surface/fan.h"

#define BATCH_BIKES 16

_Static_assert(HSIM_OBSERVED_RANGES <= FAN_RAYS, "one fan holds every range");

static void aim_fan(RayFan *fan, const Viewpoint *view)
{
    /* Every 30 degrees from port to starboard, in the bike's frame. */
    static const float ACROSS[FAN_RAYS] = {-1.0f, -0.8660254f, -0.5f, 0.0f, 0.5f, 0.8660254f, 1.0f};
    static const float AHEAD[FAN_RAYS] = {0.0f, 0.5f, 0.8660254f, 1.0f, 0.8660254f, 0.5f, 0.0f};
    const Vec2 forward = view->forward;
    fan->origin = view->bike->pose.position;
    for (size_t i = 0; i < FAN_RAYS; i++) {
        fan->heading_x[i] = AHEAD[i] * forward.x + ACROSS[i] * forward.z;
        fan->heading_z[i] = AHEAD[i] * forward.z - ACROSS[i] * forward.x;
    }
}

static void observe_ranges(const Viewpoint *views, uint32_t count, HsimObservation *seen)
{
    const Surface *surface = views->context->surface;
    RayFan fans[BATCH_BIKES];
    for (uint32_t i = 0; i < count; i++)
        for (size_t ray = 0; ray < FAN_RAYS; ray++)
            fans[i].lengths[ray] = ray < HSIM_OBSERVED_RANGES ? HSIM_OBSERVED_RANGE_M : 0.0f;
    if (surface->has_ground) {
        for (uint32_t i = 0; i < count; i++)
            aim_fan(&fans[i], &views[i]);
        hsim_surface_cast_fans(surface, fans, count);
    }
    for (uint32_t i = 0; i < count; i++)
        memcpy(seen[i].ranges, fans[i].lengths, sizeof seen[i].ranges);
}

static void observe_water(const Viewpoint *views, uint32_t count, HsimObservation *seen)
{
    float x[BATCH_BIKES][HSIM_OBSERVED_WATER], z[BATCH_BIKES][HSIM_OBSERVED_WATER];
    float heights[BATCH_BIKES][HSIM_OBSERVED_WATER];
    for (uint32_t i = 0; i < count; i++) {
        const HsimVec3 position = views[i].bike->pose.position;
#pragma GCC unroll 8
        for (int32_t step = 0; step < HSIM_OBSERVED_WATER; step++) {
            const float ahead = (float)(step + 1) * HSIM_OBSERVED_WATER_SPACING_M;
            x[i][step] = position.x + views[i].forward.x * ahead;
            z[i][step] = position.z + views[i].forward.z * ahead;
        }
    }
    hsim_surface_water_heights(views[0].context->surface, (const float *)x, (const float *)z,
                               (float *)heights, (size_t)count * HSIM_OBSERVED_WATER);
    for (uint32_t i = 0; i < count; i++) {
        const float hull = views[i].bike->pose.position.y;
#pragma GCC unroll 8
        for (int32_t step = 0; step < HSIM_OBSERVED_WATER; step++)
            seen[i].water_heights[step] = heights[i][step] - hull;
    }
}

/* Fills at least the members of `groups`. */
static void observe_batch(const ObservedScene *scene, const HsimBikeId *bikes, uint32_t count,
                          uint32_t groups, HsimObservation *seen)
{
    const RaceContext *context = scene->race;
    Viewpoint views[BATCH_BIKES];
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t slot = slot_of(bikes[i]);
        const Bike *bike = &context->pool->bikes[slot];
        views[i] = (Viewpoint){context, bike, &context->racers[slot], vec2_forward(bike->pose.yaw)};
    }
    for (uint32_t i = 0; i < count; i++) {
        hsim_observe_self(&views[i], groups, &seen[i]);
        hsim_observe_course(&views[i], groups, &seen[i]);
        for (size_t rival = 0; rival < HSIM_OBSERVED_RIVALS; rival++)
            seen[i].rivals[rival] = (HsimObservedRival){0};
        seen[i].sea = scene->sea;
    }
    if ((groups & HSIM_OBSERVE_RIVALS) && scene->bikes_interact)
        rival_kernels(simd_for_count(context->surface->simd, count))
            ->observe(views, bikes, count, seen);
    if (groups & HSIM_OBSERVE_RANGES)
        observe_ranges(views, count, seen);
    if (groups & HSIM_OBSERVE_WATER)
        observe_water(views, count, seen);
}

void hsim_observation_fill(const ObservedScene *scene, const HsimBikeId *bikes, uint32_t count,
                           uint32_t groups, float *rows)
{
    ColumnRun runs[GROUP_COUNT];
    const uint32_t run_count = hsim_column_runs(groups, runs);

    HsimObservation seen[BATCH_BIKES];
    for (uint32_t first = 0; first < count; first += BATCH_BIKES) {
        const uint32_t batch_count = (uint32_t)min_size(count - first, BATCH_BIKES);
        observe_batch(scene, bikes + first, batch_count, groups, seen);
        for (uint32_t i = 0; i < batch_count; i++) {
            for (const ColumnRun *run = runs; run < runs + run_count; run++) {
                memcpy(rows, (const float *)&seen[i] + run->first, run->count * sizeof *rows);
                rows += run->count;
            }
        }
    }
}
