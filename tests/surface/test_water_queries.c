/* Casts against the water, compared with dense sampling; and the water's velocity and blend. */
#include "math/vec3d.h"
#include "support/support.h"
#include "water/bounds.h"
#include "world/world.h"

#define CASTS_A_SEA 60
#define BIKE_COUNT 40
/* How far a cast may go through the water unnoticed, and how deep a sphere may sink into it. */
#define RAY_STEP_M 0.03
#define SPHERE_DEPTH_M 0.02
#define SPHERE_DEPTH_SHARE 0.02

typedef enum TrialSea {
    SEA_FLAT,
    SEA_WAKES, /* A pack of bikes by a shore, on the default waves. */
    SEA_STORM, /* As tall and as steep as a sea state can be, and far from the origin. */
    SEA_ZONED, /* A tall zone with a narrow rim, and a narrow stamp, on calm water. */
    SEA_COUNT
} TrialSea;

typedef struct TrialWater {
    HsimTrack *track;
    HsimWorld *world;
    HsimVec3 centre;
} TrialWater;

static HsimTrack *make_sea(TrialSea sea, double rim)
{
    const HsimWaveZone zone = {.x = 9,
                               .yaw = 1,
                               .half_width = 3,
                               .half_depth = 9,
                               .blend_radius = rim,
                               .height_mult = 4,
                               .freq_mult = 1.5,
                               .has_bearing = true,
                               .bearing = 2,
                               .surge_period = 9,
                               .surge_amplitude = 3};
    const HsimWaveStamp stamp = {-20, -9, 20, -9, 2, 0.5, 6, 0.3, 5, 15};
    HsimTrackDef def = hsim_track_def();
    if (sea == SEA_WAKES)
        return make_builtin("lagoon");
    if (sea == SEA_FLAT)
        def.sea.wave_count = 0;
    if (sea == SEA_STORM) {
        const HsimSpectrumDef storm = hsim_spectrum_def(HSIM_SPECTRUM_STORM_CROSS);
        assert_ok(hsim_sea_set_spectrum(&def.sea, &storm, NULL));
        def.sea.state = (HsimSeaState){HSIM_MAX_BEAUFORT, 2, 3, 1.5f};
    }
    if (sea == SEA_ZONED) {
        def.sea.state.beaufort = 2;
        def.sea.zones = &zone;
        def.sea.stamps = &stamp;
        def.sea.zone_count = def.sea.stamp_count = 1;
    }
    return make_track(&def);
}

static TrialWater make_water(TrialSea sea, double rim)
{
    HsimWorldDef def = hsim_world_def();
    TrialWater water = {.track = make_sea(sea, rim)};
    def.track = water.track;
    def.max_bikes = BIKE_COUNT;
    water.world = make_world(&def);
    if (sea == SEA_WAKES)
        start_mixed_race(water.world, 1);
    assert_ok(hsim_world_step(water.world, sea == SEA_WAKES ? 330 : 100));
    HsimBikeId bikes[BIKE_COUNT];
    if (hsim_world_bikes(water.world, bikes, BIKE_COUNT) > 0)
        water.centre = state_of(water.world, bikes[BIKE_COUNT / 2]).position;
    if (sea == SEA_STORM)
        water.centre = (HsimVec3){-9000, 0, 7000};
    return water;
}

static void destroy_water(TrialWater *water)
{
    hsim_world_destroy(water->world);
    hsim_track_destroy(water->track);
}

static HsimCastHit cast_at_water(const HsimWorld *world, float blend, HsimRay ray, float radius)
{
    HsimCastHit hit;
    const HsimCast cast = {ray, radius, .targets = HSIM_TARGET_WATER};
    assert_ok(hsim_world_cast(world, blend, &cast, &hit, 1, NULL));
    return hit;
}

static HsimWaterSample water_at(const HsimWorld *world, float blend, float x, float z,
                                HsimVec3 *velocity)
{
    HsimWaterSample sample;
    assert_ok(hsim_water_blended_samples(world, blend, &x, &z, &sample, velocity, 1, NULL));
    return sample;
}

