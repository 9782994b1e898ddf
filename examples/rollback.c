/* Two peers race over a network that delays each input by 2 to 8 ticks, and so reorders them. Each
 * guesses that the other still holds its last known input, and when a guess proves wrong, goes back
 * and simulates again. Both must end on one hash. */
#include <hoversim.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    TICKS = 1800,
    MIN_DELAY = 2,
    MAX_DELAY = 8,
    SAVES = MAX_DELAY + 1
};

typedef struct Peer {
    int me; /* 0 or 1. */
    HsimWorld *world;
    HsimBikeId bikes[2];
    char *saves; /* The state before each of the last SAVES ticks. */
    size_t save_size;
    HsimPackedIntent inputs[2][TICKS]; /* The other's are guesses until they are known. */
    bool known[TICKS];
    int arrival[TICKS]; /* When each of this peer's inputs reaches the other. */
    int rollbacks, ticks_rerun;
    float largest_jump; /* m by which a rollback moved the other's bike. */
} Peer;

static HsimError error;

static void require(bool succeeded)
{
    if (succeeded)
        return;
    fprintf(stderr, "%s\n", error.message);
    exit(1);
}

static void join(Peer *peer, int me, const HsimTrack *track)
{
    HsimWorldDef def = hsim_world_def();
    def.track = track;
    peer->me = me;
    peer->world = hsim_world_create(&def, &error);
    require(peer->world);
    const HsimBikeDef racer = hsim_bike_def(HSIM_BIKE_RACER);
    for (int i = 0; i < 2; i++)
        peer->bikes[i] = hsim_bike_add(peer->world, &racer, &error);
    const HsimRaceDef race = hsim_race_def();
    require(hsim_race_start(peer->world, &race, &error) == HSIM_OK);
    peer->save_size = hsim_world_save_size(peer->world);
    peer->saves = malloc(SAVES * peer->save_size);
}

static char *save_before(const Peer *peer, int tick)
{
    return peer->saves + (size_t)(tick % SAVES) * peer->save_size;
}

static void simulate(Peer *peer, int tick)
{
    HsimPackedIntent *theirs = peer->inputs[1 - peer->me];
    if (!peer->known[tick] && tick > 0)
        theirs[tick] = theirs[tick - 1];
    require(hsim_world_save(peer->world, save_before(peer, tick), peer->save_size, &error) ==
            HSIM_OK);
    for (int i = 0; i < 2; i++) {
        HsimControlIntent intent;
        hsim_intent_unpack(&peer->inputs[i][tick], &intent);
        hsim_bike_set_intent(peer->world, peer->bikes[i], &intent);
    }
    hsim_world_step(peer->world, 1);
}

static void roll_back(Peer *peer, int from, int to)
{
    HsimBikeState guessed;
    HsimBikeState corrected;
    hsim_bike_get_state(peer->world, peer->bikes[1 - peer->me], &guessed);
    require(hsim_world_restore(peer->world, save_before(peer, from), peer->save_size, &error) ==
            HSIM_OK);
    for (int tick = from; tick < to; tick++)
        simulate(peer, tick);
    hsim_bike_get_state(peer->world, peer->bikes[1 - peer->me], &corrected);

    const float jump = hypotf(corrected.position.x - guessed.position.x,
                              corrected.position.z - guessed.position.z);
    peer->largest_jump = fmaxf(peer->largest_jump, jump);
    peer->rollbacks++;
    peer->ticks_rerun += to - from;
}

/* Takes the packets that arrive now, and goes back to the first that was guessed wrongly. */
static void receive(Peer *peer, const Peer *sender, int now)
{
    const int simulated = now < TICKS ? now : TICKS;
    int first_wrong = simulated;
    for (int tick = simulated - 1; tick >= 0 && tick >= now - MAX_DELAY; tick--) {
        if (sender->arrival[tick] != now)
            continue;
        const HsimPackedIntent *packet = &sender->inputs[sender->me][tick];
        if (memcmp(packet, &peer->inputs[sender->me][tick], sizeof *packet) != 0)
            first_wrong = tick;
        peer->inputs[sender->me][tick] = *packet;
        peer->known[tick] = true;
    }
    if (first_wrong < simulated)
        roll_back(peer, first_wrong, simulated);
}

/* The AI stands in for a player, who sees only this peer's guess of the race. */
static void play(Peer *peer, int now, uint32_t *random)
{
    HsimControlIntent intent;
    hsim_bike_suggest_intent(peer->world, peer->bikes[peer->me], HSIM_AI_HARD, &intent);
    hsim_intent_pack(&intent, &peer->inputs[peer->me][now]);
    *random = *random * 1664525u + 1013904223u;
    peer->arrival[now] = now + MIN_DELAY + (int)((*random >> 16) % (MAX_DELAY - MIN_DELAY + 1));
    simulate(peer, now);
}

int main(void)
{
    HsimTrack *track = hsim_track_builtin("lagoon", NULL, &error);
    require(track);
    static Peer peers[2];
    join(&peers[0], 0, track);
    join(&peers[1], 1, track);

    uint32_t random = 1;
    for (int now = 0; now < TICKS + MAX_DELAY; now++) {
        for (int i = 0; i < 2; i++) {
            receive(&peers[i], &peers[1 - i], now);
            if (now < TICKS)
                play(&peers[i], now, &random);
        }
    }

    uint64_t hashes[2];
    for (int i = 0; i < 2; i++) {
        hashes[i] = hsim_world_hash(peers[i].world);
        printf("peer %d: %d rollbacks, %d ticks run again, largest correction %.2f m, "
               "hash %016" PRIx64 "\n",
               i, peers[i].rollbacks, peers[i].ticks_rerun, (double)peers[i].largest_jump,
               hashes[i]);
        free(peers[i].saves);
        hsim_world_destroy(peers[i].world);
    }
    hsim_track_destroy(track);
    printf("after %d ticks the peers %s\n", TICKS, hashes[0] == hashes[1] ? "agree" : "DIFFER");
    return hashes[0] == hashes[1] ? 0 : 1;
}
