/* Each bike is first moved as if it were alone. Those whose paths may have touched are then moved
 * again from the start, together, and so on until the new paths bring in no more. So a bike's move
 * depends only on the bikes that come close to it. */
#include "bike/move.h"

#include "base/memory.h"
#include "bike/contact_search.h"

/* Slower contacts are rounding, or hulls at rest against each other. */
#define MIN_IMPACT_M_S 0.05f
/* A bike has left the world's limit, and can arrive again, once it is this far inside. */
#define LIMIT_RELEASE_M 1.0f
/* A path is given more leeway than it has needed, so that most nudges call for no second move. */
#define FIRST_LEEWAY_M 0.08f
#define LEEWAY_GROWTH 2.0f

struct ContactSolver {
    Search *search;
    Path *paths; /* By place in the roster. */
    Lineup lineup;
    Hull *hulls; /* In the order of the lineup. */
    Pair *pairs;
    Huddle *huddles;
};

ContactSolver *hsim_solver_create(uint32_t max_bikes, const HsimAllocator *allocator,
                                  HsimError *error)
{
    ContactSolver *solver = hsim_allocate(allocator, 1, sizeof *solver, error);
    if (!solver)
        return NULL;
    solver->search = hsim_search_create(max_bikes, allocator, error);
    solver->paths = hsim_allocate(allocator, max_bikes, sizeof(Path), error);
    solver->hulls = hsim_allocate(allocator, max_bikes, sizeof(Hull), error);
    solver->pairs = hsim_allocate(allocator, max_bikes * (max_bikes - 1) / 2, sizeof(Pair), error);
    solver->huddles = hsim_allocate(allocator, max_bikes / 2, sizeof(Huddle), error);
    if (solver->search && solver->paths && solver->hulls && solver->pairs && solver->huddles)
        return solver;
    hsim_solver_destroy(solver, allocator);
    return NULL;
}

void hsim_solver_destroy(ContactSolver *solver, const HsimAllocator *allocator)
{
    if (!solver)
        return;
    hsim_release(allocator, solver->huddles);
    hsim_release(allocator, solver->pairs);
    hsim_release(allocator, solver->hulls);
    hsim_release(allocator, solver->paths);
    hsim_search_destroy(solver->search, allocator);
    hsim_release(allocator, solver);
}

static Hull hull_of(const Bike *bike)
{
    return (Hull){
        .bike = bike, .capsule = hsim_hull_capsule(bike), .velocity = starting_velocity(bike)};
}

/* Returns whether the hull has outrun the path's leeway. */
static bool follow_hull(Path *path, const Hull *hull)
{
    path->end = hull->capsule.centre;
    path->velocity = hull->velocity;
    path->impact = hull->impact;
    if (hull->strayed + ROUNDING_M <= path->leeway)
        return false;
    path->leeway = LEEWAY_GROWTH * hull->strayed;
    return true;
}

static bool passes_near_ground(const Bike *bike, HsimVec3 end, const Surface *surface)
{
    if (!surface->has_ground)
        return false;
    /* No sine exceeds its angle. */
    const float height = HULL_RADIUS_M + HULL_HALF_LENGTH_M * min_f(fabsf(bike->pose.pitch), 1.0f);
    const Box swept = box_widen(box_between(bike->pose.position, end),
                                (HsimVec3){HULL_REACH_M, height, HULL_REACH_M});
    return surface_has_ground_in(surface, &swept);
}

static void move_alone(const Bike *bike, Path *path, const Surface *surface, float dt)
{
    path->velocity = starting_velocity(bike);
    path->free_travel = vec_scale(path->velocity, dt);
    path->end = vec_add(bike->pose.position, path->free_travel);
    path->leeway = FIRST_LEEWAY_M;
    path->impact.speed = 0.0f;
    if (vec_within(path->end, HSIM_WORLD_LIMIT_M) && !passes_near_ground(bike, path->end, surface))
        return;
    Hull hull = hull_of(bike);
    hsim_huddle_move(&(Huddle){.hulls = &hull, .hull_count = 1}, surface, dt);
    follow_hull(path, &hull);
}

static Huddle form_huddle(const BikePool *pool, const ContactSolver *solver, uint32_t index,
                          Pair *pairs)
{
    const uint32_t start = solver->lineup.starts[index];
    const uint8_t *bikes = &solver->lineup.bikes[start];
    const uint32_t count = solver->lineup.starts[index + 1] - start;
    Hull *hulls = &solver->hulls[start];
    for (uint32_t i = 0; i < count; i++)
        hulls[i] = hull_of(pool_bike(pool, bikes[i]));
    return (Huddle){hulls, count, pairs,
                    hsim_search_list_pairs(solver->search, bikes, count, pairs)};
}

/* Returns whether any bike has outrun its leeway, and so may have come near others. */
static bool move_together(const BikePool *pool, ContactSolver *solver, const Surface *surface)
{
    const Lineup *lineup = &solver->lineup;
    hsim_search_line_up(solver->search, pool, &solver->lineup);
    Pair *pairs = solver->pairs;
    for (uint32_t i = 0; i < lineup->huddle_count; i++) {
        solver->huddles[i] = form_huddle(pool, solver, i, pairs);
        hsim_huddle_move(&solver->huddles[i], surface, pool->dt);
        pairs += solver->huddles[i].pair_count;
    }
    bool outrun = false;
    for (uint32_t i = 0; i < lineup->starts[lineup->huddle_count]; i++)
        outrun |= follow_hull(&solver->paths[lineup->bikes[i]], &solver->hulls[i]);
    return outrun;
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

static void log_huddle(const BikePool *pool, const Huddle *huddle)
{
    for (uint32_t i = 0; i < huddle->pair_count; i++) {
        const Pair *pair = &huddle->pairs[i];
        log_impact(pool, &pair->impact, huddle->hulls[pair->a].bike->id,
                   huddle->hulls[pair->b].bike->id);
    }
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

static void arrive(const BikePool *pool, Bike *bike, const Path *path)
{
    bike->pose.position = path->end;
    bike->motion.velocity = path->velocity;
    log_impact(pool, &path->impact, bike->id, 0);
    if (vec_within(path->end, HSIM_WORLD_LIMIT_M - LIMIT_RELEASE_M))
        bike_set_flag(bike, BIKE_AT_LIMIT, false);
    else
        stop_at_limit(pool, bike);
}

void hsim_bikes_move(const BikePool *pool, ContactSolver *solver, const Surface *surface,
                     bool bike_contacts)
{
    const uint32_t count = pool->live.count;
    for (uint32_t i = 0; i < count; i++)
        move_alone(pool_bike(pool, i), &solver->paths[i], surface, pool->dt);

    solver->lineup.huddle_count = 0;
    if (bike_contacts && count > 1) {
        hsim_search_begin(solver->search);
        for (bool again = true; again;)
            again = hsim_search_link(solver->search, pool, solver->paths) &&
                    move_together(pool, solver, surface);
    }

    for (uint32_t i = 0; i < count; i++)
        arrive(pool, pool_bike(pool, i), &solver->paths[i]);
    for (uint32_t i = 0; i < solver->lineup.huddle_count; i++)
        log_huddle(pool, &solver->huddles[i]);
}
