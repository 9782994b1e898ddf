/* Two ways to hold a sea for a test: in a world, and bare, where a test lays the marks itself. */
#ifndef HSIM_TESTS_WATER_BASIN_H
#define HSIM_TESTS_WATER_BASIN_H

#include "support/support.h"

#include "reference/reference.h"
#include "water/water.h"

#define TICKS_PER_S 60
#define MILLIMETRE 1e-3
#define BASIN_TRAILS 20

/* Triangles, three corners each. */
typedef struct Coast {
    const HsimVec3 *corners;
    uint32_t triangle_count;
} Coast;

/* A beach that falls from a waterline at x = 0 and ends 6 m down, a cliff-sided rock and an arch.
 */
extern const Coast BEACH;

/* Every feature at once, all within 100 m of the origin. */
HsimSeaDef busy_sea(void);

/* `coast` may be NULL. */
HsimTrack *sea_track(const HsimSeaDef *sea, const Coast *coast);
HsimWorld *world_at(const HsimTrack *track, uint64_t tick);
HsimWaterSample water_at(const HsimWorld *world, float x, float z);
double degrees_between(HsimVec3 normal, const RefSample *wanted);

typedef struct Basin {
    Sea *sea;
    Water *water;
    uint64_t tick;
    Weather weather;
    Splashes splashes;
    Trail trails[BASIN_TRAILS];
} Basin;

Basin basin_open(const HsimSeaDef *sea, const Coast *coast, HsimSimd simd);
void basin_close(Basin *basin);
/* Moves the clock on, and ages the weather and the rings. */
void basin_tick(Basin *basin);
/* Derives the water from the basin as it stands. */
void basin_refresh(Basin *basin);
/* Ages a trail and feeds it from a hull that presses with `weight`, heading along X. */
void basin_feed(Basin *basin, uint32_t slot, float x, float z, float weight, float speed);
void basin_sample(const Basin *basin, const WaterPoints *points);
float basin_height(const Basin *basin, float x, float z, int32_t owner);

#endif
