/* Tracks whose files are all in memory. */
#include "formats/models.h"

static const char TRACK[] = "{\"environmentGlb\": \"/models/reef.glb\"}";

static HsimMemoryFile file_of(const char *name, const Model *model)
{
    return (HsimMemoryFile){name, model->bytes, model->size};
}

static HsimTrack *try_files(const HsimMemoryFile *files, uint32_t count, HsimError *error)
{
    const HsimLoadOptions options = {.files = files, .file_count = count};
    return hsim_track_parse(TRACK, strlen(TRACK), &options, error);
}

/* Destroys the track. */
static void assert_ground_height(HsimTrack *track, float height)
{
    assert_non_null(track);
    assert_float_equal(ground_at(track, 1, 1).position.y, height, 1e-3);
    hsim_track_destroy(track);
}

static void a_model_is_found_by_the_longest_name_that_ends_its_path(void **state)
{
    (void)state;
    const Model low = triangle_model("{'mesh': 0}");
    const Model high = triangle_model("{'mesh': 0, 'translation': [0, 5, 0]}");
    const HsimMemoryFile files[] = {file_of("eef.glb", &high), file_of("reef.glb", &low),
                                    file_of("models/reef.glb", &high)};
    assert_null(try_files(files, 1, NULL));
    assert_ground_height(try_files(files, 2, NULL), 1);
    assert_ground_height(try_files(files, 3, NULL), 6);
}

static void a_track_and_its_collider_load_by_name(void **state)
{
    (void)state;
    const Model full = triangle_model("{'mesh': 0}");
    const Model collider = triangle_model("{'mesh': 0, 'translation': [0, 2, 0]}");
    const HsimMemoryFile files[] = {{"bay.json", TRACK, strlen(TRACK)},
                                    file_of("reef.glb", &full),
                                    file_of("reef-collider.glb", &collider)};
    const HsimLoadOptions options = {.files = files, .file_count = COUNT_OF(files)};
    assert_ground_height(hsim_track_load("bay.json", &options, NULL), 3);
    assert_ground_height(hsim_track_load("reef.glb", &options, NULL), 3);
}

static void the_disk_is_never_read(void **state)
{
    (void)state;
    const Model model = triangle_model("{'mesh': 0}");
    write_scratch_file("scratch/memory/reef.glb", model.bytes, model.size);
    const Path path = write_scratch_file("scratch/memory/bay.json", TRACK, strlen(TRACK));
    assert_ground_height(hsim_track_load(path.text, NULL, NULL), 1);

    const HsimMemoryFile files[] = {{"other.json", "{}", 2}, {"bay.json", TRACK, strlen(TRACK)}};
    HsimLoadOptions options = {.files = files, .file_count = 1};
    HsimError error;
    assert_null(hsim_track_load(path.text, &options, &error));
    assert_error(&error, HSIM_ERROR_IO, "bay.json: cannot be read: it is not among the files");
    options.file_count = 2;
    assert_null(hsim_track_load(path.text, &options, &error));
    assert_error(&error, HSIM_ERROR_IO, "the model '/models/reef.glb' is missing");
}

static void a_bad_list_is_refused(void **state)
{
    (void)state;
    HsimError error;
    assert_null(try_files(NULL, 1, &error));
    assert_error(&error, HSIM_ERROR_BAD_ARGUMENT, "options.files: wanted a pointer");
    assert_null(try_files(&(HsimMemoryFile){NULL, "", 0}, 1, &error));
    assert_error(&error, HSIM_ERROR_BAD_ARGUMENT, "options.files[0].name");
    assert_null(try_files(&(HsimMemoryFile){"reef.glb", NULL, 1}, 1, &error));
    assert_error(&error, HSIM_ERROR_BAD_ARGUMENT, "options.files[0].bytes");
    assert_null(try_files(&(HsimMemoryFile){"reef.glb", NULL, 0}, 1, &error));
    assert_error(&error, HSIM_ERROR_BAD_TRACK, "reef.glb");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_model_is_found_by_the_longest_name_that_ends_its_path),
        cmocka_unit_test(a_track_and_its_collider_load_by_name),
        cmocka_unit_test(the_disk_is_never_read),
        cmocka_unit_test(a_bad_list_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
