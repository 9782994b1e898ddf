#include "cli/shell.h"

static const cJSON *race(const char *arguments)
{
    return parse_object(run(0, "hoversim race --json %s", arguments).out);
}

static const char *hash_of(const char *arguments)
{
    return string_of(race(arguments), "hash");
}

static void the_default_race_is_eight_standard_racers_to_the_finish(void **state)
{
    (void)state;
    const cJSON *result = race(""), *bike, *lap;
    assert_string_equal(string_of(result, "track"), "lagoon");
    assert_string_equal(string_of(result, "end"), "finished");
    assert_int_equal(strspn(string_of(result, "hash"), "0123456789abcdef"), 16);
    double times_s[9] = {0};
    assert_int_equal(cJSON_GetArraySize(array_of(result, "bikes")), 8);
    cJSON_ArrayForEach (bike, array_of(result, "bikes")) {
        assert_true(bool_of(bike, "finished"));
        assert_string_equal(string_of(bike, "class"), "racer");
        assert_string_equal(string_of(bike, "driver"), "standard");
        assert_between(number_of(bike, "rescues"), 0, 3);
        assert_int_equal(cJSON_GetArraySize(array_of(bike, "laps_s")), number_of(result, "laps"));
        double sum_s = 0;
        cJSON_ArrayForEach (lap, array_of(bike, "laps_s"))
            sum_s += lap->valuedouble;
        assert_between(number_of(bike, "time_s") - sum_s, -1e-6, 5);
        assert_between(number_of(bike, "place"), 1, 8);
        times_s[(int)number_of(bike, "place")] = number_of(bike, "time_s");
    }
    for (int place = 1; place <= 8; place++)
        assert_true(times_s[place] > times_s[place - 1]);
    assert_near(number_of(result, "ticks") / 60, times_s[8] + hsim_race_def().countdown, 0.04);
}

static void the_hash_is_that_of_the_same_race_run_from_c(void **state)
{
    (void)state;
    HsimTrack *track = make_builtin("open-sea");
    HsimWorldDef def = hsim_world_def();
    def.track = track;
    def.max_bikes = 3;
    def.seed = 7;
    HsimWorld *world = make_world(&def);
    HsimBikeDef bike = hsim_bike_def(HSIM_BIKE_RACER);
    bike.tags |= HSIM_TAG_AI;
    bike.ai_level = HSIM_AI_HARD;
    for (int i = 0; i < 3; i++)
        add_bike(world, &bike);
    const HsimRaceDef rules = hsim_race_def();
    assert_ok(hsim_race_start(world, &rules, NULL));
    assert_ok(hsim_world_step(world, 500));

    const char *hash = hash_of("open-sea --bikes 3 --seed 7 --ai hard --ticks 500");
    assert_int_equal(strtoull(hash, NULL, 16), hsim_world_hash(world));
    hsim_world_destroy(world);
    hsim_track_destroy(track);
}

static void beaufort_holds_for_the_whole_race_whatever_the_lap_weather(void **state)
{
    (void)state;
    write_text("storm.json",
               "{\"lapWeather\": [{\"beaufort\": 8}, {\"beaufort\": 8}, {\"beaufort\": 8}],"
               "\"start\": {\"position\": {\"x\": 40, \"y\": 0, \"z\": -10}}, \"checkpoints\": ["
               "{\"position\": {\"x\": 40, \"y\": 0, \"z\": 0}, \"halfWidth\": 10, \"height\": 5},"
               "{\"position\": {\"x\": 120, \"y\": 0, \"z\": 0}, \"halfWidth\": 10, \"height\": 5,"
               "\"rotation\": {\"x\": 0, \"y\": 1, \"z\": 0, \"w\": 0}}]}");
    static const char HIGHEST_HULL[] = "--trace - | cut -d, -f5 | sort -g | tail -n 1";
    assert_true(strtod(run(0, "hoversim race storm.json --bikes 1 %s", HIGHEST_HULL).out, NULL) >
                3);
    assert_between(
        strtod(run(0, "hoversim race storm.json --bikes 1 --beaufort 0 %s", HIGHEST_HULL).out,
               NULL),
        1, 2);

    const cJSON *result = race("storm.json --bikes 1 --beaufort 0 --record replay --save save");
    assert_string_equal(string_of(result, "end"), "finished");
    assert_contains(run(0, "hoversim show save").out, "world.weather.to: beaufort=0 ");
    run(0, "hoversim verify replay");
    assert_contains(run(0, "hoversim sweep storm.json --bikes 1 --beaufort 0").out,
                    string_of(result, "hash"));
}

