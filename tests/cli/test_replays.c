#include "cli/shell.h"
#include "replay/format.h"
#include "replay/scenario.h"
#include "world/world.h"

#define RACE "hoversim race open-sea --bikes 3 --ticks 1000"

static void write_and_free(const char *path, Bytes bytes)
{
    FILE *file = fopen(path, "wb");
    assert_int_equal(fwrite(bytes.data, 1, bytes.size, file), bytes.size);
    fclose(file);
    free(bytes.data);
}

static Bytes read_bytes(const char *path)
{
    Bytes bytes;
    bytes.data = (uint8_t *)read_file(path, &bytes.size);
    return bytes;
}

/* Records 200 ticks. After tick 50 the bike's meter may change behind the recorder's back, which is
 * what a build that computes differently looks like. */
static void record(const char *path, bool faulty)
{
    const HsimWorldDef def = hsim_world_def();
    HsimWorld *world = make_world(&def);
    const HsimBikeDef bike = hsim_bike_def(HSIM_BIKE_RACER);
    add_bike(world, &bike);
    HsimRecorder *recorder = hsim_recorder_create(world, NULL, NULL);
    assert_ok(hsim_world_step(world, 50));
    if (faulty)
        world->state.bikes[0].meter = 0.625f;
    assert_ok(hsim_world_step(world, 150));
    write_and_free(path, recording_of(recorder));
    hsim_recorder_destroy(recorder);
    hsim_world_destroy(world);
}

static void a_recorded_race_verifies_without_its_track_file(void **state)
{
    (void)state;
    write_ring("ring.json", "Ring", BLOCK MISSING_MODEL);
    write_text("script.json", "[{\"bike\":0,\"tick\":190,\"throttle\":1,\"steer\":0.2}]");
    const cJSON *race = parse_object(run(0, "hoversim race ring.json --skip-missing --ticks 900 "
                                            "--beaufort 5 --script script.json --record a --json")
                                         .out);
    assert_contains(run(0, "rm *.json; hoversim verify a").out, "a: ok, 900 ticks, hash ");
    const cJSON *report =
        parse_object(run(0, "cat a | hoversim verify /dev/stdin --json --simd scalar").out);
    assert_true(bool_of(report, "ok"));
    assert_string_equal(string_of(array_of(report, "replays")->child, "hash"),
                        string_of(race, "hash"));
}

static void a_mismatch_names_the_first_tick_and_the_fields(void **state)
{
    (void)state;
    record("good", false);
    record("bad", true);
    const char *lines = run(1, "hoversim verify good bad good").out;
    assert_int_equal(count_of(lines, "\n"), 3);
    assert_int_equal(count_of(lines, "good: ok"), 2);
    assert_contains(lines,
                    "bad: MISMATCH from tick 51; the keyframe at tick 200 differs in 1 field: "
                    "bikes[0].meter (recorded 0.625, now ");

    const cJSON *report = parse_object(run(1, "hoversim verify good bad --json").out);
    assert_false(bool_of(report, "ok"));
    assert_int_equal(number_of(report, "tick"), 51);
    const cJSON *field = array_of(array_of(report, "replays")->child->next, "differences")->child;
    assert_string_equal(string_of(field, "field"), "bikes[0].meter");

    assert_contains(run(1, "hoversim diff good bad").out, "The states differ from tick 51");
    assert_int_equal(number_of(parse_object(run(1, "hoversim diff good bad --json").out), "tick"),
                     51);
    assert_refused("show bad --tick 60", "51");
}

static void a_mismatch_in_no_field_still_says_what_differs(void **state)
{
    (void)state;
    run(0, RACE " --record results");
    const Bytes file = read_bytes("results");
    const Bytes results = section_of(file, "RSLT");
    results.data[results.size - 1] ^= 1;
    reseal(file);
    write_and_free("results", file);
    assert_contains(run(1, "hoversim verify results").out, "wanted the recorded off_course");
}

