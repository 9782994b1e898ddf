#include "base/json_writer.h"
#include "base/number_text.h"
#include "base/utf8.h"
#include "support/support.h"

#define TRIALS 100000

static void any_finite_float_reads_back_with_its_bits(void **state)
{
    (void)state;
    Random random = {.seed = 1};
    char text[NUMBER_TEXT_SIZE];
    for (int i = 0; i < TRIALS; i++) {
        const float value =
            ldexpf(random_between(&random, -1, 1), (int)random_below(&random, 275) - 148);
        *hsim_put_float(text, value) = '\0';
        assert_near((float)strtod(text, NULL), value, 0);
        *hsim_put_double(text, (double)value / 3) = '\0';
        assert_near(strtod(text, NULL), (double)value / 3, 0);
    }
    *hsim_put_float(text, -0.1f) = '\0';
    assert_string_equal(text, "-0.1");
    *hsim_put_uint(text, UINT64_MAX) = '\0';
    assert_string_equal(text, "18446744073709551615");
}

static void rounding_is_to_the_nearest_and_drops_trailing_zeros(void **state)
{
    (void)state;
    static const struct {
        double value;
        const char *text;
    } CASES[] = {{0, "0"},
                 {-0.00004, "0"},
                 {-0.00006, "-0.0001"},
                 {9.99996, "10"},
                 {100, "100"},
                 {12.5, "12.5"},
                 {-3.14159, "-3.1416"},
                 {1e20, "1e+20"},
                 {1000.0001, "1000.0001"}};
    char text[NUMBER_TEXT_SIZE];
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        *hsim_put_rounded(text, CASES[i].value, 4) = '\0';
        assert_string_equal(text, CASES[i].text);
    }
    Random random = {.seed = 2};
    for (int i = 0; i < TRIALS; i++) {
        const double value =
            ldexp(random_between(&random, -1, 1), (int)random_below(&random, 30) - 14);
        *hsim_put_rounded(text, value, 4) = '\0';
        assert_near(strtod(text, NULL), value, 0.50001e-4);
    }
}

static void significant_digits_are_those_of_printf(void **state)
{
    (void)state;
    Random random = {.seed = 3};
    for (int i = 0; i < TRIALS; i++) {
        /* Short mantissas give ties, and the neighbours of powers of ten round up to them. */
        const float mantissa =
            i % 2 ? random_between(&random, -1, 1) : (float)random_below(&random, 4096) / -4096;
        const int32_t power = (int32_t)i / 2 - 8;
        const float value = i < 40 ? nextafterf(powf(10, (float)power), i % 2 ? 0 : INFINITY)
                                   : ldexpf(mantissa, (int)random_below(&random, 60) - 24);
        for (int digits = 6; digits <= 9; digits += 3) {
            char text[NUMBER_TEXT_SIZE], wanted[NUMBER_TEXT_SIZE];
            *hsim_put_significant(text, value, digits) = '\0';
            snprintf(wanted, sizeof wanted, "%.*g", digits, value);
            assert_string_equal(text, wanted);
        }
    }
}

static size_t write_sample_json(char *text, size_t capacity)
{
    JsonWriter json = {.capacity = capacity};
    json.text = text;
    hsim_json_begin_object(&json, NULL);
    hsim_json_put_string(&json, "text", "\"\\\n\xff\xc3\xa5");
    hsim_json_begin_array(&json, "numbers");
    hsim_json_put_uint(&json, NULL, UINT64_C(1) << 53);
    hsim_json_put_uint(&json, NULL, (UINT64_C(1) << 53) + 1);
    hsim_json_put_float(&json, NULL, NAN);
    hsim_json_put_double(&json, NULL, 0.1);
    hsim_json_end_array(&json);
    hsim_json_put_hash(&json, "hash", 255);
    hsim_json_end_object(&json);
    return hsim_json_finish(&json);
}

static void json_is_exact_and_is_cut_short_as_snprintf_would(void **state)
{
    (void)state;
    static const char WANTED[] =
        "{\"text\":\"\\\"\\\\\\u000a\\ufffd\xc3\xa5\",\"numbers\":[9007199254740992,"
        "\"9007199254740993\",null,0.1],\"hash\":\"00000000000000ff\"}";
    assert_int_equal(write_sample_json(NULL, 0), strlen(WANTED));
    for (size_t capacity = 1; capacity <= sizeof WANTED; capacity++) {
        char *text = malloc(capacity);
        assert_int_equal(write_sample_json(text, capacity), strlen(WANTED));
        assert_int_equal(strlen(text), capacity - 1);
        assert_int_equal(strncmp(text, WANTED, capacity - 1), 0);
        free(text);
    }
}

static void only_well_formed_printable_characters_pass(void **state)
{
    (void)state;
    static const char *const CASES[][2] = {
        {"a \xc3\xa5 \xe6\xb5\xb7 \xf0\x9f\x8c\x8a", "a \xc3\xa5 \xe6\xb5\xb7 \xf0\x9f\x8c\x8a"},
        {"\x1b\t\x7f\xc2\x9b", "????"},     /* Controls. */
        {"\xe2\x80\xa8\xef\xbf\xbf", "??"}, /* A line separator, and one that XML forbids. */
        {"\xc0\xbc\xe0\x80\xbc", "?????"},  /* Overlong forms of '<'. */
        {"\xed\xa0\x80\xf4\x90\x80\x80", "???????"}, /* A surrogate, and one past the last. */
        {"\x80x\xe6\xb5", "?x??"},                   /* Stray and cut short. */
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        char text[32];
        snprintf(text, sizeof text, "%s", CASES[i][0]);
        hsim_text_make_safe(text);
        assert_string_equal(text, CASES[i][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_finite_float_reads_back_with_its_bits),
        cmocka_unit_test(rounding_is_to_the_nearest_and_drops_trailing_zeros),
        cmocka_unit_test(significant_digits_are_those_of_printf),
        cmocka_unit_test(json_is_exact_and_is_cut_short_as_snprintf_would),
        cmocka_unit_test(only_well_formed_printable_characters_pass),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
