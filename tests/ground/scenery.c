#include "ground/scenery.h"

void scenery_add(Scenery *scenery, HsimVec3 a, HsimVec3 b, HsimVec3 c)
{
    if (scenery->count == scenery->capacity) {
        scenery->capacity = 2 * scenery->capacity + 16;
        Triangle *grown = realloc(scenery->triangles, scenery->capacity * sizeof(Triangle));
        assert_non_null(grown);
        scenery->triangles = grown;
    }
    scenery->triangles[scenery->count++] = (Triangle){.corners = {a, b, c}};
}

void scenery_add_quad(Scenery *scenery, HsimVec3 a, HsimVec3 b, HsimVec3 c, HsimVec3 d)
{
    scenery_add(scenery, a, b, c);
    scenery_add(scenery, a, c, d);
}

void scenery_add_square(Scenery *scenery, float x, float z, float size, uint32_t cells,
                        Relief *relief)
{
    for (uint32_t cell = 0; cell < cells * cells; cell++) {
        HsimVec3 corners[4];
        for (uint32_t i = 0; i < 4; i++) {
            const uint32_t column = cell % cells + (i == 1 || i == 2);
            const uint32_t row = cell / cells + i / 2;
            corners[i].x = x + size * (float)column / (float)cells;
            corners[i].z = z + size * (float)row / (float)cells;
            corners[i].y = relief(corners[i].x, corners[i].z);
        }
        scenery_add_quad(scenery, corners[0], corners[1], corners[2], corners[3]);
    }
}

void scenery_add_wall(Scenery *scenery, float x0, float z0, float x1, float z1)
{
    scenery_add_quad(scenery, (HsimVec3){x0, -200, z0}, (HsimVec3){x1, -200, z1},
                     (HsimVec3){x1, 200, z1}, (HsimVec3){x0, 200, z0});
}

HsimVec3 random_vector(Random *random, float size)
{
    const float x = random_between(random, -size, size);
    const float y = random_between(random, -size, size);
    return (HsimVec3){x, y, random_between(random, -size, size)};
}

HsimVec3 random_point_on(Random *random, const Triangle *triangle)
{
    const HsimVec3 *corners = triangle->corners;
    const HsimVec3 on_edge = vec_lerp(corners[0], corners[1], random_between(random, 0, 1));
    return vec_lerp(on_edge, corners[2], random_between(random, 0, 1));
}

Scenery scenery_jumble(Random *random, HsimVec3 centre, uint32_t count)
{
    static const float SIZES_M[] = {0.1f, 0.1f, 0.1f, 0.3f, 1, 1, 3, 50};
    Scenery scenery = {0};
    while (scenery.count < count) {
        const float size = SIZES_M[random_below(random, COUNT_OF(SIZES_M))];
        const HsimVec3 a = vec_add(centre, random_vector(random, size < 1 ? 3.0f : 30.0f));
        const HsimVec3 b = vec_add(a, random_vector(random, size));
        HsimVec3 c = vec_add(a, random_vector(random, size));
        const uint32_t kind = random_below(random, 40);
        if (kind < 4)
            c = vec_add(b, random_vector(random, 0.01f));
        else if (kind < 8)
            c = (HsimVec3){b.x, c.y, b.z};
        if (!triangle_has_area(&(Triangle){.corners = {a, b, c}}))
            continue;
        for (uint32_t copy = 0; copy < (kind == 9 ? 12u : 1u); copy++) {
            scenery_add(&scenery, a, b, c);
            scenery.triangles[scenery.count - 1].material =
                (HsimMaterial)random_below(random, HSIM_MATERIAL_COUNT);
        }
    }
    return scenery;
}

void scenery_free(Scenery *scenery)
{
    free(scenery->triangles);
    *scenery = (Scenery){0};
}

HsimTrackDef calm_track_def(void)
{
    HsimTrackDef def = hsim_track_def();
    def.sea.wave_count = 0;
    def.sea.shore = false;
    return def;
}

HsimWorldDef calm_world_def(uint32_t max_bikes)
{
    HsimWorldDef def = hsim_world_def();
    def.max_bikes = max_bikes;
    def.wakes = false;
    return def;
}

Stage stage_of_track(const HsimTrackDef *track, HsimWorldDef world)
{
    Stage stage = {.track = make_track(track)};
    world.track = stage.track;
    stage.world = make_world(&world);
    return stage;
}

Stage stage_of_scenery(Scenery *scenery, HsimWorldDef world)
{
    HsimVec3 *vertices = calloc(3 * (size_t)scenery->count + 1, sizeof *vertices);
    assert_non_null(vertices);
    for (uint32_t i = 0; i < 3 * scenery->count; i++)
        vertices[i] = scenery->triangles[i / 3].corners[i % 3];
    HsimTrackDef def = calm_track_def();
    def.meshes = &(HsimMesh){
        .vertices = vertices, .vertex_count = 3 * scenery->count, .triangle_count = scenery->count};
    def.mesh_count = 1;
    const Stage stage = stage_of_track(&def, world);
    free(vertices);
    scenery_free(scenery);
    return stage;
}

void stage_destroy(Stage *stage)
{
    hsim_world_destroy(stage->world);
    hsim_track_destroy(stage->track);
}

HsimRayHit stage_cast(const Stage *stage, HsimVec3 origin, HsimVec3 direction)
{
    HsimRayHit hit;
    assert_ok(hsim_ground_ray(stage->world, &(HsimRay){origin, direction, INFINITY}, &hit));
    return hit;
}