/* Most of these skim the water, starting a little over it. */
static HsimRay random_ray(Random *random, const TrialWater *water, float radius, float length)
{
    const float x = water->centre.x + random_between(random, -25, 25);
    const float z = water->centre.z + random_between(random, -25, 25);
    const float lift = random_between(random, 0, 1), yaw = random_between(random, -PI_F, PI_F);
    const float climb = random_below(random, 4) ? random_between(random, -0.1f, 0.05f)
                                                : -expf(random_between(random, -1, 9));
    const float y = hsim_water_height(water->world, x, z) + 1.2f * radius + 8 * lift * lift * lift;
    return (HsimRay){{x, y, z}, {sinf(yaw), climb, cosf(yaw)}, length};
}

static HsimVec3 heading_of(const HsimRay *ray)
{
    return vec3d_narrow(vec3d_unit(vec3d_of(ray->direction)));
}

static void check_hit_is_on_the_water(const HsimWorld *world, float blend, const HsimCastHit *hit)
{
    HsimVec3 velocity;
    const HsimWaterSample sample =
        water_at(world, blend, hit->position.x, hit->position.z, &velocity);
    assert_near(hit->position.y, sample.height, 0);
    assert_memory_equal(&hit->normal, &sample.normal, sizeof sample.normal);
    assert_memory_equal(&hit->velocity, &velocity, sizeof velocity);
    assert_int_equal(hit->material, HSIM_MATERIAL_WATER);
}

/* The longest stretch of the ray's first `length` metres that is over a millimetre under water. */
static double longest_dive(const HsimWorld *world, float blend, const HsimRay *ray, float length)
{
    enum {
        MOST = 8000
    };
    static float x[MOST], z[MOST];
    static HsimWaterSample samples[MOST];
    const float step = 0.005f;
    const HsimVec3 heading = heading_of(ray);
    const size_t count = min_size((size_t)(length / step), MOST);
    const float from = length - step * (float)count;
    for (size_t i = 0; i < count; i++) {
        x[i] = ray->origin.x + heading.x * (from + step * (float)i);
        z[i] = ray->origin.z + heading.z * (from + step * (float)i);
    }
    assert_ok(hsim_water_blended_samples(world, blend, x, z, samples, NULL, count, NULL));
    double longest = 0, dive = 0;
    for (size_t i = 0; i < count; i++) {
        const float y = ray->origin.y + heading.y * (from + step * (float)i);
        dive = y < samples[i].height - 0.001f ? dive + step : 0;
        longest = fmax(longest, dive);
    }
    return longest;
}

static void a_ray_finds_the_first_crest_that_it_passes_through(void **state)
{
    (void)state;
    for (TrialSea sea = 0; sea < SEA_COUNT; sea++) {
        TrialWater water = make_water(sea, 1);
        Random random = {.seed = 1 + sea};
        uint32_t hits = 0;
        for (uint32_t i = 0; i < CASTS_A_SEA; i++) {
            const float blend = i % 2 ? 1 : 0.9f;
            const HsimRay ray = random_ray(&random, &water, 0, 40);
            const HsimCastHit hit = cast_at_water(water.world, blend, ray, 0);
            const float length = hit.target ? hit.distance : ray.max_distance;
            assert_between(longest_dive(water.world, blend, &ray, length), 0, RAY_STEP_M + 0.005);
            if (!hit.target || hit.started_inside)
                continue;
            hits++;
            check_hit_is_on_the_water(water.world, blend, &hit);
            assert_near(vec_length(vec_sub(hit.position, hit.centre)) * hit.normal.y, 0, 0.003);
        }
        assert_in_range(hits, CASTS_A_SEA / 4, CASTS_A_SEA - 1);
        destroy_water(&water);
    }
}

