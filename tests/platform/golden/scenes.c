/* Scenes that between them use every feature. */
#include <math.h>
#include <stdlib.h>

#include "scene.h"

static void fold_track(GoldenRun *run, const HsimTrack *track)
{
    NEED(run, track);
    const HsimTrackInfo *info = hsim_track_info(track);
    fold(run, &info->hash, sizeof info->hash);
    fold(run, &info->lap_length, sizeof info->lap_length);
    fold(run, info->def.gates, info->def.gate_count * sizeof *info->def.gates);
    fold_text(run, info->def.name);
    for (uint32_t i = 0; i < info->notice_count; i++)
        fold_text(run, info->notices[i].message);
}

/* Runs a race for `ticks` or to its end, then frees the track. */
static void race_on(GoldenRun *run, HsimTrack *track, HsimWorldDef def, HsimRaceDef race,
                    uint32_t ticks)
{
    fold_track(run, track);
    HsimWorld *world = open_world(run, def, track);
    start_race(run, world, def.max_bikes, race);
    for (uint32_t tick = 0; tick < ticks && hsim_race_in_progress(world); tick += 20)
        advance(run, world, 20);

    HsimRaceState state;
    NEED_OK(run, hsim_race_get_state(world, &state));
    fold(run, &state, sizeof state);
    HsimRaceProgress standings[HSIM_MAX_BIKES];
    const uint32_t count = hsim_race_standings(world, standings, HSIM_MAX_BIKES);
    for (uint32_t i = 0; i < count; i++) {
        FOLD_THROUGH(run, HsimRaceProgress, standings[i], missed_gate);
        const double figures[] = {standings[i].distance, standings[i].finish_time,
                                  standings[i].last_lap, standings[i].best_lap};
        fold(run, figures, sizeof figures);
    }
    run->facts[0] = standings[0].finished ? standings[0].finish_time : standings[0].distance;
    run->facts[1] = run->events[HSIM_EVENT_BIKE_CONTACT];
    run->facts[2] = run->events[HSIM_EVENT_GROUND_CONTACT];
    run->facts[3] = run->events[HSIM_EVENT_SPLASH];
    hsim_world_destroy(world);
    hsim_track_destroy(track);
}

static HsimWorldDef world_for(uint32_t max_bikes, uint32_t tick_rate, uint64_t seed)
{
    HsimWorldDef def = hsim_world_def();
    def.max_bikes = max_bikes;
    def.tick_rate = tick_rate;
    def.seed = seed;
    return def;
}

/* More bikes than the widest vector has lanes. */
static void play_open_sea(GoldenRun *run)
{
    HsimTrack *track = hsim_track_builtin("open-sea", NULL, &run->error);
    race_on(run, track, world_for(19, 60, 0), hsim_race_def(), 400);
}

static void play_lagoon(GoldenRun *run)
{
    HsimTrack *track = hsim_track_builtin("lagoon", NULL, &run->error);
    race_on(run, track, world_for(3, 30, 1), hsim_race_def(), 1200);
}

static void play_harbour(GoldenRun *run)
{
    HsimTrack *track = hsim_track_builtin("harbour", NULL, &run->error);
    race_on(run, track, world_for(3, 45, 2), hsim_race_def(), 1200);
}

/* The text of an easy, a middling and a hard track, and a race on the last. */
static void play_generated(GoldenRun *run)
{
    static const float DIFFICULTIES[] = {0.0f, 0.3f, 1.0f};
    static char text[1 << 16];
    HsimGenerateDef def = hsim_generate_def();
    for (size_t i = 0; i < COUNT_OF(DIFFICULTIES); i++) {
        def.seed = UINT64_MAX - i;
        def.bends = def.obstacles = def.sea = DIFFICULTIES[i];
        size_t length;
        NEED_OK(run, hsim_generate_json(&def, text, sizeof text, &length, &run->error));
        NEED(run, length < sizeof text);
        fold_text(run, text);
    }
    HsimTrack *track = hsim_track_generate(&def, NULL, &run->error);
    race_on(run, track, world_for(2, 30, 0), hsim_race_def(), 600);
}

