/* What both the seeds and the targets are made from. */
#include "fuzz/fuzz.h"

HsimTrack *make_saved_track(uint32_t index)
{
    static const char *const FILES[SAVED_TRACK_COUNT] = {"tests/platform/golden/weather.json",
                                                         "src/formats/tracks/harbour.json",
                                                         "src/formats/tracks/open-sea.json"};
    HsimLoadOptions options = hsim_load_options();
    options.skip_missing = true;
    HsimTrack *track = hsim_track_load(source_path(FILES[index]).text, &options, NULL);
    require(track != NULL);
    return track;
}

Bytes record_short_race(const HsimTrack *track, uint64_t seed)
{
    HsimWorldDef def = hsim_world_def();
    def.track = track;
    def.max_bikes = 2;
    def.seed = seed;
    HsimWorld *world = make_world(&def);
    const Bytes empty = light_save_of(world);
    const HsimBikeDef racer = hsim_bike_def(HSIM_BIKE_RACER);
    const HsimBikeId bike = add_bike(world, &racer);
    HsimRecorder *recorder = make_recorder(world, 0);
    const HsimBikeId rival = add_bike(world, &racer);
    const HsimCommand commands[] = {
        {HSIM_COMMAND_AUTO_PLAY, rival, .as.ai_level = HSIM_AI_HARD},
        {HSIM_COMMAND_START_RACE, .as.race = {.laps = 1, .rescue = true}},
        {HSIM_COMMAND_SET_INTENT, bike, .as.intent = {{1}}},
        {HSIM_COMMAND_SET_INTENT, bike, .as.intent = {{2}}},
        {HSIM_COMMAND_RESPAWN, bike, .as = {{{0}}}},
        {HSIM_COMMAND_SET_POSE, bike, .as.pose = racer.pose},
        {HSIM_COMMAND_SET_VELOCITY, bike, .as.velocity = {1, -9, 20}},
        {HSIM_COMMAND_PUSH, rival, .as.velocity = {5, 5, 5}},
        {HSIM_COMMAND_SET_MOVES, bike, .as.moves = HSIM_ALL_MOVES},
        {HSIM_COMMAND_SET_METER, bike, .as.meter = 1},
        {HSIM_COMMAND_BOOST, bike, .as.boost = {2, 1}},
        {HSIM_COMMAND_SET_STATS, bike, .as.stats = racer.stats},
        {HSIM_COMMAND_SET_FOOTPRINT, bike, .as.footprint = racer.footprint},
        {HSIM_COMMAND_SET_SEA_STATE, .as.sea = {{6, 1, 1, 1}, 1}},
        {HSIM_COMMAND_SET_TAG, bike, .as.tag = {HSIM_TAG_AI, true}},
        {HSIM_COMMAND_REMOVE_BIKE, rival, .as = {{{0}}}},
        {HSIM_COMMAND_RESET, .as = {{{0}}}},
        {HSIM_COMMAND_RESTORE, .as.save = {empty.data, empty.size}},
    };
    /* The last three would leave little to ride on with, so only an odd seed has them. */
    for (size_t i = 0; i < COUNT_OF(commands) - (seed % 2 ? 0 : 3); i++) {
        hsim_world_apply(world, &commands[i], NULL); /* The open sea has no race. */
        hsim_world_step(world, i % 3 == 2);
    }
    const Bytes file = recording_of(recorder);
    hsim_recorder_destroy(recorder);
    hsim_world_destroy(world);
    free(empty.data);
    return file;
}

HsimWorld *start_packed_race(const HsimTrack *track)
{
    HsimWorldDef def = hsim_world_def();
    def.track = track;
    def.max_bikes = PACKED_RACE_BIKES;
    def.tick_rate = HSIM_MIN_TICK_RATE;
    HsimWorld *world = make_world(&def);
    start_mixed_race(world, 2);
    require(hsim_world_step(world, 2) == HSIM_OK);
    return world;
}