/* How far any point of a dense grid on the water lies inside the sphere's path. */
static double deepest_in_path(const HsimWorld *world, float blend, const HsimRay *ray, float radius,
                              float length)
{
    enum {
        SIDE = 160
    };
    static float heights[SIDE * SIDE];
    const HsimVec3 heading = heading_of(ray);
    const Box box =
        box_widen(box_between(ray->origin, vec_add_scaled(ray->origin, heading, length)),
                  (HsimVec3){radius, 0, radius});
    const HsimGrid grid = {
        box.min.x, box.min.z, (box.max.x - box.min.x) / SIDE, (box.max.z - box.min.z) / SIDE,
        SIDE,      SIDE};
    assert_ok(hsim_water_fill_grid(world, blend, &grid, heights, NULL, NULL));
    float nearest = FLT_MAX;
    for (uint32_t row = 0; row < SIDE; row++) {
        for (uint32_t column = 0; column < SIDE; column++) {
            const HsimVec3 point = {grid.origin_x + (float)column * grid.step_x,
                                    heights[row * SIDE + column],
                                    grid.origin_z + (float)row * grid.step_z};
            const HsimVec3 offset = vec_sub(point, ray->origin);
            const float along = clamp_f(vec_dot(offset, heading), 0, length);
            nearest = min_f(nearest, vec_length(vec_add_scaled(offset, heading, -along)));
        }
    }
    return radius - nearest;
}

static void a_sphere_stops_where_it_first_touches(void **state)
{
    (void)state;
    static const float RADII[] = {0.01f, 0.1f, 0.3f, 0.5f, 2, 10, HSIM_MAX_CAST_RADIUS_M};
    for (TrialSea sea = 0; sea < SEA_COUNT; sea++) {
        TrialWater water = make_water(sea, 1);
        Random random = {.seed = 11 + sea};
        uint32_t hits = 0;
        for (uint32_t i = 0; i < CASTS_A_SEA; i++) {
            const float blend = i % 2 ? 1 : 0.4f, radius = RADII[i % COUNT_OF(RADII)];
            const HsimRay ray = random_ray(&random, &water, radius, 5 + 4 * radius);
            const HsimCastHit hit = cast_at_water(water.world, blend, ray, radius);
            const float reach = vec_length(vec_sub(hit.position, hit.centre));
            if (hit.started_inside)
                continue;
            const float length = hit.target ? hit.distance : ray.max_distance;
            assert_between(deepest_in_path(water.world, blend, &ray, radius, length), -HUGE_VAL,
                           SPHERE_DEPTH_M + SPHERE_DEPTH_SHARE * radius);
            if (!hit.target)
                continue;
            hits++;
            check_hit_is_on_the_water(water.world, blend, &hit);
            assert_near(reach, radius, 0.02);
        }
        assert_in_range(hits, CASTS_A_SEA / 8, CASTS_A_SEA - 1);
        destroy_water(&water);
    }
}

static void on_level_water_a_cast_goes_as_far_as_geometry_says(void **state)
{
    (void)state;
    TrialWater water = make_water(SEA_FLAT, 0);
    static const float RADII[] = {0, 0.01f, 0.5f, HSIM_MAX_CAST_RADIUS_M};
    static const float DIPS[] = {1, 0.999999f, 0.7f, 0.1f, 0.001f};
    for (size_t i = 0; i < COUNT_OF(RADII) * COUNT_OF(DIPS); i++) {
        const float radius = RADII[i % COUNT_OF(RADII)], dip = DIPS[i / COUNT_OF(RADII)];
        HsimRay ray = {{3, radius + 2, 4}, {0, -dip, sqrtf(1 - dip * dip)}, INFINITY};
        const HsimCastHit hit = cast_at_water(water.world, 1, ray, radius);
        assert_near(hit.distance * dip, 2, 1e-3);
        ray.max_distance = 1.99f / dip;
        assert_int_equal(cast_at_water(water.world, 1, ray, radius).target, HSIM_TARGET_NONE);
    }
    destroy_water(&water);
}

