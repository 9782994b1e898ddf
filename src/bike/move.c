#include "bike/move.h"

/* Hits are dull. */
#define RESTITUTION 0.05f
/* Slower contacts are rounding, or hulls at rest against each other. */
#define MIN_IMPACT_M_S 0.05f
/* A bike has left the world's limit, and can arrive again, once it is this far inside. */
#define LIMIT_RELEASE_M 1.0f

static Body body_of(const Bike *bike)
{
    return (Body){.position = bike->pose.position,
                  .velocity = vec_clamp(bike->motion.velocity, HSIM_MAX_SPEED_M_S),
                  .yaw = bike->pose.yaw,
                  .pitch = bike->pose.pitch,
                  .mass = bike->stats.mass,
                  .restitution = RESTITUTION};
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
                                                 .normal = impact->normal});
}

static bool is_leaving(float position, float velocity)
{
    return fabsf(position) == HSIM_WORLD_LIMIT_M && position * velocity > 0.0f;
}

/* A bike that is stopped at the side of the world still rides the waves, and one at the top falls.
 */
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

static void apply_move(const BikePool *pool, Bike *bike, const BodyMove *move)
{
    bike->pose.position = move->position;
    bike->motion.velocity = move->velocity;
    log_impact(pool, &move->ground_impact, bike->id, 0);
    if (vec_within(move->position, HSIM_WORLD_LIMIT_M - LIMIT_RELEASE_M))
        bike_set_flag(bike, BIKE_AT_LIMIT, false);
    else
        stop_at_limit(pool, bike);
}

void hsim_bikes_move(const BikePool *pool, ContactSolver *solver, const Surface *surface,
                     bool bike_contacts)
{
    const uint32_t count = pool->live.count;
    Body *bodies = hsim_solver_bodies(solver);
    for (uint32_t i = 0; i < count; i++)
        bodies[i] = body_of(pool_bike(pool, i));

    const SolverResult result = hsim_solver_move(solver, count, surface, pool->dt, bike_contacts);

    for (uint32_t i = 0; i < count; i++)
        apply_move(pool, pool_bike(pool, i), &result.moves[i]);
    for (const BodyPair *pair = result.pairs; pair < result.pairs + result.pair_count; pair++)
        log_impact(pool, &pair->impact, pool_bike(pool, pair->a)->id, pool_bike(pool, pair->b)->id);
}
