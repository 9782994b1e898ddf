/* What must hold for anything that a parser lets through. */
#include "base/error.h"
#include "fuzz/fuzz.h"

enum {
    /* Room for a shore field. */
    LARGEST_BLOCK = 2 * 1024 * 1024,
    RACERS = 3,
    TICKS = 4,
    GRID_SIDE = 3,
    DRAWN_TRIANGLES = 64
};

void require_that(bool holds, const char *what, const char *file, int line)
{
    if (holds)
        return;
    fprintf(stderr, "%s:%d: failed: %s\n", file, line, what);
    abort();
}

void require_message(const char *message)
{
    char safe[HSIM_MESSAGE_SIZE];
    snprintf(safe, sizeof safe, "%s", message);
    hsim_text_make_safe(safe);
    require(*message && strcmp(message, safe) == 0);
}

bool accepted(HsimStatus status, const HsimError *error)
{
    if (status != HSIM_OK) {
        require(error->status == status);
        require_message(error->message);
    }
    return status == HSIM_OK;
}

static void *allocate_frugally(void *context, size_t size)
{
    (void)context;
    return size <= LARGEST_BLOCK ? malloc(size) : NULL;
}

static void release(void *context, void *memory)
{
    (void)context;
    free(memory);
}

HsimAllocator frugal_allocator(void)
{
    return (HsimAllocator){allocate_frugally, release, NULL};
}

static bool all_finite(const void *floats, size_t size)
{
    for (size_t i = 0; i < size / sizeof(float); i++) {
        if (!isfinite(((const float *)floats)[i]))
            return false;
    }
    return true;
}

static void look_around(const HsimWorld *world, HsimVec3 place)
{
    HsimSurfaceSample surface;
    require(hsim_surface_sample(world, place, &surface) == HSIM_OK);
    require(all_finite(&surface, offsetof(HsimSurfaceSample, ground)));

    /* Toward the origin, so as to stay inside the world. */
    const HsimGrid grid = {place.x,   place.z,  -copysignf(2, place.x), -copysignf(2, place.z),
                           GRID_SIDE, GRID_SIDE};
    float heights[GRID_SIDE * GRID_SIDE];
    HsimVec3 normals[GRID_SIDE * GRID_SIDE];
    require(hsim_water_fill_grid(world, 0.5f, &grid, heights, normals, NULL) == HSIM_OK);
    require(all_finite(heights, sizeof heights) && all_finite(normals, sizeof normals));

    HsimWaterSample water;
    HsimVec3 flow;
    require(hsim_water_blended_samples(world, 0.5f, &place.x, &place.z, &water, &flow, 1, NULL) ==
            HSIM_OK);
    require(all_finite(&water, sizeof water) && all_finite(&flow, sizeof flow));

    const HsimRay ray = {place, {0.6f, -0.1f, 0.8f}, 5};
    const HsimCast casts[] = {{ray, .targets = HSIM_TARGET_ALL},
                              {ray, 0.4f, .targets = HSIM_TARGET_ALL}};
    HsimCastHit hits[2];
    require(hsim_world_cast(world, 0.5f, casts, hits, 2, NULL) == HSIM_OK);
    for (size_t i = 0; i < 2; i++)
        require(all_finite(&hits[i].distance, offsetof(HsimCastHit, started_inside) -
                                                  offsetof(HsimCastHit, distance)));
}

static void read_everything(const HsimWorld *world)
{
    static HsimObservation observations[HSIM_MAX_BIKES];
    static HsimRaceProgress standings[HSIM_MAX_BIKES];
    static HsimWaterBlock block;
    HsimBikeId bikes[HSIM_MAX_BIKES];
    const uint32_t count = hsim_world_bikes(world, bikes, HSIM_MAX_BIKES);
    for (uint32_t i = 0; i < count; i++) {
        HsimPose pose;
        require(hsim_bike_get_blended_pose(world, bikes[i], 0.5f, &pose) == HSIM_OK);
        require(all_finite(&pose, sizeof pose));
        require(hsim_bike_pack(world, bikes[i], &(HsimPackedBike){0}) == HSIM_OK);
        look_around(world, state_of(world, bikes[i]).position);
    }
    require(hsim_world_observe(world, observations, count, NULL) == HSIM_OK);
    require(all_finite(observations, count * sizeof *observations));
    for (uint32_t i = hsim_race_standings(world, standings, HSIM_MAX_BIKES); i-- > 0;)
        require(isfinite(standings[i].distance) && standings[i].place == i + 1);
    require(hsim_water_fill_block(world, 0.5f, &block, NULL) == HSIM_OK);
}

