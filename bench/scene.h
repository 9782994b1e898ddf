/* A world in some situation, with inputs to sample it at and room for the results. */
#ifndef HSIM_BENCH_SCENE_H
#define HSIM_BENCH_SCENE_H

#include "bench.h"
#include "terrain.h"

#define SCENE_MOMENTS 8

typedef enum ScenePlace {
    PLACE_SEA,           /* The default one. */
    PLACE_FLAT,          /* No waves. */
    PLACE_SIXTEEN_WAVES, /* A spectrum. */
    PLACE_HILLS,         /* 131,072 triangles, with a shore. */
    PLACE_MILLION,       /* The same hills in a million. */
    PLACE_UNEVEN,
    PLACE_BLOCKS,
    PLACE_WALLED_GATES,
    PLACE_BUILTIN,
    PLACE_PLATFORMS,  /* The built-in track, with 256 platforms along its line. */
    PLACE_FAR_FLOATS, /* The built-in track, amid 10,000 floats that are all 40 m from its line. */
    PLACE_BUOY_LINES  /* The same track, with a buoy every 10 m along each side of its line. */
} ScenePlace;

/* How the bikes are placed. Every trail is full. */
typedef enum Formation {
    FORMATION_PACK,     /* 4 m apart, in a gentle bend. */
    FORMATION_WEAVE,    /* 4 m apart, each on a curve of its own, from straight to a donut. */
    FORMATION_SPREAD,   /* 60 m apart. */
    FORMATION_DONUTS,   /* 12 m apart, circling. */
    FORMATION_RACE,     /* Ten seconds into a race of the AI. */
    FORMATION_STAGGERED /* Such a race, started in groups of eight that fill the lap. */
} Formation;

/* A learning environment on the scene's track. */
typedef struct AgentSetup {
    uint32_t count;
    uint32_t per_race;   /* 0 for time trials. */
    uint32_t group_size; /* 0 for the default. */
    bool first_groups;   /* Whether it observes only the first 88 columns. */
} AgentSetup;

typedef struct SceneSetup {
    ScenePlace place;
    const char *builtin;
    uint32_t bikes;
    Formation formation;
    /* Along the racing line if there is one; else scattered among the trails, or over the sea. */
    size_t points;
    AgentSetup agents;
} SceneSetup;

typedef struct BenchAgents BenchAgents;
typedef struct Embree Embree;
typedef struct CallFixtures CallFixtures;

struct BenchScene {
    SceneSetup setup;
    Terrain *terrain; /* NULL on water alone and on built-in tracks. */
    HsimTrack *track;
    HsimWorldDef def;
    HsimWorld *world;
    HsimBikeId bikes[HSIM_MAX_BIKES];

    size_t save_size;
    void *save;    /* The world as it was set up. */
    void *scratch; /* Room for another save. */

    /* Each array has an item for each point. The first queries are where the bikes are. */
    float *x, *z;
    HsimVec3 *points;
    HsimRay *rays;
    HsimFootprintQuery *queries;
    float *heights;
    HsimRayHit *hits;
    HsimFootprintSample *footprints;

    /* The same water and ground for the baselines, each made when it is first used. */
    struct BaselineWater *plain, *fastmath;
    struct RefFootprint *ref_footprints;
    Embree *embree;
    HsimWorld *moments[SCENE_MOMENTS]; /* Copies of the world, later and later in its race. */
    BenchAgents *agents;

    CallFixtures *fixtures; /* The survey makes and frees these. */
};

BenchScene *scene_create(const SceneSetup *setup, HsimSimd simd);
void scene_destroy(BenchScene *scene);

/* These end the program if the library refuses. */
HsimTrack *make_track(const HsimTrackDef *def);
HsimTrack *make_builtin(const char *name);
HsimWorld *make_world(const HsimWorldDef *def);

HsimSimd widest_unit(void);

/* Resets `world`, and puts that many of the standard AI on the grid. */
void start_race(HsimWorld *world, uint32_t bikes);

#endif
