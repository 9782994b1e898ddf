#include "cli/shell.h"

/* 200 races, which is more than one batch for up to three threads. */
#define SWEEP                                                                                      \
    "hoversim sweep open-sea --bikes 2 --ticks 200 --seeds 1-9,77 --classes all --ai casual,hard " \
    "--beaufort 2,5.5"

static void the_lines_are_the_same_for_any_number_of_threads_or_shards(void **state)
{
    (void)state;
    assert_int_equal(count_of(run(0, SWEEP " --threads 1 | tee whole").out, "\n"), 200);
    run(0, SWEEP " --threads 3 | cmp - whole");
    run(0, "for i in 1 2 3 4 5 6 7; do " SWEEP " --shard $i/7; done | cmp - whole");
    assert_string_equal(run(0, "hoversim sweep open-sea --shard 1/2").out, "");
}

static void each_line_is_the_race_that_it_names(void **state)
{
    (void)state;
    const cJSON *line = parse_object(run(0, SWEEP " --shard 10/10 | sed -n 7p").out);
    assert_int_equal(number_of(line, "race"), 186);
    assert_int_equal(number_of(line, "seed"), 77);
    assert_string_equal(string_of(line, "class"), "cruiser");
    assert_string_equal(string_of(line, "ai"), "hard");
    assert_near(number_of(line, "beaufort"), 2, 0);
    run(0,
        "hoversim race open-sea --bikes 2 --ticks 200 --seed 77 --class cruiser --ai hard "
        "--beaufort 2 --expect-hash %s",
        string_of(line, "hash"));
}

static void a_sweep_takes_several_tracks_and_runs_each_race_to_its_finish(void **state)
{
    (void)state;
    write_ring("ring.json", "Ring", "");
    const char *lines = run(0, "hoversim sweep ring.json open-sea --bikes 1 --laps 1").out;
    assert_int_equal(count_of(lines, "\"end\":\"finished\""), 2);
    assert_string_equal(string_of(parse_object(strchr(lines, '\n')), "track"), "open-sea");
    write_text("sea.json", "{\"water\":{\"height\":0}}");
    assert_refused("sweep ring.json sea.json", "sea.json: ");
}

static void the_largest_sweep_streams_and_stops_with_its_reader(void **state)
{
    (void)state;
    const Printed printed = run(
        0, "{ hoversim sweep open-sea --ticks 1 --seeds 1-10000000; echo $? >&2; } | head -n 2");
    assert_int_equal(count_of(printed.out, "\n"), 2);
    assert_contains(printed.err, "cannot write to standard output: Broken pipe\n2\n");
}

static void bad_lists_and_huge_sweeps_are_refused(void **state)
{
    (void)state;
    assert_refused("sweep --seeds 5-1", "--seeds: wanted a whole number, or a rising range");
    assert_refused("sweep --seeds 1-", "found \"1-\"");
    assert_refused("sweep --seeds 0-18446744073709551615", "at most 10000000 seeds");
    assert_refused("sweep --seeds 1-9000000 --ai all", "at most 10000000 races, found 27000000");
    assert_refused("sweep --seeds $(seq -s, 1 300)", "at most 256 items");
    assert_refused("sweep --beaufort 3,13", "found \"13\"");
    assert_refused("sweep --shard 0/4", "--shard: wanted I/N, with I from 1 to N");
    assert_refused("sweep --shard 5/4", "found \"5/4\"");
    assert_refused("sweep --shard 4", "found \"4\"");
    assert_refused("sweep --threads 0", "--threads: wanted a whole number");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        tool_test(the_lines_are_the_same_for_any_number_of_threads_or_shards),
        tool_test(each_line_is_the_race_that_it_names),
        tool_test(a_sweep_takes_several_tracks_and_runs_each_race_to_its_finish),
        tool_test(the_largest_sweep_streams_and_stops_with_its_reader),
        tool_test(bad_lists_and_huge_sweeps_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
