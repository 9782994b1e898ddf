/* Every way of reading the water and the ground, among fresh wakes. */
#include <stdlib.h>

#include "scene.h"

/* Not a multiple of any vector's width. */
#define POINT_COUNT 301

/* Half lie where the bikes have been, and half over the whole course. */
static HsimVec3 point_at(uint32_t i)
{
    const bool near = i % 2;
    return (HsimVec3){exact_draw(1, i, near ? 16.0f : 64.0f) + (near ? 0.0f : 40.0f),
                      exact_draw(2, i, 4.0f) + 4.0f, exact_draw(3, i, near ? 32.0f : 64.0f)};
}

static void sample_water(GoldenRun *run, const HsimWorld *world)
{
    float x[POINT_COUNT], z[POINT_COUNT], heights[POINT_COUNT];
    HsimWaterSample samples[POINT_COUNT];
    for (uint32_t i = 0; i < POINT_COUNT; i++) {
        x[i] = i % 7 ? point_at(i).x : exact_draw(4, i, 8192.0f);
        z[i] = point_at(i).z;
    }
    z[0] = FLT_TRUE_MIN; /* Flush-to-zero would read this as 0. */
    NEED_OK(run, hsim_water_heights(world, x, z, heights, POINT_COUNT, &run->error));
    fold(run, heights, sizeof heights);
    NEED_OK(run, hsim_water_samples(world, x, z, samples, POINT_COUNT, &run->error));
    fold(run, samples, sizeof samples);
    for (uint32_t i = 0; i < POINT_COUNT; i += 5) {
        heights[i] = hsim_water_height(world, x[i], z[i]);
        NEED_OK(run, hsim_water_sample(world, x[i], z[i], &samples[i]));
        fold(run, &heights[i], sizeof heights[i]);
        fold(run, &samples[i], sizeof samples[i]);
    }
    run->facts[0] = heights[1];
}

static void sample_surface(GoldenRun *run, const HsimWorld *world)
{
    HsimVec3 points[POINT_COUNT];
    HsimSurfaceSample samples[POINT_COUNT];
    for (uint32_t i = 0; i < POINT_COUNT; i++)
        points[i] = point_at(i);
    NEED_OK(run, hsim_surface_samples(world, points, samples, POINT_COUNT, &run->error));
    NEED_OK(run, hsim_surface_sample(world, points[1], &samples[0]));
    for (uint32_t i = 0; i < POINT_COUNT; i++) {
        FOLD_THROUGH(run, HsimSurfaceSample, samples[i], ground);
        run->facts[1] += samples[i].ground;
    }
}

static void sample_footprints(GoldenRun *run, const HsimWorld *world, HsimBikeId bike)
{
    HsimFootprintQuery queries[POINT_COUNT];
    HsimFootprintSample samples[POINT_COUNT];
    for (uint32_t i = 0; i < POINT_COUNT; i++) {
        queries[i] = (HsimFootprintQuery){.footprint = hsim_footprint(),
                                          .position = point_at(i),
                                          .yaw = exact_draw(5, i, 8.0f),
                                          .speed = exact_draw(6, i, 16.0f) + 16.0f,
                                          .slope_forward = exact_draw(7, i, 0.5f),
                                          .bike = i % 3 ? 0 : bike};
        if (i % 11 == 0)
            queries[i].footprint.mode = HSIM_FOOTPRINT_CENTRE_ONLY;
    }
    NEED_OK(run, hsim_footprint_samples(world, queries, samples, POINT_COUNT, &run->error));
    NEED_OK(run, hsim_footprint_sample(world, &queries[1], &samples[0], &run->error));
    fold(run, samples, sizeof samples);
}

static void cast_rays(GoldenRun *run, const HsimWorld *world)
{
    HsimRay rays[POINT_COUNT];
    HsimRayHit hits[POINT_COUNT];
    for (uint32_t i = 0; i < POINT_COUNT; i++) {
        const HsimVec3 slanted = {exact_draw(8, i, 4.0f), -0.3f, exact_draw(9, i, 4.0f)};
        rays[i] = (HsimRay){point_at(i), i % 3 ? slanted : (HsimVec3){0, -1, 0}, 90.1f};
    }
    NEED_OK(run, hsim_ground_rays(world, rays, hits, POINT_COUNT, &run->error));
    NEED_OK(run, hsim_ground_ray(world, &rays[1], &hits[0]));
    for (uint32_t i = 0; i < POINT_COUNT; i++) {
        FOLD_THROUGH(run, HsimRayHit, hits[i], hit);
        run->facts[2] += hits[i].hit;
    }
}

