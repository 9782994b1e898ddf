/* The AI. aim.c is its eyes, driver_kernel.c its hands, and tactics.c its memory. */
#ifndef HSIM_RACE_DRIVER_H
#define HSIM_RACE_DRIVER_H

#include "base/simd.h"
#include "race/rules.h"

/* No target is taken to be nearer than this. */
#define MIN_LOOK_AHEAD_M 5.0f
/* It steers to pass no nearer than this to another bike. */
#define PASSING_GAP_M 3.2f

/* The point that a bike should chase, and what lies on the way. */
typedef struct Aim {
    HsimVec3 target;
    float radius;   /* m: of the bend to be ready for. */
    uint32_t roomy; /* Whether the bike can afford to weave. */
} Aim;

/* For a bike that would like its target `reach` metres ahead. */
void hsim_take_aim(const Contest *contest, uint32_t slot, float reach, Aim *aim);

typedef enum Manner {
    MANNER_BACKING = 1 << 0,
    MANNER_TRICKS = 1 << 1, /* It boosts and shapes its jumps. */
    MANNER_DRIFTS = 1 << 2
} Manner;

/* What a driver has decided before it touches the controls. */
typedef struct Resolve {
    Aim aim;
    float speed, reach; /* The bike's, and the farthest that its target may be. */
    float pace;         /* m/s that it is content with. */
    float cornering;    /* The share of full lock that it plans bends on. */
    uint32_t manner;
    uint32_t drift_tier; /* That the bike has earned so far. */
} Resolve;

/* The slots of bikes that go through a kernel together. */
typedef struct Crew {
    uint32_t slots[MAX_LANES];
    uint32_t count;
} Crew;

/* Each reads and writes one item for each of the crew. */
typedef struct DriverKernels {
    /* The intent that carries out a resolve. */
    void (*act)(const Fleet *fleet, const Crew *crew, const Resolve *resolves, Intent *intents);
} DriverKernels;

typedef struct TrafficKernels {
    /* m to starboard that a bike which is bound along `way` must move to pass the others. */
    void (*dodge)(const Fleet *fleet, const Crew *crew, const Flat *ways, float *shifts);
} TrafficKernels;

DECLARE_KERNELS(DriverKernels, hsim_driver_kernels, driver_kernels)
DECLARE_KERNELS(TrafficKernels, hsim_traffic_kernels, traffic_kernels)

#endif
