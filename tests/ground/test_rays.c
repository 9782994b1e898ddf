#include "ground/ground_fixture.h"

static const HsimVec3 DOWN = {0, -1, 0};

static float bumps(float x, float z)
{
    return 0.3f * sinf(0.9f * x) * cosf(1.1f * z);
}

static float floor_at_1(float x, float z)
{
    (void)x, (void)z;
    return 1;
}

static float deck_at_5(float x, float z)
{
    return 4 + floor_at_1(x, z);
}

static GroundFixture bridge(void)
{
    TriangleList list = {0};
    triangles_add_square(&list, -50, -50, 100, 1, floor_at_1);
    triangles_add_square(&list, -5, -5, 10, 20, deck_at_5);
    triangles_add_wall(&list, -50, 20, 50, 20);
    return fixture_on_triangles(&list, calm_world_def(1));
}

static void a_ray_finds_the_first_face_from_either_side(void **state)
{
    (void)state;
    GroundFixture fixture = bridge();
    const HsimRayHit deck = fixture_cast(&fixture, (HsimVec3){1, 9, 2}, (HsimVec3){0, -30, 0});
    assert_true(deck.hit && deck.distance == 4 && deck.position.y == 5 && deck.normal.y == 1);
    assert_true(fixture_cast(&fixture, (HsimVec3){1, 3, 2}, DOWN).position.y == 1);

    const HsimRayHit roof = fixture_cast(&fixture, (HsimVec3){1, 3, 2}, (HsimVec3){0, 1e-30f, 0});
    assert_true(roof.distance == 2 && roof.normal.y == -1);
    const HsimRayHit wall =
        fixture_cast(&fixture, (HsimVec3){0, 3, 0}, (HsimVec3){3e37f, 0, 4e37f});
    assert_near(wall.distance, 25, 1e-5);
    assert_near(wall.position.x, 15, 1e-5);
    assert_true(wall.normal.z == -1);
    assert_true(fixture_cast(&fixture, (HsimVec3){0, 3, 30}, (HsimVec3){0, 0, -1}).normal.z == 1);

    const HsimRayHit miss = fixture_cast(&fixture, (HsimVec3){60, 9, 0}, DOWN);
    assert_true(!miss.hit && miss.distance == 0 && miss.position.x == 0 && miss.normal.y == 0);
    fixture_destroy(&fixture);
}

static void both_ends_of_a_ray_count(void **state)
{
    (void)state;
    GroundFixture fixture = bridge();
    const HsimRay rays[] = {
        {{1, 9, 2}, DOWN, 4},       {{1, 9, 2}, DOWN, 3.9999f},
        {{1, 5, 2}, DOWN, 0},       {{1, 4.9999f, 2}, DOWN, 1},
        {{1, 3, 2}, {0, 0, 1}, 18}, {{1, 3, 2}, {0, 0, 1}, 17.9999f},
        {{1, 3, 20}, {0, 0, 1}, 0}, {{1, 3, 20.001f}, {0, 0, 1}, 9},
    };
    HsimRayHit hits[COUNT_OF(rays)];
    assert_ok(hsim_ground_rays(fixture.world, rays, hits, COUNT_OF(rays), NULL));
    for (size_t i = 0; i < COUNT_OF(rays); i++)
        assert_int_equal(hits[i].hit, i % 2 == 0);
    fixture_destroy(&fixture);
}

static void aim_at(const GroundFixture *fixture, HsimVec3 target, Random *random)
{
    const HsimRayHit below = fixture_cast(fixture, (HsimVec3){target.x, 9, target.z}, DOWN);
    assert_true(below.hit);
    assert_near(below.position.y, target.y, 1e-5);

    HsimVec3 origin = vec_add(target, random_vector(random, 8));
    origin = vec_clamp((HsimVec3){origin.x, 12, origin.z}, HSIM_WORLD_LIMIT_M);
    const HsimVec3 way = vec_sub(target, origin);
    const HsimRayHit slanted = fixture_cast(fixture, origin, way);
    assert_true(slanted.hit);
    assert_near(slanted.distance, vec_length(way), 1e-4);
}

