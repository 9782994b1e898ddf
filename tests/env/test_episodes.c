/* How episodes begin and end, and what they draw. */
#include "env/env_fixture.h"

static size_t row_bytes(const EnvFixture *fixture)
{
    return fixture->info.observation_size * sizeof(float);
}

static EnvFixture open_with_mode(HsimAutoreset mode)
{
    HsimEnvDef def = env_def_on(ENV_TRACK_LOOP);
    def.autoreset = mode;
    return open_env(&def);
}

static void a_finish_terminates_and_the_step_limit_truncates(void **state)
{
    (void)state;
    HsimEnvDef def = env_def_on(ENV_TRACK_LOOP);
    def.agent_count = def.group_size = 2;
    def.step_limit = 250;
    def.autoreset = HSIM_AUTORESET_DISABLED;
    EnvFixture fixture = open_env(&def);
    while (!has_ended(&fixture, 1)) {
        teach(&fixture);
        memset(action_of(&fixture, 1), 0, fixture.info.action_size * sizeof(float));
        step_env(&fixture);
    }
    const HsimEnvArrays *arrays = &fixture.arrays;
    assert_true(arrays->terminated[0] && !arrays->truncated[0] && arrays->episodes[0].finished);
    assert_between(arrays->episodes[0].time * 15, arrays->episodes[0].steps - 1,
                   arrays->episodes[0].steps);
    assert_true(!arrays->terminated[1] && arrays->truncated[1] && !arrays->episodes[1].finished);
    assert_int_equal(arrays->episodes[1].steps, 250);
    assert_near(arrays->episodes[1].time, 250.0 / 15, 1e-9);
    assert_int_equal(arrays->episodes[1].place, 1);
    close_env(&fixture);
}

static void the_modes_of_autoreset_give_the_same_episodes_at_their_own_times(void **state)
{
    (void)state;
    EnvFixture same = open_with_mode(HSIM_AUTORESET_SAME_STEP);
    EnvFixture next = open_with_mode(HSIM_AUTORESET_NEXT_STEP);
    EnvFixture manual = open_with_mode(HSIM_AUTORESET_DISABLED);
    const size_t size = row_bytes(&same);
    ride_to_end(&same, 0);
    ride_to_end(&next, 0);
    ride_to_end(&manual, 0);
    assert_memory_equal(same.arrays.final_observations, next.arrays.observations, size);
    assert_memory_not_equal(same.arrays.observations, next.arrays.observations, size);
    assert_same_rows(&next, &manual, 0);
    assert_true(same.arrays.active[0] && !next.arrays.active[0]);

    step_env(&next);
    assert_memory_equal(next.arrays.observations, same.arrays.observations, size);
    assert_true(next.arrays.rewards[0] == 0 && !has_ended(&next, 0) && next.arrays.active[0]);

    step_env(&manual);
    static const float ZEROS[HSIM_OBSERVATION_FLOATS];
    assert_memory_equal(manual.arrays.observations, ZEROS, size);
    assert_true(manual.arrays.rewards[0] == 0 && manual.arrays.terminated[0]);
    assert_null(hsim_env_world(manual.env, 0, NULL));
    assert_ok(hsim_env_reset(manual.env, &(bool){true}, &manual.arrays, NULL));
    assert_same_rows(&next, &manual, 0);

    assert_int_equal(ride_to_end(&next, 0).number, 1);
    close_env(&same);
    close_env(&next);
    close_env(&manual);
}

static void a_mask_resets_only_the_agents_that_it_names(void **state)
{
    (void)state;
    HsimEnvDef def = env_def_on(ENV_TRACK_LOOP);
    def.agent_count = def.group_size = 3;
    EnvFixture reset = open_env(&def), left = open_env(&def);
    for (int step = 0; step < 60; step++) {
        if (step == 30) {
            assert_ok(hsim_env_reset(reset.env, (bool[]){false, true, false}, &reset.arrays, NULL));
            assert_true(agent_state(&reset, 1).speed == 0 && agent_state(&left, 1).speed > 10);
        }
        for (uint32_t agent = 0; agent < 3; agent += 2)
            assert_same_rows(&reset, &left, agent);
        teach(&reset);
        step_env(&reset);
        teach(&left);
        step_env(&left);
    }
    close_env(&reset);
    close_env(&left);
}

