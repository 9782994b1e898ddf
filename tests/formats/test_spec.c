/* The authoring format. */
#include "formats/loading.h"
#include "math/geometry.h"

#define BAD HSIM_ERROR_BAD_TRACK

static HsimTrack *load_sample(HsimAllocator allocator, HsimError *error)
{
    HsimLoadOptions options = hsim_load_options();
    options.allocator = allocator;
    return hsim_track_load(source_path("examples/pier-loop.json").text, &options, error);
}

static void the_sample_is_read_in_blenders_axes(void **state)
{
    (void)state;
    HsimTrack *track = load_sample((HsimAllocator){0}, NULL);
    assert_non_null(track);
    const HsimTrackInfo *info = hsim_track_info(track);
    assert_string_equal(info->def.name, "Pier Loop");
    assert_int_equal(info->notice_count, 0);
    assert_memory_equal(&info->def.start_position, (&(HsimVec3){0, 1, -12}), sizeof(HsimVec3));
    assert_memory_equal(&info->def.line[24], (&(HsimVec3){60, 1, 110}), sizeof(HsimVec3));
    assert_memory_equal(&info->def.pickups[1], (&(HsimVec3){120, 1, -70}), sizeof(HsimVec3));
    /* A gate is written by its centre, and kept by its base. */
    assert_memory_equal(&info->def.gates[1].position, (&(HsimVec3){60, 0, 110}), sizeof(HsimVec3));
    assert_memory_equal(&info->ground_min, (&(HsimVec3){-12, -2, -25}), sizeof(HsimVec3));
    assert_memory_equal(&info->ground_max, (&(HsimVec3){12, 0, 25}), sizeof(HsimVec3));

    const HsimVec3 ways[] = {{0, 0, 1}, {1, 0, 0}, {0, 0, -1}, {-1, 0, 0}};
    for (size_t i = 0; i < COUNT_OF(ways); i++)
        assert_near(vec_dot(quat_axes(info->def.gates[i].rotation).z, ways[i]), 1.0, 0.01);
    hsim_track_destroy(track);
}

static void what_is_left_unsaid_takes_its_default(void **state)
{
    (void)state;
    HsimTrack *track = parse_track("{'$schema': 'x', 'starts': [[0, 0, 0, 1.5], [9, 9, 9]],"
                                   " 'checkpoints': [{'y': 5, 'halfWidth': 4, 'height': 2}]}",
                                   NULL);
    const HsimTrackInfo *info = hsim_track_info(track);
    assert_int_equal(info->def.laps, 3);
    assert_true(info->def.start_yaw == 1.5f);
    assert_memory_equal(&info->ground_min, (&(HsimVec3){-6, -1, -9}), sizeof(HsimVec3));
    assert_memory_equal(&info->def.gates[0].position, (&(HsimVec3){0, 0.5f, 5}), sizeof(HsimVec3));
    assert_near(quat_axes(info->def.gates[0].rotation).z.x, sin(1.5), 1e-5);
    hsim_track_destroy(track);
}

static void the_thinnest_slab_still_has_its_top_at_zero(void **state)
{
    (void)state;
    HsimTrack *track = parse_track("{'displayName': 'a', 'surface': {'thickness': 0.001}}", NULL);
    assert_true(hsim_track_info(track)->ground_max.y == 0.0f);
    hsim_track_destroy(track);
}

static void a_runtime_key_in_a_spec_is_reported(void **state)
{
    (void)state;
    HsimTrack *track = parse_track("{'displayName': 'a', 'boostPads': []}", NULL);
    assert_int_equal(count_notices(track, HSIM_NOTICE_UNKNOWN_KEY, "boostPads: not a known key"),
                     1);
    hsim_track_destroy(track);
}

static void a_key_that_release_1_lacked_cannot_fail_a_load(void **state)
{
    (void)state;
    HsimTrack *track = parse_track("{'starts': [], 'loop': 'yes'}", NULL);
    assert_false(hsim_track_info(track)->def.point_to_point);
    assert_int_equal(count_notices(track, HSIM_NOTICE_LEFT_OUT, "the key is ignored"), 1);
    hsim_track_destroy(track);

    track = parse_track("{'starts': [], 'loops': 3}", NULL);
    assert_int_equal(count_notices(track, HSIM_NOTICE_UNKNOWN_KEY, "loops: not a known key"), 1);
    hsim_track_destroy(track);

    track = parse_track("{'starts': [], 'loop': false}", NULL);
    assert_true(hsim_track_info(track)->def.point_to_point);
    hsim_track_destroy(track);
}

static void a_bad_spec_is_named_by_its_keys(void **state)
{
    (void)state;
    static const Refusal REFUSALS[] = {
        {"{'starts': [[1, 2]]}", BAD,
         "starts[0]: wanted a list of 3 to 4 numbers, found a list of"},
        {"{'starts': [[1, 2, 3, 5000]]}", BAD, "starts[0]: wanted a yaw in radians, found 5000"},
        {"{'starts': [], 'pickups': [{}]}", BAD, "pickups[0]: wanted a list of 3 numbers"},
        {"{'aiSpline': [[1, 2, 3], [1, '2', 3]]}", BAD, "aiSpline[1][1]: wanted a number"},
        {"{'starts': [], 'lapsToFinish': 100}", BAD, "wanted a whole number from 1 to 99"},
        {"{'starts': [], 'surface': {'size': [4, 0]}}", BAD,
         "surface.size[1]: wanted a number abo"},
        {"{'starts': [], 'surface': {'thicknes': 2}}", BAD, "did you mean 'thickness'?"},
        {"{'starts': [], 'water': {'height': 2}}", BAD, "water.height: wanted a known key (center"},
        {"{'starts': [], 'checkpoints': [{'halfWidth': 1}]}", BAD, "checkpoints[0].y: wanted a"},
        {"{'starts': [], 'aispline': []}", BAD, "did you mean 'aiSpline'?"},
    };
    assert_all_refused(REFUSALS, COUNT_OF(REFUSALS));
}

static void any_failed_allocation_is_an_error_with_no_leak(void **state)
{
    (void)state;
    assert_survives_failed_allocations(load_sample);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_sample_is_read_in_blenders_axes),
        cmocka_unit_test(what_is_left_unsaid_takes_its_default),
        cmocka_unit_test(the_thinnest_slab_still_has_its_top_at_zero),
        cmocka_unit_test(a_runtime_key_in_a_spec_is_reported),
        cmocka_unit_test(a_key_that_release_1_lacked_cannot_fail_a_load),
        cmocka_unit_test(a_bad_spec_is_named_by_its_keys),
        cmocka_unit_test(any_failed_allocation_is_an_error_with_no_leak),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
