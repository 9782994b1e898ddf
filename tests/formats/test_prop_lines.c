/* Prop lines: where their copies stand. */
#include <cJSON.h>

#include "formats/loading.h"

#define BAD HSIM_ERROR_BAD_TRACK
#define POST "'assets': {'post': {'colliders': [{'shape': 'box', 'halfExtents': [0.25, 1, 0.25]}]}}"
/* The curve ends a twelfth short of the last anchor, at z = 22. */
#define ANCHORS "'anchors': [{'x': 0, 'y': 1, 'z': 0}, {'x': 0, 'y': 1, 'z': 24}]"
#define LINE(more) "{'id': 'a', 'assetId': 'post', " more "}"
#define TRACK(more) "{" POST ", 'propLines': [" LINE(more) "]}"
#define COUNT(count) ANCHORS ", 'spacingMode': 'count', 'count': " #count

static double yaw_of(const HsimPlacement *copy)
{
    return 2.0 * atan2(copy->rotation.y, copy->rotation.w);
}

static void copies_are_evenly_spaced_and_offset_to_the_side(void **state)
{
    (void)state;
    HsimTrack *track = parse_track(
        TRACK(ANCHORS
              ", 'spacingM': 8.8, 'offsetM': 2, 'normalOffsetM': 3, 'yawDeg': 90, 'scale': 2"),
        NULL);
    const HsimTrackDef *def = &hsim_track_info(track)->def;
    assert_int_equal(def->placement_count, 3);
    for (uint32_t i = 0; i < 3; i++) {
        assert_near(def->placements[i].position.x, -2, 1e-6);
        assert_near(def->placements[i].position.y, 4, 1e-6);
        assert_near(def->placements[i].position.z, 11 * i, 1e-6);
        assert_near(yaw_of(&def->placements[i]), PI / 2, 1e-6);
        assert_near(def->placements[i].scale.y, 2, 0);
    }
    hsim_track_destroy(track);
}

static void a_line_is_seated_on_the_highest_ground_but_never_on_an_asset(void **state)
{
    (void)state;
    HsimTrack *track = parse_track(
        "{" POST
        ", 'props': [{'type': 'asset', 'assetId': 'post', 'position': {'x':0,'y':9,'z':11}},"
        " {'type': 'box', 'position': {'x':0,'y':30,'z':0}, 'size': {'x':1,'y':1,'z':1}}],"
        " 'terrain': {'origin': {'x': -5, 'z': -5}, 'cellSize': 20, 'heights': [[2, 2], [2, 2]]},"
        " 'propLines': [" LINE(COUNT(3) ", 'seatToTerrain': true, 'normalOffsetM': 0.5") "]}",
        NULL);
    const HsimPlacement *copies = hsim_track_info(track)->def.placements + 1;
    assert_near(copies[0].position.y, 31.5, 1e-5);
    assert_near(copies[1].position.y, 2.5, 1e-5);
    assert_near(copies[2].position.y, 1.5, 1e-5);
    hsim_track_destroy(track);
}

static void a_line_binds_to_any_spline_and_wraps_past_its_end(void **state)
{
    (void)state;
#define SQUARE(y)                                                                                  \
    "'points': [{'x':0,'y':" #y ",'z':0}, {'x':9,'y':" #y ",'z':0}, {'x':9,'y':" #y                \
    ",'z':9}, {'x':0,'y':" #y ",'z':9}]"
    HsimTrack *track = parse_track(
        "{" POST
        ", 'aiSplines': [{" SQUARE(0) "}, {'id': 'high', " SQUARE(5) "}], 'propLines': [" LINE(
            "'bind': {'spline': 'high', 't0': 0.75, 't1': 0.25}, " COUNT(
                2)) "," LINE("'bind': {}, 'spacingM': 9") "," LINE("'bind': {'t0': 0.5, 't1': "
                                                                   "0.5}") "]}",
        NULL);
    const HsimTrackDef *def = &hsim_track_info(track)->def;
    static const HsimVec3 PLACES[] = {{0, 5, 9}, {9, 5, 0}, {0, 0, 0},
                                      {9, 0, 0}, {9, 0, 9}, {0, 0, 9}};
    assert_int_equal(def->placement_count, COUNT_OF(PLACES));
    for (size_t i = 0; i < COUNT_OF(PLACES); i++)
        assert_memory_equal(&def->placements[i].position, &PLACES[i], sizeof PLACES[i]);
    assert_int_equal(count_notices(track, HSIM_NOTICE_LEFT_OUT, "propLines[2]: the curve has no"),
                     1);
    hsim_track_destroy(track);
}

