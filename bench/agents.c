/* Agents start all over the course and ride as the AI would. Its actions are worked out once and
 * then played back, so that no policy is timed. */
#include "agents.h"

#ifdef HSIM_MAX_AGENTS

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdlib.h>

/* Ten seconds, in which about a third of the agents finish and start again. */
#define STEPS 150

struct BenchAgents {
    HsimEnv *env;
    size_t count, action_floats;
    float *actions; /* Of every step. */
    HsimEnvArrays arrays;
    uint64_t hash; /* After the last step. */
    void *save;
    size_t save_size;
    BenchAgents *ended;      /* The same agents, each with an episode that can be recorded. */
    atomic_uint begun, done; /* The steps that the second thread may take, and has taken. */
};

static HsimEnvDef def_of(const BenchScene *scene)
{
    const AgentSetup *setup = &scene->setup.agents;
    HsimEnvDef def = hsim_env_def();
    def.tracks = (const HsimTrack *const *)&scene->track;
    def.track_count = 1;
    def.simd = scene->def.simd;
    def.agent_count = setup->count;
    def.random_starts.share = 1;
    def.group_size = setup->group_size;
    if (setup->per_race > 0) {
        def.task = HSIM_TASK_RACE;
        def.agents_per_race = setup->per_race;
    }
    if (setup->first_groups) {
        def.observation_groups = HSIM_OBSERVE_CONDITION - 1;
    }
    return def;
}

static void restart(BenchAgents *agents)
{
    MUST(hsim_env_seed(agents->env, 1));
    MUST(hsim_env_reset(agents->env, NULL, &agents->arrays, NULL));
}

static float *choose_actions(BenchAgents *agents, size_t step)
{
    float *actions = agents->actions + step * agents->action_floats;
    agents->arrays.actions = actions;
    return actions;
}

static BenchAgents *make_agents(const HsimEnvDef *def)
{
    BenchAgents *agents = allocate(1, sizeof *agents);
    agents->env = NOT_NULL(hsim_env_create(def, NULL));
    const HsimEnvInfo *info = hsim_env_info(agents->env);
    const size_t count = agents->count = info->agent_count;
    agents->action_floats = count * info->action_size;
    agents->actions = allocate(STEPS * agents->action_floats, sizeof(float));
    agents->arrays = (HsimEnvArrays){
        .observations = allocate(count * info->observation_size, sizeof(float)),
        .rewards = allocate(count, sizeof(float)),
        .terminated = allocate(count, sizeof(bool)),
        .truncated = allocate(count, sizeof(bool)),
        .final_observations = allocate(count * info->observation_size, sizeof(float))};
    restart(agents);
    for (size_t step = 0; step < STEPS; step++) {
        MUST(hsim_env_suggest_actions(agents->env, HSIM_AI_STANDARD, choose_actions(agents, step),
                                      NULL));
        MUST(hsim_env_step(agents->env, &agents->arrays, NULL));
    }
    agents->hash = hsim_env_hash(agents->env);
    return agents;
}

static BenchAgents *agents_of(BenchScene *scene)
{
    if (!scene->agents) {
        const HsimEnvDef def = def_of(scene);
        scene->agents = make_agents(&def);
    }
    return scene->agents;
}

void agents_destroy(BenchAgents *agents)
{
    if (!agents) {
        return;
    }
    agents_destroy(agents->ended);
    const HsimEnvArrays *arrays = &agents->arrays;
    void *const owned[] = {agents->actions,   agents->save,      arrays->observations,
                           arrays->rewards,   arrays->truncated, arrays->final_observations,
                           arrays->terminated};
    for (size_t i = 0; i < COUNT_OF(owned); i++) {
        free(owned[i]);
    }
    hsim_env_destroy(agents->env);
    free(agents);
}

static size_t checked_steps(const BenchAgents *agents)
{
    if (hsim_env_hash(agents->env) != agents->hash) {
        fail("stepping agents", "the same actions gave other episodes");
    }
    return STEPS * agents->count;
}

