/* The shader draws the water that the library samples. */
#include "gpu.h"
#include "math/geometry.h"
#include "world/world.h"

#define SIDE 192
#define POINTS ((size_t)SIDE * SIDE)
/* A power of two, so that both sides compute the same points. */
#define STEP_M 0.5f
#define ES_3_2 "#version 320 es\n"

extern const SamplerKernels hsim_height_kernels_altered;

static const char *shader_path, *altered_shader_path;

typedef struct ShaderScene {
    HsimTrack *track;
    HsimWorld *world;
    HsimGrid grid;
} ShaderScene;

/* Every feature of the sea, around (x, z). */
static HsimTrack *make_rich_track(float x, float z)
{
    const HsimWaveZone zones[] = {
        {x + 20, z - 10, 0.5, 12, 8, 14, 1.5, 1.3, true, 2.0, 5, 0.4},
        {x + 5, z - 25, -0.2, 6, 10, 9, 0.6, 0.8, false, 0, 0, 0},
    };
    const HsimWaveStamp stamp = {x - 40, z + 10, x + 15, z + 14, 1.1, 3, 6, 0.3, 9, 40};
    static const float BEACH[] = {-16, -16, -16, -16, 3, -9, -16, -16, -16};
    const HsimTerrain island = {BEACH, 3, 3, x - 75, z - 10, 45, 40, HSIM_MATERIAL_SAND};
    HsimTrackDef def = hsim_track_def();
    const HsimSpectrumDef spectrum = hsim_spectrum_def(HSIM_SPECTRUM_STORM_CROSS);
    assert_ok(hsim_sea_set_spectrum(&def.sea, &spectrum, NULL));
    def.sea.pinch_angle = 0.3;
    def.sea.time_scale = 0.85;
    def.sea.set_period = 40;
    def.sea.set_depth = 0.3;
    def.sea.tide_amplitude = 0.5;
    def.sea.tide_period = 70;
    def.sea.zones = zones;
    def.sea.zone_count = COUNT_OF(zones);
    def.sea.stamps = &stamp;
    def.sea.stamp_count = 1;
    def.terrains = &island;
    def.terrain_count = 1;
    return make_track(&def);
}

/* Eight bikes that have splashed down and then carved circles of their own, in a changing sea. */
static ShaderScene make_scene(float x, float z, uint64_t start_tick)
{
    const float half = 0.5f * SIDE * STEP_M;
    ShaderScene scene = {
        make_rich_track(x, z), NULL, {x - half, z - half, STEP_M, STEP_M, SIDE, SIDE}};
    HsimWorldDef def = hsim_world_def();
    def.track = scene.track;
    def.start_tick = start_tick;
    scene.world = make_world(&def);
    for (int32_t i = 0; i < 8; i++) {
        HsimBikeDef bike = hsim_bike_def(HSIM_BIKE_RACER);
        bike.pose = (HsimPose){{x - 20 + 7 * (float)i, 8, z - 30 + 3 * (float)i}, (float)i, 0, 0};
        const HsimControlIntent intent = {.throttle = 1, .steer = 0.5f + 0.07f * (float)i};
        assert_ok(hsim_bike_set_intent(scene.world, add_bike(scene.world, &bike), &intent));
    }
    assert_ok(hsim_world_set_sea_state(scene.world, &(HsimSeaState){5, 1.2f, 1, 0.6f}, 20, NULL));
    assert_ok(hsim_world_step(scene.world, 230));

    static HsimWaterBlock block;
    assert_ok(hsim_water_fill_block(scene.world, 1, &block, NULL));
    assert_true(block.has_shore && block.zone_count == 2 && block.stamp_count == 1);
    assert_true(block.ring_count > 0 && block.trail_count == 8 && block.stamps[0].life > 0.5f);
    for (size_t i = 0; i < 8; i++)
        assert_true(block.trails[i].point_count > 5);
    return scene;
}

static void destroy(const ShaderScene *scene)
{
    hsim_world_destroy(scene->world);
    hsim_track_destroy(scene->track);
}

/* Whether the library's own normal turns sharply within 2 cm of a point, going by second
 * differences. */
