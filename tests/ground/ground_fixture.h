/* Made-up ground, and a world over it with flat water and no wakes. */
#ifndef HSIM_TESTS_GROUND_FIXTURE_H
#define HSIM_TESTS_GROUND_FIXTURE_H

#include "ground/ground.h"
#include "support/support.h"

/* A list of triangles that grows. Start from {0}. */
typedef struct TriangleList {
    Triangle *triangles;
    uint32_t count, capacity;
} TriangleList;

typedef float HeightFunction(float x, float z);

void triangles_add(TriangleList *list, HsimVec3 a, HsimVec3 b, HsimVec3 c);
/* The corners go round it. */
void triangles_add_quad(TriangleList *list, HsimVec3 a, HsimVec3 b, HsimVec3 c, HsimVec3 d);
/* A square of 2 * cells * cells triangles, from (x, z) toward +X and +Z. */
void triangles_add_square(TriangleList *list, float x, float z, float size, uint32_t cells,
                          HeightFunction *height_at);
/* Upright and of no thickness, from (x0, z0) to (x1, z1), and 200 m each way from sea level. */
void triangles_add_wall(TriangleList *list, float x0, float z0, float x1, float z1);
/* Slabs, fine detail, slivers, upright faces and copies, all jumbled within
 * 60 m or so of `centre`. */
TriangleList random_triangles(Random *random, HsimVec3 centre, uint32_t count);
void triangles_free(TriangleList *list);

HsimVec3 random_vector(Random *random, float size);
HsimVec3 random_point_on(Random *random, const Triangle *triangle);

typedef struct GroundFixture {
    HsimTrack *track;
    HsimWorld *world;
} GroundFixture;

HsimTrackDef calm_track_def(void);
HsimWorldDef calm_world_def(uint32_t max_bikes);
GroundFixture fixture_on_track(const HsimTrackDef *track, HsimWorldDef world);
/* Frees the list, whose materials it leaves out. */
GroundFixture fixture_on_triangles(TriangleList *list, HsimWorldDef world);
void fixture_destroy(GroundFixture *fixture);

/* A ray of any length. */
HsimRayHit fixture_cast(const GroundFixture *fixture, HsimVec3 origin, HsimVec3 direction);

#endif
