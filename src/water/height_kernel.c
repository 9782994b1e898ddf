/* The sampler, for heights alone. */
#define DUAL_PARTS 1

#include "math/keep_order.h"
#include "water/sample_sea.h"
#include "water/wakes/cull.h"

const SamplerKernels KERNEL_NAME(hsim_height_kernels) = {sample_sea, sum_wakes, apply_wakes};
