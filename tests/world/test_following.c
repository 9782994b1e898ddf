/* A client follows a server's race through packed bikes alone. */
#include "replay/scenario.h"
#include "world/world_pair.h"

#define UPDATES_PER_S 20
#define SMALL_CORRECTION_M 0.03f
#define RATE HSIM_DEFAULT_TICK_RATE

static HsimTrack *lagoon;

typedef struct CorrectionTally {
    uint32_t all, small;
} CorrectionTally;

static bool is_update_due(const HsimWorld *world)
{
    HsimWorldDef def;
    hsim_world_get_def(world, &def);
    return hsim_world_tick(world) * UPDATES_PER_S % def.tick_rate < UPDATES_PER_S;
}

static void send_update(const WorldPair *pair, CorrectionTally *tally)
{
    for (uint32_t i = 0; i < pair->count; i++) {
        const HsimBikeId bike = pair->bikes[i];
        tally->all++;
        tally->small += apply_correction(pair->client, bike, packed_of(pair->server, bike)) <
                        SMALL_CORRECTION_M;
    }
    assert_same_race(pair);
}

static void assert_follows_to_the_end(const WorldPair *pair)
{
    CorrectionTally tally = {0};
    for (bool over = false; !over;) {
        pair_step(pair, 1);
        if (is_update_due(pair->server)) {
            send_update(pair, &tally);
            over = !hsim_race_in_progress(pair->server);
        }
    }
    assert_int_equal(race_state_of(pair->client).finishers, pair->count);
    assert_between((double)tally.small / tally.all, 0.9, 1);
}

static void assert_follows(const HsimTrack *track, PairSetup setup)
{
    const WorldPair pair = pair_create(track, setup);
    assert_follows_to_the_end(&pair);
    pair_destroy(&pair);
}

static void a_client_ends_with_the_servers_standings_on_every_built_in_track(void **state)
{
    (void)state;
    for (uint32_t i = 0; hsim_track_builtin_name(i); i++) {
        HsimTrack *track = make_builtin(hsim_track_builtin_name(i));
        assert_follows(track, (PairSetup){.bikes = 8, .laps = 1, .client_ai = true});
        assert_follows(track, (PairSetup){.bikes = 8, .laps = 1, .moves = i % 2});
        hsim_track_destroy(track);
    }
}

static void it_does_so_at_any_tick_rate(void **state)
{
    (void)state;
    static const uint32_t RATES[] = {HSIM_MIN_TICK_RATE, 77, HSIM_MAX_TICK_RATE};
    for (size_t i = 0; i < COUNT_OF(RATES); i++)
        assert_follows(lagoon,
                       (PairSetup){.bikes = 2, .laps = 1, .tick_rate = RATES[i], .moves = true});
}

static void it_does_so_in_a_corner_of_the_world(void **state)
{
    (void)state;
    const float x = HSIM_WORLD_LIMIT_M - 60, z = 150 - HSIM_WORLD_LIMIT_M;
    const HsimGate gates[] = {gate_at(x, z, 0, 12), gate_at(x - 50, z + 60, -PI_F / 2, 12),
                              gate_at(x - 100, z, PI_F, 12), gate_at(x - 50, z - 60, PI_F / 2, 12)};
    const HsimTrackDef def = course_of(gates, COUNT_OF(gates));
    HsimTrack *track = make_track(&def);
    assert_follows(track, (PairSetup){.bikes = 3, .laps = 2});
    hsim_track_destroy(track);
}

static void it_does_so_in_the_last_of_a_thousand_laps(void **state)
{
    (void)state;
    const WorldPair pair =
        pair_create(lagoon, (PairSetup){.bikes = 2, .laps = HSIM_MAX_LAPS, .client_ai = true});
    const double lap_length = (double)hsim_track_info(lagoon)->lap_length;
    for (uint32_t i = 0; i < pair.count; i++) {
        const HsimRaceEntry entry = {.distance = (HSIM_MAX_LAPS - 1.1 - 0.1 * i) * lap_length};
        assert_ok(hsim_race_enter(pair.server, pair.bikes[i], &entry, NULL));
    }
    assert_follows_to_the_end(&pair);
    assert_int_equal(progress_of(pair.client, pair.bikes[1]).lap, HSIM_MAX_LAPS);
    pair_destroy(&pair);
}

/* The AI's intent, with the buttons and the lean of a player who tries everything. */
static void play_wildly(HsimWorld *world, HsimBikeId bike, Random *random)
{
    HsimControlIntent intent;
    assert_ok(hsim_bike_suggest_intent(world, bike, HSIM_AI_HARD, &intent));
    intent.pitch = random_between(random, -1, 1);
    intent.boost = random_below(random, 2);
    intent.drift |= random_below(random, 4) == 0;
    intent.host_buttons = (uint8_t)random_below(random, 64);
    assert_ok(hsim_bike_set_intent(world, bike, &intent));
}

