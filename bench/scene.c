#include "scene.h"

#include <math.h>
#include <stdlib.h>

#include "agents.h"
#include "embree.h"
#include "floats.h"

#define HILLS_CELLS 256
#define MILLION_CELLS 708
#define SETTLING_TICKS 600
#define FIELD_SPEED_M_S 20.0f
#define SCATTER_M 200.0f
#define HOVER_HEIGHT_M 1.2f
#define RAY_DEPTH_M 6.0f

HsimTrack *make_track(const HsimTrackDef *def)
{
    HsimError error;
    HsimTrack *track = hsim_track_create(def, &error);
    if (!track) {
        fail("hsim_track_create", error.message);
    }
    return track;
}

HsimTrack *make_builtin(const char *name)
{
    HsimError error;
    HsimTrack *track = hsim_track_builtin(name, NULL, &error);
    if (!track) {
        fail(name, error.message);
    }
    return track;
}

HsimWorld *make_world(const HsimWorldDef *def)
{
    HsimError error;
    HsimWorld *world = hsim_world_create(def, &error);
    if (!world) {
        fail("hsim_world_create", error.message);
    }
    return world;
}

static void add_racers(HsimWorld *world, uint32_t count, uint32_t tags)
{
    HsimCommand add = {.kind = HSIM_COMMAND_ADD_BIKE, .as.def = hsim_bike_def(HSIM_BIKE_RACER)};
    add.as.def.tags = tags;
    add.as.def.ai_level = HSIM_AI_STANDARD;
    for (uint32_t i = 0; i < count; i++) {
        MUST(hsim_world_apply(world, &add, NULL));
    }
}

void start_race(HsimWorld *world, uint32_t bikes)
{
    const HsimRaceDef race = hsim_race_def();
    MUST(hsim_world_reset(world));
    add_racers(world, bikes, HSIM_TAG_AI | HSIM_TAG_RACING);
    MUST(hsim_race_start(world, &race, NULL));
}

static HsimTrack *make_water(ScenePlace place)
{
    HsimTrackDef def = hsim_track_def();
    def.sea.ring_strength = 0; /* The baselines have no splash rings. */
    if (place == PLACE_FLAT) {
        def.sea.wave_count = 0;
    } else if (place == PLACE_SIXTEEN_WAVES) {
        HsimSpectrumDef spectrum = hsim_spectrum_def(HSIM_SPECTRUM_MIXED_SEA);
        spectrum.wave_count = HSIM_MAX_WAVES;
        MUST(hsim_sea_set_spectrum(&def.sea, &spectrum, NULL));
    }
    return make_track(&def);
}

/* NULL for a place that has none. */
static Terrain *make_terrain(ScenePlace place)
{
    switch (place) {
    case PLACE_HILLS:
        return terrain_hills(HILLS_CELLS);
    case PLACE_MILLION:
        return terrain_hills(MILLION_CELLS);
    case PLACE_UNEVEN:
        return terrain_uneven();
    case PLACE_BLOCKS:
        return terrain_blocks();
    case PLACE_WALLED_GATES:
        return terrain_walled_gates();
    default:
        return NULL;
    }
}

static void make_place(BenchScene *scene)
{
    const ScenePlace place = scene->setup.place;
    scene->terrain = make_terrain(place);
    if (place == PLACE_BUILTIN) {
        scene->track = make_builtin(scene->setup.builtin);
#if HSIM_BEHAVIOUR_VERSION >= 2
    } else if (place == PLACE_FAR_FLOATS || place == PLACE_BUOY_LINES) {
        scene->track = make_track_with_floats(scene->setup.builtin, place);
    } else if (place == PLACE_PLATFORMS) {
        scene->track = make_track_with_platforms(scene->setup.builtin);
#endif
    } else if (scene->terrain) {
        scene->track = make_track(&scene->terrain->def);
    } else {
        scene->track = make_water(place);
    }
}

/* Moves `pose` to `distance` short of the bike's place in the field, which it reaches along +Z. */
static void approach(const SceneSetup *setup, uint32_t bike, float distance, HsimPose *pose)
{
    static const float SPACINGS_M[] = {[FORMATION_PACK] = 4,
                                       [FORMATION_WEAVE] = 4,
                                       [FORMATION_SPREAD] = 60,
                                       [FORMATION_DONUTS] = 12};
    static const float WEAVE_RADII_M[] = {2000, 60, -25, -2000, 9, -40, 15, -5};
    const float radius = setup->formation == FORMATION_WEAVE
                             ? WEAVE_RADII_M[bike % COUNT_OF(WEAVE_RADII_M)]
                         : setup->formation == FORMATION_DONUTS ? 5
                                                                : 200;
    const uint32_t abreast = (uint32_t)ceilf(sqrtf(2 * (float)setup->bikes));
    const uint32_t row = bike / abreast;
    const float spacing = SPACINGS_M[setup->formation];
    pose->yaw = -distance / radius;
    pose->position.x = spacing * (float)(bike % abreast) + radius * (1 - cosf(pose->yaw));
    pose->position.z = -spacing * (float)row + radius * sinf(pose->yaw);
}

