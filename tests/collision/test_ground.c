#include "collision/contact_helpers.h"

#define OFFSETS 100

/* The last is as fast as any bike can go. */
static const float SPEEDS_M_S[] = {TOP_SPEED_M_S, 2 * TOP_SPEED_M_S, 5 * TOP_SPEED_M_S,
                                   HSIM_MAX_SPEED_M_S};
static const uint32_t TICK_RATES[] = {30, 60, 240};

/* Some ground, a bike on its way into it, and a test for the side that the bike started on. */
typedef struct CrashCase {
    void (*build)(TriangleList *list);
    HsimBikeDef (*launch)(Random *random, float speed);
    bool (*is_on_near_side)(const GroundFixture *fixture, HsimVec3 position);
} CrashCase;

/* Every offset at once, as bikes that pass through each other. Returns how many touched. */
static uint32_t crash_once(const CrashCase *crash, float speed, uint32_t tick_rate)
{
    TriangleList list = {0};
    crash->build(&list);
    HsimWorldDef def = calm_world_def(OFFSETS);
    def.tick_rate = tick_rate;
    def.bike_contacts = false;
    GroundFixture fixture = fixture_on_triangles(&list, def);
    Random random = {.seed = tick_rate};
    HsimBikeId bikes[OFFSETS];
    bool touched[OFFSETS] = {false};
    for (uint32_t i = 0; i < OFFSETS; i++) {
        const HsimBikeDef bike = crash->launch(&random, speed);
        bikes[i] = add_bike(fixture.world, &bike);
        drive(fixture.world, bikes[i], 1, i % 2 ? 0 : random_between(&random, -1, 1));
    }
    for (uint32_t tick = 0; tick < tick_rate * 3 / 4; tick++) {
        assert_ok(hsim_world_step(fixture.world, 1));
        const HsimEvents events = hsim_world_events(fixture.world);
        for (uint32_t i = 0; i < OFFSETS; i++) {
            assert_true(
                crash->is_on_near_side(&fixture, state_of(fixture.world, bikes[i]).position));
            for (uint32_t n = 0; n < events.count; n++)
                touched[i] |= events.items[n].bike == bikes[i] &&
                              events.items[n].kind == HSIM_EVENT_GROUND_CONTACT;
        }
    }
    fixture_destroy(&fixture);
    uint32_t count = 0;
    for (uint32_t i = 0; i < OFFSETS; i++)
        count += touched[i];
    return count;
}

static void crash_every_way(const CrashCase *crash, uint32_t least_touching)
{
    for (size_t speed = 0; speed < COUNT_OF(SPEEDS_M_S); speed++)
        for (size_t rate = 0; rate < COUNT_OF(TICK_RATES); rate++)
            assert_in_range(crash_once(crash, SPEEDS_M_S[speed], TICK_RATES[rate]), least_touching,
                            OFFSETS);
}

static HsimBikeDef launch_forward(Random *random, float speed)
{
    const HsimVec3 offset = random_vector(random, 1);
    return racer_at(2 * offset.x, 2 * offset.z - 5, 0.6f * offset.y, speed);
}

static HsimBikeDef launch_down(Random *random, float speed)
{
    const HsimVec3 offset = random_vector(random, 1);
    HsimBikeDef def = racer_at(20 * offset.x, 40 + 20 * offset.z, 0, 0);
    def.pose.position.y = 15 + 2 * offset.y;
    def.velocity.y = -speed;
    return def;
}

static void build_wall(TriangleList *list)
{
    triangles_add_wall(list, -900, 0, 900, 0);
}

static bool is_before_wall(const GroundFixture *fixture, HsimVec3 position)
{
    (void)fixture;
    return position.z < -0.449f;
}

static void no_bike_passes_a_wall_with_no_thickness(void **state)
{
    (void)state;
    crash_every_way(&(CrashCase){build_wall, launch_forward, is_before_wall}, OFFSETS);
}

