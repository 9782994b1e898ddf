/* Writing the agents' observations. */
#include "env/env.h"
#include "env/kernels.h"

/* The bikes that are observed in one call. Their rows stay in the first-level cache. */
#define BATCH_ROWS 16

typedef struct RowBatch {
    HsimBikeId bikes[BATCH_ROWS];
    float *rows[BATCH_ROWS];
    uint32_t count;
} RowBatch;

static void write_batch(const HsimEnv *env, const HsimWorld *world, const RowBatch *batch)
{
    const size_t width = env->info.observation_size;
    float packed[BATCH_ROWS * HSIM_OBSERVATION_FLOATS];
    hsim_bikes_observe(world, batch->bikes, batch->count, env->def.observation_groups, packed,
                       NULL);
    for (uint32_t i = 0; i < batch->count; i++) {
        if (env->def.scale_observations)
            row_kernels(env->def.simd)
                ->scale(batch->rows[i], packed + i * width, env->inverse_scales, width);
        else
            memcpy(batch->rows[i], packed + i * width, width * sizeof *packed);
    }
}

void hsim_env_observe(const HsimEnv *env, const Partition *partition, uint32_t index,
                      uint32_t count, float *observations)
{
    const size_t width = env->info.observation_size;
    const uint32_t end = index + count;
    float *rows = observations + partition->first * width;
    for (uint32_t i = index; i < end; i++)
        if (partition->agents[i].phase == AGENT_IDLE)
            memset(rows + i * width, 0, width * sizeof *rows);

    for (size_t w = 0; w < WORLDS_PER_PARTITION; w++) {
        const HsimWorld *world = partition->worlds[w].world;
        for (uint32_t i = index; world && i < end;) {
            RowBatch batch;
            for (batch.count = 0; i < end && batch.count < BATCH_ROWS; i++) {
                batch.bikes[batch.count] = partition->agents[i].bike;
                batch.rows[batch.count] = rows + i * width;
                batch.count += partition->agents[i].world == world;
            }
            if (batch.count > 0)
                write_batch(env, world, &batch);
        }
    }
}
