/* A sea without waves, and many points at which to read its wakes. */
#ifndef HSIM_TESTS_WATER_WAKE_FIXTURE_H
#define HSIM_TESTS_WATER_WAKE_FIXTURE_H

#include "water/water_fixture.h"

WaterFixture flat_sea_on(HsimSimd simd);
WaterFixture flat_sea(void);

enum {
    POINTS = 1503
};

typedef struct WaterReadings {
    float x[POINTS], z[POINTS];
    int32_t owner[POINTS];
    float height[POINTS], slope_x[POINTS], slope_z[POINTS], rate[POINTS];
} WaterReadings;

/* Gives the points random owners, and places within `reach` of (x, z + 25). */
void scatter(WaterReadings *readings, float x, float z, float reach);
/* Samples the points `run` at a time. */
void read_in_runs(WaterReadings *r, const WaterFixture *fixture, size_t run, bool slopes);

#endif
