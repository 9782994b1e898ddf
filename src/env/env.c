/* An env's life: dividing its agents, laying out their memory, and reading it. */
#include "env/env.h"

#include "base/error.h"
#include "base/float_mode.h"
#include "base/hash.h"
#include "base/memory.h"
#include "math/random.h"

static uint32_t divide_up(uint32_t count, uint32_t size)
{
    return (count + size - 1) / size;
}

/* A partition never spans two groups. */
static uint32_t partition_index(const HsimEnv *env, uint32_t agent)
{
    const uint32_t group_size = env->def.group_size;
    ASSERT(group_size > 0 && env->partition_size > 0);
    return agent / group_size * divide_up(group_size, env->partition_size) +
           agent % group_size / env->partition_size;
}

Partition *hsim_env_partition_of(const HsimEnv *env, uint32_t agent)
{
    return env_partition(env, partition_index(env, agent));
}

static void derive_sizes(HsimEnv *env)
{
    const HsimEnvDef *def = &env->def;
    env->shares_worlds = def->task == HSIM_TASK_TIME_TRIAL && def->group_size > 1;
    const size_t sharing = min_size(min_size(def->group_size, def->agent_count), MAX_SHARED_AGENTS);
    env->partition_size = env->shares_worlds ? (uint32_t)sharing : def->agents_per_race;

    HsimObservationColumn columns[HSIM_OBSERVATION_FLOATS];
    env->info = (HsimEnvInfo){
        .agent_count = def->agent_count,
        .action_size = HSIM_ACTION_TRICK + (def->bike.moves & HSIM_MOVE_TRICKS ? 1 : 0),
        .observation_size =
            hsim_observation_columns(def->observation_groups, columns, COUNT_OF(columns)),
        .group_size = def->group_size,
        .step_limit = def->step_limit,
        .max_shards = partition_index(env, def->agent_count - 1) + 1,
    };
    for (uint32_t i = 0; i < env->info.observation_size; i++)
        env->inverse_scales[i] = 1.0f / columns[i].scale;
}

/* The bytes that a world on any of the tracks takes, or 0 if one cannot be made. */
static size_t measure_worlds(const HsimEnv *env, HsimError *error)
{
    size_t most = 0;
    for (uint32_t i = 0; i < env->def.track_count; i++) {
        RegionSizer sizer = {.host = env->def.allocator};
        HsimWorldDef def = hsim_env_world_def(env);
        def.track = env->def.tracks[i];
        def.allocator = hsim_region_sizer(&sizer);
        HsimWorld *world = hsim_world_create(&def, error);
        if (!world)
            return 0;
        hsim_world_destroy(world);
        most = sizer.size > most ? sizer.size : most;
    }
    return most;
}

/* A partition's memory holds these, in order. */
typedef struct PartitionLayout {
    size_t head_bytes; /* The partition and its agents. */
    size_t world_bytes, world_count;
    size_t log_bytes; /* Of each of an agent's two logs. */
} PartitionLayout;

static void lay_out_partition(Partition *partition, const PartitionLayout *layout)
{
    uint8_t *next = (uint8_t *)partition + layout->head_bytes;
    for (size_t i = 0; i < layout->world_count; i++, next += layout->world_bytes)
        partition->worlds[i].region = (Region){.bytes = next, .size = layout->world_bytes};
    for (uint32_t i = 0; i < partition->count && layout->log_bytes > 0; i++) {
        partition->agents[i].log.intents = (HsimPackedIntent *)next;
        partition->agents[i].last_log.intents = (HsimPackedIntent *)(next + layout->log_bytes);
        next += 2 * layout->log_bytes;
    }
}

static bool allocate_partitions(HsimEnv *env, HsimError *error)
{
    const PartitionLayout layout = {
        .head_bytes = round_up_to_line(sizeof(Partition) + env->partition_size * sizeof(Agent)),
        .world_bytes = measure_worlds(env, error),
        .world_count = env->shares_worlds ? WORLDS_PER_PARTITION : 1,
        .log_bytes = env->def.keep_actions ? env->def.step_limit * sizeof(HsimPackedIntent) : 0,
    };
    if (layout.world_bytes == 0)
        return false;
    /* The spare line lets the first partition be aligned. */
    env->partition_bytes =
        round_up_to_line(layout.head_bytes + layout.world_count * layout.world_bytes +
                         2 * layout.log_bytes * env->partition_size) +
        CACHE_LINE_BYTES;
    env->memory =
        hsim_allocate(&env->def.allocator, env->info.max_shards, env->partition_bytes, error);
    if (!env->memory)
        return false;
    env->partitions = align_up(env->memory, CACHE_LINE_BYTES);

    for (uint32_t agent = 0; agent < env->def.agent_count; agent++) {
        Partition *partition = hsim_env_partition_of(env, agent);
        if (partition->count++ == 0)
            partition->first = agent;
    }
    for (uint32_t i = 0; i < env->info.max_shards; i++)
        lay_out_partition(env_partition(env, i), &layout);
    return true;
}

