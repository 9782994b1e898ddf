/* The ride model: the stages of a tick between the intents and the move. */
#ifndef HSIM_BIKE_RIDE_H
#define HSIM_BIKE_RIDE_H

#include "bike/bike.h"
#include "surface/footprint.h"

/* Query i belongs to the i-th bike. */
void hsim_bikes_place_probes(const BikePool *pool, ProbeSet *probes, const Surface *surface);
void hsim_bikes_lay_wakes(const BikePool *pool, const ProbeSet *probes, const Water *water,
                          Trail *trails);

/* Fills one bike's reading, outside a tick. */
void hsim_bike_read_footprint(Bike *bike, const Surface *surface);
/* That, and all that follows from it at once: the gap, and whether the bike is wet and grounded. */
void hsim_bike_read_surface(Bike *bike, const Surface *surface);

/* What the ride model works with, beside the bikes. */
typedef struct RideScene {
    const ProbeQuery *queries;
    const Course *course;
    const Surface *surface;
    Splashes *splashes; /* NULL if bikes leave the water alone. */
} RideScene;

/* Sets each bike's velocity and attitude from its reading and its intent. Returns whether any bike
 * splashed down. */
bool hsim_bikes_ride(const BikePool *pool, const RideScene *scene);

#endif
