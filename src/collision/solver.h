/* The contact solver: it moves bodies by their velocities, against the ground and each other. */
#ifndef HSIM_COLLISION_SOLVER_H
#define HSIM_COLLISION_SOLVER_H

#include "collision/body.h"
#include "surface/surface.h"

/* Scratch memory. It carries nothing from one move to the next that could change a result. */
typedef struct ContactSolver ContactSolver;

/* The arrays belong to the solver, and last until its next move. */
typedef struct SolverResult {
    const BodyMove *moves; /* One for each body. */
    const BodyPair *pairs; /* A pair that did not touch has no impact. */
    uint32_t pair_count;
} SolverResult;

ContactSolver *hsim_solver_create(uint32_t max_bodies, const HsimAllocator *allocator,
                                  HsimError *error);
void hsim_solver_destroy(ContactSolver *solver, const HsimAllocator *allocator);

/* Whether a hull surely meets neither the ground nor the world's limit. If it also meets no other
 * body, it needs no solver. */
static inline bool way_is_clear(const Surface *surface, HsimVec3 start, float pitch,
                                HsimVec3 travel)
{
    const HsimVec3 end = vec_add(start, travel);
    if (!is_clear_of_limit(end))
        return false;
    if (!surface->has_ground)
        return true;
    /* The angle is an upper bound on its sine. */
    const float height = HULL_RADIUS_M + HULL_HALF_LENGTH_M * min_f(fabsf(pitch), 1.0f);
    const Box swept =
        box_widen(box_between(start, end), (HsimVec3){HULL_REACH_M, height, HULL_REACH_M});
    return !surface_has_ground_in(surface, &swept);
}

/* Room for `max_bodies` bodies, which the caller fills before each move. */
Body *hsim_solver_bodies(ContactSolver *solver);

/* Moves the first `count` bodies for `dt` seconds, keeping positions and velocities within the
 * world's limits. Without `body_contacts` they collide only with the ground. */
SolverResult hsim_solver_move(ContactSolver *solver, uint32_t count, const Surface *surface,
                              float dt, bool body_contacts);

#endif
