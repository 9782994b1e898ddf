/* The passes over whole arrays of actions and observations. */
#ifndef HSIM_ENV_KERNELS_H
#define HSIM_ENV_KERNELS_H

#include "base/simd.h"

typedef struct RowKernels {
    bool (*all_finite)(const float *values, size_t count);
    /* Multiplies each value by its factor, and clamps it to HSIM_SCALED_OBSERVATION_LIMIT. */
    void (*scale)(float *to, const float *from, const float *factors, size_t count);
} RowKernels;

DECLARE_KERNELS(RowKernels, hsim_row_kernels, row_kernels)

#endif
