/* Meshes, height grids and props, as a host gives them. */
#include "ground/ground_fixture.h"

static const HsimVec3 DOWN = {0, -1, 0};

/* One of each kind, apart from each other. The def points into the struct. */
typedef struct SolidsFixture {
    HsimVec3 vertices[4];
    uint32_t indices[9];
    float heights[6];
    HsimMesh mesh;
    HsimTerrain terrain;
    HsimProp prop;
    HsimTrackDef def;
} SolidsFixture;

static void set_up(SolidsFixture *solids)
{
    *solids = (SolidsFixture){
        .vertices = {{100, 1, 0}, {110, 1, 0}, {110, 2, 10}, {100, 2, 10}},
        .indices = {0, 1, 2, 0, 3, 2, 1, 1, 2},
        .heights = {1, 2, 3, 5, 6, 7},
        .mesh = {solids->vertices, 4, solids->indices, 3, HSIM_MATERIAL_METAL},
        .terrain = {solids->heights, 3, 2, -200, 50, 4, 10, HSIM_MATERIAL_SAND},
        .prop = {HSIM_PROP_BOX, {0, 0, 0}, {0, 0, 0, 1}, {2, 3, 0.5f}, HSIM_MATERIAL_ICE},
        .def = calm_track_def(),
    };
    solids->def.meshes = &solids->mesh;
    solids->def.terrains = &solids->terrain;
    solids->def.props = &solids->prop;
    solids->def.mesh_count = solids->def.terrain_count = solids->def.prop_count = 1;
}

static void check_surface(const GroundFixture *fixture, float x, float z, double height,
                          double grip)
{
    HsimSurfaceSample sample;
    assert_ok(hsim_surface_sample(fixture->world, (HsimVec3){x, 99, z}, &sample));
    assert_true(sample.ground);
    assert_near(sample.height, height, 1e-6);
    assert_near(sample.grip, grip, 1e-6);
}

static void each_kind_of_solid_has_its_height_and_grip(void **state)
{
    (void)state;
    SolidsFixture solids;
    set_up(&solids);
    GroundFixture fixture = fixture_on_track(&solids.def, calm_world_def(1));
    check_surface(&fixture, 102, 5, 1.5, 1.25);
    check_surface(&fixture, -194, 52.5f, 3.5, 0.7);
    check_surface(&fixture, 1, 0, 3, 0.35);
    const HsimTrackInfo *info = hsim_track_info(fixture.track);
    assert_int_equal(info->triangle_count, 3 + 4 + 12); /* The mesh's third has no area. */
    assert_true(info->ground_min.x == -200 && info->ground_min.y == -3 && info->ground_max.z == 60);
    fixture_destroy(&fixture);
}

static GroundFixture fixture_on_prop(HsimPropShape shape, HsimVec3 size, HsimQuat rotation)
{
    HsimTrackDef def = calm_track_def();
    def.props = &(HsimProp){.shape = shape, .rotation = rotation, .size = size};
    def.prop_count = 1;
    return fixture_on_track(&def, calm_world_def(1));
}

static const HsimQuat UNTURNED = {0, 0, 0, 1};
static const HsimVec3 CENTRE = {0, 0, 0};

static void round_props_lie_within_two_centimetres_of_their_curves(void **state)
{
    (void)state;
    static const float RADII_M[] = {0.3f, 2, 25};
    Random random = {.seed = 1};
    for (size_t i = 0; i < COUNT_OF(RADII_M); i++) {
        const float radius = RADII_M[i];
        GroundFixture sphere =
            fixture_on_prop(HSIM_PROP_SPHERE, (HsimVec3){radius, 0, 0}, UNTURNED);
        GroundFixture cylinder =
            fixture_on_prop(HSIM_PROP_CYLINDER, (HsimVec3){radius, 4, 0}, UNTURNED);
        for (uint32_t n = 0; n < 1000; n++) {
            const HsimVec3 way = random_vector(&random, 1);
            assert_between(fixture_cast(&sphere, CENTRE, way).distance, radius - 0.02,
                           radius + 1e-5);
            assert_between(fixture_cast(&cylinder, CENTRE, (HsimVec3){way.x, 0, way.z}).distance,
                           radius - 0.01, radius + 1e-5);
        }
        assert_true(fixture_cast(&sphere, (HsimVec3){0, 99, 0}, DOWN).position.y == radius);
        assert_true(fixture_cast(&cylinder, (HsimVec3){0.1f, 99, 0}, DOWN).position.y == 4);
        fixture_destroy(&sphere);
        fixture_destroy(&cylinder);
    }
}

