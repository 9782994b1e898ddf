/* Models, on files that these tests put together. */
#include "formats/models.h"

#define BAD HSIM_ERROR_BAD_TRACK

/* The square (0, 1, 0) to (4, 1, 4) in strip order, in each form that a test wants it. */
static const struct Data {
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

static HsimTrack *load(Model model)
{
    HsimError error;
    HsimTrack *track = try_model(&model, NULL, &error);
    if (!track)
        fail_msg("%s", error.message);
    return track;
}

static uint32_t triangles_in(Model model)
{
    HsimTrack *track = load(model);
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
    HsimTrack *track = load(model);
    assert_int_equal(hsim_track_info(track)->triangle_count, 2);
    assert_bounds(track, (HsimVec3){0, 1, 0}, (HsimVec3){4, 1, 4});
    /* One point in each quarter that the two diagonals make. */
    assert_true(ground_at(track, 2, 0.5f).hit && ground_at(track, 2, 3.5f).hit);
    assert_true(ground_at(track, 0.5f, 2).hit && ground_at(track, 3.5f, 2).hit);
    hsim_track_destroy(track);
}

static void assert_refused(Model model, HsimStatus status, const char *message)
{
    CountingAllocator counter = {0};
    HsimLoadOptions options = hsim_load_options();
    options.allocator = counting_allocator(&counter);
    HsimError error;
    if (try_model(&model, &options, &error))
        fail_msg("loaded, though it should fail with: %s", message);
    assert_error(&error, status, message);
    assert_contains(error.message, "bay.glb: ");
    assert_int_equal(counter.live, 0);
    assert_true(counter.peak_bytes < 100000);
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
    HsimTrack *track = load(mesh_model(over_zeros, ",'mode':5", ""));
    assert_bounds(track, (HsimVec3){0, 0, 0}, (HsimVec3){4, 1, 0});
    hsim_track_destroy(track);

    /* Elements 0 to 2 are replaced, and 3 stays (9, 4, 1). */
    const char *over_dense = "{" FLOATS "'count':4, 'bufferView':1, " SPARSE(3, 36) "}";
    track = load(mesh_model(over_dense, ",'mode':5", ""));
    assert_bounds(track, (HsimVec3){0, 1, 0}, (HsimVec3){9, 4, 4});
    hsim_track_destroy(track);
}

static void transforms_pile_up_down_the_tree(void **state)
{
    (void)state;
    /* Scaled and mirrored, turned a quarter about Y, lifted, and then moved by the parent. */
    HsimTrack *track = load(triangle_model(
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
    HsimTrack *track = load(triangle_model(
        "{'children': [1, 2, 5], 'extras': {'surface': 'ice', 'wind': 3}},"
        "{'mesh': 0, 'extras': 'any text'},"
        "{'children': [3, 4], 'extras': {'kind': 'decoration'}},"
        "{'mesh': 0, 'translation': [10, 0, 0]},"
        "{'mesh': 0, 'translation': [20, 0, 0],"
        " 'extras': {'kind': 'collider_mesh', 'surface': 'metal'}},"
        "{'mesh': 0, 'translation': [30, 0, 0], 'extensions': {'EXT_mesh_gpu_instancing': {}}}"));
    assert_int_equal(hsim_track_info(track)->triangle_count, 2);
    assert_int_equal(ground_at(track, 1, 1).material, HSIM_MATERIAL_ICE);
    assert_int_equal(ground_at(track, 21, 1).material, HSIM_MATERIAL_METAL);
    hsim_track_destroy(track);
}

static void a_misspelt_kind_is_solid_and_gets_a_notice(void **state)
{
    (void)state;
    HsimTrack *track =
        load(triangle_model("{'mesh': 0, 'children': [1], 'extras': {'kind': 'Decoration'}},"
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
    HsimTrack *track = load(triangle_model("{'mesh': 0, 'children': [1], 'weights': [0, 0]},"
                                           "{'mesh': 0, 'weights': [0, 0.5]}"));
    assert_true(ground_at(track, 1, 1).position.y == 1);
    assert_int_equal(hsim_track_info(track)->notice_count, 1);
    assert_int_equal(count_notices(track, HSIM_NOTICE_LEFT_OUT, "nodes[1].weights: morph"), 1);
    hsim_track_destroy(track);
}

static void gameplay_and_moving_nodes_fail_or_are_listed(void **state)
{
    (void)state;
    const Model model =
        triangle_model("{'mesh': 0, 'children': [1, 2]}, {'extras': {'kind': 'checkpoint'}},"
                       "{'mesh': 0, 'extras': {'landmark_id': 'mechanical_rig_arm'}}");
    assert_refused(model, HSIM_ERROR_UNSUPPORTED, "belong in the track");
    const HsimLoadOptions options = skipping_missing();
    HsimTrack *track = try_model(&model, &options, NULL);
    assert_int_equal(hsim_track_info(track)->triangle_count, 1);
    assert_int_equal(count_notices(track, HSIM_NOTICE_LEFT_OUT, "bay.glb: nodes: "), 2);
    hsim_track_destroy(track);
}

static void compression_is_refused_with_the_way_out(void **state)
{
    (void)state;
    const HsimStatus unsupported = HSIM_ERROR_UNSUPPORTED;
    assert_refused(make_model("{'extensionsRequired': ['KHR_draco_mesh_compression']}", NULL, 0),
                   unsupported, "export without Draco or meshopt");
    assert_refused(make_model("{'extensionsRequired': ['EXT_meshopt_compression']}", NULL, 0),
                   unsupported, "export without Draco or meshopt");
    assert_refused(make_model("{'extensionsRequired': ['ACME_voxels']}", NULL, 0), unsupported,
                   "found ACME_voxels");
    assert_int_equal(triangles_in(make_model("{'scenes': [{}], 'extensionsUsed': ['ACME_voxels'],"
                                             " 'extensionsRequired': ['KHR_texture_basisu']}",
                                             NULL, 0)),
                     0);
}

static void a_bad_tree_is_named(void **state)
{
    (void)state;
    assert_refused(triangle_model("{'children': [1]}, {'children': [0]}"), BAD,
                   "nodes[1].children[0]: wanted a tree of nodes, found node 0 reached a second");
    assert_refused(triangle_model("{'children': [1, 1]}, {'children': [2, 2]}, {'mesh': 0}"), BAD,
                   "nodes[0].children[1]: wanted a tree");
    assert_refused(triangle_model("{'mesh': 1}"), BAD,
                   "nodes[0].mesh: wanted the index of one of the 1 meshes, found 1");
    assert_refused(triangle_model("7"), BAD, "nodes[0]: wanted an object, found 7");
    assert_refused(triangle_model("{'rotation': [0, 0, 0, 0]}"), BAD, "nodes[0].rotation: wanted");
    assert_refused(triangle_model("{'matrix': [1]}"), BAD, "wanted a list of 16 numbers");
    assert_refused(triangle_model("{'extras': {'surface': 'mud'}}"), BAD, "extras.surface: wanted");
    assert_refused(triangle_model("{'extras': {'Kind': 'decal'}}"), BAD, "did you mean 'kind'?");
    assert_refused(triangle_model("{'mesh': 0, 'scale': [1e30, 1, 1]}"), HSIM_ERROR_LIMIT,
                   "nodes[0]: wanted solid ground within 10000 m");
    assert_refused(make_model("{}", NULL, 0), BAD, "scenes: wanted a list of 1 or more");
    assert_refused(make_model("{'scenes': [{}], 'scene': 1}", NULL, 0), BAD, "scene: wanted");
    assert_refused(make_model("[]", NULL, 0), BAD, "wanted an object");
}

static void bad_data_is_named(void **state)
{
    (void)state;
    const char *indexed = ",'indices':1";
    assert_refused(mesh_model(PLAIN INDICES(5121, 40, 3), indexed, ""), BAD,
                   "accessors[1]: element 2: wanted the index of one of the 4 vertices, found 4");
    assert_refused(mesh_model("{" FLOATS "'count':3, 'bufferView':4, 'byteOffset':48}", "", ""),
                   BAD, "accessors[0]: vertex 1: wanted finite numbers, found NaN");
    assert_refused(mesh_model(PLAIN, "", ""), BAD, "wanted corners in threes, found 4");
    assert_refused(mesh_model(PLAIN, ",'indices':0", ""), BAD, "type: wanted 'SCALAR'");
    assert_refused(mesh_model(PLAIN INDICES(5126, 0, 3), indexed, ""), BAD, "an unsigned type");
    assert_refused(mesh_model("{'type':'VEC3', 'count':3, 'componentType':5125}", "", ""), BAD,
                   "wanted a type for positions");
    assert_refused(mesh_model("{" FLOATS "'count':4, 'bufferView':0, 'byteOffset':1}", "", ""), BAD,
                   "accessors[0]: wanted elements within its bufferView");
    assert_refused(mesh_model("{" FLOATS "'count':3, 'bufferView':3}", "", ""), BAD,
                   "wanted a byteStride of 12 or more");
    assert_refused(mesh_model("{" FLOATS "'count':3, 'bufferView':5}", "", ""), BAD,
                   "bufferViews[5]: wanted bytes within the binary chunk");
    assert_refused(mesh_model("{" FLOATS "'count':3, 'bufferView':6}", "", ""),
                   HSIM_ERROR_UNSUPPORTED, "bufferViews[6]: wanted data in the file");
    assert_refused(mesh_model("{" FLOATS "'count':3, " SPARSE(2, 38) "}", "", ""), BAD,
                   "sparse.indices: element 1: wanted a rising index below 3, found 2");
    assert_refused(mesh_model("{" FLOATS "'count':3, 'sparse': {'count': 1}}", "", ""), BAD,
                   "sparse: wanted indices and values");
}

static void a_small_model_cannot_ask_for_much(void **state)
{
    (void)state;
    assert_refused(mesh_model("{" FLOATS "'count':29999997}", "", ""), BAD, "bufferView: wanted");
    assert_refused(mesh_model("{" FLOATS "'count':29999997, " SPARSE(1, 36) "}", "", ""),
                   HSIM_ERROR_LIMIT, "found 29999997 with no bufferView");
    assert_refused(mesh_model("{" FLOATS "'count':4294967295, 'bufferView':0}", "", ""), BAD,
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
    assert_refused(make_model(json, ZEROS, sizeof ZEROS), HSIM_ERROR_LIMIT,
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
        {binary_chunk + 4, HSIM_ERROR_UNSUPPORTED, "wanted data in the file"},
    };
    for (size_t i = 0; i < COUNT_OF(damages); i++) {
        Model model = whole;
        model.bytes[damages[i].byte] = 127;
        assert_refused(model, damages[i].status, damages[i].message);
    }
    for (Model cut = whole; cut.size-- > 0;)
        assert_refused(cut, BAD, "byte ");
}

static HsimTrack *load_a_tree(HsimAllocator allocator, HsimError *error)
{
    const Model model = triangle_model("{'mesh': 0, 'children': [1], 'translation': [0, 50, 0]},"
                                       "{'mesh': 0, 'extras': {'kind': 'start'}}");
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
        cmocka_unit_test(gameplay_and_moving_nodes_fail_or_are_listed),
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
