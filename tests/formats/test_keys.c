/* Keys that a track's format does not know, and values that are not used as they are written. */
#include "formats/loading.h"

#define BAD HSIM_ERROR_BAD_TRACK
#define ORIGIN "{'x': 0, 'y': 0, 'z': 0}"
#define GATE "'position': " ORIGIN ", 'halfWidth': 8, 'height': 5"
#define PROP(type, size)                                                                           \
    "{'water': {'height': -50}, 'props': [{'type': '" type "', 'position': " ORIGIN                \
    ", 'size': " size "}]}"

/* A file that loads with exactly one notice of some kind, which contains `part`. */
typedef struct NoticeCase {
    const char *json, *part;
} NoticeCase;

static void assert_each_noticed(const NoticeCase *cases, size_t count, HsimNoticeKind kind)
{
    for (size_t i = 0; i < count; i++) {
        HsimTrack *track = parse_track(cases[i].json, NULL);
        char *part = with_quotes(cases[i].part);
        if (count_notices(track, kind, part) != 1 || count_notices(track, kind, "") != 1)
            fail_msg("%s: wanted one notice, with %s", cases[i].json, part);
        free(part);
        hsim_track_destroy(track);
    }
}

static HsimTrackInfo info_of(const char *json)
{
    HsimTrack *track = parse_track(json, NULL);
    const HsimTrackInfo info = *hsim_track_info(track);
    hsim_track_destroy(track);
    return info;
}

static void every_unknown_key_gets_a_notice(void **state)
{
    (void)state;
    static const NoticeCase CASES[] = {
        {"{'numLaps': 5, 'start': {'position': {'x': 40, 'y': 0, 'z': -10}}}",
         "bay.json: numLaps: not a known key, so it is ignored; a host"},
        {"{'heightmap': {'a': 1, 'b': 2}}", "heightmap: not a known key"},
        {"{'water': {'colour': 1}}", "water.colour: not a known key"},
        {"{'water': {'tide': {'amplitudeM': 1, 'periodS': 9, 'moon': 1}}}",
         "the keys here are: amplitudeM periodS phase"},
        {"{'water': {'spectrum': {'preset': 'mixed-sea', 'fetch': 1}}}", "water.spectrum.fetch: "},
        {"{'lapWeather': [{}, {'rain': 1}]}", "lapWeather[1].rain: "},
        {"{'checkpoints': [{" GATE ", 'yaw': 1}]}", "checkpoints[0].yaw: not a known key"},
        {"{'pickupSpawns': [{'x': 0, 'y': 0, 'z': 0, 'item': 1}]}", "pickupSpawns[0].item: "},
        {"{'aiSplines': [{'anchors': [" ORIGIN ", {'x': 9, 'y': 0, 'z': 0, 'w': 1}]}]}",
         "aiSplines[0].anchors[1].w: "},
        {"{'displayName': 'A spec', 'numLaps': 5}", "numLaps: not a known key"},
        {"{'displayName': 'A spec', 'sky': {}}", "sky: not a known key"},
    };
    assert_each_noticed(CASES, COUNT_OF(CASES), HSIM_NOTICE_UNKNOWN_KEY);
}

static void a_misplaced_key_or_a_c_name_points_to_the_right_key(void **state)
{
    (void)state;
    static const NoticeCase CASES[] = {
        {"{'gates': []}", "gates: ignored here; did you mean 'checkpoints'?"},
        {"{'starts': [], 'gates': []}", "gates: ignored here; did you mean 'checkpoints'?"},
        {"{'pads': []}", "did you mean 'boostPads'?"},
        {"{'water': {'level': 2}}", "did you mean 'height'?"},
        {"{'water': {'beaufort': 7}}", "did you mean 'sky.seaStateBeaufort'?"},
        {"{'sky': {'beaufort': 7}}", "did you mean 'seaStateBeaufort'?"},
        {"{'steepness': 1}", "did you mean 'water.look.steepness'?"},
        {"{'sky': {'timeScale': 1}}", "did you mean 'water.look.timeScale'?"},
        {PROP("box", "{'x': 1, 'y': 1, 'z': 1}, 'material': 'ice'"), "did you mean 'surface'?"},
    };
    assert_each_noticed(CASES, COUNT_OF(CASES), HSIM_NOTICE_UNKNOWN_KEY);
}