static void a_pipe_is_hollow_and_a_halfpipe_is_its_lower_half(void **state)
{
    (void)state;
    for (HsimPropShape shape = HSIM_PROP_PIPE; shape <= HSIM_PROP_HALFPIPE; shape++) {
        GroundFixture fixture = fixture_on_prop(shape, (HsimVec3){6, 10, 0.5f}, UNTURNED);
        const bool whole = shape == HSIM_PROP_PIPE;
        assert_near(fixture_cast(&fixture, (HsimVec3){0, 9, 3}, DOWN).position.y, whole ? 6 : -5.5,
                    1e-6);
        assert_near(fixture_cast(&fixture, (HsimVec3){0, -9, 3}, (HsimVec3){0, 1, 0}).distance, 3,
                    1e-6);
        assert_false(fixture_cast(&fixture, (HsimVec3){0, -5, -20}, (HsimVec3){0, 0, 1}).hit);
        assert_near(fixture_cast(&fixture, (HsimVec3){0, -5.7f, -20}, (HsimVec3){0, 0, 1}).distance,
                    10, 1e-6);
        for (int side = -1; side <= 1; side += 2) {
            const HsimRayHit lip =
                fixture_cast(&fixture, (HsimVec3){5.7f * (float)side, 9, 3}, DOWN);
            assert_true(lip.hit && (lip.position.y == 0) == !whole);
        }
        assert_int_equal(hsim_track_info(fixture.track)->triangle_count, whole ? 192 : 100);
        fixture_destroy(&fixture);
    }
}

static void a_props_rotation_is_normalised_and_its_size_has_a_floor(void **state)
{
    (void)state;
    static const float SCALES[] = {1e-30f, 3, 1e30f};
    for (size_t i = 0; i < COUNT_OF(SCALES); i++) {
        const HsimQuat quarter_about_z = {0, 0, SCALES[i], SCALES[i]};
        GroundFixture fixture =
            fixture_on_prop(HSIM_PROP_BOX, (HsimVec3){4, 0, 2}, quarter_about_z);
        const HsimVec3 corner = hsim_track_info(fixture.track)->ground_max;
        assert_near(corner.x, 0.05, 1e-5);
        assert_near(corner.y, 4, 1e-5);
        assert_near(corner.z, 2, 1e-5);
        fixture_destroy(&fixture);
    }
}

/* Refused with little memory, and set up afresh afterwards. */
static void check_refusal(SolidsFixture *solids, HsimStatus status, const char *message)
{
    CountingAllocator counter = {0};
    HsimError error;
    solids->def.allocator = counting_allocator(&counter);
    assert_null(hsim_track_create(&solids->def, &error));
    assert_contains(error.message, message);
    assert_int_equal(error.status, status);
    assert_null(hsim_track_create(&solids->def, NULL));
    assert_true(counter.live == 0 && counter.peak_bytes < 1000000);
    set_up(solids);
}

#define assert_bad(change, message) (change, check_refusal(&s, HSIM_ERROR_BAD_TRACK, message))

