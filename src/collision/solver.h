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

/* Room for `max_bodies` bodies, which the caller fills before each move. */
Body *hsim_solver_bodies(ContactSolver *solver);

/* Moves the first `count` bodies for `dt` seconds, keeping positions and velocities within the
 * world's limits. Without `body_contacts` they collide only with the ground. */
SolverResult hsim_solver_move(ContactSolver *solver, uint32_t count, const Surface *surface,
                              float dt, bool body_contacts);

#endif
