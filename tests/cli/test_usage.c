#include "cli/shell.h"

static const char *const COMMANDS[] = {"race", "sweep", "sample",   "check",    "verify",
                                       "diff", "show",  "rerecord", "generate", "export"};

static void help_and_version_go_to_standard_output(void **state)
{
    (void)state;
    const Printed help = run(0, "hoversim --help");
    for (size_t i = 0; i < COUNT_OF(COMMANDS); i++)
        assert_contains(help.out, COMMANDS[i]);
    assert_contains(help.out, "lagoon");
    assert_contains(run(0, "hoversim --version").out, "hoversim " HSIM_VERSION "\n");
    assert_contains(run(0, "hoversim help race").out, "--expect-hash HEX");
    assert_contains(run(0, "hoversim diff -h").out, "Usage: hoversim diff A B");
}

/* The part of `page` from `heading` to the next that begins with `mark`, to be freed. */
static char *read_section(const char *page, const char *mark, const char *command)
{
    char *text = read_file(source_path(page).text, NULL);
    char heading[64];
    snprintf(heading, sizeof heading, "%s%s\n", mark, command);
    assert_contains(text, heading);
    const char *start = strstr(text, heading) + strlen(heading);
    const char *next = strstr(start, mark);
    const char *end = next ? next : start + strlen(start);
    char *copy = text;
    for (; start < end; start++)
        if (*start != '\\') /* A man page escapes its hyphens. */
            *copy++ = *start;
    *copy = '\0';
    return text;
}

static void every_option_in_the_help_is_in_the_manual_and_the_man_page(void **state)
{
    (void)state;
    int options = 0;
    for (size_t i = 0; i < COUNT_OF(COMMANDS); i++) {
        char *manual = read_section("docs/tool.md", "\n## ", COMMANDS[i]);
        char *man_page = read_section("docs/hoversim.1", "\n.SS ", COMMANDS[i]);
        const char *help = run(0, "hoversim %s --help", COMMANDS[i]).out;
        for (char name[32]; (help = strstr(help + 1, "\n  --")); options++) {
            assert_int_equal(sscanf(help, "%31s", name), 1);
            assert_contains(manual, name);
            assert_contains(man_page, name);
        }
        free(manual);
        free(man_page);
    }
    assert_true(options > 50);
}

static void help_fits_eighty_columns(void **state)
{
    (void)state;
    run(1, "hoversim --help | grep '.\\{81\\}'");
    for (size_t i = 0; i < COUNT_OF(COMMANDS); i++)
        run(1, "hoversim %s --help | grep '.\\{81\\}'", COMMANDS[i]);
}

static void bad_usage_names_the_option_what_was_wanted_and_what_was_found(void **state)
{
    (void)state;
    static const char *const CASES[][2] = {
        {"", "Usage: hoversim COMMAND"},
        {"rase", "wanted a command (race, sweep, sample, check, verify, diff, show, rerecord, "
                 "generate or export)"},
        {"race --bogus", "option \"--bogus\""},
        {"race lagoon -xy", "option \"-xy\""},
        {"race --bikes", "--bikes: wanted N after it, found nothing"},
        {"race --json=1", "--json: wanted no value"},
        {"race lagoon harbour", "wanted [TRACK], found 2 arguments"},
        {"race --bikes 257", "--bikes: wanted a whole number from 1 to 256, found \"257\""},
        {"race --bikes 0", "found \"0\""},
        {"race --bikes 8x", "found \"8x\""},
        {"race --bikes ''", "found \"\""},
        {"race --bikes ' 8'", "found \" 8\""},
        {"race --laps 1001", "--laps: wanted a whole number from 1 to 1000"},
        {"race --seed -1", "--seed: wanted a whole number"},
        {"race --seed 18446744073709551616", "--seed: wanted a whole number"},
        {"race --ticks 1e3", "--ticks: wanted a whole number"},
        {"race --tick-rate 29", "from 30 to 240"},
        {"race --beaufort nan", "--beaufort: wanted a number from 0 to 12, found \"nan\""},
        {"race --beaufort 0x4", "found \"0x4\""},
        {"race --beaufort 4,5", "found \"4,5\""},
        {"race --time-limit 1e999", "--time-limit: wanted a number"},
        {"race --ai Hard", "--ai: wanted casual, standard or hard, found \"Hard\""},
        {"race --class racer,", "--class: wanted racer, cruiser, stunt, scout or sparrow"},
        {"race --simd mmx", "scalar, sse2, avx2, avx512, neon"},
        {"race --simd wasm", "wanted a vector unit that this machine has"},
        {"race --expect-hash 123", "--expect-hash: wanted 16 hexadecimal digits"},
        {"race --trace ''", "--trace: wanted the name of a file"},
        {"race --no-embed-track", "wanted --record"},
        {"race lagon", "built-in track: lagoon, open-sea, harbour or slalom"},
        {"check", "wanted TRACK, found 0 arguments"},
        {"verify", "wanted REPLAY..."},
        {"diff one", "wanted A B, found 1 argument;"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++)
        assert_refused(CASES[i][0], CASES[i][1]);
}

static void options_may_follow_operands_and_two_dashes_end_them(void **state)
{
    (void)state;
    write_ring("-ring.json", "Ring", "");
    assert_contains(run(0, "hoversim race --ticks=1 -- -ring.json").out, "Ring");
    assert_contains(run(0, "POSIXLY_CORRECT=1 hoversim race open-sea --ticks 2").out, " 2 ticks");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        tool_test(help_and_version_go_to_standard_output),
        tool_test(every_option_in_the_help_is_in_the_manual_and_the_man_page),
        tool_test(help_fits_eighty_columns),
        tool_test(bad_usage_names_the_option_what_was_wanted_and_what_was_found),
        tool_test(options_may_follow_operands_and_two_dashes_end_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