/* The cells are of a size that floats hold exactly, so these points lie right on the edges. */
static void a_ray_on_an_edge_or_a_vertex_never_misses(void **state)
{
    (void)state;
    static const float CORNERS_M[] = {-6, 1000, -10000, 9988};
    Random random = {.seed = 1};
    for (size_t place = 0; place < COUNT_OF(CORNERS_M); place++) {
        TriangleList list = {0};
        TriangleList copy = {0};
        triangles_add_square(&list, CORNERS_M[place], CORNERS_M[place], 12, 16, bumps);
        triangles_add_square(&copy, CORNERS_M[place], CORNERS_M[place], 12, 16, bumps);
        GroundFixture fixture = fixture_on_triangles(&copy, calm_world_def(1));
        for (uint32_t i = 0; i < list.count * 3; i++) {
            const HsimVec3 *corners = list.triangles[i / 3].corners;
            for (uint32_t quarter = 0; quarter < 4; quarter++)
                aim_at(&fixture,
                       vec_lerp(corners[i % 3], corners[(i + 1) % 3], 0.25f * (float)quarter),
                       &random);
        }
        fixture_destroy(&fixture);
        triangles_free(&list);
    }
}

static void no_ray_escapes_a_closed_shape(void **state)
{
    (void)state;
    Random random = {.seed = 2};
    for (HsimPropShape shape = HSIM_PROP_BOX; shape <= HSIM_PROP_CYLINDER; shape++) {
        const HsimProp prop = {
            shape, {9900, -9000, 7000}, {1, 2, 3, 4}, {2, 3, 4}, HSIM_MATERIAL_ICE};
        HsimTrackDef def = calm_track_def();
        def.props = &prop;
        def.prop_count = 1;
        GroundFixture fixture = fixture_on_track(&def, calm_world_def(1));
        for (uint32_t i = 0; i < 20000; i++) {
            const HsimVec3 origin = vec_add(prop.position, random_vector(&random, 1));
            const HsimRayHit hit =
                fixture_cast(&fixture, origin, i % 2 ? DOWN : random_vector(&random, 1));
            assert_int_equal(hit.material, HSIM_MATERIAL_ICE);
        }
        fixture_destroy(&fixture);
    }
}

static void ice_laid_flush_with_plain_ground_wins_in_either_order(void **state)
{
    (void)state;
    const HsimProp ground = {
        HSIM_PROP_BOX, {0, 0, 0}, {0, 0, 0, 1}, {50, 1, 50}, HSIM_MATERIAL_DEFAULT};
    const HsimProp ice = {
        HSIM_PROP_BOX, {0, 0.5f, 0}, {0, 0, 0, 1}, {5, 0.5f, 5}, HSIM_MATERIAL_ICE};
    const HsimProp props[] = {ground, ice, ground};
    for (uint32_t first = 0; first < 2; first++) {
        HsimTrackDef def = calm_track_def();
        def.props = &props[first];
        def.prop_count = 2;
        GroundFixture fixture = fixture_on_track(&def, calm_world_def(1));
        assert_int_equal(fixture_cast(&fixture, (HsimVec3){1, 3, -4}, DOWN).material,
                         HSIM_MATERIAL_ICE);
        assert_int_equal(fixture_cast(&fixture, (HsimVec3){6, 3, -4}, DOWN).material,
                         HSIM_MATERIAL_DEFAULT);
        fixture_destroy(&fixture);
    }
}

/* Long runs of vertical rays through many floors, broken by slanted rays and by lone vertical ones.
 */
static void an_array_of_rays_gives_what_each_gives_alone(void **state)
{
    (void)state;
    enum {
        FLOORS = 60,
        RAYS = 600
    };
    Random random = {.seed = 9};
    HsimProp floors[FLOORS];
    for (uint32_t i = 0; i < FLOORS; i++)
        floors[i] = (HsimProp){HSIM_PROP_BOX,
                               random_vector(&random, 10),
                               {.w = 1},
                               {8, 0.1f, 8},
                               (HsimMaterial)(i % HSIM_MATERIAL_COUNT)};
    HsimTrackDef track = calm_track_def();
    track.props = floors;
    track.prop_count = FLOORS;
    GroundFixture fixture = fixture_on_track(&track, calm_world_def(1));

    static HsimRay rays[RAYS];
    static HsimRayHit hits[RAYS];
    for (uint32_t i = 0; i < RAYS; i++) {
        rays[i] = (HsimRay){random_vector(&random, 15), DOWN, i % 3 ? INFINITY : 1};
        if (i > RAYS / 2 && random_below(&random, 3) == 0)
            rays[i].direction = random_vector(&random, 1);
    }
    assert_ok(hsim_ground_rays(fixture.world, rays, hits, RAYS, NULL));
    uint32_t hit_count = 0;
    for (uint32_t i = 0; i < RAYS; i++) {
        HsimRayHit alone;
        assert_ok(hsim_ground_ray(fixture.world, &rays[i], &alone));
        assert_memory_equal(&alone, &hits[i], offsetof(HsimRayHit, hit) + sizeof alone.hit);
        hit_count += alone.hit;
    }
    assert_in_range(hit_count, RAYS / 4, 3 * RAYS / 4);
    fixture_destroy(&fixture);
}

