/* Where tracks and models come from: paths, memory and the library itself. */
#include "formats/models.h"

static Path write_track(const char *relative, const char *json)
{
    char *text = with_quotes(json);
    const Path path = write_scratch_file(relative, text, strlen(text));
    free(text);
    return path;
}

/* A model that can be told from the others by how high it lies. */
static Path write_model(const char *relative, int height)
{
    char node[64];
    snprintf(node, sizeof node, "{'mesh': 0, 'translation': [0, %d, 0]}", height - 1);
    const Model model = triangle_model(node);
    return write_scratch_file(relative, model.bytes, model.size);
}

static float model_height(const Path *path)
{
    HsimError error;
    HsimTrack *track = hsim_track_load(path->text, NULL, &error);
    if (!track)
        fail_msg("%s", error.message);
    const float height = hsim_track_info(track)->ground_max.y;
    hsim_track_destroy(track);
    return height;
}

static void a_model_is_looked_for_from_the_tracks_folder(void **state)
{
    (void)state;
    const Path track =
        write_track("scratch/site/tracks/bay.json", "{'environmentGlb': '/assets/bay.glb'}");
    /* From the last place that is tried to the first. */
    static const char *const PLACES[] = {
        "scratch/site/tracks/bay.glb",
        "scratch/site/assets/bay.glb",
        "scratch/site/tracks/assets/bay.glb",
        "scratch/site/tracks/assets/bay-collider.glb",
    };
    for (size_t i = 0; i < COUNT_OF(PLACES); i++)
        remove(build_path(PLACES[i]).text);
    HsimError error;
    assert_null(hsim_track_load(track.text, NULL, &error));
    assert_error(&error, HSIM_ERROR_IO, "bay.json: environmentGlb: the model '/assets/bay.glb' is");
    for (int i = 0; i < (int)COUNT_OF(PLACES); i++) {
        write_model(PLACES[i], 10 + i);
        assert_near(model_height(&track), 10 + i, 0.0);
    }
}

static void json_in_memory_finds_a_model_only_if_given_a_path(void **state)
{
    (void)state;
    write_model("scratch/memory/reef.glb", 10);
    const char *json = "{\"environmentGlb\": \"reef.glb\"}";
    HsimError error;
    assert_null(hsim_track_parse(json, strlen(json), NULL, &error));
    assert_error(&error, HSIM_ERROR_IO, "track: environmentGlb");

    const Path path = build_path("scratch/memory/unsaved.json");
    HsimLoadOptions options = hsim_load_options();
    options.path = path.text;
    HsimTrack *track = hsim_track_parse(json, strlen(json), &options, &error);
    assert_int_equal(hsim_track_info(track)->triangle_count, 1);
    hsim_track_destroy(track);
}

static void a_broken_model_is_an_error_even_when_skipping(void **state)
{
    (void)state;
    write_scratch_file("scratch/broken/reef.glb", "solid reef", 10);
    const Path path = write_track("scratch/broken/bay.json", "{'environmentGlb': 'reef.glb'}");
    const HsimLoadOptions options = skipping_missing();
    HsimError error;
    assert_null(hsim_track_load(path.text, &options, &error));
    assert_error(&error, HSIM_ERROR_BAD_TRACK, "broken/reef.glb: byte 0: wanted a GLB header");
}

static void only_a_regular_file_is_read(void **state)
{
    (void)state;
    HsimError error;
    assert_null(hsim_track_load(source_path("examples").text, NULL, &error));
    assert_error(&error, HSIM_ERROR_IO, "examples: cannot be read: wanted a regular file");
    assert_null(hsim_track_load("no-such-track.json", NULL, &error));
    assert_error(&error, HSIM_ERROR_IO, "no-such-track.json: cannot be read");

    char long_path[1000];
    memset(long_path, 'a', sizeof long_path - 1);
    long_path[sizeof long_path - 1] = '\0';
    assert_null(hsim_track_load(long_path, NULL, &error));
    assert_error(&error, HSIM_ERROR_IO, "aaa: cannot be read");
}

static void bad_arguments_are_refused(void **state)
{
    (void)state;
    HsimError error;
    assert_null(hsim_track_load(NULL, NULL, &error));
    assert_error(&error, HSIM_ERROR_BAD_ARGUMENT, "path: wanted a pointer");
    assert_null(hsim_track_parse(NULL, 2, NULL, &error));
    assert_error(&error, HSIM_ERROR_BAD_ARGUMENT, "json: wanted a pointer");
    assert_null(hsim_track_parse("{}", 2, &(HsimLoadOptions){.model_size = 9}, &error));
    assert_error(&error, HSIM_ERROR_BAD_ARGUMENT, "options.model: wanted a pointer");
    assert_null(hsim_track_builtin(NULL, NULL, &error));
    assert_error(&error, HSIM_ERROR_BAD_ARGUMENT, "name: wanted a pointer");
    assert_null(hsim_track_builtin("reef", NULL, &error));
    assert_error(&error, HSIM_ERROR_BAD_ARGUMENT,
                 "name: wanted one of lagoon, open-sea, harbour, slalom, found 'reef'");
}

static void each_built_in_is_its_file_and_has_no_faults(void **state)
{
    (void)state;
    uint32_t count = 0;
    for (const char *name; (name = hsim_track_builtin_name(count)) != NULL; count++) {
        char relative[64];
        snprintf(relative, sizeof relative, "src/formats/tracks/%s.json", name);
        HsimTrack *file = hsim_track_load(source_path(relative).text, NULL, NULL);
        HsimTrack *builtin = make_builtin(name);
        const HsimTrackInfo *info = hsim_track_info(builtin);
        assert_non_null(file);
        assert_int_equal(info->hash, hsim_track_info(file)->hash);
        if (info->notice_count > 0)
            fail_msg("%s: %s", name, info->notices[0].message);
        hsim_track_destroy(file);
        hsim_track_destroy(builtin);
    }
    assert_int_equal(count, 4);
    assert_string_equal(hsim_track_builtin_name(0), "lagoon");
    assert_null(hsim_track_builtin_name(UINT32_MAX));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_model_is_looked_for_from_the_tracks_folder),
        cmocka_unit_test(json_in_memory_finds_a_model_only_if_given_a_path),
        cmocka_unit_test(a_broken_model_is_an_error_even_when_skipping),
        cmocka_unit_test(only_a_regular_file_is_read),
        cmocka_unit_test(bad_arguments_are_refused),
        cmocka_unit_test(each_built_in_is_its_file_and_has_no_faults),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