static void observations_are_the_worlds_divided_by_their_scales(void **state)
{
    (void)state;
    for (int scaled = 0; scaled < 2; scaled++) {
        HsimEnvDef def = varied_env_def(HSIM_TASK_TIME_TRIAL, 20);
        def.group_size = 20;
        def.observation_groups = HSIM_OBSERVE_MOTION | HSIM_OBSERVE_GATES | HSIM_OBSERVE_STATS;
        def.scale_observations = scaled;
        def.max_stats.mass = 100000;
        EnvFixture fixture = open_env(&def);
        HsimObservationColumn columns[HSIM_OBSERVATION_FLOATS];
        const uint32_t width =
            hsim_observation_columns(def.observation_groups, columns, COUNT_OF(columns));
        assert_int_equal(fixture.info.observation_size, width);
        uint32_t clamped = 0;
        for (uint32_t step = 0; step < 100; step++) {
            const uint32_t agent = step % 20;
            HsimBikeId bike;
            const HsimWorld *world = hsim_env_world(fixture.env, agent, &bike);
            float raw[HSIM_OBSERVATION_FLOATS];
            assert_ok(hsim_bikes_observe(world, &bike, 1, def.observation_groups, raw, NULL));
            for (uint32_t i = 0; i < width; i++) {
                const float wanted = scaled ? clamp_f(raw[i] / columns[i].scale, -10, 10) : raw[i];
                assert_near(observation_of(&fixture, agent)[i], wanted, scaled ? 2e-6 : 0);
                clamped += scaled && wanted == 10;
            }
            teach(&fixture);
            step_env(&fixture);
        }
        assert_int_equal(clamped > 0, scaled);
        close_env(&fixture);
    }
}

/* A bike alone in an ordinary race, on the env's sea. */
static double time_of_plain_race(const HsimEnv *env, uint32_t agent, const HsimBikeDef *bike)
{
    HsimWorldDef def;
    assert_ok(hsim_world_get_def(hsim_env_world(env, agent, NULL), &def));
    HsimWorld *world = make_world(&def);
    const HsimBikeId id = add_bike(world, bike);
    HsimRaceDef race = hsim_race_def();
    race.laps = 1;
    race.countdown = 0;
    assert_ok(hsim_race_start(world, &race, NULL));
    while (hsim_race_in_progress(world))
        assert_ok(hsim_world_step(world, 1));
    HsimRaceProgress progress;
    assert_ok(hsim_race_get_progress(world, id, &progress));
    hsim_world_destroy(world);
    return progress.finish_time;
}

static void an_evaluation_rides_each_track_once_as_a_plain_race_would(void **state)
{
    (void)state;
    HsimEnvDef def = env_def_on(0);
    def.agent_count = def.track_count = ENV_TRACK_COUNT;
    def.tracks_in_order = true;
    def.autoreset = HSIM_AUTORESET_DISABLED;
    def.bike.tags |= HSIM_TAG_AI;
    EnvFixture fixture = open_env(&def);
    double times[ENV_TRACK_COUNT];
    for (uint32_t agent = 0; agent < ENV_TRACK_COUNT; agent++)
        times[agent] = time_of_plain_race(fixture.env, agent, &def.bike);

    fixture.arrays.actions = NULL;
    for (uint32_t step = 0; step < fixture.info.step_limit; step++)
        step_env(&fixture);

    for (uint32_t agent = 0; agent < ENV_TRACK_COUNT; agent++) {
        const HsimEpisode *episode = &fixture.arrays.episodes[agent];
        assert_true(episode->finished && episode->track == agent && episode->number == 0);
        assert_true(episode->time == times[agent]);
    }
    close_env(&fixture);
}

static void one_agent_takes_ordered_tracks_in_turn(void **state)
{
    (void)state;
    HsimEnvDef def = env_def_on(0);
    def.track_count = 3;
    def.tracks_in_order = true;
    def.step_limit = 1;
    for (def.autoreset = HSIM_AUTORESET_SAME_STEP; def.autoreset <= HSIM_AUTORESET_DISABLED;
         def.autoreset++) {
        EnvFixture fixture = open_env(&def);
        for (uint32_t i = 0; i < 5; i++) {
            assert_int_equal(ride_to_end(&fixture, 0).track, i % 3);
            if (def.autoreset == HSIM_AUTORESET_DISABLED)
                assert_ok(hsim_env_reset(fixture.env, NULL, &fixture.arrays, NULL));
        }
        close_env(&fixture);
    }
}

