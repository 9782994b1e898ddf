/* Whole races with every move on. */
#include "race/race_fixture.h"
#include "replay/scenario.h"

enum {
    SEED = 5,
    RACE_TICKS = 900,
    ROLLBACK_TICKS = 3
};

static void give_every_move(HsimWorld *world)
{
    HsimBikeId bikes[HSIM_MAX_BIKES];
    const uint32_t count = hsim_world_bikes(world, bikes, HSIM_MAX_BIKES);
    for (uint32_t i = 0; i < count; i++)
        assert_ok(hsim_bike_set_moves(world, bikes[i], HSIM_ALL_MOVES, NULL));
}

static void the_ai_finishes_every_built_in_track_without_a_trick(void **state)
{
    (void)state;
    uint32_t kicks = 0;
    for (uint32_t i = 0; hsim_track_builtin_name(i); i++) {
        HsimTrack *track = make_builtin(hsim_track_builtin_name(i));
        HsimWorldDef def = hsim_world_def();
        def.track = track;
        def.max_bikes = HSIM_BIKE_CLASS_COUNT * HSIM_AI_LEVEL_COUNT;
        HsimWorld *world = make_world(&def);
        start_mixed_race(world, 2);
        give_every_move(world);
        const RaceOutcome outcome = ride_to_the_end(world);
        assert_int_equal(outcome.finishers, def.max_bikes);
        assert_int_equal(outcome.events[HSIM_EVENT_HOP] + outcome.events[HSIM_EVENT_TRICK], 0);
        kicks += outcome.events[HSIM_EVENT_KICK];
        hsim_world_destroy(world);
        hsim_track_destroy(track);
    }
    assert_true(kicks > 0);
}

static void the_hard_ai_never_tucks(void **state)
{
    (void)state;
    HsimTrack *track = make_builtin("open-sea");
    HsimWorld *world = race_fixture_world(track, (RaceFixture){.bikes = 1, .level = HSIM_AI_HARD});
    give_every_move(world);
    HsimBikeId bike;
    hsim_world_bikes(world, &bike, 1);
    const HsimRaceDef race = hsim_race_def();
    assert_ok(hsim_race_start(world, &race, NULL));
    while (hsim_race_in_progress(world)) {
        assert_ok(hsim_world_step(world, 1));
        assert_near(state_of(world, bike).tuck, 0, 0);
    }
    assert_true(progress_of(world, bike).finished);
    hsim_world_destroy(world);
    hsim_track_destroy(track);
}

/* The scenario's host presses buttons at random, and leans a little either way. */
static void a_race_rolls_back_on_every_tick_and_replays(void **state)
{
    (void)state;
    HsimTrack *track = make_builtin("lagoon");
    HsimWorld *straight = scenario_world(track, SEED), *world = scenario_world(track, SEED);
    HsimRecorder *recorder = make_recorder(world, 100);
    give_every_move(straight);
    give_every_move(world);
    uint32_t hops = 0, tricks = 0, kicks = 0;
    for (uint32_t tick = 0; tick < RACE_TICKS; tick++) {
        const Bytes save = save_of(world);
        scenario_run(world, SEED + 1 + tick, ROLLBACK_TICKS);
        restore(world, save);
        free(save.data);
        assert_int_equal(scenario_run(world, SEED, 1), scenario_run(straight, SEED, 1));
        hops += count_events(world, HSIM_EVENT_HOP);
        tricks += count_events(world, HSIM_EVENT_TRICK);
        kicks += count_events(world, HSIM_EVENT_KICK);
    }
    assert_true(hops > 0 && tricks > 0 && kicks > 0);
    assert_recorded(recorder, world, RACE_TICKS, 0);
    hsim_recorder_destroy(recorder);
    hsim_world_destroy(world);
    hsim_world_destroy(straight);
    hsim_track_destroy(track);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_ai_finishes_every_built_in_track_without_a_trick),
        cmocka_unit_test(the_hard_ai_never_tucks),
        cmocka_unit_test(a_race_rolls_back_on_every_tick_and_replays),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
