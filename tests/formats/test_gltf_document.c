/* A model's container, and the extensions that it requires. */
#include "formats/models.h"

#define BAD HSIM_ERROR_BAD_TRACK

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

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(compression_is_refused_with_the_way_out),
        cmocka_unit_test(a_required_extension_may_only_affect_looks),
        cmocka_unit_test(a_bad_container_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
