#include "base/simd.h"

const ExactKernels KERNEL_NAME(hsim_exact_kernels) = {compiler_fuses};
