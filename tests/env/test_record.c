/* A replay shows the episode that it was asked for. */
#include "env/env_fixture.h"

static HsimReplay *take_verified_replay(HsimRecorder *recorder)
{
    const void *bytes;
    size_t size;
    assert_ok(hsim_recorder_get_bytes(recorder, &bytes, &size, NULL));
    HsimReplay *replay = hsim_replay_open(bytes, size, NULL, NULL);
    hsim_recorder_destroy(recorder);
    assert_ok(hsim_replay_verify(replay, NULL, NULL, NULL, 0, NULL));
    return replay;
}

/* The replay must end as the episode did, and with its final observation. */
static void check_replay(const EnvFixture *fixture, const HsimEnvDef *def, uint32_t agent)
{
    HsimBikeId bike = 0;
    HsimReplay *replay =
        take_verified_replay(hsim_env_record(fixture->env, agent, NULL, &bike, NULL));
    const HsimEpisode *episode = &fixture->arrays.episodes[agent];
    const HsimReplayInfo *info = hsim_replay_info(replay);
    assert_int_equal(info->last_tick - info->first_tick, episode->steps * def->ticks_per_step);
    assert_int_equal(info->track_hash, hsim_track_info(def->tracks[episode->track])->hash);
    assert_int_equal(info->standing_count, def->agents_per_race + def->rivals);

    HsimPlayer *player = hsim_player_create(replay, NULL, NULL);
    assert_ok(hsim_player_seek(player, info->last_tick, NULL));
    const HsimWorld *world = hsim_player_world(player);
    HsimRaceProgress progress;
    assert_ok(hsim_race_get_progress(world, bike, &progress));
    assert_true(progress.finished == episode->finished && progress.place == episode->place);
    assert_near(progress.time, episode->time, 1e-12);
    HsimObservation seen;
    assert_ok(hsim_bikes_observe(world, &bike, 1, HSIM_OBSERVE_ALL, (float *)&seen, NULL));
    assert_memory_equal(
        &seen, fixture->arrays.final_observations + (size_t)agent * HSIM_OBSERVATION_FLOATS,
        sizeof seen);
    hsim_player_destroy(player);
    hsim_replay_destroy(replay);
}

/* The replay must end with what the agent sees now. Returns false if it is between episodes. */
static bool check_current_replay(const EnvFixture *fixture, uint32_t agent)
{
    HsimBikeId bike = 0;
    HsimError error;
    HsimRecorder *recorder = hsim_env_record_current(fixture->env, agent, NULL, &bike, &error);
    if (!hsim_env_world(fixture->env, agent, NULL)) {
        assert_null(recorder);
        assert_non_null(strstr(error.message, "wanted one in an episode"));
        return false;
    }
    HsimReplay *replay = take_verified_replay(recorder);
    HsimPlayer *player = hsim_player_create(replay, NULL, NULL);
    assert_ok(hsim_player_seek(player, hsim_replay_info(replay)->last_tick, NULL));
    float seen[HSIM_OBSERVATION_FLOATS];
    assert_ok(
        hsim_bikes_observe(hsim_player_world(player), &bike, 1, HSIM_OBSERVE_ALL, seen, NULL));
    assert_memory_equal(seen, observation_of(fixture, agent), sizeof seen);
    hsim_player_destroy(player);
    hsim_replay_destroy(replay);
    return true;
}

/* Records an agent's last episode at odd moments, and the one that is under way. */
static void check_replays(HsimEnvDef def)
{
    def.keep_actions = true;
    def.scale_observations = false;
    def.track_count = ENV_TRACK_LAGOON; /* That one is slow to make again from a replay. */
    EnvFixture fixture = open_env(&def);
    uint32_t finished = 0, truncated = 0;
    for (uint32_t step = 1; step <= 400; step++) {
        teach_with_noise(&fixture, step);
        step_env(&fixture);
        const uint32_t agent = step % def.agent_count;
        if (step < def.step_limit || step % 23 != 0)
            continue;
        const uint64_t hash = hsim_env_hash(fixture.env);
        check_replay(&fixture, &def, agent);
        check_current_replay(&fixture, agent);
        assert_int_equal(hsim_env_hash(fixture.env), hash);
        finished += fixture.arrays.episodes[agent].finished;
        truncated += !fixture.arrays.episodes[agent].finished;
    }
    assert_true(finished > 0 && truncated > 0);
    close_env(&fixture);
}

static void a_time_trial_in_a_shared_world_is_recorded_alone(void **state)
{
    (void)state;
    HsimEnvDef def = varied_env_def(HSIM_TASK_TIME_TRIAL, 10);
    def.random_starts.share = 0.6f;
    check_replays(def);
    def.autoreset = HSIM_AUTORESET_NEXT_STEP;
    def.draw_sea = false;
    check_replays(def);
}

static void a_race_is_recorded_with_its_whole_field(void **state)
{
    (void)state;
    check_replays(varied_env_def(HSIM_TASK_RACE, 6));
}

static void the_ais_episodes_are_recorded_too(void **state)
{
    (void)state;
    HsimEnvDef def = varied_env_def(HSIM_TASK_TIME_TRIAL, 10);
    def.bike.tags |= HSIM_TAG_AI;
    check_replays(def);
}

static void an_abandoned_episode_does_not_replace_the_last(void **state)
{
    (void)state;
    HsimEnvDef def = env_def_on(ENV_TRACK_LOOP);
    def.keep_actions = true;
    def.scale_observations = false;
    EnvFixture fixture = open_env(&def);
    ride_to_end(&fixture, 0);
    for (uint32_t step = 0; step < 20; step++) {
        teach_with_noise(&fixture, step);
        step_env(&fixture);
        if (step % 10 == 5)
            assert_ok(hsim_env_reset(fixture.env, NULL, &fixture.arrays, NULL));
    }
    check_replay(&fixture, &def, 0);
    close_env(&fixture);
}

static void an_episode_is_in_progress_from_its_reset_to_its_end(void **state)
{
    (void)state;
    HsimEnvDef def = env_def_on(ENV_TRACK_LOOP);
    def.keep_actions = true;
    def.scale_observations = false;
    def.autoreset = HSIM_AUTORESET_DISABLED;
    EnvFixture fixture = open_env(&def);
    assert_true(check_current_replay(&fixture, 0));
    ride_to_end(&fixture, 0);
    assert_false(check_current_replay(&fixture, 0));
    close_env(&fixture);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_time_trial_in_a_shared_world_is_recorded_alone),
        cmocka_unit_test(a_race_is_recorded_with_its_whole_field),
        cmocka_unit_test(the_ais_episodes_are_recorded_too),
        cmocka_unit_test(an_abandoned_episode_does_not_replace_the_last),
        cmocka_unit_test(an_episode_is_in_progress_from_its_reset_to_its_end),
    };
    return cmocka_run_group_tests(tests, make_env_tracks, destroy_env_tracks);
}
