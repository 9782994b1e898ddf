/* A learning environment that draws all that it can, as time trials and as races. */
#include <stdlib.h>

#include "scene.h"

#define AGENTS 6
#define STEPS 160

static HsimEnv *make_env(GoldenRun *run, const HsimTrack *track, HsimEnvTask task)
{
    HsimEnvDef def = hsim_env_def();
    def.tracks = &track;
    def.track_count = 1;
    def.seed = UINT64_MAX - 2;
    def.task = task;
    def.agent_count = AGENTS;
    def.agents_per_race = task == HSIM_TASK_RACE ? 3 : 1;
    def.rivals = task == HSIM_TASK_RACE ? 1 : 0;
    def.group_size = 3;
    def.random_starts.share = 0.875f;
    def.draw_sea = def.draw_stats = def.keep_actions = true;
    def.max_sea.beaufort = 6.5f;
    def.max_stats.top_speed = 61.5f;
    def.step_limit = 50;
    def.rewards.ground_contact = def.rewards.bike_contact = -0.25f;
    def.simd = run->simd;
    HsimEnv *env = hsim_env_create(&def, &run->error);
    NEED(run, env);
    return env;
}

static void fold_save(GoldenRun *run, HsimEnv *env)
{
    const size_t size = hsim_env_save_size(env);
    void *save = malloc(size);
    NEED_OK(run, hsim_env_save(env, save, size, &run->error));
    fold(run, save, size);
    NEED_OK(run, hsim_env_restore(env, save, size, &run->error));
    free(save);
}

/* Returns how many episodes ended at the finish. */
static uint32_t ride(GoldenRun *run, HsimEnv *env)
{
    static float actions[AGENTS][HSIM_ACTION_TRICK], observations[AGENTS][HSIM_OBSERVATION_FLOATS];
    float rewards[AGENTS];
    bool terminated[AGENTS], truncated[AGENTS];
    const HsimEnvArrays arrays = {.actions = (float *)actions,
                                  .observations = (float *)observations,
                                  .rewards = rewards,
                                  .terminated = terminated,
                                  .truncated = truncated};
    NEED_OK(run, hsim_env_reset(env, NULL, &arrays, &run->error));
    uint32_t finishes = 0;
    for (uint32_t step = 0; step < STEPS; step++) {
        NEED_OK(run, hsim_env_suggest_actions(env, HSIM_AI_HARD, (float *)actions, &run->error));
        actions[step % AGENTS][HSIM_ACTION_STEER] = exact_draw(3, step, 2);
        NEED_OK(run, hsim_env_step(env, &arrays, &run->error));
        fold(run, observations, sizeof observations);
        fold(run, rewards, sizeof rewards);
        for (size_t i = 0; i < AGENTS; i++)
            finishes += terminated[i];
        if (step == STEPS / 2)
            fold_save(run, env);
    }
    return finishes;
}

void play_agents(GoldenRun *run)
{
    HsimTrack *track = load_weather(run);
    for (HsimEnvTask task = HSIM_TASK_TIME_TRIAL; task <= HSIM_TASK_RACE; task++) {
        HsimEnv *env = make_env(run, track, task);
        run->facts[task] = ride(run, env);
        const uint64_t hash = hsim_env_hash(env);
        fold(run, &hash, sizeof hash);
        hsim_env_destroy(env);
    }
    hsim_track_destroy(track);
}