static void another_behaviour_version_shows_whole_and_verify_says_so(void **state)
{
    (void)state;
    write_text("script.json", "[{\"bike\":2,\"tick\":190,\"throttle\":1}]");
    run(0, RACE " --script script.json --record now");
    const Bytes file = read_bytes("now");
    file.data[offsetof(ReplayHeader, behaviour_version)] = 200;
    reseal(file);
    write_and_free("then", file);

    const char *lines = run(1, "hoversim verify then now").out;
    assert_contains(lines, "then: MISMATCH: the behaviour version differs");
    assert_contains(lines, "now: ok");
    const cJSON *report = parse_object(run(1, "hoversim verify then --json").out);
    assert_false(bool_of(report, "ok"));
    assert_contains(string_of(array_of(report, "replays")->child, "error"), "found 200");

    const char *text = run(0, "hoversim show then").out;
    assert_contains(text, "behaviour version 200");
    assert_contains(text, "Results: 0 of 3 finished");
    assert_contains(text, "{\"command\":\"set_intent\",\"bike\":2,");
    assert_contains(run(0, "hoversim show then --tick 900").out, "\nbikes[2].pose.position: x=");
    assert_refused("show then --tick 901", "the behaviour version differs");
    assert_contains(run(1, "hoversim diff then now").out, "behaviour_version");
}

static void a_file_that_cannot_be_played_is_bad_input_and_the_rest_are_checked(void **state)
{
    (void)state;
    run(0,
        RACE " --record whole --save end; head -c 300 whole >cut; head -c 300 end >part; :>empty");
    const Printed printed = run(2, "hoversim verify cut absent empty /dev/zero . end part whole");
    assert_int_equal(count_of(printed.out, ": ERROR: "), 7);
    assert_int_equal(count_of(printed.err, "\n"), 7);
    assert_contains(printed.out, "end: ERROR: wanted a replay, found a save\n");
    assert_contains(printed.out, "whole: ok");
    assert_string_equal(run(2, "hoversim verify end 2>&1").out,
                        "end: ERROR: wanted a replay, found a save\n");
    assert_false(bool_of(parse_object(run(2, "hoversim verify cut --json").out), "ok"));
    assert_refused("show cut", "cut: ");
    assert_refused("diff end part", "part: ");
    assert_refused("diff whole end", "found the save end and the replay whole");
}

/* Had any of it been read, it would have been refused for its kind. */
static void a_file_past_the_limit_is_refused_by_its_size_alone(void **state)
{
    (void)state;
    run(0, "truncate -s %zu long.bin", HSIM_MAX_REPLAY_BYTES + 1);
    assert_refused("show long.bin", "long.bin: wanted a file of at most 1 GiB");
    run(0, "truncate -s %zu long.bin", HSIM_MAX_REPLAY_BYTES);
    assert_refused("show long.bin", "found another kind of file");
}

static void a_replay_with_only_a_hash_needs_its_own_track(void **state)
{
    (void)state;
    run(0, RACE " --record bare --no-embed-track; " RACE " --record full");
    assert_contains(run(2, "hoversim verify bare").err, "--track");
    run(2, "hoversim verify bare --track harbour");
    run(0, "hoversim verify bare full --track open-sea");
    assert_contains(run(0, "hoversim show bare").out, "not included");
    assert_refused("show bare --tick 5", "--track");
    run(0, "hoversim show bare --tick 5 --track open-sea && hoversim show bare --tick 900");
}

static void a_track_that_is_given_is_the_one_that_is_checked(void **state)
{
    (void)state;
    run(0, "hoversim race open-sea --ticks 300 --record full");
    assert_contains(run(2, "hoversim verify full --track lagoon").out, "from another track");
    assert_refused("show full --tick 5 --track lagoon", "from another track");
    assert_refused("rerecord full --record new --track lagoon", "from another track");
    run(1, "test -e new");
}

#define FIRST_RELEASE_REPLAY "\"$HSIM_SOURCE_DIR\"/tests/replay/fixtures/replay-1.bin"

static void an_old_replay_is_recorded_again_and_compared_by_name(void **state)
{
    (void)state;
    const char *line = run(1, "cp " FIRST_RELEASE_REPLAY " old; hoversim verify old").out;
    assert_contains(line, "the behaviour version differs");
    assert_contains(line, "hoversim rerecord");
    const char *text = run(0, "hoversim rerecord old --record new").out;
    assert_contains(text, "Old: hoversim 1.0.0, behaviour version 1;");
    assert_contains(text, "old place  new place");
    run(0, "hoversim verify new && cmp old " FIRST_RELEASE_REPLAY);
    run(0, "hoversim rerecord old --record - | cmp - new");

    text = run(1, "hoversim diff old new").out;
    assert_contains(text, "compared by the names of their fields");
    assert_contains(text, "are equal up to tick ");
    assert_null(strstr(text, "The inputs differ"));
    assert_true(bool_of(parse_object(run(1, "hoversim diff old new --json").out), "by_keyframes"));
}

