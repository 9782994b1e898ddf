/* Random calls that only read a world. */
#include "world/call_fuzzer.h"

#define MAX_POINTS 19

static HsimStatus if_finite(HsimStatus status, const void *floats, size_t size)
{
    for (size_t at = 0; status == HSIM_OK && at < size; at += sizeof(float)) {
        float value;
        memcpy(&value, (const char *)floats + at, sizeof value);
        assert_true(isfinite(value));
    }
    return status;
}

static HsimStatus sample(CallFuzzer *fuzzer, const HsimWorld *world)
{
    const uint32_t kind = random_below(&fuzzer->random, 5);
    const size_t count = one_in(fuzzer, 2) ? 1 : random_below(&fuzzer->random, MAX_POINTS);
    float x[MAX_POINTS], z[MAX_POINTS];
    HsimVec3 points[MAX_POINTS];
    HsimFootprintQuery queries[MAX_POINTS];
    HsimRay rays[MAX_POINTS];
    for (size_t i = 0; i < count; i++) {
        if (kind < 2) {
            x[i] = some_number(fuzzer, -HSIM_WORLD_LIMIT_M, HSIM_WORLD_LIMIT_M);
            z[i] = some_number(fuzzer, -100, 100);
            continue;
        }
        points[i] = some_place(fuzzer);
        if (kind == 3) {
            queries[i] =
                (HsimFootprintQuery){.footprint = some_footprint(fuzzer), .position = points[i]};
            FILL(fuzzer, &queries[i].yaw, {-9, 9}, {0, 700}, {-100, 100}, {-1, 1});
        } else if (kind == 4) {
            rays[i].origin = points[i];
            FILL(fuzzer, &rays[i].direction, {-1, 1}, {-1, 1}, {-1, 1});
            rays[i].max_distance =
                one_in(fuzzer, 4) ? INFINITY : random_between(&fuzzer->random, -9, 900);
        }
    }
    union {
        float heights[MAX_POINTS];
        HsimWaterSample water[MAX_POINTS];
        HsimSurfaceSample surface[MAX_POINTS];
        HsimFootprintSample footprints[MAX_POINTS];
        HsimRayHit hits[MAX_POINTS];
    } results;
    memset(&results, 0, sizeof results);
    void *out = count ? or_null(fuzzer, &results) : NULL;
    const HsimStatus status = kind == 0   ? hsim_water_heights(world, x, z, out, count, NULL)
                              : kind == 1 ? hsim_water_samples(world, x, z, out, count, NULL)
                              : kind == 2 ? hsim_surface_samples(world, points, out, count, NULL)
                              : kind == 3 ? hsim_footprint_samples(world, queries, out, count, NULL)
                                          : hsim_ground_rays(world, rays, out, count, NULL);
    return kind == 2 || kind == 4 ? status : if_finite(status, &results, sizeof results);
}

static HsimStatus cast(CallFuzzer *fuzzer, const HsimWorld *world)
{
    HsimCast one = {.ray.origin = some_place(fuzzer)};
    FILL(fuzzer, &one.ray.direction, {-1, 1}, {-1, 1}, {-1, 1});
    one.ray.max_distance = one_in(fuzzer, 9) ? INFINITY : random_between(&fuzzer->random, -9, 90);
    one.radius = one_in(fuzzer, 3) ? 0 : some_number(fuzzer, 0, 3);
    one.targets = random_below(&fuzzer->random, HSIM_TARGET_ALL + 2);
    one.ignore_bike = random_below(&fuzzer->random, UINT16_MAX); /* A stale id is no fault. */
    const float blend = some_number(fuzzer, 0, 1);
    HsimCastHit hit = {0};
    const HsimStatus status = hsim_world_cast(world, blend, &one, or_null(fuzzer, &hit), 1, NULL);
    return if_finite(status, &hit.distance,
                     offsetof(HsimCastHit, started_inside) - offsetof(HsimCastHit, distance));
}

