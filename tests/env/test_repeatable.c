/* What an agent's episodes depend on, and what they do not. */
#include <pthread.h>

#include "env/env_fixture.h"

#define AGENTS 12
#define STEPS 220
#define THREADS 3

typedef void EnvStepper(const EnvFixture *fixture, uint32_t step);

/* Steps `other` its own way beside the plain env of `def`, and returns how many episodes ended. */
static uint32_t compare_runs(const HsimEnvDef *def, const EnvFixture *other, EnvStepper *stepper)
{
    EnvFixture plain = open_env(def);
    uint32_t ended = 0;
    for (uint32_t step = 0; step < STEPS; step++) {
        teach_with_noise(&plain, step);
        step_env(&plain);
        teach_with_noise(other, step);
        stepper(other, step);
        for (uint32_t agent = 0; agent < def->agent_count; agent++) {
            assert_same_rows(&plain, other, agent);
            ended += has_ended(&plain, agent);
        }
    }
    assert_int_equal(hsim_env_hash(plain.env), hsim_env_hash(other->env));
    close_env(&plain);
    return ended;
}

static void step_plainly(const EnvFixture *fixture, uint32_t step)
{
    (void)step;
    step_env(fixture);
}

static void step_shards_backward(const EnvFixture *fixture, uint32_t step)
{
    const uint32_t count = 1 + step % (fixture->info.max_shards + 2);
    assert_ok(hsim_env_begin_step(fixture->env, &fixture->arrays, NULL));
    for (uint32_t shard = count; shard-- > 0;)
        assert_ok(hsim_env_step_shard(fixture->env, shard, count));
}

typedef struct ShardJob {
    HsimEnv *env;
    uint32_t shard;
    HsimStatus status;
} ShardJob;

static void *step_one_shard(void *argument)
{
    ShardJob *job = argument;
    job->status = hsim_env_step_shard(job->env, job->shard, THREADS);
    return NULL;
}

static void step_on_threads(const EnvFixture *fixture, uint32_t step)
{
    (void)step;
    pthread_t threads[THREADS];
    ShardJob jobs[THREADS];
    assert_ok(hsim_env_begin_step(fixture->env, &fixture->arrays, NULL));
    for (uint32_t i = 0; i < THREADS; i++) {
        jobs[i] = (ShardJob){.env = fixture->env, .shard = i};
        assert_int_equal(pthread_create(&threads[i], NULL, step_one_shard, &jobs[i]), 0);
    }
    for (uint32_t i = 0; i < THREADS; i++) {
        assert_int_equal(pthread_join(threads[i], NULL), 0);
        assert_ok(jobs[i].status);
    }
}

static void shards_and_threads_change_nothing(void **state)
{
    (void)state;
    EnvStepper *const steppers[] = {step_shards_backward, step_on_threads};
    for (HsimEnvTask task = HSIM_TASK_TIME_TRIAL; task <= HSIM_TASK_RACE; task++) {
        for (size_t i = 0; i < COUNT_OF(steppers); i++) {
            const HsimEnvDef def = varied_env_def(task, AGENTS);
            EnvFixture other = open_env(&def);
            assert_true(other.info.max_shards >= THREADS);
            assert_true(compare_runs(&def, &other, steppers[i]) > 3 * AGENTS);
            close_env(&other);
        }
    }
}

static void every_vector_unit_gives_the_same_bits(void **state)
{
    (void)state;
    for (HsimSimd simd = HSIM_SIMD_SCALAR; simd < HSIM_SIMD_COUNT; simd++) {
        const HsimEnvDef def = varied_env_def(HSIM_TASK_TIME_TRIAL, 5);
        HsimEnvDef narrow = def;
        narrow.simd = simd;
        if (!hsim_simd_available(simd))
            continue;
        EnvFixture other = open_env(&narrow);
        compare_runs(&def, &other, step_plainly);
        close_env(&other);
    }
}

static void seeding_gives_the_env_that_the_seed_would_make(void **state)
{
    (void)state;
    const HsimEnvDef def = varied_env_def(HSIM_TASK_TIME_TRIAL, AGENTS);
    HsimEnvDef other_def = def;
    other_def.seed++;
    EnvFixture wanted = open_env(&def), other = open_env(&other_def);
    assert_int_not_equal(hsim_env_hash(wanted.env), hsim_env_hash(other.env));
    ride_to_end(&other, 0);

    assert_ok(hsim_env_seed(other.env, def.seed));
    assert_ok(hsim_env_reset(other.env, NULL, &other.arrays, NULL));

    compare_runs(&def, &other, step_plainly);
    close_env(&wanted);
    close_env(&other);
}

/* Agent 3 shares its worlds with four others in one env, and with three in the other. Those ride
 * quite differently, and are reset at other times. */
