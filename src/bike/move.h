/* Moving every bike by its velocity, against the ground and each other. */
#ifndef HSIM_BIKE_MOVE_H
#define HSIM_BIKE_MOVE_H

#include "bike/bike.h"

/* Scratch for up to `max_bikes` bikes. It carries nothing from one tick to the next that could
 * change a result. */
typedef struct ContactSolver ContactSolver;

ContactSolver *hsim_solver_create(uint32_t max_bikes, const HsimAllocator *allocator,
                                  HsimError *error);
void hsim_solver_destroy(ContactSolver *solver, const HsimAllocator *allocator);

/* Changes each bike's position and velocity, leaves both within their limits, and logs contacts
 * and arrivals at the world's limit. The ride model has already set this tick's attitude. */
void hsim_bikes_move(const BikePool *pool, ContactSolver *solver, const Surface *surface,
                     bool bike_contacts);

#endif
