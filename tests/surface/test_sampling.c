/* Sampling the ride surface and footprints through the public header. */
#include "reference/reference.h"
#include "support/support.h"

#define POINTS 300

typedef struct SurfaceFixture {
    HsimTrack *track;
    HsimWorld *world;
} SurfaceFixture;

/* The default sea, an ice floe whose top is at y = 3, and a metal roof above that at y = 8. */
static SurfaceFixture make_fixture(void)
{
    const HsimProp props[] = {
        {HSIM_PROP_BOX, {0, 0, 0}, {0, 0, 0, 1}, {10, 3, 10}, HSIM_MATERIAL_ICE},
        {HSIM_PROP_BOX, {0, 7.5f, 0}, {0, 0, 0, 1}, {5, 0.5f, 5}, HSIM_MATERIAL_METAL},
    };
    HsimTrackDef track = hsim_track_def();
    track.props = props;
    track.prop_count = COUNT_OF(props);
    SurfaceFixture fixture = {.track = make_track(&track)};
    HsimWorldDef def = hsim_world_def();
    def.track = fixture.track;
    fixture.world = make_world(&def);
    return fixture;
}

static void destroy(const SurfaceFixture *fixture)
{
    hsim_world_destroy(fixture->world);
    hsim_track_destroy(fixture->track);
}

static HsimSurfaceSample surface_at(const SurfaceFixture *fixture, HsimVec3 point)
{
    HsimSurfaceSample sample;
    assert_ok(hsim_surface_sample(fixture->world, point, &sample));
    return sample;
}

static void the_surface_is_the_higher_of_the_water_and_the_ground_below(void **state)
{
    (void)state;
    const SurfaceFixture fixture = make_fixture();
    const HsimSurfaceSample roof = surface_at(&fixture, (HsimVec3){1, HSIM_WORLD_LIMIT_M, 2});
    assert_true(roof.ground && roof.height == 8 && roof.grip == 1.25f && roof.normal.y == 1);
    const HsimSurfaceSample floe = surface_at(&fixture, (HsimVec3){1, 6, 2});
    assert_true(floe.ground && floe.height == 3 && floe.grip == 0.35f && floe.rate == 0);

    /* Water is found even above the point. */
    const HsimSurfaceSample sea = surface_at(&fixture, (HsimVec3){60, -50, 2});
    HsimWaterSample water;
    assert_ok(hsim_water_sample(fixture.world, 60, 2, &water));
    assert_true(!sea.ground && sea.grip == 1.4f && sea.height == water.height);
    assert_true(sea.rate == water.rate && sea.rate != 0 && sea.normal.x == water.normal.x);
    destroy(&fixture);
}

static void one_point_gives_the_same_bits_as_an_array(void **state)
{
    (void)state;
    const SurfaceFixture fixture = make_fixture();
    Random random = {.seed = 4};
    HsimVec3 points[POINTS];
    HsimFootprintQuery queries[POINTS];
    for (size_t i = 0; i < POINTS; i++) {
        points[i].x = random_between(&random, -20, 20);
        points[i].y = random_between(&random, 0, 10);
        points[i].z = random_between(&random, -20, 20);
        queries[i] = (HsimFootprintQuery){hsim_footprint(), points[i], (float)i, 20, 0, 0, 0};
        queries[i].footprint.mode = i % 7 ? HSIM_FOOTPRINT_FOUR_PROBES : HSIM_FOOTPRINT_CENTRE_ONLY;
    }
    HsimSurfaceSample surfaces[POINTS];
    HsimFootprintSample footprints[POINTS];
    assert_ok(hsim_surface_samples(fixture.world, points, surfaces, POINTS, NULL));
    assert_ok(hsim_footprint_samples(fixture.world, queries, footprints, POINTS, NULL));
    size_t on_ground = 0;
    for (size_t i = 0; i < POINTS; i++) {
        const HsimSurfaceSample surface = surface_at(&fixture, points[i]);
        assert_memory_equal(&surface, &surfaces[i], offsetof(HsimSurfaceSample, ground) + 1);
        HsimFootprintSample footprint;
        assert_ok(hsim_footprint_sample(fixture.world, &queries[i], &footprint, NULL));
        assert_memory_equal(&footprint, &footprints[i], sizeof footprint);
        on_ground += surface.ground;
    }
    assert_in_range(on_ground, POINTS / 10, POINTS / 2);
    destroy(&fixture);
}

/* A footprint's probes go through a kernel that carries no slopes. */
static void a_probe_gives_the_same_bits_as_a_sample_of_the_water(void **state)
{
    (void)state;
    const SurfaceFixture fixture = make_fixture();
    assert_ok(hsim_world_set_sea_state(fixture.world, &(HsimSeaState){6, 2, 1, 0.6f}, 2, NULL));
    Random random = {.seed = 5};
    for (int i = 0; i < POINTS; i++) {
        assert_ok(hsim_world_step(fixture.world, 1));
        const HsimVec3 place = {random_between(&random, 15, 60), 0,
                                random_between(&random, -20, 20)};
        const HsimFootprintQuery query = {hsim_footprint(), place, (float)i, 20, 0, 0, 0};
        HsimFootprintSample footprint;
        assert_ok(hsim_footprint_sample(fixture.world, &query, &footprint, NULL));
        for (const HsimProbe *probe = footprint.probes; probe < footprint.probes + HSIM_PROBE_COUNT;
             probe++) {
            HsimWaterSample water;
            assert_ok(hsim_water_sample(fixture.world, probe->x, probe->z, &water));
            assert_memory_equal(&probe->height, &water.height, sizeof water.height);
            assert_memory_equal(&probe->rate, &water.rate, sizeof water.rate);
        }
    }
    destroy(&fixture);
}

