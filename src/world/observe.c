#include "base/float_mode.h"
#include "world/world.h"

_Static_assert(sizeof(HsimObservation) == HSIM_OBSERVATION_FLOATS * sizeof(float),
               "an observation is its floats and nothing else");

/* Bikes whose water is sampled at once, on the stack. */
#define BATCH_BIKES 32
#define RANGE_FAN_RAD PI_F

static Axes level_frame(const Bike *bike)
{
    const SinCos heading = sin_cos(bike->pose.yaw);
    return (Axes){
        {heading.cos, 0.0f, -heading.sin}, {0.0f, 1.0f, 0.0f}, {heading.sin, 0.0f, heading.cos}};
}

static void observe_self(const Bike *bike, const Axes *frame, HsimObservation *seen)
{
    const Motion *motion = &bike->motion;
    *seen = (HsimObservation){
        .velocity = axes_to_local(frame, motion->velocity),
        .pitch = bike->pose.pitch,
        .roll = bike->pose.roll,
        .yaw_rate = motion->yaw_rate,
        .pitch_rate = motion->pitch_rate,
        .roll_rate = motion->roll_rate,
        .gap = motion->gap,
        .slope_forward = motion->slope_forward,
        .slope_starboard = motion->slope_starboard,
        .grounded = (float)bike_is(bike, BIKE_GROUNDED),
        .wet = (float)bike_is(bike, BIKE_WET),
        .boosting = (float)bike_is(bike, BIKE_BOOSTING),
        .meter = bike->meter,
        .burst_time = motion->burst_time,
        .drift_side = (float)motion->drift_side,
        .drift_charge = motion->drift_charge,
        .surface_rate = bike->reading.rate,
    };
    for (size_t i = 0; i < HSIM_PROBE_COUNT; i++) {
        const HsimProbe *probe = &bike->reading.probes[i];
        if (probe->source != HSIM_SOURCE_NONE)
            seen->probe_heights[i] = probe->height - bike->pose.position.y;
    }
}

static void observe_gates(const HsimWorld *world, const Bike *bike, const Axes *frame,
                          HsimObservation *seen)
{
    const Course *course = &world->def.track->course;
    const Racer *racer = &world->state.racers[slot_of(bike->id)];
    if (!racer_is_entered(racer))
        return;
    for (uint32_t i = 0; i < HSIM_OBSERVED_GATES; i++) {
        const Gate *gate = &course->gates[(racer->next_gate + i) % course->gate_count];
        seen->gates[i] = (HsimObservedGate){
            .present = 1.0f,
            .offset = axes_to_local(frame, vec_sub(gate->position, bike->pose.position)),
            .facing_x = vec_dot(frame->x, gate->axes.z),
            .facing_z = vec_dot(frame->z, gate->axes.z),
            .half_width = gate->half_width,
        };
    }
}

static void observe_rivals(const Fleet *fleet, const Bike *bike, const Axes *frame,
                           HsimObservation *seen)
{
    /* One more than is kept, so that an insertion can push the farthest off the end. */
    struct {
        const Bike *bike;
        float distance_squared;
    } nearest[HSIM_OBSERVED_RIVALS + 1];
    size_t found = 0;
    for (uint32_t i = 0; i < fleet->roster.count; i++) {
        const Bike *rival = fleet_bike(fleet, i);
        if (rival == bike)
            continue;
        const HsimVec3 offset = vec_sub(rival->pose.position, bike->pose.position);
        const float distance_squared = vec_dot(offset, offset);
        size_t at = found;
        for (; at > 0 && nearest[at - 1].distance_squared > distance_squared; at--)
            nearest[at] = nearest[at - 1];
        nearest[at].bike = rival;
        nearest[at].distance_squared = distance_squared;
        found = min_size(found + 1, HSIM_OBSERVED_RIVALS);
    }
    for (size_t i = 0; i < found; i++) {
        const Bike *rival = nearest[i].bike;
        seen->rivals[i] = (HsimObservedRival){
            1.0f, axes_to_local(frame, vec_sub(rival->pose.position, bike->pose.position)),
            axes_to_local(frame, vec_sub(rival->motion.velocity, bike->motion.velocity))};
    }
}

static void observe_ranges(const Surface *surface, const Bike *bike, HsimObservation *seen)
{
    for (size_t i = 0; i < HSIM_OBSERVED_RANGES; i++) {
        seen->ranges[i] = HSIM_OBSERVED_RANGE_M;
        if (!surface->has_ground)
            continue;
        const float turn = RANGE_FAN_RAD * ((float)i / (HSIM_OBSERVED_RANGES - 1) - 0.5f);
        const SinCos bearing = sin_cos(bike->pose.yaw + turn);
        const HsimRay ray = {
            bike->pose.position, {bearing.sin, 0.0f, bearing.cos}, HSIM_OBSERVED_RANGE_M};
        const HsimRayHit hit = hsim_ground_cast(surface->ground, surface->simd, &ray);
        if (hit.hit)
            seen->ranges[i] = hit.distance;
    }
}

static void observe_batch(const HsimWorld *world, uint32_t first, uint32_t count,
                          HsimObservation *observations)
{
    float x[BATCH_BIKES * HSIM_OBSERVED_WATER] = {0}, z[COUNT_OF(x)] = {0}, heights[COUNT_OF(x)];
    size_t points = 0;
    for (uint32_t i = first; i < first + count; i++) {
        const Bike *bike = fleet_bike(&world->fleet, i);
        const Axes frame = level_frame(bike);
        observe_self(bike, &frame, &observations[i]);
        observe_gates(world, bike, &frame, &observations[i]);
        if (world_has_option(world, OPTION_WAKES) || world_has_option(world, OPTION_BIKE_CONTACTS))
            observe_rivals(&world->fleet, bike, &frame, &observations[i]);
        observe_ranges(&world->surface, bike, &observations[i]);
        for (size_t step = 1; step <= HSIM_OBSERVED_WATER; step++, points++) {
            const float ahead = (float)step * HSIM_OBSERVED_WATER_SPACING_M;
            x[points] = bike->pose.position.x + frame.z.x * ahead;
            z[points] = bike->pose.position.z + frame.z.z * ahead;
        }
    }
    hsim_surface_water_heights(&world->surface, x, z, heights, points);
    for (size_t point = 0; point < points; point++) {
        const uint32_t i = first + (uint32_t)(point / HSIM_OBSERVED_WATER);
        observations[i].water_heights[point % HSIM_OBSERVED_WATER] =
            heights[point] - fleet_bike(&world->fleet, i)->pose.position.y;
    }
}

HsimStatus hsim_world_observe(const HsimWorld *world, HsimObservation *observations, uint32_t count,
                              HsimError *error)
{
    const HsimStatus status =
        hsim_world_check_list(world, observations, count, "observations", error);
    if (status != HSIM_OK)
        return status;
    const FloatMode host = float_mode_enter();
    for (uint32_t first = 0; first < count; first += BATCH_BIKES)
        observe_batch(world, first, (uint32_t)min_size(count - first, BATCH_BIKES), observations);
    float_mode_leave(host);
    return HSIM_OK;
}
