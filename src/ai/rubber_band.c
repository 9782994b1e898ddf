/* The rubber band: drivers hurry when they are behind the field and ease off when ahead of it. */
#include "ai/kernels.h"

/* The band is at full stretch this far from the middle of the field. */
#define BAND_LENGTH_M 60.0f

void hsim_ai_apply_rubber_band(const RaceContext *context)
{
    const Race *race = context->race;
    if (!race->rubber_band || race->phase != HSIM_RACE_RUNNING ||
        race->ticks <= race->countdown_ticks ||
        race->ticks % (context->pool->tick_rate / PLANS_PER_S) != 0)
        return;
    const SlotList *live = &context->pool->live;
    double distances[HSIM_MAX_BIKES];
    hsim_rules_distances(context, distances);
    double first = -DBL_MAX, last = DBL_MAX;
    for (uint32_t i = 0; i < live->count; i++) {
        const bool entered = racer_is_entered(&context->racers[live->slots[i]]);
        first = entered && distances[i] > first ? distances[i] : first;
        last = entered && distances[i] < last ? distances[i] : last;
    }
    for (uint32_t i = 0; i < live->count; i++) {
        Racer *racer = &context->racers[live->slots[i]];
        if (racer->entry == ENTRY_RIDING)
            racer->driver.urgency =
                clamp_f((float)(0.5 * (first + last) - distances[i]) / BAND_LENGTH_M, -1.0f, 1.0f);
    }
}
