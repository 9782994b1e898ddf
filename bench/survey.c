#include "survey.h"

#include <stdio.h>

#include "agents.h"
#include "calls.h"
#include "fixtures.h"
#include "work.h"

#define MAX_COLUMNS 7
#define ROUNDS 3
#define SLICE_NS 1e6
/* One run is enough of a call that takes this long. */
#define ENOUGH_NS 2e8
#define POINTS 1000
#define CASTS 32

typedef struct SurveyColumn {
    const char *name;
    SceneSetup setup;
} SurveyColumn;

typedef struct SurveyTable {
    const char *name;
    const char *title;
    const SurveyCall *calls;
    SurveyColumn columns[MAX_COLUMNS + 1];
} SurveyTable;

static const SurveyCall RACE_CALLS[] = {
    {"mean", "tick", run_race},
    {"slowest", "tick", slowest_tick},
    {0},
};

static const SurveyCall ENV_CALLS[] = {
    {"env_step", "step", step_agents},
    {"env_suggest_actions", "agent", suggest_actions},
    {"env_save", "agent", save_agents},
    {"env_restore", "agent", restore_agents},
    {"env_reset", "agent", reset_agents},
    {"env_hash", "agent", hash_agents},
    {"env_create", "agent", create_agents},
    {"env_record", "step", record_episode},
    {0},
};

// clang-format off
#define COLUMN(name, ...) {name, {__VA_ARGS__}}
#define BY_BIKES(...) \
    COLUMN("1", __VA_ARGS__, .bikes = 1), COLUMN("3", __VA_ARGS__, .bikes = 3), \
    COLUMN("8", __VA_ARGS__, .bikes = 8), COLUMN("80", __VA_ARGS__, .bikes = 80), \
    COLUMN("256", __VA_ARGS__, .bikes = 256)
#define BY_TRACK(...) \
    COLUMN("open-sea", PLACE_BUILTIN, "open-sea", __VA_ARGS__), \
    COLUMN("lagoon", PLACE_BUILTIN, "lagoon", __VA_ARGS__), \
    COLUMN("harbour", PLACE_BUILTIN, "harbour", __VA_ARGS__), \
    COLUMN("hills", PLACE_HILLS, __VA_ARGS__)
#define OPEN_RACE PLACE_BUILTIN, "open-sea", .formation = FORMATION_RACE, .points = 1
#define AGENTS(name, track, ...) COLUMN(name, PLACE_BUILTIN, track, .agents = {__VA_ARGS__})
#define RACE_OF_8 .bikes = 8, .formation = FORMATION_RACE

