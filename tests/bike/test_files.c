/* Bike files. */
#include "support/support.h"

static HsimBikeFile *parse_bike(const char *json, const HsimLoadOptions *options)
{
    HsimError error;
    HsimBikeFile *file = hsim_bike_file_parse(json, strlen(json), options, &error);
    if (!file)
        fail_msg("%s", error.message);
    return file;
}

static void assert_gives(const char *json, HsimBikeDef wanted)
{
    HsimBikeFile *file = parse_bike(json, NULL);
    assert_memory_equal(&hsim_bike_file_info(file)->def, &wanted, sizeof wanted);
    assert_int_equal(hsim_bike_file_info(file)->notice_count, 0);
    hsim_bike_file_destroy(file);
}

static void a_class_supplies_what_the_file_leaves_out(void **state)
{
    (void)state;
    HsimBikeDef scout = hsim_bike_def(HSIM_BIKE_SCOUT);
    scout.stats.top_speed = 33;
    assert_gives("{\"id\": \"scout\", \"physics\": {\"topSpeedMps\": 33}}", scout);
    assert_gives("{\"id\": \"scout\", \"class\": \"stunt\"}", hsim_bike_def(HSIM_BIKE_STUNT));
    assert_gives("{\"id\": \"dart\", \"$schema\": \"x\", \"appearance\": {\"a\": 1},"
                 "\"geometry\": {}, \"rider\": {}, \"extras\": 1}",
                 hsim_bike_def(HSIM_BIKE_RACER));
}

static void every_key_reaches_its_member(void **state)
{
    (void)state;
    HsimBikeDef def = hsim_bike_def(HSIM_BIKE_RACER);
    def.stats = (HsimBikeStats){101, 0.1f, 3, 4, 5, 6, 7, 8, 0.5f, 2, 0.25f, -1};
    def.pose.position.y = 0.1f;
    def.moves = HSIM_MOVE_KICK | HSIM_MOVE_TRICKS;
    assert_gives("{\"physics\": {\"massKg\": 101, \"hoverHeight\": 0.1, \"topSpeedMps\": 6},"
                 "\"stats\": {\"hoverSpring\": 3, \"hoverDamper\": 4, \"acceleration\": 5,"
                 "\"turnTorque\": 7, \"lateralDrag\": 8, \"surfaceFollow\": 0.5, \"boost\": 2,"
                 "\"extraRestitution\": 0.25, \"extraContactTurn\": -1},"
                 "\"moves\": [\"kick\", \"tricks\"]}",
                 def);
    HsimBikeFile *file = parse_bike("{\"id\": \"sparrow\", \"displayName\": \"Mine\"}", NULL);
    const HsimBikeFileInfo *info = hsim_bike_file_info(file);
    assert_string_equal(info->id, "sparrow");
    assert_string_equal(info->display_name, "Mine");
    assert_int_equal(info->bike_class, HSIM_BIKE_SPARROW);
    hsim_bike_file_destroy(file);
}

static void a_fault_is_refused_with_its_place(void **state)
{
    (void)state;
    static const char *const FAULTS[][2] = {
        {"{\"physics\": {\"hoverHeight\": 4}}", "bike: physics.hoverHeight: wanted"},
        {"{\"physics\": {\"topSpeedMPS\": 33}}", "did you mean \"topSpeedMps\"?"},
        {"{\"physics\": 3}", "physics: wanted an object"},
        {"{\"stats\": {\"boost\": \"2\"}}", "stats.boost: wanted"},
        {"{\"stats\": {\"extraRestitution\": 2}}", "stats.extraRestitution: wanted"},
        {"{\"stats\": {\"extraContactTrun\": 2}}", "did you mean \"extraContactTurn\"?"},
        {"{\"class\": \"tank\"}", "class: wanted \"racer\", "},
        {"{\"moves\": [\"kick\", \"hop\"]}", "moves[1]: wanted \"tricks\", "},
        {"{\"moves\": \"kick\"}", "moves: wanted a list"},
        {"{\"id\": 7}", "id: wanted a string"},
        {"[]", "wanted an object"},
        {"{\"id\": ", "bike"},
    };
    for (size_t i = 0; i < COUNT_OF(FAULTS); i++) {
        HsimError error;
        assert_null(hsim_bike_file_parse(FAULTS[i][0], strlen(FAULTS[i][0]), NULL, &error));
        assert_int_equal(error.status, HSIM_ERROR_BAD_BIKE);
        assert_contains(error.message, FAULTS[i][1]);
        assert_null(hsim_bike_file_parse(FAULTS[i][0], strlen(FAULTS[i][0]), NULL, NULL));
    }
    HsimError error;
    assert_null(hsim_bike_file_load(build_path("absent.json").text, NULL, &error));
    assert_int_equal(error.status, HSIM_ERROR_IO);
    assert_null(hsim_bike_file_load(NULL, NULL, NULL));
    assert_null(hsim_bike_file_parse(NULL, 0, NULL, NULL));
    assert_null(hsim_bike_file_info(NULL));
}

static void unknown_keys_are_notices_and_memory_may_run_out(void **state)
{
    (void)state;
    static const char JSON[] = "{\"massKg\": 90, \"colour\": 1, \"stats\": {\"bost\": 2}}";
    HsimLoadOptions options = hsim_load_options();
    options.skip_missing = true;
    HsimBikeFile *file = NULL;
    CountingAllocator counter = {0};
    for (size_t fail_at = 1; !file; fail_at++) {
        assert_int_equal(counter.live, 0);
        counter = (CountingAllocator){.fail_at = fail_at};
        options.allocator = counting_allocator(&counter);
        HsimError error;
        file = hsim_bike_file_parse(JSON, strlen(JSON), &options, &error);
        assert_true(file || error.status == HSIM_ERROR_NO_MEMORY);
    }
    const HsimBikeFileInfo *info = hsim_bike_file_info(file);
    assert_int_equal(info->notice_count, 3);
    assert_contains(info->notices[0].message, "did you mean \"physics.massKg\"?");
    assert_contains(info->notices[1].message, "colour: not a known key");
    assert_contains(info->notices[2].message, "did you mean \"boost\"?");
    hsim_bike_file_destroy(file);
    assert_int_equal(counter.live, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_class_supplies_what_the_file_leaves_out),
        cmocka_unit_test(every_key_reaches_its_member),
        cmocka_unit_test(a_fault_is_refused_with_its_place),
        cmocka_unit_test(unknown_keys_are_notices_and_memory_may_run_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
