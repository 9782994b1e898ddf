/* Each body is first moved as if it were alone. Those whose paths may have touched are then moved
 * again from the start, as islands, and so on until the new paths add no pair. So a body's move
 * depends only on the bodies that come close to it. */
#include "collision/solver.h"

#include "base/arena.h"
#include "collision/contact.h"
#include "collision/island.h"

/* A body gets more margin than it has needed, so that most nudges call for no second move. */
#define FIRST_MARGIN_M 0.08f
#define MARGIN_GROWTH 2.0f

struct ContactSolver {
    Arena arena;
    Body *bodies;
    BodyMove *moves;
    BroadPhase broad_phase;
    IslandList islands;
    SolverBody *island_bodies; /* For one island at a time. */
    BodyPair *pairs;
    uint32_t pair_count;
};

ContactSolver *hsim_solver_create(uint32_t max_bodies, const HsimAllocator *allocator,
                                  HsimError *error)
{
    ContactSolver *solver = hsim_allocate(allocator, 1, sizeof *solver, error);
    if (!solver)
        return NULL;
    Arena *arena = &solver->arena;
    BroadPhase *phase = &solver->broad_phase;
    arena->allocator = *allocator;
    solver->bodies = hsim_arena_allocate(arena, max_bodies, sizeof(Body), error);
    solver->moves = hsim_arena_allocate(arena, max_bodies, sizeof(BodyMove), error);
    solver->island_bodies = hsim_arena_allocate(arena, max_bodies, sizeof(SolverBody), error);
    solver->pairs =
        hsim_arena_allocate(arena, max_bodies * (max_bodies - 1) / 2, sizeof(BodyPair), error);
    phase->neighbours = hsim_arena_allocate(arena, max_bodies, sizeof(BodySet), error);
    phase->half_axes = hsim_arena_allocate(arena, max_bodies, sizeof(HsimVec3), error);
    if (solver->bodies && solver->moves && solver->island_bodies && solver->pairs &&
        phase->neighbours && phase->half_axes)
        return solver;
    hsim_solver_destroy(solver, allocator);
    return NULL;
}

void hsim_solver_destroy(ContactSolver *solver, const HsimAllocator *allocator)
{
    if (!solver)
        return;
    hsim_arena_free(&solver->arena);
    hsim_release(allocator, solver);
}

Body *hsim_solver_bodies(ContactSolver *solver)
{
    return solver->bodies;
}

static SolverBody solver_body(const Body *body)
{
    return (SolverBody){.start = body,
                        .capsule = body_capsule(body),
                        .heading = sin_cos(body->yaw),
                        .velocity = body->velocity,
                        .yaw_rate = body->yaw_rate};
}

/* Returns whether the body has left its margin, which then grows. */
static bool record_move(BodyMove *move, const SolverBody *body)
{
    ASSERT(vec_within(body->capsule.centre, HSIM_WORLD_LIMIT_M));
    ASSERT(vec_within(body->velocity, HSIM_MAX_SPEED_M_S));
    move->position = body->capsule.centre;
    move->velocity = body->velocity;
    move->yaw_rate = body->yaw_rate;
    move->is_free = !body->touched && is_clear_of_limit(move->position);
    move->ground_impact = body->ground_impact;
    if (body->deviation + ROUNDING_M <= move->margin)
        return false;
    move->margin = MARGIN_GROWTH * body->deviation;
    return true;
}

static void move_alone(const Body *body, BodyMove *move, const Surface *surface, float dt)
{
    ASSERT(body->mass > 0.0f && vec_within(body->velocity, HSIM_MAX_SPEED_M_S));
    move->free_travel = vec_scale(body->velocity, dt);
    move->margin = FIRST_MARGIN_M;
    move->is_free = way_is_clear(surface, body->position, body->pitch, move->free_travel);
    if (move->is_free)
        return;
    SolverBody alone = solver_body(body);
    hsim_island_move(&(Island){.bodies = &alone, .body_count = 1}, surface, dt);
    record_move(move, &alone);
}

/* Appends the island's pairs to the solver's. Returns whether any body has left its margin. */
static bool move_island(ContactSolver *solver, const uint8_t *members, uint32_t count,
                        const Surface *surface, float dt)
{
    BodyPair *pairs = &solver->pairs[solver->pair_count];
    const Island island = {solver->island_bodies, count, pairs,
                           hsim_island_list_pairs(&solver->broad_phase, members, count, pairs)};
    for (uint32_t i = 0; i < count; i++)
        island.bodies[i] = solver_body(&solver->bodies[members[i]]);
    hsim_island_move(&island, surface, dt);

    for (BodyPair *pair = pairs; pair < pairs + island.pair_count; pair++) {
        pair->a = members[pair->a];
        pair->b = members[pair->b];
    }
    solver->pair_count += island.pair_count;
    bool left_margin = false;
    for (uint32_t i = 0; i < count; i++)
        left_margin |= record_move(&solver->moves[members[i]], &island.bodies[i]);
    return left_margin;
}

/* Returns whether any body has left its margin, and so may have come near others. */
static bool move_islands(ContactSolver *solver, const Surface *surface, float dt)
{
    IslandList *islands = &solver->islands;
    hsim_islands_find(&solver->broad_phase, solver->bodies, islands);
    solver->pair_count = 0;
    bool left_margin = false;
    for (const uint16_t *start = islands->starts; start < islands->starts + islands->count; start++)
        left_margin |= move_island(solver, &islands->bodies[*start], (uint32_t)(start[1] - *start),
                                   surface, dt);
    return left_margin;
}

SolverResult hsim_solver_move(ContactSolver *solver, uint32_t count, const Surface *surface,
                              float dt, bool body_contacts)
{
    CachedSurface room;
    surface = surface_cached(surface, &room);
    for (uint32_t i = 0; i < count; i++)
        move_alone(&solver->bodies[i], &solver->moves[i], surface, dt);

    solver->pair_count = 0;
    if (body_contacts && count > 1) {
        const BroadPhaseKernels *kernels =
            broad_phase_kernels(simd_for_count(surface->simd, count));
        broad_phase_reset(&solver->broad_phase, count);
        for (bool again = true; again;)
            again = kernels->update(&solver->broad_phase, solver->bodies, solver->moves) &&
                    move_islands(solver, surface, dt);
    }
    return (SolverResult){solver->moves, solver->pairs, solver->pair_count};
}
