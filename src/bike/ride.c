/* The ride model in two parts: what each bike decides by itself, and then the forces on all. */
#include "bike/dynamics.h"
#include "bike/tricks.h"

/* Above this many hover heights the spring lets go, so that a jump is not reeled back in. */
#define GROUNDED_HOVER_HEIGHTS 1.6f

static bool splash(const Ride *ride, const RideScene *scene)
{
    const Bike *bike = ride->bike;
    const HsimProbe *centre = &bike->reading.probes[HSIM_PROBE_CENTRE];
    const float impact = centre->rate - bike->motion.velocity.y;
    if (!hsim_splashes_add(scene->splashes, scene->water, centre->x, centre->z, impact))
        return false;
    ride_log(ride, HSIM_EVENT_SPLASH, 0, impact);
    return true;
}

/* Returns whether the bike splashed down. */
static bool prepare(const BikePool *pool, uint32_t index, const RideScene *scene, Effort *effort)
{
    Bike *bike = pool_bike(pool, index);
    Motion *motion = &bike->motion;
    const ProbeQuery *query = &scene->queries[index];
    const bool wet = bike->reading.probes[HSIM_PROBE_CENTRE].source == HSIM_SOURCE_WATER;
    bike->last_pose = bike->pose;
    motion->gap = bike->pose.position.y - bike->reading.height;
    bike_set_flag(bike, BIKE_WET, wet);

    effort->intent = bike_is(bike, BIKE_HELD) ? (Intent){0} : bike->intent;
    effort->altitude = motion->gap / (GROUNDED_HOVER_HEIGHTS * bike->stats.hover_height);
    effort->forward_speed =
        motion->velocity.x * query->heading.sin + motion->velocity.z * query->heading.cos;
    const Ride ride = {bike,         &effort->intent, query,
                       pool->events, pool->dt,        effort->altitude < 1.0f};
    const bool touches_down = ride.grounded && !bike_is(bike, BIKE_GROUNDED);
    effort->boost = hsim_ride_tricks(&ride, scene->course);
    return touches_down && wet && splash(&ride, scene);
}

bool hsim_bikes_ride(const BikePool *pool, const RideScene *scene)
{
    bool splashed = false;
    for (uint32_t first = 0; first < pool->live.count; first += MAX_LANES) {
        const uint32_t count = (uint32_t)min_size(pool->live.count - first, MAX_LANES);
        Effort efforts[MAX_LANES];
        for (uint32_t i = 0; i < count; i++)
            splashed |= prepare(pool, first + i, scene, &efforts[i]);
        dynamics_kernels(simd_for_count(scene->simd, count))
            ->apply(pool, first, count, scene->queries + first, efforts);
    }
    return splashed;
}
