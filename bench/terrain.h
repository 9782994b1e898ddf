/* Made-up ground, each with a round course on it. */
#ifndef HSIM_BENCH_TERRAIN_H
#define HSIM_BENCH_TERRAIN_H

#include <hoversim.h>

#define TERRAIN_MAX_GATES 200
#define TERRAIN_LINE_POINTS 240

/* Release it with terrain_destroy(). `def` points at the other members. */
typedef struct Terrain {
    HsimTrackDef def;
    HsimMesh mesh;
    HsimVec3 *vertices;
    uint32_t *indices;
    HsimProp *props;
    HsimGate gates[TERRAIN_MAX_GATES];
    HsimVec3 line[TERRAIN_LINE_POINTS];
} Terrain;

/* Low hills and shallows, 512 m square, as 2 * cells^2 triangles. A lap is half land. */
Terrain *terrain_hills(uint32_t cells);
/* 100 m slabs, patches of 10 cm triangles, and bridges that a lap passes over and under. */
Terrain *terrain_uneven(void);
/* 5,000 blocks in the sea, and no line, so the route has to find its way between them. */
Terrain *terrain_blocks(void);
/* 200 gates, each of which is walled in, so no leg has a way through. */
Terrain *terrain_walled_gates(void);
void terrain_destroy(Terrain *terrain);

#endif
