/* The sampler, for heights alone. */
#define DUAL_PARTS 1

/* gcc would move each temporary to its one use, and so undo the interleaving of independent work.
 * Before version 12, this pragma also discards options of the command line. */
#if !defined(__clang__) && __GNUC__ >= 12
#pragma GCC optimize("no-tree-ter")
#endif

#include "water/sample_sea.h"
#include "water/wakes/cull.h"

const SamplerKernels KERNEL_NAME(hsim_height_kernels) = {sample_sea, sum_wakes, apply_wakes};
