/* Models of several files, what a replay carries of them, and the models in tests/formats/cases. */
#include "formats/bundle.h"
#include "formats/models.h"

/* The triangle (0, 1, 0), (4, 1, 0), (0, 1, 4). */
static const float CORNERS[] = {0, 1, 0, 4, 1, 0, 0, 1, 4};
#define CORNERS_BASE64 "AAAAAAAAgD8AAAAAAACAQAAAgD8AAAAAAAAAAAAAgD8AAIBA"

#define MARKERS                                                                                    \
    "{'children': [1], 'translation': [0, 0, -20], 'extras': {'kind': 'start'}},"                  \
    "{'translation': [0, 0, 9], 'extras': {'kind': 'checkpoint', 'half_width': 9, 'height': 5}}"

static Path write_json(const char *relative, const char *json)
{
    char *text = with_quotes(json);
    const Path path = write_scratch_file(relative, text, strlen(text));
    free(text);
    return path;
}

/* Buffer 0 is missing, but no solid mesh needs it. */
static Path write_gltf(const char *relative, const char *uri)
{
    char json[1024];
    snprintf(
        json, sizeof json,
        "\xEF\xBB\xBF\n{'asset': {'version': '2.0'}, 'scenes': [{'nodes': [0]}],"
        " 'nodes': [{'mesh': 0}], 'meshes': [{'primitives': [{'attributes': {'POSITION': 0}}]}],"
        " 'accessors': [{'bufferView': 0, 'componentType': 5126, 'count': 3, 'type': 'VEC3'}],"
        " 'bufferViews': [{'buffer': 1, 'byteLength': 36}],"
        " 'buffers': [{'uri': 'textures.bin'}, {'uri': '%s', 'byteLength': 36}]}",
        uri);
    return write_json(relative, json);
}

static Path write_glb(const char *relative, const char *nodes)
{
    const Model model = triangle_model(nodes);
    return write_scratch_file(relative, model.bytes, model.size);
}

static HsimTrack *load_path(Path path)
{
    HsimError error;
    HsimTrack *track = hsim_track_load(path.text, NULL, &error);
    if (!track)
        fail_msg("%s", error.message);
    return track;
}

/* Destroys the track. */
static void assert_needs_no_file_in_a_replay(HsimTrack *track)
{
    Buffer bundle = {0};
    assert_ok(hsim_bundle_write(track, &bundle, NULL));
    HsimError error;
    HsimTrack *again = hsim_bundle_read(bundle.data, bundle.size, &(HsimAllocator){0}, &error);
    if (!again)
        fail_msg("%s", error.message);
    const HsimTrackInfo *before = hsim_track_info(track), *after = hsim_track_info(again);
    assert_int_equal(after->hash, before->hash);
    assert_int_equal(after->extended_hash, before->extended_hash);
    assert_int_equal(after->model_file_count, 0);
    hsim_buffer_free(&bundle);
    hsim_track_destroy(again);
    hsim_track_destroy(track);
}

static void every_form_of_a_model_gives_the_same_track(void **state)
{
    (void)state;
    HsimTrack *glb = load_model(triangle_model("{'mesh': 0}"));
    write_scratch_file("scratch/forms/data/my reef 100%.bin", CORNERS, sizeof CORNERS);
    static const char *const URIS[] = {"data:application/octet-stream;base64," CORNERS_BASE64,
                                       "data:application/gltf-buffer;base64," CORNERS_BASE64 "AA==",
                                       "data/my%20r%65ef%20100%25.bin", "./data/my reef 100%.bin"};
    const Path named =
        write_json("scratch/forms/bay.json", "{'environmentGlb': '/my%20reef.gltf'}");
    for (size_t i = 0; i < COUNT_OF(URIS); i++) {
        const Path model = write_gltf("scratch/forms/my reef.gltf", URIS[i]);
        size_t size;
        char *text = read_file(model.text, &size);
        HsimTrack *tracks[] = {
            load_path(named), load_path(model),
            hsim_track_parse(text, size, &(HsimLoadOptions){.path = model.text}, NULL)};
        for (size_t way = 0; way < COUNT_OF(tracks); way++) {
            assert_non_null(tracks[way]);
            assert_int_equal(hsim_track_info(tracks[way])->hash, hsim_track_info(glb)->hash);
            assert_needs_no_file_in_a_replay(tracks[way]);
        }
        free(text);
    }
    hsim_track_destroy(glb);
}

