/* Assets in a track's JSON: where they are found, and how they are placed. */
#include "formats/bundle.h"
#include "formats/models.h"

#define BAD HSIM_ERROR_BAD_TRACK
#define AT(x, z) "'position': {'x': " #x ", 'y': 0, 'z': " #z "}"
#define PROP(id, more) "{'type': 'asset', 'assetId': '" id "', " more "}"
#define CRATE "'crate': {'colliders': [{'shape': 'box', 'halfExtents': [1, 2, 3]}]}"
#define CRATE_WITH(more) "{'assets': {" CRATE "}, 'props': [" PROP("crate", AT(0, 0) ", " more) "]}"
#define DEFINED_AS(json) "{'assets': {'a': " json "}, 'props': [" PROP("a", AT(0, 0)) "]}"
#define NAMED(id) "{'props': [" PROP(id, AT(0, 0)) "]}"

/* Its mesh, its ancestor's move and its colliders' scales must all have no effect. */
static const char CRANE[] =
    "{'mesh': 0, 'children': [1, 2], 'translation': [50, 0, 0], 'extras': {'kind': 'prop'}},"
    "{'translation': [0, 1, 0], 'scale': [-9, 0, 9], 'rotation': [0, 1, 0, 1],"
    " 'extras': {'kind': 'collider', 'shape': 'box', 'half_extents': [4, 1, 0.5]}},"
    "{'translation': [6, 0, 0], 'extras': {'kind': 'collider', 'shape': 'capsule', 'radius': 1,"
    " 'height': 4}}";

static void write_model(const char *relative, Model model)
{
    write_scratch_file(relative, model.bytes, model.size);
}

/* Parses `json` as if it were a file in `folder`. */
static HsimTrack *parse_in(const char *folder, const char *json, HsimLoadOptions options,
                           HsimError *error)
{
    char relative[64];
    snprintf(relative, sizeof relative, "%s/bay.json", folder);
    char *text = with_quotes(json);
    const Path path = write_scratch_file(relative, text, strlen(text));
    free(text);
    return hsim_track_load(path.text, &options, error);
}

static HsimTrack *load_in(const char *folder, const char *json, HsimLoadOptions options)
{
    HsimError error;
    HsimTrack *track = parse_in(folder, json, options, &error);
    if (!track)
        fail_msg("%s", error.message);
    return track;
}

static void assert_bundle_is_the_same_track(const HsimTrack *track)
{
    Buffer bundle = {0};
    HsimError error;
    assert_ok(hsim_bundle_write(track, &bundle, NULL));
    HsimTrack *again = hsim_bundle_read(bundle.data, bundle.size, &bundle.allocator, &error);
    if (!again)
        fail_msg("%s", error.message);
    assert_int_equal(hsim_track_info(again)->hash, hsim_track_info(track)->hash);
    assert_int_equal(hsim_track_info(again)->extended_hash, hsim_track_info(track)->extended_hash);
    hsim_track_destroy(again);
    hsim_buffer_free(&bundle);
}

