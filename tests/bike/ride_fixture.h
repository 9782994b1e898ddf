/* One bike on a test course, driven through the public header alone. */
#ifndef HSIM_TESTS_RIDE_FIXTURE_H
#define HSIM_TESTS_RIDE_FIXTURE_H

#include "support/support.h"

#define RACER_HOVER_M 1.2f

typedef struct ProfileVertex {
    float z, y;
} ProfileVertex;

typedef struct RideFixture {
    /* Set these, then call ride_start(). */
    HsimTrackDef track_def;
    HsimWorldDef world_def;
    HsimBikeDef bike_def;

    HsimMesh ground;
    HsimVec3 corners[120];
    HsimTrack *track;
    HsimWorld *world;
    HsimBikeId bike;
    HsimBikeState now;
    HsimBikeState before; /* A tick earlier. */
    uint32_t contacts;
} RideFixture;

/* The lowest and highest of some values, and their root mean square. */
typedef struct RunningStats {
    double low, high, squares;
    uint32_t count;
} RunningStats;

typedef struct RideTrace {
    RunningStats speed, height;
} RideTrace;

void stats_add(RunningStats *stats, double value);
double stats_rms(const RunningStats *stats);
double degrees(double radians);
float radians(double degrees);

/* A racer on flat water with no wakes, rings or shore. `state` points to the tick rate. */
RideFixture ride_on_flat_water(void **state);
/* The same with no water, and then with a plane of ground through the origin. */
RideFixture ride_on_dry_land(void **state);
RideFixture ride_on_a_slope(void **state, float slope_x, float slope_z);
void ride_use_plain_sea(RideFixture *ride);
void ride_use_tuned_sea(RideFixture *ride);
void ride_use_sine(RideFixture *ride, HsimWave wave);
/* Puts the water far out of reach. */
void ride_drain(RideFixture *ride);
/* Ground through points (z, y), extended sideways. */
void ride_add_profile(RideFixture *ride, const ProfileVertex *points, size_t count);
#define ADD_PROFILE(ride, ...)                                                                     \
    ride_add_profile(ride, (ProfileVertex[]){__VA_ARGS__},                                         \
                     COUNT_OF(((ProfileVertex[]){__VA_ARGS__})))
/* Ground at y = height + slope_x x + slope_z z. */
void ride_add_plane(RideFixture *ride, float height, float slope_x, float slope_z);

/* Makes the world, with the bike at hover height above the surface, going forward at `speed`. */
void ride_start(RideFixture *ride, float speed);
void ride_stop(RideFixture *ride);

uint32_t ride_ticks(const RideFixture *ride, double seconds);
double ride_time(const RideFixture *ride);
void ride_drive(RideFixture *ride, HsimControlIntent intent);
void ride_put(RideFixture *ride, HsimVec3 position, HsimVec3 velocity);
/* Sets a bike's horizontal velocity to `speed`, straight ahead. */
void ride_hold(RideFixture *ride, HsimBikeId bike, float speed);
void ride_step(RideFixture *ride);
void ride_run(RideFixture *ride, double seconds);
/* Runs likewise, and gathers the speed and the height after each tick. */
RideTrace ride_trace(RideFixture *ride, double seconds);

extern uint32_t ride_tick_rates[4];

#define AT_RATE(test, index, suffix)                                                               \
    {                                                                                              \
#test suffix, test, NULL, NULL, &ride_tick_rates[index]                                    \
    }
#define AT_60_HZ(test) AT_RATE(test, 1, "")
#define AT_EVERY_RATE(test)                                                                        \
    AT_60_HZ(test), AT_RATE(test, 0, "_at_30_hz"), AT_RATE(test, 2, "_at_120_hz"),                 \
        AT_RATE(test, 3, "_at_240_hz")

#endif