static void a_uri_cannot_leave_the_models_folder(void **state)
{
    (void)state;
    const Path outside = write_scratch_file("scratch/uris/private.bin", CORNERS, sizeof CORNERS);
    char absolute[512];
    snprintf(absolute, sizeof absolute, "%.500s", outside.text);
    const char *const uris[] = {
        "../private.bin",      "%2e%2E%2fprivate.bin", "a/../../private.bin",
        "..\\\\private.bin",   ".. /private.bin",      absolute,
        "file:///private.bin", "C:private.bin",        "",
        ".keys/private.bin",   "a/%2Eprivate"};
    for (size_t i = 0; i < COUNT_OF(uris); i++) {
        const Path path = write_gltf("scratch/uris/level/reef.gltf", uris[i]);
        HsimError error;
        assert_null(hsim_track_load(path.text, NULL, &error));
        assert_error(&error, HSIM_ERROR_BAD_TRACK, "buffers[1].uri: wanted a relative path within");
    }
}

static void a_bad_buffer_is_named(void **state)
{
    (void)state;
    write_scratch_file("scratch/buffers/short.bin", CORNERS, sizeof CORNERS - 1);
    static const Refusal FAULTS[] = {
        {"gone.bin", HSIM_ERROR_IO, "buffers[1].uri: the file 'gone.bin' is missing"},
        {"short.bin%00.png", HSIM_ERROR_IO, "the file 'short.bin%00.png' is missing"},
        {"short.bin", HSIM_ERROR_BAD_TRACK, "wanted bytes within its buffer"},
        {"data:,plain", HSIM_ERROR_BAD_TRACK, "wanted a data: URI in base64"},
        {"data:;base64,AA*A", HSIM_ERROR_BAD_TRACK, "character 15: wanted a digit of base64"},
    };
    HsimError error;
    for (size_t i = 0; i < COUNT_OF(FAULTS); i++) {
        const Path path = write_gltf("scratch/buffers/reef.gltf", FAULTS[i].json);
        assert_null(hsim_track_load(path.text, NULL, &error));
        assert_error(&error, FAULTS[i].status, FAULTS[i].message);
    }

    /* With no path, no file is read. */
    size_t size;
    char *text = read_file(write_gltf("scratch/buffers/reef.gltf", "build.ninja").text, &size);
    assert_null(hsim_track_parse(text, size, NULL, &error));
    assert_error(&error, HSIM_ERROR_IO, "the file 'build.ninja' is missing");
    free(text);
}

static void a_collider_gives_the_ground_and_the_full_model_the_markers(void **state)
{
    (void)state;
    const Path full = write_glb("scratch/collider/level.glb", MARKERS);
    const Path collider = write_gltf("scratch/collider/level-collider.glb", "level.bin");
    const Path buffer = write_scratch_file("scratch/collider/level.bin", CORNERS, sizeof CORNERS);
    HsimTrack *track = load_path(full);
    const HsimTrackInfo *info = hsim_track_info(track);
    assert_true(info->triangle_count == 1 && info->def.gate_count == 1 && info->def.has_start);
    assert_int_equal(info->model_file_count, 3);
    assert_string_equal(info->model_files[0], collider.text);
    assert_string_equal(info->model_files[1], buffer.text);
    assert_string_equal(info->model_files[2], full.text);
    assert_needs_no_file_in_a_replay(track);

    write_scratch_file("scratch/collider/level.glb", "damaged", 7);
    track = load_path(write_json("scratch/collider/bay.json", "{'environmentGlb': 'level.glb'}"));
    assert_int_equal(count_notices(track, HSIM_NOTICE_LEFT_OUT, "any markers in it"), 1);
    hsim_track_destroy(track);

    write_glb("scratch/collider/level.glb", "{'extras': {'kind': 'checkpoint', 'half_width': -1}}");
    track = load_path(build_path("scratch/collider/bay.json"));
    assert_int_equal(count_notices(track, HSIM_NOTICE_LEFT_OUT, "the markers are left out"), 1);
    assert_needs_no_file_in_a_replay(track);
}

static void a_gltf_whose_instances_lack_their_file_is_refused(void **state)
{
    (void)state;
    const Path path = write_json(
        "scratch/buffers/tiles.gltf",
        "{'asset': {'version': '2.0'}, 'scenes': [{'nodes': [0]}],"
        " 'nodes': [{'mesh': 0, 'extensions': {'EXT_mesh_gpu_instancing': {}}}],"
        " 'meshes': [{'primitives': [{'attributes': {'POSITION': 0}}]}],"
        " 'accessors': [{'bufferView': 0, 'componentType': 5126, 'count': 3, 'type': 'VEC3'}],"
        " 'bufferViews': [{'buffer': 0, 'byteLength': 36}], 'buffers': [{'uri': 'gone.bin'}]}");
    HsimError error;
    assert_null(hsim_track_load(path.text, NULL, &error));
    assert_error(&error, HSIM_ERROR_IO, "the file 'gone.bin' is missing");

    const HsimLoadOptions options = skipping_missing();
    HsimTrack *track = hsim_track_load(path.text, &options, NULL);
    assert_int_equal(count_notices(track, HSIM_NOTICE_LEFT_OUT, "instanced meshes are left"), 1);
    hsim_track_destroy(track);
}

