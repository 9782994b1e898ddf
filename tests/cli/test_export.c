#include "cli/shell.h"
#include "math/geometry.h"

static HsimTrack *load_file(const char *path)
{
    HsimError error;
    HsimTrack *track = hsim_track_load(path, NULL, &error);
    if (!track)
        fail_msg("%s", error.message);
    return track;
}

static int compare_triangles(const void *a, const void *b)
{
    return memcmp(a, b, sizeof(HsimTriangle));
}

static HsimTriangle *sorted_triangles(const HsimTrack *track, uint32_t shape, uint32_t count)
{
    HsimTriangle *triangles = calloc(count + 1, sizeof *triangles);
    assert_int_equal(hsim_track_triangles(track, shape, triangles, count), count);
    qsort(triangles, count, sizeof *triangles, compare_triangles);
    return triangles;
}

/* Returns the number of triangles. */
static uint32_t assert_same_shape(const HsimTrack *a, const HsimTrack *b, uint32_t shape)
{
    const uint32_t count = hsim_track_triangles(a, shape, NULL, 0);
    HsimTriangle *of_a = sorted_triangles(a, shape, count);
    HsimTriangle *of_b = sorted_triangles(b, shape, count);
    assert_memory_equal(of_a, of_b, (count + 1) * sizeof *of_a);
    free(of_a);
    free(of_b);
    return count;
}

/* The JSON chunk, after checking the lengths in the file's headers. */
static const cJSON *read_glb_json(const char *path)
{
    size_t size;
    char *bytes = read_file(path, &size);
    uint32_t header[5];
    memcpy(header, bytes, sizeof header);
    assert_int_equal(header[2], size);
    assert_int_equal(header[3] % 4, 0);
    bytes[sizeof header + header[3]] = '\0';
    const cJSON *json = parse_object(bytes + sizeof header);
    free(bytes);
    return json;
}

static void a_model_loads_back_with_the_same_triangles_and_materials(void **state)
{
    (void)state;
    run(0, "hoversim export harbour --glb ground.glb");
    HsimTrack *track = make_builtin("harbour"), *again = load_file("ground.glb");
    assert_int_equal(assert_same_shape(track, again, HSIM_FIXED_SHAPE),
                     hsim_track_info(track)->triangle_count);
    hsim_track_destroy(again);
    hsim_track_destroy(track);
    run(0, "hoversim export ground.glb --glb - | cat >piped.glb && hoversim check piped.glb");
}

static void every_material_keeps_its_name(void **state)
{
    (void)state;
    static const char *const NAMES[] = {"default", "asphalt", "water", "sand", "ice", "metal"};
    _Static_assert(COUNT_OF(NAMES) == HSIM_MATERIAL_COUNT, "each material is tried");
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        char ground[160];
        snprintf(ground, sizeof ground,
                 "{\"terrain\":{\"origin\":{\"x\":0,\"z\":0},\"cellSize\":9,"
                 "\"heights\":[[-50,-50],[-50,-50]],\"surface\":\"%s\"}}",
                 NAMES[i]);
        write_text("bed.json", ground);
        run(0, "hoversim export bed.json --glb bed.glb");
        const cJSON *json = read_glb_json("bed.glb");
        const cJSON *node = cJSON_GetArrayItem(array_of(json, "nodes"), 1);
        assert_string_equal(string_of(cJSON_GetObjectItem(node, "extras"), "surface"), NAMES[i]);
        assert_int_equal(number_of(array_of(json, "accessors")->child, "count"), 4);
    }
}

static void a_platform_loads_back_as_one_and_a_float_is_only_seen(void **state)
{
    (void)state;
    write_ring("ring.json", "A \\\"ring\\\"\\u001b", BLOCK BUOY_AND_DOOR);
    run(0, "hoversim export ring.json --glb ring.glb");
    const cJSON *json = read_glb_json("ring.glb");
    assert_string_equal(string_of(array_of(json, "scenes")->child, "name"), "A \"ring\"\x1b");
    assert_int_equal(cJSON_GetArraySize(array_of(json, "meshes")), 3);

    HsimTrack *track = load_file("ring.json"), *again = load_file("ring.glb");
    const HsimTrackInfo *info = hsim_track_info(again);
    assert_int_equal(info->shape_count, 2);
    assert_string_equal(info->def.platforms[0].name, "door");
    assert_near(info->def.platforms[0].position.x, -20, 0);
    assert_int_equal(assert_same_shape(track, again, HSIM_FIXED_SHAPE), 12);
    assert_int_equal(assert_same_shape(track, again, 1), 12);

    HsimTriangle door[12];
    hsim_track_triangles(again, 1, door, COUNT_OF(door));
    for (size_t i = 0; i < COUNT_OF(door); i++) {
        const HsimVec3 *corners = door[i].corners;
        assert_true(vec_dot(corners[0], vec_cross(corners[1], corners[2])) > 0); /* Outward. */
    }
    hsim_track_destroy(again);
    hsim_track_destroy(track);
}

static void a_track_with_no_ground_gives_an_empty_scene_and_a_warning(void **state)
{
    (void)state;
    write_ring("ring.json", "Ring", "");
    assert_contains(run(0, "hoversim export ring.json --glb empty.glb").err, "no solid ground");
    const cJSON *json = read_glb_json("empty.glb");
    assert_null(cJSON_GetObjectItem(json, "nodes"));
    assert_null(cJSON_GetObjectItem(json, "buffers"));
    assert_contains(run(0, "hoversim check empty.glb").out, "ground   0 triangles");
}

static void a_built_in_tracks_json_makes_the_same_track(void **state)
{
    (void)state;
    for (uint32_t i = 0; hsim_track_builtin_name(i); i++) {
        const char *name = hsim_track_builtin_name(i);
        assert_string_equal(run(0, "hoversim export %s --json", name).out,
                            hsim_track_builtin_json(name));
    }
    run(0, "hoversim export open-sea --json >mine.json");
    HsimTrack *track = make_builtin("open-sea"), *copy = load_file("mine.json");
    assert_int_equal(hsim_track_info(copy)->hash, hsim_track_info(track)->hash);
    assert_int_equal(hsim_track_info(copy)->extended_hash, hsim_track_info(track)->extended_hash);
    hsim_track_destroy(copy);
    hsim_track_destroy(track);
    assert_null(hsim_track_builtin_json("atlantis"));
    assert_null(hsim_track_builtin_json(NULL));
}

static void export_refuses_bad_usage_and_never_replaces_what_it_read(void **state)
{
    (void)state;
    write_ring("ring.json", "Ring", BLOCK);
    assert_refused("export lagoon", "found neither");
    assert_refused("export lagoon --json --glb a.glb", "found both");
    assert_refused("export ring.json --json", "wanted a built-in track (lagoon");
    assert_refused("export ring.json --glb ring.json", "would overwrite the input");
    run(0, "hoversim export ring.json --glb bay.glb && cp bay.glb kept.glb");
    write_ring("bay.json", "Bay", ",\"environmentGlb\":\"bay.glb\"");
    assert_refused("export bay.json --glb bay.glb", "would overwrite the input");
    run(0, "cmp bay.glb kept.glb && test ! -e a.glb");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        tool_test(a_model_loads_back_with_the_same_triangles_and_materials),
        tool_test(every_material_keeps_its_name),
        tool_test(a_platform_loads_back_as_one_and_a_float_is_only_seen),
        tool_test(a_track_with_no_ground_gives_an_empty_scene_and_a_warning),
        tool_test(a_built_in_tracks_json_makes_the_same_track),
        tool_test(export_refuses_bad_usage_and_never_replaces_what_it_read),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