static bool is_on_crease(const GpuJob *job, size_t point)
{
    const size_t row = point / SIDE;
    const float step = 0x1p-6f;
    const HsimGrid around = {job->grid.origin_x + (float)(point % SIDE) * STEP_M - step,
                             job->grid.origin_z + (float)row * STEP_M - step,
                             step,
                             step,
                             3,
                             3};
    float heights[9];
    HsimVec3 normals[9];
    assert_ok(hsim_water_fill_grid(job->world, job->blend, &around, heights, normals, NULL));
    bool crease = false;
    for (size_t i = 0; i < 4; i++) {
        const HsimVec3 bend = vec_add_scaled(vec_add(normals[i], normals[8 - i]), normals[4], -2);
        crease |= vec_length(bend) > 0.02f;
    }
    return crease;
}

static void assert_gpu_matches(const GpuJob *job)
{
    static GpuSample drawn[POINTS];
    static float heights[POINTS];
    static HsimVec3 normals[POINTS];
    gpu_sample(job, drawn);
    assert_ok(hsim_water_fill_grid(job->world, job->blend, &job->grid, heights, normals, NULL));
    size_t creases = 0;
    double worst_m = 0;
    for (size_t i = 0; i < POINTS; i++) {
        assert_near(drawn[i].height, heights[i], 0.001);
        worst_m = fmax(worst_m, fabsf(drawn[i].height - heights[i]));
        if (!(vec_length(vec_sub(drawn[i].normal, normals[i])) < 2 * RADIANS_PER_DEGREE)) {
            assert_true(is_on_crease(job, i));
            creases++;
        }
    }
    print_message("within %.3f mm; normals differ at %zu of %zu points, all on creases\n",
                  1000 * worst_m, creases, POINTS);
    assert_true(creases < POINTS / 1000);
}

static void the_shader_is_within_a_millimetre_of_the_sampler(void **state)
{
    (void)state;
    gpu_start();
    const ShaderScene scene = make_scene(0, 0, 0);
    assert_gpu_matches(&(GpuJob){shader_path, ES_3_2, scene.world, 1.0f, scene.grid, false});
    destroy(&scene);
}

static void so_it_is_between_ticks_far_out_and_from_a_uniform_buffer(void **state)
{
    (void)state;
    gpu_start();
    /* A whole number of the stamp's periods on, so that it has a crest again. */
    const ShaderScene scene = make_scene(9000, -8000, 1000000800);
    assert_gpu_matches(&(GpuJob){shader_path, ES_3_2 "#define HSIM_UNIFORM_TRAILS 8\n", scene.world,
                                 0.3f, scene.grid, false});
    destroy(&scene);
}

static void so_it_is_in_the_language_of_webgl2(void **state)
{
    (void)state;
    gpu_start();
    const ShaderScene scene = make_scene(0, 0, 0);
    assert_gpu_matches(
        &(GpuJob){shader_path, "#version 300 es\n", scene.world, 0.6f, scene.grid, true});
    destroy(&scene);
}

static void so_it_is_in_opengl_3_3(void **state)
{
    (void)state;
    gpu_start_desktop();
    const ShaderScene scene = make_scene(0, 0, 0);
    assert_gpu_matches(
        &(GpuJob){shader_path, "#version 330 core\n", scene.world, 0.6f, scene.grid, true});
    destroy(&scene);
}

/* The trails have from one crumb to a full set, and some of the bikes are in the air. */
static void so_it_is_for_short_trails_and_jumps(void **state)
{
    (void)state;
    gpu_start();
    const HsimWorldDef def = hsim_world_def();
    HsimWorld *world = make_world(&def);
    static const uint32_t TICKS_TO_NEXT[] = {40, 30, 20, 10, 8, 6, 5, 4};
    for (uint32_t i = 0; i < COUNT_OF(TICKS_TO_NEXT); i++) {
        HsimBikeDef racer = hsim_bike_def(HSIM_BIKE_RACER);
        /* Off the grid's rows, or each crumb of a straight trail would lay a crease along one. */
        racer.pose.position = (HsimVec3){5 * (float)i - 20, 0.5f, -25.2f};
        racer.velocity = (HsimVec3){0, i % 3 == 1 ? 9 : 0, 20};
        const HsimControlIntent intent = {.throttle = 1, .steer = i % 2 ? 0.7f : 0};
        assert_ok(hsim_bike_set_intent(world, add_bike(world, &racer), &intent));
        assert_ok(hsim_world_step(world, TICKS_TO_NEXT[i]));
    }
    static HsimWaterBlock block;
    assert_ok(hsim_water_fill_block(world, 1, &block, NULL));
    assert_true(block.trails[0].point_count == HSIM_TRAIL_POINTS &&
                block.trails[7].point_count == 2);
    const HsimGrid grid = {-48, -48, STEP_M, STEP_M, SIDE, SIDE};
    assert_gpu_matches(&(GpuJob){shader_path, ES_3_2, world, 1.0f, grid, false});
    assert_gpu_matches(&(GpuJob){shader_path, ES_3_2, world, 0.0f, grid, false});
    hsim_world_destroy(world);
}

