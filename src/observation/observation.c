/* Observes a batch of bikes at a time, so that their water is sampled in full vectors. */
#include "observation/groups.h"
#include "surface/fan.h"

#define BATCH_BIKES 16

_Static_assert(HSIM_OBSERVED_RANGES <= FAN_RAYS, "one fan holds every range");

static void observe_ranges(const Viewpoint *view, const Surface *surface, HsimObservation *seen)
{
    /* Every 30 degrees from port to starboard, in the bike's frame. */
    static const Vec2 BEARINGS[HSIM_OBSERVED_RANGES] = {
        {-1.0f, 0.0f},      {-0.8660254f, 0.5f}, {-0.5f, 0.8660254f}, {0.0f, 1.0f},
        {0.5f, 0.8660254f}, {0.8660254f, 0.5f},  {1.0f, 0.0f}};
    if (!surface->has_ground) {
        for (size_t i = 0; i < HSIM_OBSERVED_RANGES; i++)
            seen->ranges[i] = HSIM_OBSERVED_RANGE_M;
        return;
    }
    RayFan fan = {.origin = view->bike->pose.position};
    const Vec2 forward = view->forward;
    for (size_t i = 0; i < HSIM_OBSERVED_RANGES; i++) {
        fan.heading_x[i] = BEARINGS[i].z * forward.x + BEARINGS[i].x * forward.z;
        fan.heading_z[i] = BEARINGS[i].z * forward.z - BEARINGS[i].x * forward.x;
        fan.lengths[i] = HSIM_OBSERVED_RANGE_M;
    }
    hsim_surface_cast_fan(surface, &fan);
    memcpy(seen->ranges, fan.lengths, sizeof seen->ranges);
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

/* Fills the members of `groups`, and leaves the others as they were. */
static void observe_batch(const ObservedScene *scene, const SortedBikes *sorted,
                          const HsimBikeId *bikes, uint32_t count, uint32_t groups,
                          HsimObservation *seen)
{
    const RaceContext *context = scene->race;
    CachedSurface room;
    const Surface *surface = surface_cached(context->surface, &room);
    Viewpoint views[BATCH_BIKES];
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t slot = slot_of(bikes[i]);
        const Bike *bike = &context->pool->bikes[slot];
        views[i] = (Viewpoint){context, bike, &context->racers[slot], vec2_forward(bike->pose.yaw)};
    }
    for (uint32_t i = 0; i < count; i++) {
        hsim_observe_self(&views[i], groups, &seen[i]);
        hsim_observe_course(&views[i], groups, &seen[i]);
        if (groups & HSIM_OBSERVE_RIVALS)
            hsim_observe_rivals(&views[i], sorted, &seen[i]);
        if (groups & HSIM_OBSERVE_RANGES)
            observe_ranges(&views[i], surface, &seen[i]);
        seen[i].sea = scene->sea;
    }
    if (groups & HSIM_OBSERVE_WATER)
        observe_water(views, count, seen);
}

void hsim_observation_fill(const ObservedScene *scene, const HsimBikeId *bikes, uint32_t count,
                           uint32_t groups, float *rows)
{
    SortedBikes sorted;
    sorted.count = 0;
    if ((groups & HSIM_OBSERVE_RIVALS) && scene->bikes_interact)
        hsim_sort_bikes(&sorted, scene->race->pool, count);
    ColumnRun runs[GROUP_COUNT];
    const uint32_t run_count = hsim_column_runs(groups, runs);

    HsimObservation seen[BATCH_BIKES];
    for (uint32_t first = 0; first < count; first += BATCH_BIKES) {
        const uint32_t batch_count = (uint32_t)min_size(count - first, BATCH_BIKES);
        observe_batch(scene, &sorted, bikes + first, batch_count, groups, seen);
        for (uint32_t i = 0; i < batch_count; i++) {
            for (const ColumnRun *run = runs; run < runs + run_count; run++) {
                memcpy(rows, (const float *)&seen[i] + run->first, run->count * sizeof *rows);
                rows += run->count;
            }
        }
    }
}