static HsimStatus read_a_bike(CallFuzzer *fuzzer, const HsimWorld *world)
{
    union {
        HsimBikeState state;
        HsimBikeDef def;
        HsimFootprintSample probes;
        HsimTrail trail;
        HsimControlIntent intent;
        HsimRaceProgress progress;
    } result;
    const HsimBikeId id = some_id(fuzzer);
    void *out = or_null(fuzzer, &result);
    switch (random_below(&fuzzer->random, 7)) {
    case 0:
        return if_finite(hsim_bike_get_state(world, id, out), out,
                         offsetof(HsimBikeState, grounded));
    case 1:
        return if_finite(hsim_bike_get_def(world, id, out), out, offsetof(HsimBikeDef, tags));
    case 2:
        return if_finite(hsim_bike_get_probes(world, id, out), out, sizeof result.probes);
    case 3:
        return if_finite(hsim_bike_get_trail(world, id, out), out, sizeof result.trail);
    case 4:
        return hsim_bike_get_intent(world, id, out);
    case 5:
        return hsim_race_get_progress(world, id, out);
    default:
        return if_finite(hsim_bike_suggest_intent(world, id, HSIM_AI_HARD, out), out,
                         offsetof(HsimControlIntent, boost));
    }
}

static HsimStatus observe(CallFuzzer *fuzzer, const HsimWorld *world)
{
    HsimObservation seen[MAX_BIKES];
    const uint32_t count = hsim_world_bikes(world, NULL, 0);
    return if_finite(hsim_world_observe(world, seen, count, &fuzzer->error), seen,
                     count * sizeof *seen);
}

static HsimStatus draw_moving_ground(CallFuzzer *fuzzer, const HsimWorld *world, float blend)
{
    HsimWorldDef def;
    assert_ok(hsim_world_get_def(fuzzer->world, &def));
    const HsimTrackInfo *info = hsim_track_info(def.track);
    HsimGroundPose poses[32];
    memset(poses, 0, sizeof poses);
    const HsimStatus status =
        one_in(fuzzer, 2)
            ? hsim_float_poses(world, blend, poses, info->float_count, NULL)
            : hsim_platform_poses(world, blend, poses, info->def.platform_count, NULL);
    return if_finite(status, poses, sizeof poses);
}

static HsimStatus draw(CallFuzzer *fuzzer, const HsimWorld *world)
{
    const float blend = some_number(fuzzer, 0, 1);
    switch (random_below(&fuzzer->random, 4)) {
    case 0: {
        HsimPose drawn;
        const HsimBikeId id = some_id(fuzzer);
        return if_finite(hsim_bike_get_blended_pose(world, id, blend, or_null(fuzzer, &drawn)),
                         &drawn, sizeof drawn);
    }
    case 1: {
        static HsimWaterBlock block;
        return if_finite(hsim_water_fill_block(world, blend, or_null(fuzzer, &block), NULL), &block,
                         hsim_water_block_size(world));
    }
    case 2:
        return draw_moving_ground(fuzzer, world, blend);
    default: {
        HsimGrid grid = {.columns = 1 + random_below(&fuzzer->random, MAX_POINTS), .rows = 1};
        FILL(fuzzer, &grid, {-HSIM_WORLD_LIMIT_M, 100}, {-100, 100}, {-30, 30}, {-30, 30});
        struct {
            float heights[MAX_POINTS];
            HsimVec3 normals[MAX_POINTS];
        } drawn = {0};
        const HsimGrid *given = or_null(fuzzer, &grid);
        return if_finite(hsim_water_fill_grid(world, blend, given, or_null(fuzzer, drawn.heights),
                                              drawn.normals, NULL),
                         &drawn, sizeof drawn);
    }
    }
}

static HsimStatus save(CallFuzzer *fuzzer, const HsimWorld *world)
{
    const bool light = one_in(fuzzer, 4);
    const size_t size = light ? hsim_world_save_light_size(world) : hsim_world_save_size(world);
    const size_t room = one_in(fuzzer, 5) ? random_below(&fuzzer->random, SAVE_ROOM) : SAVE_ROOM;
    const HsimStatus status = (light ? hsim_world_save_light : hsim_world_save)(
        world, or_null(fuzzer, fuzzer->save), room, NULL);
    if (status == HSIM_OK) {
        assert_true(size <= room);
        fuzzer->save_size = size;
    }
    return status;
}

HsimStatus read_something(CallFuzzer *fuzzer, const HsimWorld *world)
{
    static HsimStatus (*const READERS[])(CallFuzzer *, const HsimWorld *) = {
        observe, sample, sample, cast, read_a_bike, read_a_bike, draw, draw, save};
    return READERS[random_below(&fuzzer->random, COUNT_OF(READERS))](fuzzer, world);
}