/* Two walls that close to a point, so that a push out of one is a push into the other. */
static void build_funnel(TriangleList *list)
{
    triangles_add_wall(list, -20, -80, 0, 8);
    triangles_add_wall(list, 20, -80, 0, 8);
    triangles_add_wall(list, -20, -80, 20, -80);
}

static bool is_in_funnel(const GroundFixture *fixture, HsimVec3 position)
{
    (void)fixture;
    return fabsf(position.x) < (8 - position.z) * 20 / 88;
}

static void no_bike_is_squeezed_out_of_a_funnel(void **state)
{
    (void)state;
    crash_every_way(&(CrashCase){build_funnel, launch_forward, is_in_funnel}, OFFSETS * 9 / 10);
}

static float hills(float x, float z)
{
    return clamp_f(z, -1, 6) * (1 + 0.6f * sinf(x / 3) * sinf(z / 4));
}

static void build_hills(TriangleList *list)
{
    triangles_add_square(list, -60, -20, 120, 60, hills);
}

static bool is_above_hills(const GroundFixture *fixture, HsimVec3 position)
{
    const bool over_them = fabsf(position.x) < 55 && position.z > 0 && position.z < 95;
    return !over_them || fixture_cast(fixture, position, (HsimVec3){0, -1, 0}).distance > 0.44f;
}

static void no_bike_drives_through_a_hill(void **state)
{
    (void)state;
    crash_every_way(&(CrashCase){build_hills, launch_forward, is_above_hills}, OFFSETS * 9 / 10);
}

static void no_bike_drops_through_a_hill(void **state)
{
    (void)state;
    crash_every_way(&(CrashCase){build_hills, launch_down, is_above_hills}, OFFSETS);
}

static void a_hit_is_dull_frictionless_and_reported_once(void **state)
{
    (void)state;
    TriangleList list = {0};
    build_wall(&list);
    GroundFixture fixture = fixture_on_triangles(&list, calm_world_def(1));
    HsimBikeDef def = racer_at(0, -1.1f, 0, 20);
    def.pose.position.y = 50;
    def.velocity.x = 7;
    const HsimBikeId bike = add_bike(fixture.world, &def);
    assert_ok(hsim_world_step(fixture.world, 1));

    const HsimBikeState after = state_of(fixture.world, bike);
    const HsimEvent event = only_event(fixture.world, HSIM_EVENT_GROUND_CONTACT);
    assert_near(event.value, 20, 0.02);
    assert_near(after.velocity.z, -0.05 * event.value, 1e-5);
    assert_near(after.velocity.x / event.value, 7.0 / 20, 1e-6);
    assert_near(after.position.z, -1.05, 1e-5);
    assert_true(after.yaw == 0 && event.bike == bike && event.other == 0 && event.normal.z == -1);
    assert_near(event.position.z, 0, 1e-6);
    assert_near(event.position.y, 50, 0.01);

    assert_ok(hsim_world_step(fixture.world, 30));
    assert_int_equal(count_events(fixture.world, HSIM_EVENT_GROUND_CONTACT), 0);
    fixture_destroy(&fixture);
}

static void a_bike_placed_in_a_wall_steps_out_without_a_hit(void **state)
{
    (void)state;
    static const float PLACES_M[] = {-0.1f, 0, 0.1f};
    for (size_t i = 0; i < COUNT_OF(PLACES_M); i++) {
        TriangleList list = {0};
        build_wall(&list);
        GroundFixture fixture = fixture_on_triangles(&list, calm_world_def(1));
        const HsimBikeDef def = racer_at(0, PLACES_M[i], 0, 0);
        const HsimBikeId bike = add_bike(fixture.world, &def);
        assert_ok(hsim_world_step(fixture.world, 5));
        const HsimBikeState after = state_of(fixture.world, bike);
        assert_near(fabsf(after.position.z), 1.05, 1e-5);
        assert_true(after.position.z * PLACES_M[i] >= 0 && after.speed == 0);
        assert_int_equal(count_events(fixture.world, HSIM_EVENT_GROUND_CONTACT), 0);
        fixture_destroy(&fixture);
    }
}

