/* Joining the start to a planned lap: the run-up, and the rows of the grid. */
#ifndef HSIM_ROUTE_START_H
#define HSIM_ROUTE_START_H

#include "route/planner.h"

typedef struct StartPlan {
    Buffer points; /* The run-up's RoutePoints, all but the one in gate 0. */
    Buffer rows;   /* Of GridRow, whose stretches count from the first of `points`. */
    uint32_t start_row;
} StartPlan;

/* `lap` is finished, and its course has a start. The caller frees the buffers, even on failure. */
HsimStatus hsim_plan_start(const Planner *lap, StartPlan *plan);

#endif