static void every_vector_unit_gives_one_hash(void **state)
{
    (void)state;
    const char *widest = hash_of("--ticks 900");
    for (HsimSimd simd = HSIM_SIMD_SCALAR; simd < HSIM_SIMD_COUNT; simd++)
        run(hsim_simd_available(simd) ? 0 : 2,
            "hoversim race --ticks 900 --simd %s --expect-hash %s", hsim_simd_name(simd), widest);
}

static void all_eight_finish_the_outside_validation_track(void **state)
{
    (void)state;
    const Path path = data_path("tracks/runtime/bike-validation.json");
    const Printed printed = run(0, "hoversim race '%s' --skip-missing --json", path.text);
    assert_int_equal(count_of(printed.out, "\"finished\":true"), 8);
    run(0, "hoversim race '%s' --skip-missing --simd scalar --expect-hash %s", path.text,
        string_of(parse_object(printed.out), "hash"));
}

static void each_setting_changes_the_race(void **state)
{
    (void)state;
    static const char *const SETTINGS[] = {"--bikes 7",       "--laps 9",        "--ai hard",
                                           "--class stunt",   "--seed 1",        "--beaufort 2",
                                           "--tick-rate 120", "--time-limit 90", "--rubber-band",
                                           "--no-rescue",     "--no-wakes",      "--no-contacts"};
    const char *plain = hash_of("open-sea --ticks 300");
    run(0, "hoversim race open-sea --ticks 300 --expect-hash 0x%s", plain);
    for (size_t i = 0; i < COUNT_OF(SETTINGS); i++) {
        const Printed printed = run(
            1, "hoversim race open-sea --ticks 300 --json --expect-hash %s %s", plain, SETTINGS[i]);
        assert_contains(printed.err, plain);
        assert_false(bool_of(parse_object(printed.out), "ok"));
    }
}

static void lists_of_classes_and_levels_repeat_along_the_grid(void **state)
{
    (void)state;
    const cJSON *bikes = array_of(race("open-sea --ticks 0 --class all --ai casual,hard"), "bikes");
    for (int i = 0; i < 8; i++) {
        const cJSON *bike = cJSON_GetArrayItem(bikes, i);
        assert_string_equal(string_of(bike, "class"), hsim_bike_class_name((HsimBikeClass)(i % 5)));
        assert_string_equal(string_of(bike, "driver"), i % 2 ? "hard" : "casual");
    }
}

static void ticks_is_a_most_and_not_a_least(void **state)
{
    (void)state;
    write_ring("ring.json", "Ring", "");
    const cJSON *cut = race("ring.json --ticks 200");
    assert_int_equal(number_of(cut, "ticks"), 200);
    assert_string_equal(string_of(cut, "end"), "ticks");
    const cJSON *bike = array_of(cut, "bikes")->child;
    assert_false(bool_of(bike, "finished"));
    assert_true(cJSON_IsNull(cJSON_GetObjectItem(bike, "time_s")));
    assert_string_equal(hash_of("ring.json --ticks 1000000"), hash_of("ring.json"));
}

static void a_race_that_times_out_says_who_is_stuck_where(void **state)
{
    (void)state;
    write_ring("ring.json", "Ring", "");
    write_text("idle.json", "[{\"bike\":1,\"tick\":0}]");
    const char *arguments = "ring.json --bikes 2 --script idle.json --time-limit 60 --no-rescue";
    assert_string_equal(string_of(race(arguments), "end"), "time_limit");
    const char *text = run(0, "hoversim race %s", arguments).out;
    assert_contains(text, "The time limit of 60 s ended the race:\n  bike 1 is on lap 1 at");
    assert_contains(text, "before gate 0");
    assert_contains(text, "1 of 2 finished");
}

