#include "race/scripted_bikes.h"

static void start(HsimWorld *world, bool rubber_band)
{
    HsimRaceDef def = hsim_race_def();
    def.rubber_band = rubber_band;
    assert_ok(hsim_race_start(world, &def, NULL));
}

static void suggested_intents_move_bikes_exactly_as_auto_play_does(void **state)
{
    (void)state;
    HsimTrack *track = make_builtin("harbour");
    enum {
        BIKES = 19 /* More than any vector holds, with the levels side by side. */
    };
    const RaceFixture fixture = {.bikes = BIKES, .seed = 7};
    HsimWorld *automatic = race_fixture_world(track, fixture),
              *fed = race_fixture_world(track, fixture);
    HsimBikeId bikes[BIKES];
    HsimAiLevel levels[BIKES];
    hsim_world_bikes(fed, bikes, BIKES);
    for (size_t i = 0; i < BIKES; i++) {
        levels[i] = (HsimAiLevel)(i % HSIM_AI_LEVEL_COUNT);
        assert_ok(hsim_bike_auto_play(automatic, bikes[i], levels[i]));
        assert_ok(hsim_bike_set_tag(fed, bikes[i], HSIM_TAG_AI, false));
    }
    start(automatic, true);
    start(fed, true);
    for (uint32_t tick = 0; tick < 3600; tick++) {
        for (size_t i = 0; i < BIKES; i++) {
            HsimControlIntent intent;
            assert_ok(hsim_bike_suggest_intent(fed, bikes[i], levels[i], &intent));
            assert_ok(hsim_bike_set_intent(fed, bikes[i], &intent));
        }
        assert_ok(hsim_world_step(automatic, 1));
        assert_ok(hsim_world_step(fed, 1));
    }
    assert_true(progress_of(fed, bikes[0]).last_lap > 0.0);
    for (size_t i = 0; i < BIKES; i++)
        assert_ok(hsim_bike_auto_play(fed, bikes[i], levels[i]));
    assert_true(hsim_world_hash(fed) == hsim_world_hash(automatic));
    hsim_world_destroy(automatic);
    hsim_world_destroy(fed);
    hsim_track_destroy(track);
}

static void only_hard_drifts_and_boosts(void **state)
{
    (void)state;
    enum {
        RACES = 4
    };
    HsimTrack *track = make_builtin("lagoon");
    for (HsimAiLevel level = HSIM_AI_STANDARD; level <= HSIM_AI_HARD; level++) {
        uint32_t turbos = 0, boosting = 0, well_shaped = 0;
        for (uint64_t seed = 0; seed < RACES; seed++) {
            HsimWorld *world =
                race_fixture_world(track, (RaceFixture){.bikes = 1, .level = level, .seed = seed});
            start(world, false);
            HsimBikeId bike;
            hsim_world_bikes(world, &bike, 1);
            while (hsim_race_in_progress(world)) {
                assert_ok(hsim_world_step(world, 1));
                turbos += count_events(world, HSIM_EVENT_MINI_TURBO);
                boosting += state_of(world, bike).boosting;
                if (count_events(world, HSIM_EVENT_TAKE_OFF))
                    well_shaped += nth_event(world, HSIM_EVENT_TAKE_OFF, 0).value > 0.7;
            }
            hsim_world_destroy(world);
        }
        if (level == HSIM_AI_HARD)
            assert_true(turbos >= 6 * RACES && boosting > 60 * RACES && well_shaped > 2 * RACES);
        else
            assert_true(turbos == 0 && boosting == 0);
    }
    hsim_track_destroy(track);
}

