/* The water as the layers above see it: a sea, its changing state, and sampling. */
#ifndef HSIM_WATER_WATER_H
#define HSIM_WATER_WATER_H

#include <hoversim.h>

#include "base/fields.h"
#include "base/geometry.h"
#include "base/roster.h"

/* ---- Immutable, in the track ---- */

typedef struct Sea Sea;

/* Checks `def`, naming a bad member as HSIM_ERROR_BAD_TRACK, and bakes the shore from `ground`. */
Sea *hsim_sea_create(const HsimSeaDef *def, const Triangle *ground, size_t triangle_count,
                     const HsimAllocator *allocator, HsimError *error);
void hsim_sea_destroy(Sea *sea, const HsimAllocator *allocator);
/* The sea's own copy of its def. */
const HsimSeaDef *hsim_sea_get_def(const Sea *sea);

/* ---- In the state block ---- */

/* The sea state, on its way from one value to another. */
typedef struct Weather {
    HsimSeaState from, to;
    uint32_t elapsed_ticks, duration_ticks;
} Weather;

typedef struct Ring {
    float x, z;
    float amplitude; /* 0 in a free slot. */
    float age;
} Ring;

typedef struct Splashes {
    Ring rings[HSIM_MAX_RINGS];
} Splashes;

/* All zero is no trail. */
typedef struct Trail {
    float x[HSIM_TRAIL_POINTS], z[HSIM_TRAIL_POINTS];
    float arc[HSIM_TRAIL_POINTS], age[HSIM_TRAIL_POINTS], strength[HSIM_TRAIL_POINTS];
    uint32_t point_count;
} Trail;

extern const FieldTable hsim_sea_state_fields, hsim_weather_fields, hsim_splashes_fields,
    hsim_trail_fields;

Weather hsim_weather_at_start(const Sea *sea);
HsimSeaState hsim_weather_now(const Weather *weather);
void hsim_weather_change(Weather *weather, const HsimSeaState *to, float transition_s,
                         uint32_t tick_rate);
/* The leader has started `lap`, counted from 1. */
void hsim_weather_begin_lap(Weather *weather, const Sea *sea, uint32_t lap, uint32_t tick_rate);

void hsim_trail_describe(const Trail *trail, HsimTrail *description);

/* ---- Scratch, in the world ---- */

/* The sea and its wakes at one instant, laid out for the kernels. */
typedef struct Water Water;

Water *hsim_water_create(const Sea *sea, uint32_t max_bikes, uint32_t tick_rate, HsimSimd simd,
                         const HsimAllocator *allocator, HsimError *error);
void hsim_water_destroy(Water *water, const HsimAllocator *allocator);

/* Ages the weather and the rings by a tick. */
void hsim_water_age(const Water *water, Weather *weather, Splashes *splashes);
/* Derives the wakeless sea at `tick`. */
void hsim_water_set_time(Water *water, uint64_t tick, uint64_t seed, const Weather *weather,
                         const Splashes *splashes);
/* Derives the wakes. `trails` is indexed by slot, and must stay as it is until the next call. */
void hsim_water_set_trails(Water *water, const Trail *trails, const Roster *roster);
/* Mean level and tide. */
float hsim_water_level(const Water *water);

/* Ages a trail by a tick and feeds it from a hull `altitude` above the wakeless surface. */
void hsim_trail_feed(Trail *trail, const Water *water, HsimVec3 position, HsimVec3 velocity,
                     float altitude);
/* Starts a ring if `impact` is hard enough. It has no height until the next tick. */
void hsim_splashes_add(Splashes *splashes, const Water *water, float x, float z, float impact);

/* The slot of a point that belongs to no bike. */
#define NO_OWNER (-1)

/* Any number of points, up to 50 m beyond the world's limit; the arrays need no padding. */
typedef struct WaterPoints {
    size_t count;
    const float *x, *z;
    const int32_t *owner; /* The slot whose newest wake each passes over; NULL for none. */
    float *height;
    float *slope_x, *slope_z; /* NULL for heights alone. */
    float *rate;              /* Per simulated second; NULL with the slopes. */
} WaterPoints;

/* Writes the wakeless surface. */
void hsim_water_sample_sea(const Water *water, const WaterPoints *points);
/* Adds the wakes to the heights, and to the slopes unless those are NULL. */
void hsim_water_add_wakes(const Water *water, const WaterPoints *points);

#endif
