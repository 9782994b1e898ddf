/* A host's own items, built from events and commands. A pickup point gives a turbo or a mine. A
 * turbo fires at the bike's next gate and a mine is dropped there. The library knows nothing of
 * this, but every command is recorded, so the replay is exact without any of the code below. */
#include <hoversim.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define BIKES 8
#define MAX_MINES 64
#define PICKUP_RADIUS_M 5.0f
#define MINE_RADIUS_M 3.0f

typedef enum Item {
    NOTHING,
    TURBO,
    MINE
} Item;

typedef struct Mine {
    HsimVec3 position;
    HsimBikeId owner;
} Mine;

typedef struct Game {
    HsimWorld *world;
    const HsimTrackDef *track;
    HsimBikeId bikes[BIKES];
    Item held[BIKES];
    Mine mines[MAX_MINES];
    uint32_t mine_count;
    uint32_t pickups, turbos, hits;
} Game;

static HsimError error;

static void require(bool ok)
{
    if (!ok) {
        fprintf(stderr, "%s\n", error.message);
        exit(EXIT_FAILURE);
    }
}

static bool within(HsimVec3 a, HsimVec3 b, float radius)
{
    return hypotf(a.x - b.x, a.z - b.z) < radius;
}

static void use_item(Game *game, const HsimEvent *gate)
{
    const uint32_t rider = hsim_bike_slot(gate->bike);
    if (game->held[rider] == TURBO) {
        hsim_bike_boost(game->world, gate->bike, 1.6f, 1.5f, NULL);
        game->turbos++;
    } else if (game->held[rider] == MINE && game->mine_count < MAX_MINES) {
        game->mines[game->mine_count++] = (Mine){gate->position, gate->bike};
    }
    game->held[rider] = NOTHING;
}

static void touch_items(Game *game, uint32_t rider)
{
    const HsimBikeId bike = game->bikes[rider];
    HsimBikeState state;
    hsim_bike_get_state(game->world, bike, &state);
    for (uint32_t i = 0; i < game->track->pickup_count && game->held[rider] == NOTHING; i++)
        if (within(state.position, game->track->pickups[i], PICKUP_RADIUS_M))
            game->held[rider] = game->pickups++ % 2 ? MINE : TURBO;

    for (Mine *mine = game->mines; mine < game->mines + game->mine_count; mine++) {
        if (mine->owner != bike && within(state.position, mine->position, MINE_RADIUS_M)) {
            const HsimVec3 blast = {-0.6f * state.velocity.x, 9.0f, -0.6f * state.velocity.z};
            hsim_bike_push(game->world, bike, blast, NULL);
            *mine = game->mines[--game->mine_count];
            game->hits++;
            break;
        }
    }
}

/* The host's game runs between steps. */
static void play(Game *game)
{
    while (hsim_race_in_progress(game->world)) {
        hsim_world_step(game->world, 1);
        const HsimEvents events = hsim_world_events(game->world);
        for (uint32_t i = 0; i < events.count; i++)
            if (events.items[i].kind == HSIM_EVENT_GATE)
                use_item(game, &events.items[i]);
        for (uint32_t rider = 0; rider < BIKES; rider++)
            touch_items(game, rider);
    }
}

int main(void)
{
    HsimTrack *track = hsim_track_builtin("lagoon", NULL, &error);
    require(track);
    HsimWorldDef def = hsim_world_def();
    def.track = track;
    Game game = {.world = hsim_world_create(&def, &error), .track = &hsim_track_info(track)->def};
    require(game.world);
    HsimRecorder *recorder = hsim_recorder_create(game.world, NULL, &error);
    require(recorder);

    HsimBikeDef racer = hsim_bike_def(HSIM_BIKE_RACER);
    racer.tags |= HSIM_TAG_AI;
    for (uint32_t rider = 0; rider < BIKES; rider++)
        game.bikes[rider] = hsim_bike_add(game.world, &racer, NULL);
    const HsimRaceDef race = hsim_race_def();
    require(hsim_race_start(game.world, &race, &error) == HSIM_OK);
    play(&game);
    printf("%" PRIu32 " pickups, %" PRIu32 " turbos, %" PRIu32 " mines hit\n", game.pickups,
           game.turbos, game.hits);

    const void *bytes;
    size_t size;
    require(hsim_recorder_get_bytes(recorder, &bytes, &size, &error) == HSIM_OK);
    HsimReplay *replay = hsim_replay_open(bytes, size, NULL, &error);
    require(replay && hsim_replay_verify(replay, NULL, NULL, NULL, 0, &error) == HSIM_OK);
    printf("a replay of %" PRIu32 " commands verifies, ending on hash %016" PRIx64 "\n",
           hsim_replay_info(replay)->input_count, hsim_replay_info(replay)->hash);

    hsim_replay_destroy(replay);
    hsim_recorder_destroy(recorder);
    hsim_world_destroy(game.world);
    hsim_track_destroy(track);
    return game.turbos > 0 && game.hits > 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