static void a_cast_that_starts_under_water_says_so_and_gives_the_way_out(void **state)
{
    (void)state;
    TrialWater water = make_water(SEA_WAKES, 0);
    const float x = water.centre.x, z = water.centre.z;
    const float height = hsim_water_height(water.world, x, z);
    for (uint32_t i = 0; i < 8; i++) {
        const float radius = i % 2 ? 0.5f : 0, depth = i & 2 ? 5000 : 0.1f - radius;
        const HsimRay ray = {
            {x, height - depth, z}, {0, i & 4 ? 1.0f : -1.0f, 1}, i & 4 ? 0 : INFINITY};
        const HsimCastHit hit = cast_at_water(water.world, 1, ray, radius);
        assert_true(hit.started_inside && hit.distance == 0);
        check_hit_is_on_the_water(water.world, 1, &hit);
        assert_near(hypotf(hit.position.x - x, hit.position.z - z), 0, radius);
        const HsimRay out = {
            vec_add_scaled(hit.position, hit.normal, radius + 0.05f), {0, 1, 0}, 9};
        assert_int_equal(cast_at_water(water.world, 1, out, radius).target, HSIM_TARGET_NONE);
    }
    destroy_water(&water);
}

static void an_endless_cast_ends_at_a_distant_crest_the_sky_or_the_worlds_edge(void **state)
{
    (void)state;
    const float limit = HSIM_WORLD_LIMIT_M;
    TrialWater flat = make_water(SEA_FLAT, 0), zoned = make_water(SEA_ZONED, 1);
    static const float RADII[] = {0, 0.5f, HSIM_MAX_CAST_RADIUS_M};
    for (size_t i = 0; i < COUNT_OF(RADII); i++) {
        const float radius = RADII[i];
        const HsimRay misses[] = {{{-limit, radius + 0.005f, -limit}, {1, 0, 1}, INFINITY},
                                  {{limit, radius + 1, 0}, {1, -0.001f, 0}, INFINITY},
                                  {{0, radius + 0.005f, 0}, {1e-30f, 1e30f, 0}, FLT_MAX}};
        for (size_t k = 0; k < COUNT_OF(misses); k++)
            assert_int_equal(cast_at_water(flat.world, 1, misses[k], radius).target,
                             HSIM_TARGET_NONE);
        const HsimRay fall = {{limit, limit, limit}, {0, -1e-30f, 0}, INFINITY};
        assert_near(cast_at_water(flat.world, 1, fall, radius).distance, limit - radius, 0.01);

        /* Only the zone's surge is this high, and it is 10 km away. */
        const HsimRay level = {{9, radius + 2.2f, limit}, {0, 0, -1}, INFINITY};
        const HsimCastHit hit = cast_at_water(zoned.world, 1, level, radius);
        assert_int_equal(hit.target, HSIM_TARGET_WATER);
        assert_near(hit.position.z, 0, 12);
    }
    destroy_water(&flat);
    destroy_water(&zoned);
}

/* A cast that clears the open sea ends at this reach. */
static void beyond_its_local_reach_the_sea_is_that_of_its_waves_alone(void **state)
{
    (void)state;
    static const TrialSea SEAS[] = {SEA_WAKES, SEA_ZONED};
    for (size_t i = 0; i < COUNT_OF(SEAS); i++) {
        HsimTrack *tracks[2] = {make_sea(SEAS[i], 5)};
        HsimTrackDef open = hsim_track_def();
        open.sea = hsim_track_info(tracks[0])->def.sea;
        open.sea.zone_count = open.sea.stamp_count = 0;
        tracks[1] = make_track(&open);
        HsimWorld *worlds[2];
        for (size_t k = 0; k < 2; k++) {
            HsimWorldDef def = hsim_world_def();
            def.track = tracks[k];
            worlds[k] = make_world(&def);
            assert_ok(hsim_world_step(worlds[k], 100));
        }
        const WaterBounds bounds = hsim_water_bounds(worlds[0]->water);
        assert_true(bounds.local_reach < 1000 && bounds.open_top < bounds.top);
        for (int step = 0; step < 4000; step++) {
            const float edge = step % 2 ? bounds.local_reach : -bounds.local_reach;
            const float along = bounds.local_reach * ((float)step / 2000 - 1);
            const float x = step & 2 ? edge : along, z = step & 2 ? along : edge;
            const float height = hsim_water_height(worlds[0], x, z);
            assert_near(height, hsim_water_height(worlds[1], x, z), 1e-3);
            assert_true(height <= bounds.open_top);
        }
        for (size_t k = 0; k < 2; k++) {
            hsim_world_destroy(worlds[k]);
            hsim_track_destroy(tracks[k]);
        }
    }
}

