/* Gathers the bikes that the AI drives into batches for its kernel. */
#include "ai/kernels.h"

Intent hsim_ai_suggest(const RaceContext *context, const Driver *drivers, uint32_t slot,
                       HsimAiLevel level)
{
    ASSERT(context->pool->bikes[slot].id != 0 && level < HSIM_AI_LEVEL_COUNT);
    Intent intent;
    driver_kernels(HSIM_SIMD_SCALAR)
        ->drive(context, drivers, &(DriverBatch){{slot}, 1}, &level, &intent);
    return intent;
}

static void drive_batch(const RaceContext *context, const Driver *drivers, const DriverBatch *batch)
{
    Bike *bikes = context->pool->bikes;
    HsimAiLevel levels[MAX_LANES];
    Intent intents[MAX_LANES];
    for (uint32_t i = 0; i < batch->count; i++)
        levels[i] = bikes[batch->slots[i]].ai_level;
    driver_kernels(simd_for_count(context->surface->simd, batch->count))
        ->drive(context, drivers, batch, levels, intents);
    for (uint32_t i = 0; i < batch->count; i++)
        bikes[batch->slots[i]].intent = intents[i];
}

void hsim_ai_drive(const RaceContext *context, const Driver *drivers)
{
    const BikePool *pool = context->pool;
    for (uint32_t i = 0; i < pool->live.count;) {
        DriverBatch batch;
        for (batch.count = 0; i < pool->live.count && batch.count < MAX_LANES; i++)
            if (pool_bike(pool, i)->tags & HSIM_TAG_AI)
                batch.slots[batch.count++] = pool->live.slots[i];
        if (batch.count > 0)
            drive_batch(context, drivers, &batch);
    }
}
