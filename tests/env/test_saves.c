/* A restored env goes on as the saved one would, and no bytes can do harm. */
#include "base/hash.h"
#include "env/env_fixture.h"

/* Where a save's checksum lies. It covers all that follows. */
#define CHECKSUM_AT 8
#define CHECKED_FROM 16

typedef struct EnvSaveBytes {
    uint8_t *data;
    size_t size;
} EnvSaveBytes;

static EnvSaveBytes save_env(const EnvFixture *fixture)
{
    EnvSaveBytes save = {.size = hsim_env_save_size(fixture->env)};
    save.data = malloc(save.size);
    assert_int_equal(hsim_env_save(fixture->env, save.data, save.size - 1, NULL),
                     HSIM_ERROR_BAD_ARGUMENT);
    assert_ok(hsim_env_save(fixture->env, save.data, save.size, NULL));
    return save;
}

static void ride(const EnvFixture *fixture, uint32_t steps)
{
    for (uint32_t step = 0; step < steps; step++) {
        teach_with_noise(fixture, step);
        step_env(fixture);
    }
}

static uint64_t replay_hash(const EnvFixture *fixture, uint32_t agent)
{
    HsimRecorder *recorder = hsim_env_record(fixture->env, agent, NULL, NULL, NULL);
    const void *bytes;
    size_t size;
    assert_ok(hsim_recorder_get_bytes(recorder, &bytes, &size, NULL));
    const uint64_t hash = hash_bytes(bytes, size);
    hsim_recorder_destroy(recorder);
    return hash;
}

static void a_restored_env_has_the_same_future_and_the_same_replays(void **state)
{
    (void)state;
    for (HsimEnvTask task = HSIM_TASK_TIME_TRIAL; task <= HSIM_TASK_RACE; task++) {
        HsimEnvDef def = varied_env_def(task, 8);
        def.keep_actions = true;
        def.autoreset = HSIM_AUTORESET_NEXT_STEP;
        EnvFixture first = open_env(&def);
        def.seed++;
        def.simd = HSIM_SIMD_SCALAR;
        EnvFixture second = open_env(&def);
        ride(&first, def.step_limit);
        for (uint32_t step = 0; step < 150; step++) {
            if (step % 35 == 0) {
                assert_ok(hsim_env_seed(second.env, step));
                const EnvSaveBytes save = save_env(&first);
                assert_ok(hsim_env_restore(second.env, save.data, save.size, NULL));
                free(save.data);
            }
            if (step % 50 == 0)
                assert_int_equal(replay_hash(&first, step % 8), replay_hash(&second, step % 8));
            ride(&first, 1);
            ride(&second, 1);
            for (uint32_t agent = 0; agent < def.agent_count; agent++)
                assert_same_rows(&first, &second, agent);
        }
        assert_int_equal(hsim_env_hash(first.env), hsim_env_hash(second.env));
        close_env(&first);
        close_env(&second);
    }
}

static void a_save_that_does_not_fit_is_refused_and_changes_nothing(void **state)
{
    (void)state;
    const HsimEnvDef def = env_def_on(ENV_TRACK_LOOP);
    HsimEnvDef others[] = {def, env_def_on(ENV_TRACK_WEATHER)};
    others[0].rewards.time = 0;
    EnvFixture fixture = open_env(&def);
    const EnvSaveBytes save = save_env(&fixture);
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        EnvFixture other = open_env(&others[i]);
        assert_int_equal(hsim_env_restore(other.env, save.data, save.size, NULL),
                         HSIM_ERROR_MISMATCH);
        close_env(&other);
    }
    ride(&fixture, 3);
    const uint64_t hash = hsim_env_hash(fixture.env);
    for (size_t size = 0; size < save.size; size++)
        assert_int_equal(hsim_env_restore(fixture.env, save.data, size, NULL), HSIM_ERROR_BAD_SAVE);
    assert_int_equal(hsim_env_hash(fixture.env), hash);
    free(save.data);
    close_env(&fixture);
}

/* Each world's save has a checksum and tests of its own, so this changes the env's own bytes. */
static void a_changed_save_with_a_mended_checksum_is_refused_or_safe_to_ride(void **state)
{
    (void)state;
    for (HsimEnvTask task = HSIM_TASK_TIME_TRIAL; task <= HSIM_TASK_RACE; task++) {
        HsimEnvDef def = varied_env_def(task, 2);
        def.track_count = 1;
        def.step_limit = 3;
        def.keep_actions = true;
        EnvFixture fixture = open_env(&def);
        ride(&fixture, 2);
        assert_ok(hsim_env_reset(fixture.env, (bool[]){true, task == HSIM_TASK_RACE},
                                 &fixture.arrays, NULL));
        ride(&fixture, 2);
        const EnvSaveBytes save = save_env(&fixture);
        uint32_t taken = 0, refused = 0;
        for (size_t at = CHECKED_FROM; memcmp(save.data + at, HSIM_SAVE_MAGIC, 8) != 0; at++) {
            const uint8_t flip = at % 4 == 0 ? 1 : 0x40;
            save.data[at] ^= flip;
            const uint64_t sum = hash_bytes(save.data + CHECKED_FROM, save.size - CHECKED_FROM);
            memcpy(save.data + CHECKSUM_AT, &sum, sizeof sum);
            const uint64_t before = hsim_env_hash(fixture.env);
            if (hsim_env_restore(fixture.env, save.data, save.size, NULL) == HSIM_OK) {
                hsim_recorder_destroy(hsim_env_record(fixture.env, 1, NULL, NULL, NULL));
                ride(&fixture, 5);
                taken++;
            } else {
                assert_int_equal(hsim_env_hash(fixture.env), before);
                refused++;
            }
            save.data[at] ^= flip;
        }
        assert_true(taken > 50 && refused > 50);
        free(save.data);
        close_env(&fixture);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_restored_env_has_the_same_future_and_the_same_replays),
        cmocka_unit_test(a_save_that_does_not_fit_is_refused_and_changes_nothing),
        cmocka_unit_test(a_changed_save_with_a_mended_checksum_is_refused_or_safe_to_ride),
    };
    return cmocka_run_group_tests(tests, make_env_tracks, destroy_env_tracks);
}
