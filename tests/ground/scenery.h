/* Made-up ground, and a world over it with flat water and no wakes. */
#ifndef HSIM_TESTS_SCENERY_H
#define HSIM_TESTS_SCENERY_H

#include "ground/ground.h"
#include "support/support.h"

/* A list of triangles that grows. Start from {0}. */
typedef struct Scenery {
    Triangle *triangles;
    uint32_t count, capacity;
} Scenery;

typedef float Relief(float x, float z);

void scenery_add(Scenery *scenery, HsimVec3 a, HsimVec3 b, HsimVec3 c);
/* The corners go round it. */
void scenery_add_quad(Scenery *scenery, HsimVec3 a, HsimVec3 b, HsimVec3 c, HsimVec3 d);
/* A square of 2 * cells * cells triangles, from (x, z) toward +X and +Z. */
void scenery_add_square(Scenery *scenery, float x, float z, float size, uint32_t cells,
                        Relief *relief);
/* Upright and of no thickness, from (x0, z0) to (x1, z1), and 200 m each way from sea level. */
void scenery_add_wall(Scenery *scenery, float x0, float z0, float x1, float z1);
/* Slabs, fine detail, slivers, upright faces and copies, all jumbled within
 * 60 m or so of `centre`. */
Scenery scenery_jumble(Random *random, HsimVec3 centre, uint32_t count);
void scenery_free(Scenery *scenery);

HsimVec3 random_vector(Random *random, float size);
HsimVec3 random_point_on(Random *random, const Triangle *triangle);

typedef struct Stage {
    HsimTrack *track;
    HsimWorld *world;
} Stage;

HsimTrackDef calm_track_def(void);
HsimWorldDef calm_world_def(uint32_t max_bikes);
Stage stage_of_track(const HsimTrackDef *track, HsimWorldDef world);
/* Frees the scenery, whose materials it leaves out. */
Stage stage_of_scenery(Scenery *scenery, HsimWorldDef world);
void stage_destroy(Stage *stage);

/* A ray of any length. */
HsimRayHit stage_cast(const Stage *stage, HsimVec3 origin, HsimVec3 direction);

#endif
