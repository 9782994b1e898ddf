/* The ground of a model, on files that these tests put together. */
#include "formats/models.h"

#define BAD HSIM_ERROR_BAD_TRACK

/* The square (0, 1, 0) to (4, 1, 4) in strip order, in each form that a test wants it. */
static const struct SquareData {
    float plain[4][3];
    float interleaved[4][5];
    int16_t quantised[4][4];
    uint8_t normalised[4][4];
    int8_t negative[4][4];
    uint32_t wide[6];
    uint16_t half[6];
    uint8_t narrow[8]; /* Two triangles, and then at 6 one index too high. */
    uint8_t fan[4];
    float spoilt[3][3];
} DATA = {
    {{0, 1, 0}, {4, 1, 0}, {0, 1, 4}, {4, 1, 4}},
    {{9, 0, 1, 0, 9}, {9, 4, 1, 0, 9}, {9, 0, 1, 4, 9}, {9, 4, 1, 4, 9}},
    {{0, 1, 0}, {4, 1, 0}, {0, 1, 4}, {4, 1, 4}},
    {{0, 255, 0}, {255, 255, 0}, {0, 255, 255}, {255, 255, 255}},
    {{0, 127, 0}, {-128, 127, 0}, {0, 127, -127}, {-127, 127, -128}},
    {0, 1, 2, 2, 1, 3},
    {0, 1, 2, 2, 1, 3},
    {0, 1, 2, 2, 1, 3, 4},
    {0, 1, 3, 2},
    {{0, 0, 0}, {1, NAN, 0}, {0, 0, 1}},
};

#define VIEWS                                                                                      \
    "{'buffer':0, 'byteLength':48},"                                                               \
    "{'buffer':0, 'byteOffset':48, 'byteLength':80, 'byteStride':20},"                             \
    "{'buffer':0, 'byteOffset':128, 'byteLength':32, 'byteStride':8},"                             \
    "{'buffer':0, 'byteOffset':160, 'byteLength':32, 'byteStride':4},"                             \
    "{'buffer':0, 'byteOffset':192, 'byteLength':84},"                                             \
    "{'buffer':0, 'byteOffset':192, 'byteLength':85},"                                             \
    "{'buffer':1, 'byteLength':48}"
#define FLOATS "'type':'VEC3', 'componentType':5126, "
#define PLAIN "{" FLOATS "'count':4, 'bufferView':0}"
#define INDICES(type, offset, count)                                                               \
    ",{'type':'SCALAR', 'bufferView':4, 'componentType':" #type ", 'byteOffset':" #offset          \
    ", 'count':" #count "}"
#define SPARSE(count, index_offset)                                                                \
    "'sparse': {'count':" #count ", 'values': {'bufferView':0}, 'indices': {'bufferView':4, "      \
    "'componentType':5121, 'byteOffset':" #index_offset "}}"

/* One primitive, whose positions are accessor 0. The other arguments are members to add. */
static Model mesh_model(const char *accessors, const char *primitive, const char *node)
{
    char json[2048];
    snprintf(json, sizeof json,
             "{'scenes': [{'nodes': [0]}], 'nodes': [{'mesh': 0 %s}], 'accessors': [%s],"
             " 'meshes': [{'primitives': [{'attributes': {'POSITION': 0} %s}]}],"
             " 'bufferViews': [" VIEWS "]}",
             node, accessors, primitive);
    return make_model(json, &DATA, sizeof DATA);
}

static uint32_t triangles_in(Model model)
{
    HsimTrack *track = load_model(model);
    const uint32_t count = hsim_track_info(track)->triangle_count;
    hsim_track_destroy(track);
    return count;
}

static void assert_bounds(const HsimTrack *track, HsimVec3 min, HsimVec3 max)
{
    const HsimTrackInfo *info = hsim_track_info(track);
    assert_near(info->ground_min.x, min.x, 1e-5);
    assert_near(info->ground_min.y, min.y, 1e-5);
    assert_near(info->ground_min.z, min.z, 1e-5);
    assert_near(info->ground_max.x, max.x, 1e-5);
    assert_near(info->ground_max.y, max.y, 1e-5);
    assert_near(info->ground_max.z, max.z, 1e-5);
}

