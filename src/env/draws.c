/* Setting up an episode. Each draw is a pure function of the def, the agent and the episode's key,
 * so there is no generator whose state the order of the shards could change. */
#include "env/env.h"
#include "math/random.h"
#include "race/rules.h"
#include "water/sea_def.h"

/* More than one bike can raise in one tick. */
#define EVENTS_PER_BIKE 16

/* Each has a stream of random numbers, so that drawing one does not disturb the others. */
typedef enum DrawKind {
    DRAW_TRACK,
    DRAW_WORLD_SEED,
    DRAW_SEA,
    DRAW_GRID,
    DRAW_STATS,
    DRAW_START
} DrawKind;

static uint64_t stream_of(const HsimEnv *env, DrawKind kind, uint32_t owner, uint64_t reset,
                          uint64_t turn)
{
    const uint64_t own = random_bits(random_bits(env->def.seed, kind), owner);
    return random_bits(random_bits(own, reset), turn);
}

static uint64_t group_stream(const HsimEnv *env, DrawKind kind, uint32_t agent,
                             const EpisodeKey *key)
{
    return stream_of(env, kind, agent / env->def.group_size, key->reset, key->period);
}

static uint64_t race_stream(const HsimEnv *env, DrawKind kind, uint32_t agent,
                            const EpisodeKey *key)
{
    const uint32_t owner = env->def.same_starts ? agent / env->def.group_size : agent;
    return stream_of(env, kind, owner, key->reset, key->serial);
}

/* Draws each member of a struct of floats. */
static void draw_between(const FieldTable *table, const void *min, const void *max, uint64_t stream,
                         void *drawn)
{
    for (uint32_t i = 0; i < table->field_count; i++) {
        const Field *field = &table->fields[i];
        ASSERT(field->type == FIELD_FLOAT && field->count == 1);
        const double low = hsim_field_value(field->type, field_items(field, min).data);
        const double high = hsim_field_value(field->type, field_items(field, max).data);
        hsim_field_set(field->type, field_items(field, drawn).data,
                       low + (high - low) * (double)random_share(stream, i));
    }
}

HsimWorldDef hsim_env_world_def(const HsimEnv *env)
{
    const bool is_race = env->def.task == HSIM_TASK_RACE;
    HsimWorldDef def = hsim_world_def();
    def.max_bikes = env_world_size(env);
    def.tick_rate = env->def.tick_rate;
    def.max_events = env_counts_contacts(env) ? EVENTS_PER_BIKE * def.max_bikes : 0;
    def.wakes = def.bike_contacts = is_race;
    /* Lap weather follows the leader, who in a shared world is some other agent. */
    def.hold_sea_state = !is_race || env->def.draw_sea;
    def.simd = env->def.simd;
    return def;
}

uint32_t hsim_env_draw_track(const HsimEnv *env, uint32_t agent, const EpisodeKey *key)
{
    const HsimEnvDef *def = &env->def;
    const uint64_t groups = (def->agent_count - 1) / def->group_size + 1;
    const uint64_t in_turn = agent / def->group_size + groups * (key->reset - 1 + key->period);
    const uint64_t pick =
        def->tracks_in_order ? in_turn : group_stream(env, DRAW_TRACK, agent, key);
    return (uint32_t)(pick % def->track_count);
}

HsimWorld *hsim_env_draw_world(const HsimEnv *env, uint32_t agent, const EpisodeKey *key,
                               HsimWorldDef def, HsimError *error)
{
    def.track = env->def.tracks[hsim_env_draw_track(env, agent, key)];
    def.seed = group_stream(env, DRAW_WORLD_SEED, agent, key);
    def.start_tick = (uint64_t)key->first_step * env->def.ticks_per_step;
    HsimWorld *world = hsim_world_create(&def, error);
    if (world && env->def.draw_sea) {
        HsimSeaState sea;
        draw_between(&hsim_sea_state_fields, &env->def.min_sea, &env->def.max_sea,
                     group_stream(env, DRAW_SEA, agent, key), &sea);
        hsim_world_set_sea_state(world, &sea, 0.0f, NULL);
    }
    return world;
}

/* `entrant` counts the race's agents, and then its rivals. */
static HsimBikeDef draw_bike(const HsimEnv *env, uint64_t stream, uint32_t entrant)
{
    HsimBikeDef bike = env->def.bike;
    bike.tags |= HSIM_TAG_RACING;
    if (entrant >= env->def.agents_per_race) {
        bike.tags |= HSIM_TAG_AI;
        bike.ai_level = env->def.rival_level;
    }
    if (env->def.draw_stats)
        draw_between(&hsim_bike_stats_fields, &env->def.min_stats, &env->def.max_stats,
                     random_bits(stream, entrant), &bike.stats);
    return bike;
}

/* A Fisher-Yates shuffle, which writes the entrant in each place of the grid. */
static void draw_grid(uint64_t stream, uint32_t count, uint8_t *entrants)
{
    for (uint32_t place = 0; place < count; place++) {
        const uint64_t other = random_bits(stream, place) % (place + 1);
        entrants[place] = (uint8_t)place;
        entrants[place] = entrants[other];
        entrants[other] = (uint8_t)place;
    }
}

/* Returns whether the race starts somewhere other than the grid. */
static bool draw_entry(const HsimEnv *env, uint64_t stream, const HsimTrack *track,
                       HsimRaceEntry *entry)
{
    const HsimRandomStarts *most = &env->def.random_starts;
    const double length_m = hsim_env_laps(&env->def, track) * (double)track->info.lap_length;
    *entry = (HsimRaceEntry){
        .distance = length_m * (double)random_share(stream, 0),
        .offset = most->offset * (2.0f * random_share(stream, 1) - 1.0f),
        .heading = most->heading * (2.0f * random_share(stream, 2) - 1.0f),
        .speed = most->speed * random_share(stream, 3),
        .meter = most->meter * random_share(stream, 4),
    };
    return random_share(stream, 5) < most->share;
}

static void start_on_grid(const HsimEnv *env, HsimWorld *world, uint32_t first_slot)
{
    if (world->pool.live.count > env_race_size(env)) {
        hsim_rules_enter_on_grid(&world->race, first_slot);
        hsim_ai_reset(&world->race, world->state.drivers, first_slot);
        return;
    }
    HsimRaceDef race = hsim_race_def();
    race.laps = env->def.laps;
    race.countdown = 0.0f;
    race.time_limit = MAX_RACE_TIME_S; /* Longer than any step limit. */
    hsim_race_start(world, &race, NULL);
}

void hsim_env_draw_race(const HsimEnv *env, uint32_t agent, const EpisodeKey *key, HsimWorld *world,
                        uint32_t first_slot, HsimBikeId *bikes)
{
    const uint32_t count = env_race_size(env);
    uint8_t grid[HSIM_MAX_BIKES];
    draw_grid(race_stream(env, DRAW_GRID, agent, key), count, grid);
    const uint64_t stats = race_stream(env, DRAW_STATS, agent, key);
    for (uint32_t place = 0; place < count; place++) {
        const HsimBikeDef bike = draw_bike(env, stats, grid[place]);
        bikes[grid[place]] = hsim_world_put_bike(world, first_slot + place, &bike);
    }
    start_on_grid(env, world, first_slot);

    /* A field shares one entry, and each bike takes the first clear spot behind it. */
    HsimRaceEntry entry;
    if (draw_entry(env, race_stream(env, DRAW_START, agent, key), world->def.track, &entry))
        for (uint32_t place = 0; place < count; place++)
            hsim_race_enter(world, bikes[grid[place]], &entry, NULL);
}
