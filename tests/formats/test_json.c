/* The syntax, limits and messages that every JSON file shares, tested through tracks. */
#include <fenv.h>

#include "formats/loading.h"

#define BAD HSIM_ERROR_BAD_TRACK

static void ordinary_variants_give_one_hash(void **state)
{
    (void)state;
    static const char *const VARIANTS[] = {
        "{'water':{'height':1.5},'start':{'position':{'x':0,'y':20,'z':0.3},'yaw':0}}",
        "\xEF\xBB\xBF{'water':{'height':1.5},'start':{'position':{'x':0,'y':20,'z':0.3}}}",
        "\r\n{\r\n\t'start': {'position': {'z': 0.3, 'y': 20, 'x': 0}},\r'water': {'height': "
        "1.5}}\n",
        "{'water':{'height':15e-1},'start':{'position':{'x':-0.0,'y':2E+1,'z':0.300},'yaw':-0}}",
        "{'water':{'height':1.5},'start':{'position':{'x':-1e-60,'y':20,'z':0.30000001192092896}}}",
        "{'w\\u0061ter':{'height':1.5},'start':{'position':{'x':0,'y':20,'z':0.3}},'props':null}",
        "{'name':'Île \\ud83c\\udf0a // \\'\\\\','notes':[{}],'boostPads':[],'water':{'height':1.5,"
        "'tide':null},'start':{'position':{'x':0,'y':20,'z':0.3}}}",
    };
    for (size_t i = 1; i < COUNT_OF(VARIANTS); i++)
        assert_int_equal(hash_of(VARIANTS[i]), hash_of(VARIANTS[0]));
    assert_int_not_equal(hash_of("{'water':{'height':1.5}}"), hash_of(VARIANTS[0]));
}

static void the_hosts_rounding_mode_changes_nothing(void **state)
{
    (void)state;
    const char *json = "{'water': {'height': 0.1, 'swellBearingDeg': 33.3}}";
    const uint64_t expected = hash_of(json);
    assert_int_equal(fesetround(FE_DOWNWARD), 0);
    const uint64_t found = hash_of(json);
    const int mode = fegetround();
    fesetround(FE_TONEAREST);
    assert_int_equal(found, expected);
    assert_int_equal(mode, FE_DOWNWARD);
}

static void bad_syntax_is_placed_by_line_and_column(void **state)
{
    (void)state;
    static const Refusal REFUSALS[] = {
        {"", BAD, "line 1, column 1: wanted JSON, found the end of the file"},
        {"name: bay", BAD, "line 1, column 1: wanted JSON that starts with { or ["},
        {"{}\r\n{}", BAD, "line 2, column 1: wanted the end of the file"},
        {"{\r  // calm\r}", BAD, "line 2, column 3: wanted JSON, which has no comments"},
        {"{'id': 'é',\n}", BAD, "line 1, column 11: wanted another item after this comma"},
        {"{'id': 'a', name: 'b'}", BAD, "line 1, column 13: wanted text in double quotes"},
        {"{'id': 'a\n}", BAD, "line 1, column 8: wanted a closing quote"},
        {"{'id': 'a\\", BAD, "line 1, column 8: wanted a closing quote"},
        {"{'water': {", BAD, "line 1, column 12: wanted a closing bracket"},
        {"{'id': 'a'\n 'name': 'b'}", BAD, "line 2, column 2: wanted JSON, with a colon"},
        {"{'water': {'height': NaN}}", BAD, "line 1, column 22: wanted a finite number, "},
        {"{'water\\u0000x': {}}", BAD, "line 1, column 8: wanted an escape"},
        {"{'water\\u00zz': {}}", BAD, "line 1, column 8: wanted an escape"},
        {"{'id': 'C:\\maps'}", BAD, "line 1, column 11: wanted an escape"},
    };
    assert_all_refused(REFUSALS, COUNT_OF(REFUSALS));

    HsimError error;
    assert_null(hsim_track_parse("{\0}\0", 4, NULL, &error));
    assert_error(&error, BAD, "track: line 1, column 2: wanted UTF-8 text, found a zero byte");
}