static void read_bike(GoldenRun *run, const HsimWorld *world, HsimBikeId bike)
{
    struct {
        HsimBikeState state;
        HsimBikeDef def;
        HsimFootprintSample probes;
        HsimTrail trail;
        HsimQuat orientation;
        HsimSeaState sea;
    } read;
    NEED_OK(run, hsim_bike_get_state(world, bike, &read.state));
    NEED_OK(run, hsim_bike_get_def(world, bike, &read.def));
    NEED_OK(run, hsim_bike_get_probes(world, bike, &read.probes));
    NEED_OK(run, hsim_bike_get_trail(world, bike, &read.trail));
    NEED_OK(run, hsim_world_get_sea_state(world, &read.sea));
    read.orientation = hsim_pose_orientation(&read.def.pose);
    fold(run, &read, sizeof read);

    HsimControlIntent intent;
    HsimPackedIntent packed;
    NEED_OK(run, hsim_bike_get_intent(world, bike, &intent));
    FOLD_THROUGH(run, HsimControlIntent, intent, host_buttons);
    NEED_OK(run, hsim_bike_suggest_intent(world, bike, HSIM_AI_HARD, &intent));
    intent.pitch = 0.123456f;
    NEED_OK(run, hsim_intent_pack(&intent, &packed));
    NEED_OK(run, hsim_intent_unpack(&packed, &intent));
    FOLD_THROUGH(run, HsimControlIntent, intent, host_buttons);
}

/* What an engine reads to draw a frame between two ticks. */
static void draw_frame(GoldenRun *run, const HsimWorld *world, const HsimTrack *track,
                       HsimBikeId bike)
{
    HsimClock clock = hsim_clock(60);
    NEED(run, hsim_clock_advance(&clock, 0.0413) == 2);
    HsimPose pose;
    NEED_OK(run, hsim_bike_get_blended_pose(world, bike, clock.blend, &pose));
    fold(run, &pose, sizeof pose);

    const HsimGrid grid = {-9.1f, -30.3f, 2.3f, 1.7f, 7, POINT_COUNT / 7};
    float heights[POINT_COUNT];
    HsimVec3 normals[POINT_COUNT];
    NEED_OK(run, hsim_water_fill_grid(world, clock.blend, &grid, heights, normals, &run->error));
    fold(run, heights, sizeof heights);
    fold(run, normals, sizeof normals);

    HsimWaterBlock *block = calloc(1, sizeof *block);
    NEED_OK(run, hsim_water_fill_block(world, clock.blend, block, &run->error));
    fold(run, block, hsim_water_block_size(world));
    free(block);
    const float *shore = hsim_track_shore_texture(track);
    NEED(run, shore);
    fold(run, shore, sizeof *shore * HSIM_SHORE_TEXTURE_WIDTH * HSIM_SHORE_TEXTURE_HEIGHT);
}

void play_sampling(GoldenRun *run)
{
    HsimTrack *track = load_weather(run);
    HsimWorld *world = open_world(run, hsim_world_def(), track);
    HsimBikeId bikes[6];
    start_race(run, world, COUNT_OF(bikes), hsim_race_def());
    advance(run, world, 200);
    hsim_world_bikes(world, bikes, COUNT_OF(bikes));
    for (size_t i = 0; i < COUNT_OF(bikes); i++)
        read_bike(run, world, bikes[i]);
    HsimObservation observations[COUNT_OF(bikes)];
    NEED_OK(run, hsim_world_observe(world, observations, COUNT_OF(bikes), &run->error));
    fold(run, observations, sizeof observations);
    double distances[COUNT_OF(bikes)];
    NEED_OK(run, hsim_race_get_distances(world, distances, COUNT_OF(bikes), &run->error));
    fold(run, distances, sizeof distances);
    sample_water(run, world);
    sample_surface(run, world);
    sample_footprints(run, world, bikes[0]);
    cast_rays(run, world);
    draw_frame(run, world, track, bikes[0]);
    hsim_world_destroy(world);
    hsim_track_destroy(track);
}
