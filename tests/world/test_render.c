/* The frame clock, and reading a world between two ticks. */
#include "math/geometry.h"
#include "support/support.h"

#define SIDE 80
#define POINTS ((size_t)SIDE * SIDE)
#define TICKS 1500

typedef struct RenderScene {
    HsimTrack *track;
    HsimWorld *world;
    HsimBikeId bikes[20];
    HsimGrid grid; /* Around the first bike. */
} RenderScene;

/* More bikes than the widest vector holds, racing in a pack. */
static int start_race(void **state)
{
    static RenderScene scene;
    HsimWorldDef def = hsim_world_def();
    def.track = scene.track = make_builtin("lagoon");
    def.max_bikes = COUNT_OF(scene.bikes) + 1;
    scene.world = make_world(&def);
    start_mixed_race(scene.world, 1);
    hsim_world_bikes(scene.world, scene.bikes, 1);
    assert_ok(hsim_bike_remove(scene.world, scene.bikes[0]));
    hsim_world_bikes(scene.world, scene.bikes, COUNT_OF(scene.bikes));
    assert_ok(hsim_world_step(scene.world, 420));
    const HsimVec3 at = state_of(scene.world, scene.bikes[0]).position;
    scene.grid = (HsimGrid){at.x - 30, at.z - 30, 0.75f, 0.75f, SIDE, SIDE};
    *state = &scene;
    return 0;
}

static int destroy(void **state)
{
    const RenderScene *scene = *state;
    hsim_world_destroy(scene->world);
    hsim_track_destroy(scene->track);
    return 0;
}

/* Fills `hashes` with that of each tick, from a host that draws every frame. */
static void run_host(double frame_rate, uint64_t *hashes)
{
    const HsimWorldDef def = hsim_world_def();
    HsimWorld *world = make_world(&def);
    const HsimBikeDef racer = hsim_bike_def(HSIM_BIKE_RACER);
    const HsimBikeId bike = add_bike(world, &racer);
    HsimClock clock = hsim_clock(def.tick_rate);
    Random jitter = {.seed = (uint64_t)frame_rate};
    for (uint32_t frame = 0, tick = 0; tick < TICKS; frame++) {
        const double seconds =
            frame == 100 ? 2.0 : random_between(&jitter, 0.5f, 1.5f) / frame_rate;
        const uint32_t due = hsim_clock_advance(&clock, seconds);
        assert_in_range(due, frame == 100 ? 15 : 0, 15);
        for (const uint32_t end = tick + due; tick < end && tick < TICKS; tick++) {
            const HsimControlIntent intent = {.throttle = 1, .steer = sinf(0.02f * (float)tick)};
            assert_ok(hsim_bike_set_intent(world, bike, &intent));
            assert_ok(hsim_world_step(world, 1));
            hashes[tick] = hsim_world_hash(world);
        }
        static HsimWaterBlock block;
        assert_ok(hsim_water_fill_block(world, clock.blend, &block, NULL));
    }
    hsim_world_destroy(world);
}

static void hosts_at_any_frame_rate_with_jitter_and_a_stall_agree_at_every_tick(void **state)
{
    (void)state;
    static uint64_t slow[TICKS], usual[TICKS], fast[TICKS];
    run_host(30, slow);
    run_host(60, usual);
    run_host(144, fast);
    assert_memory_equal(slow, usual, sizeof usual);
    assert_memory_equal(fast, usual, sizeof usual);
    assert_int_not_equal(usual[TICKS - 1], usual[TICKS - 2]);
}

static void the_clock_keeps_time_and_shrugs_off_nonsense(void **state)
{
    (void)state;
    HsimClock clock = hsim_clock(60);
    uint32_t ticks = 0;
    for (int32_t frame = 0; frame < 1441; frame++)
        ticks += hsim_clock_advance(&clock, 1 / 144.0);
    assert_int_equal(ticks, 600);
    assert_near(clock.blend, 60 / 144.0, 1e-6);
    assert_int_equal(hsim_clock_advance(&clock, NAN) + hsim_clock_advance(&clock, -1), 0);
    assert_near(clock.blend, 60 / 144.0, 1e-6);
    assert_int_equal(hsim_clock_advance(&clock, INFINITY), 15);
    assert_int_equal(hsim_clock_advance(&clock, 1 / 59.0), 1); /* No debt is left. */
    assert_int_equal(hsim_clock_advance(NULL, 1), 0);
}

static HsimPose pose_at(const RenderScene *scene, float blend)
{
    HsimPose pose;
    assert_ok(hsim_bike_get_blended_pose(scene->world, scene->bikes[0], blend, &pose));
    return pose;
}

