/* Reading the route: the way from the grid through every gate, which a track plans when it is made.
 * The AI follows it, and HsimRaceProgress.distance is measured along it. */
#ifndef HOVERSIM_ROUTE_H
#define HOVERSIM_ROUTE_H

#include "base.h"
#include "bike.h"
#include "track.h"

HSIM_BEGIN_DECLS

/** The route at one distance along it. */
typedef struct HsimRouteSample {
    HsimVec3 position;  /**< on the ground, or on the sea at its mean level */
    HsimVec3 direction; /**< level, and of unit length */
    float curvature;    /**< rad of yaw gained in each metre: positive toward starboard */
    /** How far in m a bike's centre may stray to each side, up to 9, and still keep off walls and
     * edges and pass the next gate. Their sum is the route's width. */
    float port_width, starboard_width;
    uint32_t next_gate; /**< the gate ahead, or the last gate if an open route has ended */
    bool gap;           /**< the route jumps a gap here, and `position` is in the air */
    bool blocked;       /**< no path was found here, and the track has a notice of that */
    uint32_t reserved[4];
} HsimRouteSample;

/** Where a position lies, as seen from the route. */
typedef struct HsimRouteLocation {
    double distance; /**< m from gate 0 within the lap; negative between the grid and gate 0 */
    float offset;    /**< m to starboard of the route */
    float height;    /**< m above it */
} HsimRouteLocation;

/* ---- Follow the route ---- */

/** Gets the route's position, direction and width at a distance along it. `distance` is in metres
 * from gate 0. A loop repeats, so HsimRaceProgress.distance plus a look-ahead works on any lap. A
 * negative distance lies between the grid and gate 0. A distance beyond either end gives that end.
 *
 * @return HSIM_ERROR_BAD_TRACK if the track has no gates.
 */
HSIM_API HsimStatus hsim_route_sample(const HsimTrack *track, double distance,
                                      HsimRouteSample *sample);

/** Finds the point of the route that is nearest to a position. `position` must be within
 * HSIM_WORLD_LIMIT_M. The search covers the route from gate 0 on, and ignores walls.
 *
 * @return HSIM_ERROR_BAD_TRACK if the track has no gates.
 */
HSIM_API HsimStatus hsim_route_locate(const HsimTrack *track, HsimVec3 position,
                                      HsimRouteLocation *location);

/** Finds where a bike is along the route, and how far it is to the side. It uses the part of the
 * route that the bike has really reached, even where another part is nearer. The bike need not be
 * racing.
 *
 * @return HSIM_ERROR_BAD_TRACK if the track has no gates.
 */
HSIM_API HsimStatus hsim_route_locate_bike(const HsimWorld *world, HsimBikeId bike,
                                           HsimRouteLocation *location);

HSIM_END_DECLS

#endif