static void play_weather(GoldenRun *run)
{
    HsimRaceDef race = hsim_race_def();
    race.rubber_band = true;
    race_on(run, load_weather(run), world_for(5, 30, UINT64_MAX), race, 3000);
    NEED(run, run->events[HSIM_EVENT_LAP] && run->events[HSIM_EVENT_PAD]);
    NEED(run, run->events[HSIM_EVENT_FINISH] && run->events[HSIM_EVENT_SPLASH]);
}

static void play_spec(GoldenRun *run)
{
    HsimTrack *track = hsim_track_load(file_in(run, "spec.json").text, NULL, &run->error);
    race_on(run, track, world_for(2, 60, 3), hsim_race_def(), 2000);
}

/* Drifts, dives and donuts, far from the origin and late in time, with no track. */
static void play_script(GoldenRun *run)
{
    HsimScript *script = hsim_script_load(file_in(run, "script.json").text, NULL, &run->error);
    NEED(run, script);
    HsimWorldDef def = world_for(2, 60, 0);
    def.start_tick = UINT64_C(5000000000);
    HsimWorld *world = open_world(run, def, NULL);
    HsimBikeDef bike = hsim_bike_def(HSIM_BIKE_STUNT);
    HsimBikeId bikes[2];
    for (size_t i = 0; i < COUNT_OF(bikes); i++) {
        bike.pose.position = (HsimVec3){i ? 9011.3f : 9000.1f, 2.3f, -8000.7f};
        bikes[i] = hsim_bike_add(world, &bike, &run->error);
        NEED_OK(run, hsim_bike_set_meter(world, bikes[i], 0.9f, &run->error));
    }
    size_t cue_count;
    const HsimCue *cues = hsim_script_cues(script, &cue_count);
    for (size_t i = 0; i < cue_count; i++) {
        advance(run, world, (uint32_t)(def.start_tick + cues[i].tick - hsim_world_tick(world)));
        NEED_OK(run, hsim_bike_set_intent(world, bikes[cues[i].bike], &cues[i].intent));
    }
    advance(run, world, 240);
    HsimBikeState state;
    NEED_OK(run, hsim_bike_get_state(world, bikes[0], &state));
    NEED(run, run->events[HSIM_EVENT_MINI_TURBO]);
    run->facts[0] = state.position.x;
    run->facts[1] = state.position.z;
    hsim_world_destroy(world);
    hsim_script_destroy(script);
}

/* Bikes from a file, with every move on, lean, drift and tap their buttons on the AI's line. */
static void play_moves(GoldenRun *run)
{
    HsimBikeFile *file = hsim_bike_file_load(file_in(run, "bike.json").text, NULL, &run->error);
    NEED(run, file);
    HsimTrack *track = hsim_track_builtin("lagoon", NULL, &run->error);
    NEED(run, track);
    HsimBikeId bikes[3];
    HsimWorld *world = open_world(run, hsim_world_def(), track);
    for (size_t i = 0; i < COUNT_OF(bikes); i++)
        bikes[i] = hsim_bike_add(world, &hsim_bike_file_info(file)->def, &run->error);
    const HsimRaceDef race = hsim_race_def();
    NEED_OK(run, hsim_race_start(world, &race, &run->error));
    for (uint32_t turn = 0; turn < 400; turn++) {
        for (uint32_t i = 0; i < COUNT_OF(bikes); i++) {
            HsimControlIntent intent;
            NEED_OK(run, hsim_bike_suggest_intent(world, bikes[i], HSIM_AI_HARD, &intent));
            intent.pitch = exact_draw(i, turn / 8, 1.0f);
            intent.host_buttons = turn % (2 + 5 * i) == 0 ? HSIM_BUTTON_TRICK : 0;
            NEED_OK(run, hsim_bike_set_intent(world, bikes[i], &intent));
        }
        advance(run, world, 4);
    }
    run->facts[0] = run->events[HSIM_EVENT_HOP];
    run->facts[1] = run->events[HSIM_EVENT_TRICK];
    run->facts[2] = run->events[HSIM_EVENT_KICK];
    run->facts[3] = run->events[HSIM_EVENT_MINI_TURBO];
    NEED(run, run->events[HSIM_EVENT_TRICK] && run->events[HSIM_EVENT_KICK]);
    hsim_world_destroy(world);
    hsim_track_destroy(track);
    hsim_bike_file_destroy(file);
}

