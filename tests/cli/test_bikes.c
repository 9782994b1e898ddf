/* The options that choose bikes: bike files and moves. */
#include "cli/shell.h"

#define SHORT_RACE "hoversim race lagoon --bikes 5 --ai hard --ticks 900 --json "

static uint64_t hash_with(const char *options)
{
    const cJSON *results = parse_object(run(0, SHORT_RACE "%s", options).out);
    return strtoull(string_of(results, "hash"), NULL, 16);
}

static void a_bike_file_races_in_place_of_a_class(void **state)
{
    (void)state;
    write_text("same.json", "{\"id\": \"scout\"}");
    write_text("fast.json", "{\"id\": \"scout\", \"physics\": {\"topSpeedMps\": 33}, \"hue\": 1}");
    assert_int_equal(hash_with("--class racer,same.json"), hash_with("--class racer,scout"));
    write_text("UPPER.JSON", "{\"id\": \"scout\"}");
    assert_int_equal(hash_with("--class UPPER.JSON"), hash_with("--class scout"));
    assert_int_not_equal(hash_with("--class fast.json"), hash_with("--class scout"));

    const Printed table = run(0, "hoversim race --ticks 1 --class fast.json,stunt");
    assert_int_equal(count_of(table.out, "fast.json"), 4);
    assert_int_equal(count_of(table.err, "fast.json: hue: not a known key"), 1);
    const Printed lines = run(0, "hoversim sweep --ticks 1 --bikes 1 --classes same.json,stunt");
    assert_contains(lines.out, "{\"race\":0,\"class\":\"same.json\"");
    assert_contains(lines.out, "{\"race\":1,\"class\":\"stunt\"");
}

static void moves_come_from_the_option_or_else_from_the_file(void **state)
{
    (void)state;
    write_text("kick.json", "{\"moves\": [\"kick\"]}");
    assert_int_equal(hash_with("--class kick.json"), hash_with("--moves kick"));
    assert_int_not_equal(hash_with("--moves kick"), hash_with(""));
    assert_int_equal(hash_with("--class kick.json --moves none"), hash_with(""));
    assert_int_equal(hash_with("--moves game"), hash_with("--moves tricks,tuck,kick"));
    assert_int_equal(hash_with("--class stunt,sparrow --moves game"),
                     hash_with("--class stunt,sparrow --moves all"));
}

static void a_bad_choice_is_refused_and_a_bike_file_is_never_overwritten(void **state)
{
    (void)state;
    write_text("tall.json", "{\"physics\": {\"hoverHeight\": 4}}");
    write_text("mine.json", "{}");
    assert_refused("race --class tall.json", "tall.json: physics.hoverHeight: wanted");
    assert_refused("sweep --classes racer,absent.json", "absent.json");
    assert_refused("race --class mine.jsonl", "or a .json file");
    assert_refused("race --moves hop", "tricks, tuck, kick, inward, game, all or none");
    assert_refused("race --class mine.json --save mine.json", "mine.json");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        tool_test(a_bike_file_races_in_place_of_a_class),
        tool_test(moves_come_from_the_option_or_else_from_the_file),
        tool_test(a_bad_choice_is_refused_and_a_bike_file_is_never_overwritten),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
