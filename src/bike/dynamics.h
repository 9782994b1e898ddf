/* The forces of the ride model, which act on a vector of bikes at a time. */
#ifndef HSIM_BIKE_DYNAMICS_H
#define HSIM_BIKE_DYNAMICS_H

#include "base/simd.h"
#include "bike/ride.h"

/* What a tick has settled about one bike before any force acts on it. */
typedef struct Effort {
    Intent intent;
    float altitude; /* The gap, as a share of that at which the bike is airborne. */
    float forward_speed;
    float boost;
} Effort;

typedef struct DynamicsKernels {
    /* For `count` bikes from the roster's `first`, whose stances and efforts start at index 0. */
    void (*apply)(const BikePool *pool, uint32_t first, uint32_t count, const ProbeQuery *queries,
                  const Effort *efforts);
} DynamicsKernels;

DECLARE_KERNELS(DynamicsKernels, hsim_dynamics_kernels, dynamics_kernels)

#endif
