/* Judging a route by rays alone, with none of the planner's own tests of the ground. */
#ifndef HSIM_TESTS_ROUTE_ROUTE_CHECKS_H
#define HSIM_TESTS_ROUTE_ROUTE_CHECKS_H

#include "support/support.h"

/* The first notice of a blocked leg that contains `part`, or NULL. */
const char *blocked_notice(const HsimTrack *track, const char *part);

/* Whether a hull's centre can follow the lap from gate 0 and pass through nothing. */
bool route_is_clear_of_walls(const HsimTrack *track);

/* A track from tests/route/cases. */
HsimTrack *load_route_case(const char *name);

/* A slab with nothing under it, whose top runs from `from` to `to`. */
HsimProp road_between(HsimVec3 from, HsimVec3 to, float width);

#endif
