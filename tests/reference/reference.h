/* The water's mathematics written plainly, in double and on libm, as the oracle of the tests. It
 * shares nothing with the library but the public structs. */
#ifndef HSIM_TESTS_REFERENCE_H
#define HSIM_TESTS_REFERENCE_H

#include <hoversim.h>

/* ---- The shore ---- */

typedef struct RefShore RefShore;

typedef struct RefShoreSample {
    double depth;    /* Below the level that it was baked at. */
    double distance; /* From land. */
} RefShoreSample;

/* `corners` holds three a triangle. NULL without both land and water. Release it with free(). */
RefShore *ref_shore_bake(const HsimVec3 *corners, size_t triangle_count, const HsimSeaDef *sea);
RefShoreSample ref_shore_sample(const RefShore *shore, double x, double z);

/* ---- Trails ---- */

typedef struct RefCrumb {
    double x, z, arc, time, strength;
} RefCrumb;

/* All zero is no trail. Times are water seconds. */
typedef struct RefTrail {
    RefCrumb crumbs[HSIM_TRAIL_POINTS - 1];
    uint32_t crumb_count;
    RefCrumb head;
} RefTrail;

/* How firmly a hull `altitude` above the wakeless surface presses on it. */
double ref_wake_weight(double altitude);
void ref_trail_feed(RefTrail *trail, double time, double x, double z, double weight, double speed);
/* The trail as the library reports one at `time`, but for its source. */
HsimTrail ref_trail_describe(const RefTrail *trail, double time);
/* One wake alone, before the cap. `own` passes over its newest stretch, as the probes of its bike
 * do. */
double ref_wake_height(const HsimTrail *trail, double time, double x, double z, bool own);

/* ---- The whole sea ---- */

typedef struct RefRing {
    double x, z;
    double amplitude; /* Before the sea's ring_strength. */
    double age;       /* Water seconds. */
} RefRing;

/* A sea at one instant, with seed 0. Only `def` is needed. */
typedef struct RefSea {
    const HsimSeaDef *def; /* Its `state` is the one in force; lap weather is not applied. */
    double seconds;        /* Simulated: tick / tick rate. */
    const RefShore *shore;
    const RefRing *rings;
    size_t ring_count;
    const HsimTrail *trails;
    size_t trail_count;
    const HsimTrail *own_trail; /* The one of `trails` that the sampling bike laid. */
    bool three_steps; /* Of the inverse map, as the library takes in a gentle sea; else four. */
} RefSea;

typedef struct RefSample {
    double height;
    double slope_x, slope_z;
    double normal_x, normal_y, normal_z;
    double rate; /* Per simulated second, without wakes. */
} RefSample;

typedef struct RefFootprint {
    double heights[HSIM_PROBE_COUNT];
    double reach, height, slope_forward, slope_starboard;
} RefFootprint;

double ref_height(const RefSea *sea, double x, double z);
/* Slope and rate are central differences of the height, so they are its true derivatives. */
RefSample ref_sample(const RefSea *sea, double x, double z);
/* Four probes over open water. The query's bike is ignored in favour of the sea's own_trail. */
RefFootprint ref_footprint(const RefSea *sea, const HsimFootprintQuery *query);

double ref_ring_amplitude(double impact);

/* Replaces the waves of `sea`. */
void ref_spectrum(HsimSeaDef *sea, const HsimSpectrumDef *spectrum);

#endif