static void placements_are_listed_as_props_then_buoys_then_lines(void **state)
{
    (void)state;
    HsimTrack *track = parse_track(
        "{'propLines': [{'id': 'l', 'assetId': 'log', 'spacingMode': 'count', 'anchors':"
        " [{'x': 0, 'y': 0, 'z': 0}, {'x': 9, 'y': 0, 'z': 0}]}], 'waveRiderBuoys': [{" AT(
            7,
            8) "}],"
               " 'assets': {'flag': {}, " CRATE "}, 'props': [" PROP(
                   "crate",
                   AT(1,
                      2) ", 'surface': 'ice', 'size': {'x': 2, 'y': "
                         "0, 'z': 3}") "," PROP("crate",
                                                AT(20,
                                                   0) ", 'waveRider': {}") "," PROP("crate",
                                                                                    AT(40,
                                                                                       0) ", "
                                                                                          "'waveR"
                                                                                          "ider':"
                                                                                          " {'"
                                                                                          "dof': "
                                                                                          "'yaw'"
                                                                                          "}") "," PROP("flag",
                                                                                                        AT(60,
                                                                                                           0)) "]}",
        NULL);
    static const char *const IDS[] = {"crate", "crate", "crate", "flag", "buoy", "log"};
    static const HsimPlacementKind KINDS[] = {
        HSIM_PLACEMENT_FIXED,   HSIM_PLACEMENT_FLOAT,          HSIM_PLACEMENT_SPINNING_FLOAT,
        HSIM_PLACEMENT_SCENERY, HSIM_PLACEMENT_SPINNING_FLOAT, HSIM_PLACEMENT_SPINNING_FLOAT};
    const HsimTrackDef *def = &hsim_track_info(track)->def;
    assert_int_equal(def->asset_count, 4);
    assert_int_equal(def->placement_count, COUNT_OF(IDS));
    for (size_t i = 0; i < COUNT_OF(IDS); i++) {
        assert_string_equal(def->assets[def->placements[i].asset].id, IDS[i]);
        assert_int_equal(def->placements[i].kind, KINDS[i]);
    }
    assert_int_equal(def->assets[def->placements[5].asset].archetype, HSIM_ARCHETYPE_LOG);
    assert_int_equal(def->placements[0].material, HSIM_MATERIAL_ICE);
    assert_near(def->placements[0].scale.y, HSIM_MIN_SCALE, 0);
    assert_near(def->placements[4].scale.z, 1, 0);
    assert_near(def->placements[4].position.z, 8, 0);
    assert_int_equal(hsim_track_info(track)->notice_count, 1);
    assert_int_equal(count_notices(track, HSIM_NOTICE_CLAMPED, "props[0].size.y"), 1);
    hsim_track_destroy(track);
}

static void colliders_are_in_the_second_hash_alone(void **state)
{
    (void)state;
    HsimTrack *small =
        parse_track(DEFINED_AS("{'colliders': [{'shape': 'sphere', 'radius': 1}]}"), NULL);
    HsimTrack *large =
        parse_track(DEFINED_AS("{'colliders': [{'shape': 'sphere', 'radius': 2}]}"), NULL);
    assert_int_equal(hsim_track_info(small)->hash, hash_of("{}"));
    assert_int_equal(hsim_track_info(large)->hash, hash_of("{}"));
    assert_int_not_equal(hsim_track_info(small)->extended_hash,
                         hsim_track_info(large)->extended_hash);
    hsim_track_destroy(small);
    hsim_track_destroy(large);
}

static void every_collider_of_a_model_is_solid_and_travels_in_a_replay(void **state)
{
    (void)state;
    write_model("site/assets/props/port/crane.glb", triangle_model(CRANE));
    HsimTrack *track = load_in("site/tracks", NAMED("port/crane"), hsim_load_options());
    assert_near(ground_at(track, 0, 3.9f).position.y, 2, 1e-4);
    assert_false(ground_at(track, 1, 1).hit);
    assert_false(ground_at(track, 51, 1).hit);
    assert_near(ground_at(track, 6, 0).position.y, 3, 0.02);
    assert_contains(hsim_track_info(track)->model_files[0], "port/crane.glb");
    assert_bundle_is_the_same_track(track);
    hsim_track_destroy(track);
}

static void the_assets_key_wins_over_a_model_and_a_model_over_a_built_in(void **state)
{
    (void)state;
    write_model("order/log.glb", triangle_model(CRANE));
    write_model("order/a.glb", triangle_model(CRANE));
    HsimTrack *model = load_in("order", NAMED("log"), hsim_load_options());
    HsimTrack *key = load_in("order", DEFINED_AS("{'float': 'buoy'}"), hsim_load_options());
    assert_int_equal(hsim_track_info(model)->def.assets[0].archetype, HSIM_ARCHETYPE_NONE);
    assert_int_equal(hsim_track_info(key)->def.assets[0].archetype, HSIM_ARCHETYPE_BUOY);
    assert_bundle_is_the_same_track(model);
    hsim_track_destroy(model);
    hsim_track_destroy(key);
}

