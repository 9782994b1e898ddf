/* Resetting and stepping, and filling the caller's arrays. */
#include <inttypes.h>

#include "base/error.h"
#include "base/float_mode.h"
#include "env/env.h"

static void write_outcome(const HsimEnvArrays *arrays, uint32_t row, const Agent *agent, bool ended)
{
    if (arrays->terminated)
        arrays->terminated[row] = ended && agent->episode.finished;
    if (arrays->truncated)
        arrays->truncated[row] = ended && !agent->episode.finished;
}

static void write_active(const HsimEnvArrays *arrays, uint32_t row, const Agent *agent)
{
    if (arrays->active)
        arrays->active[row] = agent->phase == AGENT_RIDING;
}

/* Reports the episode that the race at `index` has ended, whose last observations are written. */
static void write_results(const HsimEnv *env, const Partition *partition, uint32_t index)
{
    const HsimEnvArrays *arrays = &env->arrays;
    const size_t row = partition->first + index, width = env->info.observation_size;
    const uint32_t count = env->def.agents_per_race;
    if (arrays->final_observations)
        memmove(arrays->final_observations + row * width, arrays->observations + row * width,
                count * width * sizeof(float));
    for (uint32_t i = 0; i < count && arrays->episodes; i++)
        arrays->episodes[row + i] = partition->agents[index + i].episode;
}

/* Ends and begins the episodes of the race at `index`, as the mode of autoreset says. */
static void settle_race(const HsimEnv *env, Partition *partition, uint32_t index)
{
    const HsimEnvArrays *arrays = &env->arrays;
    const HsimAutoreset mode = env->def.autoreset;
    const Agent *agents = &partition->agents[index];
    const uint32_t row = partition->first + index, count = env->def.agents_per_race;
    const bool idle = agents[0].phase == AGENT_IDLE;
    const bool ends = !idle && hsim_episode_is_over(env, partition, index);
    if (ends) {
        hsim_episode_end(env, partition, index, false);
        write_results(env, partition, index);
    }
    for (uint32_t i = 0; i < count; i++) {
        arrays->rewards[row + i] = (float)agents[i].reward;
        write_outcome(arrays, row + i, &agents[i],
                      ends || (idle && mode == HSIM_AUTORESET_DISABLED));
    }
    if (mode == HSIM_AUTORESET_SAME_STEP ? ends : idle && mode == HSIM_AUTORESET_NEXT_STEP) {
        hsim_episode_begin(env, partition, index);
        hsim_env_observe(env, partition, index, count, arrays->observations);
    }
    for (uint32_t i = 0; i < count; i++)
        write_active(arrays, row + i, &agents[i]);
}

static void step_partition(const HsimEnv *env, Partition *partition)
{
    hsim_env_apply_actions(env, partition, env->arrays.actions);
    hsim_episodes_advance(env, partition);
    hsim_env_observe(env, partition, 0, partition->count, env->arrays.observations);
    for (uint32_t index = 0; index < partition->count; index += env->def.agents_per_race)
        settle_race(env, partition, index);
}

static HsimStatus check_arrays(const HsimEnvArrays *arrays, bool for_step, HsimError *error)
{
    if (!arrays || !arrays->observations)
        return fail_on_null(error, arrays ? "arrays.observations" : "arrays");
    if (for_step && !arrays->rewards)
        return fail_on_null(error, "arrays.rewards");
    if (for_step && !(arrays->terminated && arrays->truncated))
        return fail_on_null(error, arrays->terminated ? "arrays.truncated" : "arrays.terminated");
    for (size_t i = 0; i < COUNT_OF(arrays->reserved); i++)
        if (arrays->reserved[i])
            return hsim_fail(error, HSIM_ERROR_BAD_ARGUMENT,
                             "arrays.reserved[%zu]: wanted NULL, found a pointer", i);
    return HSIM_OK;
}

HsimStatus hsim_env_begin_step(HsimEnv *env, const HsimEnvArrays *arrays, HsimError *error)
{
    const FloatMode host = float_mode_enter();
    HsimStatus status = hsim_env_check_ready(env, true, error);
    if (status == HSIM_OK)
        status = check_arrays(arrays, true, error);
    if (status == HSIM_OK)
        status = hsim_env_check_actions(env, arrays->actions, error);
    if (status == HSIM_OK) {
        env->arrays = *arrays;
        env->steps++;
    }
    float_mode_leave(host);
    return status;
}