static void a_bad_ray_is_named_and_no_hit_is_written(void **state)
{
    (void)state;
    const struct {
        HsimRay ray;
        HsimStatus status;
        const char *message;
    } cases[] = {
        {{{0, NAN, 0}, DOWN, 1}, HSIM_ERROR_NOT_FINITE, "rays[1].origin: wanted a finite"},
        {{{10001, 0, 0}, DOWN, 1}, HSIM_ERROR_LIMIT, "rays[1].origin: wanted a number from"},
        {{{0, 0, 0}, {INFINITY, 0, 0}, 1}, HSIM_ERROR_NOT_FINITE, "rays[1].direction: wanted a"},
        {{{0, 0, 0}, {0, -0.0f, 0}, 1}, HSIM_ERROR_BAD_ARGUMENT, "with some length, found zero"},
        {{{0, 0, 0}, DOWN, -1}, HSIM_ERROR_BAD_ARGUMENT, "rays[1].max_distance: wanted a number"},
        {{{0, 0, 0}, DOWN, NAN}, HSIM_ERROR_NOT_FINITE, "rays[1].max_distance: wanted a finite"},
    };
    GroundFixture fixture = bridge();
    HsimRayHit hits[2] = {{.distance = 77}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const HsimRay rays[] = {{{0, 9, 0}, DOWN, 9}, cases[i].ray};
        HsimError error;
        assert_int_equal(hsim_ground_rays(fixture.world, rays, hits, 2, &error), cases[i].status);
        assert_int_equal(error.status, cases[i].status);
        assert_contains(error.message, cases[i].message);
        assert_int_equal(hsim_ground_ray(fixture.world, &cases[i].ray, hits), cases[i].status);
        assert_true(hits[0].distance == 77);
    }
    assert_int_equal(hsim_ground_ray(NULL, &cases[0].ray, hits), HSIM_ERROR_BAD_ARGUMENT);
    assert_int_equal(hsim_ground_ray(fixture.world, NULL, hits), HSIM_ERROR_BAD_ARGUMENT);
    assert_int_equal(hsim_ground_ray(fixture.world, &cases[0].ray, NULL), HSIM_ERROR_BAD_ARGUMENT);
    assert_ok(hsim_ground_rays(fixture.world, NULL, NULL, 0, NULL));
    fixture_destroy(&fixture);
}

static void open_water_stops_no_ray(void **state)
{
    (void)state;
    GroundFixture fixture = fixture_on_triangles(&(TriangleList){0}, calm_world_def(1));
    assert_false(fixture_cast(&fixture, (HsimVec3){0, 5, 0}, DOWN).hit);
    assert_false(fixture_cast(&fixture, (HsimVec3){0, 5, 0}, (HsimVec3){1, -1, 0}).hit);
    fixture_destroy(&fixture);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ray_finds_the_first_face_from_either_side),
        cmocka_unit_test(both_ends_of_a_ray_count),
        cmocka_unit_test(a_ray_on_an_edge_or_a_vertex_never_misses),
        cmocka_unit_test(no_ray_escapes_a_closed_shape),
        cmocka_unit_test(ice_laid_flush_with_plain_ground_wins_in_either_order),
        cmocka_unit_test(an_array_of_rays_gives_what_each_gives_alone),
        cmocka_unit_test(a_bad_ray_is_named_and_no_hit_is_written),
        cmocka_unit_test(open_water_stops_no_ray),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
