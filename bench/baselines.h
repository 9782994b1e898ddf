/* The water's baselines: the tests' reference, compiled plainly and with -ffast-math. */
#ifndef HSIM_BENCH_BASELINES_H
#define HSIM_BENCH_BASELINES_H

#include "scene.h"

Work plain_heights, fastmath_heights, fastmath_footprints;

/* The height of probe `index`, after fastmath_footprints(). */
float ref_probe(const BenchScene *scene, size_t index);

#endif
