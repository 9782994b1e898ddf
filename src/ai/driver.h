/* The AI. aim_lanes.h is its eyes, driver_kernel.c its hands, and tactics.c its memory. */
#ifndef HSIM_AI_DRIVER_H
#define HSIM_AI_DRIVER_H

#include "base/simd.h"
#include "race/rules.h"

/* No target is taken to be nearer than this. */
#define MIN_LOOK_AHEAD_M 5.0f
/* It steers to pass no nearer than this to another bike. */
#define PASSING_GAP_M 3.2f

/* Bikes that go through a kernel together. */
typedef struct Crew {
    uint32_t slots[MAX_LANES];
    uint32_t count;
} Crew;

/* Each reads and writes one item for each of the crew. */
typedef struct DriverKernels {
    /* What the AI would do at a level: a pure function of the state before the tick. */
    void (*drive)(const RaceContext *context, const Crew *crew, const HsimAiLevel *levels,
                  Intent *intents);
} DriverKernels;

typedef struct TrafficKernels {
    /* m to starboard that a bike which is bound along `way` must move to pass the others. */
    void (*dodge)(const BikePool *pool, const Crew *crew, const Vec2 *ways, float *shifts);
} TrafficKernels;

DECLARE_KERNELS(DriverKernels, hsim_driver_kernels, driver_kernels)
DECLARE_KERNELS(TrafficKernels, hsim_traffic_kernels, traffic_kernels)

#endif
