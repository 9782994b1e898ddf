/* Scripts of timed intents. */
#include "formats/loading.h"

static const char SCRIPT[] =
    "[{'bike': 1, 'seconds': 0.5, 'throttle': 1},"
    " {'tick': 90},"
    " {'tick': 60, 'throttle': -1, 'steer': 0.25, 'pitch': -0.5, 'brake': 0.75,"
    "  'boost': true, 'drift': true, 'hostButtons': 33}]";

static HsimScript *try_script(const char *json, HsimAllocator allocator, HsimError *error)
{
    HsimScriptOptions options = hsim_script_options();
    options.tick_rate = 120;
    options.bike_count = 2;
    options.path = "lap.json";
    options.allocator = allocator;
    char *text = with_quotes(json);
    HsimScript *script = hsim_script_parse(text, strlen(text), &options, error);
    free(text);
    return script;
}

static void cues_come_in_order_of_tick_and_then_bike(void **state)
{
    (void)state;
    HsimScript *script = try_script(SCRIPT, (HsimAllocator){0}, NULL);
    size_t count;
    const HsimCue *cues = hsim_script_cues(script, &count);
    assert_int_equal(count, 3);
    assert_true(cues[0].tick == 60 && cues[0].bike == 0);
    assert_true(cues[1].tick == 60 && cues[1].bike == 1);
    assert_true(cues[2].tick == 90 && cues[2].bike == 0);

    const HsimControlIntent *full = &cues[0].intent;
    assert_true(full->throttle == -1.0f && full->steer == 0.25f && full->pitch == -0.5f);
    assert_true(full->brake == 0.75f && full->boost && full->drift && full->host_buttons == 33);
    /* A cue is a whole intent: nothing carries over from the one before. */
    assert_true(cues[2].intent.throttle == 0.0f && !cues[2].intent.boost);
    hsim_script_destroy(script);
}

static void a_file_is_read_at_60_ticks_a_second_by_default(void **state)
{
    (void)state;
    const char *json = "[{\"bike\": 255, \"seconds\": 1.01}]";
    const Path path = write_scratch_file("scratch/script.json", json, strlen(json));
    HsimScript *script = hsim_script_load(path.text, NULL, NULL);
    assert_non_null(script);
    assert_int_equal(hsim_script_cues(script, NULL)->tick, 61);
    hsim_script_destroy(script);
}

static void a_bad_script_is_named(void **state)
{
    (void)state;
    static const char *const REFUSALS[][2] = {
        {"{}", "lap.json: wanted a list, found an object"},
        {"[{'tick': 0},]", "lap.json: line 1, column 13: "},
        {"[{}]", "[0]: wanted either 'tick' or 'seconds', found neither"},
        {"[{'tick': 1, 'seconds': 1}]", "found both"},
        {"[{'tick': 1.5}]", "[0].tick: wanted a whole number"},
        {"[{'seconds': -1}]", "[0].seconds: wanted a number from 0"},
        {"[{'tick': 0, 'bike': 2}]", "[0].bike: wanted a whole number from 0 to 1, found 2"},
        {"[{'tick': 0, 'steer': 45}]", "[0].steer: wanted a number from -1 to 1, found 45"},
        {"[{'tick': 0, 'brake': -1}]", "[0].brake: wanted a number from 0 to 1"},
        {"[{'tick': 0, 'boost': 1}]", "[0].boost: wanted true or false, found 1"},
        {"[{'tick': 0, 'throtle': 1}]", "[0].throtle: not a known key; did you mean 'throttle'?"},
        {"[{'tick': 0, 'gas': 1}]", "[0].gas: wanted a known key (bike tick seconds throttle"},
        {"[{'tick': 60}, {'tick': 0}, {'seconds': 0.5}]",
         "[2]: wanted one cue for bike 0 on tick 60, found [0] and this"},
    };
    for (size_t i = 0; i < COUNT_OF(REFUSALS); i++) {
        HsimError error;
        assert_null(try_script(REFUSALS[i][0], (HsimAllocator){0}, &error));
        assert_error(&error, HSIM_ERROR_BAD_SCRIPT, REFUSALS[i][1]);
    }
}

static void bad_arguments_are_refused(void **state)
{
    (void)state;
    HsimError error;
    assert_null(hsim_script_load(NULL, NULL, &error));
    assert_error(&error, HSIM_ERROR_BAD_ARGUMENT, "path: ");
    assert_null(hsim_script_load("no-such-script.json", NULL, &error));
    assert_error(&error, HSIM_ERROR_IO, "no-such-script.json: cannot be read");
    assert_null(hsim_script_parse(NULL, 0, NULL, &error));
    assert_error(&error, HSIM_ERROR_BAD_ARGUMENT, "json: ");
    assert_null(hsim_script_parse("[]", 2, &(HsimScriptOptions){0}, &error));
    assert_error(&error, HSIM_ERROR_BAD_ARGUMENT, "options.tick_rate: ");
    size_t count = 1;
    assert_null(hsim_script_cues(NULL, &count));
    assert_int_equal(count, 0);
    hsim_script_destroy(NULL);
}

static void any_failed_allocation_is_an_error_with_no_leak(void **state)
{
    (void)state;
    HsimScript *script = NULL;
    for (size_t fail_at = 1; !script; fail_at++) {
        CountingAllocator counter = {.fail_at = fail_at};
        HsimError error;
        script = try_script(SCRIPT, counting_allocator(&counter), &error);
        if (script)
            assert_true(fail_at > 1 && counter.allocations < fail_at);
        else
            assert_int_equal(error.status, HSIM_ERROR_NO_MEMORY);
        hsim_script_destroy(script);
        assert_int_equal(counter.live, 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cues_come_in_order_of_tick_and_then_bike),
        cmocka_unit_test(a_file_is_read_at_60_ticks_a_second_by_default),
        cmocka_unit_test(a_bad_script_is_named),
        cmocka_unit_test(bad_arguments_are_refused),
        cmocka_unit_test(any_failed_allocation_is_an_error_with_no_leak),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