static void a_probe_over_a_ledge_keeps_the_height_that_it_expected(void **state)
{
    (void)state;
    const SurfaceFixture fixture = make_fixture();
    const HsimFootprintQuery query = {hsim_footprint(), {0, 4.2f, 9.5f}, 0, 0, 0.1f, 0, 0};
    HsimFootprintSample sample;
    assert_ok(hsim_footprint_sample(fixture.world, &query, &sample, NULL));
    assert_int_equal(sample.probes[HSIM_PROBE_BOW].source, HSIM_SOURCE_LEDGE);
    assert_near(sample.probes[HSIM_PROBE_BOW].height, 3.08, 1e-5);
    assert_int_equal(sample.probes[HSIM_PROBE_STERN].source, HSIM_SOURCE_GROUND);
    destroy(&fixture);
}

static void a_lone_centre_probe_takes_its_slope_from_the_grounds_normal(void **state)
{
    (void)state;
    static const HsimVec3 HILL[] = {{-50, -5, -50}, {50, 15, -50}, {0, 15, 50}};
    HsimTrackDef track = hsim_track_def();
    track.meshes = &(HsimMesh){.vertices = HILL, .vertex_count = 3, .triangle_count = 1};
    track.mesh_count = 1;
    SurfaceFixture fixture = {.track = make_track(&track)};
    HsimWorldDef def = hsim_world_def();
    def.track = fixture.track;
    fixture.world = make_world(&def);
    HsimFootprintQuery query = {hsim_footprint(), {0, 11, 0}, PI_F / 2, 0, 0, 0, 0};
    query.footprint.mode = HSIM_FOOTPRINT_CENTRE_ONLY;
    HsimFootprintSample sample;
    assert_ok(hsim_footprint_sample(fixture.world, &query, &sample, NULL));
    assert_near(sample.height, 10, 1e-5);
    assert_near(sample.slope_forward, 0.2, 1e-5);
    assert_near(sample.slope_starboard, -0.1, 1e-5);
    assert_int_equal(sample.probes[HSIM_PROBE_BOW].source, HSIM_SOURCE_NONE);
    destroy(&fixture);
}

static void footprints_among_wakes_match_the_reference(void **state)
{
    (void)state;
    SurfaceFixture fixture = {.track = make_builtin("open-sea")};
    HsimWorldDef def = hsim_world_def();
    def.track = fixture.track;
    fixture.world = make_world(&def);
    start_mixed_race(fixture.world, 1);
    assert_ok(hsim_world_step(fixture.world, 400));
    HsimBikeId bikes[8];
    HsimTrail trails[8];
    hsim_world_bikes(fixture.world, bikes, COUNT_OF(bikes));
    for (size_t i = 0; i < COUNT_OF(bikes); i++)
        assert_ok(hsim_bike_get_trail(fixture.world, bikes[i], &trails[i]));

    const RefSea calm = {.def = &hsim_track_info(fixture.track)->def.sea, .seconds = 400 / 60.0};
    double largest_wake = 0;
    for (size_t i = 0; i < COUNT_OF(bikes); i++) {
        const HsimBikeState bike = state_of(fixture.world, bikes[i]);
        const HsimFootprintQuery query = {
            hsim_footprint(), bike.position, bike.yaw, bike.speed, 0, 0, bikes[i]};
        RefSea sea = calm;
        sea.trails = trails;
        sea.trail_count = COUNT_OF(trails);
        sea.own_trail = &trails[i];
        const RefFootprint wanted = ref_footprint(&sea, &query);
        HsimFootprintSample sample;
        assert_ok(hsim_footprint_sample(fixture.world, &query, &sample, NULL));
        for (size_t probe = 0; probe < HSIM_PROBE_COUNT; probe++)
            assert_near(sample.probes[probe].height, wanted.heights[probe], 0.001);
        largest_wake =
            fmax(largest_wake, fabs(wanted.height - ref_footprint(&calm, &query).height));
    }
    assert_true(largest_wake > 0.05);
    destroy(&fixture);
}

static void a_point_past_the_limit_is_named_and_nothing_is_written(void **state)
{
    (void)state;
    const SurfaceFixture fixture = make_fixture();
    HsimError error;
    float heights[2] = {7, 7};
    assert_int_equal(
        hsim_water_heights(fixture.world, (float[]){0, 1}, (float[]){0, 10001}, heights, 2, &error),
        HSIM_ERROR_LIMIT);
    assert_string_equal(error.message, "z[1]: wanted a number from -10000 to 10000, found 10001");
    assert_true(heights[0] == 7 && isnan(hsim_water_height(fixture.world, 0, 10001)));
    assert_ok(hsim_water_heights(fixture.world, NULL, NULL, NULL, 0, NULL));

    HsimFootprintSample sample;
    const HsimFootprintQuery query = {.footprint = hsim_footprint(), .bike = 77};
    assert_int_equal(hsim_footprint_sample(fixture.world, &query, &sample, &error),
                     HSIM_ERROR_STALE_ID);
    assert_contains(error.message, "queries[0].bike");
    destroy(&fixture);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_surface_is_the_higher_of_the_water_and_the_ground_below),
        cmocka_unit_test(one_point_gives_the_same_bits_as_an_array),
        cmocka_unit_test(a_probe_gives_the_same_bits_as_a_sample_of_the_water),
        cmocka_unit_test(a_probe_over_a_ledge_keeps_the_height_that_it_expected),
        cmocka_unit_test(a_lone_centre_probe_takes_its_slope_from_the_grounds_normal),
        cmocka_unit_test(footprints_among_wakes_match_the_reference),
        cmocka_unit_test(a_point_past_the_limit_is_named_and_nothing_is_written),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
