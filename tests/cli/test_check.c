#include "cli/shell.h"

static void the_built_in_tracks_have_nothing_to_report(void **state)
{
    (void)state;
    for (uint32_t i = 0; hsim_track_builtin_name(i); i++)
        assert_contains(run(0, "hoversim check --strict %s", hsim_track_builtin_name(i)).out,
                        "notices  0\n");
}

static void check_counts_what_a_track_holds_and_lists_what_was_left_out(void **state)
{
    (void)state;
    write_ring("ring.json", "Ring", BLOCK MISSING_MODEL);
    assert_refused("check ring.json --json", "absent.glb");
    const cJSON *report =
        parse_object(run(0, "hoversim check ring.json --skip-missing --json").out);
    assert_int_equal(number_of(report, "triangles"), 12);
    assert_int_equal(number_of(report, "gates"), 4);
    assert_contains(cJSON_GetStringValue(array_of(report, "notices")->child), "absent.glb");
    assert_contains(cJSON_GetStringValue(array_of(report, "notice_kinds")->child), "left_out");
    assert_contains(run(1, "hoversim check ring.json --skip-missing --strict").out, "absent.glb");
}

static void check_says_what_will_spoil_a_race(void **state)
{
    (void)state;
    write_ring("ring.json", "Ring", "");
    run(0, "hoversim check ring.json --strict");
    run(0, "sed 's/\"yaw\":0/\"yaw\":3.1/' ring.json >backward.json");
    const cJSON *report = parse_object(run(0, "hoversim check backward.json --json").out);
    assert_contains(cJSON_GetStringValue(array_of(report, "notices")->child), "start");
    assert_contains(cJSON_GetStringValue(array_of(report, "notice_kinds")->child), "course");
}

static void check_says_which_model_files_it_read(void **state)
{
    (void)state;
    const Path model = source_path("tests/formats/cases/instanced-ground/model.glb");
    write_text("bay.json", "{\"environmentGlb\": \"bay.glb\"}");
    run(0, "cp '%s' bay.glb", model.text);
    assert_contains(run(0, "hoversim check bay.json").out, "\nmodel    bay.glb\nnotices");
    run(0, "cp bay.glb bay-collider.glb");
    assert_contains(run(0, "hoversim check bay.glb --json").out,
                    "\"model_files\":[\"bay-collider.glb\",\"bay.glb\"]");
}

static void check_shows_floats_and_platforms(void **state)
{
    (void)state;
    write_ring("ring.json", "Ring", BUOY_AND_DOOR);
    assert_contains(run(0, "hoversim check ring.json --strict").out,
                    "placed   1 placement of 1 asset, with 1 float\n"
                    "platform 0 at (-20, 2, 10): door\n");
    const cJSON *report = parse_object(run(0, "hoversim check ring.json --json").out);
    assert_int_equal(number_of(report, "floats"), 1);
    assert_int_equal(number_of(report, "platforms"), 1);
    assert_int_equal(number_of(parse_object(run(0, "hoversim check lagoon --json").out), "floats"),
                     0);
}

static void a_track_that_does_not_load_is_bad_input(void **state)
{
    (void)state;
    write_text("broken.json", "{\"water\": ");
    assert_refused("check broken.json", "broken.json");
    assert_refused("check .", "hoversim: ");
}

static void all_the_outside_tracks_load_when_what_is_missing_is_skipped(void **state)
{
    (void)state;
    const Printed printed = run(
        0, "for f in '%s'/*/*.json; do hoversim check \"$f\" --skip-missing --json || exit; done",
        data_path("tracks").text);
    assert_int_equal(count_of(printed.out, "{\"ok\":true,"), 37);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        tool_test(the_built_in_tracks_have_nothing_to_report),
        tool_test(check_counts_what_a_track_holds_and_lists_what_was_left_out),
        tool_test(check_says_what_will_spoil_a_race),
        tool_test(check_says_which_model_files_it_read),
        tool_test(check_shows_floats_and_platforms),
        tool_test(a_track_that_does_not_load_is_bad_input),
        tool_test(all_the_outside_tracks_load_when_what_is_missing_is_skipped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
