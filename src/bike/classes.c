#include "bike/bike.h"

static const struct {
    const char *name;
    HsimBikeStats stats;
} CLASSES[HSIM_BIKE_CLASS_COUNT] = {
    /* Mass, hover height, spring, damper, acceleration, top speed, turn, drag, follow, boost. */
    [HSIM_BIKE_RACER] = {"racer", {150, 1.2f, 34, 8.5f, 19, 28, 4.0f, 8, 0.85f, 1.6f}},
    [HSIM_BIKE_CRUISER] = {"cruiser", {190, 1.2f, 30, 9, 17, 32, 3.6f, 7, 0.70f, 1.7f}},
    [HSIM_BIKE_STUNT] = {"stunt", {128, 1.2f, 31, 6.5f, 21, 27, 5.3f, 9, 0.98f, 1.6f}},
    [HSIM_BIKE_SCOUT] = {"scout", {210, 0.9f, 24, 10, 17, 30, 3.5f, 6, 0.66f, 1.6f}},
    [HSIM_BIKE_SPARROW] = {"sparrow", {115, 1.35f, 37, 6, 23, 26, 4.7f, 9, 1.05f, 1.6f}},
};

const char *hsim_bike_class_name(HsimBikeClass bike_class)
{
    return (size_t)bike_class < COUNT_OF(CLASSES) ? CLASSES[bike_class].name : NULL;
}

const char *hsim_ai_level_name(HsimAiLevel level)
{
    static const char *const NAMES[HSIM_AI_LEVEL_COUNT] = {"casual", "standard", "hard"};
    return (size_t)level < COUNT_OF(NAMES) ? NAMES[level] : NULL;
}

HsimBikeDef hsim_bike_def(HsimBikeClass bike_class)
{
    HsimBikeDef def = {
        .footprint = hsim_footprint(), .tags = HSIM_TAG_RACING, .ai_level = HSIM_AI_STANDARD};
    if ((size_t)bike_class < COUNT_OF(CLASSES))
        def.stats = CLASSES[bike_class].stats;
    def.pose.position.y = def.stats.hover_height;
    return def;
}