static void rerecord_reports_the_results_as_json(void **state)
{
    (void)state;
    const cJSON *race =
        parse_object(run(0, "hoversim race open-sea --bikes 2 --laps 1 --record old --json").out);
    const cJSON *report = parse_object(run(0, "hoversim rerecord old --record new --json").out);
    assert_true(bool_of(report, "ok") && bool_of(report, "same"));
    assert_string_equal(string_of(cJSON_GetObjectItem(report, "new"), "hash"),
                        string_of(race, "hash"));
    const cJSON *winner = array_of(report, "bikes")->child;
    assert_int_equal(number_of(cJSON_GetObjectItem(winner, "old"), "place"), 1);
    assert_between(number_of(winner, "time_change_s"), 0, 0);
    run(0, "cmp old new");
}

static void rerecord_replaces_its_input_only_when_told_to(void **state)
{
    (void)state;
    run(0, "cp " FIRST_RELEASE_REPLAY " old; ln -s old soft; ln old hard; mkdir sub; ln -s . here");
    assert_refused("rerecord old --record old", "--overwrite");
    assert_refused("rerecord old --record sub/../old", "--overwrite");
    assert_refused("rerecord old --record here/old", "--overwrite");
    assert_refused("rerecord old --record soft", "--overwrite");
    assert_refused("rerecord soft --record old", "--overwrite");
    assert_refused("rerecord old --record hard", "--overwrite");
    assert_refused("rerecord /dev/stdin --record old <old", "--overwrite");
    run(2, "hoversim rerecord old --record - >>old");
    assert_refused("rerecord old", "--record");
    assert_refused("rerecord old --record - --json", "standard output");
    assert_refused("rerecord old --record old --overwrite --track lagoon", "another track");
    run(0, "cmp old " FIRST_RELEASE_REPLAY);
    run(0, "hoversim rerecord old --record old --overwrite && hoversim verify old");
}

#define LIMIT_MEMORY "ulimit -v 16000; "

static void a_recording_that_runs_out_of_memory_is_written_as_far_as_it_got(void **state)
{
    (void)state;
    /* Only Linux enforces the limit, and a build with sanitisers cannot start within it. */
    if (!strstr(run(0, "(" LIMIT_MEMORY "hoversim --version && uname) || true").out, "Linux"))
        skip();
    const Printed printed = run(2, LIMIT_MEMORY "hoversim race open-sea --bikes 1 --laps 1000 "
                                                "--no-wakes --ticks 450000 --record partial");
    assert_contains(printed.out, "in 450000 ticks");
    assert_contains(printed.err, "out of memory; the replay ends there");
    assert_contains(run(0, "hoversim verify partial").out, "partial: ok");
}

static void diff_names_the_fields_of_two_saves(void **state)
{
    (void)state;
    run(0, RACE " --save a; " RACE " --save b; " RACE " --save c --class racer,scout");
    assert_contains(run(0, "hoversim diff a b").out, "the same");
    assert_true(bool_of(parse_object(run(0, "hoversim diff a b --json").out), "same"));
    assert_contains(run(1, "hoversim diff a c --limit 9999").out, "bikes[1].stats.mass");
    assert_int_equal(count_of(run(1, "hoversim diff a c --limit 3").out, "\n"), 1 + 3 + 1);
    const cJSON *report = parse_object(run(1, "hoversim diff a c --limit 3 --json").out);
    assert_int_equal(cJSON_GetArraySize(array_of(report, "differences")), 3);
    assert_true(number_of(report, "difference_count") > 3);
}

static void diff_names_the_first_input_and_the_settings_of_two_replays(void **state)
{
    (void)state;
    write_text("1.json", "[{\"bike\":0,\"tick\":0},{\"bike\":0,\"tick\":400,\"throttle\":1}]");
    write_text("2.json", "[{\"bike\":0,\"tick\":0}]");
    run(0, RACE " --script 1.json --record a; " RACE " --script 2.json --record b --ticks 950");
    assert_contains(run(0, "hoversim diff a a").out, "the same");
    const char *text = run(1, "hoversim diff a b").out;
    assert_contains(text, "last_tick");
    assert_contains(text, "A: after tick 400, {");
    assert_contains(text, "B: none");
    const cJSON *report = parse_object(run(1, "hoversim diff a b --json").out);
    assert_int_equal(number_of(cJSON_GetObjectItem(report, "first_input"), "tick"), 400);
    assert_int_equal(number_of(report, "tick"), 401);
}

