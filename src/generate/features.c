/* Places the gates, and then shares out the lap among the other features. */
#include "generate/plan.h"

#define MAX_GATE_SPACING_M 130.0f
#define KILOMETRE_M 1000.0f

enum {
    PLACEMENT_TRIES = 80
};

typedef struct FeatureRange {
    float low, high;
} FeatureRange;

/* Lengths are in metres. */
typedef struct FeatureRule {
    FeatureRange per_km; /* With `obstacles` at 0 and at 1. */
    float before, after; /* The part of the lap that it has to itself. */
    FeatureRange offset; /* To either side. */
    FeatureRange size;
    float gate_clearance; /* Along the line. */
    bool needs_straight;
} FeatureRule;

/* The kinds are placed in order, so those that need the most room come first. */
static const FeatureRule RULES[FEATURE_KIND_COUNT] = {
    /* clang-format off */
    /*                    per km      before after  offset    size          gate  straight */
    [FEATURE_RAMP] =    {{0,    2.8f}, 28,   52,   {0, 2},   {1.8f, 3},     30,   true},
    [FEATURE_SANDBAR] = {{0,    1.8f}, 28,   28,   {0, 8},   {24,   34},    0,    false},
    [FEATURE_PAD] =     {{2,    2},    8,    32,   {0, 4},   {1.3f, 1.7f},  0,    true},
    [FEATURE_ROCK] =    {{0,    5},    22,   16,   {4, 10},  {1.8f, 3.5f},  18,   false},
    [FEATURE_LOGS] =    {{0,    2},    16,   16,   {8, 10},  {12,   28},    0,    true},
    [FEATURE_RIDGE] =   {{0,    1},    10,   25,   {0, 0},   {0.6f, 1},     0,    true},
    [FEATURE_BRIDGE] =  {{0.5f, 0.5f}, 8,    8,    {0, 0},   {10,   13},    18,   true},
    [FEATURE_PICKUPS] = {{3,    3},    5,    5,    {0, 0},   {4,    5},     0,    false},
    /* clang-format on */
};

static void add_feature(TrackPlan *plan, Feature feature)
{
    if (plan->feature_count < MAX_FEATURES)
        plan->features[plan->feature_count++] = feature;
}

/* Adds evenly spaced gates from `from` up to `to`, but none at `to`. */
static void add_gates(TrackPlan *plan, float from, float to)
{
    const uint32_t count = (uint32_t)((to - from) / MAX_GATE_SPACING_M) + 1;
    for (uint32_t i = 0; i < count; i++)
        add_feature(plan, (Feature){.kind = FEATURE_GATE,
                                    .distance = lerp_f(from, to, (float)i / (float)count),
                                    .size = plan->lane_half_width});
}

/* A gate at each apex keeps a bike from cutting the bend. */
static void place_gates(TrackPlan *plan)
{
    float previous = 0.0f;
    for (uint32_t i = 0; i < plan->line.bend_count; i++) {
        const float apex = bend_apex(&plan->line.bends[i]);
        add_gates(plan, previous, apex);
        previous = apex;
    }
    add_gates(plan, previous, plan->line.length);
}

static bool fits(const TrackPlan *plan, FeatureKind kind, float distance)
{
    const FeatureRule *rule = &RULES[kind];
    const float from = distance - rule->before, to = distance + rule->after;
    if (from < 0.0f || to > plan->line.length - GRID_STRAIGHT_M)
        return false;
    for (uint32_t i = 0; rule->needs_straight && i < plan->line.bend_count; i++)
        if (from < bend_end(&plan->line.bends[i]) && plan->line.bends[i].start < to)
            return false;
    for (uint32_t i = 0; i < plan->feature_count; i++) {
        const Feature *other = &plan->features[i];
        if (other->kind == FEATURE_GATE ? fabsf(other->distance - distance) < rule->gate_clearance
                                        : from < other->distance + RULES[other->kind].after &&
                                              other->distance - RULES[other->kind].before < to)
            return false;
    }
    return true;
}

/* A feature that finds no room is left out. */
static void place_feature(TrackPlan *plan, FeatureKind kind, Draws *draws)
{
    const FeatureRule *rule = &RULES[kind];
    Feature feature = {.kind = kind, .size = draw_between(draws, rule->size.low, rule->size.high)};
    feature.offset = draw_between(draws, rule->offset.low, rule->offset.high);
    feature.offset *= draw_sign(draws);
    for (uint32_t i = 0; i < PLACEMENT_TRIES; i++) {
        feature.distance = draw_between(draws, 0.0f, plan->line.length);
        if (fits(plan, kind, feature.distance)) {
            add_feature(plan, feature);
            return;
        }
    }
}

void hsim_plan_features(TrackPlan *plan, Draws draws)
{
    plan->lane_half_width =
        round_f(lerp_f(15.0f, 10.0f, plan->def.bends) + draw_between(&draws, -1.0f, 1.0f));
    place_gates(plan);
    for (FeatureKind kind = FEATURE_GATE + 1; kind < FEATURE_KIND_COUNT; kind++) {
        const float per_km =
            lerp_f(RULES[kind].per_km.low, RULES[kind].per_km.high, plan->def.obstacles);
        for (uint32_t left = draw_count(&draws, per_km * plan->line.length / KILOMETRE_M); left > 0;
             left--)
            place_feature(plan, kind, &draws);
    }
}
