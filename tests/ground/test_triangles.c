/* The triangles that a host reads in order to draw a track. */
#include "ground/ground_fixture.h"
#include "math/quat.h"
#include "surface/moving_fixture.h"

typedef struct DrawnShape {
    HsimTriangle *triangles;
    uint32_t count;
} DrawnShape;

static DrawnShape read_shape(const HsimTrack *track, uint32_t shape)
{
    const uint32_t count = hsim_track_triangles(track, shape, NULL, 0);
    const DrawnShape read = {calloc(count + 1, sizeof(HsimTriangle)), count};
    assert_int_equal(hsim_track_triangles(track, shape, read.triangles, count), count);
    return read;
}

static Triangle plain_triangle(const HsimTriangle *triangle)
{
    return (Triangle){
        .corners = {triangle->corners[0], triangle->corners[1], triangle->corners[2]}};
}

static HsimVec3 centroid_of(const HsimTriangle *triangle)
{
    const HsimVec3 *corners = triangle->corners;
    return vec_scale(vec_add(vec_add(corners[0], corners[1]), corners[2]), 1.0f / 3);
}

static int compare_triangles(const void *a, const void *b)
{
    return memcmp(a, b, sizeof(HsimTriangle));
}

static void a_mesh_comes_back_with_its_own_corners_order_and_material(void **state)
{
    (void)state;
    enum {
        EACH = 100,
        TOTAL = EACH * HSIM_MATERIAL_COUNT
    };
    Random random = {.seed = 1};
    HsimVec3 vertices[3 * TOTAL];
    HsimTriangle given[TOTAL];
    HsimMesh meshes[HSIM_MATERIAL_COUNT];
    for (uint32_t i = 0; i < 3 * TOTAL; i++) {
        given[i / 3].corners[i % 3] = vertices[i] = random_vector(&random, 50);
        given[i / 3].material = (HsimMaterial)(i / 3 / EACH);
    }
    for (uint32_t i = 0; i < HSIM_MATERIAL_COUNT; i++)
        meshes[i] = (HsimMesh){vertices + 3 * EACH * i, 3 * EACH, NULL, EACH, (HsimMaterial)i};
    HsimTrackDef def = calm_track_def();
    def.meshes = meshes;
    def.mesh_count = HSIM_MATERIAL_COUNT;
    HsimTrack *track = make_track(&def);
    const DrawnShape shape = read_shape(track, HSIM_FIXED_SHAPE);
    assert_int_equal(shape.count, TOTAL);

    HsimTriangle some[12] = {0};
    assert_int_equal(hsim_track_triangles(track, HSIM_FIXED_SHAPE, some, 11), TOTAL);
    assert_memory_equal(some, shape.triangles, 11 * sizeof *some);
    assert_memory_equal(&some[11], &(HsimTriangle){0}, sizeof *some);

    qsort(given, TOTAL, sizeof *given, compare_triangles);
    qsort(shape.triangles, TOTAL, sizeof *given, compare_triangles);
    assert_memory_equal(shape.triangles, given, sizeof given);
    free(shape.triangles);
    hsim_track_destroy(track);
}

/* A ray that leaves a closed solid through a face crosses the solid an even number of times more.
 */
static bool faces_outward(const GroundFixture *fixture, const HsimTriangle *face)
{
    const Triangle triangle = plain_triangle(face);
    const HsimVec3 normal = triangle_normal(&triangle);
    uint32_t crossings = 0;
    for (HsimRayHit hit = {.position = centroid_of(face), .hit = true}; hit.hit;
         crossings += hit.hit)
        hit = fixture_cast(fixture, vec_add_scaled(hit.position, normal, 0.01f), normal);
    return crossings % 2 == 0;
}

/* The index drops most copies of a triangle, which must leave no unwritten item in the list. */
static void a_heap_of_copies_leaves_no_gap(void **state)
{
    (void)state;
    enum {
        COPIES = 40
    };
    const HsimVec3 vertices[] = {{0, 1, 0}, {0, 1, 4}, {4, 1, 0}};
    uint32_t indices[3 * COPIES];
    for (uint32_t i = 0; i < COUNT_OF(indices); i++)
        indices[i] = i % 3;
    HsimTrackDef def = calm_track_def();
    def.meshes = &(HsimMesh){vertices, 3, indices, COPIES, HSIM_MATERIAL_ICE};
    def.mesh_count = 1;
    HsimTrack *track = make_track(&def);
    const DrawnShape shape = read_shape(track, HSIM_FIXED_SHAPE);
    assert_in_range(shape.count, 1, COPIES);
    for (uint32_t i = 0; i < shape.count; i++) {
        assert_memory_equal(shape.triangles[i].corners, vertices, sizeof vertices);
        assert_int_equal(shape.triangles[i].material, HSIM_MATERIAL_ICE);
    }
    free(shape.triangles);
    hsim_track_destroy(track);
}

