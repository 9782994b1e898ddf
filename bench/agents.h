/* The work of a learning environment. A scene's env is made when it is first used. */
#ifndef HSIM_BENCH_AGENTS_H
#define HSIM_BENCH_AGENTS_H

#include "scene.h"

#ifdef HSIM_MAX_AGENTS

/* By the agent step: 4 ticks, an observation, a reward and any reset. */
Work step_agents, step_agents_on_two_threads;
/* By the agent. */
Work reset_agents, suggest_actions, save_agents, restore_agents, hash_agents, create_agents;
/* By the step of an episode. */
Work record_episode;

void agents_destroy(BenchAgents *agents);

#endif

#endif
