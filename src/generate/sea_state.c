/* Draws the sea of a generated track. */
#include "generate/plan.h"

#define ROUGHEST_BEAUFORT 7.0f
#define BEAUFORT_SPREAD 1.0f
#define SWELL_SET_CHANCE 0.4f

typedef struct SeaKind {
    const char *preset;
    /* Short waves throw a bike harder than long ones, so a sea of them gets less wind. */
    float wind_share;
} SeaKind;

static const SeaKind KINDS[] = {
    {"lagoon-chop", 0.5f}, {"mixed-sea", 0.9f}, {"open-swell", 1.1f}, {"storm-cross", 0.9f}};

void hsim_plan_sea(TrackPlan *plan, Draws draws)
{
    SeaPlan *sea = &plan->sea;
    const SeaKind *kind = &KINDS[draw_index(&draws, COUNT_OF(KINDS))];
    const float wind =
        ROUGHEST_BEAUFORT * plan->def.sea + draw_between(&draws, -BEAUFORT_SPREAD, BEAUFORT_SPREAD);
    sea->preset = kind->preset;
    sea->beaufort = max_f(kind->wind_share * wind, 0.0f);
    sea->bearing_deg = draw_between(&draws, -180.0f, 180.0f);
    sea->spectrum_seed = draw_index(&draws, UINT16_MAX);
    sea->set_period = draw_between(&draws, 30.0f, 70.0f);
    if (draw_chance(&draws, SWELL_SET_CHANCE))
        sea->set_depth = draw_between(&draws, 0.2f, 0.4f);
}
