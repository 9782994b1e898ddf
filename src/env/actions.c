/* Actions, and the intents that they stand for. */
#include <inttypes.h>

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
        HsimPackedIntent packed = {0};
        hsim_intent_pack(&intent, &packed);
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

static void suggest(const Agent *agent, HsimAiLevel level, float *action, uint32_t width)
{
    if (agent->phase != AGENT_RIDING) {
        memset(action, 0, width * sizeof *action);
        return;
    }
    const HsimWorld *world = agent->world;
    const Intent intent =
        hsim_ai_suggest(&world->race, world->state.drivers, slot_of(agent->bike), level);
    const float columns[] = {
        [HSIM_ACTION_THROTTLE] = intent.throttle,
        [HSIM_ACTION_STEER] = intent.steer,
        [HSIM_ACTION_PITCH] = intent.pitch,
        [HSIM_ACTION_BRAKE] = intent.brake,
        [HSIM_ACTION_BOOST] = button_value(&intent, BUTTON_BOOST),
        [HSIM_ACTION_DRIFT] = button_value(&intent, BUTTON_DRIFT),
        [HSIM_ACTION_TRICK] = button_value(&intent, BUTTON_TRICK),
    };
    memcpy(action, columns, width * sizeof *action);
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
    const uint32_t width = env->info.action_size;
    for (uint32_t p = 0; p < env->info.max_shards; p++) {
        const Partition *partition = env_partition(env, p);
        for (uint32_t i = 0; i < partition->count; i++, actions += width)
            suggest(&partition->agents[i], level, actions, width);
    }
    float_mode_leave(host);
    return HSIM_OK;
}
