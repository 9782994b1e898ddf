/* Recording an episode by riding it again from its key and its intents. */
#include <inttypes.h>

#include "base/error.h"
#include "base/float_mode.h"
#include "env/env.h"

typedef enum RecordedEpisode {
    EPISODE_LAST,
    EPISODE_CURRENT
} RecordedEpisode;

static const EpisodeLog *log_of(const Agent *agent, RecordedEpisode which)
{
    return which == EPISODE_LAST ? &agent->last_log : &agent->log;
}

static HsimStatus check_agent(const HsimEnv *env, uint32_t agent, RecordedEpisode which,
                              HsimError *error)
{
    HsimStatus status = hsim_env_check_ready(env, false, error);
    if (status == HSIM_OK)
        status = hsim_check_range(error, "agent", agent, 0, env->def.agent_count - 1);
    if (status != HSIM_OK)
        return status;
    if (!env->def.keep_actions)
        return hsim_fail(error, HSIM_ERROR_BAD_ARGUMENT,
                         "env: wanted one whose def has keep_actions, found one without");
    const Partition *partition = hsim_env_partition_of(env, agent);
    const Agent *found = &partition->agents[agent - partition->first];
    if (which == EPISODE_LAST && found->last_log.steps == 0)
        return hsim_fail(
            error, HSIM_ERROR_BAD_ARGUMENT,
            "agent: wanted one that has ended an episode, found %" PRIu32 ", which has not", agent);
    if (which == EPISODE_CURRENT && found->phase == AGENT_IDLE)
        return hsim_fail(error, HSIM_ERROR_BAD_ARGUMENT,
                         "agent: wanted one in an episode, found %" PRIu32 ", which is between two",
                         agent);
    return HSIM_OK;
}

/* Issues an agent's command for a step, and returns whether it was still riding then. */
static bool drive_again(const HsimEnv *env, const EpisodeLog *log, uint32_t step, HsimWorld *world,
                        HsimBikeId bike)
{
    if (step == log->steps && racer_in(world, bike)->entry == ENTRY_FINISHED)
        hsim_episode_hand_over(env, world, bike);
    if (step < log->steps && !env_is_auto_played(env)) {
        const HsimCommand command = {HSIM_COMMAND_SET_INTENT, bike, {.intent = log->intents[step]}};
        hsim_world_apply(world, &command, NULL);
    }
    return step < log->steps;
}

static void ride_again(const HsimEnv *env, const Agent *agents, RecordedEpisode which,
                       HsimWorld *world, const HsimBikeId *bikes)
{
    for (uint32_t step = 0;; step++) {
        bool riding = false;
        for (uint32_t i = 0; i < env->def.agents_per_race; i++)
            riding |= drive_again(env, log_of(&agents[i], which), step, world, bikes[i]);
        if (!riding)
            return;
        hsim_world_step(world, env->def.ticks_per_step);
    }
}

static HsimRecorder *record(const HsimEnv *env, uint32_t agent, RecordedEpisode which,
                            const HsimRecorderDef *def, HsimBikeId *bike, HsimError *error)
{
    const uint32_t first = agent - agent % env->def.agents_per_race;
    const Partition *partition = hsim_env_partition_of(env, first);
    const Agent *agents = &partition->agents[first - partition->first];
    const EpisodeKey *key = &log_of(&agents[0], which)->key;
    /* Only the AI's choice of lane depends on a bike's slot. */
    const uint32_t first_slot = env_is_auto_played(env) ? first - partition->first : 0;

    HsimWorldDef world_def = hsim_env_world_def(env);
    world_def.max_bikes = first_slot + env_race_size(env);
    world_def.allocator = env->def.allocator;
    HsimWorld *world = hsim_env_draw_world(env, first, key, world_def, error);
    if (!world)
        return NULL;
    HsimBikeId bikes[HSIM_MAX_BIKES];
    hsim_env_draw_race(env, first, key, world, first_slot, bikes);
    HsimRecorder *recorder = hsim_recorder_create(world, def, error);
    if (recorder)
        ride_again(env, agents, which, world, bikes);
    hsim_world_destroy(world);
    if (!recorder || hsim_recorder_status(recorder, error) != HSIM_OK) {
        hsim_recorder_destroy(recorder);
        return NULL;
    }
    if (bike)
        *bike = bikes[agent - first];
    return recorder;
}

static HsimRecorder *check_and_record(const HsimEnv *env, uint32_t agent, RecordedEpisode which,
                                      const HsimRecorderDef *def, HsimBikeId *bike,
                                      HsimError *error)
{
    const FloatMode host = float_mode_enter();
    HsimRecorder *recorder = check_agent(env, agent, which, error) == HSIM_OK
                                 ? record(env, agent, which, def, bike, error)
                                 : NULL;
    float_mode_leave(host);
    return recorder;
}

HsimRecorder *hsim_env_record(const HsimEnv *env, uint32_t agent, const HsimRecorderDef *def,
                              HsimBikeId *bike, HsimError *error)
{
    return check_and_record(env, agent, EPISODE_LAST, def, bike, error);
}

HsimRecorder *hsim_env_record_current(const HsimEnv *env, uint32_t agent,
                                      const HsimRecorderDef *def, HsimBikeId *bike,
                                      HsimError *error)
{
    return check_and_record(env, agent, EPISODE_CURRENT, def, bike, error);
}