static void a_blended_pose_runs_from_the_last_tick_to_this_by_the_short_way(void **state)
{
    const RenderScene *scene = *state;
    assert_ok(hsim_bike_set_tag(scene->world, scene->bikes[0], HSIM_TAG_AI, false));
    assert_ok(
        hsim_bike_set_intent(scene->world, scene->bikes[0], &(HsimControlIntent){.steer = 1}));
    bool wrapped = false;
    for (int32_t tick = 0; tick < 300; tick++) {
        const HsimPose before = pose_at(scene, 1);
        assert_ok(hsim_world_step(scene->world, 1));
        const HsimBikeState now = state_of(scene->world, scene->bikes[0]);
        const HsimPose halfway = pose_at(scene, 0.5f);
        assert_true(pose_at(scene, 1).position.x == now.position.x &&
                    pose_at(scene, 1).yaw == now.yaw);
        assert_near(pose_at(scene, 0).position.z, before.position.z, 1e-4);
        assert_near(halfway.position.x, 0.5f * (before.position.x + now.position.x), 1e-4);
        assert_near(wrap_angle(halfway.yaw - now.yaw), -now.yaw_rate / 120, 1e-5);
        wrapped |= fabsf(before.yaw - now.yaw) > 6;
    }
    assert_true(wrapped);
    assert_ok(hsim_bike_set_pose(scene->world, scene->bikes[0],
                                 &(HsimPose){.position = {900, 2, 0}}, NULL));
    assert_near(pose_at(scene, 0).position.x, 900, 0);
}

static void a_grid_at_the_tick_has_the_samplers_bits(void **state)
{
    const RenderScene *scene = *state;
    static float heights[POINTS], alone[POINTS];
    static HsimVec3 normals[POINTS];
    assert_ok(hsim_water_fill_grid(scene->world, 1, &scene->grid, heights, normals, NULL));
    assert_ok(hsim_water_fill_grid(scene->world, 1, &scene->grid, alone, NULL, NULL));
    assert_memory_equal(alone, heights, sizeof heights);
    for (size_t row = 0, i = 0; row < SIDE; row++) {
        for (size_t column = 0; column < SIDE; column++, i++) {
            HsimWaterSample sample;
            assert_ok(hsim_water_sample(scene->world, scene->grid.origin_x + (float)column * 0.75f,
                                        scene->grid.origin_z + (float)row * 0.75f, &sample));
            assert_true(sample.height == heights[i]);
            assert_memory_equal(&sample.normal, &normals[i], sizeof sample.normal);
        }
    }
}

static void a_blend_of_zero_draws_the_tick_before(void **state)
{
    const RenderScene *scene = *state;
    static float before[POINTS], drawn[POINTS], now[POINTS];
    assert_ok(hsim_water_fill_grid(scene->world, 1, &scene->grid, before, NULL, NULL));
    assert_ok(hsim_world_step(scene->world, 1));
    const uint64_t hash = hsim_world_hash(scene->world);
    assert_ok(hsim_water_fill_grid(scene->world, 0, &scene->grid, drawn, NULL, NULL));
    assert_ok(hsim_water_fill_grid(scene->world, 1, &scene->grid, now, NULL, NULL));
    assert_int_equal(hsim_world_hash(scene->world), hash);
    double missed = 0;
    double moved = 0;
    for (size_t i = 0; i < POINTS; i++) {
        missed += fabsf(drawn[i] - before[i]) / POINTS;
        moved += fabsf(now[i] - before[i]) / POINTS;
    }
    assert_true(moved > 0.005);
    assert_between(missed, 0, 0.05 * moved);
}

static void the_block_holds_the_simulations_own_trails_and_no_stale_bytes(void **state)
{
    const RenderScene *scene = *state;
    static HsimWaterBlock block, dirty;
    memset(&dirty, 0xA5, sizeof dirty);
    assert_ok(hsim_water_fill_block(scene->world, 1, &block, NULL));
    assert_ok(hsim_water_fill_block(scene->world, 1, &dirty, NULL));
    const size_t size = hsim_water_block_size(scene->world);
    assert_memory_equal(&block, &dirty, size);
    assert_int_equal(((const uint8_t *)&dirty)[size], 0xA5);
    assert_true(offsetof(HsimWaterBlock, trails[28]) <= 16384);

    assert_int_equal(block.trail_count, COUNT_OF(scene->bikes));
    for (size_t i = 0; i < block.trail_count; i++) {
        HsimTrail trail;
        const HsimBlockTrail *drawn = &block.trails[i];
        assert_ok(hsim_bike_get_trail(scene->world, scene->bikes[i], &trail));
        assert_true(drawn->bike == scene->bikes[i] && drawn->point_count == trail.point_count);
        assert_memory_equal(&drawn->source_x, &trail.source, sizeof trail.source);
        for (size_t point = 0; point < trail.point_count; point++) {
            assert_memory_equal(&drawn->points[point], &trail.points[point], sizeof *drawn->points);
            assert_true(drawn->strengths[point] == trail.points[point].strength);
        }
    }
    assert_true(block.has_shore && hsim_track_shore_texture(scene->track));
    assert_null(hsim_track_shore_texture(NULL));
}