static void the_teacher_on_every_tick_rides_as_the_ai_does(void **state)
{
    (void)state;
    HsimEnvDef def = env_def_on(ENV_TRACK_MOVING);
    def.agent_count = def.group_size = 3;
    def.ticks_per_step = 1;
    def.bike.moves = HSIM_ALL_MOVES;
    EnvFixture taught = open_env(&def);
    def.bike.tags |= HSIM_TAG_AI;
    def.bike.ai_level = HSIM_AI_HARD;
    EnvFixture auto_played = open_env(&def);
    const HsimEpisode first = ride_to_end(&taught, 2), second = ride_to_end(&auto_played, 2);
    assert_true(first.finished);
    assert_memory_equal(&first, &second, sizeof first);
    close_env(&taught);
    close_env(&auto_played);
}

static void draws_cover_their_ranges_and_worlds_stay_young(void **state)
{
    (void)state;
    HsimEnvDef def = varied_env_def(HSIM_TASK_TIME_TRIAL, 5);
    def.step_limit = 2;
    EnvFixture fixture = open_env(&def);
    uint32_t tracks[ENV_TRACK_COUNT] = {0}, rough = 0, fast = 0, on_grid = 0;
    enum {
        EPISODES = 200
    };
    for (int i = 0; i < EPISODES; i++) {
        HsimBikeId id;
        const HsimWorld *world = hsim_env_world(fixture.env, 4, &id);
        HsimSeaState sea;
        HsimBikeDef bike;
        assert_ok(hsim_world_get_sea_state(world, &sea));
        assert_ok(hsim_bike_get_def(world, id, &bike));
        assert_between(sea.beaufort, 1, 6);
        assert_between(bike.stats.top_speed, def.min_stats.top_speed, def.max_stats.top_speed);
        assert_true(bike.stats.mass == def.bike.stats.mass);
        assert_between(agent_state(&fixture, 4).speed, 0, 25);
        assert_true(hsim_world_tick(world) < (uint64_t)def.step_limit * def.ticks_per_step);
        rough += sea.beaufort > 3.5f;
        fast += bike.stats.top_speed > 1.1f * def.min_stats.top_speed;
        on_grid += agent_state(&fixture, 4).speed == 0;
        tracks[ride_to_end(&fixture, 4).track]++;
    }
    /* Each band is about four standard deviations. */
    assert_near(rough, EPISODES / 2.0, 28);
    assert_near(fast, EPISODES / 2.0, 28);
    assert_near(on_grid, EPISODES / 5.0, 23);
    for (size_t i = 0; i < COUNT_OF(tracks); i++)
        assert_near(tracks[i], EPISODES / 4.0, 25);
    close_env(&fixture);
}

static void defaults_suit_the_batch_and_the_tracks(void **state)
{
    (void)state;
    static const struct {
        uint32_t agents, group_size, max_shards;
    } BATCHES[] = {{1, 1, 1}, {30, 1, 30}, {31, 2, 16}, {500, 32, 16}, {1100, 64, 18}};
    for (size_t i = 0; i < COUNT_OF(BATCHES); i++) {
        HsimEnvDef def = env_def_on(0);
        def.track_count = ENV_TRACK_COUNT;
        def.agent_count = BATCHES[i].agents;
        def.laps = 2;
        HsimEnv *env = hsim_env_create(&def, NULL);
        const HsimEnvInfo *info = hsim_env_info(env);
        assert_int_equal(info->group_size, BATCHES[i].group_size);
        assert_int_equal(info->max_shards, BATCHES[i].max_shards);
        assert_int_equal(info->action_size, 6);
        const double longest_m =
            2 * (double)hsim_track_info(def.tracks[ENV_TRACK_LAGOON])->lap_length;
        assert_near(info->step_limit / 15.0, 30 + longest_m / 10, 1 / 15.0);
        hsim_env_destroy(env);
    }
}

