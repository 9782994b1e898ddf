/* Asks the processor which vector units it has. */
#ifndef HSIM_BASE_CPU_H
#define HSIM_BASE_CPU_H

#include <hoversim.h>

/* Whether the processor and the system can run `simd`, which this build has kernels for. The
 * answer may take microseconds. */
bool hsim_cpu_has(HsimSimd simd);

#endif