static HsimTrack *load_three_files(HsimAllocator allocator, HsimError *error)
{
    return hsim_track_load(build_path("scratch/three/level.glb").text,
                           &(HsimLoadOptions){.allocator = allocator}, error);
}

static void damage_and_failed_allocations_are_errors(void **state)
{
    (void)state;
    write_glb("scratch/three/level.glb", "{'extras': {'kind': 'pickup_spawn'}}");
    write_gltf("scratch/three/level-collider.glb", "level.bin");
    write_scratch_file("scratch/three/level.bin", CORNERS, sizeof CORNERS);
    assert_survives_failed_allocations(load_three_files);

    HsimTrack *track = load_path(write_gltf("scratch/three/reef.gltf", "level.bin"));
    Buffer bundle = {0};
    assert_ok(hsim_bundle_write(track, &bundle, NULL));
    for (size_t size = 0; size < bundle.size; size++)
        assert_null(hsim_bundle_read(bundle.data, size, &(HsimAllocator){0}, NULL));
    hsim_buffer_free(&bundle);
    hsim_track_destroy(track);
}

static void a_replay_of_release_1_opens_though_its_instances_are_faulty(void **state)
{
    (void)state;
    const Model model =
        triangle_model("{'mesh': 0, 'children': [1]}, {'mesh': 0, 'translation': [1e6, 0, 0],"
                       " 'extensions': {'EXT_mesh_gpu_instancing': {}}}");
    const uint32_t header[] = {1, 0, 2}; /* Files, loaded strictly, with two bytes of JSON. */
    Buffer bundle = {0};
    assert_ok(hsim_buffer_append(&bundle, header, sizeof header, NULL));
    assert_ok(hsim_buffer_append(&bundle, "{}", 2, NULL));
    assert_ok(hsim_buffer_append(&bundle, model.bytes, model.size, NULL));
    HsimTrack *track = hsim_bundle_read(bundle.data, bundle.size, &(HsimAllocator){0}, NULL);
    assert_non_null(track);
    assert_int_equal(hsim_track_info(track)->triangle_count, 1);
    assert_int_equal(count_notices(track, HSIM_NOTICE_LEFT_OUT, "instanced meshes are left"), 1);
    hsim_buffer_free(&bundle);
    hsim_track_destroy(track);
}

/* Each hash is the one that release 1.0.0 gave, with skip_missing where it needed that. */
static void each_case_has_the_right_ground_and_keeps_its_first_hash(void **state)
{
    (void)state;
    static const struct {
        const char *name;
        uint32_t triangles, notices;
        float z; /* The ground is 3 m high at (0, z). */
        uint64_t hash;
        bool differs; /* From what release 1.0.0 simulated. */
    } CASES[] = {
        {"exporter-markers", 2, 0, 0, 0xf5ce49b918229d8c, false},
        {"instanced-ground", 16, 0, 30, 0x4bc10322b29006ed, true},
        {"skinned-mesh", 0, 2, 0, 0xfc164e9ef0c0eefb, true},
        {"unrelated-extras", 2, 0, 0, 0, false}, /* Release 1.0.0 refused it. */
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        char relative[128];
        snprintf(relative, sizeof relative, "tests/formats/cases/%s/track.json", CASES[i].name);
        HsimTrack *track = load_path(source_path(relative));
        const HsimTrackInfo *info = hsim_track_info(track);
        assert_int_equal(info->triangle_count, CASES[i].triangles);
        assert_int_equal(info->notice_count, CASES[i].notices);
        if (CASES[i].triangles > 0)
            assert_near(ground_at(track, 0, CASES[i].z).position.y, 3, 1e-6);
        if (CASES[i].hash != 0)
            assert_int_equal(info->hash, CASES[i].hash);
        assert_int_equal(info->extended_hash != 0, CASES[i].differs);
        assert_needs_no_file_in_a_replay(track);
    }

    /* Release 1.0.0 gave a track with no course this hash, as it read no markers. */
    HsimTrack *track = load_path(source_path("tests/formats/cases/exporter-markers/model.glb"));
    assert_true(hsim_track_info(track)->def.has_start);
    assert_int_equal(hsim_track_info(track)->hash, 0xcfa5571c326de459);
    hsim_track_destroy(track);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_form_of_a_model_gives_the_same_track),
        cmocka_unit_test(a_uri_cannot_leave_the_models_folder),
        cmocka_unit_test(a_bad_buffer_is_named),
        cmocka_unit_test(a_collider_gives_the_ground_and_the_full_model_the_markers),
        cmocka_unit_test(a_gltf_whose_instances_lack_their_file_is_refused),
        cmocka_unit_test(damage_and_failed_allocations_are_errors),
        cmocka_unit_test(a_replay_of_release_1_opens_though_its_instances_are_faulty),
        cmocka_unit_test(each_case_has_the_right_ground_and_keeps_its_first_hash),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
