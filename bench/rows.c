#include "rows.h"

#include <string.h>

#include "agents.h"
#include "baselines.h"
#include "embree.h"
#include "work.h"

#define POINTS 4096
#define BIKES 8
#define PROBES ((size_t)BIKES * HSIM_PROBE_COUNT)

static const SceneSetup SEA = {PLACE_SEA, .points = POINTS};
static const SceneSetup WAKES = {PLACE_FLAT, .bikes = BIKES, .formation = FORMATION_WEAVE,
                                 .points = POINTS};
static const SceneSetup PACK = {PLACE_SEA, .bikes = BIKES, .formation = FORMATION_PACK,
                                .points = BIKES};
static const SceneSetup LAGOON = {PLACE_BUILTIN, "lagoon", .points = POINTS};
static const SceneSetup HILLS = {PLACE_HILLS, .points = POINTS};
static const SceneSetup UNEVEN = {PLACE_UNEVEN, .points = POINTS};
static const SceneSetup MILLION = {.place = PLACE_MILLION};
static const SceneSetup RACE_1 = {PLACE_BUILTIN, "open-sea", 1, .formation = FORMATION_RACE};
static const SceneSetup LAGOON_8 = {PLACE_BUILTIN, "lagoon", BIKES, .formation = FORMATION_RACE};
static const SceneSetup HARBOUR_8 = {PLACE_BUILTIN, "harbour", BIKES, .formation = FORMATION_RACE};
static const SceneSetup RACE_8 = {PLACE_BUILTIN, "open-sea", BIKES, .formation = FORMATION_RACE};
static const SceneSetup RACE_80 = {PLACE_BUILTIN, "open-sea", 10 * BIKES,
                                   .formation = FORMATION_RACE};
static const SceneSetup STAGGERED_80 = {PLACE_BUILTIN, "open-sea", 10 * BIKES,
                                        .formation = FORMATION_STAGGERED};
static const SceneSetup RACE_ON_LAND = {PLACE_HILLS, .bikes = BIKES, .formation = FORMATION_RACE};

#if HSIM_BEHAVIOUR_VERSION >= 2
static const SceneSetup FAR_FLOATS = {PLACE_FAR_FLOATS, "open-sea", BIKES,
                                      .formation = FORMATION_RACE};
static const SceneSetup BUOY_LINES = {PLACE_BUOY_LINES, "open-sea", BIKES,
                                      .formation = FORMATION_RACE};
#endif

#ifdef HSIM_MAX_AGENTS
#define AGENTS(track, ...)                                                                         \
    &(const SceneSetup)                                                                            \
    {                                                                                              \
        PLACE_BUILTIN, track, .agents = { 1000, __VA_ARGS__ }                                      \
    }
#define AGENT_ROW(name, setup)                                                                     \
    {                                                                                              \
        name, "step", setup, step_agents, .measure = THREAD_TIME                                   \
    }
#endif

static float height(const BenchScene *scene, size_t index)
{
    return scene->heights[index];
}

static float distance(const BenchScene *scene, size_t index)
{
    return scene->hits[index].distance;
}

static float probe(const BenchScene *scene, size_t index)
{
    return scene->footprints[index / HSIM_PROBE_COUNT].probes[index % HSIM_PROBE_COUNT].height;
}

static size_t ground_bytes(BenchScene *scene)
{
    const HsimTrackInfo *info = hsim_track_info(scene->track);
    return (info->ground_bytes + info->triangle_count - 1) / info->triangle_count;
}

static size_t save_bytes(BenchScene *scene)
{
    return scene->save_size;
}

/* against.py compiles these rows with older releases too. A row that needs a newer API goes inside
 * a test of HSIM_BEHAVIOUR_VERSION, and so does its work. */