static void it_drives_at_any_tick_rate_and_with_odd_stats(void **state)
{
    (void)state;
    HsimTrack *track = make_builtin("harbour");
    const RaceFixture usual = {.bikes = 2, .level = HSIM_AI_STANDARD, .laps = 1};
    const double lap = run_race(track, usual).median_lap;
    for (uint32_t rate = HSIM_MIN_TICK_RATE; rate <= HSIM_MAX_TICK_RATE; rate *= 8) {
        RaceFixture fixture = usual;
        fixture.tick_rate = rate;
        assert_near(run_race(track, fixture).median_lap, lap, 0.02 * lap);
    }

    HsimBikeStats odd[5];
    for (size_t i = 0; i < COUNT_OF(odd); i++)
        odd[i] = hsim_bike_def(HSIM_BIKE_RACER).stats;
    odd[0].top_speed = 90.0f;
    odd[0].acceleration = 60.0f;
    odd[1].top_speed = 5.0f;
    odd[2].turn_torque = 0.7f;
    odd[3].turn_torque = 50.0f;
    odd[4].lateral_drag = 1.0f;
    for (size_t i = 0; i < 2 * COUNT_OF(odd); i++) {
        RaceFixture fixture = usual;
        fixture.stats = &odd[i / 2];
        fixture.level = i % 2 ? HSIM_AI_HARD : HSIM_AI_STANDARD;
        const RaceOutcome outcome = run_race(track, fixture);
        assert_int_equal(outcome.finishers, 2);
        assert_int_equal(outcome.events[HSIM_EVENT_RESCUE], 0);
    }
    hsim_track_destroy(track);
}

static void it_turns_back_for_a_missed_gate(void **state)
{
    (void)state;
    const HsimTrackDef course = square_course();
    ScriptedBikes race = scripted_start(&course, 1, NULL);
    scripted_cross(&race, 0, 0);
    scripted_put(&race, 0, (HsimVec3){-20.0f, 1.2f, 98.0f}, (HsimVec3){0.0f, 0.0f, 25.0f});
    assert_ok(hsim_bike_auto_play(race.world, race.bikes[0], HSIM_AI_STANDARD));
    assert_ok(hsim_world_step(race.world, 30));
    assert_true(progress_of(race.world, race.bikes[0]).missed_gate);
    assert_ok(hsim_world_step(race.world, 8 * 60)); /* Going round again would take 35 s. */
    assert_int_equal(progress_of(race.world, race.bikes[0]).gates_crossed, 2);
    scripted_end(&race);
}

static void it_steers_round_a_bike_parked_on_its_line(void **state)
{
    (void)state;
    const HsimTrackDef course = square_course();
    HsimVec3 on_line = {50.0f, 1.2f, 0.0f}; /* At first, well out of the way. */
    for (int run = 0; run < 2; run++) {
        ScriptedBikes race = scripted_start(&course, 2, NULL);
        scripted_put(&race, 1, on_line, (HsimVec3){0});
        assert_ok(hsim_bike_auto_play(race.world, race.bikes[0], HSIM_AI_STANDARD));
        for (int tick = 0; state_of(race.world, race.bikes[0]).position.z < 70.0f; tick++) {
            assert_true(tick < 600);
            assert_ok(hsim_world_step(race.world, 1));
            assert_int_equal(count_events(race.world, HSIM_EVENT_BIKE_CONTACT), 0);
        }
        const HsimVec3 passed = state_of(race.world, race.bikes[0]).position;
        assert_true(fabsf(passed.x - on_line.x) > 1.0f);
        on_line = passed;
        scripted_end(&race);
    }
}

/* Where the first of some bikes is after 20 s on flat water with no wakes and no contacts. */
static HsimVec3 ride_among_ghosts(uint32_t bikes, uint64_t seed)
{
    const HsimTrackDef course = square_course();
    HsimTrack *track = make_track(&course);
    HsimWorldDef def = hsim_world_def();
    def.track = track;
    def.seed = seed;
    def.wakes = def.bike_contacts = false;
    HsimWorld *world = make_world(&def);
    HsimBikeDef bike = hsim_bike_def(HSIM_BIKE_RACER);
    bike.tags |= HSIM_TAG_AI;
    const HsimBikeId first = add_bike(world, &bike);
    for (uint32_t i = 1; i < bikes; i++)
        add_bike(world, &bike);
    assert_ok(hsim_world_step(world, 1200));
    const HsimVec3 place = state_of(world, first).position;
    hsim_world_destroy(world);
    hsim_track_destroy(track);
    return place;
}

