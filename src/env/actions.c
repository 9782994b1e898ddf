/* Actions, and the intents that they stand for. */
#include <inttypes.h>

#include "ai/kernels.h"
#include "base/error.h"
#include "base/float_mode.h"
#include "env/env.h"
#include "env/kernels.h"

HsimStatus hsim_env_check_actions(const HsimEnv *env, const float *actions, HsimError *error)
{
    const uint32_t width = env->info.action_size;
    if (env_is_auto_played(env))
        return HSIM_OK;
    if (!actions)
        return fail_on_null(error, "arrays.actions");
    if (row_kernels(env->def.simd)->all_finite(actions, (size_t)env->def.agent_count * width))
        return HSIM_OK;
    uint32_t at = 0;
    while (is_finite(actions[at]))
        at++;
    return hsim_fail(error, HSIM_ERROR_NOT_FINITE,
                     "actions[%" PRIu32 "][%" PRIu32 "]: wanted a finite number, found %g",
                     at / width, at % width, (double)actions[at]);
}

static HsimControlIntent intent_of(const float *action, uint32_t width)
{
    const bool trick = width > HSIM_ACTION_TRICK && action[HSIM_ACTION_TRICK] > 0.0f;
    return (HsimControlIntent){.throttle = action[HSIM_ACTION_THROTTLE],
                               .steer = action[HSIM_ACTION_STEER],
                               .pitch = action[HSIM_ACTION_PITCH],
                               .brake = action[HSIM_ACTION_BRAKE],
                               .boost = action[HSIM_ACTION_BOOST] > 0.0f,
                               .drift = action[HSIM_ACTION_DRIFT] > 0.0f,
                               .host_buttons = trick ? HSIM_BUTTON_TRICK : 0};
}

void hsim_env_apply_actions(const HsimEnv *env, Partition *partition, const float *actions)
{
    const uint32_t width = env->info.action_size;
    for (uint32_t i = 0; i < partition->count && !env_is_auto_played(env); i++) {
        Agent *agent = &partition->agents[i];
        if (agent->phase != AGENT_RIDING)
            continue;
        const HsimControlIntent intent =
            intent_of(actions + (size_t)(partition->first + i) * width, width);
        const HsimPackedIntent packed = hsim_intent_encode(&intent);
        /* Nothing records these worlds, so the intent needs no command. */
        agent->world->state.bikes[slot_of(agent->bike)].intent = hsim_intent_decode(&packed);
        if (agent->log.intents)
            agent->log.intents[agent->log.steps] = packed;
    }
}

static float button_value(const Intent *intent, Button button)
{
    return intent->buttons & button ? 1.0f : -1.0f;
}

static void write_action(const Intent *intent, float *action, size_t width)
{
    const float columns[] = {
        [HSIM_ACTION_THROTTLE] = intent->throttle,
        [HSIM_ACTION_STEER] = intent->steer,
        [HSIM_ACTION_PITCH] = intent->pitch,
        [HSIM_ACTION_BRAKE] = intent->brake,
        [HSIM_ACTION_BOOST] = button_value(intent, BUTTON_BOOST),
        [HSIM_ACTION_DRIFT] = button_value(intent, BUTTON_DRIFT),
        [HSIM_ACTION_TRICK] = button_value(intent, BUTTON_TRICK),
    };
    memcpy(action, columns, width * sizeof *action);
}

static void suggest(const HsimEnv *env, const Partition *partition, HsimAiLevel level,
                    float *actions)
{
    const size_t width = env->info.action_size;
    BatchCursor cursor = {.partition = partition, .end = partition->count};
    for (AgentBatch batch; next_batch(&cursor, &batch);) {
        DriverBatch drivers = {.count = batch.count};
        HsimAiLevel levels[MAX_LANES];
        for (uint32_t i = 0; i < batch.count; i++) {
            drivers.slots[i] = slot_of(batch.bikes[i]);
            levels[i] = level;
        }
        Intent intents[MAX_LANES];
        driver_kernels(simd_for_count(env->def.simd, batch.count))
            ->drive(&batch.world->race, batch.world->state.drivers, &drivers, levels, intents);
        for (uint32_t i = 0; i < batch.count; i++)
            write_action(&intents[i], actions + batch.agents[i] * width, width);
    }
    for (uint32_t i = 0; i < partition->count; i++)
        if (partition->agents[i].phase != AGENT_RIDING)
            memset(actions + (partition->first + i) * width, 0, width * sizeof *actions);
}

HsimStatus hsim_env_suggest_actions(const HsimEnv *env, HsimAiLevel level, float *actions,
                                    HsimError *error)
{
    HsimStatus status = hsim_env_check_ready(env, true, error);
    if (status == HSIM_OK)
        status = hsim_check_range(error, "level", (uint32_t)level, 0, HSIM_AI_LEVEL_COUNT - 1);
    if (status != HSIM_OK)
        return status;
    if (!actions)
        return fail_on_null(error, "actions");
    const FloatMode host = float_mode_enter();
    for (uint32_t i = 0; i < env->info.max_shards; i++)
        suggest(env, env_partition(env, i), level, actions);
    float_mode_leave(host);
    return HSIM_OK;
}
