/* Made-up ground, each with a round course on it. */
#ifndef HSIM_BENCH_LAND_H
#define HSIM_BENCH_LAND_H

#include <hoversim.h>

#define LAND_GATES 12
#define LAND_LINE_POINTS 240

/* Release it with land_destroy(). `def` points at the other members. */
typedef struct Land {
    HsimTrackDef def;
    HsimMesh mesh;
    HsimVec3 *vertices;
    uint32_t *indices;
    HsimGate gates[LAND_GATES];
    HsimVec3 line[LAND_LINE_POINTS];
} Land;

/* Low hills and shallows, 512 m square, as 2 * cells^2 triangles. A lap is half land. */
Land *land_hills(uint32_t cells);
/* 100 m slabs, patches of 10 cm triangles, and bridges that a lap passes over and under. */
Land *land_uneven(void);
void land_destroy(Land *land);

#endif
