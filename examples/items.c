/* King Tide's four items (boost, shield, mine and homing missile) as a host's own game. The race is
 * run twice: once straight through, and once with a wrong guess and a rollback every few ticks.
 * Both end with the same world and the same items, and the replay needs none of the code below.
 *
 * Three rules make that so. All of the game's state is one plain struct, which is saved with the
 * world. A tick reads its events straight after the step, before any save. And the game uses only
 * arithmetic that rounds alike everywhere: sqrtf, but no sinf, and compiled with -ffp-contract=off.
 */
#include <hoversim.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    BIKES = 8,
    MAX_PICKUPS = 64,
    MAX_WEAPONS = 32,
    SECOND = HSIM_DEFAULT_TICK_RATE, /* Every timer counts ticks. */
    ROLLBACK_INTERVAL = 20,
    GUESSED_TICKS = 6
};

#define PICKUP_RADIUS_M 2.5f
#define MINE_RADIUS_M 2.0f
#define MISSILE_RADIUS_M 0.5f
#define MISSILE_SPEED_M_S 45.0f
#define MISSILE_RANGE_M 80.0f
/* The share of the way to its target's direction that a missile turns in a tick. */
#define MISSILE_AGILITY 0.15f

typedef enum Item {
    NOTHING,
    BOOST,
    SHIELD,
    MINE,
    MISSILE,
    ITEM_COUNT
} Item;

typedef struct Rider {
    HsimBikeId bike;
    Item held;
    uint32_t shield_ticks, stun_ticks;
} Rider;

/* A mine or a missile. It is free once its ticks have run out. */
typedef struct Weapon {
    Item kind;
    uint32_t ticks;
    HsimBikeId owner, target;
    HsimVec3 position, direction;
} Weapon;

/* It has no pointers and no padding, so it is saved by assignment and compared by memcmp(). */
typedef struct Game {
    uint32_t random;
    Rider riders[BIKES];
    Weapon weapons[MAX_WEAPONS];
    uint32_t pickup_ticks[MAX_PICKUPS]; /* Until each is back. */
    uint32_t used[ITEM_COUNT], hits[ITEM_COUNT], blocked;
} Game;

static HsimError error;

static void require(bool ok)
{
    if (!ok) {
        fprintf(stderr, "%s\n", error.message);
        exit(EXIT_FAILURE);
    }
}

static HsimVec3 add_scaled(HsimVec3 a, HsimVec3 b, float scale)
{
    return (HsimVec3){a.x + b.x * scale, a.y + b.y * scale, a.z + b.z * scale};
}

