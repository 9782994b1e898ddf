/* The way round a course, through every gate: what the AI follows and progress is measured along.
 */
#ifndef HSIM_TRACK_ROUTE_H
#define HSIM_TRACK_ROUTE_H

#include "ground/ground.h"
#include "track/course.h"

typedef struct Route Route;

/* A course with no gates gives an empty route. */
Route *hsim_route_create(const Course *course, const Ground *ground, float sea_level,
                         const HsimAllocator *allocator, HsimError *error);
void hsim_route_destroy(Route *route, const HsimAllocator *allocator);
float hsim_route_length(const Route *route);

#endif
