/* Routes from a first gate to a last. */
#include "math/geometry.h"
#include "race/race_fixture.h"
#include "route/route_checks.h"

/* From the origin to `finish`, which is on the same level. Both gates face +Z. */
static HsimTrack *open_track(HsimVec3 finish, const HsimProp *props, uint32_t count)
{
    HsimGate gates[] = {gate_at(0, 0, 0, 8), gate_at(finish.x, finish.z, 0, 8)};
    gates[0].position.y = gates[1].position.y = finish.y;
    HsimTrackDef def = course_of(gates, COUNT_OF(gates));
    def.sea.shore = false;
    def.start_position.y = finish.y;
    def.point_to_point = true;
    def.props = props;
    def.prop_count = count;
    return make_track(&def);
}

static HsimRouteSample sample_at(const HsimTrack *track, double distance)
{
    HsimRouteSample sample;
    assert_ok(hsim_route_sample(track, distance, &sample));
    return sample;
}

/* A field of each class finishes, and few of its bikes need a rescue. Destroys the track. */
static void assert_every_class_finishes(HsimTrack *track)
{
    assert_null(blocked_notice(track, ""));
    assert_true(route_is_clear_of_walls(track));
    for (HsimBikeClass each = 0; each < HSIM_BIKE_CLASS_COUNT; each++) {
        const RaceOutcome outcome = run_race(
            track, (RaceFixture){.level = (HsimAiLevel)((uint32_t)each % HSIM_AI_LEVEL_COUNT),
                                 .bike_class = each,
                                 .seed = each});
        assert_int_equal(outcome.finishers, 8);
        assert_between(outcome.events[HSIM_EVENT_RESCUE], 0, 3);
    }
    hsim_track_destroy(track);
}

static void the_route_ends_past_the_last_gate_or_at_a_wall(void **state)
{
    (void)state;
    HsimTrack *track = open_track((HsimVec3){0, 0, 100}, NULL, 0);
    assert_near(hsim_track_info(track)->lap_length, 100.0, 0.5);
    assert_near(sample_at(track, 50.0).position.z, 50.0, 0.5);
    assert_near(sample_at(track, 1000.0).position.z, 130.0, 0.5);
    hsim_track_destroy(track);

    const HsimProp wall = block_at(0, 111, 30, 1);
    track = open_track((HsimVec3){0, 0, 100}, &wall, 1);
    assert_between(sample_at(track, 1000.0).position.z, 100.0, 110.0);
    assert_every_class_finishes(track);
}

static void bikes_take_hairpins_between_close_walls(void **state)
{
    (void)state;
    /* The lanes are 7.5 m wide, and the turns 3.5 m. */
    HsimProp walls[2 + 6] = {block_at(-31, 80, 1, 100), block_at(31, 80, 1, 100)};
    for (uint32_t i = 0; i < 6; i++)
        walls[2 + i] = block_at(i % 2 ? 2.0f : -2.0f, 30.0f + 8.0f * (float)i, 28.5f, 0.25f);
    HsimTrack *track = open_track((HsimVec3){0, 0, 160}, walls, COUNT_OF(walls));
    assert_between(hsim_track_info(track)->lap_length, 400.0, 480.0);
    assert_every_class_finishes(track);
}

static void a_ravine_blocks_the_way_unless_it_has_a_kicker_or_a_ramp(void **state)
{
    (void)state;
    const HsimVec3 finish = {0, 5, 200};
    HsimProp land[3] = {{.position = {0, 0, 0}, .rotation.w = 1, .size = {20, 5, 90}},
                        {.position = {0, 0, 210}, .rotation.w = 1, .size = {20, 5, 100}}};
    HsimTrack *track = open_track(finish, land, 2);
    assert_non_null(blocked_notice(track, "from gate 0 to gate 1 is blocked at x 0, y 0, z 10"));
    assert_null(blocked_notice(track, "from gate 1"));
    hsim_track_destroy(track);

    /* Nothing leads back to the start, and nothing has to. */
    land[2] = road_between((HsimVec3){0, 5, 78}, (HsimVec3){0, 8, 90}, 8);
    track = open_track(finish, land, 3);
    assert_near(hsim_track_info(track)->lap_length, 200.0, 1.0);
    assert_every_class_finishes(track);

    land[2] = road_between((HsimVec3){70, -1, 150}, (HsimVec3){20, 5, 150}, 5);
    track = open_track(finish, land, 3);
    assert_between(hsim_track_info(track)->lap_length, 260.0, 330.0);
    assert_every_class_finishes(track);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_route_ends_past_the_last_gate_or_at_a_wall),
        cmocka_unit_test(bikes_take_hairpins_between_close_walls),
        cmocka_unit_test(a_ravine_blocks_the_way_unless_it_has_a_kicker_or_a_ramp),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
