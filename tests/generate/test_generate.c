/* Generated tracks are varied, raceable and cheap, and are the very tracks that their JSON gives.
 */
#include <cJSON.h>

#include "race/race_fixture.h"

static HsimGenerateDef def_of(uint64_t seed, float difficulty)
{
    HsimGenerateDef def = hsim_generate_def();
    def.seed = seed;
    def.bends = def.obstacles = def.sea = difficulty;
    return def;
}

static HsimTrack *generate(HsimGenerateDef def)
{
    HsimError error;
    HsimTrack *track = hsim_track_generate(&def, NULL, &error);
    if (!track)
        fail_msg("%s", error.message);
    const HsimTrackInfo *info = hsim_track_info(track);
    if (info->notice_count > 0)
        fail_msg("%s: %s", info->def.name, info->notices[0].message);
    return track;
}

/* To be freed. */
static char *json_of(HsimGenerateDef def)
{
    size_t length;
    assert_ok(hsim_generate_json(&def, NULL, 0, &length, NULL));
    char *text = malloc(length + 1);
    assert_ok(hsim_generate_json(&def, text, length + 1, &length, NULL));
    assert_int_equal(strlen(text), length);
    return text;
}

/* The radians that a lap turns to each side, in bends of a radius under 200 m. */
typedef struct LapTurns {
    float port, starboard;
} LapTurns;

static LapTurns turns_of(const HsimTrack *track)
{
    LapTurns turns = {0};
    for (int distance = 0; distance < (int)hsim_track_info(track)->lap_length; distance++) {
        HsimRouteSample sample;
        assert_ok(hsim_route_sample(track, distance, &sample));
        if (fabsf(sample.curvature) > 1.0f / 200.0f)
            *(sample.curvature > 0.0f ? &turns.starboard : &turns.port) += fabsf(sample.curvature);
    }
    return turns;
}

/* Checks that the route leads over each ramp, and returns how many there are. */
static uint32_t count_ramps(const HsimTrack *track, const char *text)
{
    cJSON *root = cJSON_Parse(text);
    const cJSON *prop;
    uint32_t count = 0;
    cJSON_ArrayForEach (prop, cJSON_GetObjectItem(root, "props")) {
        const cJSON *x = cJSON_GetObjectItem(prop, "position")->child, *y = x->next, *z = y->next;
        if (strcmp(cJSON_GetObjectItem(prop, "type")->valuestring, "box") != 0 ||
            y->valuedouble > 0.0)
            continue;
        HsimRouteLocation at;
        assert_ok(hsim_route_locate(
            track, (HsimVec3){(float)x->valuedouble, 0.0f, (float)z->valuedouble}, &at));
        assert_near(at.offset, 0.0, 6.0);
        count++;
    }
    cJSON_Delete(root);
    return count;
}

static void courses_differ_in_every_way_and_have_all_their_parts(void **state)
{
    (void)state;
    enum {
        SEEDS = 16
    };
    uint32_t starboard_laps = 0, ramps = 0;
    float shortest = FLT_MAX, longest = 0.0f, calmest = FLT_MAX, roughest = 0.0f;
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        const HsimGenerateDef def = def_of(seed, 0.5f);
        char *text = json_of(def);
        HsimTrack *track = generate(def);
        const HsimTrackInfo *info = hsim_track_info(track);
        assert_true(info->float_count > 10 && info->def.pad_count > 0 && info->ground_max.y > 2.0f);
        const LapTurns turns = turns_of(track);
        assert_true(turns.port > 0.0f && turns.starboard > 0.0f);
        starboard_laps += turns.starboard > turns.port;
        ramps += count_ramps(track, text);
        shortest = min_f(shortest, info->lap_length);
        longest = max_f(longest, info->lap_length);
        calmest = min_f(calmest, info->def.sea.state.beaufort);
        roughest = max_f(roughest, info->def.sea.state.beaufort);
        hsim_track_destroy(track);
        free(text);
    }
    assert_between(starboard_laps, 0.25 * SEEDS, 0.75 * SEEDS);
    assert_true(ramps >= SEEDS / 2);
    assert_between(shortest, 600, 850);
    assert_between(longest, 1200, 1400);
    assert_true(roughest > calmest + 2.0f);
}

