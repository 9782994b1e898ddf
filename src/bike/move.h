/* Moving every bike by its velocity, against the ground and each other. */
#ifndef HSIM_BIKE_MOVE_H
#define HSIM_BIKE_MOVE_H

#include "bike/bike.h"
#include "collision/solver.h"

/* Changes each bike's position, velocity and yaw rate, leaves them within their limits, and logs
 * contacts and arrivals at the world's limit. The ride model has already set this tick's attitude.
 */
void hsim_bikes_move(const BikePool *pool, ContactSolver *solver, const Surface *surface,
                     bool bike_contacts);

#endif