/* Bikes are led along their paths, so that the scene does not change with their handling. */
static void place_along_paths(BenchScene *scene)
{
    const SceneSetup *setup = &scene->setup;
    const HsimControlIntent intent = {.throttle = 1,
                                      .steer = setup->formation == FORMATION_DONUTS ? -1 : 0};
    const float stride = FIELD_SPEED_M_S / (float)scene->def.tick_rate;
    for (uint32_t left = 3 * scene->def.tick_rate; left > 0; left--) {
        for (uint32_t i = 0; i < setup->bikes; i++) {
            HsimBikeDef bike;
            MUST(hsim_bike_get_def(scene->world, scene->bikes[i], &bike));
            approach(setup, i, stride * (float)left, &bike.pose);
            const HsimVec3 at = bike.pose.position;
            bike.pose.position.y = hsim_water_height(scene->world, at.x, at.z) + HOVER_HEIGHT_M;
            const HsimVec3 velocity = {FIELD_SPEED_M_S * sinf(bike.pose.yaw), 0,
                                       FIELD_SPEED_M_S * cosf(bike.pose.yaw)};
            MUST(hsim_bike_set_pose(scene->world, scene->bikes[i], &bike.pose, NULL));
            MUST(hsim_bike_set_velocity(scene->world, scene->bikes[i], velocity, NULL));
            MUST(hsim_bike_set_intent(scene->world, scene->bikes[i], &intent));
        }
        MUST(hsim_world_step(scene->world, 1));
    }
}

static void stagger_start(BenchScene *scene)
{
    enum {
        GROUP_BIKES = 8,
        GROUP_GAP_TICKS = 220
    };
    for (uint32_t i = 0; i < scene->setup.bikes; i++) {
        MUST(hsim_bike_set_tag(scene->world, scene->bikes[i], HSIM_TAG_AI, false));
    }
    for (uint32_t i = 0; i < scene->setup.bikes; i++) {
        if (i % GROUP_BIKES == 0) {
            MUST(hsim_world_step(scene->world, GROUP_GAP_TICKS));
        }
        MUST(hsim_bike_set_tag(scene->world, scene->bikes[i], HSIM_TAG_AI, true));
    }
}

static void add_bikes(BenchScene *scene)
{
    const SceneSetup *setup = &scene->setup;
    if (setup->formation == FORMATION_RACE || setup->formation == FORMATION_STAGGERED) {
        start_race(scene->world, setup->bikes);
        hsim_world_bikes(scene->world, scene->bikes, HSIM_MAX_BIKES);
        if (setup->formation == FORMATION_STAGGERED) {
            stagger_start(scene);
        }
        MUST(hsim_world_step(scene->world, SETTLING_TICKS));
    } else {
        add_racers(scene->world, setup->bikes, 0);
        hsim_world_bikes(scene->world, scene->bikes, HSIM_MAX_BIKES);
        place_along_paths(scene);
    }
}

static float leg_length(const HsimTrackDef *def, uint32_t leg)
{
    const HsimVec3 from = def->line[leg];
    const HsimVec3 to = def->line[(leg + 1) % def->line_count];
    return hypotf(to.x - from.x, to.z - from.z);
}

static void walk_line(const HsimTrackDef *def, HsimVec3 *points, size_t count)
{
    double length = 0;
    for (uint32_t leg = 0; leg < def->line_count; leg++) {
        length += (double)leg_length(def, leg);
    }
    uint32_t leg = 0;
    double along = 0;
    for (size_t i = 0; i < count; i++) {
        for (along += length / (double)count; along >= (double)leg_length(def, leg);) {
            along -= (double)leg_length(def, leg);
            leg = (leg + 1) % def->line_count;
        }
        const HsimVec3 from = def->line[leg];
        const HsimVec3 to = def->line[(leg + 1) % def->line_count];
        const float share = (float)along / leg_length(def, leg);
        points[i] = (HsimVec3){from.x + (to.x - from.x) * share,
                               from.y + (to.y - from.y) * share + HOVER_HEIGHT_M,
                               from.z + (to.z - from.z) * share};
    }
}