size_t step_agents(BenchScene *scene)
{
    BenchAgents *agents = agents_of(scene);
    restart(agents);
    for (size_t step = 0; step < STEPS; step++) {
        choose_actions(agents, step);
        MUST(hsim_env_step(agents->env, &agents->arrays, NULL));
    }
    return checked_steps(agents);
}

/* A step is too short for a thread to sleep between two. */
static void wait_for(atomic_uint *counter, unsigned steps)
{
    while (atomic_load(counter) < steps) {
        sched_yield();
    }
}

static void *step_second_shards(void *shared)
{
    BenchAgents *agents = shared;
    for (unsigned steps = 1; steps <= STEPS; steps++) {
        wait_for(&agents->begun, steps);
        MUST(hsim_env_step_shard(agents->env, 1, 2));
        atomic_store(&agents->done, steps);
    }
    return NULL;
}

size_t step_agents_on_two_threads(BenchScene *scene)
{
    BenchAgents *agents = agents_of(scene);
    atomic_store(&agents->begun, 0);
    atomic_store(&agents->done, 0);
    pthread_t other;
    if (pthread_create(&other, NULL, step_second_shards, agents) != 0) {
        fail("pthread_create", "could not start a thread");
    }
    restart(agents);
    for (unsigned step = 0; step < STEPS; step++) {
        choose_actions(agents, step);
        MUST(hsim_env_begin_step(agents->env, &agents->arrays, NULL));
        atomic_store(&agents->begun, step + 1);
        MUST(hsim_env_step_shard(agents->env, 0, 2));
        wait_for(&agents->done, step + 1);
    }
    pthread_join(other, NULL);
    return checked_steps(agents);
}

size_t reset_agents(BenchScene *scene)
{
    BenchAgents *agents = agents_of(scene);
    MUST(hsim_env_reset(agents->env, NULL, &agents->arrays, NULL));
    return agents->count;
}

size_t suggest_actions(BenchScene *scene)
{
    const BenchAgents *agents = agents_of(scene);
    /* Any array with room will do, and a step writes over this one. */
    MUST(hsim_env_suggest_actions(agents->env, HSIM_AI_HARD, agents->arrays.observations, NULL));
    return agents->count;
}

size_t save_agents(BenchScene *scene)
{
    BenchAgents *agents = agents_of(scene);
    const size_t size = hsim_env_save_size(agents->env);
    if (size != agents->save_size) {
        free(agents->save);
        agents->save = allocate(size, 1);
        agents->save_size = size;
    }
    MUST(hsim_env_save(agents->env, agents->save, size, NULL));
    return agents->count;
}

size_t restore_agents(BenchScene *scene)
{
    BenchAgents *agents = agents_of(scene);
    if (!agents->save) {
        save_agents(scene);
    }
    MUST(hsim_env_restore(agents->env, agents->save, agents->save_size, NULL));
    return agents->count;
}

size_t hash_agents(BenchScene *scene)
{
    const BenchAgents *agents = agents_of(scene);
    hsim_env_hash(agents->env);
    return agents->count;
}

size_t create_agents(BenchScene *scene)
{
    const HsimEnvDef def = def_of(scene);
    hsim_env_destroy(NOT_NULL(hsim_env_create(&def, NULL)));
    return def.agent_count;
}

size_t record_episode(BenchScene *scene)
{
    BenchAgents *agents = agents_of(scene);
    if (!agents->ended) {
        HsimEnvDef def = def_of(scene);
        def.random_starts.share = 0;
        def.step_limit = STEPS;
        def.keep_actions = true;
        agents->ended = make_agents(&def);
    }
    hsim_recorder_destroy(NOT_NULL(hsim_env_record(agents->ended->env, 0, NULL, NULL, NULL)));
    return STEPS;
}

#endif
