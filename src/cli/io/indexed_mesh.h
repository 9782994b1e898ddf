/* Triangles of one material, with the corners that coincide welded into one vertex. */
#ifndef HSIM_CLI_IO_INDEXED_MESH_H
#define HSIM_CLI_IO_INDEXED_MESH_H

#include <hoversim.h>

typedef struct IndexedMesh {
    HsimMaterial material;
    HsimVec3 *vertices;
    uint32_t *indices; /* Three for each triangle. */
    uint32_t vertex_count, index_count;
    HsimVec3 min, max; /* The box round the vertices. */
} IndexedMesh;

/* Of those triangles that have the material. With none, the mesh is empty and need not be freed. */
IndexedMesh indexed_mesh_make(const HsimTriangle *triangles, uint32_t count, HsimMaterial material);
void indexed_mesh_free(IndexedMesh *mesh);

#endif