static void an_animated_placement_is_scenery_unless_it_has_an_archetype(void **state)
{
    (void)state;
#define ANIMATED_MODEL(extra)                                                                      \
    make_model("{'animations': [{}], 'scenes': [{'nodes': [0, 1]}], 'nodes': [{'extras': {'kind':" \
               " 'prop'" extra                                                                     \
               "}}, {'extras': {'kind': 'collider', 'shape': 'sphere', 'radius': 1}}]}",           \
               NULL, 0)
    write_model("zoo/shark.glb", ANIMATED_MODEL(""));
    write_model("zoo/bell.glb", ANIMATED_MODEL(", 'wave_rider_archetype': 'buoy'"));
    write_model("zoo/crane.glb", triangle_model(CRANE));
    HsimTrack *track = load_in(
        "zoo",
        "{'props': [" PROP("shark", AT(0, 0) ", 'animated': true") "," PROP(
            "shark",
            AT(9,
               0)) "," PROP("bell",
                            AT(20,
                               0) ", 'animated': true") "," PROP("crane",
                                                                 AT(30,
                                                                    0) ", 'animated': true") "]}",
        hsim_load_options());
    const HsimPlacement *placements = hsim_track_info(track)->def.placements;
    assert_int_equal(placements[0].kind, HSIM_PLACEMENT_SCENERY);
    assert_int_equal(placements[1].kind, HSIM_PLACEMENT_FIXED);
    assert_int_equal(placements[2].kind, HSIM_PLACEMENT_SPINNING_FLOAT);
    assert_int_equal(placements[3].kind, HSIM_PLACEMENT_FIXED);
    assert_bundle_is_the_same_track(track);
    hsim_track_destroy(track);
}

static void a_faulty_model_fails_or_counts_as_none(void **state)
{
    (void)state;
    write_model("faulty/buoy.glb", triangle_model("{'mesh': 0}"));
    HsimError error;
    assert_null(parse_in("faulty", NAMED("buoy"), hsim_load_options(), &error));
    assert_error(&error, BAD, "buoy.glb: nodes: wanted a node of the kind 'prop'");
    HsimTrack *track = load_in("faulty", NAMED("buoy"), skipping_missing());
    assert_int_equal(count_notices(track, HSIM_NOTICE_LEFT_OUT, "so the model is left out"), 1);
    assert_int_equal(hsim_track_info(track)->def.placement_count, 1);
    assert_bundle_is_the_same_track(track);
    hsim_track_destroy(track);
}

static void a_missing_asset_is_named_once_with_its_count(void **state)
{
    (void)state;
    const HsimLoadOptions options = skipping_missing();
    HsimTrack *track = parse_track(
        "{'props': [" PROP("a", AT(0, 0)) "," PROP("log", AT(0, 0)) "," PROP("a", AT(9, 0)) "]}",
        &options);
    assert_int_equal(hsim_track_info(track)->notice_count, 1);
    assert_contains(hsim_track_info(track)->notices[0].message, "\"a\" is missing (found 2)");
    assert_int_equal(hsim_track_info(track)->def.placement_count, 1);
    assert_int_equal(hsim_track_info(track)->def.placements[0].asset, 0);
    hsim_track_destroy(track);
}

static void a_fault_is_an_error_or_under_skip_missing_a_notice(void **state)
{
    (void)state;
    static const Refusal REFUSALS[] = {
        {NAMED("crane"), HSIM_ERROR_IO, "props[0].assetId: the asset 'crane' is missing (found 1)"},
        {NAMED("/a"), BAD, "props[0].assetId: wanted an id"},
        {NAMED("a/../b"), BAD, "props[0].assetId: wanted an id"},
        {NAMED("%2e%2e/b"), BAD, "props[0].assetId: wanted an id"},
        {NAMED("a\\\\b"), BAD, "props[0].assetId: wanted an id"},
        {NAMED("c:a"), BAD, "props[0].assetId: wanted an id"},
        {"{'props': [{'type': 'asset', " AT(0, 0) "}]}", BAD, "assetId: wanted a string"},
        {"{'waveRiderBuoys': [{}]}", BAD, "waveRiderBuoys[0].position: wanted an object"},
        {CRATE_WITH("'waveRider': {'dof': 'roll'}"), BAD, "dof: wanted 'locked' or 'yaw'"},
        {CRATE_WITH("'waveRider': true"), BAD, "waveRider: wanted an object"},
        {CRATE_WITH("'surface': 'mud'"), BAD, "props[0].surface: wanted 'default'"},
        {CRATE_WITH("'size': {'x': 1, 'y': 1, 'z': 9000}"), BAD, "wanted its colliders within"},
        {DEFINED_AS("{'float': 'raft'}"), BAD, "assets.a.float: wanted 'buoy' or 'log'"},
        {DEFINED_AS("{'colliders': [{'shape': 'cone'}]}"), BAD, "colliders[0].shape: wanted 'box'"},
        {DEFINED_AS("{'colliders': [{'shape': 'capsule', 'radius': 1}]}"), BAD, "height: wanted"},
        {DEFINED_AS("{'colliders': [{'shape': 'box', 'halfExtents': [1, -1, 1]}]}"), BAD,
         "halfExtents[1]: wanted a number from 0"},
#define EIGHT "0,0,0,0,0,0,0,0,"
        {DEFINED_AS("{'colliders': [" EIGHT EIGHT EIGHT EIGHT EIGHT EIGHT EIGHT EIGHT "0]}"),
         HSIM_ERROR_LIMIT, "colliders: wanted a list of at most 64, found a list of 65"},
    };
    assert_all_refused(REFUSALS, COUNT_OF(REFUSALS));
    assert_all_skipped(REFUSALS, COUNT_OF(REFUSALS));
}