/* A track from structs, at the highest tick rate: one bike is flung off the course and rescued, and
 * another meets the world's limit. */
static void play_structs(GoldenRun *run)
{
    const HsimVec3 wall[] = {{-30.3f, -3, 20.1f}, {30.7f, -3, 23.3f}, {0.1f, 19.9f, 21.7f}};
    const HsimMesh mesh = {wall, COUNT_OF(wall), NULL, 1, HSIM_MATERIAL_ICE};
    const HsimGate gates[] = {{{0, 0, 9.9f}, {0, 0.1f, 0, 1}, 11.1f, 7.7f},
                              {{3.3f, 0, 90.1f}, {0, 0, 0, 1}, 11.1f, 7.7f}};
    HsimTrackDef def = hsim_track_def();
    for (uint32_t preset = 0; preset < HSIM_SPECTRUM_PRESET_COUNT; preset++) {
        const HsimSpectrumDef spectrum = hsim_spectrum_def((HsimSpectrumPreset)preset);
        NEED_OK(run, hsim_sea_set_spectrum(&def.sea, &spectrum, &run->error));
        fold(run, def.sea.waves, def.sea.wave_count * sizeof *def.sea.waves);
    }
    def.name = "structs";
    def.has_start = true;
    def.gates = gates;
    def.gate_count = COUNT_OF(gates);
    def.meshes = &mesh;
    def.mesh_count = 1;
    HsimTrack *track = hsim_track_create(&def, &run->error);
    fold_track(run, track);

    HsimWorld *world = open_world(run, world_for(3, HSIM_MAX_TICK_RATE, 4), track);
    start_race(run, world, 2, hsim_race_def());
    advance(run, world, 100);
    HsimBikeId lost;
    hsim_world_bikes(world, &lost, 1);
    const HsimPose astray = {.position = {3000.3f, -900.1f, 0.7f}};
    NEED_OK(run, hsim_bike_set_pose(world, lost, &astray, &run->error));
    HsimBikeDef runaway = hsim_bike_def(HSIM_BIKE_CRUISER);
    runaway.pose.position.x = 9990.1f;
    runaway.velocity.x = 99.9f;
    NEED(run, hsim_bike_add(world, &runaway, &run->error));
    advance(run, world, 900);
    run->facts[0] = run->events[HSIM_EVENT_RESCUE];
    run->facts[1] = run->events[HSIM_EVENT_WORLD_LIMIT];
    hsim_world_destroy(world);
    hsim_track_destroy(track);
}

static GoldenBytes save_of(GoldenRun *run, const HsimWorld *world)
{
    const size_t size = hsim_world_save_size(world);
    const GoldenBytes save = {malloc(size), size};
    NEED_OK(run, hsim_world_save(world, save.data, size, &run->error));
    fold(run, save.data, size);
    return save;
}

static void fold_texts_of(GoldenRun *run, GoldenBytes first, GoldenBytes second)
{
    HsimDifference differences[64];
    uint32_t count;
    NEED_OK(run, hsim_save_diff(first.data, first.size, second.data, second.size, differences,
                                COUNT_OF(differences), &count, &run->error));
    for (uint32_t i = 0; i < count && i < COUNT_OF(differences); i++) {
        fold_text(run, differences[i].field);
        fold_text(run, differences[i].first);
        fold_text(run, differences[i].second);
    }
    size_t length;
    NEED_OK(run, hsim_save_to_json(second.data, second.size, NULL, 0, &length, &run->error));
    char *json = malloc(length + 1);
    NEED_OK(run, hsim_save_to_json(second.data, second.size, json, length + 1, &length, NULL));
    fold_text(run, json);
    free(json);
    run->facts[0] = (uint32_t)first.size;
    run->facts[1] = count;
}

