#define _XOPEN_SOURCE 700

#include <fcntl.h>
#include <unistd.h>

#include "cli/shell.h"

#define RACE "hoversim race open-sea --ticks 300"
/* Would run for minutes. */
#define LONG_RACE "race open-sea --bikes 64 --laps 1000"

static const char *const FILE_OPTIONS[] = {"record", "save", "trace", "plot"};

static void a_failed_write_keeps_the_old_file_and_leaves_no_other(void **state)
{
    (void)state;
    write_text("old", "precious");
    for (size_t i = 0; i < COUNT_OF(FILE_OPTIONS); i++) {
        const Printed printed = run(2, "ulimit -f 1; " RACE " --%s old", FILE_OPTIONS[i]);
        assert_contains(printed.err, "cannot write old: File too large");
        assert_string_equal(run(0, "ls -A; cat old").out, "old\nprecious");
    }
}

static void a_full_device_is_an_error_and_no_other_file_is_replaced(void **state)
{
    (void)state;
    if (access("/dev/full", W_OK) != 0)
        skip();
    for (size_t i = 0; i < COUNT_OF(FILE_OPTIONS); i++) {
        write_text("old", "precious");
        const Printed printed =
            run(2, RACE " --%s /dev/full --%s old", FILE_OPTIONS[i], FILE_OPTIONS[(i + 1) % 4]);
        assert_contains(printed.err, "cannot write /dev/full: No space left on device");
        assert_string_equal(run(0, "test -c /dev/full && ls -A; cat old").out, "old\nprecious");
    }
    assert_refused(LONG_RACE " --trace /dev/full", "No space left");
    run(2, RACE " --trace - 2>/dev/full");

    run(0, RACE " --record replay");
    static const char *const COMMANDS[] = {"--help",
                                           "race --help",
                                           "race open-sea --ticks 1",
                                           "sweep open-sea --ticks 1",
                                           "sample --at 0,0",
                                           "check open-sea",
                                           "verify replay",
                                           "diff replay replay",
                                           "show replay --tick 0"};
    for (size_t i = 0; i < COUNT_OF(COMMANDS); i++)
        assert_contains(run(2, "hoversim %s >/dev/full", COMMANDS[i]).err,
                        "cannot write to standard output: No space left on device");
}

static void a_closed_standard_output_is_an_error_and_spoils_no_file(void **state)
{
    (void)state;
    assert_contains(run(2, RACE " --record replay >&-").err, "cannot write to standard output");
    run(0, "hoversim verify replay");
}

static void an_interrupted_race_keeps_the_old_file_and_leaves_no_other(void **state)
{
    (void)state;
    write_text("old", "precious");
    run(128 + 15, "hoversim " LONG_RACE " --trace old &"
                  "until test -s .hoversim-* || ! kill -0 $!; do :; done; kill $!; wait $!");
    assert_string_equal(run(0, "ls -A; cat old").out, "old\nprecious");
}

static void a_path_that_cannot_be_written_fails_before_the_race(void **state)
{
    (void)state;
    run(0, "ln -s loop loop");
    assert_refused(LONG_RACE " --record a --plot absent/b",
                   "--plot: cannot write absent/b: No such");
    assert_refused(LONG_RACE " --plot .", "--plot: wanted a file, found the folder .");
    assert_refused(LONG_RACE " --plot loop", "--plot: cannot write loop");
    assert_refused("race absent.json --record a", "absent.json");
    assert_string_equal(run(0, "ls -A").out, "loop\n");
    if (geteuid() == 0)
        return; /* Root may write to any file. */
    run(0, "touch locked; chmod 444 locked");
    assert_refused(LONG_RACE " --plot locked", "Permission denied");
}

static void no_output_may_overwrite_a_tracks_model(void **state)
{
    (void)state;
    write_ring("bay.json", "Bay", ",\"environmentGlb\":\"bay.glb\"");
    run(0, "hoversim export harbour --glb bay.glb && cp bay.glb kept.glb && "
           "hoversim race bay.json --ticks 1 --record bay.replay");
    const char *const refusal = "would overwrite the input bay.glb";
    assert_refused("race bay.json --ticks 1 --record bay.glb", refusal);
    assert_refused("show bay.replay --track bay.json --plot bay.glb", refusal);
    assert_refused("rerecord bay.replay --track bay.json --record bay.glb", refusal);
    run(0, "cmp bay.glb kept.glb && ! ls -A | grep -q '^\\.hoversim'");
}

static void no_output_may_overwrite_an_input_or_another_output(void **state)
{
    (void)state;
    write_ring("ring.json", "Ring", "");
    write_text("script.json", "[]");
    run(0, "ln ring.json twin; ln -s new link");
    assert_refused("race ring.json --record ./ring.json", "would overwrite the input ring.json");
    assert_refused("race ring.json --plot twin", "would overwrite the input ring.json");
    assert_refused("race --script script.json --save script.json", "would overwrite the input");
    assert_refused("race --trace new --plot ../work/new",
                   "--trace and --plot: wanted a file for each");
    assert_refused("race --trace new --plot link", "wanted a file for each");
    assert_refused("race --trace - --plot /dev/stdout", "wanted a file for each");
    assert_refused("race --trace - --json", "--trace and --json");
    assert_string_equal(run(0, "ls -A").out, "link\nring.json\nscript.json\ntwin\n");
    run(0, RACE " --trace /dev/null --plot /dev/null --json >/dev/null && test -c /dev/null");
}

