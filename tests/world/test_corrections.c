/* What one correction does to the race, the blend and the wake, when the two worlds disagree. */
#include "replay/scenario.h"
#include "world/world_pair.h"

#define RATE HSIM_DEFAULT_TICK_RATE
#define COUNTDOWN_TICKS 177

/* Open sea, whose weather worsens over ten seconds as each of the second and third laps begins. */
static HsimTrack *track;

static HsimTrack *make_stormy_track(void)
{
    static const HsimLapWeather WEATHER[] = {{true, 2, 0}, {true, 5, 10}, {true, 7, 10}};
    HsimTrack *open_sea = make_builtin("open-sea");
    HsimTrackDef def = hsim_track_info(open_sea)->def;
    def.sea.lap_weather = WEATHER;
    def.sea.lap_weather_count = COUNT_OF(WEATHER);
    HsimTrack *made = make_track(&def);
    hsim_track_destroy(open_sea);
    return made;
}

static float beaufort_of(const HsimWorld *world)
{
    HsimSeaState sea;
    assert_ok(hsim_world_get_sea_state(world, &sea));
    return sea.beaufort;
}

/* One bike, 30 m short of the end of its first lap, in both worlds. */
static WorldPair pair_near_the_line(uint32_t laps)
{
    const WorldPair pair = pair_create(track, (PairSetup){.laps = laps, .client_ai = true});
    pair_step(&pair, COUNTDOWN_TICKS);
    const HsimRaceEntry entry = {(double)hsim_track_info(track)->lap_length - 30, .speed = 20};
    assert_ok(hsim_race_enter(pair.server, pair.bikes[0], &entry, NULL));
    pair_follow(&pair, 1);
    return pair;
}

/* The bike goes on in one world, and is held where it is in the other. */
static void leave_behind(const WorldPair *pair, HsimWorld *held)
{
    for (uint32_t tick = 0; tick < 3 * RATE; tick++) {
        assert_ok(hsim_bike_set_velocity(held, pair->bikes[0], (HsimVec3){0}, NULL));
        pair_step(pair, 1);
    }
}

static void a_finish_that_only_the_client_saw_is_taken_back(void **state)
{
    (void)state;
    const WorldPair pair = pair_near_the_line(1);
    leave_behind(&pair, pair.server);
    assert_int_equal(race_state_of(pair.client).phase, HSIM_RACE_FINISHED);

    pair_correct_all(&pair);

    assert_same_race(&pair);
    assert_false(progress_of(pair.client, pair.bikes[0]).finished);
    pair_step(&pair, 5 * RATE);
    assert_int_equal(count_events(pair.client, HSIM_EVENT_FINISH), 1);
    assert_near(progress_of(pair.client, pair.bikes[0]).finish_time,
                progress_of(pair.server, pair.bikes[0]).finish_time, 0.05);
    pair_destroy(&pair);
}

static void a_finish_that_only_the_server_saw_ends_the_clients_race(void **state)
{
    (void)state;
    const WorldPair pair = pair_near_the_line(1);
    leave_behind(&pair, pair.client);
    assert_true(hsim_race_in_progress(pair.client));
    const uint32_t events = hsim_world_events(pair.client).count;

    pair_correct_all(&pair);

    assert_int_equal(hsim_world_events(pair.client).count, events);
    assert_int_equal(race_state_of(pair.client).phase, HSIM_RACE_FINISHED);
    pair_step(&pair, RATE);
    assert_same_race(&pair);
    pair_destroy(&pair);
}

static void a_lap_that_only_the_client_began_is_taken_back_with_its_weather(void **state)
{
    (void)state;
    const WorldPair pair = pair_near_the_line(3);
    leave_behind(&pair, pair.server);
    assert_int_equal(progress_of(pair.client, pair.bikes[0]).lap, 2);
    assert_true(beaufort_of(pair.client) > 2.05f);

    pair_correct_all(&pair);

    assert_same_race(&pair);
    assert_near(beaufort_of(pair.client), 2, 0);
    pair_follow(&pair, 8 * RATE);
    assert_between(beaufort_of(pair.server), 2.5, 4.9);
    assert_near(beaufort_of(pair.client), beaufort_of(pair.server), 0);
    pair_destroy(&pair);
}

static void a_lap_that_only_the_server_began_brings_its_weather(void **state)
{
    (void)state;
    const WorldPair pair = pair_near_the_line(3);
    leave_behind(&pair, pair.client);
    assert_near(beaufort_of(pair.client), 2, 0);

    pair_correct_all(&pair);

    assert_same_race(&pair);
    assert_true(beaufort_of(pair.server) > 2.05f);
    assert_near(beaufort_of(pair.client), beaufort_of(pair.server), 0);
    pair_destroy(&pair);
}