/* With one wave, the water that rests at r is at r + pinch cos(phase), and its height is
 * amplitude sin(phase). */
static void the_velocity_is_that_of_a_particle_on_its_gerstner_orbit(void **state)
{
    (void)state;
    const HsimWave wave = {
        .dir_x = 0.6, .dir_z = 0.8, .amplitude = 1.5, .wavelength = 40, .speed = 8, .q_base = 1};
    HsimTrackDef track = hsim_track_def();
    track.sea =
        (HsimSeaDef){.waves = {wave}, .wave_count = 1, .state = {4, 1, 1, 0.8f}, .time_scale = 0.5};
    HsimWorldDef def = hsim_world_def();
    HsimTrack *made = make_track(&track);
    def.track = made;
    HsimWorld *world = make_world(&def);
    const double rest = 7, dt = 1e-4;
    for (uint32_t tick = 40; tick <= 600; tick += 40) {
        assert_ok(hsim_world_step(world, 40));
        double along[3], height[3];
        for (int i = 0; i < 3; i++) {
            const double seconds = ((tick - 0.75) / 60 + (i - 1) * dt) * track.sea.time_scale;
            const double phase = 2 * PI_F * (rest - wave.speed * seconds) / wave.wavelength;
            along[i] = rest + 0.8 * wave.amplitude * cos(phase);
            height[i] = wave.amplitude * sin(phase);
        }
        HsimVec3 velocity;
        const HsimWaterSample sample =
            water_at(world, 0.25f, (float)(0.6 * along[1]), (float)(0.8 * along[1]), &velocity);
        assert_near(sample.height, height[1], 2e-3);
        assert_near(velocity.x, 0.6 * (along[2] - along[0]) / (2 * dt), 3e-3);
        assert_near(velocity.z, 0.8 * (along[2] - along[0]) / (2 * dt), 3e-3);
        assert_near(velocity.y, (height[2] - height[0]) / (2 * dt), 3e-3);
    }
    hsim_world_destroy(world);
    hsim_track_destroy(made);
}

/* Once the pinch has eased away, every particle of water is back at its rest point. So one that was
 * carried from there by the velocity alone, through a storm and a zone, must be too. */
static void a_thing_that_moves_with_the_water_stays_on_the_surface_and_comes_home(void **state)
{
    (void)state;
    TrialWater water = make_water(SEA_ZONED, 20);
    assert_ok(hsim_world_set_sea_state(water.world, &(HsimSeaState){4, 1, 1, 0}, 0, NULL));
    assert_ok(hsim_world_step(water.world, 1));
    const HsimVec3 homes[] = {{9, 0, 20}, {25, 0, 25}, {-300, 0, 90}};
    HsimVec3 at[COUNT_OF(homes)];
    for (size_t i = 0; i < COUNT_OF(homes); i++)
        at[i] = (HsimVec3){homes[i].x, hsim_water_height(water.world, homes[i].x, homes[i].z),
                           homes[i].z};
    float farthest = 0;
    for (uint32_t tick = 0; tick < 600; tick++) {
        if (tick == 0 || tick == 400)
            assert_ok(hsim_world_set_sea_state(water.world,
                                               &(HsimSeaState){5, 1, 1, tick ? 0 : 1.2f}, 3, NULL));
        assert_ok(hsim_world_step(water.world, 1));
        for (size_t i = 0; i < COUNT_OF(homes); i++) {
            HsimVec3 velocity;
            water_at(water.world, 0, at[i].x, at[i].z, &velocity);
            const HsimVec3 midway = vec_add_scaled(at[i], velocity, 0.5f / 60);
            water_at(water.world, 0.5f, midway.x, midway.z, &velocity);
            at[i] = vec_add_scaled(at[i], velocity, 1.0f / 60);
            assert_near(at[i].y, hsim_water_height(water.world, at[i].x, at[i].z), 0.03);
            farthest = max_f(farthest, hypotf(at[i].x - homes[i].x, at[i].z - homes[i].z));
        }
    }
    assert_true(farthest > 0.5f);
    for (size_t i = 0; i < COUNT_OF(homes); i++)
        assert_near(hypotf(at[i].x - homes[i].x, at[i].z - homes[i].z), 0, 0.02);
    destroy_water(&water);
}