static void lap_weather_applies_only_to_a_race_on_the_tracks_own_sea(void **state)
{
    (void)state;
    for (int variant = 0; variant < 3; variant++) {
        HsimEnvDef def = env_def_on(ENV_TRACK_WEATHER);
        def.task = variant == 0 ? HSIM_TASK_TIME_TRIAL : HSIM_TASK_RACE;
        def.draw_sea = variant == 1;
        def.laps = 0;
        def.scale_observations = false;
        EnvFixture fixture = open_env(&def);
        assert_true(ride_to_end(&fixture, 0).finished);
        const HsimObservation *last = (const HsimObservation *)fixture.arrays.final_observations;
        assert_near(last->sea.beaufort, 2 + 2 * variant, 0);
        close_env(&fixture);
    }
}

static HsimEnvDef race_def(void)
{
    HsimEnvDef def = env_def_on(ENV_TRACK_LOOP);
    def.task = HSIM_TASK_RACE;
    def.agent_count = def.agents_per_race = def.rivals = 2;
    def.rival_level = HSIM_AI_CASUAL;
    def.step_limit = 300;
    return def;
}

static void an_agent_that_finishes_waits_for_the_rest_of_its_race(void **state)
{
    (void)state;
    const HsimEnvDef def = race_def();
    EnvFixture fixture = open_env(&def);
    const HsimEnvArrays *arrays = &fixture.arrays;
    uint32_t waited = 0;
    for (uint32_t step = 0; step < def.step_limit; step++) {
        assert_false(has_ended(&fixture, 0) || has_ended(&fixture, 1));
        const bool waiting = !arrays->active[0];
        teach(&fixture);
        action_of(&fixture, 1)[HSIM_ACTION_THROTTLE] = 0.1f;
        if (waiting)
            assert_true(agent_state(&fixture, 0).speed > 5);
        step_env(&fixture);
        waited += waiting;
        assert_true(!waiting || arrays->rewards[0] == 0);
    }
    assert_true(waited > 50);
    assert_true(arrays->terminated[0] && arrays->truncated[1] && arrays->active[0]);
    assert_int_equal(arrays->episodes[0].steps, def.step_limit);
    assert_near(arrays->episodes[0].time, (def.step_limit - waited) / 15.0, 1 / 15.0);
    assert_int_equal(arrays->episodes[0].place, 1);
    assert_int_equal(arrays->episodes[1].place, 4);
    close_env(&fixture);
}

static void each_place_on_the_grid_is_as_likely(void **state)
{
    (void)state;
    const HsimEnvDef def = race_def();
    EnvFixture fixture = open_env(&def);
    uint32_t places[4] = {0};
    for (int i = 0; i < 400; i++) {
        assert_ok(hsim_env_reset(fixture.env, NULL, &fixture.arrays, NULL));
        HsimBikeId bike;
        assert_int_equal(hsim_world_bikes(hsim_env_world(fixture.env, 0, &bike), NULL, 0), 4);
        places[hsim_bike_slot(bike)]++;
    }
    for (size_t i = 0; i < COUNT_OF(places); i++)
        assert_near(places[i], 100, 35);
    close_env(&fixture);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_finish_terminates_and_the_step_limit_truncates),
        cmocka_unit_test(the_modes_of_autoreset_give_the_same_episodes_at_their_own_times),
        cmocka_unit_test(a_mask_resets_only_the_agents_that_it_names),
        cmocka_unit_test(observations_are_the_worlds_divided_by_their_scales),
        cmocka_unit_test(an_evaluation_rides_each_track_once_as_a_plain_race_would),
        cmocka_unit_test(one_agent_takes_ordered_tracks_in_turn),
        cmocka_unit_test(the_teacher_on_every_tick_rides_as_the_ai_does),
        cmocka_unit_test(draws_cover_their_ranges_and_worlds_stay_young),
        cmocka_unit_test(defaults_suit_the_batch_and_the_tracks),
        cmocka_unit_test(lap_weather_applies_only_to_a_race_on_the_tracks_own_sea),
        cmocka_unit_test(an_agent_that_finishes_waits_for_the_rest_of_its_race),
        cmocka_unit_test(each_place_on_the_grid_is_as_likely),
    };
    return cmocka_run_group_tests(tests, make_env_tracks, destroy_env_tracks);
}
