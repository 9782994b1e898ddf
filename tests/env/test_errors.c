/* Bad input is named, and changes nothing. */
#include "env/env_fixture.h"

static void assert_refused(const HsimEnvDef *def, const char *message)
{
    HsimError error;
    assert_null(hsim_env_create(def, &error));
    assert_contains(error.message, message);
}

#define REFUSED(task, change, message)                                                             \
    do {                                                                                           \
        HsimEnvDef def = varied_env_def(task, 4);                                                  \
        def.change;                                                                                \
        assert_refused(&def, message);                                                             \
    } while (0)

static void a_bad_def_is_named(void **state)
{
    (void)state;
    const HsimEnvTask trial = HSIM_TASK_TIME_TRIAL, race = HSIM_TASK_RACE;
    assert_refused(NULL, "def: wanted a pointer");
    assert_refused(&(HsimEnvDef){0}, "starts from hsim_env_def()");
    REFUSED(trial, track_count = 0, "def.track_count: wanted a number from 1");
    REFUSED(trial, tracks = NULL, "def.tracks: wanted a pointer");
    REFUSED(trial, agent_count = 0, "def.agent_count: wanted a number from 1");
    REFUSED(trial, agents_per_race = 2, "def.agents_per_race: wanted a time trial's 1, found 2");
    REFUSED(trial, rivals = 3, "def.rivals: wanted a time trial's 0, found 3");
    REFUSED(race, rivals = 255, "def.rivals: wanted at most 254, found 255");
    REFUSED(race, agents_per_race = 0, "def.agents_per_race: wanted a number from 1");
    REFUSED(race, agent_count = 5, "def.agent_count: wanted a multiple of agents_per_race");
    REFUSED(race, group_size = 3, "def.group_size: wanted a multiple of agents_per_race");
    REFUSED(trial, rewards.finish = NAN, "def.rewards.finish: wanted");
    REFUSED(trial, random_starts.share = 2, "def.random_starts.share: wanted");
    REFUSED(trial, min_sea.beaufort = 7, "def.max_sea.beaufort: wanted at least min_sea's 7");
    REFUSED(trial, max_stats.mass = 1, "def.max_stats.mass: wanted at least");
    REFUSED(trial, bike.stats.top_speed = -1, "def.bike.stats.top_speed: wanted");
    REFUSED(trial, observation_groups = 0, "def.observation_groups: wanted");
    REFUSED(trial, ticks_per_step = 0, "def.ticks_per_step: wanted");
    REFUSED(trial, reserved[3] = 1, "def.reserved[3]: wanted");
    REFUSED(trial, simd = hsim_simd_available(HSIM_SIMD_NEON) ? HSIM_SIMD_AVX2 : HSIM_SIMD_NEON,
            "def.simd: wanted a vector unit that this machine has");
}

static void a_track_that_cannot_be_raced_is_named(void **state)
{
    (void)state;
    const HsimTrackDef empty = hsim_track_def();
    HsimEnvDef def = env_def_on(ENV_TRACK_LOOP);
    HsimTrack *open_sea = make_track(&empty);
    const HsimTrack *tracks[] = {def.tracks[0], NULL};
    def.tracks = tracks;
    def.track_count = 2;
    assert_refused(&def, "def.tracks[1]: wanted a pointer");
    tracks[1] = open_sea;
    assert_refused(&def, "def.tracks[1]: wanted a start and at least one gate");
    hsim_track_destroy(open_sea);
}

static void an_action_that_is_not_finite_is_refused_wherever_it_is(void **state)
{
    (void)state;
    const HsimEnvDef def = varied_env_def(HSIM_TASK_TIME_TRIAL, 7);
    EnvFixture refused = open_env(&def), plain = open_env(&def);
    for (uint32_t at = 0; at < 7 * refused.info.action_size; at++) {
        refused.actions[at] = at % 2 ? NAN : -INFINITY;
        HsimError error;
        assert_int_equal(hsim_env_step(refused.env, &refused.arrays, &error),
                         HSIM_ERROR_NOT_FINITE);
        char place[32];
        snprintf(place, sizeof place, "actions[%u][%u]: ", at / 7, at % 7);
        assert_contains(error.message, place);
        /* Any finite value is clamped. */
        refused.actions[at] = at % 3 ? 3e38f : -3e38f;
        plain.actions[at] = at % 3 ? 1.0f : -1.0f;
        step_env(&refused);
        step_env(&plain);
    }
    assert_int_equal(hsim_env_hash(refused.env), hsim_env_hash(plain.env));
    close_env(&refused);
    close_env(&plain);
}

