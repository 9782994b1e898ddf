/* The library's own height kernel, compiled from constants in which wakes are capped far lower.
 * Their include guard keeps the real ones out. */
#include "altered_constants.h"

#define KERNEL_UNIT altered
#define LANE_COUNT 1
#include "water/height_kernel.c" /* NOLINT(bugprone-suspicious-include) */