static void only_the_seed_varies_the_line_of_a_bike_among_ghosts(void **state)
{
    (void)state;
    const HsimVec3 alone = ride_among_ghosts(1, 0), crowded = ride_among_ghosts(8, 0);
    assert_memory_equal(&alone, &crowded, sizeof alone);
    assert_true(alone.x > 150.0f);
    const HsimVec3 seeded = ride_among_ghosts(1, 1);
    assert_between(hypot_f(seeded.x - alone.x, seeded.z - alone.z), 0.1, 15.0);
}

static void outside_a_race_it_laps_the_course(void **state)
{
    (void)state;
    HsimTrack *track = make_builtin("open-sea");
    HsimWorld *world =
        race_fixture_world(track, (RaceFixture){.bikes = 1, .level = HSIM_AI_STANDARD});
    HsimBikeId bike;
    hsim_world_bikes(world, &bike, 1);
    const HsimTrackDef *course = &hsim_track_info(track)->def;
    uint32_t visited = 0;
    for (uint32_t tick = 0; tick < 100 * 60; tick++) {
        assert_ok(hsim_world_step(world, 1));
        const HsimGate *gate = &course->gates[visited % course->gate_count];
        const HsimVec3 place = state_of(world, bike).position;
        visited +=
            hypot_f(place.x - gate->position.x, place.z - gate->position.z) < gate->half_width;
    }
    assert_true(visited > 2 * course->gate_count);
    hsim_world_destroy(world);
    hsim_track_destroy(track);
}

static void with_no_course_it_cruises_inside_the_worlds_limit(void **state)
{
    (void)state;
    HsimWorld *world = race_fixture_world(NULL, (RaceFixture){.bikes = 1, .level = HSIM_AI_HARD});
    HsimBikeId bike;
    hsim_world_bikes(world, &bike, 1);
    float farthest = 0.0f;
    for (uint32_t second = 0; second < 600; second++) {
        assert_ok(hsim_world_step(world, 60));
        farthest = max_f(farthest, fabsf(state_of(world, bike).position.z));
    }
    assert_between(farthest, 5000.0, 9500.0);
    assert_true(state_of(world, bike).speed > 10.0f);
    hsim_world_destroy(world);
}

/* s between a casual and a standard bike at the finish. */
static double winning_margin(bool rubber_band)
{
    HsimTrack *track = make_builtin("open-sea");
    HsimWorld *world = race_fixture_world(track, (RaceFixture){.bikes = 2});
    HsimBikeId bikes[2];
    hsim_world_bikes(world, bikes, 2);
    assert_ok(hsim_bike_auto_play(world, bikes[1], HSIM_AI_STANDARD));
    start(world, rubber_band);
    assert_int_equal(ride_to_the_end(world).finishers, 2);
    const double margin =
        progress_of(world, bikes[0]).finish_time - progress_of(world, bikes[1]).finish_time;
    hsim_world_destroy(world);
    hsim_track_destroy(track);
    return margin;
}

static void the_rubber_band_is_off_by_default_and_closes_a_gap(void **state)
{
    (void)state;
    assert_false(hsim_race_def().rubber_band);
    const double fair = winning_margin(false);
    assert_true(fair > 10.0);
    assert_between(winning_margin(true), 0.0, 0.4 * fair);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(suggested_intents_move_bikes_exactly_as_auto_play_does),
        cmocka_unit_test(only_hard_drifts_and_boosts),
        cmocka_unit_test(it_drives_at_any_tick_rate_and_with_odd_stats),
        cmocka_unit_test(it_turns_back_for_a_missed_gate),
        cmocka_unit_test(it_steers_round_a_bike_parked_on_its_line),
        cmocka_unit_test(only_the_seed_varies_the_line_of_a_bike_among_ghosts),
        cmocka_unit_test(outside_a_race_it_laps_the_course),
        cmocka_unit_test(with_no_course_it_cruises_inside_the_worlds_limit),
        cmocka_unit_test(the_rubber_band_is_off_by_default_and_closes_a_gap),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
