#include "world/world_pair.h"

static HsimWorld *racing_world(const HsimTrack *track, PairSetup setup, bool ai)
{
    HsimWorldDef def = hsim_world_def();
    def.track = track;
    def.tick_rate = setup.tick_rate ? setup.tick_rate : def.tick_rate;
    HsimWorld *world = make_world(&def);
    for (uint32_t i = 0; i == 0 || i < setup.bikes; i++) {
        HsimBikeDef bike = hsim_bike_def((HsimBikeClass)(i % HSIM_BIKE_CLASS_COUNT));
        bike.ai_level = (HsimAiLevel)((i + HSIM_AI_HARD) % HSIM_AI_LEVEL_COUNT);
        bike.tags |= ai ? HSIM_TAG_AI : 0;
        bike.moves = setup.moves ? HSIM_ALL_MOVES : 0;
        add_bike(world, &bike);
    }
    HsimRaceDef race = hsim_race_def();
    race.laps = setup.laps;
    race.time_limit = setup.time_limit;
    assert_ok(hsim_race_start(world, &race, NULL));
    return world;
}

WorldPair pair_create(const HsimTrack *track, PairSetup setup)
{
    WorldPair pair = {.server = racing_world(track, setup, true),
                      .client = racing_world(track, setup, setup.client_ai)};
    pair.count = hsim_world_bikes(pair.server, pair.bikes, HSIM_MAX_BIKES);
    return pair;
}

void pair_destroy(const WorldPair *pair)
{
    hsim_world_destroy(pair->server);
    hsim_world_destroy(pair->client);
}

void pair_step(const WorldPair *pair, uint32_t ticks)
{
    assert_ok(hsim_world_step(pair->server, ticks));
    assert_ok(hsim_world_step(pair->client, ticks));
}

void pair_correct_all(const WorldPair *pair)
{
    for (uint32_t i = 0; i < pair->count; i++)
        apply_correction(pair->client, pair->bikes[i], packed_of(pair->server, pair->bikes[i]));
}

void pair_follow(const WorldPair *pair, uint32_t ticks)
{
    for (uint32_t tick = 0; tick < ticks; tick++) {
        pair_step(pair, 1);
        pair_correct_all(pair);
    }
}

static void assert_same_progress(const HsimRaceProgress *a, const HsimRaceProgress *b)
{
    assert_int_equal(a->bike, b->bike);
    assert_int_equal(a->lap, b->lap);
    assert_int_equal(a->next_gate, b->next_gate);
    assert_int_equal(a->gates_crossed, b->gates_crossed);
    assert_int_equal(a->rescues, b->rescues);
    assert_true(a->finished == b->finished && a->timed_out == b->timed_out);
    assert_true(a->missed_gate == b->missed_gate && a->wrong_way == b->wrong_way &&
                a->off_course == b->off_course);
    assert_near(a->distance, b->distance, 0);
    assert_near(a->finish_time, b->finish_time, 0);
    assert_near(a->last_lap, b->last_lap, 0);
    assert_near(a->best_lap, b->best_lap, 0);
    assert_near(a->time, b->time, 0);
}

void assert_same_race(const WorldPair *pair)
{
    const HsimRaceState truth = race_state_of(pair->server), heard = race_state_of(pair->client);
    assert_int_equal(heard.phase, truth.phase);
    assert_int_equal(heard.entrants, truth.entrants);
    assert_int_equal(heard.finishers, truth.finishers);
    assert_near(heard.time, truth.time, 0);

    static HsimRaceProgress on_server[HSIM_MAX_BIKES], on_client[HSIM_MAX_BIKES];
    hsim_race_standings(pair->server, on_server, HSIM_MAX_BIKES);
    hsim_race_standings(pair->client, on_client, HSIM_MAX_BIKES);
    for (uint32_t i = 0; i < truth.entrants; i++)
        assert_same_progress(&on_client[i], &on_server[i]);
}

HsimPackedBike packed_of(const HsimWorld *world, HsimBikeId bike)
{
    HsimPackedBike packed;
    assert_ok(hsim_bike_pack(world, bike, &packed));
    return packed;
}

float apply_correction(HsimWorld *world, HsimBikeId bike, HsimPackedBike packed)
{
    const HsimVec3 before = state_of(world, bike).position;
    HsimError error;
    if (hsim_bike_correct(world, bike, &packed, &error) != HSIM_OK)
        fail_msg("%s", error.message);
    return metres_between(before, state_of(world, bike).position);
}

float metres_between(HsimVec3 a, HsimVec3 b)
{
    return hypotf(hypotf(a.x - b.x, a.z - b.z), a.y - b.y);
}

HsimRaceState race_state_of(const HsimWorld *world)
{
    HsimRaceState state;
    assert_ok(hsim_race_get_state(world, &state));
    return state;
}
