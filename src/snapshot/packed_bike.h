/* The bytes of an HsimPackedBike. */
#ifndef HSIM_SNAPSHOT_PACKED_BIKE_H
#define HSIM_SNAPSHOT_PACKED_BIKE_H

#include "ai/driver.h"

/* A bike's rows of the state, and the world's clocks that its race depends on. A packed bike holds
 * those of these members that ticks change. */
typedef struct BikeRows {
    Bike bike;
    Racer racer;
    Driver driver;
    Race race;
    uint32_t weather_ticks_left;
} BikeRows;

extern const FieldTable hsim_bike_rows_fields;

/* In both, `def` is that of the world, and the caller has switched the floating-point mode. */

HsimPackedBike hsim_rows_pack(const BikeRows *rows, const HsimWorldDef *def);

/* Overwrites the members of `rows` that `packed` holds, and checks that all are in range. On an
 * error, `rows` is spoilt. */
HsimStatus hsim_rows_unpack(BikeRows *rows, const HsimWorldDef *def, const HsimPackedBike *packed,
                            HsimError *error);

#endif
