/* The reference as the benchmark times it: a bank and its wakes, with no other feature. */
#ifndef HSIM_TESTS_REFERENCE_BASELINE_H
#define HSIM_TESTS_REFERENCE_BASELINE_H

#include "reference.h"

/* All that can be worked out once a tick. Release it with free(). */
typedef struct BaselineWater BaselineWater;

typedef struct Baseline {
    BaselineWater *(*create)(const RefSea *sea);
    void (*heights)(const BaselineWater *water, const float *x, const float *z, float *heights,
                    size_t count);
    /* Query i is of the bike that laid trail i. */
    void (*footprints)(const BaselineWater *water, const HsimFootprintQuery *queries,
                       RefFootprint *footprints, size_t count);
} Baseline;

/* baseline.c defines one or the other, as it is compiled. */
extern const Baseline plain_baseline, fastmath_baseline;

#endif
