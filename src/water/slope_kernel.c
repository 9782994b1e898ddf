/* The sampler, with slopes and rates. */
#define DUAL_PARTS 4

#include "math/keep_order.h"
#include "water/sample_sea.h"
#include "water/wakes/cull.h"

const SamplerKernels KERNEL_NAME(hsim_slope_kernels) = {sample_sea, sum_wakes, apply_wakes};