const BenchRow ROWS[MAX_ROWS] = {
#ifdef HAVE_BASELINES
    {"plain_height", "point", &SEA, plain_heights, height, POINTS, THREAD_TIME},
    {"fastmath_height", "point", &SEA, fastmath_heights, height, POINTS, THREAD_TIME},
    {"plain_wake", "point", &WAKES, plain_heights, height, POINTS, THREAD_TIME},
    {"fastmath_wake", "point", &WAKES, fastmath_heights, height, POINTS, THREAD_TIME},
    {"fastmath_footprint", "bike", &PACK, fastmath_footprints, ref_probe, PROBES, THREAD_TIME},
#endif
    {"height", "point", &SEA, sample_heights, height, POINTS, THREAD_TIME},
    {"height_one", "point", &SEA, sample_heights_singly, height, POINTS, THREAD_TIME},
    {"height_lagoon", "point", &LAGOON, sample_heights, .measure = THREAD_TIME},
    {"wake", "point", &WAKES, sample_heights, height, POINTS, THREAD_TIME},
    {"footprint", "bike", &PACK, sample_footprints, probe, PROBES, THREAD_TIME},
#ifdef HAVE_EMBREE
    {"embree_ray", "ray", &HILLS, embree_rays, distance, POINTS, THREAD_TIME},
    {"embree_packet", "ray", &HILLS, embree_packets, distance, POINTS, THREAD_TIME},
    {"embree_ray_uneven", "ray", &UNEVEN, embree_rays, distance, POINTS, THREAD_TIME},
    {"embree_packet_uneven", "ray", &UNEVEN, embree_packets, distance, POINTS, THREAD_TIME},
#endif
    {"ray", "ray", &HILLS, cast_rays, distance, POINTS, THREAD_TIME},
    {"ray_one", "ray", &HILLS, cast_rays_singly, distance, POINTS, THREAD_TIME},
    {"ray_uneven", "ray", &UNEVEN, cast_rays, distance, POINTS, THREAD_TIME},
    {"ground_bytes", "triangle", &HILLS, ground_bytes, .measure = BYTES},
    {"ground_bytes_uneven", "triangle", &UNEVEN, ground_bytes, .measure = BYTES},
    {"ground_build", "track", &MILLION, build_track, .measure = THREAD_TIME},
    {"step_1", "tick", &RACE_1, run_race, .measure = THREAD_TIME},
    {"step_8", "tick", &RACE_8, run_race, .measure = THREAD_TIME},
    {"step_8_land", "tick", &RACE_ON_LAND, run_race, .measure = THREAD_TIME},
#if HSIM_BEHAVIOUR_VERSION >= 2
    {"step_8_floats", "tick", &FAR_FLOATS, run_race, .measure = THREAD_TIME},
    {"step_8_buoys", "tick", &BUOY_LINES, run_race, .measure = THREAD_TIME},
#endif
    {"step_80", "tick", &RACE_80, run_race, .measure = THREAD_TIME},
    {"step_80_heats", "tick", &STAGGERED_80, step_one_lap, .measure = THREAD_TIME},
    {"observe", "bike", &LAGOON_8, observe_bikes, .measure = THREAD_TIME},
    {"observe_harbour", "bike", &HARBOUR_8, observe_bikes, .measure = THREAD_TIME},
#ifdef HSIM_OBSERVED_ROUTE_POINTS
    {"observe_all", "bike", &LAGOON_8, observe_all_groups, .measure = THREAD_TIME},
#endif
    {"save", "call", &RACE_8, save_world, .measure = THREAD_TIME},
    {"restore", "call", &RACE_8, restore_world, .measure = THREAD_TIME},
    {"hash", "call", &RACE_8, hash_world, .measure = THREAD_TIME},
    {"save_bytes", "save", &RACE_8, save_bytes, .measure = BYTES},
    {"rollback", "frame", &RACE_8, roll_back_a_frame, .measure = THREAD_TIME},
    {"sweep_1", "race", &RACE_8, sweep_on_one_thread, .measure = WALL_TIME},
    {"sweep_2", "race", &RACE_8, sweep_on_two_threads, .measure = WALL_TIME},
#ifdef HSIM_MAX_AGENTS
    AGENT_ROW("agent", AGENTS("open-sea", .first_groups = true)),
    AGENT_ROW("agent_lagoon", AGENTS("lagoon", .first_groups = true)),
    AGENT_ROW("agent_race", AGENTS("open-sea", .per_race = BIKES, .first_groups = true)),
    AGENT_ROW("agent_all", AGENTS("open-sea", .first_groups = false)),
    AGENT_ROW("agent_lagoon_all", AGENTS("lagoon", .first_groups = false)),
    AGENT_ROW("agent_race_all", AGENTS("open-sea", .per_race = BIKES)),
    {"agent_2", "step", AGENTS("open-sea", .first_groups = true), step_agents_on_two_threads,
     .measure = WALL_TIME},
#endif
};

