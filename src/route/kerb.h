/* A kerb is a step up that a route may take, but that can stop a bike which meets it slowly or at a
 * slant. The side of a ramp is the usual one. */
#ifndef HSIM_ROUTE_KERB_H
#define HSIM_ROUTE_KERB_H

#include "surface/land.h"

/* Whether the floor rises by a kerb, rather than a slope, between two places a few metres apart. */
bool hsim_kerb_between(const Land *land, HsimVec3 from, HsimVec3 to);

/* As hsim_land_sweep(), but a kerb is a wall. */
LandSweep hsim_sweep_to_kerb(const Land *land, HsimVec3 from, HsimVec3 to, bool over_edges);

#endif