/* In no order, over the box around the trails. */
static void scatter(const BenchScene *scene, HsimVec3 *points, size_t count)
{
    const float edge = scene->setup.bikes > 0 ? -INFINITY : SCATTER_M;
    HsimVec3 low = {-edge, 0, -edge};
    HsimVec3 high = {edge, 0, edge};
    for (uint32_t i = 0; i < scene->setup.bikes; i++) {
        HsimTrail trail;
        MUST(hsim_bike_get_trail(scene->world, scene->bikes[i], &trail));
        if (trail.point_count < HSIM_TRAIL_POINTS) {
            fail("setting up", "a trail is not full");
        }
        for (size_t p = 0; p < HSIM_TRAIL_POINTS; p++) {
            low = (HsimVec3){fminf(low.x, trail.points[p].x), 0, fminf(low.z, trail.points[p].z)};
            high =
                (HsimVec3){fmaxf(high.x, trail.points[p].x), 0, fmaxf(high.z, trail.points[p].z)};
        }
    }
    unsigned short seed[3] = {1, 2, 3};
    for (size_t i = 0; i < count; i++) {
        points[i].x = low.x + (high.x - low.x) * (float)erand48(seed);
        points[i].y = HOVER_HEIGHT_M;
        points[i].z = low.z + (high.z - low.z) * (float)erand48(seed);
    }
}

static HsimFootprintQuery query_at(const BenchScene *scene, size_t point)
{
    HsimFootprintQuery query = {
        .footprint = hsim_footprint(), .position = scene->points[point], .speed = FIELD_SPEED_M_S};
    if (point < scene->setup.bikes) {
        HsimBikeState state;
        query.bike = scene->bikes[point];
        MUST(hsim_bike_get_state(scene->world, query.bike, &state));
        query.position = state.position;
        query.yaw = state.yaw;
    }
    return query;
}

static void make_points(BenchScene *scene)
{
    const size_t count = scene->setup.points;
    scene->x = allocate(count, sizeof *scene->x);
    scene->z = allocate(count, sizeof *scene->z);
    scene->points = allocate(count, sizeof *scene->points);
    scene->rays = allocate(count, sizeof *scene->rays);
    scene->queries = allocate(count, sizeof *scene->queries);
    scene->heights = allocate(count, sizeof *scene->heights);
    scene->hits = allocate(count, sizeof *scene->hits);
    scene->footprints = allocate(count, sizeof *scene->footprints);

    const HsimTrackDef *def = &hsim_track_info(scene->track)->def;
    if (def->line_count > 0) {
        walk_line(def, scene->points, count);
    } else {
        scatter(scene, scene->points, count);
    }
    for (size_t i = 0; i < count; i++) {
        scene->x[i] = scene->points[i].x;
        scene->z[i] = scene->points[i].z;
        scene->rays[i] = (HsimRay){scene->points[i], {0, -1, 0}, RAY_DEPTH_M};
        scene->queries[i] = query_at(scene, i);
    }
}

BenchScene *scene_create(const SceneSetup *setup, HsimSimd simd)
{
    BenchScene *scene = allocate(1, sizeof *scene);
    scene->setup = *setup;
    make_place(scene);
    scene->def = hsim_world_def();
    scene->def.track = scene->track;
    scene->def.simd = simd;
    if (setup->bikes > 0) {
        scene->def.max_bikes = setup->bikes;
    }
    scene->world = make_world(&scene->def);
    add_bikes(scene);
    make_points(scene);

    scene->save_size = hsim_world_save_size(scene->world);
    scene->save = allocate(scene->save_size, 1);
    scene->scratch = allocate(scene->save_size, 1);
    MUST(hsim_world_save(scene->world, scene->save, scene->save_size, NULL));
    return scene;
}

void scene_destroy(BenchScene *scene)
{
    void *const arrays[] = {scene->save,           scene->scratch, scene->x,       scene->z,
                            scene->points,         scene->rays,    scene->queries, scene->heights,
                            scene->ref_footprints, scene->hits,    scene->plain,   scene->fastmath,
                            scene->footprints};
    for (size_t i = 0; i < COUNT_OF(arrays); i++) {
        free(arrays[i]);
    }
#ifdef HSIM_MAX_AGENTS
    agents_destroy(scene->agents);
#endif
#ifdef HAVE_EMBREE
    embree_destroy(scene->embree);
#endif
    for (size_t i = 0; i < SCENE_MOMENTS; i++) {
        hsim_world_destroy(scene->moments[i]);
    }
    hsim_world_destroy(scene->world);
    hsim_track_destroy(scene->track);
    terrain_destroy(scene->terrain);
    free(scene);
}

HsimSimd widest_unit(void)
{
    HsimWorldDef def = hsim_world_def();
    HsimWorld *world = make_world(&def);
    MUST(hsim_world_get_def(world, &def));
    hsim_world_destroy(world);
    return def.simd;
}