static void blended_samples_have_the_bits_of_the_grid_and_at_1_of_plain_samples(void **state)
{
    (void)state;
    enum {
        SIDE = 50,
        COUNT = SIDE * SIDE
    };
    static float x[COUNT], z[COUNT], heights[COUNT];
    static HsimVec3 normals[COUNT], velocities[COUNT];
    static HsimWaterSample samples[COUNT], plain[COUNT];
    TrialWater water = make_water(SEA_WAKES, 0);
    HsimBikeId bikes[BIKE_COUNT];
    hsim_world_bikes(water.world, bikes, BIKE_COUNT);
    assert_ok(hsim_bike_set_filter(water.world, bikes[3], (HsimFilter){1, 0}, NULL)); /* A gap. */
    const HsimGrid grid = {water.centre.x - 50, water.centre.z - 50, 2, 2, SIDE, SIDE};
    for (uint32_t row = 0, i = 0; row < SIDE; row++) {
        for (uint32_t column = 0; column < SIDE; column++, i++) {
            x[i] = grid.origin_x + (float)column * grid.step_x;
            z[i] = grid.origin_z + (float)row * grid.step_z;
        }
    }
    for (uint32_t quarters = 0; quarters <= 4; quarters++) {
        const float blend = 0.25f * (float)quarters;
        assert_ok(hsim_water_fill_grid(water.world, blend, &grid, heights, normals, NULL));
        assert_ok(
            hsim_water_blended_samples(water.world, blend, x, z, samples, velocities, COUNT, NULL));
        for (size_t i = 0; i < COUNT; i++) {
            assert_near(samples[i].height, heights[i], 0);
            assert_memory_equal(&samples[i].normal, &normals[i], sizeof *normals);
        }
    }
    assert_ok(hsim_water_samples(water.world, x, z, plain, COUNT, NULL));
    assert_memory_equal(samples, plain, sizeof plain);

    HsimError error;
    assert_int_equal(hsim_water_blended_samples(water.world, NAN, x, z, samples, NULL, 1, &error),
                     HSIM_ERROR_NOT_FINITE);
    assert_contains(error.message, "blend");
    z[2] = 2 * HSIM_WORLD_LIMIT_M;
    assert_int_equal(hsim_water_blended_samples(water.world, 0, x, z, samples, NULL, 3, &error),
                     HSIM_ERROR_LIMIT);
    assert_contains(error.message, "z[2]");
    destroy_water(&water);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ray_finds_the_first_crest_that_it_passes_through),
        cmocka_unit_test(a_sphere_stops_where_it_first_touches),
        cmocka_unit_test(on_level_water_a_cast_goes_as_far_as_geometry_says),
        cmocka_unit_test(a_cast_that_starts_under_water_says_so_and_gives_the_way_out),
        cmocka_unit_test(an_endless_cast_ends_at_a_distant_crest_the_sky_or_the_worlds_edge),
        cmocka_unit_test(beyond_its_local_reach_the_sea_is_that_of_its_waves_alone),
        cmocka_unit_test(the_velocity_is_that_of_a_particle_on_its_gerstner_orbit),
        cmocka_unit_test(a_thing_that_moves_with_the_water_stays_on_the_surface_and_comes_home),
        cmocka_unit_test(blended_samples_have_the_bits_of_the_grid_and_at_1_of_plain_samples),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
