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

static void a_mixed_field_moves_one_place_back_on_the_grid_with_each_seed(void **state)
{
    (void)state;
    write_text("bike.json", "{\"class\": \"scout\", \"stats\": {\"mass\": 300}}");
    static const char FIELD[] = "hoversim sweep open-sea --bikes 3 --ticks 250 --moves game "
                                "--field stunt,bike.json --field-ai casual,hard,hard";
    static const char RACE[] = "hoversim race open-sea --bikes 3 --ticks 250 --moves game --seed 4";
    const cJSON *line = parse_object(run(0, "%s --seeds 4", FIELD).out);
    assert_string_equal(string_of(line, "class"), "mixed");
    assert_string_equal(string_of(line, "ai"), "mixed");
    run(0, "%s --class stunt,bike.json --ai casual,hard,hard --expect-hash %s", RACE,
        string_of(line, "hash"));

    line = parse_object(run(0, "%s --seeds 4 --rotate-grid", FIELD).out);
    run(0, "%s --class stunt,stunt,bike.json --ai hard,casual,hard --expect-hash %s", RACE,
        string_of(line, "hash"));
    const cJSON *bike = cJSON_GetArrayItem(array_of(line, "bikes"), 1);
    assert_int_equal(number_of(bike, "bike"), 1);
    assert_int_equal(number_of(bike, "grid_slot"), 2);
    assert_string_equal(string_of(bike, "class"), "bike.json");

    const char *lines = run(0, "%s --seeds 1-3 --rotate-grid", FIELD).out;
    for (int slot = 0; slot < 3; slot++) {
        char part[32];
        snprintf(part, sizeof part, "\"bike\":0,\"grid_slot\":%d", slot);
        assert_int_equal(count_of(lines, part), 1);
    }
    assert_refused("sweep --field all --classes racer", "--field and --classes");
    assert_refused("sweep --field-ai all --ai hard", "--field-ai and --ai");
}

static void the_largest_sweep_streams_and_stops_with_its_reader(void **state)
{
    (void)state;
    const Printed printed = run(
        0, "{ hoversim sweep open-sea --ticks 1 --seeds 1-10000000; echo $? >&2; } | head -n 2");
    assert_int_equal(count_of(printed.out, "\n"), 2);
    assert_contains(printed.err, "cannot write to standard output: Broken pipe\n2\n");
}

static void an_interrupted_sweep_ends_with_a_whole_line(void **state)
{
    (void)state;
    /* Each line is several pages long, so the sweep is blocked inside one when the pipe is full. */
    const char *lines =
        run(128 + 15,
            "mkfifo pipe; hoversim sweep open-sea --bikes 256 --ticks 0 --seeds 1-9999 "
            "--threads 2 >pipe & { dd bs=1 count=1; sleep 0.3; kill $!; sleep 0.1; cat; } "
            "<pipe; wait $!")
            .out;
    assert_true(count_of(lines, "\n") > 0);
    assert_int_equal(count_of(lines, "{\"race\":"), count_of(lines, "}]}\n"));
}

static void a_stalled_reader_does_not_hold_off_an_interrupt(void **state)
{
    (void)state;
    run(128 + 15,
        "mkfifo pipe; hoversim sweep open-sea --bikes 1 --ticks 0 --seeds 1-999999 >pipe &"
        "exec 3<pipe; sleep 0.3; kill $!; wait $!");
}

static void a_sweep_that_cannot_start_its_threads_is_an_error(void **state)
{
    (void)state;
    if (strstr(run(0, "hoversim sweep open-sea --ticks 0 --seeds 1-2 --threads 2").err, "OpenMP"))
        skip();
    /* These stacks are larger than any address space. */
    const Printed printed =
        run(2, "OMP_STACKSIZE=1000000G hoversim sweep open-sea --ticks 0 --seeds 1-3 --threads 3");
    assert_contains(printed.err, "--threads: cannot start 3 threads");
    assert_string_equal(printed.out, "");
}

static void a_seed_that_javascript_would_round_is_a_string(void **state)
{
    (void)state;
    const char *lines =
        run(0, "hoversim sweep open-sea --ticks 0 --seeds 9007199254740992-9007199254740993").out;
    assert_contains(lines, "\"seed\":9007199254740992,");
    assert_contains(lines, "\"seed\":\"9007199254740993\",");
    const char *const reports =
        run(0, "hoversim race open-sea --ticks 0 --seed 18446744073709551615 --record r --json;"
               "hoversim show r --json; hoversim show r --tick 0 --json")
            .out;
    assert_int_equal(count_of(reports, "\"seed\":\"18446744073709551615\""), 3);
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
        tool_test(a_mixed_field_moves_one_place_back_on_the_grid_with_each_seed),
        tool_test(the_largest_sweep_streams_and_stops_with_its_reader),
        tool_test(an_interrupted_sweep_ends_with_a_whole_line),
        tool_test(a_stalled_reader_does_not_hold_off_an_interrupt),
        tool_test(a_sweep_that_cannot_start_its_threads_is_an_error),
        tool_test(a_seed_that_javascript_would_round_is_a_string),
        tool_test(bad_lists_and_huge_sweeps_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