static void a_client_that_has_missed_whole_laps_gets_the_servers_sea(void **state)
{
    (void)state;
    const WorldPair pair = pair_create(track, (PairSetup){.laps = 3});
    while (progress_of(pair.server, pair.bikes[0]).lap < 3)
        assert_ok(hsim_world_step(pair.server, 4 * RATE));
    pair_correct_all(&pair);
    assert_between(beaufort_of(pair.client), 5.001, 6.9);
    assert_near(beaufort_of(pair.client), beaufort_of(pair.server), 0);
    pair_destroy(&pair);
}

static void the_countdown_follows_the_servers_but_never_stops_a_running_race(void **state)
{
    (void)state;
    const WorldPair pair = pair_create(track, (PairSetup){.bikes = 2, .client_ai = true});
    assert_ok(hsim_world_step(pair.server, RATE));
    const HsimPackedBike on_the_grid = packed_of(pair.server, pair.bikes[0]);
    apply_correction(pair.client, pair.bikes[0], on_the_grid);
    assert_same_race(&pair);
    pair_step(&pair, COUNTDOWN_TICKS - RATE);
    assert_int_equal(count_events(pair.client, HSIM_EVENT_RACE_START), 1);
    assert_near(state_of(pair.client, pair.bikes[0]).speed, 0, 0);

    apply_correction(pair.client, pair.bikes[0], on_the_grid);

    assert_int_equal(race_state_of(pair.client).phase, HSIM_RACE_RUNNING);
    pair_step(&pair, RATE);
    assert_true(state_of(pair.client, pair.bikes[0]).speed > 5);
    pair_destroy(&pair);
}

static void bikes_time_out_retire_and_enter_as_on_the_server(void **state)
{
    (void)state;
    WorldPair pair = pair_create(track, (PairSetup){.bikes = 4, .time_limit = 4});
    /* Two idle bikes time out side by side, so their order hangs on the last bits of their gaps. */
    assert_ok(hsim_bike_set_tag(pair.server, pair.bikes[2], HSIM_TAG_AI, false));
    assert_ok(hsim_bike_set_tag(pair.server, pair.bikes[3], HSIM_TAG_AI, false));
    pair_follow(&pair, 4 * RATE);

    assert_ok(hsim_bike_set_tag(pair.server, pair.bikes[0], HSIM_TAG_RACING, false));
    pair_follow(&pair, 1);
    assert_same_race(&pair);
    assert_int_equal(race_state_of(pair.client).entrants, 3);
    assert_int_equal(state_of(pair.client, pair.bikes[0]).tags, 0);

    pair_follow(&pair, 4 * RATE);
    assert_same_race(&pair);
    assert_int_equal(race_state_of(pair.client).phase, HSIM_RACE_TIMED_OUT);

    assert_ok(hsim_race_enter(pair.server, pair.bikes[0], &(HsimRaceEntry){.distance = 50}, NULL));
    pair_follow(&pair, RATE);
    assert_same_race(&pair);
    assert_int_equal(race_state_of(pair.client).phase, HSIM_RACE_RUNNING);
    assert_int_equal(state_of(pair.client, pair.bikes[0]).tags, HSIM_TAG_RACING);
    pair_destroy(&pair);
}

static HsimVec3 drawn_at(const HsimWorld *world, HsimBikeId bike, float blend)
{
    HsimPose pose;
    assert_ok(hsim_bike_get_blended_pose(world, bike, blend, &pose));
    return pose.position;
}

static HsimTrail trail_of(const HsimWorld *world, HsimBikeId bike)
{
    HsimTrail trail;
    assert_ok(hsim_bike_get_trail(world, bike, &trail));
    return trail;
}

static float height_at(const HsimWorld *world, HsimTrailPoint point)
{
    HsimWaterSample sample;
    assert_ok(hsim_water_sample(world, point.x, point.z, &sample));
    return sample.height;
}

static void assert_never_doubles_back(const HsimTrail *trail)
{
    for (const HsimTrailPoint *p = trail->points; p + 2 < trail->points + trail->point_count; p++)
        assert_true((p[1].x - p[0].x) * (p[2].x - p[1].x) + (p[1].z - p[0].z) * (p[2].z - p[1].z) >=
                    0);
}

/* The server's bike is that many ticks ahead of the client's, or behind it. */
static void assert_smooth_over(int32_t lead_ticks)
{
    const WorldPair pair = pair_create(track, (PairSetup){.client_ai = true});
    const HsimBikeId bike = pair.bikes[0];
    assert_ok(hsim_world_step(pair.client, 8 * RATE));
    assert_ok(hsim_world_step(pair.server, (uint32_t)(8 * RATE + lead_ticks)));
    const HsimVec3 start = drawn_at(pair.client, bike, 0);
    const HsimTrailPoint in_wake = trail_of(pair.client, bike).points[HSIM_TRAIL_POINTS / 2];
    const float height = height_at(pair.client, in_wake);

    const float moved = apply_correction(pair.client, bike, packed_of(pair.server, bike));

    assert_between(moved, 0.25 * abs(lead_ticks), 5);
    assert_near(metres_between(drawn_at(pair.client, bike, 0), start), 0, 0);
    assert_near(
        metres_between(drawn_at(pair.client, bike, 1), state_of(pair.server, bike).position), 0,
        0.001);
    assert_near(height_at(pair.client, in_wake), height, lead_ticks < 0 ? 0.05 : 0);
    for (uint32_t tick = 0; tick < 20; tick++) {
        pair_step(&pair, 1);
        const HsimTrail trail = trail_of(pair.client, bike);
        assert_int_equal(trail.point_count, HSIM_TRAIL_POINTS);
        assert_never_doubles_back(&trail);
    }
    pair_destroy(&pair);
}

