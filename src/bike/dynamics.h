/* The forces of the ride model, which act on a vector of bikes at a time. */
#ifndef HSIM_BIKE_DYNAMICS_H
#define HSIM_BIKE_DYNAMICS_H

#include "base/simd.h"
#include "bike/ride.h"

/* Above this many hover heights the spring lets go, so that it does not pull a jump down. */
#define GROUNDED_HOVER_HEIGHTS 1.6f

/* What the forces need to know about one bike, beside its state. */
typedef struct RideInput {
    Intent intent;
    float altitude; /* The gap, as a share of that at which the bike is airborne. */
    float forward_speed;
    float boost;
    float lateral_drag;
    float drift_steer; /* The lock that a drift turns with by itself; 0 when not drifting. */
} RideInput;

typedef struct DynamicsKernels {
    /* Applies them to `count` live bikes from `first` on. Their queries and inputs start at index
     * 0. */
    void (*apply)(const BikePool *pool, uint32_t first, uint32_t count, const ProbeQuery *queries,
                  const RideInput *inputs);
    /* Fills the query of each of the `count` bikes in `slots`. */
    void (*make_queries)(Bike *bikes, const uint8_t *slots, uint32_t count, ProbeQuery *queries);
} DynamicsKernels;

DECLARE_KERNELS(DynamicsKernels, hsim_dynamics_kernels, dynamics_kernels)

#endif