static void assert_is_the_square(Model model)
{
    HsimTrack *track = load_model(model);
    assert_int_equal(hsim_track_info(track)->triangle_count, 2);
    assert_bounds(track, (HsimVec3){0, 1, 0}, (HsimVec3){4, 1, 4});
    /* One point in each quarter that the two diagonals make. */
    assert_true(ground_at(track, 2, 0.5f).hit && ground_at(track, 2, 3.5f).hit);
    assert_true(ground_at(track, 0.5f, 2).hit && ground_at(track, 3.5f, 2).hit);
    hsim_track_destroy(track);
}

static void every_way_to_write_triangles_gives_the_same_square(void **state)
{
    (void)state;
    assert_is_the_square(mesh_model(PLAIN INDICES(5125, 0, 6), ",'indices':1", ""));
    assert_is_the_square(mesh_model(PLAIN INDICES(5123, 24, 6), ",'indices':1", ""));
    assert_is_the_square(mesh_model(PLAIN INDICES(5121, 36, 6), ",'indices':1, 'mode':4", ""));
    assert_is_the_square(mesh_model(PLAIN INDICES(5121, 44, 4), ",'indices':1, 'mode':6", ""));
    assert_is_the_square(mesh_model(PLAIN, ",'mode':5", ""));
    assert_int_equal(triangles_in(mesh_model(PLAIN, ",'mode':1", "")), 0);
}

static void every_way_to_write_positions_gives_the_same_square(void **state)
{
    (void)state;
    const char *strip = ",'mode':5";
    assert_is_the_square(
        mesh_model("{" FLOATS "'count':4, 'bufferView':1, 'byteOffset':4}", strip, ""));
    assert_is_the_square(
        mesh_model("{'type':'VEC3', 'count':4, 'componentType':5122, 'bufferView':2}", strip, ""));
    assert_is_the_square(mesh_model(
        "{'type':'VEC3', 'count':4, 'componentType':5121, 'bufferView':3, 'normalized':true}",
        strip, ",'scale':[4, 1, 4]"));
    assert_is_the_square(mesh_model("{'type':'VEC3', 'count':4, 'componentType':5120,"
                                    " 'bufferView':3, 'byteOffset':16, 'normalized':true}",
                                    strip, ",'scale':[-4, 1, -4]"));
}

static void sparse_elements_replace_dense_ones_or_zeros(void **state)
{
    (void)state;
    /* Elements 1 and 3 become (0, 1, 0) and (4, 1, 0), which leaves one triangle with an area. */
    const char *over_zeros = "{" FLOATS "'count':4, " SPARSE(2, 40) "}";
    HsimTrack *track = load_model(mesh_model(over_zeros, ",'mode':5", ""));
    assert_bounds(track, (HsimVec3){0, 0, 0}, (HsimVec3){4, 1, 0});
    hsim_track_destroy(track);

    /* Elements 0 to 2 are replaced, and 3 stays (9, 4, 1). */
    const char *over_dense = "{" FLOATS "'count':4, 'bufferView':1, " SPARSE(3, 36) "}";
    track = load_model(mesh_model(over_dense, ",'mode':5", ""));
    assert_bounds(track, (HsimVec3){0, 1, 0}, (HsimVec3){9, 4, 4});
    hsim_track_destroy(track);
}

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

static void a_model_with_no_solid_triangle_gets_a_notice(void **state)
{
    (void)state;
    const Model models[] = {
        triangle_model("{}"), triangle_model("{'mesh': 0, 'extras': {'kind': 'decal'}}"),
        triangle_model("{'mesh': 0, 'scale': [0, 1, 1]}"), mesh_model(PLAIN, ",'mode':1", "")};
    for (size_t i = 0; i < COUNT_OF(models); i++) {
        HsimTrack *track = load_model(models[i]);
        assert_int_equal(count_notices(track, HSIM_NOTICE_LEFT_OUT, "no solid triangle"), 1);
        hsim_track_destroy(track);
    }
}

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

static Model requiring(const char *extension)
{
    char json[256];
    snprintf(json, sizeof json,
             "{'scenes': [{}], 'extensionsUsed': ['ACME_voxels'], 'extensionsRequired': ['%s']}",
             extension);
    return make_model(json, NULL, 0);
}