HsimStatus hsim_env_step_shard(HsimEnv *env, uint32_t shard, uint32_t shard_count)
{
    if (!env || shard >= shard_count)
        return HSIM_ERROR_BAD_ARGUMENT;
    const uint64_t partitions = env->info.max_shards;
    const uint32_t first = (uint32_t)(partitions * shard / shard_count);
    const uint32_t end = (uint32_t)(partitions * (shard + 1) / shard_count);
    for (uint32_t i = first; i < end; i++)
        if (env_partition(env, i)->steps == env->steps)
            return HSIM_ERROR_BAD_ARGUMENT;
    const FloatMode host = float_mode_enter();
    for (uint32_t i = first; i < end; i++)
        step_partition(env, env_partition(env, i));
    float_mode_leave(host);
    return HSIM_OK;
}

HsimStatus hsim_env_step(HsimEnv *env, const HsimEnvArrays *arrays, HsimError *error)
{
    const HsimStatus status = hsim_env_begin_step(env, arrays, error);
    return status == HSIM_OK ? hsim_env_step_shard(env, 0, 1) : status;
}

/* A mask comes from other languages too, where any byte but 0 may stand for true. */
static bool is_named(const bool *mask, uint32_t agent)
{
    return !mask || ((const uint8_t *)mask)[agent] != 0;
}

static HsimStatus check_mask(const HsimEnv *env, const bool *mask, HsimError *error)
{
    for (uint32_t agent = 0; mask && agent < env->def.agent_count; agent++) {
        const uint32_t first = agent - agent % env->def.agents_per_race;
        if (env->resets == 0 && !is_named(mask, agent))
            return hsim_fail(error, HSIM_ERROR_BAD_ARGUMENT,
                             "mask[%" PRIu32 "]: wanted true on the first reset, found false",
                             agent);
        if (is_named(mask, agent) != is_named(mask, first))
            return hsim_fail(error, HSIM_ERROR_BAD_ARGUMENT,
                             "mask[%" PRIu32 "]: wanted the same as mask[%" PRIu32
                             "], which is in the same race, found the opposite",
                             agent, first);
    }
    return HSIM_OK;
}

static void reset_partition(const HsimEnv *env, Partition *partition, const bool *mask,
                            const HsimEnvArrays *arrays)
{
    const uint32_t count = env->def.agents_per_race;
    for (uint32_t index = 0; index < partition->count; index += count)
        if (is_named(mask, partition->first + index))
            hsim_episode_end(env, partition, index, true);
    partition->steps = env->steps;
    for (uint32_t i = 0; i < partition->count && !mask; i++)
        partition->agents[i].next_serial = 0;

    for (uint32_t index = 0; index < partition->count; index += count) {
        if (!is_named(mask, partition->first + index))
            continue;
        hsim_episode_begin(env, partition, index);
        hsim_env_observe(env, partition, index, count, arrays->observations);
        for (uint32_t i = index; i < index + count; i++) {
            if (arrays->rewards)
                arrays->rewards[partition->first + i] = 0.0f;
            write_outcome(arrays, partition->first + i, &partition->agents[i], false);
            write_active(arrays, partition->first + i, &partition->agents[i]);
        }
    }
}

HsimStatus hsim_env_reset(HsimEnv *env, const bool *mask, const HsimEnvArrays *arrays,
                          HsimError *error)
{
    HsimStatus status = hsim_env_check_ready(env, false, error);
    if (status == HSIM_OK)
        status = check_arrays(arrays, false, error);
    if (status == HSIM_OK)
        status = check_mask(env, mask, error);
    if (status != HSIM_OK)
        return status;
    if (!mask || env->resets == 0) {
        env->resets++;
        env->steps = 0;
    }
    const FloatMode host = float_mode_enter();
    for (uint32_t i = 0; i < env->info.max_shards; i++)
        reset_partition(env, env_partition(env, i), mask, arrays);
    float_mode_leave(host);
    return HSIM_OK;
}
