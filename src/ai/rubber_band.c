/* The rubber band: drivers hurry when they are behind the field and ease off when ahead of it. */
#include "ai/kernels.h"

/* The band is at full stretch this far from the middle of the field. */
#define BAND_LENGTH_M 60.0f

void hsim_ai_apply_rubber_band(const RaceContext *context, Driver *drivers)
{
    const SlotList *live = &context->pool->live;
    double distances[HSIM_MAX_BIKES];
    hsim_rules_distances(context, distances);
    double first = -(double)FLT_MAX, last = (double)FLT_MAX;
    for (uint32_t i = 0; i < live->count; i++) {
        const bool entered = racer_is_entered(&context->racers[live->slots[i]]);
        first = entered && distances[i] > first ? distances[i] : first;
        last = entered && distances[i] < last ? distances[i] : last;
    }
    for (uint32_t i = 0; i < live->count; i++) {
        const float behind = (float)(0.5 * (first + last) - distances[i]) / BAND_LENGTH_M;
        const bool riding = racer_is_riding(&context->racers[live->slots[i]]);
        drivers[live->slots[i]].urgency = riding ? clamp_f(behind, -1.0f, 1.0f) : 0.0f;
    }
}
