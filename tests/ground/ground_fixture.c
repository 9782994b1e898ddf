#include "ground/ground_fixture.h"

void triangles_add(TriangleList *list, HsimVec3 a, HsimVec3 b, HsimVec3 c)
{
    if (list->count == list->capacity) {
        list->capacity = 2 * list->capacity + 16;
        Triangle *grown = realloc(list->triangles, list->capacity * sizeof(Triangle));
        assert_non_null(grown);
        list->triangles = grown;
    }
    list->triangles[list->count++] = (Triangle){.corners = {a, b, c}};
}

void triangles_add_quad(TriangleList *list, HsimVec3 a, HsimVec3 b, HsimVec3 c, HsimVec3 d)
{
    triangles_add(list, a, b, c);
    triangles_add(list, a, c, d);
}

void triangles_add_square(TriangleList *list, float x, float z, float size, uint32_t cells,
                          HeightFunction *height_at)
{
    for (uint32_t cell = 0; cell < cells * cells; cell++) {
        HsimVec3 corners[4];
        for (uint32_t i = 0; i < 4; i++) {
            const uint32_t column = cell % cells + (i == 1 || i == 2);
            const uint32_t row = cell / cells + i / 2;
            corners[i].x = x + size * (float)column / (float)cells;
            corners[i].z = z + size * (float)row / (float)cells;
            corners[i].y = height_at(corners[i].x, corners[i].z);
        }
        triangles_add_quad(list, corners[0], corners[1], corners[2], corners[3]);
    }
}

void triangles_add_wall(TriangleList *list, float x0, float z0, float x1, float z1)
{
    triangles_add_quad(list, (HsimVec3){x0, -200, z0}, (HsimVec3){x1, -200, z1},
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

TriangleList random_triangles(Random *random, HsimVec3 centre, uint32_t count)
{
    static const float SIZES_M[] = {0.1f, 0.1f, 0.1f, 0.3f, 1, 1, 3, 50};
    TriangleList list = {0};
    while (list.count < count) {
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
            triangles_add(&list, a, b, c);
            list.triangles[list.count - 1].material =
                (uint16_t)random_below(random, HSIM_MATERIAL_COUNT);
        }
    }
    return list;
}

void triangles_free(TriangleList *list)
{
    free(list->triangles);
    *list = (TriangleList){0};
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

GroundFixture fixture_on_track(const HsimTrackDef *track, HsimWorldDef world)
{
    GroundFixture fixture = {.track = make_track(track)};
    world.track = fixture.track;
    fixture.world = make_world(&world);
    return fixture;
}

GroundFixture fixture_on_triangles(TriangleList *list, HsimWorldDef world)
{
    HsimVec3 *vertices = calloc(3 * (size_t)list->count + 1, sizeof *vertices);
    assert_non_null(vertices);
    for (uint32_t i = 0; i < 3 * list->count; i++)
        vertices[i] = list->triangles[i / 3].corners[i % 3];
    HsimTrackDef def = calm_track_def();
    def.meshes = &(HsimMesh){
        .vertices = vertices, .vertex_count = 3 * list->count, .triangle_count = list->count};
    def.mesh_count = 1;
    const GroundFixture fixture = fixture_on_track(&def, world);
    free(vertices);
    triangles_free(list);
    return fixture;
}

void fixture_destroy(GroundFixture *fixture)
{
    hsim_world_destroy(fixture->world);
    hsim_track_destroy(fixture->track);
}

HsimRayHit fixture_cast(const GroundFixture *fixture, HsimVec3 origin, HsimVec3 direction)
{
    HsimRayHit hit;
    assert_ok(hsim_ground_ray(fixture->world, &(HsimRay){origin, direction, INFINITY}, &hit));
    return hit;
}
