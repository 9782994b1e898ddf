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
        .burst_time = bike_burst(bike).time,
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
    const uint32_t gates_left =
        racer->entry == ENTRY_FINISHED ? 0 : course->gate_count - racer->next_gate;
    for (uint32_t i = 0; i < HSIM_OBSERVED_GATES && (course->loop || i < gates_left); i++) {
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

/* The bikes in order along one axis, so that a search for the nearest can stop early. */
typedef struct Queue {
    uint32_t count;
    struct {
        float along;
        uint32_t index; /* In the list of live slots. */
    } places[HSIM_MAX_BIKES];
} Queue;

static void line_up(Queue *queue, const BikePool *pool)
{
    Box box = EMPTY_BOX;
    for (uint32_t i = 0; i < pool->live.count; i++) {
        const HsimVec3 position = pool_bike(pool, i)->pose.position;
        box = box_join(box, (Box){position, position});
    }
    const bool along_x = box.max.x - box.min.x > box.max.z - box.min.z;
    for (queue->count = 0; queue->count < pool->live.count; queue->count++) {
        const HsimVec3 position = pool_bike(pool, queue->count)->pose.position;
        const float along = along_x ? position.x : position.z;
        uint32_t at = queue->count;
        for (; at > 0 && queue->places[at - 1].along > along; at--)
            queue->places[at] = queue->places[at - 1];
        queue->places[at].along = along;
        queue->places[at].index = queue->count;
    }
}

typedef struct Neighbour {
    const Bike *bike;
    float distance_squared;
} Neighbour;

/* `nearest` comes in full of absent bikes at the greatest distance. */
static void find_nearest(Neighbour nearest[HSIM_OBSERVED_RIVALS], const BikePool *pool,
                         const Queue *queue, uint32_t place, int32_t direction)
{
    const HsimVec3 from = pool_bike(pool, queue->places[place].index)->pose.position;
    const Neighbour *farthest = &nearest[HSIM_OBSERVED_RIVALS - 1];
    for (uint32_t other = place + (uint32_t)direction; other < queue->count;
         other += (uint32_t)direction) {
        const float apart = queue->places[other].along - queue->places[place].along;
        if (apart * apart >= farthest->distance_squared)
            return;
        const Bike *rival = pool_bike(pool, queue->places[other].index);
        const HsimVec3 offset = vec_sub(rival->pose.position, from);
        const Neighbour found = {rival, vec_dot(offset, offset)};
        if (found.distance_squared >= farthest->distance_squared)
            continue;
        size_t at = HSIM_OBSERVED_RIVALS - 1;
        for (; at > 0 && nearest[at - 1].distance_squared > found.distance_squared; at--)
            nearest[at] = nearest[at - 1];
        nearest[at] = found;
    }
}

static void observe_rivals(const BikePool *pool, HsimObservation *observations)
{
    Queue queue;
    line_up(&queue, pool);
    for (uint32_t place = 0; place < queue.count; place++) {
        Neighbour nearest[HSIM_OBSERVED_RIVALS];
        for (size_t i = 0; i < COUNT_OF(nearest); i++)
            nearest[i] = (Neighbour){NULL, FLT_MAX};
        find_nearest(nearest, pool, &queue, place, -1);
        find_nearest(nearest, pool, &queue, place, 1);

        const uint32_t index = queue.places[place].index;
        const Bike *bike = pool_bike(pool, index);
        const Axes frame = level_frame(bike);
        for (size_t i = 0; i < COUNT_OF(nearest) && nearest[i].bike; i++) {
            const Bike *rival = nearest[i].bike;
            observations[index].rivals[i] = (HsimObservedRival){
                1.0f, axes_to_local(&frame, vec_sub(rival->pose.position, bike->pose.position)),
                axes_to_local(&frame, vec_sub(rival->motion.velocity, bike->motion.velocity))};
        }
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
        const HsimRayHit hit = surface_cast(surface, &ray);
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
        const Bike *bike = pool_bike(&world->pool, i);
        const Axes frame = level_frame(bike);
        observe_self(bike, &frame, &observations[i]);
        observe_gates(world, bike, &frame, &observations[i]);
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
            heights[point] - pool_bike(&world->pool, i)->pose.position.y;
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
    if (count > 1 && world_has_option(world, OPTION_WAKES | OPTION_BIKE_CONTACTS))
        observe_rivals(&world->pool, observations);
    float_mode_leave(host);
    return HSIM_OK;
}
