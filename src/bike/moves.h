/* The optional moves that a bike's def switches on: the kick, the tuck, tricks and the inward
 * drift. */
#ifndef HSIM_BIKE_MOVES_H
#define HSIM_BIKE_MOVES_H

#include "bike/boost.h"
#include "bike/dynamics.h"

/* Runs the bike's moves, after its boost has been updated. They change its velocity and `input`.
 * `flags_before` are its BikeFlags before that update. */
void hsim_bike_run_moves(const BikeTick *tick, uint32_t flags_before, RideInput *input);

#endif