static void diff_does_not_call_states_equal_that_it_never_compared(void **state)
{
    (void)state;
    HsimWorldDef def = hsim_world_def();
    for (def.start_tick = 0; def.start_tick <= 20; def.start_tick += 10) {
        HsimWorld *world = make_world(&def);
        HsimRecorder *recorder = make_recorder(world, 0);
        assert_ok(hsim_world_step(world, 10));
        char path[32];
        snprintf(path, sizeof path, "from-%d", (int)def.start_tick);
        write_and_free(path, recording_of(recorder));
        hsim_recorder_destroy(recorder);
        hsim_world_destroy(world);
    }
    assert_contains(run(1, "hoversim diff from-0 from-10").out, "equal on every tick");
    assert_contains(run(1, "hoversim diff from-0 from-20").out, "no tick in common");
    assert_contains(run(1, "hoversim diff from-20 from-0").out, "no tick in common");
}

static void replays_that_share_no_late_keyframe_are_played_to_where_they_diverge(void **state)
{
    (void)state;
    write_text("1.json", "[{\"bike\":1,\"tick\":0},{\"bike\":1,\"tick\":920,\"steer\":0.5}]");
    write_text("2.json", "[{\"bike\":1,\"tick\":0}]");
    run(0, RACE " --script 1.json --record a; " RACE
                " --script 2.json --ticks 950 --record b --no-embed-track");
    assert_contains(run(1, "hoversim diff a b").out, "b does not play here: replay holds only");
    const char *text = run(1, "hoversim diff a b --track open-sea").out;
    assert_contains(text, "The states differ from tick 921; played to that tick");
    assert_contains(text, "bikes[1].intent.steer");
    assert_null(strstr(text, "world.tick"));
}

static void show_prints_a_replay_and_its_state_at_any_tick(void **state)
{
    (void)state;
    run(0, "seq 1 12 | sed 's/.*/{\"bike\":0,\"tick\":&00,\"steer\":0.&1}/' | paste -sd, - |"
           "sed 's/.*/[&]/' >script.json");
    run(0, RACE " --script script.json --ticks 1300 --record replay");
    run(0, RACE " --script script.json --ticks 950 --save save");
    const char *text = run(0, "hoversim show replay").out;
    assert_contains(text, "Results: 0 of 3 finished");
    assert_contains(text, "and 2 more");
    assert_contains(run(0, "hoversim show replay --inputs").out, "tick 1200 ");
    const cJSON *report = parse_object(run(0, "hoversim show replay --json").out);
    assert_int_equal(cJSON_GetArraySize(array_of(report, "inputs")), 12);
    assert_int_equal(cJSON_GetArraySize(array_of(report, "keyframes")), 3);
    assert_int_equal(cJSON_GetArraySize(array_of(report, "standings")), 3);
    assert_between(number_of(array_of(report, "standings")->child, "bike"), 0, 2);

    assert_contains(run(0, "hoversim show save | tee saved").out, "\nbikes[2].pose.position: x=");
    run(0, "hoversim show replay --tick 950 | cmp - saved");
    assert_refused("show replay --tick 1301", "from 0 to 1300");
    assert_refused("show save --tick 3", "wanted 950");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        tool_test(a_recorded_race_verifies_without_its_track_file),
        tool_test(a_mismatch_names_the_first_tick_and_the_fields),
        tool_test(a_mismatch_in_no_field_still_says_what_differs),
        tool_test(another_behaviour_version_shows_whole_and_verify_says_so),
        tool_test(a_file_that_cannot_be_played_is_bad_input_and_the_rest_are_checked),
        tool_test(a_file_past_the_limit_is_refused_by_its_size_alone),
        tool_test(a_replay_with_only_a_hash_needs_its_own_track),
        tool_test(a_track_that_is_given_is_the_one_that_is_checked),
        tool_test(an_old_replay_is_recorded_again_and_compared_by_name),
        tool_test(rerecord_reports_the_results_as_json),
        tool_test(rerecord_replaces_its_input_only_when_told_to),
        tool_test(a_recording_that_runs_out_of_memory_is_written_as_far_as_it_got),
        tool_test(diff_names_the_fields_of_two_saves),
        tool_test(diff_names_the_first_input_and_the_settings_of_two_replays),
        tool_test(diff_does_not_call_states_equal_that_it_never_compared),
        tool_test(replays_that_share_no_late_keyframe_are_played_to_where_they_diverge),
        tool_test(show_prints_a_replay_and_its_state_at_any_tick),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
