/* Platforms in a track's JSON and in its model. */
#include "formats/models.h"

#define ORIGIN "'position': {'x': 0, 'y': 0, 'z': 0}"
#define BOX "{'type': 'box', " ORIGIN ", 'size': {'x': 4, 'y': 1, 'z': 1}}"
#define ARM "'extras': {'landmark_id': 'mechanical_rig_arm'}"

static void a_platform_is_made_of_props_in_its_own_frame(void **state)
{
    (void)state;
    HsimTrack *track = parse_track(
        "{'platforms': [{'name': 'door', 'position': {'x': 20, 'y': 3, 'z': 0}, 'obstacle': true,"
        " 'rotation': {'x': 0, 'y': 1, 'z': 0, 'w': 1}, 'props': [" BOX ", {'type': 'box',"
        " 'surface': 'ice', 'position': {'x': 9, 'y': 2, 'z': 0}, 'size': {'x': 1, 'y': 1, 'z': "
        "1}}]}]}",
        NULL);
    const HsimTrackInfo *info = hsim_track_info(track);
    assert_int_equal(info->notice_count, 0);
    assert_int_equal(info->def.platform_count, 1);
    assert_string_equal(info->def.platforms[0].name, "door");
    assert_true(info->def.platforms[0].obstacle);
    assert_near(ground_at(track, 20, 3).position.y, 4, 1e-3);
    assert_false(ground_at(track, 23, 0).hit);
    assert_near(ground_at(track, 20, -9).position.y, 6, 1e-3);
    assert_int_equal(ground_at(track, 20, -9).material, HSIM_MATERIAL_ICE);
    assert_int_equal(info->hash, hash_of("{}"));
    assert_int_not_equal(info->extended_hash, 0);
    hsim_track_destroy(track);
}

static void one_faulty_platform_leaves_out_the_list_with_a_notice(void **state)
{
    (void)state;
    HsimTrack *track =
        parse_track("{'platforms': [{" ORIGIN ", 'props': [" BOX "]}, {" ORIGIN "}]}", NULL);
    assert_int_equal(hsim_track_info(track)->def.platform_count, 0);
    assert_int_equal(count_notices(track, HSIM_NOTICE_LEFT_OUT, "platforms[1].props: wanted"), 1);
    hsim_track_destroy(track);
}

static void too_many_platforms_are_refused(void **state)
{
    (void)state;
    static const char ITEM[] = "{" ORIGIN ", 'props': [" BOX "]},";
    static char json[(HSIM_MAX_PLATFORMS + 2) * sizeof ITEM];
    size_t size = (size_t)snprintf(json, sizeof json, "{'platforms': [");
    for (int i = 0; i <= HSIM_MAX_PLATFORMS; i++)
        size += (size_t)snprintf(json + size, sizeof json - size, "%s", ITEM);
    memcpy(json + size - 1, "]}", sizeof "]}");
    const Refusal refusal = {json, HSIM_ERROR_LIMIT, "wanted a list of at most 256"};
    assert_all_refused(&refusal, 1);
    assert_all_skipped(&refusal, 1);
}

static void a_rig_arm_is_a_platform_that_turns_about_its_own_node(void **state)
{
    (void)state;
#define TOWER                                                                                      \
    "{'mesh': 0, 'translation': [30, 0, 0], 'scale': [2, 2, 2], 'extras': {'surface': 'metal'}"
    HsimTrack *track = load_model(triangle_model(
        TOWER ", 'children': [1]}, {'name': 'jib', 'children': [2], 'translation': [10, 3, 0],"
              " 'rotation': [0, 1, 0, 0], " ARM "}, {'mesh': 0, 'translation': [1, 0, 0], " ARM
              "}"));
    HsimTrack *tower = load_model(triangle_model(TOWER "}"));
    const HsimTrackInfo *info = hsim_track_info(track);
    assert_int_equal(info->hash, hsim_track_info(tower)->hash);
    assert_int_equal(info->notice_count, 0);
    assert_int_equal(info->def.platform_count, 1);
    const HsimPlatform *arm = info->def.platforms;
    assert_string_equal(arm->name, "jib");
    assert_near(arm->position.x, 50, 0);
    assert_near(arm->position.y, 6, 0);
    assert_near(fabsf(arm->rotation.y), 1, 1e-6);
    assert_near(ground_at(track, 43, -1).position.y, 8, 1e-3);
    assert_int_equal(ground_at(track, 43, -1).material, HSIM_MATERIAL_METAL);
    assert_false(ground_at(track, 49, -1).hit);
    hsim_track_destroy(track);
    hsim_track_destroy(tower);
}

static void a_faulty_arm_fails_or_is_listed(void **state)
{
    (void)state;
    const Model model = triangle_model("{'mesh': 0, 'children': [1]}, {'mesh': 7, " ARM "}");
    HsimError error;
    assert_null(try_model(&model, NULL, &error));
    assert_error(&error, HSIM_ERROR_BAD_TRACK, "nodes[1].mesh: wanted the index");
    const HsimLoadOptions options = skipping_missing();
    HsimTrack *track = try_model(&model, &options, NULL);
    assert_int_equal(hsim_track_info(track)->triangle_count, 1);
    assert_int_equal(count_notices(track, HSIM_NOTICE_LEFT_OUT, "platforms are left out"), 1);
    hsim_track_destroy(track);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_platform_is_made_of_props_in_its_own_frame),
        cmocka_unit_test(one_faulty_platform_leaves_out_the_list_with_a_notice),
        cmocka_unit_test(too_many_platforms_are_refused),
        cmocka_unit_test(a_rig_arm_is_a_platform_that_turns_about_its_own_node),
        cmocka_unit_test(a_faulty_arm_fails_or_is_listed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