static void compression_is_refused_with_the_way_out(void **state)
{
    (void)state;
    const HsimStatus unsupported = HSIM_ERROR_UNSUPPORTED;
    const Model draco = requiring("KHR_draco_mesh_compression");
    assert_model_refused(draco, unsupported, "found Draco compression");
    assert_model_refused(draco, unsupported, "in Blender untick Compression; with gltfpack");
    assert_model_refused(draco, unsupported, "'gltf-transform copy IN OUT'");
    assert_model_refused(requiring("EXT_meshopt_compression"), unsupported, "found meshopt");
    assert_model_refused(requiring("KHR_meshopt_compression"), unsupported, "found meshopt");
}

static void a_required_extension_may_only_affect_looks(void **state)
{
    (void)state;
    static const char *const LOOKS[] = {"KHR_texture_basisu",   "ADOBE_materials_thin_transparency",
                                        "KHR_node_visibility",  "KHR_xmp_json_ld",
                                        "KHR_techniques_webgl", "MSFT_lod"};
    for (size_t i = 0; i < COUNT_OF(LOOKS); i++)
        assert_int_equal(triangles_in(requiring(LOOKS[i])), 0);
    assert_model_refused(requiring("ACME_voxels"), HSIM_ERROR_UNSUPPORTED, "found ACME_voxels");
    assert_model_refused(requiring("CESIUM_RTC"), HSIM_ERROR_UNSUPPORTED, "found CESIUM_RTC");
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

static void bad_data_is_named(void **state)
{
    (void)state;
    const char *indexed = ",'indices':1";
    assert_model_refused(
        mesh_model(PLAIN INDICES(5121, 40, 3), indexed, ""), BAD,
        "accessors[1]: element 2: wanted the index of one of the 4 vertices, found 4");
    assert_model_refused(
        mesh_model("{" FLOATS "'count':3, 'bufferView':4, 'byteOffset':48}", "", ""), BAD,
        "accessors[0]: vertex 1: wanted finite numbers, found NaN");
    assert_model_refused(mesh_model(PLAIN, "", ""), BAD, "wanted corners in threes, found 4");
    assert_model_refused(mesh_model(PLAIN, ",'indices':0", ""), BAD, "type: wanted 'SCALAR'");
    assert_model_refused(mesh_model(PLAIN INDICES(5126, 0, 3), indexed, ""), BAD,
                         "an unsigned type");
    assert_model_refused(mesh_model("{'type':'VEC3', 'count':3, 'componentType':5125}", "", ""),
                         BAD, "wanted a type for coordinates");
    assert_model_refused(
        mesh_model("{" FLOATS "'count':4, 'bufferView':0, 'byteOffset':1}", "", ""), BAD,
        "accessors[0]: wanted elements within its bufferView");
    assert_model_refused(mesh_model("{" FLOATS "'count':3, 'bufferView':3}", "", ""), BAD,
                         "wanted a byteStride of 12 or more");
    assert_model_refused(mesh_model("{" FLOATS "'count':3, 'bufferView':5}", "", ""), BAD,
                         "bufferViews[5]: wanted bytes within its buffer");
    assert_model_refused(mesh_model("{" FLOATS "'count':3, 'bufferView':6}", "", ""), BAD,
                         "bufferViews[6].buffer: wanted the index of one of the 0 buffers");
    assert_model_refused(mesh_model("{" FLOATS "'count':3, " SPARSE(2, 38) "}", "", ""), BAD,
                         "sparse.indices: element 1: wanted a rising index below 3, found 2");
    assert_model_refused(mesh_model("{" FLOATS "'count':3, 'sparse': {'count': 1}}", "", ""), BAD,
                         "sparse: wanted indices and values");
}

static void a_small_model_cannot_ask_for_much(void **state)
{
    (void)state;
    assert_model_refused(mesh_model("{" FLOATS "'count':29999997}", "", ""), BAD,
                         "bufferView: wanted");
    assert_model_refused(mesh_model("{" FLOATS "'count':29999997, " SPARSE(1, 36) "}", "", ""),
                         HSIM_ERROR_LIMIT, "found 29999997 with no bufferView");
    assert_model_refused(mesh_model("{" FLOATS "'count':4294967295, 'bufferView':0}", "", ""), BAD,
                         "wanted elements within its bufferView");
}

static void one_mesh_used_too_often_is_refused_before_it_is_copied(void **state)
{
    (void)state;
    enum {
        CORNERS = 1000,
        USES = 101 /* Of a primitive in the mesh, and of the mesh in the scene. */
    };
    static char json[16384];
    static const uint8_t ZEROS[4 * CORNERS];
    int length = sprintf(json, "{'bufferViews': [{'buffer':0, 'byteLength':4000}], 'accessors':"
                               " [{'type':'VEC3', 'componentType':5121, 'count':1000,"
                               " 'bufferView':0}], 'meshes': [{'primitives': [");
    for (int i = 0; i < USES; i++)
        length += sprintf(json + length, "{'attributes':{'POSITION':0}, 'mode':5},");
    length += sprintf(json + length - 1, "]}], 'nodes': [") - 1;
    for (int i = 0; i < USES; i++)
        length += sprintf(json + length, "{'mesh':0},");
    length += sprintf(json + length - 1, "], 'scenes': [{'nodes': [0") - 1;
    for (int i = 1; i < USES; i++)
        length += sprintf(json + length, ",%d", i);
    sprintf(json + length, "]}]}");
    assert_model_refused(make_model(json, ZEROS, sizeof ZEROS), HSIM_ERROR_LIMIT,
                         "nodes[99]: wanted at most 10000000 solid triangles");
}

static void a_bad_container_is_named(void **state)
{
    (void)state;
    const Model whole = triangle_model("{'mesh': 0}");
    const size_t binary_chunk = whole.size - 36 - 8;
    const struct {
        size_t byte;
        HsimStatus status;
        const char *message;
    } damages[] = {
        {0, BAD, "byte 0: wanted a GLB header"},
        {4, HSIM_ERROR_UNSUPPORTED, "byte 4: wanted glTF version 2, found 127"},
        {10, BAD, "byte 8: wanted the"},
        {14, BAD, "byte 12: wanted a chunk inside the file"},
        {16, BAD, "byte 16: wanted a JSON chunk"},
        {binary_chunk, BAD, "wanted a chunk inside the file, found one of 127 bytes"},
        {binary_chunk + 4, BAD, "wanted the index of one of the 0 buffers"},
    };
    for (size_t i = 0; i < COUNT_OF(damages); i++) {
        Model model = whole;
        model.bytes[damages[i].byte] = 127;
        assert_model_refused(model, damages[i].status, damages[i].message);
    }
    for (Model cut = whole; cut.size-- > 0;)
        assert_model_refused(cut, BAD, "byte ");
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
        cmocka_unit_test(every_way_to_write_triangles_gives_the_same_square),
        cmocka_unit_test(every_way_to_write_positions_gives_the_same_square),
        cmocka_unit_test(sparse_elements_replace_dense_ones_or_zeros),
        cmocka_unit_test(transforms_pile_up_down_the_tree),
        cmocka_unit_test(kind_and_surface_are_inherited),
        cmocka_unit_test(a_misspelt_kind_is_solid_and_gets_a_notice),
        cmocka_unit_test(a_morphed_mesh_keeps_its_base_shape_and_gets_a_notice),
        cmocka_unit_test(only_extras_that_bear_on_solid_ground_are_checked),
        cmocka_unit_test(a_skinned_mesh_is_left_out_with_a_notice),
        cmocka_unit_test(a_model_with_no_solid_triangle_gets_a_notice),
        cmocka_unit_test(instances_are_placed_before_their_node),
        cmocka_unit_test(bad_instances_are_left_out_with_a_notice),
        cmocka_unit_test(instances_leave_room_for_the_other_ground),
        cmocka_unit_test(faults_that_release_1_never_read_do_not_fail_a_load),
        cmocka_unit_test(a_surface_that_cannot_set_the_grip_does_not_fail_a_load),
        cmocka_unit_test(a_required_extension_may_only_affect_looks),
        cmocka_unit_test(compression_is_refused_with_the_way_out),
        cmocka_unit_test(a_bad_tree_is_named),
        cmocka_unit_test(bad_data_is_named),
        cmocka_unit_test(a_small_model_cannot_ask_for_much),
        cmocka_unit_test(one_mesh_used_too_often_is_refused_before_it_is_copied),
        cmocka_unit_test(a_bad_container_is_named),
        cmocka_unit_test(any_failed_allocation_is_an_error_with_no_leak),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
