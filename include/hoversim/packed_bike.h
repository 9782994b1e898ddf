/* One bike over a network: a server packs each bike, and its clients correct their own copies. */
#ifndef HOVERSIM_PACKED_BIKE_H
#define HOVERSIM_PACKED_BIKE_H

#include "base.h"

HSIM_BEGIN_DECLS

/** The parts of a bike that change from tick to tick: its motion, boosts, intent and race progress,
 * and the race's clock. The bytes are the same on every platform. Each packed bike is complete in
 * itself, so it does no harm to lose one.
 *
 * Race times are exact, and positions are rounded to a millimetre. It holds no id and no tick, and
 * nothing that only a host changes, such as stats, moves and auto-play. */
typedef struct HsimPackedBike {
    uint8_t bytes[96];
} HsimPackedBike;

/* ---- Play over a network ---- */

/** Packs a bike's motion and race progress into 96 bytes, for a server to send to its clients. */
HSIM_API HsimStatus hsim_bike_pack(const HsimWorld *world, HsimBikeId bike, HsimPackedBike *packed);

/** Corrects a client's bike to match one that a server packed. Both worlds must have the same track
 * and tick rate. The waves depend on the tick, so for the best prediction apply it at the tick at
 * which it was packed.
 *
 * After a correction of up to 5 m, the blended pose still starts where it did, and the wake
 * continues. A longer correction, or a rescue, is a teleport, so nothing is drawn between the two
 * places.
 *
 * The bike enters the race, leaves it, finishes or restarts as the packed one has. The race's
 * phase, its clock and the lap's weather are updated to match. None of that raises an event.
 *
 * The bytes need not be trusted: they are either refused or safe to simulate.
 *
 * @return HSIM_ERROR_VERSION if another behaviour version packed it; HSIM_ERROR_MISMATCH if it does
 *         not fit this world's track, tick rate or race; HSIM_ERROR_BAD_ARGUMENT if it holds a
 *         value that no bike can have.
 */
HSIM_API HsimStatus hsim_bike_correct(HsimWorld *world, HsimBikeId bike,
                                      const HsimPackedBike *packed, HsimError *error);

HSIM_END_DECLS

#endif