static void a_bike_placed_in_a_slot_too_narrow_for_it_stays_there(void **state)
{
    (void)state;
    TriangleList list = {0};
    build_wall(&list);
    triangles_add_wall(&list, -900, 0.3f, 900, 0.3f);
    GroundFixture fixture = fixture_on_triangles(&list, calm_world_def(1));
    const HsimBikeDef def = racer_at(0, 0.1f, 0, 100);
    const HsimBikeId bike = add_bike(fixture.world, &def);
    drive(fixture.world, bike, 1, 0.3f);
    for (uint32_t tick = 0; tick < 120; tick++) {
        assert_ok(hsim_world_step(fixture.world, 1));
        assert_between(state_of(fixture.world, bike).position.z, 0.001, 0.299);
    }
    fixture_destroy(&fixture);
}

static float incline(float x, float z)
{
    return 30 + 0.05f * x + 0.15f * z;
}

typedef struct PlaneRide {
    HsimBikeState end;
    uint32_t scrapes;
} PlaneRide;

/* 100 m square: `tiles` a side, each with its own corners and `cells` a side or one more. */
static PlaneRide ride_plane(uint32_t tiles, uint32_t cells, float hover_height)
{
    TriangleList list = {0};
    const float size = 100.0f / (float)tiles;
    for (uint32_t row = 0; row < tiles; row++)
        for (uint32_t column = 0; column < tiles; column++)
            triangles_add_square(&list, size * (float)column - 50, size * (float)row - 50, size,
                                 cells + (row + column) % 2, incline);
    GroundFixture fixture = fixture_on_triangles(&list, calm_world_def(1));
    HsimBikeDef def = racer_at(0, -45, 0.1f, 20);
    def.stats.hover_height = hover_height;
    def.pose.position.y = incline(0, -45) + 1.2f;
    const HsimBikeId bike = add_bike(fixture.world, &def);
    drive(fixture.world, bike, 1, 0.1f);
    assert_ok(hsim_world_step(fixture.world, 180));
    const PlaneRide ride = {state_of(fixture.world, bike),
                            count_events(fixture.world, HSIM_EVENT_GROUND_CONTACT)};
    fixture_destroy(&fixture);
    return ride;
}

static void one_plane_rides_and_scrapes_the_same_however_it_is_cut(void **state)
{
    (void)state;
    for (uint32_t scraping = 0; scraping < 2; scraping++) {
        const float hover_height = scraping ? 0.1f : 1.2f;
        const PlaneRide whole = ride_plane(1, 1, hover_height);
        assert_true(scraping ? whole.scrapes > 120 : whole.scrapes == 0);
        const float distance =
            vec_length(vec_sub(whole.end.position, (HsimVec3){0, incline(0, -45), -45}));
        assert_between(distance, 55, 90);
        const PlaneRide cut[] = {ride_plane(1, 100, hover_height), ride_plane(20, 2, hover_height)};
        for (size_t i = 0; i < COUNT_OF(cut); i++) {
            assert_between(vec_length(vec_sub(cut[i].end.position, whole.end.position)), 0,
                           0.001 * distance);
            assert_between(vec_length(vec_sub(cut[i].end.velocity, whole.end.velocity)), 0,
                           0.001 * whole.end.speed);
            assert_int_equal(cut[i].scrapes, whole.scrapes);
        }
    }
}

