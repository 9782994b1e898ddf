#include "cli/io/indexed_mesh.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "cli/io/console.h"

/* 2^64 over the golden ratio, for Fibonacci hashing. */
#define HASH_MULTIPLIER UINT64_C(0x9e3779b97f4a7c15)

/* A hash table with linear probing. A slot holds a vertex's index plus one, or 0. */
typedef struct VertexTable {
    uint32_t *slots;
    size_t size;
} VertexTable;

static size_t first_slot(const VertexTable *table, const HsimVec3 *vertex)
{
    uint32_t words[3];
    memcpy(words, vertex, sizeof words);
    uint64_t hash = 0;
    for (size_t i = 0; i < COUNT_OF(words); i++)
        hash = ((hash >> 32) ^ hash ^ words[i]) * HASH_MULTIPLIER;
    return (size_t)(hash >> 32) % table->size;
}

static void add_vertex(IndexedMesh *mesh, HsimVec3 v)
{
    const HsimVec3 min = mesh->vertex_count ? mesh->min : v;
    const HsimVec3 max = mesh->vertex_count ? mesh->max : v;
    mesh->min = (HsimVec3){fminf(min.x, v.x), fminf(min.y, v.y), fminf(min.z, v.z)};
    mesh->max = (HsimVec3){fmaxf(max.x, v.x), fmaxf(max.y, v.y), fmaxf(max.z, v.z)};
    mesh->vertices[mesh->vertex_count++] = v;
}

static void add_corner(IndexedMesh *mesh, const VertexTable *table, const HsimVec3 *corner)
{
    size_t at = first_slot(table, corner);
    while (table->slots[at] &&
           memcmp(&mesh->vertices[table->slots[at] - 1], corner, sizeof *corner) != 0)
        at = (at + 1) % table->size;
    if (!table->slots[at]) {
        add_vertex(mesh, *corner);
        table->slots[at] = mesh->vertex_count;
    }
    mesh->indices[mesh->index_count++] = table->slots[at] - 1;
}

IndexedMesh indexed_mesh_make(const HsimTriangle *triangles, uint32_t count, HsimMaterial material)
{
    IndexedMesh mesh = {.material = material};
    size_t corners = 0;
    for (uint32_t i = 0; i < count; i++)
        corners += triangles[i].material == material ? 3 : 0;
    if (corners == 0)
        return mesh;
    mesh.vertices = allocate(corners, sizeof *mesh.vertices);
    mesh.indices = allocate(corners, sizeof *mesh.indices);
    const VertexTable table = {allocate(2 * corners, sizeof *table.slots), 2 * corners};
    for (uint32_t i = 0; i < count; i++)
        for (size_t corner = 0; corner < 3 && triangles[i].material == material; corner++)
            add_corner(&mesh, &table, &triangles[i].corners[corner]);
    free(table.slots);
    return mesh;
}

void indexed_mesh_free(IndexedMesh *mesh)
{
    free(mesh->vertices);
    free(mesh->indices);
}