static void what_was_left_out_is_listed_on_standard_error(void **state)
{
    (void)state;
    write_ring("ring.json", "Ring", MISSING_MODEL);
    assert_refused("race ring.json", "--skip-missing");
    const Printed printed = run(0, "hoversim race ring.json --skip-missing --ticks 1 --json");
    assert_contains(printed.err, "left out: ring.json");
    assert_contains(printed.err, "absent.glb");
    parse_object(printed.out);
    write_text("sea.json", "{\"water\":{\"height\":0}}");
    assert_refused("race sea.json", "sea.json: ");
}

/* What a trace holds in one column, for one bike on one tick. */
static double traced(const char *column, int tick, int bike)
{
    const char *cell = run(0,
                           "awk -F, 'NR == 1 { for (i = 1; i <= NF; i++) at[$i] = i }"
                           "$1 == %d && $3 == %d { print $at[\"%s\"] }' trace.csv",
                           tick, bike, column)
                           .out;
    char *end;
    const double value = strtod(cell, &end);
    assert_string_equal(end, "\n");
    return value;
}

static void a_script_drives_its_bikes_from_the_ticks_that_it_names(void **state)
{
    (void)state;
    write_text("script.json", "[{\"bike\":1,\"tick\":200,\"throttle\":1},"
                              " {\"bike\":1,\"seconds\":5,\"throttle\":0.5,\"steer\":-0.25}]");
    const cJSON *bikes = array_of(
        race("open-sea --bikes 2 --ticks 320 --script script.json --trace trace.csv"), "bikes");
    assert_string_equal(string_of(bikes->child, "driver"), "standard");
    assert_string_equal(string_of(bikes->child->next, "driver"), "script");
    assert_near(traced("in_throttle", 200, 1), 0, 0);
    assert_near(traced("in_throttle", 201, 1), 1, 0);
    assert_near(traced("in_steer", 300, 1), 0, 0);
    assert_near(traced("in_steer", 301, 1), -0.25, 0);
    assert_between(traced("speed_m_s", 300, 1), 8, 40);
    assert_refused("race open-sea --bikes 1 --script script.json", "script.json");
    assert_refused("race open-sea --script absent.json", "absent.json");
}

static void a_trace_has_a_full_row_for_each_bike_on_each_tick(void **state)
{
    (void)state;
    const char *hash = hash_of("open-sea --bikes 3 --ticks 400 --trace trace.csv --save end.save");
    assert_string_equal(hash, hash_of("open-sea --bikes 3 --ticks 400"));
    const char *csv = run(0, "cat trace.csv").out;
    assert_int_equal(count_of(csv, "\n"), 1 + 3 * 400);
    run(0, "awk -F, 'NR == 1 { n = NF } NF != n ||"
           " (NR > 1 && !/^[-0-9.,]*,[a-z_ ]*$/) { exit 1 }' trace.csv");

    const cJSON *save = parse_object(run(0, "hoversim show end.save --json").out);
    const cJSON *bike =
        cJSON_GetArrayItem(array_of(cJSON_GetObjectItem(save, "state"), "bikes"), 2);
    const cJSON *pose = cJSON_GetObjectItem(bike, "pose");
    assert_near(traced("z_m", 400, 2), number_of(cJSON_GetObjectItem(pose, "position"), "z"), 1e-4);
    assert_near(traced("roll_rad", 400, 2), number_of(pose, "roll"), 1e-4);
    assert_near(traced("meter", 400, 2), number_of(bike, "meter"), 1e-4);
    assert_near(traced("time_s", 400, 2), 400 / 60.0 - hsim_race_def().countdown, 0.02);
    assert_near(traced("lap", 400, 2), 1, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        tool_test(the_default_race_is_eight_standard_racers_to_the_finish),
        tool_test(the_hash_is_that_of_the_same_race_run_from_c),
        tool_test(beaufort_holds_for_the_whole_race_whatever_the_lap_weather),
        tool_test(every_vector_unit_gives_one_hash),
        tool_test(all_eight_finish_the_outside_validation_track),
        tool_test(each_setting_changes_the_race),
        tool_test(lists_of_classes_and_levels_repeat_along_the_grid),
        tool_test(ticks_is_a_most_and_not_a_least),
        tool_test(a_race_that_times_out_says_who_is_stuck_where),
        tool_test(what_was_left_out_is_listed_on_standard_error),
        tool_test(a_script_drives_its_bikes_from_the_ticks_that_it_names),
        tool_test(a_trace_has_a_full_row_for_each_bike_on_each_tick),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
