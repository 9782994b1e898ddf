#include "race/puppets.h"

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

Puppets puppets_start(const HsimTrackDef *track, uint32_t bikes, const HsimRaceDef *race)
{
    Puppets puppets = {.track = make_track(track)};
    HsimWorldDef def = hsim_world_def();
    def.track = puppets.track;
    def.max_bikes = bikes;
    def.wakes = false;
    puppets.world = make_world(&def);
    const HsimBikeDef bike = hsim_bike_def(HSIM_BIKE_RACER);
    for (uint32_t i = 0; i < bikes; i++)
        puppets.bikes[i] = add_bike(puppets.world, &bike);
    HsimRaceDef at_once = hsim_race_def();
    at_once.countdown = 0.0f;
    assert_ok(hsim_race_start(puppets.world, race ? race : &at_once, NULL));
    return puppets;
}

void puppets_end(Puppets *puppets)
{
    hsim_world_destroy(puppets->world);
    hsim_track_destroy(puppets->track);
}

void puppet_put(const Puppets *puppets, uint32_t bike, HsimVec3 position, HsimVec3 velocity)
{
    const HsimPose pose = {.position = position, .yaw = atan2_f(velocity.x, velocity.z)};
    assert_ok(hsim_bike_set_pose(puppets->world, puppets->bikes[bike], &pose, NULL));
    assert_ok(hsim_bike_set_velocity(puppets->world, puppets->bikes[bike], velocity, NULL));
}

void puppet_cross(const Puppets *puppets, uint32_t bike, uint32_t gate)
{
    const HsimGate *window = &hsim_track_info(puppets->track)->def.gates[gate];
    const float way = fabsf(window->rotation.w) > 0.5f ? 1.0f : -1.0f;
    const HsimVec3 before = {window->position.x, 1.2f, window->position.z - 0.25f * way};
    puppet_put(puppets, bike, before, (HsimVec3){0.0f, 0.0f, 30.0f * way});
    assert_ok(hsim_world_step(puppets->world, 1));
    const HsimVec3 aside = {before.x + 3.0f * (float)(bike + 1), 1.2f, before.z + 2.0f * way};
    puppet_put(puppets, bike, aside, (HsimVec3){0});
}