static void every_prop_is_wound_anticlockwise_from_outside(void **state)
{
    (void)state;
    const HsimQuat rotations[] = {NO_ROTATION, {0.3f, -0.5f, 0.7f, 0.4f}};
    for (uint32_t i = 0; i < HSIM_PROP_SHAPE_COUNT * COUNT_OF(rotations); i++) {
        const HsimProp prop = {
            (HsimPropShape)(i / 2), {5, 9, -3}, rotations[i % 2], {2, 3, 0.5f}, HSIM_MATERIAL_ICE};
        HsimTrackDef def = calm_track_def();
        def.props = &prop;
        def.prop_count = 1;
        GroundFixture fixture = fixture_on_track(&def, calm_world_def(1));
        const DrawnShape shape = read_shape(fixture.track, HSIM_FIXED_SHAPE);
        assert_int_equal(shape.count, hsim_track_info(fixture.track)->triangle_count);
        for (uint32_t t = 0; t < shape.count; t++) {
            assert_true(faces_outward(&fixture, &shape.triangles[t]));
            assert_int_equal(shape.triangles[t].material, HSIM_MATERIAL_ICE);
        }
        free(shape.triangles);
        fixture_destroy(&fixture);
    }
}

static void a_terrain_faces_up(void **state)
{
    (void)state;
    const float heights[] = {0, 9, 2, -4, 1, 7};
    const HsimTerrain terrain = {heights, 3, 2, 0, 0, 1, 2, HSIM_MATERIAL_SAND};
    HsimTrackDef def = calm_track_def();
    def.terrains = &terrain;
    def.terrain_count = 1;
    HsimTrack *track = make_track(&def);
    const DrawnShape shape = read_shape(track, HSIM_FIXED_SHAPE);
    assert_int_equal(shape.count, 4);
    for (uint32_t i = 0; i < shape.count; i++) {
        const Triangle triangle = plain_triangle(&shape.triangles[i]);
        assert_true(triangle_normal(&triangle).y > 0);
    }
    free(shape.triangles);
    hsim_track_destroy(track);
}

static void each_shape_drawn_at_its_pose_lies_where_rays_find_it(void **state)
{
    (void)state;
    HsimPlacement placements[] = {
        placed(ASSET_BUOY, HSIM_PLACEMENT_FLOAT, (HsimVec3){0, 0, 0}, 0),
        placed_box(HSIM_PLACEMENT_SCENERY, (HsimVec3){0, 0, 30}, 0, (HsimVec3){1, 1, 1}),
        placed(ASSET_LOG, HSIM_PLACEMENT_FLOAT, (HsimVec3){9, 0, 0}, 1),
        placed_box(HSIM_PLACEMENT_FLOAT, (HsimVec3){20, 0, 0}, 2, (HsimVec3){3, 1, 2}),
        placed(ASSET_BUOY, HSIM_PLACEMENT_FLOAT, (HsimVec3){30, 0, 0}, 0)};
    placements[1].rotation = (HsimQuat){0, 0, 0, 0.5f};
    BoxPlatform box;
    make_box_platform(&box, (HsimVec3){-20, 5, 0}, (HsimVec3){2, 1, 4});
    HsimTrackDef def = hsim_track_def();
    use_placements(&def, placements, COUNT_OF(placements));
    def.platforms = &box.platform;
    def.platform_count = 1;
    HsimTrack *track = make_track(&def);
    HsimWorld *world = world_with(track, 1);
    assert_ok(hsim_platform_move(
        world, 0, &(HsimPlatformMove){{-40, 9, 0}, {1, 1, 0, 1}, .duration = 2}, NULL));
    assert_ok(hsim_world_step(world, 50));

    HsimGroundPose poses[5];
    assert_ok(hsim_platform_poses(world, 1, poses, 1, NULL));
    assert_ok(hsim_float_poses(world, 1, poses + 1, 4, NULL));
    assert_int_equal(hsim_track_info(track)->shape_count, 5);
    assert_int_equal(poses[1].shape, poses[4].shape);
    assert_near(hsim_track_info(track)->def.placements[1].rotation.w, 1, 0);
    assert_int_equal(hsim_track_triangles(track, HSIM_FIXED_SHAPE, NULL, 0), 0);
    assert_int_equal(hsim_track_triangles(track, 5, NULL, 0), 0);
    assert_int_equal(hsim_track_triangles(NULL, 0, NULL, 0), 0);
    for (const HsimGroundPose *pose = poses; pose < poses + COUNT_OF(poses); pose++) {
        const DrawnShape shape = read_shape(track, pose->shape);
        const Axes axes = quat_axes(pose->rotation);
        assert_true(shape.count >= 12);
        for (uint32_t i = 0; i < shape.count; i++) {
            const HsimVec3 out = axes_to_world(&axes, centroid_of(&shape.triangles[i]));
            const HsimVec3 outside = vec_add_scaled(pose->position, out, 1.5f);
            const HsimRayHit hit = cast_ray(world, outside, vec_scale(out, -1));
            assert_near(hit.distance, 0.5f * vec_length(out), 1e-3);
        }
        free(shape.triangles);
    }
    hsim_world_destroy(world);
    hsim_track_destroy(track);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_mesh_comes_back_with_its_own_corners_order_and_material),
        cmocka_unit_test(a_heap_of_copies_leaves_no_gap),
        cmocka_unit_test(every_prop_is_wound_anticlockwise_from_outside),
        cmocka_unit_test(a_terrain_faces_up),
        cmocka_unit_test(each_shape_drawn_at_its_pose_lies_where_rays_find_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