static void the_standard_ai_finishes_at_every_difficulty_and_slows_as_it_rises(void **state)
{
    (void)state;
    enum {
        SEEDS = 4
    };
    static const float DIFFICULTIES[] = {0.0f, 0.5f, 1.0f};
    double easier_s = 0.0;
    uint32_t rescues = 0;
    for (size_t level = 0; level < COUNT_OF(DIFFICULTIES); level++) {
        double total_s = 0.0;
        for (uint64_t seed = 0; seed < SEEDS; seed++) {
            HsimGenerateDef def = def_of(UINT64_MAX - seed, DIFFICULTIES[level]);
            def.length = 800.0f;
            HsimTrack *track = generate(def);
            const RaceOutcome outcome = run_race(
                track,
                (RaceFixture){.bikes = 1, .level = HSIM_AI_STANDARD, .tick_rate = 30, .laps = 1});
            assert_int_equal(outcome.finishers, 1);
            rescues += outcome.events[HSIM_EVENT_RESCUE];
            total_s += outcome.median_lap;
            hsim_track_destroy(track);
        }
        assert_true(total_s > easier_s);
        easier_s = total_s;
    }
    assert_between(rescues, 0, 1);
}

static void the_shortest_and_the_longest_laps_have_their_lengths(void **state)
{
    (void)state;
    for (uint32_t i = 0; i < 4; i++) {
        HsimGenerateDef def = def_of(i, (float)(i % 2));
        def.length = i < 2 ? HSIM_MIN_GENERATED_LENGTH_M : HSIM_MAX_GENERATED_LENGTH_M;
        HsimTrack *track = generate(def);
        const HsimTrackDef *course = &hsim_track_info(track)->def;
        float length = 0.0f;
        for (uint32_t point = 0; point < course->line_count; point++) {
            const HsimVec3 a = course->line[point],
                           b = course->line[(point + 1) % course->line_count];
            length += hypot_f(b.x - a.x, b.z - a.z);
        }
        assert_near(length, def.length, 0.005f * def.length);
        assert_true(course->gate_count >= 4);
        hsim_track_destroy(track);
    }
}

static void the_track_is_the_one_that_its_json_gives(void **state)
{
    (void)state;
    const HsimGenerateDef def = def_of(UINT64_MAX, 0.75f);
    char *text = json_of(def);
    assert_contains(text, "\"seed\": \"18446744073709551615\", \"length\": 0, \"bends\": 0.75");
    HsimTrack *made = generate(def), *read = hsim_track_parse(text, strlen(text), NULL, NULL);
    assert_non_null(read);
    assert_int_equal(hsim_track_info(made)->hash, hsim_track_info(read)->hash);
    assert_int_equal(hsim_track_info(made)->extended_hash, hsim_track_info(read)->extended_hash);
    hsim_track_destroy(made);
    hsim_track_destroy(read);

    char start[100];
    size_t length;
    assert_ok(hsim_generate_json(&def, start, sizeof start, &length, NULL));
    assert_int_equal(length, strlen(text));
    text[sizeof start - 1] = '\0';
    assert_string_equal(start, text);
    free(text);
}

/* Whether two defs give the same JSON from the key `from` up to the key `to`. */
static bool same_between(HsimGenerateDef first, HsimGenerateDef second, const char *from,
                         const char *to)
{
    char *a = json_of(first), *b = json_of(second);
    *strstr(a, to) = *strstr(b, to) = '\0';
    const bool same = strcmp(strstr(a, from), strstr(b, from)) == 0;
    free(a);
    free(b);
    return same;
}

