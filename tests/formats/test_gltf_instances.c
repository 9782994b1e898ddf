/* Meshes that a model places with EXT_mesh_gpu_instancing. */
#include "formats/models.h"

#define FLOATS "'type':'VEC3', 'componentType':5126, "

/* The triangle of triangle_model(), and two instances of it. */
static const struct InstanceData {
    float corners[3][3], translations[2][3], scales[2][3];
    int16_t rotations[2][4];
    float spoilt[2][4];
} INSTANCES = {{{0, 1, 0}, {4, 1, 0}, {0, 1, 4}},
               {{10, 0, 0}, {20, 5, 0}},
               {{1, 1, 1}, {2, 1, 3}},
               {{0, 0, 0, 32767}, {0, 23170, 0, 23170}},
               {{0, 0, 0, 0}, {0, NAN, 0, 1}}};

static Model instanced_model(const char *attributes, const char *node)
{
    char json[2048];
    snprintf(json, sizeof json,
             "{'scenes': [{'nodes': [0, 1]}], 'nodes': [{'mesh': 0 %s,"
             "  'extensions': {'EXT_mesh_gpu_instancing': {'attributes': {%s}}}},"
             "  {'mesh': 0, 'translation': [0, 0, -100]}],"
             " 'meshes': [{'primitives': [{'attributes': {'POSITION': 0}}]}],"
             " 'bufferViews': [{'buffer': 0, 'byteLength': 132}], 'accessors': ["
             "  {" FLOATS "'count': 3, 'bufferView': 0},"
             "  {" FLOATS "'count': 2, 'bufferView': 0, 'byteOffset': 36},"
             "  {" FLOATS "'count': 2, 'bufferView': 0, 'byteOffset': 60},"
             "  {'type': 'VEC4', 'componentType': 5122, 'normalized': true, 'count': 2,"
             "   'bufferView': 0, 'byteOffset': 84},"
             "  {'type': 'VEC4', 'componentType': 5126, 'count': 1, 'bufferView': 0,"
             "   'byteOffset': 100},"
             "  {" FLOATS "'count': 1, 'bufferView': 0, 'byteOffset': 116},"
             "  {" FLOATS "'count': 4294967295}, {" FLOATS "'count': 9999999}]}",
             node, attributes);
    return make_model(json, &INSTANCES, sizeof INSTANCES);
}

static void instances_are_placed_before_their_node(void **state)
{
    (void)state;
    /* The second is stretched, turned a quarter about Y and moved. The node then doubles both. */
    HsimTrack *track =
        load_model(instanced_model("'TRANSLATION': 1, 'SCALE': 2, 'ROTATION': 3, '_ID': 99",
                                   ", 'scale': [2, 2, 2], 'extras': {'surface': 'sand'}"));
    assert_int_equal(hsim_track_info(track)->triangle_count, 3);
    assert_bounds(track, (HsimVec3){0, 1, -100}, (HsimVec3){64, 12, 8});
    assert_near(ground_at(track, 21, 1).position.y, 2, 1e-5);
    assert_near(ground_at(track, 41, -14).position.y, 12, 1e-5);
    assert_int_equal(ground_at(track, 41, -14).material, HSIM_MATERIAL_SAND);
    assert_false(ground_at(track, 1, 1).hit);
    hsim_track_destroy(track);

    assert_int_equal(triangles_in(instanced_model("", "")), 2);
    assert_int_equal(
        triangles_in(instanced_model("'SCALE': 6", ", 'extras': {'kind': 'decoration'}")), 1);
}

static void bad_instances_are_left_out_with_a_notice(void **state)
{
    (void)state;
    const struct {
        const char *attributes, *message;
    } faults[] = {
        {"'TRANSLATION': 6", "nodes[0]: wanted at most 10000000 solid triangles"},
        {"'TRANSLATION': 0, 'SCALE': 2", "SCALE: wanted 3 instances"},
        {"'ROTATION': 1", "accessors[1].type: wanted"},
        {"'ROTATION': 4", "accessors[4]: instance 0: wanted"},
        {"'SCALE': 5", "accessors[5]: instance 0: wanted finite numbers"},
    };
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        HsimTrack *track = load_model(instanced_model(faults[i].attributes, ""));
        assert_int_equal(hsim_track_info(track)->triangle_count, 1);
        assert_int_equal(count_notices(track, HSIM_NOTICE_LEFT_OUT, faults[i].message), 1);
        hsim_track_destroy(track);
    }
}

static void instances_leave_room_for_the_other_ground(void **state)
{
    (void)state;
    /* With the plain triangle, these instances are exactly at the limit. */
    const Model model = instanced_model("'TRANSLATION': 7", "");
    HsimTrack *track =
        parse_track("{'terrain': {'origin': {'x': 0, 'z': 0}, 'cellSize': 1,"
                    " 'heights': [[0, 0], [0, 0]]}}",
                    &(HsimLoadOptions){.model = model.bytes, .model_size = model.size});
    assert_int_equal(hsim_track_info(track)->triangle_count, 3);
    assert_int_equal(count_notices(track, HSIM_NOTICE_LEFT_OUT, "found 10000002"), 1);
    hsim_track_destroy(track);
}

static void faults_that_release_1_never_read_do_not_fail_a_load(void **state)
{
    (void)state;
    assert_int_equal(triangles_in(instanced_model("", ", 'weights': ['heavy']")), 2);
    assert_int_equal(triangles_in(make_model("{'scenes': [{}], 'buffers': {}}", NULL, 0)), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(instances_are_placed_before_their_node),
        cmocka_unit_test(bad_instances_are_left_out_with_a_notice),
        cmocka_unit_test(instances_leave_room_for_the_other_ground),
        cmocka_unit_test(faults_that_release_1_never_read_do_not_fail_a_load),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
