#include "race/race_fixture.h"

enum {
    MAX_LAP_TIMES = 1024
};

HsimWorld *race_fixture_world(const HsimTrack *track, RaceFixture fixture)
{
    HsimWorldDef def = hsim_world_def();
    def.track = track;
    def.seed = fixture.seed;
    def.max_bikes = fixture.bikes ? fixture.bikes : def.max_bikes;
    def.tick_rate = fixture.tick_rate ? fixture.tick_rate : def.tick_rate;
    HsimWorld *world = make_world(&def);
    HsimBikeDef bike = hsim_bike_def(fixture.bike_class);
    bike.stats = fixture.stats ? *fixture.stats : bike.stats;
    bike.tags |= HSIM_TAG_AI;
    bike.ai_level = fixture.level;
    for (uint32_t i = 0; i < def.max_bikes; i++)
        add_bike(world, &bike);
    return world;
}

static int compare_times(const void *a, const void *b)
{
    const double first = *(const double *)a, second = *(const double *)b;
    return (first > second) - (first < second);
}

RaceOutcome ride_to_the_end(HsimWorld *world)
{
    RaceOutcome outcome = {0};
    double laps[MAX_LAP_TIMES];
    while (hsim_race_in_progress(world)) {
        assert_ok(hsim_world_step(world, 10));
        const HsimEvents events = hsim_world_events(world);
        for (uint32_t i = 0; i < events.count; i++) {
            outcome.events[events.items[i].kind]++;
            if (events.items[i].kind == HSIM_EVENT_LAP && outcome.laps < MAX_LAP_TIMES)
                laps[outcome.laps++] = events.items[i].value;
        }
    }
    qsort(laps, outcome.laps, sizeof *laps, compare_times);
    if (outcome.laps > 0)
        outcome.median_lap = 0.5 * (laps[(outcome.laps - 1) / 2] + laps[outcome.laps / 2]);
    HsimRaceState state;
    assert_ok(hsim_race_get_state(world, &state));
    outcome.bikes = state.entrants;
    outcome.finishers = state.finishers;
    return outcome;
}

RaceOutcome run_race(const HsimTrack *track, RaceFixture fixture)
{
    HsimWorld *world = race_fixture_world(track, fixture);
    HsimRaceDef race = hsim_race_def();
    race.laps = fixture.laps;
    assert_ok(hsim_race_start(world, &race, NULL));
    const RaceOutcome outcome = ride_to_the_end(world);
    hsim_world_destroy(world);
    return outcome;
}

HsimGate gate_at(float x, float z, float yaw, float half_width)
{
    return (HsimGate){.position = {x, 0.0f, z},
                      .rotation = hsim_pose_orientation(&(HsimPose){.yaw = yaw}),
                      .half_width = half_width,
                      .height = 6.0f};
}

HsimProp block_at(float x, float z, float half_x, float half_z)
{
    return (HsimProp){.shape = HSIM_PROP_BOX,
                      .position = {x, 0.0f, z},
                      .rotation = {.w = 1.0f},
                      .size = {half_x, 6.0f, half_z}};
}

HsimTrackDef course_of(const HsimGate *gates, uint32_t count)
{
    HsimTrackDef def = hsim_track_def();
    def.sea.wave_count = 0;
    def.laps = 1;
    def.gates = gates;
    def.gate_count = count;
    def.has_start = true;
    def.start_position = (HsimVec3){gates[0].position.x, 1.2f, gates[0].position.z - 20.0f};
    return def;
}

HsimRaceProgress progress_of(const HsimWorld *world, HsimBikeId bike)
{
    HsimRaceProgress progress;
    assert_ok(hsim_race_get_progress(world, bike, &progress));
    return progress;
}

HsimEvent nth_event(const HsimWorld *world, HsimEventKind kind, uint32_t nth)
{
    const HsimEvents events = hsim_world_events(world);
    for (uint32_t i = 0; i < events.count; i++)
        if (events.items[i].kind == kind && nth-- == 0)
            return events.items[i];
    fail_msg("too few %s events", hsim_event_name(kind));
    return (HsimEvent){0};
}