static void a_trimmed_block_keeps_the_nearest_wakes_in_their_order(void **state)
{
    const RenderScene *scene = *state;
    static HsimWaterBlock whole, block;
    assert_ok(hsim_water_fill_block(scene->world, 1, &whole, NULL));
    block = whole;
    assert_int_equal(hsim_water_block_trim(&block, 0, 0, UINT32_MAX),
                     offsetof(HsimWaterBlock, trails[COUNT_OF(scene->bikes)]));
    assert_memory_equal(&block, &whole, sizeof block);

    /* The wakes are put in a row, 10 m apart, and the one at x = 70 has dissolved. */
    for (uint32_t i = 0; i < block.trail_count; i++) {
        HsimBlockTrail *trail = &block.trails[i];
        trail->min_x = trail->max_x = 10.0f * (float)i;
        trail->min_z = trail->max_z = 0;
        trail->tail = i == 7 ? 0.0f : 20.0f;
    }
    assert_int_equal(hsim_water_block_trim(&block, 70, 5, 3), offsetof(HsimWaterBlock, trails[3]));
    assert_int_equal(block.trail_count, 3);
    static const size_t NEAREST[] = {5, 6, 8};
    for (size_t i = 0; i < COUNT_OF(NEAREST); i++)
        assert_int_equal(block.trails[i].bike, scene->bikes[NEAREST[i]]);
    assert_memory_equal(block.waves, whole.waves, sizeof block.waves);
    assert_int_equal(hsim_water_block_trim(&block, NAN, NAN, 2),
                     offsetof(HsimWaterBlock, trails[2]));
    assert_int_equal(hsim_water_block_trim(NULL, 0, 0, 3), 0);
}

static void a_bad_blend_or_grid_is_refused(void **state)
{
    const RenderScene *scene = *state;
    HsimError error;
    HsimPose pose;
    float height;
    static HsimWaterBlock block;
    assert_int_equal(hsim_bike_get_blended_pose(scene->world, scene->bikes[0], NAN, &pose),
                     HSIM_ERROR_NOT_FINITE);
    assert_int_equal(hsim_water_fill_block(scene->world, 1.5f, &block, &error),
                     HSIM_ERROR_BAD_ARGUMENT);
    assert_contains(error.message, "blend: wanted a number from 0 to 1");
    assert_int_equal(hsim_water_fill_block(scene->world, 1, NULL, NULL), HSIM_ERROR_BAD_ARGUMENT);
    static const struct {
        HsimGrid grid;
        HsimStatus status;
    } CASES[] = {
        {{0, 0, 1, 1, 1, 20000}, HSIM_ERROR_LIMIT},
        {{0, 0, INFINITY, 1, 1, 1}, HSIM_ERROR_NOT_FINITE},
        {{0, 0, 0, 0, UINT32_MAX, UINT32_MAX}, HSIM_ERROR_LIMIT},
        {{0, 0, 1, 1, 0, 5}, HSIM_OK},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++)
        assert_int_equal(hsim_water_fill_grid(scene->world, 1, &CASES[i].grid, &height, NULL, NULL),
                         CASES[i].status);
}

#define IN_A_RACE(test) cmocka_unit_test_setup_teardown(test, start_race, destroy)

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hosts_at_any_frame_rate_with_jitter_and_a_stall_agree_at_every_tick),
        cmocka_unit_test(the_clock_keeps_time_and_shrugs_off_nonsense),
        IN_A_RACE(a_blended_pose_runs_from_the_last_tick_to_this_by_the_short_way),
        IN_A_RACE(a_grid_at_the_tick_has_the_samplers_bits),
        IN_A_RACE(a_blend_of_zero_draws_the_tick_before),
        IN_A_RACE(the_block_holds_the_simulations_own_trails_and_no_stale_bytes),
        IN_A_RACE(a_trimmed_block_keeps_the_nearest_wakes_in_their_order),
        IN_A_RACE(a_bad_blend_or_grid_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