static void extras_and_cosmetic_keys_get_no_notice(void **state)
{
    (void)state;
    assert_int_equal(info_of("{'$schema': '', 'extras': {'Water': 1}, 'audio': {'laps': 1},"
                             " 'sky': {'tint': 1, 'clouds': {'height': 1}},"
                             " 'water': {'height': -50, 'extras': 1, 'look': {'foam': 1}},"
                             " 'terrain': {'origin': {'x': 0, 'z': 0}, 'cellSize': 1,"
                             "             'heights': [[0, 0], [0, 0]], 'extras': []}}")
                         .notice_count,
                     0);
    assert_int_equal(
        info_of("{'displayName': '', '$schema': '', 'extras': 1, 'surface': {'extras': 1}}")
            .notice_count,
        0);
}

static void a_typo_that_loses_a_value_is_refused(void **state)
{
    (void)state;
    static const Refusal REFUSALS[] = {
        {"{'Water': {}}", BAD, "Water: not a known key; did you mean 'water'?"},
        {"{'watre': {}}", BAD, "did you mean 'water'?"},
        {"{'laps_to_finish': 1}", BAD, "did you mean 'lapsToFinish'?"},
        {"{'laps': 1}", BAD, "did you mean 'lapsToFinish'?"},
        {"{'chekpoint': []}", BAD, "did you mean 'checkpoints'?"},
        {"{'water': {'heigth ': 1}}", BAD, "water.heigth : not a known key"},
        {"{'sky': {'seaStateBeufort': 1}}", BAD, "did you mean 'seaStateBeaufort'?"},
    };
    assert_all_refused(REFUSALS, COUNT_OF(REFUSALS));

    const HsimLoadOptions lenient = skipping_missing();
    for (size_t i = 0; i < COUNT_OF(REFUSALS); i++) {
        HsimTrack *track = parse_track(REFUSALS[i].json, &lenient);
        assert_int_equal(count_notices(track, HSIM_NOTICE_UNKNOWN_KEY, "did you mean"), 1);
        hsim_track_destroy(track);
    }
    HsimError error;
    assert_null(try_parse("{'start': {'Position': {}}}", &lenient, &error));
    assert_error(&error, BAD, "start.position: wanted an object, found nothing; is 'Position' a");
}

static void a_typo_that_1_0_0_accepted_is_only_a_notice(void **state)
{
    (void)state;
    static const NoticeCase CASES[] = {
        {"{'water': {'height': 2, 'weight': 9}}", "water.weight: not a known key; did you mean"},
        {"{'Horizon': {}}", "did you mean 'horizon'?"},
        {"{'water': {'Shore': false}}", "did you mean 'shore'?"},
        {"{'water': {'short': false}}", "did you mean 'shore'?"},
        {"{'aiSplines': [{'anchors': [" ORIGIN ", " ORIGIN "], 'points': [{'X': 1}]}]}",
         "aiSplines[0].points[0].X: "},
    };
    assert_each_noticed(CASES, COUNT_OF(CASES), HSIM_NOTICE_UNKNOWN_KEY);
}

static void water_shore_is_read_and_keeps_the_first_hash(void **state)
{
    (void)state;
    const HsimTrackInfo plain = info_of("{'water': {'shore': true}}");
    const HsimTrackInfo off = info_of("{'water': {'shore': false}}");
    assert_true(plain.def.sea.shore && !off.def.sea.shore && off.notice_count == 0);
    assert_int_equal(off.hash, plain.hash);
    assert_true(plain.extended_hash == 0 && off.extended_hash != 0);

    static const NoticeCase BAD_VALUE = {
        "{'water': {'shore': 'sandy'}}",
        "water.shore: wanted true or false, found the string 'sandy'; so the key is ignored"};
    assert_each_noticed(&BAD_VALUE, 1, HSIM_NOTICE_LEFT_OUT);
    assert_true(info_of(BAD_VALUE.json).def.sea.shore);
}