static void play_saves(GoldenRun *run)
{
    HsimTrack *track = load_weather(run);
    HsimWorld *world = open_world(run, world_for(4, 60, 5), track);
    start_race(run, world, 4, hsim_race_def());
    advance(run, world, 120);
    const GoldenBytes before = save_of(run, world);
    meddle(run, world);
    const GoldenBytes after = save_of(run, world);
    fold_texts_of(run, before, after);

    NEED_OK(run, hsim_world_restore(world, before.data, before.size, &run->error));
    advance(run, world, 30);
    NEED_OK(run, hsim_world_save_light(world, after.data, after.size, &run->error));
    NEED_OK(run, hsim_world_restore(world, after.data, after.size, &run->error));
    advance(run, world, 30);
    NEED_OK(run, hsim_world_reset(world));
    advance(run, world, 1);
    free(before.data);
    free(after.data);
    hsim_world_destroy(world);
    hsim_track_destroy(track);
}

static void play_replay(GoldenRun *run)
{
    const GoldenBytes replay = record_race(run);
    run->facts[0] = (uint32_t)verify_replay(run, replay);
    run->facts[1] = (uint32_t)replay.size;
    free(replay.data);
}

static void fold_refusal(GoldenRun *run, bool accepted)
{
    NEED(run, !accepted);
    fold_text(run, run->error.message);
    run->facts[0]++;
}

/* Messages print numbers, and a check must see a denormal for what it is. */
static void play_refusals(GoldenRun *run)
{
    static const char *const TRACKS[] = {
        "{\"water\": {\"height\": 0.1}, \"sky\": {\"seaStateBeaufort\": 12.345678912}}",
        "{\"water\": {\"height\": 1e999}}",
        "{\"water\": {\"height\": -3.3e38}}",
        "{\"water\": {\"height\": 0,5}}",
    };
    for (size_t i = 0; i < COUNT_OF(TRACKS); i++)
        fold_refusal(run, hsim_track_parse(TRACKS[i], strlen(TRACKS[i]), NULL, &run->error));

    HsimWorld *world = open_world(run, hsim_world_def(), NULL);
    const HsimBikeDef def = hsim_bike_def(HSIM_BIKE_SCOUT);
    const HsimBikeId bike = hsim_bike_add(world, &def, &run->error);
    const float meters[] = {1.0000001f, -FLT_TRUE_MIN, FLT_MAX, NAN, -INFINITY};
    for (size_t i = 0; i < COUNT_OF(meters); i++)
        fold_refusal(run, hsim_bike_set_meter(world, bike, meters[i], &run->error) == HSIM_OK);
    hsim_world_destroy(world);
}

#define CONTACTS "; %.0f bike contacts, %.0f ground contacts, %.0f splashes"

const GoldenScene SCENES[] = {
    {"open-sea", play_open_sea, "the leader has come %.2f m" CONTACTS},
    {"lagoon", play_lagoon, "the leader has come %.2f m" CONTACTS},
    {"harbour", play_harbour, "the leader has come %.2f m" CONTACTS},
    {"generated", play_generated, "the leader has come %.2f m" CONTACTS},
    {"weather", play_weather, "won in %.3f s" CONTACTS},
    {"spec", play_spec, "won in %.3f s" CONTACTS},
    {"script", play_script, "the bike ends at x %.2f m, z %.2f m"},
    {"moves", play_moves, "%.0f hops, %.0f tricks, %.0f kicks, %.0f mini-turbos"},
    {"structs", play_structs, "%.0f rescues, %.0f stops at the limit"},
    {"sampling", play_sampling, "a height of %.4f m; %.0f points on ground; %.0f rays hit"},
    {"moving", play_moving, "the raft ends at y %.4f m; %.0f ground contacts"},
    {"saves", play_saves, "a save of %.0f bytes; the commands change %.0f fields"},
    {"replay", play_replay, "%.0f ticks verify, from %.0f bytes"},
    {"agents", play_agents, "%.0f finishes in time trials, and %.0f in races"},
    {"refusals", play_refusals, "%.0f bad inputs are refused"},
};
const size_t SCENE_COUNT = COUNT_OF(SCENES);