static void a_bad_member_is_named(void **state)
{
    (void)state;
    SolidsFixture s;
    set_up(&s);
    assert_bad(s.def.meshes = NULL, "meshes: wanted a pointer");
    assert_bad(s.mesh.vertices = NULL, "meshes[0].vertices: wanted a pointer");
    assert_bad(s.vertices[3].y = NAN, "meshes[0].vertices[3].y: wanted a finite number, found NaN");
    assert_bad(s.vertices[1].z = 10001, "vertices[1].z: wanted a number from -10000 to 10000");
    assert_bad(s.indices[4] = 4,
               "meshes[0].indices[4]: wanted an index below the vertex count of 4");
    assert_bad(s.mesh.indices = NULL, "meshes[0].vertex_count: wanted 9");
    assert_bad(s.mesh.material = HSIM_MATERIAL_COUNT, "meshes[0].material: wanted");
    assert_bad(s.terrain.heights = NULL, "terrains[0].heights: wanted a pointer");
    assert_bad(s.heights[5] = INFINITY, "terrains[0].heights[5]: wanted a finite number");
    assert_bad(s.terrain.rows = 1, "terrains[0].rows: wanted a number from 2");
    assert_bad(s.terrain.cell_z = 0, "terrains[0].cell_z: wanted");
    assert_bad(s.terrain.origin_x = NAN, "terrains[0].origin_x: wanted");
    assert_bad(s.terrain.cell_x = 6000,
               "terrains[0].cell_x: the far edge, origin + cell * (columns - 1): wanted");
    assert_bad(s.prop.shape = HSIM_PROP_SHAPE_COUNT, "props[0].shape: wanted");
    assert_bad(s.prop.rotation.w = 0, "props[0].rotation: wanted");
    assert_bad(s.prop.rotation.x = NAN, "props[0].rotation.x: wanted a finite number");
    assert_bad(s.prop.size.y = NAN, "props[0].size.y: wanted");
    assert_bad(s.prop.position.x = 9999,
               "props[0].corner.x: wanted a number from -10000 to 10000, found 10001");
}

static void too_many_triangles_are_refused_before_any_is_made(void **state)
{
    (void)state;
    SolidsFixture solids;
    set_up(&solids);
    solids.mesh.triangle_count = UINT32_MAX;
    check_refusal(&solids, HSIM_ERROR_LIMIT,
                  "wanted at most 10000000 triangles, found 4294967295 in meshes");
    solids.terrain.rows = solids.terrain.columns = UINT32_MAX;
    check_refusal(&solids, HSIM_ERROR_LIMIT,
                  "wanted at most 10000000 triangles, found 3 in meshes, 3689");

    static HsimProp globes[700];
    for (size_t i = 0; i < COUNT_OF(globes); i++)
        globes[i] = (HsimProp){.shape = HSIM_PROP_SPHERE, .rotation = UNTURNED, .size.x = 100};
    solids.def.props = globes;
    solids.def.prop_count = COUNT_OF(globes);
    check_refusal(&solids, HSIM_ERROR_LIMIT, "and 11289600 in props");
}

static void each_failed_allocation_is_an_error_with_no_leak(void **state)
{
    (void)state;
    SolidsFixture solids;
    set_up(&solids);
    solids.prop.shape = HSIM_PROP_SPHERE;
    HsimWorld *world = NULL;
    size_t fail_at = 0;
    while (!world) {
        CountingAllocator counter = {.fail_at = ++fail_at, .fill = 0xA5};
        HsimError error = {0};
        HsimWorldDef def = calm_world_def(4);
        def.allocator = solids.def.allocator = counting_allocator(&counter);
        HsimTrack *track = hsim_track_create(&solids.def, &error);
        def.track = track;
        world = track ? hsim_world_create(&def, &error) : NULL;
        assert_int_equal(error.status, world ? HSIM_OK : HSIM_ERROR_NO_MEMORY);
        assert_int_equal(world != NULL, counter.allocations < fail_at);
        hsim_world_destroy(world);
        hsim_track_destroy(track);
        assert_int_equal(counter.live, 0);
    }
    assert_true(fail_at > 15);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_kind_of_solid_has_its_height_and_grip),
        cmocka_unit_test(round_props_lie_within_two_centimetres_of_their_curves),
        cmocka_unit_test(a_pipe_is_hollow_and_a_halfpipe_is_its_lower_half),
        cmocka_unit_test(a_props_rotation_is_normalised_and_its_size_has_a_floor),
        cmocka_unit_test(a_bad_member_is_named),
        cmocka_unit_test(too_many_triangles_are_refused_before_any_is_made),
        cmocka_unit_test(each_failed_allocation_is_an_error_with_no_leak),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
