/* The sampler, with slopes and rates. */
#define DUAL_PARTS 4

#include "water/sample_sea.h"
#include "water/wakes/sample.h"

const SamplerKernels KERNEL_NAME(hsim_slope_kernels) = {sample_sea, add_wakes};