static void a_small_correction_keeps_the_blend_and_the_wake(void **state)
{
    (void)state;
    for (int32_t lead_ticks = -9; lead_ticks <= 9; lead_ticks += 3)
        assert_smooth_over(lead_ticks);
}

static void assert_teleported(const WorldPair *pair)
{
    const HsimBikeId bike = pair->bikes[0];
    assert_near(
        metres_between(drawn_at(pair->client, bike, 0), state_of(pair->server, bike).position), 0,
        0.001);
    assert_int_equal(trail_of(pair->client, bike).point_count, 0);
    assert_same_race(pair);
}

static void a_respawn_is_not_smeared(void **state)
{
    (void)state;
    const WorldPair pair = pair_create(track, (PairSetup){.client_ai = true});
    pair_step(&pair, 9 * RATE);
    assert_ok(hsim_bike_respawn(pair.server, pair.bikes[0]));
    assert_true(
        apply_correction(pair.client, pair.bikes[0], packed_of(pair.server, pair.bikes[0])) > 5);
    assert_teleported(&pair);
    pair_destroy(&pair);
}

static void a_rescue_is_not_smeared_however_short(void **state)
{
    (void)state;
    const WorldPair pair = pair_create(track, (PairSetup){.client_ai = true});
    const HsimBikeId bike = pair.bikes[0];
    pair_step(&pair, 9 * RATE);
    HsimPose pose = {.position = state_of(pair.server, bike).position};
    pose.position.y = -200;
    assert_ok(hsim_bike_set_pose(pair.server, bike, &pose, NULL));
    pair_step(&pair, 1);
    assert_int_equal(progress_of(pair.server, bike).rescues, 1);
    pose.position = state_of(pair.server, bike).position;
    pose.position.x += 1;
    assert_ok(hsim_bike_set_pose(pair.client, bike, &pose, NULL));

    assert_near(apply_correction(pair.client, bike, packed_of(pair.server, bike)), 1, 0.01);

    assert_teleported(&pair);
    pair_destroy(&pair);
}

static void what_only_a_host_changes_is_left_alone(void **state)
{
    (void)state;
    const WorldPair pair = pair_create(track, (PairSetup){.bikes = 2, .moves = true});
    const HsimBikeDef scout = hsim_bike_def(HSIM_BIKE_SCOUT);
    assert_ok(hsim_bike_set_stats(pair.client, pair.bikes[0], &scout.stats, NULL));
    assert_ok(hsim_bike_set_moves(pair.client, pair.bikes[0], 0, NULL));
    pair_step(&pair, 6 * RATE);
    const HsimVec3 other = state_of(pair.client, pair.bikes[1]).position;

    apply_correction(pair.client, pair.bikes[0], packed_of(pair.server, pair.bikes[0]));

    HsimBikeDef def;
    assert_ok(hsim_bike_get_def(pair.client, pair.bikes[0], &def));
    assert_memory_equal(&def.stats, &scout.stats, sizeof def.stats);
    assert_int_equal(def.moves, 0);
    assert_int_equal(def.tags, HSIM_TAG_RACING);
    assert_near(metres_between(state_of(pair.client, pair.bikes[1]).position, other), 0, 0);
    pair_destroy(&pair);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_finish_that_only_the_client_saw_is_taken_back),
        cmocka_unit_test(a_finish_that_only_the_server_saw_ends_the_clients_race),
        cmocka_unit_test(a_lap_that_only_the_client_began_is_taken_back_with_its_weather),
        cmocka_unit_test(a_lap_that_only_the_server_began_brings_its_weather),
        cmocka_unit_test(a_client_that_has_missed_whole_laps_gets_the_servers_sea),
        cmocka_unit_test(the_countdown_follows_the_servers_but_never_stops_a_running_race),
        cmocka_unit_test(bikes_time_out_retire_and_enter_as_on_the_server),
        cmocka_unit_test(a_small_correction_keeps_the_blend_and_the_wake),
        cmocka_unit_test(a_respawn_is_not_smeared),
        cmocka_unit_test(a_rescue_is_not_smeared_however_short),
        cmocka_unit_test(what_only_a_host_changes_is_left_alone),
    };
    track = make_stormy_track();
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    hsim_track_destroy(track);
    return failures;
}
