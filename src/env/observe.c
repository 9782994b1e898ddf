/* Writing the agents' observations. */
#include "env/env.h"
#include "env/kernels.h"

static void write_rows(const HsimEnv *env, const AgentBatch *batch, float *observations)
{
    const size_t width = env->info.observation_size;
    float packed[MAX_LANES * HSIM_OBSERVATION_FLOATS];
    hsim_bikes_observe(batch->world, batch->bikes, batch->count, env->def.observation_groups,
                       packed, NULL);
    for (uint32_t i = 0; i < batch->count; i++) {
        float *row = observations + batch->agents[i] * width;
        if (env->def.scale_observations)
            row_kernels(env->def.simd)->scale(row, packed + i * width, env->inverse_scales, width);
        else
            memcpy(row, packed + i * width, width * sizeof *row);
    }
}

void hsim_env_observe(const HsimEnv *env, const Partition *partition, uint32_t index,
                      uint32_t count, float *observations)
{
    const size_t width = env->info.observation_size;
    for (uint32_t i = index; i < index + count; i++)
        if (partition->agents[i].phase == AGENT_IDLE)
            memset(observations + (partition->first + i) * width, 0, width * sizeof *observations);
    BatchCursor cursor = {.partition = partition, .first = index, .end = index + count};
    for (AgentBatch batch; next_batch(&cursor, &batch);)
        write_rows(env, &batch, observations);
}
