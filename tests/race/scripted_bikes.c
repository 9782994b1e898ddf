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

ScriptedBikes scripted_race(HsimTrack *track, uint32_t bikes, const HsimRaceDef *race,
                            uint32_t tick_rate)
{
    ScriptedBikes scripted = {.track = track, .count = bikes};
    HsimWorldDef def = hsim_world_def();
    def.track = scripted.track;
    def.max_bikes = bikes;
    def.tick_rate = tick_rate ? tick_rate : def.tick_rate;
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

ScriptedBikes scripted_start(const HsimTrackDef *track, uint32_t bikes, const HsimRaceDef *race)
{
    return scripted_race(make_track(track), bikes, race, 0);
}

ScriptedBikes scripted_load(const char *name, const HsimRaceDef *race)
{
    char relative[128];
    snprintf(relative, sizeof relative, "tests/race/tracks/%s.json", name);
    HsimError error;
    HsimTrack *track = hsim_track_load(source_path(relative).text, NULL, &error);
    if (!track)
        fail_msg("%s", error.message);
    return scripted_race(track, 1, race, 0);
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
    /* It arrives by a teleport, wherever it was. */
    scripted_put(scripted, bike, (HsimVec3){before.x, 1.2f, before.z - 15.0f * way}, (HsimVec3){0});
    scripted_put(scripted, bike, before, (HsimVec3){0.0f, 0.0f, 30.0f * way});
    assert_ok(hsim_world_step(scripted->world, 1));
    const HsimVec3 aside = {before.x + 3.0f * (float)(bike + 1), 1.2f, before.z + 2.0f * way};
    scripted_put(scripted, bike, aside, (HsimVec3){0});
}

bool was_rescued(const HsimWorld *world, HsimBikeId bike)
{
    const HsimEvents events = hsim_world_events(world);
    for (uint32_t i = 0; i < events.count; i++)
        if (events.items[i].kind == HSIM_EVENT_RESCUE && events.items[i].bike == bike)
            return true;
    return false;
}

double step_checking_progress(const ScriptedBikes *scripted)
{
    double before[HSIM_MAX_BIKES], after[HSIM_MAX_BIKES], largest = 0.0;
    HsimVec3 places[HSIM_MAX_BIKES];
    for (uint32_t i = 0; i < scripted->count; i++)
        places[i] = state_of(scripted->world, scripted->bikes[i]).position;
    assert_ok(hsim_race_get_distances(scripted->world, before, scripted->count, NULL));
    assert_ok(hsim_world_step(scripted->world, 1));
    assert_ok(hsim_race_get_distances(scripted->world, after, scripted->count, NULL));
    for (uint32_t i = 0; i < scripted->count; i++) {
        const HsimVec3 place = state_of(scripted->world, scripted->bikes[i]).position;
        const double moved = (double)hypot_f(place.x - places[i].x, place.z - places[i].z);
        const double gain = after[i] - before[i];
        if (was_rescued(scripted->world, scripted->bikes[i]))
            assert_between(gain, -HUGE_VAL, 0.001);
        else
            assert_near(gain, 0.0, 1.5 * moved + 0.001);
        largest = fmax(largest, gain);
    }
    return largest;
}