const BenchTarget TARGETS[] = {
    {"height", "fastmath_height", FASTER, 2, 1.5},
    {"height_one", "plain_height", WITHIN, 0.2, 0.2},
    {"height_lagoon", "height", WITHIN, 3, 3},
    {"wake", "fastmath_wake", FASTER, 1.5, 1.5},
    {"footprint", "fastmath_footprint", FASTER, 2, 1.5},
    {"ray", "embree_ray", FASTER, 3, 3},
    {"ray", "embree_packet", FASTER, 0, 0},
    {"ray_one", "embree_ray", FASTER, 0, 0},
    {"ray_uneven", "embree_ray_uneven", FASTER, 2, 2},
    {"ray_uneven", "embree_packet_uneven", FASTER, 0, 0},
    {"ground_bytes", NULL, UNDER, 100, 100},
    {"ground_bytes_uneven", NULL, UNDER, 100, 100},
    {"ground_build", NULL, UNDER, 2e9, 2e9},
    {"step_1", "plain_height", WITHIN, 0, 0},
    {"step_8", "plain_height", WITHIN, 5.3, 1.4 * 5.3},
    {"step_8_land", "plain_height", WITHIN, 11, 1.4 * 11},
    {"step_8_floats", "step_8", WITHIN, 1.05, 1.05},
    {"step_8_buoys", "step_8", WITHIN, 1.2, 1.2},
    {"step_80", "step_8", WITHIN, 0, 0},
    {"step_80_heats", "step_8", WITHIN, 12, 12},
    {"observe", "plain_height", WITHIN, 0, 0},
    {"observe_harbour", "plain_height", WITHIN, 0, 0},
    {"observe_all", "observe", WITHIN, 0, 0},
    {"save", "plain_height", WITHIN, 0.7, 0.7},
    {"restore", "plain_height", WITHIN, 1, 1},
    {"hash", "plain_height", WITHIN, 0.3, 0.3},
    {"save_bytes", NULL, UNDER, 8192, 8192},
    {"rollback", "step_8", WITHIN, 0, 0},
    {"sweep_2", "sweep_1", FASTER, 1.9, 1.9},
    {"agent", "plain_height", WITHIN, 0.53, 0.7},
    {"agent_lagoon", "plain_height", WITHIN, 1.47, 1.9},
    {"agent_race", "plain_height", WITHIN, 2.35, 3},
    {"agent_all", "agent", WITHIN, 0, 0},
    {"agent_lagoon_all", "agent_lagoon", WITHIN, 0, 0},
    {"agent_race_all", "agent_race", WITHIN, 0, 0},
    {"agent_2", "agent", FASTER, 1.9, 1.9},
    {"fastmath_height", "plain_height", FASTER, 0, 0},
    {"fastmath_wake", "plain_wake", FASTER, 0, 0},
    {0},
};

const BenchRow *find_row(const char *name)
{
    for (const BenchRow *row = ROWS; name && row->name; row++) {
        if (strcmp(row->name, name) == 0) {
            return row;
        }
    }
    return NULL;
}