static void a_wall_of_separate_blocks_does_not_catch_a_bike(void **state)
{
    (void)state;
    HsimProp blocks[60];
    float speeds[2];
    for (uint32_t run = 0; run < 2; run++) {
        HsimTrackDef track = calm_track_def();
        track.props = blocks;
        track.prop_count = run ? COUNT_OF(blocks) : 1;
        const float half = 60.0f / (float)track.prop_count;
        for (uint32_t i = 0; i < track.prop_count; i++)
            blocks[i] = (HsimProp){.position = {2, 0, half * (float)(2 * i + 1)},
                                   .rotation.w = 1,
                                   .size = {1, 9, half}};
        GroundFixture fixture = fixture_on_track(&track, calm_world_def(1));
        const HsimBikeDef def = racer_at(0, 3, 0.2f, 25);
        const HsimBikeId bike = add_bike(fixture.world, &def);
        drive(fixture.world, bike, 1, -0.3f); /* It steers into the wall all the way. */
        assert_ok(hsim_world_step(fixture.world, 240));
        assert_true(count_events(fixture.world, HSIM_EVENT_GROUND_CONTACT) > 200);
        speeds[run] = state_of(fixture.world, bike).speed;
        fixture_destroy(&fixture);
    }
    assert_near(speeds[1], speeds[0], 0.001 * speeds[0]);
}

static void a_bike_stops_at_the_worlds_limit_with_one_event_each_time(void **state)
{
    (void)state;
    for (uint32_t run = 0; run < 4 * COUNT_OF(TICK_RATES); run++) {
        HsimWorldDef world = calm_world_def(1);
        world.tick_rate = TICK_RATES[run / 4];
        GroundFixture fixture = fixture_on_triangles(&(TriangleList){0}, world);
        const float yaw = wrap_angle(0.5f * PI_F * (float)(run % 4));
        const HsimBikeDef def = racer_at(9990 * sinf(yaw), 9990 * cosf(yaw), yaw, 25);
        const HsimBikeId bike = add_bike(fixture.world, &def);
        for (uint32_t arrival = 0; arrival < 2; arrival++) {
            drive(fixture.world, bike, 1, 0);
            assert_ok(hsim_world_step(fixture.world, 5 * world.tick_rate));
            assert_int_equal(only_event(fixture.world, HSIM_EVENT_WORLD_LIMIT).bike, bike);
            const HsimBikeState end = state_of(fixture.world, bike);
            assert_true(fabsf(run % 2 ? end.position.x : end.position.z) == HSIM_WORLD_LIMIT_M &&
                        end.speed == 0);
            drive(fixture.world, bike, -1, 0);
            assert_ok(hsim_world_step(fixture.world, world.tick_rate));
        }
        fixture_destroy(&fixture);
    }
}

static void a_bike_thrown_at_the_top_of_the_world_falls_back(void **state)
{
    (void)state;
    GroundFixture fixture = fixture_on_triangles(&(TriangleList){0}, calm_world_def(1));
    HsimBikeDef def = racer_at(0, 0, 0, 0);
    def.pose.position.y = 9990;
    def.velocity.y = HSIM_MAX_SPEED_M_S;
    const HsimBikeId bike = add_bike(fixture.world, &def);
    assert_ok(hsim_world_step(fixture.world, 62));
    assert_true(only_event(fixture.world, HSIM_EVENT_WORLD_LIMIT).position.y == HSIM_WORLD_LIMIT_M);
    assert_near(state_of(fixture.world, bike).position.y, 9995, 0.1);
    fixture_destroy(&fixture);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_bike_passes_a_wall_with_no_thickness),
        cmocka_unit_test(no_bike_is_squeezed_out_of_a_funnel),
        cmocka_unit_test(no_bike_drives_through_a_hill),
        cmocka_unit_test(no_bike_drops_through_a_hill),
        cmocka_unit_test(a_hit_is_dull_frictionless_and_reported_once),
        cmocka_unit_test(a_bike_placed_in_a_wall_steps_out_without_a_hit),
        cmocka_unit_test(a_bike_placed_in_a_slot_too_narrow_for_it_stays_there),
        cmocka_unit_test(one_plane_rides_and_scrapes_the_same_however_it_is_cut),
        cmocka_unit_test(a_wall_of_separate_blocks_does_not_catch_a_bike),
        cmocka_unit_test(a_bike_stops_at_the_worlds_limit_with_one_event_each_time),
        cmocka_unit_test(a_bike_thrown_at_the_top_of_the_world_falls_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