static void angles_wrap_and_keep_the_first_hash(void **state)
{
    (void)state;
    const HsimTrackInfo wrapped = info_of("{'water': {'swellBearingDeg': 270}}");
    const HsimTrackInfo plain = info_of("{'water': {'swellBearingDeg': -90}}");
    assert_true(wrapped.def.sea.bearing == plain.def.sea.bearing && wrapped.notice_count == 0);
    assert_near(wrapped.def.sea.bearing, -PI / 2, 1e-12);
    assert_int_equal(wrapped.hash, hash_of("{'water': {'swellBearingDeg': 180}}"));
    assert_true(plain.extended_hash == 0 && wrapped.extended_hash != 0);
    assert_int_not_equal(info_of("{'water': {'swellBearingDeg': 271}}").extended_hash,
                         wrapped.extended_hash);

    const HsimTrackInfo pinched = info_of("{'water': {'look': {'pinchDirection': -330}}}");
    assert_near(pinched.def.sea.pinch_angle, PI / 6, 1e-12);
    assert_int_equal(pinched.hash, hash_of("{}"));
    assert_int_equal(info_of("{'water': {'look': {'pinchDirection': 200}}}").extended_hash, 0);
}

static void every_clamped_value_gets_a_notice(void **state)
{
    (void)state;
    static const NoticeCase CASES[] = {
        {"{'water': {'look': {'steepness': 9}}}",
         "bay.json: water.look.steepness: 9 is out of range, so 1.5 is used"},
        {"{'water': {'look': {'splashRings': -1}}}", "splashRings: -1 is out of range, so 0 is"},
        {"{'water': {'look': {'pinchDirection': 120}}}", "120 is out of range, so 90 is used"},
        {"{'water': {'look': {'shoalSurf': 2}}}", "shoalSurf: 2 is out of range, so 1 is used"},
        {"{'water': {'spectrum': {'preset': 'mixed-sea', 'components': 99}}}", "so 16 is used"},
        {"{'water': {'spectrum': {'preset': 'mixed-sea', 'swellBias': 2}}}", "swellBias: 2 is"},
        {"{'water': {'tide': {'amplitudeM': 1, 'periodS': 0}}}", "periodS: 0 is out of range"},
        {"{'water': {'swellSets': {'periodS': 9, 'depth': -7}}}", "depth: -7 is out of range"},
        {"{'checkpoints': [{'position': " ORIGIN ", 'halfWidth': 1e-9, 'height': 0.001}]}",
         "checkpoints[0].halfWidth: 1e-09 is out of range, so 0.001 is used"},
        {PROP("box", "{'x': 1, 'y': 0, 'z': 1}"), "props[0].size.y: 0 is out of range, so 0.05"},
        {PROP("sphere", "{'x': 0, 'y': 0, 'z': 0}"), "props[0].size.x: "},
        {PROP("pipe", "{'x': 2, 'y': 1, 'z': 3}"), "props[0].size.z: 3 is out of range, so 1.95"},
        {"{'displayName': '', 'surface': {'thickness': 0.01}}", "thickness: 0.01 is out of range"},
    };
    assert_each_noticed(CASES, COUNT_OF(CASES), HSIM_NOTICE_CLAMPED);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_unknown_key_gets_a_notice),
        cmocka_unit_test(a_misplaced_key_or_a_c_name_points_to_the_right_key),
        cmocka_unit_test(extras_and_cosmetic_keys_get_no_notice),
        cmocka_unit_test(a_typo_that_loses_a_value_is_refused),
        cmocka_unit_test(a_typo_that_1_0_0_accepted_is_only_a_notice),
        cmocka_unit_test(water_shore_is_read_and_keeps_the_first_hash),
        cmocka_unit_test(angles_wrap_and_keep_the_first_hash),
        cmocka_unit_test(every_clamped_value_gets_a_notice),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
