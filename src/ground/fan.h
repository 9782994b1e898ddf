/* Level rays that leave one point, which are quicker to cast together than one by one. */
#ifndef HSIM_GROUND_FAN_H
#define HSIM_GROUND_FAN_H

#include "base/simd.h"
#include "ground/ground.h"

#define FAN_RAYS 8

/* Headings are of unit length. A ray that is not in use is all zero. */
typedef struct RayFan {
    HsimVec3 origin;
    float heading_x[FAN_RAYS], heading_z[FAN_RAYS];
    float lengths[FAN_RAYS];
    Box box; /* A cast sets this. It holds every ray at its first length. */
} RayFan;

typedef struct FanKernels {
    /* Shortens each ray to the first ground along it. */
    void (*cast)(const Ground *ground, RayFan *fans, size_t count);
} FanKernels;

DECLARE_KERNELS(FanKernels, hsim_fan_kernels, fan_kernels)

#endif