static void an_option_changes_only_its_own_part_and_every_bit_of_the_seed_counts(void **state)
{
    (void)state;
    const HsimGenerateDef usual = def_of(3, 0.5f);
    HsimGenerateDef rough = usual, clear = usual, other = usual;
    rough.sea = 1.0f;
    clear.obstacles = 0.0f;
    other.seed |= UINT64_C(1) << 63;
    assert_true(same_between(usual, rough, "\"checkpoints\"", "\"sky\""));
    assert_false(same_between(usual, rough, "\"sky\"", "\"terrain\""));
    assert_true(same_between(usual, clear, "\"checkpoints\"", "\"boostPads\""));
    assert_false(same_between(usual, clear, "\"props\"", "\"sky\""));
    assert_false(same_between(usual, other, "\"checkpoints\"", "\"boostPads\""));
}

static size_t bytes_kept(HsimGenerateDef def)
{
    CountingAllocator counter = {0};
    HsimLoadOptions options = hsim_load_options();
    options.allocator = counting_allocator(&counter);
    HsimTrack *track = hsim_track_generate(&def, &options, NULL);
    assert_non_null(track);
    const size_t bytes = counter.live_bytes;
    hsim_track_destroy(track);
    assert_int_equal(counter.live, 0);
    return bytes;
}

static void a_track_takes_under_a_megabyte_without_a_shore(void **state)
{
    (void)state;
    HsimGenerateDef def = hsim_generate_def();
    const size_t plain = bytes_kept(def);
    assert_between(plain, 100000, 1 << 20);
    def.shore = true;
    assert_near(bytes_kept(def) - plain, 2 << 20, 1000);
}

static void running_out_of_memory_leaks_nothing(void **state)
{
    (void)state;
    const HsimGenerateDef def = {.length = HSIM_MIN_GENERATED_LENGTH_M};
    for (size_t fail_at = 1; fail_at <= 3; fail_at++) {
        CountingAllocator counter = {.fail_at = fail_at};
        HsimLoadOptions options = hsim_load_options();
        options.allocator = counting_allocator(&counter);
        HsimError error;
        assert_null(hsim_track_generate(&def, &options, &error));
        assert_int_equal(error.status, HSIM_ERROR_NO_MEMORY);
        assert_int_equal(counter.live, 0);
    }
}

static void a_def_out_of_range_is_refused_by_name(void **state)
{
    (void)state;
    static const struct {
        HsimGenerateDef def;
        const char *message;
    } CASES[] = {
        {{.length = 499.0f}, "def.length: wanted 0, or a number from 500 to 3000, found 499"},
        {{.length = 3001.0f}, "def.length: wanted"},
        {{.bends = 1.5f}, "def.bends: wanted a number from 0 to 1, found 1.5"},
        {{.obstacles = -1.0f}, "def.obstacles: wanted"},
        {{.sea = NAN}, "def.sea: wanted"},
        {{.reserved = {0, 1}}, "def.reserved[1]: wanted"},
    };
    HsimError error;
    size_t length = 7;
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        assert_null(hsim_track_generate(&CASES[i].def, NULL, &error));
        assert_contains(error.message, CASES[i].message);
        assert_int_equal(hsim_generate_json(&CASES[i].def, NULL, 0, &length, NULL), error.status);
    }
    const HsimGenerateDef def = hsim_generate_def();
    assert_null(hsim_track_generate(NULL, NULL, &error));
    assert_int_equal(hsim_generate_json(&def, NULL, 1, &length, NULL), HSIM_ERROR_BAD_ARGUMENT);
    assert_int_equal(hsim_generate_json(&def, NULL, 0, NULL, NULL), HSIM_ERROR_BAD_ARGUMENT);
    assert_int_equal(length, 7);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(courses_differ_in_every_way_and_have_all_their_parts),
        cmocka_unit_test(the_standard_ai_finishes_at_every_difficulty_and_slows_as_it_rises),
        cmocka_unit_test(the_shortest_and_the_longest_laps_have_their_lengths),
        cmocka_unit_test(the_track_is_the_one_that_its_json_gives),
        cmocka_unit_test(an_option_changes_only_its_own_part_and_every_bit_of_the_seed_counts),
        cmocka_unit_test(a_track_takes_under_a_megabyte_without_a_shore),
        cmocka_unit_test(running_out_of_memory_leaks_nothing),
        cmocka_unit_test(a_def_out_of_range_is_refused_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
