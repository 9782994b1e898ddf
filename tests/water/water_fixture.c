#include "water/water_fixture.h"

static const HsimAllocator MALLOC = {0};

static const HsimVec3 BEACH_CORNERS[] = {
    {-20, 2, -50}, {60, -6, -50}, {60, -6, 50}, /* The beach. */
    {-20, 2, -50}, {60, -6, 50},  {-20, 2, 50}, /* Its other half. */
    {70, 5, -10},  {85, 5, 3},    {72, 5, 14},  /* The top of the rock. */
    {10, 7, -40},  {50, 7, 0},    {10, 7, 40},  /* The arch. */
};
const Coast BEACH = {BEACH_CORNERS, COUNT_OF(BEACH_CORNERS) / 3};

HsimSeaDef busy_sea(void)
{
    static const HsimWaveZone ZONES[] = {
        {40, 30, 0.6, 15, 10, 20, 1.6, 0.8, true, -1.9, 9, 0.8},
        {55, 10, -1.1, 12, 20, 15, 0.5, 1.3, false, 0, 0, 0},
    };
    static const HsimWaveStamp STAMPS[] = {
        {30, -45, -10, -20, 1.2, 4.5, 7, 0.3, 8, 30},
        {90, -60, 95, -20, 1.0, 5, 5, 0.6, 9, 60},
    };
    HsimSeaDef sea = hsim_sea_def();
    sea.level = 0.25;
    sea.pinch_angle = 0.3;
    sea.time_scale = 0.85;
    sea.set_period = 40;
    sea.set_depth = 0.3;
    sea.tide_amplitude = 0.5;
    sea.tide_period = 70;
    sea.tide_phase = 0.1;
    sea.shore_strength = 1.2;
    sea.ring_strength = 1.3;
    sea.zones = ZONES;
    sea.zone_count = COUNT_OF(ZONES);
    sea.stamps = STAMPS;
    sea.stamp_count = COUNT_OF(STAMPS);
    return sea;
}

HsimTrack *sea_track(const HsimSeaDef *sea, const Coast *coast)
{
    HsimTrackDef def = hsim_track_def();
    def.sea = *sea;
    HsimMesh mesh;
    if (coast) {
        mesh = (HsimMesh){.vertices = coast->corners,
                          .vertex_count = 3 * coast->triangle_count,
                          .triangle_count = coast->triangle_count};
        def.meshes = &mesh;
        def.mesh_count = 1;
    }
    return make_track(&def);
}

HsimWorld *world_at(const HsimTrack *track, uint64_t tick)
{
    HsimWorldDef def = hsim_world_def();
    def.track = track;
    def.start_tick = tick;
    return make_world(&def);
}

HsimWaterSample water_at(const HsimWorld *world, float x, float z)
{
    HsimWaterSample sample;
    assert_ok(hsim_water_sample(world, x, z, &sample));
    return sample;
}

double degrees_between(HsimVec3 normal, const RefSample *wanted)
{
    const double chord = hypot(hypot(normal.x - wanted->normal_x, normal.y - wanted->normal_y),
                               normal.z - wanted->normal_z);
    return 2 * asin(chord / 2) / RADIANS_PER_DEGREE;
}

RandomPath random_path(Random *random, float x, float z)
{
    RandomPath path = {.yaw = random_between(random, -PI_F, PI_F)};
    path.x = x + random_between(random, -15, 15);
    path.z = z + random_between(random, -15, 15);
    return path;
}

void random_path_step(RandomPath *path, Random *random)
{
    if (path->ticks_left == 0) {
        const float bend = random_below(random, 4) == 0 ? 0 : random_between(random, -1, 1);
        path->stride = random_between(random, 0.1f, 0.6f);
        path->turn = path->stride * bend * bend * bend / 2; /* The least radius is 2 m. */
        path->in_air = random_below(random, 6) == 0;
        path->ticks_left = 5 + random_below(random, 80);
    }
    path->ticks_left--;
    path->yaw += path->turn;
    path->x += path->stride * sinf(path->yaw);
    path->z += path->stride * cosf(path->yaw);
}

WaterFixture water_fixture_open(const HsimSeaDef *sea, const Coast *coast, HsimSimd simd)
{
    Triangle ground[8] = {0};
    const uint32_t count = coast ? coast->triangle_count : 0;
    assert_true(count <= COUNT_OF(ground));
    for (size_t i = 0; i < count; i++)
        memcpy(ground[i].corners, coast->corners + 3 * i, sizeof ground[i].corners);

    HsimError error;
    WaterFixture fixture = {.sea = hsim_sea_create(sea, ground, count, &MALLOC, &error)};
    if (!fixture.sea)
        fail_msg("%s", error.message);
    fixture.water =
        hsim_water_create(fixture.sea, FIXTURE_TRAILS, TICKS_PER_S, simd, &MALLOC, NULL);
    assert_non_null(fixture.water);
    fixture.weather = hsim_weather_at_start(fixture.sea);
    return fixture;
}

void water_fixture_close(WaterFixture *fixture)
{
    hsim_water_destroy(fixture->water, &MALLOC);
    hsim_sea_destroy(fixture->sea, &MALLOC);
}

void water_fixture_tick(WaterFixture *fixture)
{
    fixture->tick++;
    hsim_water_age(fixture->water, &fixture->weather, &fixture->splashes);
}

void water_fixture_refresh(WaterFixture *fixture)
{
    fixture->slots.count = FIXTURE_TRAILS;
    for (uint8_t i = 0; i < FIXTURE_TRAILS; i++)
        fixture->slots.slots[i] = i;
    hsim_water_set_time(fixture->water, fixture->tick, 0, &fixture->weather, &fixture->splashes);
    hsim_water_set_trails(fixture->water, fixture->trails, &fixture->slots);
    hsim_water_lay_out_wakes(fixture->water);
}

void water_fixture_feed(WaterFixture *fixture, uint32_t slot, float x, float z, float weight,
                        float speed)
{
    hsim_trail_feed(&fixture->trails[slot], fixture->water->tick_s, (HsimVec3){x, 0, z},
                    (HsimVec3){speed, 0, 0}, 0.5f + 1.5f * (1 - weight));
}

void water_fixture_sample(const WaterFixture *fixture, const WaterPoints *points)
{
    hsim_water_sample_points(fixture->water, points);
}

float water_fixture_height(const WaterFixture *fixture, float x, float z, int32_t owner)
{
    float height;
    water_fixture_sample(fixture, &(WaterPoints){1, &x, &z, &owner, .height = &height});
    return height;
}
