/* The ride model in two parts: each bike's timers and boost, one bike at a time, and then the
 * forces, a batch at a time. */
#include "bike/boost.h"
#include "bike/dynamics.h"

/* Above this many hover heights the spring lets go, so that a jump is not reeled back in. */
#define GROUNDED_HOVER_HEIGHTS 1.6f

static bool splash(const BikeTick *tick, const RideScene *scene)
{
    const Bike *bike = tick->bike;
    const HsimProbe *centre = &bike->reading.probes[HSIM_PROBE_CENTRE];
    const float impact = centre->rate - bike->motion.velocity.y;
    if (!hsim_splashes_add(scene->splashes, scene->water, centre->x, centre->z, impact))
        return false;
    log_event(tick, HSIM_EVENT_SPLASH, 0, impact);
    return true;
}

/* Returns whether the bike splashed down. */
static bool prepare(const BikePool *pool, uint32_t index, const RideScene *scene, RideInput *input)
{
    Bike *bike = pool_bike(pool, index);
    Motion *motion = &bike->motion;
    const ProbeQuery *query = &scene->queries[index];
    const bool wet = bike->reading.probes[HSIM_PROBE_CENTRE].source == HSIM_SOURCE_WATER;
    bike->last_pose = bike->pose;
    motion->gap = bike->pose.position.y - bike->reading.height;
    bike_set_flag(bike, BIKE_WET, wet);

    input->intent = bike_is(bike, BIKE_HELD) ? (Intent){0} : bike->intent;
    input->altitude = motion->gap / (GROUNDED_HOVER_HEIGHTS * bike->stats.hover_height);
    input->forward_speed =
        motion->velocity.x * query->heading.sin + motion->velocity.z * query->heading.cos;
    const BikeTick tick = {bike,         &input->intent, query,
                           pool->events, pool->dt,       input->altitude < 1.0f};
    const bool touches_down = tick.grounded && !bike_is(bike, BIKE_GROUNDED);
    input->boost = hsim_bike_update_boost(&tick, scene->course);
    return touches_down && wet && splash(&tick, scene);
}

bool hsim_bikes_ride(const BikePool *pool, const RideScene *scene)
{
    bool splashed = false;
    for (uint32_t first = 0; first < pool->live.count; first += MAX_LANES) {
        const uint32_t count = (uint32_t)min_size(pool->live.count - first, MAX_LANES);
        RideInput inputs[MAX_LANES];
        for (uint32_t i = 0; i < count; i++)
            splashed |= prepare(pool, first + i, scene, &inputs[i]);
        dynamics_kernels(simd_for_count(scene->simd, count))
            ->apply(pool, first, count, scene->queries + first, inputs);
    }
    return splashed;
}
