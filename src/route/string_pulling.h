/* Turning a path along the lattice into a few straight runs. */
#ifndef HSIM_ROUTE_STRING_PULLING_H
#define HSIM_ROUTE_STRING_PULLING_H

#include "route/pathfinder.h"

/* Removes each corner of the finder's path that a straight run can pass by, and moves the sharp
 * ones away from their obstacles. Returns whether the result crosses no barrier. */
bool hsim_path_simplify(Pathfinder *finder, const PathQuery *query);

#endif
