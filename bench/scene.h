/* A world in some situation, with inputs to sample it at and room for the results. */
#ifndef HSIM_BENCH_SCENE_H
#define HSIM_BENCH_SCENE_H

#include "bench.h"
#include "land.h"
#include "reference/baseline.h"

typedef enum Place {
    PLACE_SEA,           /* The default one. */
    PLACE_FLAT,          /* No waves. */
    PLACE_SIXTEEN_WAVES, /* A spectrum. */
    PLACE_HILLS,         /* 131,072 triangles, with a shore. */
    PLACE_MILLION,       /* The same hills in a million. */
    PLACE_UNEVEN,
    PLACE_BUILTIN
} Place;

/* How the bikes stand. Every trail is full. */
typedef enum Field {
    FIELD_PACK,   /* 4 m apart, in a gentle bend. */
    FIELD_WEAVE,  /* 4 m apart, each on a curve of its own, from straight to a donut. */
    FIELD_SPREAD, /* 60 m apart. */
    FIELD_DONUTS, /* 12 m apart, circling. */
    FIELD_RACE,   /* Ten seconds into a race of the AI. */
    FIELD_HEATS   /* Such a race, sent off eight at a time until it fills the lap. */
} Field;

typedef struct Setup {
    Place place;
    const char *builtin;
    uint32_t bikes;
    Field field;
    /* Along the racing line if there is one; else scattered among the trails, or over the sea. */
    size_t points;
} Setup;

typedef struct Embree Embree;
typedef struct Kit Kit;

struct Scene {
    Setup setup;
    Land *land; /* NULL on water alone and on built-in tracks. */
    HsimTrack *track;
    HsimWorldDef def;
    HsimWorld *world;
    HsimBikeId bikes[HSIM_MAX_BIKES];

    size_t save_size;
    void *save;    /* The world as it was set up. */
    void *scratch; /* Room for another save. */

    /* One of each a point. The first queries are where the bikes are. */
    float *x, *z;
    HsimVec3 *points;
    HsimRay *rays;
    HsimFootprintQuery *queries;
    float *heights;
    HsimRayHit *hits;
    HsimFootprintSample *footprints;
    RefFootprint *ref_footprints;

    /* The same water and ground for the baselines, each made when it is first used. */
    BaselineWater *plain, *fastmath;
    Embree *embree;

    Kit *kit; /* The survey's, which releases it. */
};

Scene *scene_create(const Setup *setup, HsimSimd simd);
void scene_destroy(Scene *scene);

/* The scene's bank and wakes, as `baseline` holds them. */
BaselineWater *scene_water(const Scene *scene, const Baseline *baseline);

/* These end the program if the library refuses. */
HsimTrack *make_track(const HsimTrackDef *def);
HsimTrack *make_builtin(const char *name);
HsimWorld *make_world(const HsimWorldDef *def);

/* Resets `world`, and puts that many of the standard AI on the grid. */
void start_race(HsimWorld *world, uint32_t bikes);

#endif