static void a_replaced_file_keeps_its_permissions_and_its_links(void **state)
{
    (void)state;
    run(0,
        "mkdir far; touch far/old; chmod 640 far/old; ln -s far/old link; ln -s new far/dangling");
    run(0,
        "umask 027; " RACE " --trace link --plot far/dangling; umask 022; " RACE " --save fresh");
    run(0, "test -L link && test -L far/dangling && grep -q ^tick far/old && grep -q svg far/new");
    assert_string_equal(run(0, "ls -l far/new far/old fresh | cut -c1-10").out,
                        "-rw-r-----\n-rw-r-----\n-rw-r--r--\n");
    run(0, "chmod 604 fresh; " RACE " --save fresh");
    assert_string_equal(run(0, "ls -l fresh | cut -c1-10").out, "-rw----r--\n");
}

static void pipes_and_standard_output_are_written_directly(void **state)
{
    (void)state;
    run(0, RACE " --trace wanted");
    assert_contains(run(0, RACE " --trace - | cmp - wanted").err, "0 of 8 finished");
    run(0, "mkfifo pipe; " RACE " --trace pipe & cmp pipe wanted && wait $! && test -p pipe");
    run(0, "echo first >log; " RACE
           " --trace /dev/stdout >>log; echo first | cat - wanted | cmp - log");
}

static void long_work_shows_progress_on_a_terminal(void **state)
{
    (void)state;
    const int terminal = posix_openpt(O_RDWR | O_NOCTTY);
    if (terminal < 0 || grantpt(terminal) != 0 || unlockpt(terminal) != 0)
        skip();
    /* The shell reads a few lines' worth from the terminal, then ends the work. */
    static const char *const CASES[][2] = {
        {LONG_RACE, "racing ["},
        {"sweep open-sea --ticks 9 --seeds 1-9999999 --threads 1", "sweeping"},
        {"verify --json $(yes a | head -n 50000)", "verifying ["},
    };
    run(0, RACE " --record a");
    const int held_open = open(ptsname(terminal), O_RDWR | O_NOCTTY);
    for (size_t i = 0; i < COUNT_OF(CASES); i++)
        assert_contains(run(0, "hoversim %s >/dev/null 2>&%d & head -c 200 <&%d; kill $!",
                            CASES[i][0], held_open, terminal)
                            .out,
                        CASES[i][1]);
    close(held_open);
    close(terminal);
}

static void assert_only_text(Printed printed)
{
    for (const char *const *stream = (const char *const[]){printed.out, printed.err, NULL}; *stream;
         stream++) {
        assert_null(strpbrk(*stream, "\x1b\a\r\x7f\x9b\xff"));
        assert_null(strstr(*stream, "\nforged"));
    }
}

static void hostile_names_stay_text(void **state)
{
    (void)state;
    static const char FILE_NAME[] = "=1+1\"\x1b[2J\xc2\x9b\xff\nforged \xc3\xa5";
    assert_int_equal(setenv("NAME", FILE_NAME, 1), 0);
    write_ring(FILE_NAME, "=1+1</text><script>&\\\"\\u001b]0;x\\u0007\\nforged", MISSING_MODEL);
    static const char *const COMMANDS[] = {
        "race \"$NAME\" --skip-missing --ticks 200 --record \"$NAME.r\" --trace csv --plot svg",
        "sweep \"$NAME\" --skip-missing --ticks 1",
        "check \"$NAME\" --skip-missing",
        "verify \"$NAME.r\"",
        "show \"$NAME.r\"",
    };
    for (size_t i = 0; i < COUNT_OF(COMMANDS); i++) {
        assert_only_text(run(0, "hoversim %s", COMMANDS[i]));
        const Printed printed = run(0, "hoversim %s --json", COMMANDS[i]);
        assert_only_text(printed);
        assert_contains(printed.out, "=1+1");
        parse_object(printed.out);
    }
    const cJSON *report =
        parse_object(run(0, "hoversim check \"$NAME\" --skip-missing --json").out);
    assert_string_equal(string_of(report, "track"),
                        "=1+1\"\x1b[2J\xc2\x9b\xef\xbf\xbd\nforged \xc3\xa5");
    assert_only_text(run(2,
                         "hoversim race \"$NAME\"; hoversim \"$NAME\"; hoversim race \"--$NAME\";"
                         "hoversim race --ai \"$NAME\"; hoversim race --plot \"$NAME/x\";"
                         "hoversim verify \"$NAME\"; hoversim show \"$NAME\""));
    assert_null(strchr(run(0, "cat csv").out, '='));
    const Printed svg = run(0, "cat svg");
    assert_only_text(svg);
    assert_null(strstr(svg.out, "<script"));
    assert_contains(svg.out, "=1+1&lt;/text&gt;&lt;script&gt;&amp;");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        tool_test(a_failed_write_keeps_the_old_file_and_leaves_no_other),
        tool_test(a_full_device_is_an_error_and_no_other_file_is_replaced),
        tool_test(a_closed_standard_output_is_an_error_and_spoils_no_file),
        tool_test(an_interrupted_race_keeps_the_old_file_and_leaves_no_other),
        tool_test(a_path_that_cannot_be_written_fails_before_the_race),
        tool_test(no_output_may_overwrite_a_tracks_model),
        tool_test(no_output_may_overwrite_an_input_or_another_output),
        tool_test(a_replaced_file_keeps_its_permissions_and_its_links),
        tool_test(pipes_and_standard_output_are_written_directly),
        tool_test(long_work_shows_progress_on_a_terminal),
        tool_test(hostile_names_stay_text),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
