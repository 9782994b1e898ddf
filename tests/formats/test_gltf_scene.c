/* A model's tree of nodes: their transforms, and the tags that make them solid. */
#include "formats/models.h"

#define BAD HSIM_ERROR_BAD_TRACK

static void transforms_pile_up_down_the_tree(void **state)
{
    (void)state;
    /* Scaled and mirrored, turned a quarter about Y, lifted, and then moved by the parent. */
    HsimTrack *track = load_model(triangle_model(
        "{'children': [1], 'matrix': [1,0,0,0, 0,1,0,0, 0,0,2,0, 100,0,0,1]},"
        "{'mesh': 0, 'scale': [-2, 3, 1], 'rotation': [0, 5, 0, 5], 'translation': [0, 10, 0]},"
        "{'mesh': 0, 'name': 'not in the scene'}"));
    assert_int_equal(hsim_track_info(track)->triangle_count, 1);
    assert_bounds(track, (HsimVec3){100, 13, 0}, (HsimVec3){104, 13, 16});
    assert_true(ground_at(track, 101, 1).hit);
    hsim_track_destroy(track);
}

static void kind_and_surface_are_inherited(void **state)
{
    (void)state;
    HsimTrack *track =
        load_model(triangle_model("{'children': [1, 2], 'extras': {'surface': 'ice', 'wind': 3}},"
                                  "{'mesh': 0, 'extras': 'any text'},"
                                  "{'children': [3, 4], 'extras': {'kind': 'decoration'}},"
                                  "{'mesh': 0, 'translation': [10, 0, 0]},"
                                  "{'mesh': 0, 'translation': [20, 0, 0],"
                                  " 'extras': {'kind': 'collider_mesh', 'surface': 'metal'}}"));
    assert_int_equal(hsim_track_info(track)->triangle_count, 2);
    assert_int_equal(ground_at(track, 1, 1).material, HSIM_MATERIAL_ICE);
    assert_int_equal(ground_at(track, 21, 1).material, HSIM_MATERIAL_METAL);
    hsim_track_destroy(track);
}

static void a_misspelt_kind_is_solid_and_gets_a_notice(void **state)
{
    (void)state;
    HsimTrack *track =
        load_model(triangle_model("{'mesh': 0, 'children': [1], 'extras': {'kind': 'Decoration'}},"
                                  "{'mesh': 0, 'extras': {'kind': 'road'}}"));
    const HsimTrackInfo *info = hsim_track_info(track);
    assert_int_equal(info->triangle_count, 2);
    assert_int_equal(info->notice_count, 1);
    assert_string_equal(
        info->notices[0].message,
        "bay.glb: nodes[0].extras.kind: \"Decoration\" is solid; did you mean \"decoration\"?");
    hsim_track_destroy(track);
}

static void a_morphed_mesh_keeps_its_base_shape_and_gets_a_notice(void **state)
{
    (void)state;
    HsimTrack *track = load_model(triangle_model("{'mesh': 0, 'children': [1], 'weights': [0, 0]},"
                                                 "{'mesh': 0, 'weights': [0, 0.5]}"));
    assert_true(ground_at(track, 1, 1).position.y == 1);
    assert_int_equal(hsim_track_info(track)->notice_count, 1);
    assert_int_equal(count_notices(track, HSIM_NOTICE_LEFT_OUT, "nodes[1].weights: morph"), 1);
    hsim_track_destroy(track);
}

static void only_extras_that_bear_on_solid_ground_are_checked(void **state)
{
    (void)state;
    HsimTrack *track = load_model(triangle_model(
        "{'children': [1, 2, 3, 4], 'extras': {'surface': 'fur', 'kind': 2}},"
        "{'mesh': 0, 'extras': {'surface': 'ice', 'kind': ['decal'], 'Kind': 'oak', 'index': 'a'}},"
        "{'mesh': 0, 'extras': {'kind': 'decal', 'surface': 7}},"
        "{'mesh': 0, 'extras': {'kind': 'decal', 'Surface': 'ice'}},"
        "{'children': [5], 'extras': {'kind': 'horizon'}},"
        "{'mesh': 0, 'extras': {'kind': null, 'surface': {}}}"));
    assert_int_equal(hsim_track_info(track)->triangle_count, 1);
    assert_int_equal(hsim_track_info(track)->notice_count, 0);
    assert_int_equal(ground_at(track, 1, 1).material, HSIM_MATERIAL_ICE);
    hsim_track_destroy(track);

    assert_model_refused(
        triangle_model("{'children': [1], 'extras': {'surface': 'mud'}}, {'mesh': 0}"), BAD,
        "nodes[0].extras.surface: wanted 'default', 'asphalt'");
    assert_model_refused(triangle_model("{'mesh': 0, 'extras': {'Kind': 'decal'}}"), BAD,
                         "extras.Kind: not a known key; did you mean 'kind'?");
    assert_model_refused(triangle_model("{'mesh': 0, 'extras': {'SURFACE': 'ice'}}"), BAD,
                         "did you mean 'surface'?");
}