static const SurveyTable TABLES[] = {
    {"points", "Sampling the default sea, by points a call", SAMPLING_CALLS,
     {COLUMN("1", PLACE_SEA, .points = 1), COLUMN("5", PLACE_SEA, .points = 5),
      COLUMN("1000", PLACE_SEA, .points = 1000), COLUMN("1000000", PLACE_SEA, .points = 1000000)}},
    {"places", "Sampling 1,000 points, by track", SAMPLING_CALLS,
     {BY_TRACK(.points = POINTS), COLUMN("uneven", PLACE_UNEVEN, .points = POINTS),
      COLUMN("million", PLACE_MILLION, .points = POINTS),
      COLUMN("16 waves", PLACE_SIXTEEN_WAVES, .points = POINTS)}},
    {"wakes", "Sampling 1,000 points among a pack's wakes, by bikes", SAMPLING_CALLS,
     {BY_BIKES(PLACE_SEA, .formation = FORMATION_PACK, .points = POINTS),
      COLUMN("256 spread", PLACE_SEA, .bikes = 256, .formation = FORMATION_SPREAD, .points = POINTS),
      COLUMN("256 donuts", PLACE_SEA, .bikes = 256, .formation = FORMATION_DONUTS, .points = POINTS)}},
    {"casts", "Casting rays and spheres, by track", CAST_CALLS,
     {BY_TRACK(RACE_OF_8, .points = CASTS), COLUMN("million", PLACE_MILLION, .points = CASTS),
      COLUMN("far floats", PLACE_FAR_FLOATS, "open-sea", .points = CASTS)}},
    {"targets", "Casting among a pack, by bikes", CAST_CALLS,
     {BY_BIKES(PLACE_SEA, .formation = FORMATION_PACK, .points = CASTS)}},
    {"pack", "Stepping a tight pack, by bikes", STEPPING_CALLS,
     {BY_BIKES(PLACE_SEA, .formation = FORMATION_PACK),
      COLUMN("8, 16 waves", PLACE_SIXTEEN_WAVES, .bikes = 8, .formation = FORMATION_PACK)}},
    {"spread", "Stepping a spread field, by bikes", STEPPING_CALLS,
     {BY_BIKES(PLACE_SEA, .formation = FORMATION_SPREAD)}},
    {"donuts", "Stepping donuts, by bikes", STEPPING_CALLS,
     {BY_BIKES(PLACE_SEA, .formation = FORMATION_DONUTS)}},
    {"laps", "Stepping a race of 8, by track", STEPPING_CALLS, {BY_TRACK(RACE_OF_8)}},
    {"fields", "Stepping a race on open-sea, by bikes", STEPPING_CALLS, {BY_BIKES(OPEN_RACE),
      COLUMN("80 in heats", PLACE_BUILTIN, "open-sea", .bikes = 80, .formation = FORMATION_STAGGERED)}},
    {"races", "A whole race of 8, by track", RACE_CALLS, {BY_TRACK(RACE_OF_8)}},
    {"crowds", "A whole race on open-sea, by bikes", RACE_CALLS, {BY_BIKES(OPEN_RACE)}},
    {"world", "Calls on a whole world, by bikes", WORLD_CALLS, {BY_BIKES(OPEN_RACE)}},
    {"bike", "Calls whose cost should not grow, by bikes", BIKE_CALLS,
     {BY_BIKES(OPEN_RACE), COLUMN("8, harbour", PLACE_BUILTIN, "harbour", RACE_OF_8, .points = 1)}},
    {"replays", "Recording and playing 30 s of a race, by bikes", REPLAY_CALLS,
     {BY_BIKES(OPEN_RACE), COLUMN("8, lagoon", PLACE_BUILTIN, "lagoon", RACE_OF_8),
      COLUMN("8, hills", PLACE_HILLS, RACE_OF_8)}},
    {"env", "A learning environment, by agents", ENV_CALLS,
     {AGENTS("1", "open-sea", .count = 1), AGENTS("64", "open-sea", .count = 64),
      AGENTS("4096", "open-sea", .count = 4096),
      AGENTS("1000 alone", "open-sea", .count = 1000, .group_size = 1),
      AGENTS("256 harbour", "harbour", .count = 256),
      AGENTS("2 x 80", "open-sea", .count = 160, .per_race = 80)}},
    {"tracks", "Making a track", TRACK_CALLS,
     {BY_TRACK(.bikes = 0), COLUMN("uneven", .place = PLACE_UNEVEN),
      COLUMN("million", .place = PLACE_MILLION)}},
    {"routes", "Planning and reading a route", ROUTE_CALLS,
     {BY_TRACK(.points = 1), COLUMN("blocks", PLACE_BLOCKS, .points = 1),
      COLUMN("walled gates", PLACE_WALLED_GATES, .points = 1)}},
    {"moving", "Floats and platforms, in a race of 8", MOVING_CALLS,
     {COLUMN("buoy lines", PLACE_BUOY_LINES, "open-sea", RACE_OF_8, .points = CASTS),
      COLUMN("far floats", PLACE_FAR_FLOATS, "open-sea", RACE_OF_8, .points = CASTS),
      COLUMN("platforms", PLACE_PLATFORMS, "open-sea", RACE_OF_8, .points = CASTS)}},
    {"json", "Reading JSON, by line points or cues", JSON_CALLS,
     {COLUMN("5", PLACE_HILLS, .points = 5), COLUMN("1000", PLACE_HILLS, .points = 1000),
      COLUMN("100000", PLACE_HILLS, .points = 100000)}},
    {"small", "Calls that take no world", SMALL_CALLS, {COLUMN("time", .place = PLACE_SEA)}},
};
// clang-format on

const char *survey_name(size_t index)
{
    return index < COUNT_OF(TABLES) ? TABLES[index].name : NULL;
}

static double time_call(const SurveyCall *call, BenchScene *scene)
{
    restore_world(scene);
    if (call->work == slowest_tick) {
        return (double)slowest_tick(scene);
    }
    /* The first run may also make a fixture, so it is never the only one. */
    Timer timer = {.work = call->work, .scene = scene, .clock = thread_ns};
    while (timer.runs < 2 || (timer.runs < ROUNDS && timer.spent_ns < ENOUGH_NS)) {
        timer_run(&timer, SLICE_NS);
    }
    return timer.least_ns;
}

static void print_heading(const SurveyTable *table, HsimSimd simd)
{
    printf("%s (%s, %s)\n\n| %-26s | %-9s |", table->title, table->name, hsim_simd_name(simd),
           "call", "per");
    for (const SurveyColumn *column = table->columns; column->name; column++) {
        printf(" %11s |", column->name);
    }
    printf("\n| %-26s | %-9s |", "---", "---");
    for (const SurveyColumn *column = table->columns; column->name; column++) {
        printf(" %11s |", "---:");
    }
    printf("\n");
}

void print_survey(size_t index, HsimSimd simd)
{
    const SurveyTable *table = &TABLES[index];
    BenchScene *scenes[MAX_COLUMNS + 1] = {0};
    for (size_t i = 0; table->columns[i].name; i++) {
        scenes[i] = scene_create(&table->columns[i].setup, simd);
    }
    print_heading(table, simd);
    for (const SurveyCall *call = table->calls; call->name; call++) {
        printf("| %-26s | %-9s |", call->name, call->per);
        for (size_t i = 0; scenes[i]; i++) {
            printf(" %11s |", format_time(time_call(call, scenes[i])).text);
        }
        printf("\n");
        fflush(stdout);
    }
    printf("\n");
    for (size_t i = 0; scenes[i]; i++) {
        fixtures_destroy(scenes[i]->fixtures);
        scene_destroy(scenes[i]);
    }
}
