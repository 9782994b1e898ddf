/* The AI on whole tracks: ours, and those of the outside test data. */
#include "race/race_fixture.h"

static HsimTrack *load_outside(const char *name)
{
    char relative[128];
    snprintf(relative, sizeof relative, "tracks/%s.json", name);
    HsimLoadOptions options = hsim_load_options();
    options.skip_missing = true;
    HsimError error;
    HsimTrack *track = hsim_track_load(data_path(relative).text, &options, &error);
    if (!track)
        fail_msg("%s", error.message);
    return track;
}

/* A sanitizer looks for faults of memory, which further seeds would only take longer to find. */
#if defined(__SANITIZE_ADDRESS__)
#define SEEDS 1
#else
#define SEEDS 5
#endif

/* Destroys the track. */
static void assert_all_finish_on_each_seed(HsimTrack *track, const char *name)
{
    uint32_t rescues = 0, laps = 0;
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        const RaceOutcome outcome =
            run_race(track, (RaceFixture){.level = HSIM_AI_STANDARD, .seed = seed});
        if (outcome.finishers != 8)
            fail_msg("%s, seed %u: %u finished", name, (unsigned)seed, outcome.finishers);
        rescues += outcome.events[HSIM_EVENT_RESCUE];
        laps += outcome.laps;
    }
    if (10 * rescues >= laps)
        fail_msg("%s: %u rescues in %u laps", name, rescues, laps);
    hsim_track_destroy(track);
}

/* Returns the median laps, by level. Destroys the track. */
static void race_each_level(HsimTrack *track, double *medians)
{
    for (HsimAiLevel level = HSIM_AI_CASUAL; level < HSIM_AI_LEVEL_COUNT; level++) {
        const RaceOutcome outcome = run_race(track, (RaceFixture){.level = level});
        assert_int_equal(outcome.finishers, 8);
        medians[level] = outcome.median_lap;
        assert_true(level == HSIM_AI_CASUAL || medians[level] < 0.95 * medians[level - 1]);
    }
    hsim_track_destroy(track);
}

static void everyone_finishes_the_built_in_tracks(void **state)
{
    (void)state;
    for (uint32_t i = 0; hsim_track_builtin_name(i); i++) {
        HsimTrack *track = make_builtin(hsim_track_builtin_name(i));
        assert_int_equal(hsim_track_info(track)->notice_count, 0);
        assert_all_finish_on_each_seed(track, hsim_track_builtin_name(i));
    }
}

/* The slalom's bends are too tight for the drifts that put hard ahead of standard. */
static void each_level_is_faster_than_the_last_on_the_built_in_tracks(void **state)
{
    (void)state;
    static const char *const NAMES[] = {"lagoon", "open-sea", "harbour"};
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        double medians[HSIM_AI_LEVEL_COUNT];
        race_each_level(make_builtin(NAMES[i]), medians);
        assert_between(medians[HSIM_AI_STANDARD], 35.0, 50.0);
    }
}

static void a_pack_of_hard_drivers_seldom_misses_a_gate(void **state)
{
    (void)state;
    uint32_t misses = 0, laps = 0;
    for (uint32_t i = 0; hsim_track_builtin_name(i); i++) {
        HsimTrack *track = make_builtin(hsim_track_builtin_name(i));
        for (HsimBikeClass each = 0; each < HSIM_BIKE_CLASS_COUNT; each++) {
            const RaceOutcome outcome = run_race(
                track, (RaceFixture){.level = HSIM_AI_HARD, .bike_class = each, .seed = each});
            misses += outcome.events[HSIM_EVENT_MISSED_GATE];
            laps += outcome.laps;
        }
        hsim_track_destroy(track);
    }
    assert_int_equal(laps, 480);
    assert_between(misses, 0, 0.01 * laps);
}

static void the_stunt_class_beats_the_cruiser_on_the_slalom(void **state)
{
    (void)state;
    HsimTrack *track = make_builtin("slalom");
    for (HsimAiLevel level = HSIM_AI_CASUAL; level < HSIM_AI_LEVEL_COUNT; level++) {
        for (uint64_t seed = 0; seed < SEEDS; seed++) {
            RaceFixture race = {.bikes = 2, .level = level, .seed = seed};
            race.bike_class = HSIM_BIKE_STUNT;
            const double stunt = run_race(track, race).median_lap;
            race.bike_class = HSIM_BIKE_CRUISER;
            assert_between(stunt / run_race(track, race).median_lap, 0.85, 0.99);
        }
    }
    hsim_track_destroy(track);
}

static void everyone_finishes_the_outside_tracks(void **state)
{
    (void)state;
    static const char *const NAMES[] = {
        "spec/test-ring",
        "runtime/alpine-sprint",
        "runtime/angkor-drowned",
        "runtime/aqualand",
        "runtime/bike-validation",
        "runtime/canyon-run",
        "runtime/doges-drift",
        "runtime/golden-gate-drowned",
        "runtime/kilauea-crown",
        "runtime/liberty-drowned",
        "runtime/marina-bay-7",
        "runtime/shibuya-submerged",
        "runtime/test-custom-track",
        "runtime/template-tunnel-island",
        "runtime/test-ring",
    };
    for (size_t i = 0; i < COUNT_OF(NAMES); i++)
        assert_all_finish_on_each_seed(load_outside(NAMES[i]), NAMES[i]);
}

/* On these seeds, a bike in release 1.0.0 circled a gate until time ran out. */
static void nobody_circles_a_gate_for_ever_on_alpine_sprint(void **state)
{
    (void)state;
    static const uint64_t CIRCLING_SEEDS[] = {88, 163, 231};
    HsimTrack *track = load_outside("runtime/alpine-sprint");
    for (size_t i = 0; i < COUNT_OF(CIRCLING_SEEDS); i++) {
        const RaceFixture race = {.level = HSIM_AI_STANDARD, .seed = CIRCLING_SEEDS[i]};
        assert_int_equal(run_race(track, race).finishers, 8);
    }
    hsim_track_destroy(track);
}

static void standard_matches_king_tides_laps_and_hard_is_well_ahead(void **state)
{
    (void)state;
    static const struct {
        const char *name;
        double median_lap;
    } MARKS[] = {{"runtime/bike-validation", 56.3},
                 {"runtime/kilauea-crown", 63.9},
                 {"runtime/liberty-drowned", 80.5}};
    for (size_t i = 0; i < COUNT_OF(MARKS); i++) {
        double medians[HSIM_AI_LEVEL_COUNT];
        race_each_level(load_outside(MARKS[i].name), medians);
        assert_between(medians[HSIM_AI_STANDARD], 0.0, MARKS[i].median_lap);
        assert_between(medians[HSIM_AI_HARD], 0.0, 0.9 * MARKS[i].median_lap);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(everyone_finishes_the_built_in_tracks),
        cmocka_unit_test(each_level_is_faster_than_the_last_on_the_built_in_tracks),
        cmocka_unit_test(a_pack_of_hard_drivers_seldom_misses_a_gate),
        cmocka_unit_test(the_stunt_class_beats_the_cruiser_on_the_slalom),
        cmocka_unit_test(everyone_finishes_the_outside_tracks),
        cmocka_unit_test(nobody_circles_a_gate_for_ever_on_alpine_sprint),
        cmocka_unit_test(standard_matches_king_tides_laps_and_hard_is_well_ahead),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
