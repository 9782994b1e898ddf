/* One bike on a test course, driven through the public header alone. */
#ifndef HSIM_TESTS_RIG_H
#define HSIM_TESTS_RIG_H

#include "support/support.h"

#define RACER_HOVER_M 1.2f

typedef struct Profile {
    float z, y;
} Profile;

typedef struct Rig {
    /* Set these, then call rig_start(). */
    HsimTrackDef track_def;
    HsimWorldDef world_def;
    HsimBikeDef bike_def;

    HsimMesh ground;
    HsimVec3 corners[96];
    HsimTrack *track;
    HsimWorld *world;
    HsimBikeId bike;
    HsimBikeState now;
    HsimBikeState before; /* A tick earlier. */
    uint32_t contacts;
} Rig;

/* The lowest and highest of some values, and their root mean square. */
typedef struct Tally {
    double low, high, squares;
    uint32_t count;
} Tally;

void tally_add(Tally *tally, double value);
double tally_rms(const Tally *tally);
double degrees(double radians);
float radians(double degrees);

/* A racer on flat water with no wakes, rings or shore. `state` points to the tick rate. */
Rig rig_on_flat_water(void **state);
void rig_use_plain_sea(Rig *rig);
void rig_use_tuned_sea(Rig *rig);
void rig_use_sine(Rig *rig, HsimWave wave);
/* Puts the water far out of reach. */
void rig_drain(Rig *rig);
/* Ground through points (z, y), extended sideways. */
void rig_add_profile(Rig *rig, const Profile *points, size_t count);
/* Ground at y = height + slope_x x + slope_z z. */
void rig_add_plane(Rig *rig, float height, float slope_x, float slope_z);

/* Makes the world, with the bike at hover height above the surface, going forward at `speed`. */
void rig_start(Rig *rig, float speed);
void rig_stop(Rig *rig);

uint32_t rig_ticks(const Rig *rig, double seconds);
double rig_time(const Rig *rig);
void rig_drive(Rig *rig, HsimControlIntent intent);
void rig_put(Rig *rig, HsimVec3 position, HsimVec3 velocity);
/* Sets a bike's horizontal velocity to `speed`, straight ahead. */
void rig_hold(Rig *rig, HsimBikeId bike, float speed);
void rig_step(Rig *rig);
void rig_run(Rig *rig, double seconds);

extern uint32_t rig_tick_rates[4];

#define AT_RATE(test, index, suffix)                                                               \
    {                                                                                              \
#test suffix, test, NULL, NULL, &rig_tick_rates[index]                                     \
    }
#define AT_60_HZ(test) AT_RATE(test, 1, "")
#define AT_EVERY_RATE(test)                                                                        \
    AT_60_HZ(test), AT_RATE(test, 0, "_at_30_hz"), AT_RATE(test, 2, "_at_120_hz"),                 \
        AT_RATE(test, 3, "_at_240_hz")

#endif