/* More trails than a grid lays out at once, and one of them has just begun again. */
static void so_it_is_for_a_pack_unless_the_buffer_is_too_small_for_it(void **state)
{
    (void)state;
    gpu_start();
    HsimWorldDef def = hsim_world_def();
    def.max_bikes = 20;
    HsimWorld *world = make_world(&def);
    HsimBikeId last = 0;
    for (uint32_t i = 0; i < def.max_bikes; i++) {
        HsimBikeDef racer = hsim_bike_def(HSIM_BIKE_RACER);
        racer.pose.position = (HsimVec3){3 * (float)i - 30, 1, -25};
        racer.velocity.z = 20;
        last = add_bike(world, &racer);
        const HsimControlIntent intent = {.throttle = 1, .steer = 0.3f * (float)(i % 4)};
        assert_ok(hsim_bike_set_intent(world, last, &intent));
    }
    assert_ok(hsim_world_step(world, 120));
    assert_ok(hsim_bike_set_pose(world, last, &(HsimPose){.position = {0, 1, -20}}, NULL));
    assert_ok(hsim_world_step(world, 1));

    GpuJob job = {shader_path,
                  "#version 300 es\n#define HSIM_UNIFORM_TRAILS 20\n",
                  world,
                  0.5f,
                  {-48, -48, STEP_M, STEP_M, SIDE, SIDE},
                  true};
    assert_gpu_matches(&job);
    job.preamble = "#version 300 es\n";
    static GpuSample drawn[POINTS];
    gpu_sample(&job, drawn);
    for (size_t i = 0; i < POINTS; i++)
        assert_true(isnan(drawn[i].height));
    hsim_world_destroy(world);
}

static void a_constant_changed_in_the_header_changes_the_sampler_and_the_shader(void **state)
{
    (void)state;
    gpu_start();
    const ShaderScene scene = make_scene(0, 0, 0);
    static float before[POINTS];
    assert_ok(hsim_water_fill_grid(scene.world, 1, &scene.grid, before, NULL, NULL));

    scene.world->water->heights = &hsim_height_kernels_altered;
    static float after[POINTS];
    static GpuSample drawn[POINTS];
    const GpuJob job = {altered_shader_path, ES_3_2, scene.world, 1.0f, scene.grid, false};
    assert_ok(hsim_water_fill_grid(scene.world, 1, &scene.grid, after, NULL, NULL));
    gpu_sample(&job, drawn);
    size_t changed = 0;
    for (size_t i = 0; i < POINTS; i++) {
        if (fabsf(after[i] - before[i]) > 0.05f) {
            assert_near(drawn[i].height, after[i], 0.001);
            changed++;
        }
    }
    assert_true(changed > 1000);
    destroy(&scene);
}

int main(int argc, char **argv)
{
    if (argc != 3)
        return EXIT_FAILURE;
    shader_path = argv[1];
    altered_shader_path = argv[2];
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_shader_is_within_a_millimetre_of_the_sampler),
        cmocka_unit_test(so_it_is_between_ticks_far_out_and_from_a_uniform_buffer),
        cmocka_unit_test(so_it_is_in_the_language_of_webgl2),
        cmocka_unit_test(so_it_is_in_opengl_3_3),
        cmocka_unit_test(so_it_is_for_short_trails_and_jumps),
        cmocka_unit_test(so_it_is_for_a_pack_unless_the_buffer_is_too_small_for_it),
        cmocka_unit_test(a_constant_changed_in_the_header_changes_the_sampler_and_the_shader),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
