/* The ride model in two parts: each bike's timers and boost, one bike at a time, and then the
 * forces, a batch at a time. */
#include "bike/moves.h"

static bool splash(const BikeTick *tick, const RideScene *scene)
{
    const Bike *bike = tick->bike;
    const HsimProbe *centre = &bike->reading.probes[HSIM_PROBE_CENTRE];
    const float impact = centre->rate - bike->motion.velocity.y;
    if (!hsim_splashes_add(scene->splashes, scene->surface->water, tick->query->owner, centre->x,
                           centre->z, impact))
        return false;
    log_ride_event(
        tick, (HsimEvent){.kind = HSIM_EVENT_SPLASH, .value = (double)impact, .speed = impact});
    return true;
}

static void change_submersion(const BikeTick *tick)
{
    Bike *bike = tick->bike;
    bike->was_submerged = !bike->was_submerged;
    const float closing = closing_with_surface(tick);
    log_ride_event(
        tick, (HsimEvent){.kind = bike->was_submerged ? HSIM_EVENT_SUBMERGE : HSIM_EVENT_SURFACE,
                          .speed = max_f(bike->was_submerged ? closing : -closing, 0.0f)});
}

/* A launched bike is airborne, whatever its gap, while it moves away from the surface. */
static void update_launch(Bike *bike, float forward_speed)
{
    const Motion *motion = &bike->motion;
    const float surface_climb = bike->reading.rate + forward_speed * motion->slope_forward;
    if (motion->velocity.y <= surface_climb || motion->gap < 0.0f)
        bike_set_flag(bike, BIKE_LAUNCHED, false);
}

/* Takes the gap from the bike's reading. Returns the altitude, which is 1 where the hover lets go.
 */
static float measure_altitude(Bike *bike)
{
    bike->motion.gap = bike->pose.position.y - bike->reading.height;
    bike_set_flag(bike, BIKE_WET,
                  bike->reading.probes[HSIM_PROBE_CENTRE].source == HSIM_SOURCE_WATER);
    return bike->motion.gap / (GROUNDED_HOVER_HEIGHTS * bike->stats.hover_height);
}

static bool is_grounded(const Bike *bike, float altitude)
{
    return altitude < 1.0f && !bike_is(bike, BIKE_LAUNCHED);
}

void hsim_bike_read_surface(Bike *bike, const Surface *surface)
{
    hsim_bike_read_footprint(bike, surface);
    bike_set_flag(bike, BIKE_GROUNDED, is_grounded(bike, measure_altitude(bike)));
}

/* Returns whether the bike splashed down. */
static bool prepare(const BikePool *pool, uint32_t index, const RideScene *scene, RideInput *input)
{
    Bike *bike = pool_bike(pool, index);
    Motion *motion = &bike->motion;
    const ProbeQuery *query = &scene->queries[index];
    input->intent = bike_is(bike, BIKE_HELD) ? (Intent){0} : bike->intent;
    input->altitude = measure_altitude(bike);
    input->forward_speed =
        motion->velocity.x * query->heading.sin + motion->velocity.z * query->heading.cos;
    if (bike_is(bike, BIKE_LAUNCHED))
        update_launch(bike, input->forward_speed);
    const BikeTick tick = {.bike = bike,
                           .intent = &input->intent,
                           .query = query,
                           .events = pool->events,
                           .dt = pool->dt,
                           .forward_speed = input->forward_speed,
                           .grounded = is_grounded(bike, input->altitude)};
    const bool touches_down = tick.grounded && !bike_is(bike, BIKE_GROUNDED);
    const uint32_t flags_before = motion->flags;
    input->boost = hsim_bike_update_boost(&tick, scene);
    input->lateral_drag = bike->stats.lateral_drag;
    input->drift_steer = DRIFT_OWN_STEER * (float)motion->drift_side;
    if (bike->moves)
        hsim_bike_run_moves(&tick, flags_before, input);
    bike->last_pose = bike->pose; /* Only now, since pads are swept along the last move. */
    const bool splashed = touches_down && bike_is(bike, BIKE_WET) && splash(&tick, scene);
    if (bike_is_submerged(bike) != bike->was_submerged)
        change_submersion(&tick);
    return splashed;
}

bool hsim_bikes_ride(const BikePool *pool, const RideScene *scene)
{
    bool splashed = false;
    for (uint32_t first = 0; first < pool->live.count; first += MAX_LANES) {
        const uint32_t count = (uint32_t)min_size(pool->live.count - first, MAX_LANES);
        RideInput inputs[MAX_LANES];
        for (uint32_t i = 0; i < count; i++)
            splashed |= prepare(pool, first + i, scene, &inputs[i]);
        dynamics_kernels(simd_for_count(scene->surface->simd, count))
            ->apply(pool, first, count, scene->queries + first, inputs);
    }
    return splashed;
}
