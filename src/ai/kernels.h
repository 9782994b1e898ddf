/* What the files of the AI share. */
#ifndef HSIM_AI_KERNELS_H
#define HSIM_AI_KERNELS_H

#include "ai/driver.h"
#include "base/simd.h"
#include "race/rules.h"

/* The least distance from a bike to the point that it pursues. */
#define MIN_LOOK_AHEAD_M 5.0f
/* A driver steers to pass other bikes at this distance or more. */
#define PASSING_GAP_M 3.2f

/* Bikes that go through a kernel together. */
typedef struct DriverBatch {
    uint32_t slots[MAX_LANES];
    uint32_t count;
} DriverBatch;

/* In both kernels, each array has one item for each bike of the batch. */
typedef struct DriverKernels {
    /* What the AI would do at a level: a pure function of the state before the tick. */
    void (*drive)(const RaceContext *context, const Driver *drivers, const DriverBatch *batch,
                  const HsimAiLevel *levels, Intent *intents);
} DriverKernels;

typedef struct AvoidanceKernels {
    /* How far to starboard, in metres, each bike must move to pass the others, given the
     * direction of the route where it is. */
    void (*avoid)(const BikePool *pool, const DriverBatch *batch, const Vec2 *directions,
                  float *shifts);
} AvoidanceKernels;

/* Sets each driver's urgency from its bike's place in the field. */
void hsim_ai_apply_rubber_band(const RaceContext *context, Driver *drivers);

DECLARE_KERNELS(DriverKernels, hsim_driver_kernels, driver_kernels)
DECLARE_KERNELS(AvoidanceKernels, hsim_avoidance_kernels, avoidance_kernels)

#endif