static void keys_that_release_1_ignored_never_refuse_a_track(void **state)
{
    (void)state;
#define BOX(more)                                                                                  \
    "{'props': [{'type': 'box', 'size': {'x': 1, 'y': 1, 'z': 1}, " AT(0, 0) more "}]}"
    static const char *const PAIRS[][2] = {
        {"{'assets': ['a.png']}", "{}"},  {"{'assets': {'a': {'Colliders': 5}}}", "{}"},
        {"{'Assets': {}}", "{}"},         {"{'platforms': ['web', 'linux']}", "{}"},
        {"{'platform': 'web'}", "{}"},    {BOX(", 'waveRider': 5"), BOX("")},
        {BOX(", 'assetID': 5"), BOX("")},
    };
    for (size_t i = 0; i < COUNT_OF(PAIRS); i++) {
        HsimTrack *track = parse_track(PAIRS[i][0], NULL);
        assert_int_equal(hsim_track_info(track)->hash, hash_of(PAIRS[i][1]));
        assert_int_equal(hsim_track_info(track)->extended_hash, 0);
        assert_int_equal(hsim_track_info(track)->notice_count, 1);
        hsim_track_destroy(track);
    }
}

static HsimTrack *load_some_of_each(HsimAllocator allocator, HsimError *error)
{
    HsimLoadOptions options = skipping_missing();
    options.allocator = allocator;
    return parse_in(
        "memory",
        "{'assets': {" CRATE "}, 'waveRiderBuoys': [{}, {" AT(
            0,
            9) "}], 'water': {'shore': false},"
               " 'props': [" PROP("crate", AT(0, 0)) "," PROP("post", AT(9, 0)) "," PROP(
                   "gone",
                   AT(9,
                      0)) "],"
                          " 'propLines': [{'id': 'l', 'assetId': 'log', 'seatToTerrain': true, "
                          "'spacingM': 9, 'anchors':"
                          " [{'x': 0, 'y': 0, 'z': 0}, {'x': 9, 'y': 0, 'z': 0}]}], 'platforms': "
                          "[{" AT(
                              0,
                              0) ","
                                 " 'props': [{'type': 'box', 'size': {'x': 1, 'y': 1, 'z': 1}, " AT(
                                     0, 0) "}]}]}",
        options, error);
}

static void any_failed_allocation_is_an_error_with_no_leak(void **state)
{
    (void)state;
    write_model("memory/post.glb",
                triangle_model("{'children': [1], 'extras': {'kind': 'prop'}}, {'extras': {'kind':"
                               " 'collider', 'shape': 'box', 'half_extents': [1, 1, 1]}}"));
    assert_survives_failed_allocations(load_some_of_each);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(placements_are_listed_as_props_then_buoys_then_lines),
        cmocka_unit_test(colliders_are_in_the_second_hash_alone),
        cmocka_unit_test(every_collider_of_a_model_is_solid_and_travels_in_a_replay),
        cmocka_unit_test(the_assets_key_wins_over_a_model_and_a_model_over_a_built_in),
        cmocka_unit_test(an_animated_placement_is_scenery_unless_it_has_an_archetype),
        cmocka_unit_test(a_faulty_model_fails_or_counts_as_none),
        cmocka_unit_test(a_missing_asset_is_named_once_with_its_count),
        cmocka_unit_test(a_fault_is_an_error_or_under_skip_missing_a_notice),
        cmocka_unit_test(keys_that_release_1_ignored_never_refuse_a_track),
        cmocka_unit_test(any_failed_allocation_is_an_error_with_no_leak),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
