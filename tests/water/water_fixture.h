/* Two ways to hold a sea for a test: in a world, and bare, where a test lays the marks itself. */
#ifndef HSIM_TESTS_WATER_WATER_FIXTURE_H
#define HSIM_TESTS_WATER_WATER_FIXTURE_H

#include "support/support.h"

#include "reference/reference.h"
#include "water/water.h"

#define TICKS_PER_S 60
#define MILLIMETRE 1e-3
#define FIXTURE_TRAILS 20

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

/* A path of straights, bends, donuts and jumps, which change at random. */
typedef struct RandomPath {
    float x, z, yaw;
    float stride, turn; /* m and radians a tick. */
    bool in_air;
    uint32_t ticks_left; /* Until the next change. */
} RandomPath;

/* It starts within 15 m of (x, z). */
RandomPath random_path(Random *random, float x, float z);
void random_path_step(RandomPath *path, Random *random);

typedef struct WaterFixture {
    Sea *sea;
    Water *water;
    uint64_t tick;
    Weather weather;
    Splashes splashes;
    Trail trails[FIXTURE_TRAILS];
    SlotList slots;
} WaterFixture;

WaterFixture water_fixture_open(const HsimSeaDef *sea, const Coast *coast, HsimSimd simd);
void water_fixture_close(WaterFixture *fixture);
/* Moves the clock on, and ages the weather and the rings. */
void water_fixture_tick(WaterFixture *fixture);
/* Derives the water from the fixture as it stands. */
void water_fixture_refresh(WaterFixture *fixture);
/* Ages a trail and feeds it from a hull that presses with `weight`, heading along X. */
void water_fixture_feed(WaterFixture *fixture, uint32_t slot, float x, float z, float weight,
                        float speed);
void water_fixture_sample(const WaterFixture *fixture, const WaterPoints *points);
float water_fixture_height(const WaterFixture *fixture, float x, float z, int32_t owner);

#endif
