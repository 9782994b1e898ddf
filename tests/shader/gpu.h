/* Runs the water shader with no window, on whatever EGL finds: Mesa, or a real GPU. */
#ifndef HSIM_TESTS_GPU_H
#define HSIM_TESTS_GPU_H

#include "support/support.h"

/* What hsim_water_sample() returns. */
typedef struct GpuSample {
    HsimVec3 normal;
    float height;
} GpuSample;

typedef struct GpuJob {
    const char *shader_path;
    const char *preamble; /* The version, and any definitions. */
    const HsimWorld *world;
    float blend;
    HsimGrid grid;
    bool host_binds; /* For a version in which a shader cannot name its bindings. */
} GpuJob;

/* Skips the test if there is no driver for OpenGL ES 3.2. */
void gpu_start(void);
/* The same with desktop OpenGL 3.3, in its core profile. */
void gpu_start_desktop(void);
/* Samples the grid, into [row * columns + column]. */
void gpu_sample(const GpuJob *job, GpuSample *samples);

#endif