static HsimEnv *create(const HsimEnvDef *def, HsimError *error)
{
    if (hsim_env_check_def(def, error) != HSIM_OK)
        return NULL;
    HsimEnv *env = hsim_allocate(&def->allocator, 1, sizeof *env, error);
    if (!env)
        return NULL;
    env->def = *def;
    hsim_env_resolve_def(&env->def);
    derive_sizes(env);
    env->def.tracks = (const HsimTrack *const *)hsim_duplicate(
        &def->allocator, (const void *)def->tracks, def->track_count, sizeof(void *), error);
    if (env->def.tracks && allocate_partitions(env, error))
        return env;
    hsim_env_destroy(env);
    return NULL;
}

HsimEnv *hsim_env_create(const HsimEnvDef *def, HsimError *error)
{
    const FloatMode host = float_mode_enter();
    HsimEnv *env = create(def, error);
    float_mode_leave(host);
    return env;
}

/* The worlds own nothing outside their regions. */
void hsim_env_destroy(HsimEnv *env)
{
    if (!env)
        return;
    const HsimAllocator allocator = env->def.allocator;
    hsim_release(&allocator, env->memory);
    hsim_release(&allocator, (const void *)env->def.tracks);
    hsim_release(&allocator, env);
}

const HsimEnvInfo *hsim_env_info(const HsimEnv *env)
{
    return env ? &env->info : NULL;
}

HsimStatus hsim_env_seed(HsimEnv *env, uint64_t seed)
{
    if (!env)
        return HSIM_ERROR_BAD_ARGUMENT;
    env->def.seed = seed;
    env->resets = env->steps = 0;
    for (uint32_t i = 0; i < env->info.max_shards; i++) {
        Partition *partition = env_partition(env, i);
        partition->steps = 0;
        for (size_t w = 0; w < WORLDS_PER_PARTITION; w++)
            partition->worlds[w].world = NULL;
        for (Agent *agent = partition->agents; agent < partition->agents + partition->count;
             agent++)
            *agent = (Agent){.log.intents = agent->log.intents,
                             .last_log.intents = agent->last_log.intents};
    }
    return HSIM_OK;
}

HsimStatus hsim_env_check_ready(const HsimEnv *env, bool must_be_reset, HsimError *error)
{
    if (!env)
        return fail_on_null(error, "env");
    if (must_be_reset && env->resets == 0)
        return hsim_fail(error, HSIM_ERROR_BAD_ARGUMENT,
                         "env: wanted one that has been reset, found a new or newly seeded one; "
                         "call hsim_env_reset() first");
    for (uint32_t i = 0; i < env->info.max_shards; i++)
        if (env_partition(env, i)->steps != env->steps)
            return hsim_fail(error, HSIM_ERROR_BAD_ARGUMENT,
                             "env: wanted one between steps, found a shard that has yet to step; "
                             "call hsim_env_step_shard() for each shard");
    return HSIM_OK;
}

const HsimWorld *hsim_env_world(const HsimEnv *env, uint32_t agent, HsimBikeId *bike)
{
    if (bike)
        *bike = 0;
    if (!env || agent >= env->def.agent_count)
        return NULL;
    const Partition *partition = hsim_env_partition_of(env, agent);
    const Agent *found = &partition->agents[agent - partition->first];
    if (bike)
        *bike = found->bike;
    return found->world;
}

uint64_t hsim_env_hash(const HsimEnv *env)
{
    uint64_t hash = 0;
    for (uint32_t i = 0; env && i < env->info.max_shards; i++) {
        const Partition *partition = env_partition(env, i);
        for (size_t w = 0; w < WORLDS_PER_PARTITION; w++)
            hash = random_bits(hash, hsim_world_hash(partition->worlds[w].world));
        for (uint32_t a = 0; a < partition->count; a++)
            hash =
                random_bits(hash, hash_bytes(&partition->agents[a].episode, sizeof(HsimEpisode)));
    }
    return hash;
}