/* Intents change only at updates, so whatever error there is comes from the packed bike. */
static void a_hosts_bike_is_predicted_through_its_moves_boosts_and_respawns(void **state)
{
    (void)state;
    const WorldPair pair = pair_create(lagoon, (PairSetup){.bikes = 4, .moves = true});
    Random random = {.seed = 1};
    uint32_t tricks = 0, kicks = 0, mini_turbos = 0, large_errors = 0;
    const uint32_t updates = 60 * UPDATES_PER_S;
    for (uint32_t i = 0; i < pair.count; i++)
        assert_ok(hsim_bike_set_tag(pair.server, pair.bikes[i], HSIM_TAG_AI, false));
    for (uint32_t update = 0; update < updates; update++) {
        const HsimBikeId bike = pair.bikes[update % pair.count];
        play_wildly(pair.server, bike, &random);
        if (random_below(&random, 20) == 0)
            assert_ok(hsim_bike_boost(pair.server, bike, random_between(&random, 1, 2),
                                      random_between(&random, 0, 3), NULL));
        if (random_below(&random, 200) == 0)
            assert_ok(hsim_bike_respawn(pair.server, bike));
        pair_correct_all(&pair);
        assert_same_race(&pair);
        pair_step(&pair, RATE / UPDATES_PER_S);
        tricks += count_events(pair.client, HSIM_EVENT_TRICK);
        kicks += count_events(pair.client, HSIM_EVENT_KICK);
        mini_turbos += count_events(pair.client, HSIM_EVENT_MINI_TURBO);
        for (uint32_t i = 0; i < pair.count; i++)
            large_errors += metres_between(state_of(pair.server, pair.bikes[i]).position,
                                           state_of(pair.client, pair.bikes[i]).position) > 0.005f;
    }
    assert_true(tricks > 0 && kicks > 0 && mini_turbos > 0);
    assert_between((double)large_errors / (updates * pair.count), 0, 0.01);
    pair_destroy(&pair);
}

static void the_standings_survive_loss_and_packets_that_come_late(void **state)
{
    (void)state;
    const WorldPair pair = pair_create(lagoon, (PairSetup){.bikes = 4, .laps = 1});
    Random random = {.seed = 2};
    HsimPackedBike late[4];
    for (uint32_t i = 0; i < pair.count; i++)
        late[i] = packed_of(pair.server, pair.bikes[i]);
    while (hsim_race_in_progress(pair.server)) {
        pair_step(&pair, RATE / UPDATES_PER_S);
        for (uint32_t i = 0; i < pair.count; i++) {
            const uint32_t fate = random_below(&random, 4);
            const HsimPackedBike packed = packed_of(pair.server, pair.bikes[i]);
            if (fate == 0)
                late[i] = packed;
            else if (fate != 1)
                apply_correction(pair.client, pair.bikes[i], fate == 2 ? late[i] : packed);
        }
    }
    pair_correct_all(&pair);
    assert_same_race(&pair);
    pair_destroy(&pair);
}

static void a_late_joiner_needs_one_light_save(void **state)
{
    (void)state;
    const WorldPair pair = pair_create(lagoon, (PairSetup){.bikes = 4, .laps = 1});
    assert_ok(hsim_world_reset(pair.client));
    assert_ok(hsim_world_set_sea_state(pair.server, &(HsimSeaState){6, 1, 1, 1}, 30, NULL));
    assert_ok(hsim_world_step(pair.server, 20 * RATE));
    const Bytes save = light_save_of(pair.server);
    restore(pair.client, save);
    assert_follows_to_the_end(&pair);
    free(save.data);
    pair_destroy(&pair);
}

/* Its waves are those of another tick, so only the standings can be right. */
static void a_joiner_that_is_still_on_the_grid_learns_the_race(void **state)
{
    (void)state;
    const WorldPair pair = pair_create(lagoon, (PairSetup){.bikes = 3, .laps = 1});
    assert_ok(hsim_world_step(pair.server, 20 * RATE));
    pair_correct_all(&pair);
    assert_same_race(&pair);
    pair_step(&pair, 1);
    for (uint32_t i = 0; i < pair.count; i++)
        assert_true(state_of(pair.client, pair.bikes[i]).speed > 5);
    pair_destroy(&pair);
}

static void corrections_are_recorded_and_rolled_back(void **state)
{
    (void)state;
    const WorldPair pair = pair_create(lagoon, (PairSetup){.bikes = 2});
    HsimRecorder *recorder = make_recorder(pair.client, 0);
    pair_follow(&pair, 5 * RATE);
    const Bytes server_save = save_of(pair.server), client_save = save_of(pair.client);
    pair_follow(&pair, RATE);
    const uint64_t hash = hsim_world_hash(pair.client);

    restore(pair.server, server_save);
    restore(pair.client, client_save);
    pair_follow(&pair, RATE);

    assert_int_equal(hsim_world_hash(pair.client), hash);
    HsimReplay *replay = replay_of(recorder);
    assert_int_equal(count_inputs(replay, HSIM_COMMAND_CORRECT), 6 * RATE * pair.count);
    assert_int_equal(count_inputs(replay, HSIM_COMMAND_RESTORE), 0);
    assert_verifies(replay);
    hsim_replay_destroy(replay);
    hsim_recorder_destroy(recorder);
    free(server_save.data);
    free(client_save.data);
    pair_destroy(&pair);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_client_ends_with_the_servers_standings_on_every_built_in_track),
        cmocka_unit_test(it_does_so_at_any_tick_rate),
        cmocka_unit_test(it_does_so_in_a_corner_of_the_world),
        cmocka_unit_test(it_does_so_in_the_last_of_a_thousand_laps),
        cmocka_unit_test(a_hosts_bike_is_predicted_through_its_moves_boosts_and_respawns),
        cmocka_unit_test(the_standings_survive_loss_and_packets_that_come_late),
        cmocka_unit_test(a_late_joiner_needs_one_light_save),
        cmocka_unit_test(a_joiner_that_is_still_on_the_grid_learns_the_race),
        cmocka_unit_test(corrections_are_recorded_and_rolled_back),
    };
    lagoon = make_builtin("lagoon");
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    hsim_track_destroy(lagoon);
    return failures;
}
