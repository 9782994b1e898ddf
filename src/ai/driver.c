/* Handing bikes to the AI's kernel. */
#include "ai/driver.h"

Intent hsim_ai_suggest(const RaceContext *context, uint32_t slot, HsimAiLevel level)
{
    Intent intent;
    driver_kernels(HSIM_SIMD_SCALAR)->drive(context, &(Crew){{slot}, 1}, &level, &intent);
    return intent;
}

static void drive_crew(const RaceContext *context, const Crew *crew)
{
    Bike *bikes = context->pool->bikes;
    HsimAiLevel levels[MAX_LANES];
    Intent intents[MAX_LANES];
    for (uint32_t i = 0; i < crew->count; i++)
        levels[i] = bikes[crew->slots[i]].ai_level;
    driver_kernels(simd_for_count(context->surface->simd, crew->count))
        ->drive(context, crew, levels, intents);
    for (uint32_t i = 0; i < crew->count; i++)
        bikes[crew->slots[i]].intent = intents[i];
}

void hsim_ai_drive(const RaceContext *context)
{
    const BikePool *pool = context->pool;
    for (uint32_t i = 0; i < pool->live.count;) {
        Crew crew;
        for (crew.count = 0; i < pool->live.count && crew.count < MAX_LANES; i++)
            if (pool_bike(pool, i)->tags & HSIM_TAG_AI)
                crew.slots[crew.count++] = pool->live.slots[i];
        if (crew.count > 0)
            drive_crew(context, &crew);
    }
}
