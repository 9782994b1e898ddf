#include "bike/move.h"

/* Slower contacts are rounding, or hulls at rest against each other. */
#define MIN_IMPACT_M_S 0.05f

/* Stairs up to 45 degrees ride like a ramp. */
#define MAX_STEP_SLOPE 1.0f
#define STEP_TOLERANCE_M 0.05f

/* A bike mounts what its bow probe already stands on. The ledge rule keeps the probe off a wall. */
static StepRamp ramp_ahead(const Bike *bike)
{
    const HsimProbe *bow = &bike->reading.probes[HSIM_PROBE_BOW];
    const float slope = bike->reading.slope_forward;
    if (bow->source != HSIM_SOURCE_GROUND || !bike_is(bike, BIKE_GROUNDED) || slope <= 0.0f ||
        slope > MAX_STEP_SLOPE)
        return (StepRamp){0};
    return (StepRamp){slope, bow->height + STEP_TOLERANCE_M};
}

static Body body_of(const Bike *bike)
{
    return (Body){.position = bike->pose.position,
                  .velocity = bike->motion.velocity,
                  .yaw = bike->pose.yaw,
                  .pitch = bike->pose.pitch,
                  .yaw_rate = bike->motion.yaw_rate,
                  .mass = bike->stats.mass,
                  .restitution = BASE_RESTITUTION + bike->stats.extra_restitution,
                  .turn_share = 1.0f + bike->stats.extra_contact_turn,
                  .filter = bike->filter,
                  .ramp = ramp_ahead(bike)};
}

static void log_impact(const BikePool *pool, const Impact *impact, HsimBikeId bike,
                       HsimBikeId other)
{
    if (impact->speed < MIN_IMPACT_M_S)
        return;
    hsim_event_log_add(pool->events, (HsimEvent){.kind = other ? HSIM_EVENT_BIKE_CONTACT
                                                               : HSIM_EVENT_GROUND_CONTACT,
                                                 .value = (double)impact->speed,
                                                 .bike = bike,
                                                 .other = other,
                                                 .position = impact->point,
                                                 .normal = impact->normal,
                                                 .speed = impact->speed,
                                                 .material = impact->material});
}

static bool is_leaving(float position, float velocity)
{
    return fabsf(position) == HSIM_WORLD_LIMIT_M && position * velocity > 0.0f;
}

/* A bike stopped at the side of the world still rides the waves, and one at the top falls. */
static void stop_at_limit(const BikePool *pool, Bike *bike)
{
    const HsimVec3 position = bike->pose.position;
    Motion *motion = &bike->motion;
    const bool at_side =
        is_leaving(position.x, motion->velocity.x) || is_leaving(position.z, motion->velocity.z);
    const bool at_end = is_leaving(position.y, motion->velocity.y);
    if (at_side)
        motion->velocity.x = motion->velocity.z = 0.0f;
    if (at_end)
        motion->velocity.y = 0.0f;
    if (!(at_side || at_end) || bike_is(bike, BIKE_AT_LIMIT))
        return;
    bike_set_flag(bike, BIKE_AT_LIMIT, true);
    hsim_event_log_add(
        pool->events,
        (HsimEvent){.kind = HSIM_EVENT_WORLD_LIMIT, .bike = bike->id, .position = position});
}

/* Compensated summation. Far from the origin, a slow bike travels less in a tick than a float can
 * resolve, so what rounding leaves out is kept for the next tick. */
static float add_travel(float position, float travel, float *remainder)
{
    const float wanted = travel + *remainder;
    const float moved = position + wanted;
    *remainder = snap_to_zero(wanted - (moved - position));
    return moved;
}

static inline void move_freely(Bike *bike, HsimVec3 travel)
{
    HsimVec3 *position = &bike->pose.position;
    position->x = add_travel(position->x, travel.x, &bike->motion.remainder_x);
    position->y += travel.y;
    position->z = add_travel(position->z, travel.z, &bike->motion.remainder_z);
    bike_set_flag(bike, BIKE_AT_LIMIT, false);
}

static void apply_move(const BikePool *pool, Bike *bike, const BodyMove *move)
{
    Motion *motion = &bike->motion;
    bike->pose.position = move->position;
    motion->remainder_x = motion->remainder_z = 0.0f;
    motion->velocity = move->velocity;
    motion->yaw_rate = move->yaw_rate;
    log_impact(pool, &move->ground_impact, bike->id, 0);
    if (is_clear_of_limit(move->position))
        bike_set_flag(bike, BIKE_AT_LIMIT, false);
    else
        stop_at_limit(pool, bike);
}

/* For bikes that cannot meet each other. Moves those whose way is clear, and lists the rest. */
static void move_clear_bikes(const BikePool *pool, const Surface *surface, SlotList *rest)
{
    rest->count = 0;
    for (uint32_t i = 0; i < pool->live.count; i++) {
        Bike *bike = pool_bike(pool, i);
        const HsimVec3 travel = vec_scale(bike->motion.velocity, pool->dt);
        if (way_is_clear(surface, bike->pose.position, bike->pose.pitch, travel))
            move_freely(bike, travel);
        else
            rest->slots[rest->count++] = pool->live.slots[i];
    }
}

static void solve_moves(const BikePool *pool, const SlotList *list, ContactSolver *solver,
                        const Surface *surface, bool bike_contacts)
{
    Bike *bikes = pool->bikes;
    const uint32_t count = list->count;
    Body *bodies = hsim_solver_bodies(solver);
    for (uint32_t i = 0; i < count; i++)
        bodies[i] = body_of(&bikes[list->slots[i]]);

    const SolverResult result = hsim_solver_move(solver, count, surface, pool->dt, bike_contacts);

    for (uint32_t i = 0; i < count; i++) {
        if (result.moves[i].is_free)
            move_freely(&bikes[list->slots[i]], result.moves[i].free_travel);
        else
            apply_move(pool, &bikes[list->slots[i]], &result.moves[i]);
    }
    for (const BodyPair *pair = result.pairs; pair < result.pairs + result.pair_count; pair++)
        log_impact(pool, &pair->impact, bikes[list->slots[pair->a]].id,
                   bikes[list->slots[pair->b]].id);
}

void hsim_bikes_move(const BikePool *pool, ContactSolver *solver, const Surface *surface,
                     bool bike_contacts)
{
    SlotList rest;
    const SlotList *list = &pool->live;
    if (!bike_contacts || list->count == 1) {
        move_clear_bikes(pool, surface, &rest);
        list = &rest;
    }
    if (list->count > 0)
        solve_moves(pool, list, solver, surface, bike_contacts);
}