static void copy_world(HsimWorld *copy, const HsimWorld *world)
{
    HsimError error = {0};
    require_that(hsim_world_copy(copy, world, &error) == HSIM_OK, error.message, __FILE__,
                 __LINE__);
}

static HsimWorld *ride_on(const HsimWorld *world, HsimSimd simd)
{
    HsimWorldDef def;
    hsim_world_get_def(world, &def);
    def.simd = simd;
    def.max_events = 4;
    HsimWorld *copy = make_world(&def);
    copy_world(copy, world);
    const bool has_time = hsim_world_tick(copy) + TICKS <= HSIM_MAX_TICK;
    require((hsim_world_step(copy, TICKS) == HSIM_OK) == has_time);
    HsimBikeId bike;
    if (hsim_world_bikes(copy, &bike, 1) > 0)
        require(hsim_bike_respawn(copy, bike) == HSIM_OK);
    return copy;
}

void exercise_world(const HsimWorld *world)
{
    read_everything(world);
    HsimWorld *narrow = ride_on(world, HSIM_SIMD_SCALAR), *wide = ride_on(world, HSIM_SIMD_WIDEST);
    require(hsim_world_hash(narrow) == hsim_world_hash(wide));
    read_everything(narrow);
    copy_world(wide, narrow);
    hsim_world_destroy(narrow);
    hsim_world_destroy(wide);
}

/* A few ticks would not take a bike off the grid, so one is thrown at the first thing in sight. */
static void throw_bike(HsimWorld *world, HsimBikeId bike, const HsimTrackInfo *info)
{
    const HsimSeaDef *sea = &info->def.sea;
    HsimPose pose = {.position = info->ground_max};
    if (sea->zone_count > 0)
        pose.position = (HsimVec3){(float)sea->zones->x, 0, (float)sea->zones->z};
    else if (sea->stamp_count > 0)
        pose.position = (HsimVec3){(float)sea->stamps->x0, 0, (float)sea->stamps->z0};
    else if (info->def.pad_count > 0)
        pose.position = info->def.pads->position;
    hsim_bike_set_pose(world, bike, &pose, NULL);
    hsim_bike_push(world, bike, (HsimVec3){-40, -40, -40}, NULL);
}

static void draw_ground(const HsimWorld *world, const HsimTrack *track)
{
    const HsimTrackInfo *info = hsim_track_info(track);
    for (uint32_t shape = 0; shape < info->shape_count; shape++) {
        HsimTriangle triangles[DRAWN_TRIANGLES];
        const uint32_t count = hsim_track_triangles(track, shape, triangles, DRAWN_TRIANGLES);
        for (uint32_t i = 0; i < count && i < DRAWN_TRIANGLES; i++)
            require(all_finite(triangles[i].corners, sizeof triangles[i].corners) &&
                    triangles[i].material < HSIM_MATERIAL_COUNT);
    }
    static HsimGroundPose poses[HSIM_MAX_PLATFORMS + HSIM_MAX_FLOATS];
    const uint32_t platforms = info->def.platform_count;
    require(hsim_platform_poses(world, 0.5f, poses, platforms, NULL) == HSIM_OK);
    require(hsim_float_poses(world, 0.5f, poses + platforms, info->float_count, NULL) == HSIM_OK);
    for (uint32_t i = 0; i < platforms + info->float_count; i++)
        require(all_finite(&poses[i], offsetof(HsimGroundPose, index)) &&
                poses[i].shape < info->shape_count);
}

void exercise_track(HsimTrack *track, const HsimError *error)
{
    if (!track) {
        require(!accepted(error->status, error));
        return;
    }
    const HsimTrackInfo *info = hsim_track_info(track);
    require(isfinite(info->lap_length));
    for (uint32_t i = 0; i < info->notice_count; i++)
        require_message(info->notices[i].message);

    HsimWorldDef def = hsim_world_def();
    def.track = track;
    def.max_bikes = RACERS;
    /* The track picks whether its sea is young or very old. */
    def.start_tick = info->hash % HSIM_MAX_TICK >> info->hash % 41;
    HsimWorld *world = make_world(&def);
    HsimBikeDef racer = hsim_bike_def(HSIM_BIKE_RACER);
    racer.tags |= HSIM_TAG_AI;
    HsimBikeId last = 0;
    for (uint32_t i = 0; i < RACERS; i++)
        last = add_bike(world, &racer);
    HsimRaceDef race = hsim_race_def();
    race.countdown = 0;
    const bool has_course = info->def.has_start && info->def.gate_count > 0;
    require((hsim_race_start(world, &race, NULL) == HSIM_OK) == has_course);
    throw_bike(world, last, info);
    draw_ground(world, track);
    exercise_world(world);
    hsim_world_destroy(world);
    hsim_track_destroy(track);
}
