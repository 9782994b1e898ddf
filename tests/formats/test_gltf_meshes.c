/* A model's meshes and accessors, on files that these tests put together. */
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

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_way_to_write_triangles_gives_the_same_square),
        cmocka_unit_test(every_way_to_write_positions_gives_the_same_square),
        cmocka_unit_test(sparse_elements_replace_dense_ones_or_zeros),
        cmocka_unit_test(a_model_with_no_solid_triangle_gets_a_notice),
        cmocka_unit_test(bad_data_is_named),
        cmocka_unit_test(a_small_model_cannot_ask_for_much),
        cmocka_unit_test(one_mesh_used_too_often_is_refused_before_it_is_copied),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
