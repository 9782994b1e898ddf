/* One bike over a network: a server packs each bike, and its clients correct their own copies. */
#ifndef HOVERSIM_PACKED_BIKE_H
#define HOVERSIM_PACKED_BIKE_H

#include "base.h"

HSIM_BEGIN_DECLS

/** What ticks change in a bike: its motion, boosts, intent and race progress, with the race's
 * clock. The bytes are the same on every platform, and stand alone, so any may be lost.
 *
 * Race times are exact, and positions are rounded to a millimetre. It holds no id and no tick, and
 * nothing that only a host changes, such as stats, moves and auto-play. */
typedef struct HsimPackedBike {
    uint8_t bytes[96];
} HsimPackedBike;

/** Packs a bike as it is at this tick. */
HSIM_API HsimStatus hsim_bike_pack(const HsimWorld *world, HsimBikeId bike, HsimPackedBike *packed);

/** Makes a bike match one that was packed in a world with the same track and tick rate. The waves
 * follow the tick, so for the best prediction apply it at the tick at which it was packed.
 *
 * After a correction of up to 5 m, the blend still starts where it did and the wake carries on. A
 * longer one, or a rescue, is a teleport: nothing is drawn between the two places.
 *
 * The bike enters the race, leaves it, finishes or rides again as the packed one has, and the
 * race's phase, its clock and the lap's weather follow. No event is raised for any of that.
 *
 * Any bytes at all are either refused or safe to step.
 *
 * @return HSIM_ERROR_VERSION if another behaviour version packed it; HSIM_ERROR_MISMATCH if it does
 *         not fit this world's track, tick rate or race; HSIM_ERROR_BAD_ARGUMENT if it holds a
 *         value that no bike can have.
 */
HSIM_API HsimStatus hsim_bike_correct(HsimWorld *world, HsimBikeId bike,
                                      const HsimPackedBike *packed, HsimError *error);

HSIM_END_DECLS

#endif
