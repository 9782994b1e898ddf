/* Draws the sea of a generated track. */
#include "generate/plan.h"

#define ROUGHEST_BEAUFORT 7.0f
#define BEAUFORT_SPREAD 1.0f
#define SWELL_SET_CHANCE 0.4f

/* From the gentlest to the roughest. */
static const char *const PRESETS[] = {"lagoon-chop", "mixed-sea", "open-swell", "storm-cross"};

void hsim_plan_sea(TrackPlan *plan, Draws draws)
{
    SeaPlan *sea = &plan->sea;
    const float roughness = plan->def.sea;
    sea->beaufort = max_f(ROUGHEST_BEAUFORT * roughness +
                              draw_between(&draws, -BEAUFORT_SPREAD, BEAUFORT_SPREAD),
                          0.0f);
    sea->bearing_deg = draw_between(&draws, -180.0f, 180.0f);
    /* A calm sea is one of the first two kinds, and a rough one may be any. */
    const uint32_t kinds = (uint32_t)lerp_f(2.0f, (float)COUNT_OF(PRESETS) + 0.9f, roughness);
    sea->preset = PRESETS[draw_index(&draws, kinds)];
    sea->spectrum_seed = draw_index(&draws, UINT16_MAX);
    sea->set_period = draw_between(&draws, 30.0f, 70.0f);
    if (draw_chance(&draws, SWELL_SET_CHANCE))
        sea->set_depth = draw_between(&draws, 0.2f, 0.4f);
}
