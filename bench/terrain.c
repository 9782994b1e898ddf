#include "terrain.h"

#include <math.h>
#include <stdlib.h>

#include "bench.h"

#define TURN 6.2831853f
#define USUAL_GATES 12
#define HILLS_SIZE_M 512.0f
#define HILLS_LAP_RADIUS_M 200.0f
#define UNEVEN_LAP_RADIUS_M 100.0f
#define SLABS_A_SIDE 6
#define SLAB_M 100.0f
#define PATCHES 16
#define PATCH_CELLS 64
#define PATCH_M 6.4f
#define BRIDGE_M 24.0f
#define BLOCKS 5000
#define BLOCK_FIELD_M 1200.0f
#define BLOCK_LAP_RADIUS_M 500.0f
#define BLOCK_CLEARING_M 20.0f
#define WALLED_LAP_RADIUS_M 3000.0f
#define PEN_HALF_WIDTH_M 25.0f

typedef float TerrainHeight(float x, float z);

static float hills(float x, float z)
{
    return 3 * sinf(x / 45) * cosf(z / 38) + 0.3f * sinf(x / 11 + z / 14);
}

static float over_hills(float x, float z)
{
    return fmaxf(hills(x, z), 0);
}

static float slab(float x, float z)
{
    return 1 + (x + z) / 2000;
}

static float cobbles(float x, float z)
{
    return slab(x, z) + 0.2f + 0.05f * sinf(9 * x) * sinf(7 * z);
}

static float deck(float x, float z)
{
    return slab(x, z) + 3;
}

static float over_and_under(float x, float z)
{
    return slab(x, z) + 2 + 2 * sinf(5 * atan2f(z, x));
}

static Terrain *empty_terrain(const char *name, size_t most_triangles)
{
    Terrain *terrain = allocate(1, sizeof *terrain);
    terrain->vertices = allocate(2 * most_triangles, sizeof *terrain->vertices);
    terrain->indices = allocate(3 * most_triangles, sizeof *terrain->indices);
    terrain->mesh = (HsimMesh){.vertices = terrain->vertices, .indices = terrain->indices};
    terrain->def = hsim_track_def();
    terrain->def.name = name;
    terrain->def.sea.shore = true;
    terrain->def.meshes = &terrain->mesh;
    terrain->def.mesh_count = 1;
    return terrain;
}

static void add_square(Terrain *terrain, HsimVec3 centre, float size, uint32_t cells,
                       TerrainHeight *height_at)
{
    HsimMesh *mesh = &terrain->mesh;
    for (uint32_t row = 0; row <= cells; row++) {
        for (uint32_t column = 0; column <= cells; column++) {
            const float x = centre.x + size * ((float)column / (float)cells - 0.5f);
            const float z = centre.z + size * ((float)row / (float)cells - 0.5f);
            const uint32_t here = mesh->vertex_count++;
            terrain->vertices[here] = (HsimVec3){x, height_at(x, z), z};
            if (row == cells || column == cells) {
                continue;
            }
            const uint32_t next_row = here + cells + 1;
            const uint32_t corners[] = {here, next_row, here + 1, here + 1, next_row, next_row + 1};
            for (size_t i = 0; i < COUNT_OF(corners); i++) {
                terrain->indices[3 * (size_t)mesh->triangle_count + i] = corners[i];
            }
            mesh->triangle_count += 2;
        }
    }
}

/* A lap starts on +X, heading along +Z, so its yaw at `angle` is -angle. */
static HsimVec3 on_lap(float angle, float radius, TerrainHeight *height_at)
{
    const float x = radius * cosf(angle);
    const float z = radius * sinf(angle);
    return (HsimVec3){x, height_at(x, z), z};
}

static void add_gates(Terrain *terrain, uint32_t count, float radius, TerrainHeight *height_at)
{
    terrain->def.gates = terrain->gates;
    terrain->def.gate_count = count;
    for (uint32_t i = 0; i < count; i++) {
        const float angle = TURN * (float)i / (float)count;
        terrain->gates[i] = (HsimGate){
            .position = on_lap(angle, radius, height_at),
            .rotation = hsim_pose_orientation(&(HsimPose){.yaw = -angle}),
            .half_width = 16,
            .height = 10,
        };
    }
}

static void add_course(Terrain *terrain, float radius, TerrainHeight *height_at)
{
    for (uint32_t i = 0; i < TERRAIN_LINE_POINTS; i++) {
        terrain->line[i] = on_lap(TURN * (float)i / TERRAIN_LINE_POINTS, radius, height_at);
    }
    add_gates(terrain, USUAL_GATES, radius, height_at);
    HsimTrackDef *def = &terrain->def;
    def->line = terrain->line;
    def->line_count = TERRAIN_LINE_POINTS;
    def->has_start = true;
    def->start_yaw = 0.05f;
    def->start_position = on_lap(-def->start_yaw, radius, height_at);
    def->start_position.y += 2;
}