static void a_skinned_mesh_is_left_out_with_a_notice(void **state)
{
    (void)state;
    /* Nothing that is wrong with it can fail the load. */
    HsimTrack *track = load_model(
        triangle_model("{'mesh': 0, 'children': [1, 2]},"
                       "{'mesh': 0, 'skin': 0, 'scale': [1e9, 1, 1], 'extras': {'surface': 'fur'}},"
                       "{'mesh': 0, 'skin': 0, 'extras': {'kind': 'decoration'}}"));
    assert_int_equal(hsim_track_info(track)->triangle_count, 1);
    assert_int_equal(hsim_track_info(track)->notice_count, 1);
    assert_int_equal(count_notices(track, HSIM_NOTICE_LEFT_OUT, "nodes[1]: a skinned mesh"), 1);
    hsim_track_destroy(track);
}

static void a_surface_that_cannot_set_the_grip_does_not_fail_a_load(void **state)
{
    (void)state;
    HsimTrack *track = load_model(triangle_model("{'mesh': 0, 'extras': {'surface': 12.5}}"));
    assert_int_equal(ground_at(track, 1, 1).material, HSIM_MATERIAL_DEFAULT);
    assert_int_equal(count_notices(track, HSIM_NOTICE_LEFT_OUT, "surface: not the name of"), 1);
    hsim_track_destroy(track);

    const Model lines =
        make_model("{'scenes': [{'nodes': [0]}], 'nodes': [{'mesh': 0, 'extras': {'surface': "
                   "'rope'}}], 'meshes': [{'primitives': [{'mode': 1, 'attributes': {}}]}]}",
                   NULL, 0);
    assert_int_equal(triangles_in(lines), 0);
}

static void a_bad_tree_is_named(void **state)
{
    (void)state;
    assert_model_refused(
        triangle_model("{'children': [1]}, {'children': [0]}"), BAD,
        "nodes[1].children[0]: wanted a tree of nodes, found node 0 reached a second");
    assert_model_refused(triangle_model("{'children': [1, 1]}, {'children': [2, 2]}, {'mesh': 0}"),
                         BAD, "nodes[0].children[1]: wanted a tree");
    assert_model_refused(triangle_model("{'mesh': 1}"), BAD,
                         "nodes[0].mesh: wanted the index of one of the 1 meshes, found 1");
    assert_model_refused(triangle_model("7"), BAD, "nodes[0]: wanted an object, found 7");
    assert_model_refused(triangle_model("{'rotation': [0, 0, 0, 0]}"), BAD,
                         "nodes[0].rotation: wanted");
    assert_model_refused(triangle_model("{'matrix': [1]}"), BAD, "wanted a list of 16 numbers");
    assert_model_refused(triangle_model("{'mesh': 0, 'scale': [1e30, 1, 1]}"), HSIM_ERROR_LIMIT,
                         "nodes[0]: wanted solid ground within 10000 m");
    assert_model_refused(make_model("{}", NULL, 0), BAD, "scenes: wanted a list of 1 or more");
    assert_model_refused(make_model("{'scenes': [{}], 'scene': 1}", NULL, 0), BAD, "scene: wanted");
    assert_model_refused(make_model("[]", NULL, 0), BAD, "wanted an object");
}

static HsimTrack *load_a_tree(HsimAllocator allocator, HsimError *error)
{
    const Model model =
        triangle_model("{'mesh': 0, 'children': [1, 2, 3], 'translation': [0, 50, 0]},"
                       "{'mesh': 0, 'extras': {'kind': 'start'}}, {'mesh': 0, 'skin': 0},"
                       "{'mesh': 0, 'extensions': {'EXT_mesh_gpu_instancing': {}}}");
    HsimLoadOptions options = skipping_missing();
    options.allocator = allocator;
    return try_model(&model, &options, error);
}

static void any_failed_allocation_is_an_error_with_no_leak(void **state)
{
    (void)state;
    assert_survives_failed_allocations(load_a_tree);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(transforms_pile_up_down_the_tree),
        cmocka_unit_test(kind_and_surface_are_inherited),
        cmocka_unit_test(a_misspelt_kind_is_solid_and_gets_a_notice),
        cmocka_unit_test(a_morphed_mesh_keeps_its_base_shape_and_gets_a_notice),
        cmocka_unit_test(only_extras_that_bear_on_solid_ground_are_checked),
        cmocka_unit_test(a_skinned_mesh_is_left_out_with_a_notice),
        cmocka_unit_test(a_surface_that_cannot_set_the_grip_does_not_fail_a_load),
        cmocka_unit_test(a_bad_tree_is_named),
        cmocka_unit_test(any_failed_allocation_is_an_error_with_no_leak),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
