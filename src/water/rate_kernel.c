/* The wakeless sampler, for heights and rates. They are all that a footprint's probes need. */
#define DUAL_PARTS 2

#include "math/keep_order.h"
#include "water/sample_sea.h"

const RateKernels KERNEL_NAME(hsim_rate_kernels) = {sample_sea};
