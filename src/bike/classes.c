#include "base/float_mode.h"
#include "bike/bike.h"

/* A stat that a class leaves out, or at 0, has the default of its field. */
static const struct {
    const char *name;
    HsimBikeStats overrides;
    bool drifts_inward; /* In King Tide. */
} CLASSES[HSIM_BIKE_CLASS_COUNT] = {
    [HSIM_BIKE_RACER] = {.name = "racer"},
    [HSIM_BIKE_CRUISER] = {"cruiser", .overrides = {.mass = 190,
                                                    .hover_spring = 30,
                                                    .hover_damper = 9,
                                                    .acceleration = 17,
                                                    .top_speed = 32,
                                                    .turn_torque = 3.6f,
                                                    .lateral_drag = 7,
                                                    .surface_follow = 0.70f,
                                                    .boost = 1.7f}},
    [HSIM_BIKE_STUNT] = {"stunt",
                         {.mass = 128,
                          .hover_spring = 31,
                          .hover_damper = 6.5f,
                          .acceleration = 21,
                          .top_speed = 27,
                          .turn_torque = 5.3f,
                          .lateral_drag = 9,
                          .surface_follow = 0.98f},
                         .drifts_inward = true},
    [HSIM_BIKE_SCOUT] = {"scout", .overrides = {.mass = 210,
                                                .hover_height = 0.9f,
                                                .hover_spring = 24,
                                                .hover_damper = 10,
                                                .acceleration = 17,
                                                .top_speed = 30,
                                                .turn_torque = 3.5f,
                                                .lateral_drag = 6,
                                                .surface_follow = 0.66f}},
    [HSIM_BIKE_SPARROW] = {"sparrow",
                           {.mass = 115,
                            .hover_height = 1.35f,
                            .hover_spring = 37,
                            .hover_damper = 6,
                            .acceleration = 23,
                            .top_speed = 26,
                            .turn_torque = 4.7f,
                            .lateral_drag = 9,
                            .surface_follow = 1.05f},
                           .drifts_inward = true},
};

const char *hsim_bike_class_name(HsimBikeClass bike_class)
{
    return (size_t)bike_class < COUNT_OF(CLASSES) ? CLASSES[bike_class].name : NULL;
}

uint32_t hsim_bike_class_moves(HsimBikeClass bike_class)
{
    if ((size_t)bike_class >= COUNT_OF(CLASSES))
        return 0;
    return HSIM_MOVE_TRICKS | HSIM_MOVE_TUCK | HSIM_MOVE_KICK |
           (CLASSES[bike_class].drifts_inward ? HSIM_MOVE_INWARD : 0);
}

const char *hsim_move_name(uint32_t move)
{
    static const char *const NAMES[] = {[HSIM_MOVE_TRICKS] = "tricks",
                                        [HSIM_MOVE_TUCK] = "tuck",
                                        [HSIM_MOVE_KICK] = "kick",
                                        [HSIM_MOVE_INWARD] = "inward"};
    return move < COUNT_OF(NAMES) ? NAMES[move] : NULL;
}

const char *hsim_ai_level_name(HsimAiLevel level)
{
    static const char *const NAMES[HSIM_AI_LEVEL_COUNT] = {"casual", "standard", "hard"};
    return (size_t)level < COUNT_OF(NAMES) ? NAMES[level] : NULL;
}

static void override_stats(HsimBikeStats *stats, const HsimBikeStats *overrides)
{
    for (uint32_t i = 0; i < hsim_bike_stats_fields.field_count; i++) {
        const Field *field = &hsim_bike_stats_fields.fields[i];
        const uint8_t *value = (const uint8_t *)overrides + field->offset;
        if (hsim_field_value(field->type, value) != 0.0)
            memcpy((uint8_t *)stats + field->offset, value, field_item_size(field));
    }
}

HsimBikeDef hsim_bike_def(HsimBikeClass bike_class)
{
    const FloatMode host = float_mode_enter();
    HsimBikeDef def = {0};
    hsim_fields_set_defaults(&hsim_bike_def_fields, &def);
    if ((size_t)bike_class < COUNT_OF(CLASSES))
        override_stats(&def.stats, &CLASSES[bike_class].overrides);
    else
        def.stats = (HsimBikeStats){0};
    def.pose.position.y = def.stats.hover_height;
    float_mode_leave(host);
    return def;
}
