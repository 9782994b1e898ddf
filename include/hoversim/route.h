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
    /** m that a bike's centre may stray to each side, up to 9, and still keep off walls and edges
     * and make the next gate. Their sum is the route's width. */
    float port_width, starboard_width;
    uint32_t next_gate; /**< the gate that lies ahead, or past an open route's finish the last */
    bool gap;           /**< it is jumped here, and `position` is in the air */
    bool blocked;       /**< no way was found here, as a notice of the track says */
} HsimRouteSample;

/** Where a position lies, as seen from the route. */
typedef struct HsimRouteLocation {
    double distance; /**< m from gate 0 within the lap; negative between the grid and gate 0 */
    float offset;    /**< m to starboard of the route */
    float height;    /**< m above it */
} HsimRouteLocation;

/** Reads the route `distance` metres from gate 0. A loop repeats, so HsimRaceProgress.distance plus
 * a look-ahead serves on any lap. A negative distance lies on the run from the grid. A distance
 * beyond either end gives that end.
 *
 * @return HSIM_ERROR_BAD_TRACK if the track has no gates.
 */
HSIM_API HsimStatus hsim_route_sample(const HsimTrack *track, double distance,
                                      HsimRouteSample *sample);

/** Finds the point of the route that is nearest to `position`, which must be within the world's
 * limit. It looks from gate 0 on, and takes no notice of walls.
 *
 * @return HSIM_ERROR_BAD_TRACK if the track has no gates.
 */
HSIM_API HsimStatus hsim_route_locate(const HsimTrack *track, HsimVec3 position,
                                      HsimRouteLocation *location);

/** Locates a bike beside the part of the route that it has really reached, even where another part
 * is nearer. The bike need not be racing.
 *
 * @return HSIM_ERROR_BAD_TRACK if the track has no gates.
 */
HSIM_API HsimStatus hsim_route_locate_bike(const HsimWorld *world, HsimBikeId bike,
                                           HsimRouteLocation *location);

HSIM_END_DECLS

#endif
