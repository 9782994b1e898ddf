/* Finding a path between two places by A*, on as many levels as the ground has. */
#ifndef HSIM_ROUTE_ASTAR_H
#define HSIM_ROUTE_ASTAR_H

#include "route/pathfinder.h"

/* Fails only for want of memory. */
HsimStatus hsim_find_path(Pathfinder *finder, const PathQuery *query, HsimError *error);

#endif
