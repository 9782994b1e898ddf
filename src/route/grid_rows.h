/* Laying the rows of the starting grid along the road behind the start. */
#ifndef HSIM_ROUTE_GRID_ROWS_H
#define HSIM_ROUTE_GRID_ROWS_H

#include "base/memory.h"
#include "route/route.h"

/* The road is followed in steps of this share of the distance between rows. */
#define STEPS_PER_ROW 4u

typedef struct RoadPoint {
    HsimVec3 place;
    Vec2 forward; /* Toward the start. */
} RoadPoint;

/* Appends a RoadPoint for the start, and one for each step back along the road, until it ends or
 * its rows would hold HSIM_MAX_BIKES. */
HsimStatus hsim_trace_grid_road(const Course *course, const Land *land, Buffer *road,
                                HsimError *error);

/* The row across the road at `point`, with no stretch yet. */
GridRow hsim_measure_grid_row(const Land *land, RoadPoint point);

#endif
