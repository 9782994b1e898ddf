/* Errors, names and the event list. */
#include "base/error.h"
#include "support/support.h"

static void a_message_keeps_text_and_loses_control_characters(void **state)
{
    (void)state;
    HsimError error;
    hsim_error_set(&error, HSIM_ERROR_IO, "%s",
                   "b\xC3\xA4y \xF0\x9F\x8C\x8A\x1B[2J\n\xC2\x9B\xFF\xED\xA0\x80\xE2\x82");
    hsim_error_prefix(&error, "%s: ", "file");
    assert_int_equal(error.status, HSIM_ERROR_IO);
    assert_string_equal(error.message, "file: b\xC3\xA4y \xF0\x9F\x8C\x8A?[2J????????");
}

static void a_long_message_is_cut_between_characters(void **state)
{
    (void)state;
    char text[2 * HSIM_MESSAGE_SIZE + 1] = "";
    for (size_t i = 0; i + 2 < sizeof text; i += 2)
        memcpy(text + i, "\xC3\xA4", 3);
    HsimError error;
    hsim_error_set(&error, HSIM_ERROR_IO, "%s", text);
    assert_int_equal(strlen(error.message), HSIM_MESSAGE_SIZE - 1);
    assert_int_equal(error.message[HSIM_MESSAGE_SIZE - 2], '?');
}

static void every_value_of_an_enum_has_a_name_and_no_other_does(void **state)
{
    (void)state;
    for (HsimStatus status = HSIM_OK; status <= HSIM_ERROR_BAD_BIKE; status++)
        assert_string_not_equal(hsim_status_message(status), "unknown status");
    assert_string_equal(hsim_status_message((HsimStatus)99), "unknown status");
    for (uint32_t i = 0; i < 40; i++) {
        assert_int_equal(hsim_event_name((HsimEventKind)i) != NULL, i < HSIM_EVENT_KIND_COUNT);
        assert_int_equal(hsim_simd_name((HsimSimd)i) != NULL, i < HSIM_SIMD_COUNT);
        assert_int_equal(hsim_bike_class_name((HsimBikeClass)i) != NULL, i < HSIM_BIKE_CLASS_COUNT);
        assert_int_equal(hsim_ai_level_name((HsimAiLevel)i) != NULL, i < HSIM_AI_LEVEL_COUNT);
    }
    assert_string_equal(hsim_version(), HSIM_VERSION);
    assert_int_equal(hsim_behaviour_version(), HSIM_BEHAVIOUR_VERSION);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_message_keeps_text_and_loses_control_characters),
        cmocka_unit_test(a_long_message_is_cut_between_characters),
        cmocka_unit_test(every_value_of_an_enum_has_a_name_and_no_other_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
