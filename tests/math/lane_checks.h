/* lane_checks.c is compiled once for each vector unit, as a kernel is. */
#ifndef HSIM_TESTS_MATH_LANE_CHECKS_H
#define HSIM_TESTS_MATH_LANE_CHECKS_H

#include "support/support.h"

#include "base/simd.h"

#define LANE_TRIALS 4096
#define DUAL_RESULTS 4

typedef struct LaneChecks {
    void (*scalar_twins)(void);
    void (*accuracy)(void);
    void (*partial_vectors)(void);
    void (*shuffles)(void);
    void (*derivatives)(void);
    /* A formula that uses every operation on duals, with its derivatives, at seeded points. */
    void (*dual_formula)(float results[DUAL_RESULTS][LANE_TRIALS]);
} LaneChecks;

DECLARE_KERNELS(LaneChecks, lane_checks, lane_checks_for)

#endif
