/* A server's world, and a client's that hears of it only through packed bikes. */
#ifndef HSIM_TESTS_WORLD_PAIR_H
#define HSIM_TESTS_WORLD_PAIR_H

#include "race/race_fixture.h"

/* Zero is one bike at 60 Hz, over the track's own laps, after the usual countdown. */
typedef struct PairSetup {
    uint32_t bikes, tick_rate, laps;
    float time_limit;
    bool moves;
    /* The AI drives every bike on the server. On the client it does so only with this. */
    bool client_ai;
} PairSetup;

typedef struct WorldPair {
    HsimWorld *server, *client;
    HsimBikeId bikes[HSIM_MAX_BIKES];
    uint32_t count;
} WorldPair;

/* Both worlds have the same bikes, of every class and level, and have started the same race. */
WorldPair pair_create(const HsimTrack *track, PairSetup setup);
void pair_destroy(const WorldPair *pair);
void pair_step(const WorldPair *pair, uint32_t ticks);
/* Steps and corrects every bike, a tick at a time. */
void pair_follow(const WorldPair *pair, uint32_t ticks);
void pair_correct_all(const WorldPair *pair);
/* The race's state and the standings must be the same, to the last bit. */
void assert_same_race(const WorldPair *pair);

HsimPackedBike packed_of(const HsimWorld *world, HsimBikeId bike);
/* Returns how far the bike moved, in metres. Fails the test with the library's message. */
float apply_correction(HsimWorld *world, HsimBikeId bike, HsimPackedBike packed);
float metres_between(HsimVec3 a, HsimVec3 b);
HsimRaceState race_state_of(const HsimWorld *world);

#endif