static float dot(HsimVec3 a, HsimVec3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static HsimVec3 unit(HsimVec3 v)
{
    return add_scaled((HsimVec3){0}, v, 1.0f / sqrtf(dot(v, v) + 1e-6f));
}

static bool within(HsimVec3 a, HsimVec3 b, float radius)
{
    const HsimVec3 offset = add_scaled(a, b, -1.0f);
    return dot(offset, offset) < radius * radius;
}

static uint32_t roll(Game *game, uint32_t sides)
{
    game->random = game->random * 1664525u + 1013904223u;
    return (game->random >> 16) % sides;
}

static HsimBikeState state_of(const HsimWorld *world, HsimBikeId bike)
{
    HsimBikeState state = {0};
    hsim_bike_get_state(world, bike, &state);
    return state;
}

/* A shield makes a bike heavy, bouncy and hard to turn aside. A stunned bike has no drive, and is a
 * ghost until it recovers. The world saves all of this, so it is set only when it changes. */
static void apply_condition(HsimWorld *world, const Rider *rider)
{
    HsimBikeDef def = hsim_bike_def(HSIM_BIKE_RACER);
    if (rider->shield_ticks > 0) {
        def.stats.mass *= 4.0f;
        def.stats.extra_restitution = 0.5f;
        def.stats.extra_contact_turn = -1.0f;
    }
    if (rider->stun_ticks > 0) {
        def.stats.acceleration = def.stats.turn_torque = 0.0f;
        def.filter.mask = 0;
    }
    require(hsim_bike_set_stats(world, rider->bike, &def.stats, &error) == HSIM_OK);
    require(hsim_bike_set_filter(world, rider->bike, def.filter, &error) == HSIM_OK);
}

static void strike(HsimWorld *world, Game *game, Weapon *weapon, Rider *rider)
{
    weapon->ticks = 0;
    if (rider->shield_ticks > 0) {
        rider->shield_ticks = 0;
        game->blocked++;
    } else {
        const HsimVec3 velocity = state_of(world, rider->bike).velocity;
        const HsimHit hit = {.push = {-0.6f * velocity.x, 5.0f, -0.6f * velocity.z},
                             .spin = roll(game, 2) ? 30.0f : -30.0f,
                             .cancel = HSIM_CANCEL_ALL};
        require(hsim_bike_hit(world, rider->bike, &hit, &error) == HSIM_OK);
        rider->stun_ticks = SECOND;
        game->hits[weapon->kind]++;
    }
    apply_condition(world, rider);
}

/* The nearest bike that lies ahead of a weapon, or 0. */
static HsimBikeId find_target(const HsimWorld *world, const Game *game, const Weapon *weapon)
{
    HsimBikeId target = 0;
    float nearest = MISSILE_RANGE_M;
    for (const Rider *rider = game->riders; rider < game->riders + BIKES; rider++) {
        const HsimVec3 to = add_scaled(state_of(world, rider->bike).position, weapon->position, -1);
        const float distance = sqrtf(dot(to, to));
        if (rider->bike != weapon->owner && distance < nearest &&
            dot(to, weapon->direction) > 0.7f * distance) {
            target = rider->bike;
            nearest = distance;
        }
    }
    return target;
}

/* Returns false if there is no room for it, or a missile has no target. */
static bool launch(const HsimWorld *world, Game *game, const Rider *rider)
{
    const HsimBikeState state = state_of(world, rider->bike);
    Weapon weapon = {.kind = rider->held,
                     .ticks = (rider->held == MINE ? 60 : 5) * SECOND,
                     .owner = rider->bike,
                     .position = state.position,
                     .direction = unit((HsimVec3){state.velocity.x, 0.0f, state.velocity.z})};
    if (weapon.kind == MISSILE) {
        weapon.target = find_target(world, game, &weapon);
        if (!weapon.target)
            return false;
    }
    for (uint32_t i = 0; i < MAX_WEAPONS; i++) {
        if (game->weapons[i].ticks == 0) {
            game->weapons[i] = weapon;
            return true;
        }
    }
    return false;
}

static void use_item(HsimWorld *world, Game *game, Rider *rider)
{
    if (rider->held == BOOST) {
        require(hsim_bike_boost(world, rider->bike, 1.6f, 1.5f, &error) == HSIM_OK);
    } else if (rider->held == SHIELD) {
        rider->shield_ticks = 15 * SECOND;
        apply_condition(world, rider);
    } else if (rider->held == NOTHING || !launch(world, game, rider)) {
        return;
    }
    game->used[rider->held]++;
    rider->held = NOTHING;
}

/* A mine bobs on the surface. Its owner, and a stunned bike, pass over it. */
static void update_mine(HsimWorld *world, Game *game, Weapon *mine)
{
    HsimSurfaceSample surface;
    if (hsim_surface_sample(world, mine->position, &surface) == HSIM_OK)
        mine->position.y = surface.height + 1.0f;
    for (Rider *rider = game->riders; rider < game->riders + BIKES && mine->ticks > 0; rider++)
        if (rider->bike != mine->owner && rider->stun_ticks == 0 &&
            within(state_of(world, rider->bike).position, mine->position, MINE_RADIUS_M))
            strike(world, game, mine, rider);
}

/* A missile is swept along its move, so that it cannot skip a hull or a wall. */
static void update_missile(HsimWorld *world, Game *game, Weapon *missile)
{
    if (hsim_bike_is_valid(world, missile->target)) {
        const HsimVec3 target = state_of(world, missile->target).position;
        const HsimVec3 wanted = unit(add_scaled(target, missile->position, -1.0f));
        missile->direction = unit(add_scaled(missile->direction, wanted, MISSILE_AGILITY));
    }
    const float travel = MISSILE_SPEED_M_S / SECOND;
    const HsimCast cast = {.ray = {missile->position, missile->direction, travel},
                           .radius = MISSILE_RADIUS_M,
                           .targets = HSIM_TARGET_GROUND | HSIM_TARGET_BIKES,
                           .ignore_bike = missile->owner};
    HsimCastHit hit;
    if (hsim_world_cast(world, 1.0f, &cast, &hit, 1, NULL) != HSIM_OK ||
        hit.target == HSIM_TARGET_GROUND)
        missile->ticks = 0;
    else if (hit.bike)
        strike(world, game, missile, &game->riders[hsim_bike_slot(hit.bike)]);
    missile->position = add_scaled(missile->position, missile->direction, travel);
}

/* Returns whether the timer has just run out. */
static bool count_down(uint32_t *ticks)
{
    return *ticks > 0 && --*ticks == 0;
}

/* The first empty-handed bike takes a pickup, which is back 4 s later. */
static void update_pickups(const HsimWorld *world, Game *game, const HsimTrackDef *track)
{
    static const Item ODDS[] = {BOOST, BOOST, SHIELD, MINE, MISSILE};
    for (uint32_t i = 0; i < track->pickup_count && i < MAX_PICKUPS; i++) {
        count_down(&game->pickup_ticks[i]);
        for (Rider *rider = game->riders; rider < game->riders + BIKES; rider++) {
            if (game->pickup_ticks[i] == 0 && rider->held == NOTHING &&
                within(state_of(world, rider->bike).position, track->pickups[i], PICKUP_RADIUS_M)) {
                rider->held = ODDS[roll(game, sizeof ODDS / sizeof *ODDS)];
                game->pickup_ticks[i] = 4 * SECOND;
            }
        }
    }
}

/* One tick of the world and the game. A rider uses its item at a gate, or if `all_fire` is set. */
static void run_tick(HsimWorld *world, Game *game, const HsimTrackDef *track, bool all_fire)
{
    hsim_world_step(world, 1);
    const HsimEvents events = hsim_world_events(world);
    for (const HsimEvent *event = events.items; event < events.items + events.count; event++)
        if (event->kind == HSIM_EVENT_GATE)
            use_item(world, game, &game->riders[hsim_bike_slot(event->bike)]);

    for (Rider *rider = game->riders; rider < game->riders + BIKES; rider++) {
        const bool shield_ends = count_down(&rider->shield_ticks);
        if (count_down(&rider->stun_ticks) || shield_ends)
            apply_condition(world, rider);
        if (all_fire)
            use_item(world, game, rider);
    }
    for (Weapon *weapon = game->weapons; weapon < game->weapons + MAX_WEAPONS; weapon++) {
        count_down(&weapon->ticks);
        if (weapon->ticks > 0)
            (weapon->kind == MINE ? update_mine : update_missile)(world, game, weapon);
    }
    update_pickups(world, game, track);
}

/* Guesses wrongly that every rider has fired, and then goes back, as a peer would. */
static void guess_and_roll_back(HsimWorld *world, Game *game, const HsimTrackDef *track, void *save)
{
    const size_t size = hsim_world_save_size(world);
    const Game saved = *game;
    require(hsim_world_save(world, save, size, &error) == HSIM_OK);
    for (uint32_t tick = 0; tick < GUESSED_TICKS; tick++)
        run_tick(world, game, track, true);
    require(hsim_world_restore(world, save, size, &error) == HSIM_OK);
    *game = saved;
}

static Game play(HsimWorld *world, const HsimTrackDef *track, bool with_rollbacks)
{
    Game game = {.random = 1};
    HsimBikeDef racer = hsim_bike_def(HSIM_BIKE_RACER);
    racer.tags |= HSIM_TAG_AI;
    /* Each rider starts with an item, so that the first gate is lively. */
    for (uint32_t i = 0; i < BIKES; i++)
        game.riders[i] = (Rider){.bike = hsim_bike_add(world, &racer, NULL),
                                 .held = (Item)(BOOST + i % (ITEM_COUNT - BOOST))};
    const HsimRaceDef race = hsim_race_def();
    require(hsim_race_start(world, &race, &error) == HSIM_OK);

    void *save = malloc(hsim_world_save_size(world));
    while (hsim_race_in_progress(world)) {
        if (with_rollbacks && hsim_world_tick(world) % ROLLBACK_INTERVAL == 0)
            guess_and_roll_back(world, &game, track, save);
        run_tick(world, &game, track, false);
    }
    free(save);
    return game;
}

static void verify(HsimRecorder *recorder)
{
    const void *bytes;
    size_t size;
    require(hsim_recorder_get_bytes(recorder, &bytes, &size, &error) == HSIM_OK);
    HsimReplay *replay = hsim_replay_open(bytes, size, NULL, &error);
    require(replay && hsim_replay_verify(replay, NULL, NULL, NULL, 0, &error) == HSIM_OK);
    printf("a replay of %" PRIu32 " commands verifies\n", hsim_replay_info(replay)->input_count);
    hsim_replay_destroy(replay);
}

int main(void)
{
    HsimTrack *track = hsim_track_builtin("lagoon", NULL, &error);
    require(track);
    HsimWorldDef def = hsim_world_def();
    def.track = track;
    HsimWorld *world = hsim_world_create(&def, &error);
    require(world);

    const Game game = play(world, &hsim_track_info(track)->def, false);
    const uint64_t hash = hsim_world_hash(world);
    printf("%" PRIu32 " boosts; %" PRIu32 " shields, which blocked %" PRIu32 "; %" PRIu32
           " of %" PRIu32 " mines and %" PRIu32 " of %" PRIu32 " missiles hit\n",
           game.used[BOOST], game.used[SHIELD], game.blocked, game.hits[MINE], game.used[MINE],
           game.hits[MISSILE], game.used[MISSILE]);

    hsim_world_reset(world);
    HsimRecorder *recorder = hsim_recorder_create(world, NULL, &error);
    require(recorder);
    const Game again = play(world, &hsim_track_info(track)->def, true);
    /* NOLINTNEXTLINE(*-memory-comparison, cert-*): the floats must agree bit for bit. */
    const bool same = hsim_world_hash(world) == hash && memcmp(&game, &again, sizeof game) == 0;
    printf("with rollbacks, the race ends %s\n", same ? "in the same state" : "differently");
    verify(recorder);

    hsim_recorder_destroy(recorder);
    hsim_world_destroy(world);
    hsim_track_destroy(track);
    const bool all_items =
        game.used[BOOST] && game.used[SHIELD] && game.hits[MINE] && game.hits[MISSILE];
    return same && all_items ? EXIT_SUCCESS : EXIT_FAILURE;
}