static void an_agent_is_not_affected_by_those_that_share_its_world(void **state)
{
    (void)state;
    enum {
        AGENT = 3
    };
    for (int draw_sea = 0; draw_sea < 2; draw_sea++) {
        HsimEnvDef def = varied_env_def(HSIM_TASK_TIME_TRIAL, AGENTS);
        def.draw_sea = draw_sea;
        def.laps = 0;
        EnvFixture first = open_env(&def);
        def.agent_count = AGENT + 1;
        EnvFixture second = open_env(&def);
        uint32_t finishes = 0;
        for (uint32_t step = 0; step < 4 * STEPS; step++) {
            teach_with_noise(&first, step);
            teach_with_noise(&second, step);
            for (uint32_t agent = 0; agent < AGENT; agent++)
                action_of(&second, agent)[HSIM_ACTION_STEER] = (float)agent - 1;
            step_env(&first);
            step_env(&second);
            if (step % 17 == 0)
                assert_ok(hsim_env_reset(second.env, (bool[AGENT + 1]){step % 2, true},
                                         &second.arrays, NULL));
            assert_same_rows(&first, &second, AGENT);
            finishes += first.arrays.terminated[AGENT];
        }
        assert_true(finishes > 0);
        close_env(&first);
        close_env(&second);
    }
}

static void same_starts_give_a_group_equal_episodes_after_any_reset(void **state)
{
    (void)state;
    for (HsimEnvTask task = HSIM_TASK_TIME_TRIAL; task <= HSIM_TASK_RACE; task++) {
        /* A group of time trials that is too large for one world. */
        const uint32_t group = task == HSIM_TASK_RACE ? 4 : 66, twin = group - 2;
        HsimEnvDef def = varied_env_def(task, group + 2);
        def.group_size = group;
        def.same_starts = true;
        EnvFixture fixture = open_env(&def);
        bool mask[68] = {true, true};
        assert_ok(hsim_env_reset(fixture.env, mask, &fixture.arrays, NULL));
        assert_ok(hsim_env_reset(fixture.env, NULL, &fixture.arrays, NULL));
        for (uint32_t agent = 0; agent < def.agent_count; agent++)
            action_of(&fixture, agent)[HSIM_ACTION_THROTTLE] = 1;
        for (int step = 0; step < 20; step++)
            step_env(&fixture);

        const size_t size = fixture.info.observation_size * sizeof(float);
        assert_memory_equal(observation_of(&fixture, 0), observation_of(&fixture, twin), size);
        assert_memory_not_equal(observation_of(&fixture, 0), observation_of(&fixture, group), size);
        close_env(&fixture);
    }
}

static void nothing_is_allocated_after_creation(void **state)
{
    (void)state;
    for (HsimEnvTask task = HSIM_TASK_TIME_TRIAL; task <= HSIM_TASK_RACE; task++) {
        CountingAllocator counter = {.fill = 0xA5};
        const HsimEnvDef def = varied_env_def(task, AGENTS);
        HsimEnvDef counted = def;
        counted.allocator = counting_allocator(&counter);
        counted.keep_actions = true;
        EnvFixture fixture = open_env(&counted);
        const size_t allocations = counter.allocations;
        compare_runs(&def, &fixture, step_plainly);
        assert_ok(hsim_env_seed(fixture.env, 1));
        assert_ok(hsim_env_reset(fixture.env, NULL, &fixture.arrays, NULL));
        assert_int_equal(counter.allocations, allocations);
        close_env(&fixture);
        assert_int_equal(counter.live, 0);
    }
}

static void a_reseeded_world_equals_one_made_with_that_seed(void **state)
{
    (void)state;
    HsimWorldDef def = hsim_world_def();
    def.track = env_def_on(ENV_TRACK_LOOP).tracks[0];
    HsimWorld *reseeded = make_world(&def);
    def.seed = UINT64_MAX - 5;
    HsimWorld *made = make_world(&def);
    start_mixed_race(reseeded, 1);
    assert_ok(hsim_world_step(reseeded, 50));

    assert_ok(hsim_world_reset(reseeded));
    assert_int_not_equal(hsim_world_hash(reseeded), hsim_world_hash(made));
    assert_ok(hsim_world_set_seed(reseeded, def.seed));

    HsimWorld *worlds[] = {reseeded, made};
    for (size_t i = 0; i < COUNT_OF(worlds); i++) {
        start_mixed_race(worlds[i], 1);
        assert_ok(hsim_world_step(worlds[i], 400));
    }
    assert_int_equal(hsim_world_hash(reseeded), hsim_world_hash(made));
    hsim_world_destroy(reseeded);
    hsim_world_destroy(made);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shards_and_threads_change_nothing),
        cmocka_unit_test(every_vector_unit_gives_the_same_bits),
        cmocka_unit_test(seeding_gives_the_env_that_the_seed_would_make),
        cmocka_unit_test(an_agent_is_not_affected_by_those_that_share_its_world),
        cmocka_unit_test(same_starts_give_a_group_equal_episodes_after_any_reset),
        cmocka_unit_test(nothing_is_allocated_after_creation),
        cmocka_unit_test(a_reseeded_world_equals_one_made_with_that_seed),
    };
    return cmocka_run_group_tests(tests, make_env_tracks, destroy_env_tracks);
}