Terrain *terrain_hills(uint32_t cells)
{
    Terrain *terrain = empty_terrain("hills", 2 * (size_t)cells * cells);
    add_square(terrain, (HsimVec3){0}, HILLS_SIZE_M, cells, hills);
    add_course(terrain, HILLS_LAP_RADIUS_M, over_hills);
    return terrain;
}

Terrain *terrain_uneven(void)
{
    const size_t squares = SLABS_A_SIDE * SLABS_A_SIDE + PATCHES * (PATCH_CELLS * PATCH_CELLS + 1);
    Terrain *terrain = empty_terrain("uneven", 2 * squares);
    add_square(terrain, (HsimVec3){0}, SLABS_A_SIDE * SLAB_M, SLABS_A_SIDE, slab);
    for (uint32_t i = 0; i < PATCHES; i++) {
        const HsimVec3 centre = on_lap(TURN * (float)i / PATCHES, UNEVEN_LAP_RADIUS_M, slab);
        add_square(terrain, centre, PATCH_M, PATCH_CELLS, cobbles);
        if (i % 2 == 0) {
            add_square(terrain, centre, BRIDGE_M, 1, deck);
        }
    }
    add_course(terrain, UNEVEN_LAP_RADIUS_M, over_and_under);
    return terrain;
}

static float sea_level(float x, float z)
{
    (void)x, (void)z;
    return 0;
}

static Terrain *sea_with_gates(const char *name, uint32_t gates, float radius, size_t most_boxes)
{
    Terrain *terrain = allocate(1, sizeof *terrain);
    terrain->def = hsim_track_def();
    terrain->def.name = name;
    terrain->def.props = terrain->props = allocate(most_boxes, sizeof *terrain->props);
    add_gates(terrain, gates, radius, sea_level);
    return terrain;
}

static void add_box(Terrain *terrain, float x, float z, float yaw, HsimVec3 half_size)
{
    terrain->props[terrain->def.prop_count++] =
        (HsimProp){.shape = HSIM_PROP_BOX,
                   .position = {x, 0, z},
                   .rotation = hsim_pose_orientation(&(HsimPose){.yaw = yaw}),
                   .size = half_size};
}

static bool is_clear_of_gates(const HsimTrackDef *def, float x, float z)
{
    for (const HsimGate *gate = def->gates; gate < def->gates + def->gate_count; gate++) {
        if (hypotf(gate->position.x - x, gate->position.z - z) < BLOCK_CLEARING_M) {
            return false;
        }
    }
    return true;
}

Terrain *terrain_blocks(void)
{
    Terrain *terrain = sea_with_gates("blocks", USUAL_GATES, BLOCK_LAP_RADIUS_M, BLOCKS);
    unsigned short seed[3] = {1, 2, 3};
    while (terrain->def.prop_count < BLOCKS) {
        float draws[5];
        for (size_t i = 0; i < COUNT_OF(draws); i++) {
            draws[i] = (float)erand48(seed);
        }
        const float x = BLOCK_FIELD_M * (draws[0] - 0.5f), z = BLOCK_FIELD_M * (draws[1] - 0.5f);
        if (is_clear_of_gates(&terrain->def, x, z)) {
            add_box(terrain, x, z, TURN * draws[2],
                    (HsimVec3){2 + 9 * draws[3], 5, 2 + 9 * draws[4]});
        }
    }
    return terrain;
}

Terrain *terrain_walled_gates(void)
{
    Terrain *terrain = sea_with_gates("walled gates", TERRAIN_MAX_GATES, WALLED_LAP_RADIUS_M,
                                      4 * (size_t)TERRAIN_MAX_GATES);
    for (uint32_t i = 0; i < 4 * TERRAIN_MAX_GATES; i++) {
        const HsimVec3 gate = terrain->gates[i / 4].position;
        const float yaw = TURN * (float)i / 4;
        add_box(terrain, gate.x + PEN_HALF_WIDTH_M * sinf(yaw),
                gate.z + PEN_HALF_WIDTH_M * cosf(yaw), yaw, (HsimVec3){PEN_HALF_WIDTH_M + 1, 5, 1});
    }
    return terrain;
}

void terrain_destroy(Terrain *terrain)
{
    if (terrain) {
        free(terrain->props);
        free(terrain->vertices);
        free(terrain->indices);
        free(terrain);
    }
}
