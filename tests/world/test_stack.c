/* The stack that docs/engines.md tells a host to give a fiber. */
#define _POSIX_C_SOURCE 200809L

#include <pthread.h>

#include "surface/moving_fixture.h"

#define KB 1024
#define STACK_BYTES (1024 * KB)
#define PAGE_BYTES (64 * KB)
#define UNTOUCHED 0xA5

enum {
    BIKES = 40,
    GRID_SIDE = 40,
    POINTS = GRID_SIDE * GRID_SIDE
};

/* It runs on a thread of its own, so it returns its status and asserts nothing. */
typedef HsimStatus WorldCall(HsimWorld *world);

typedef struct Job {
    WorldCall *call;
    HsimWorld *world;
    HsimStatus status;
} Job;

static void *run_job(void *argument)
{
    Job *job = argument;
    job->status = job->call(job->world);
    return NULL;
}

/* The bytes of a thread's stack that were written to, those of its own start included. */
static size_t touched_bytes(WorldCall *call, HsimWorld *world)
{
    uint8_t *stack = aligned_alloc(PAGE_BYTES, STACK_BYTES);
    assert_non_null(stack);
    memset(stack, UNTOUCHED, STACK_BYTES);
    pthread_attr_t attributes;
    pthread_t thread;
    Job job = {call, world, HSIM_OK};
    assert_int_equal(pthread_attr_init(&attributes), 0);
    assert_int_equal(pthread_attr_setstack(&attributes, stack, STACK_BYTES), 0);
    assert_int_equal(pthread_create(&thread, &attributes, run_job, &job), 0);
    assert_int_equal(pthread_join(thread, NULL), 0);
    pthread_attr_destroy(&attributes);
    assert_ok(job.status);
    size_t untouched = 0;
    while (stack[untouched] == UNTOUCHED)
        untouched++;
    free(stack);
    return STACK_BYTES - untouched;
}

static HsimStatus do_nothing(HsimWorld *world)
{
    (void)world;
    return HSIM_OK;
}

static HsimStatus step(HsimWorld *world)
{
    return hsim_world_step(world, 600);
}

static HsimStatus observe(HsimWorld *world)
{
    static HsimObservation seen[BIKES];
    return hsim_world_observe(world, seen, BIKES, NULL);
}

static HsimStatus fill_grid(HsimWorld *world)
{
    static float heights[POINTS];
    static HsimVec3 normals[POINTS];
    const HsimGrid grid = {-20, -20, 1, 5, GRID_SIDE, GRID_SIDE};
    return hsim_water_fill_grid(world, 0.5f, &grid, heights, normals, NULL);
}

static HsimStatus sample_at_a_blend(HsimWorld *world)
{
    static float x[POINTS], z[POINTS];
    static HsimWaterSample samples[POINTS];
    static HsimVec3 velocities[POINTS];
    for (size_t i = 0; i < POINTS; i++)
        z[i] = 0.1f * (float)i;
    return hsim_water_blended_samples(world, 0.5f, x, z, samples, velocities, POINTS, NULL);
}

static HsimStatus cast(HsimWorld *world)
{
    const HsimCast along = {.ray = {{0, 1, -20}, {0, 0, 1}, 200},
                            .radius = 0.5f,
                            .targets = HSIM_TARGET_GROUND | HSIM_TARGET_WATER | HSIM_TARGET_BIKES};
    HsimCastHit hit;
    return hsim_world_cast(world, 0.5f, &along, &hit, 1, NULL);
}

static HsimStatus pose_floats(HsimWorld *world)
{
    static HsimGroundPose poses[POINTS];
    HsimWorldDef def;
    hsim_world_get_def(world, &def);
    return hsim_float_poses(world, 0.5f, poses, hsim_track_info(def.track)->float_count, NULL);
}

static void no_call_needs_more_stack_than_the_manual_says(void **state)
{
    (void)state;
    static const struct {
        WorldCall *call;
        size_t most_kb;
    } CALLS[] = {{step, 64},  {observe, 96},     {fill_grid, 96}, {sample_at_a_blend, 144},
                 {cast, 144}, {pose_floats, 144}};
    HsimTrack *track = make_moving_course();
    for (HsimSimd simd = HSIM_SIMD_SCALAR; simd < HSIM_SIMD_COUNT; simd++) {
        if (!hsim_simd_available(simd))
            continue;
        HsimWorldDef def = hsim_world_def();
        def.track = track;
        def.max_bikes = BIKES;
        def.simd = simd;
        HsimWorld *world = make_world(&def);
        HsimBikeDef needs_slopes = hsim_bike_def(HSIM_BIKE_RACER);
        needs_slopes.footprint.mode = HSIM_FOOTPRINT_CENTRE_ONLY;
        add_bike(world, &needs_slopes);
        start_mixed_race(world, 3);
        const size_t start = touched_bytes(do_nothing, world);
        for (size_t i = 0; i < COUNT_OF(CALLS); i++)
            assert_in_range(touched_bytes(CALLS[i].call, world) - start, 1, CALLS[i].most_kb * KB);
        hsim_world_destroy(world);
    }
    hsim_track_destroy(track);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_call_needs_more_stack_than_the_manual_says),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