static void a_fault_is_an_error_or_under_skip_missing_a_notice(void **state)
{
    (void)state;
    static const Refusal REFUSALS[] = {
        {"{'propLines': [{" ANCHORS "}]}", BAD, "propLines[0].id: wanted a string"},
        {"{'propLines': [" LINE(COUNT(7)) "]}", HSIM_ERROR_IO, "'post' is missing (found 7)"},
        {TRACK("'closed': true"), BAD, "anchors: wanted a list of 2 or more"},
        {TRACK("'bind': {}"), BAD, "wanted a spline with the id 'main'"},
        {TRACK(ANCHORS ", 'spacingMode': 'even'"), BAD, "wanted 'arcLength' or 'count'"},
        {TRACK(ANCHORS ", 'jitter': {'posM': '1'}"), BAD, "jitter.posM: wanted a number"},
        {TRACK(ANCHORS ", 'surface': 'mud'"), BAD, "propLines[0].surface: wanted"},
        {TRACK(ANCHORS ", 'offsetM': 15000"), BAD, "found copy 0 at (-15000, 1, 0)"},
        {TRACK(COUNT(100001)), HSIM_ERROR_LIMIT, "at most 100000 placements in all, found 100001"},
        {TRACK(COUNT(1e30)), HSIM_ERROR_LIMIT, "at most 100000 placements in all, found 1e+30"},
        {TRACK(COUNT(10001) ", 'waveRider': {}"), HSIM_ERROR_LIMIT, "at most 10000 floats"},
        {"{'assets': {'post': {'colliders': [{'shape': 'sphere', 'radius': 1}]}}, 'propLines': "
         "[" LINE(COUNT(100000)) "]}",
         HSIM_ERROR_LIMIT, "wanted at most 10000000 triangles"},
    };
    assert_all_refused(REFUSALS, COUNT_OF(REFUSALS));
    assert_all_skipped(REFUSALS, COUNT_OF(REFUSALS));
    assert_all_refused(
        &(Refusal){TRACK(ANCHORS ", 'spacingm': 4"), BAD, "did you mean 'spacingM'?"}, 1);
}

static void too_many_copies_are_refused_before_any_is_made(void **state)
{
    (void)state;
    CountingAllocator counter = {0};
    HsimLoadOptions options = hsim_load_options();
    options.allocator = counting_allocator(&counter);
    assert_null(try_parse(TRACK(COUNT(100001)), &options, NULL));
    assert_in_range(counter.peak_bytes, 1, 200000);
}

static void assert_case_matches(const cJSON *expected)
{
    char *json = cJSON_PrintUnformatted(cJSON_GetObjectItem(expected, "track"));
    HsimTrack *track = parse_track(json, NULL);
    const HsimTrackDef *def = &hsim_track_info(track)->def;
    const cJSON *rows = cJSON_GetObjectItem(expected, "samples"), *row;
    assert_int_equal(def->placement_count, cJSON_GetArraySize(rows));
    const HsimPlacement *copy = def->placements;
    cJSON_ArrayForEach (row, rows) {
        double v[5];
        for (int i = 0; i < 5; i++)
            v[i] = cJSON_GetArrayItem(row, i)->valuedouble;
        assert_near(copy->position.x, v[0], 0.001);
        assert_near(copy->position.y, v[1], 0.001);
        assert_near(copy->position.z, v[2], 0.001);
        assert_near(remainder(yaw_of(copy) - v[3], TAU), 0, 0.001);
        assert_near(copy->scale.x, v[4], 0.0001);
        copy++;
    }
    hsim_track_destroy(track);
    cJSON_free(json);
}

static void lines_expand_as_they_do_in_king_tide(void **state)
{
    (void)state;
    char *text = read_file(data_path("vectors/prop-lines.json").text, NULL);
    cJSON *vectors = cJSON_Parse(text);
    const cJSON *cases = cJSON_GetObjectItem(vectors, "cases"), *expected;
    assert_int_equal(cJSON_GetArraySize(cases), 9);
    cJSON_ArrayForEach (expected, cases)
        assert_case_matches(expected);
    cJSON_Delete(vectors);
    free(text);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(copies_are_evenly_spaced_and_offset_to_the_side),
        cmocka_unit_test(a_line_is_seated_on_the_highest_ground_but_never_on_an_asset),
        cmocka_unit_test(a_line_binds_to_any_spline_and_wraps_past_its_end),
        cmocka_unit_test(a_fault_is_an_error_or_under_skip_missing_a_notice),
        cmocka_unit_test(too_many_copies_are_refused_before_any_is_made),
        cmocka_unit_test(lines_expand_as_they_do_in_king_tide),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