#define assert_fails(call, part)                                                                   \
    (assert_int_equal((call), HSIM_ERROR_BAD_ARGUMENT), assert_contains(error.message, part))

static void calls_out_of_order_are_refused(void **state)
{
    (void)state;
    const HsimEnvDef def = varied_env_def(HSIM_TASK_RACE, 4);
    EnvFixture fixture = open_env(&def);
    HsimEnv *env = fixture.env;
    const HsimEnvArrays *arrays = &fixture.arrays;
    HsimError error;
    assert_int_equal(hsim_env_step_shard(env, 0, 2), HSIM_ERROR_BAD_ARGUMENT);
    assert_ok(hsim_env_begin_step(env, arrays, NULL));
    assert_ok(hsim_env_step_shard(env, 0, 2));
    assert_int_equal(hsim_env_step_shard(env, 0, 2), HSIM_ERROR_BAD_ARGUMENT);
    assert_int_equal(hsim_env_step_shard(env, 0, 1), HSIM_ERROR_BAD_ARGUMENT);
    assert_int_equal(hsim_env_step_shard(env, 2, 2), HSIM_ERROR_BAD_ARGUMENT);
    assert_fails(hsim_env_step(env, arrays, &error), "a shard that has yet to step");
    assert_fails(hsim_env_reset(env, NULL, arrays, &error), "a shard that has yet to step");
    assert_ok(hsim_env_step_shard(env, 1, 2));

    const uint64_t hash = hsim_env_hash(env);
    assert_fails(hsim_env_reset(env, (bool[]){true, true, true, false}, arrays, &error),
                 "mask[3]: wanted the same as mask[2]");
    assert_fails(hsim_env_step(env, &(HsimEnvArrays){0}, &error), "arrays.observations");
    assert_fails(hsim_env_suggest_actions(env, HSIM_AI_LEVEL_COUNT, fixture.actions, &error),
                 "level: wanted");
    assert_null(hsim_env_record(env, 0, NULL, NULL, &error));
    assert_contains(error.message, "keep_actions");
    assert_null(hsim_env_world(env, 4, NULL));
    assert_int_equal(hsim_env_hash(env), hash);

    assert_ok(hsim_env_seed(env, 1));
    assert_fails(hsim_env_step(env, arrays, &error), "call hsim_env_reset() first");
    assert_fails(hsim_env_reset(env, (bool[]){true, true, false, false}, arrays, &error),
                 "mask[2]: wanted true on the first reset");
    close_env(&fixture);
}

static void failing_each_allocation_in_turn_gives_an_error_and_no_leak(void **state)
{
    (void)state;
    for (size_t fail_at = 1;; fail_at++) {
        CountingAllocator counter = {.fail_at = fail_at};
        HsimEnvDef def = env_def_on(ENV_TRACK_LOOP);
        def.allocator = counting_allocator(&counter);
        HsimError error;
        HsimEnv *env = hsim_env_create(&def, &error);
        const bool made = env != NULL;
        hsim_env_destroy(env);
        assert_int_equal(counter.live, 0);
        assert_int_equal(made, counter.allocations < fail_at);
        if (made)
            break;
        assert_int_equal(error.status, HSIM_ERROR_NO_MEMORY);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bad_def_is_named),
        cmocka_unit_test(a_track_that_cannot_be_raced_is_named),
        cmocka_unit_test(an_action_that_is_not_finite_is_refused_wherever_it_is),
        cmocka_unit_test(calls_out_of_order_are_refused),
        cmocka_unit_test(failing_each_allocation_in_turn_gives_an_error_and_no_leak),
    };
    return cmocka_run_group_tests(tests, make_env_tracks, destroy_env_tracks);
}
