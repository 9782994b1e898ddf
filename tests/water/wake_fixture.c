#include "water/wake_fixture.h"

WaterFixture flat_sea_on(HsimSimd simd)
{
    HsimSeaDef sea = hsim_sea_def();
    sea.wave_count = 0;
    return water_fixture_open(&sea, NULL, simd);
}

WaterFixture flat_sea(void)
{
    return flat_sea_on(HSIM_SIMD_WIDEST);
}

void scatter(WaterReadings *readings, float x, float z, float reach)
{
    Random random = {.seed = 3};
    for (int i = 0; i < POINTS; i++) {
        readings->x[i] = x + random_between(&random, -reach, reach);
        readings->z[i] = z + random_between(&random, -reach, reach) + 25;
        readings->owner[i] = (int32_t)random_below(&random, FIXTURE_TRAILS + 1) - 1;
    }
}

void read_in_runs(WaterReadings *r, const WaterFixture *fixture, size_t run, bool slopes)
{
    for (size_t i = 0; i < POINTS; i += run) {
        const WaterPoints points = {
            .count = run < POINTS - i ? run : POINTS - i,
            .x = r->x + i,
            .z = r->z + i,
            .owner = r->owner + i,
            .height = r->height + i,
            .slope_x = slopes ? r->slope_x + i : NULL,
            .slope_z = slopes ? r->slope_z + i : NULL,
            .rate = slopes ? r->rate + i : NULL,
        };
        water_fixture_sample(fixture, &points);
    }
}
