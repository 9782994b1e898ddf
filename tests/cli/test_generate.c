#include "cli/shell.h"

static void assert_prints(const char *options, HsimGenerateDef def)
{
    static char text[1 << 16];
    size_t length;
    assert_ok(hsim_generate_json(&def, text, sizeof text, &length, NULL));
    assert_string_equal(run(0, "hoversim generate %s", options).out, text);
}

static void the_options_are_the_members_of_the_def(void **state)
{
    (void)state;
    assert_prints("", hsim_generate_def());
    assert_prints("--seed 18446744073709551615 --length 600 --bends 1 --difficulty 0.25 --shore",
                  (HsimGenerateDef){UINT64_MAX, 600.0f, 1.0f, 0.25f, 0.25f, .shore = true});
    assert_prints("--obstacles 0 --sea 0.75",
                  (HsimGenerateDef){.bends = 0.5f, .obstacles = 0.0f, .sea = 0.75f});
}

static void the_file_passes_a_strict_check(void **state)
{
    (void)state;
    assert_contains(
        run(0, "hoversim generate --seed 7 >t.json; hoversim check t.json --strict").out,
        "Generated 7");
}

static void bad_usage_and_a_failed_write_give_status_2(void **state)
{
    (void)state;
    assert_refused("generate 7", "wanted only options, found 1 argument");
    assert_refused("generate --length 499", "--length: wanted a number from 500 to 3000");
    assert_refused("generate --difficulty 2", "--difficulty: wanted a number from 0 to 1");
    assert_contains(run(2, "hoversim generate >&-").err, "cannot write to standard output");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        tool_test(the_options_are_the_members_of_the_def),
        tool_test(the_file_passes_a_strict_check),
        tool_test(bad_usage_and_a_failed_write_give_status_2),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