static void a_wrong_value_is_placed_by_its_path(void **state)
{
    (void)state;
    static const Refusal REFUSALS[] = {
        {"[]", BAD, "bay.json: wanted an object, found a list of 0"},
        {"{'water': {'height': '2'}}", BAD,
         "water.height: wanted a number from -10000 to 10000, found the string '2'"},
        {"{'water': {'height': null}}", BAD,
         "water.height: wanted a number from -10000 to 10000, found null"},
        {"{'water': {'height': true}}", BAD, "found true"},
        {"{'water': {'height': 1e999}}", BAD, "found a number too large to hold"},
        {"{'water': false}", BAD, "water: wanted an object, found false"},
        {"{'props': {}}", BAD, "props: wanted a list, found an object"},
        {"{'name': 7}", BAD, "name: wanted a string, found 7"},
        {"{'lapsToFinish': 2.5}", BAD, "wanted a whole number from 1 to 1000, found 2.5"},
        {"{'pickupSpawns': [{'x':0,'y':0,'z':0}, {'x':0,'y':0}]}", BAD,
         "pickupSpawns[1].z: wanted a number from -10000 to 10000, found nothing"},
        {"{'sky': {'a': [0, {'b': 1, 'c': 2, 'b': 1}]}}", BAD,
         "sky.a[1].b: wanted this key once, found a duplicate"},
        {"{'name': 1, '\\u001b[2J': 1, '\\u001b[2J': 1}", BAD, "bay.json: ?[2J: wanted this key"},
    };
    assert_all_refused(REFUSALS, COUNT_OF(REFUSALS));
}

static void assert_past_limit(char *text, size_t size, const char *message)
{
    HsimError error;
    assert_null(hsim_track_parse(text, size, NULL, &error));
    assert_error(&error, HSIM_ERROR_LIMIT, message);
}

static void too_much_json_is_refused_before_it_is_parsed(void **state)
{
    (void)state;
    char *text = calloc(HSIM_MAX_JSON_BYTES + 1, 1);
    assert_non_null(text);
    assert_past_limit(text, HSIM_MAX_JSON_BYTES + 1, "wanted at most 64 MB, found 67108865 bytes");
    memset(text, '[', 65);
    assert_past_limit(text, 65, "column 65: wanted at most 64 levels of nesting");
    const size_t size = 16000002;
    for (size_t i = 1; i < size; i++)
        text[i] = i % 2 ? '0' : ',';
    assert_past_limit(text, size, "column 16000001: wanted at most 8000000 items in all lists");
    text[0] = '{';
    for (size_t i = 1; i < size; i++)
        text[i] = "\"\":0,"[(i - 1) % 5];
    assert_past_limit(text, size, "column 5000002: wanted at most 1000000 keys in an object");
    free(text);
}

static void a_duplicate_is_found_among_many_keys(void **state)
{
    (void)state;
    enum {
        KEYS = 100000
    };
    char *text = malloc((size_t)16 * KEYS);
    assert_non_null(text);
    int length = sprintf(text, "{");
    for (int i = 0; i < KEYS; i++)
        length += sprintf(text + length, "'k%d':0,", i);
    sprintf(text + length, "'k77':0}");
    assert_all_refused(&(Refusal){text, BAD, "k77: wanted this key once"}, 1);
    free(text);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ordinary_variants_give_one_hash),
        cmocka_unit_test(the_hosts_rounding_mode_changes_nothing),
        cmocka_unit_test(bad_syntax_is_placed_by_line_and_column),
        cmocka_unit_test(a_wrong_value_is_placed_by_its_path),
        cmocka_unit_test(too_much_json_is_refused_before_it_is_parsed),
        cmocka_unit_test(a_duplicate_is_found_among_many_keys),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
