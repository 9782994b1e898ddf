#include "race/scripted_bikes.h"

HsimTrackDef square_course(void)
{
    static const HsimGate GATES[] = {
        {{0.0f, 0.0f, 0.0f}, {0.0f, 0.0f, 0.0f, 1.0f}, 10.0f, 6.0f},
        {{0.0f, 0.0f, 100.0f}, {0.0f, 0.0f, 0.0f, 1.0f}, 10.0f, 6.0f},
        {{200.0f, 0.0f, 100.0f}, {0.0f, 1.0f, 0.0f, 0.0f}, 10.0f, 6.0f},
        {{200.0f, 0.0f, -100.0f}, {0.0f, 1.0f, 0.0f, 0.0f}, 10.0f, 6.0f},
    };
    static const HsimVec3 LINE[] = {{0.0f, 0.0f, -130.0f},
                                    {0.0f, 0.0f, 130.0f},
                                    {200.0f, 0.0f, 130.0f},
                                    {200.0f, 0.0f, -130.0f}};
    HsimTrackDef def = course_of(GATES, COUNT_OF(GATES));
    def.line = LINE;
    def.line_count = COUNT_OF(LINE);
    return def;
}

ScriptedBikes scripted_start(const HsimTrackDef *track, uint32_t bikes, const HsimRaceDef *race)
{
    ScriptedBikes scripted = {.track = make_track(track)};
    HsimWorldDef def = hsim_world_def();
    def.track = scripted.track;
    def.max_bikes = bikes;
    def.wakes = false;
    scripted.world = make_world(&def);
    const HsimBikeDef bike = hsim_bike_def(HSIM_BIKE_RACER);
    for (uint32_t i = 0; i < bikes; i++)
        scripted.bikes[i] = add_bike(scripted.world, &bike);
    HsimRaceDef at_once = hsim_race_def();
    at_once.countdown = 0.0f;
    assert_ok(hsim_race_start(scripted.world, race ? race : &at_once, NULL));
    return scripted;
}

void scripted_end(ScriptedBikes *scripted)
{
    hsim_world_destroy(scripted->world);
    hsim_track_destroy(scripted->track);
}

void scripted_put(const ScriptedBikes *scripted, uint32_t bike, HsimVec3 position,
                  HsimVec3 velocity)
{
    const HsimPose pose = {.position = position, .yaw = atan2_f(velocity.x, velocity.z)};
    assert_ok(hsim_bike_set_pose(scripted->world, scripted->bikes[bike], &pose, NULL));
    assert_ok(hsim_bike_set_velocity(scripted->world, scripted->bikes[bike], velocity, NULL));
}

void scripted_cross(const ScriptedBikes *scripted, uint32_t bike, uint32_t gate)
{
    const HsimGate *window = &hsim_track_info(scripted->track)->def.gates[gate];
    const float way = fabsf(window->rotation.w) > 0.5f ? 1.0f : -1.0f;
    const HsimVec3 before = {window->position.x, 1.2f, window->position.z - 0.25f * way};
    scripted_put(scripted, bike, before, (HsimVec3){0.0f, 0.0f, 30.0f * way});
    assert_ok(hsim_world_step(scripted->world, 1));
    const HsimVec3 aside = {before.x + 3.0f * (float)(bike + 1), 1.2f, before.z + 2.0f * way};
    scripted_put(scripted, bike, aside, (HsimVec3){0});
}
