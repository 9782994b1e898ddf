/* An episode's beginning, its steps and their rewards, and its end. */
#include "env/env.h"

static EpisodeKey next_key(const HsimEnv *env, const Partition *partition, const Agent *agent)
{
    EpisodeKey key = {
        .reset = env->resets, .period = agent->next_serial, .serial = agent->next_serial};
    if (env->shares_worlds) {
        key.period = partition->steps / env->def.step_limit;
        key.first_step = (uint32_t)(partition->steps % env->def.step_limit);
    }
    return key;
}

PartitionWorld *hsim_episode_home(const HsimEnv *env, Partition *partition, const EpisodeKey *key)
{
    return &partition->worlds[env->shares_worlds ? key->period % WORLDS_PER_PARTITION : 0];
}

void hsim_episode_make_world(const HsimEnv *env, PartitionWorld *home, uint32_t agent,
                             const EpisodeKey *key)
{
    HsimWorldDef def = hsim_env_world_def(env);
    def.allocator = hsim_region_restart(&home->region);
    home->world = hsim_env_draw_world(env, agent, key, def, NULL);
    ASSERT(home->world); /* The region was measured for every track. */
    /* A host may read the def to make a world of its own, which must not draw on the region. */
    home->world->def.allocator = env->def.allocator;
}

void hsim_episode_begin(const HsimEnv *env, Partition *partition, uint32_t index)
{
    const uint32_t first = partition->first + index;
    const EpisodeKey key = next_key(env, partition, &partition->agents[index]);
    PartitionWorld *home = hsim_episode_home(env, partition, &key);
    if (!home->world)
        hsim_episode_make_world(env, home, first, &key);
    HsimWorld *world = home->world;
    ASSERT(hsim_world_tick(world) == (uint64_t)key.first_step * env->def.ticks_per_step);

    HsimBikeId bikes[HSIM_MAX_BIKES];
    hsim_env_draw_race(env, first, &key, world, index, bikes);
    for (uint32_t i = 0; i < env->def.agents_per_race; i++) {
        Agent *agent = &partition->agents[index + i];
        agent->phase = AGENT_RIDING;
        agent->world = world;
        agent->bike = bikes[i];
        agent->distance = hsim_racer_distance(&world->race, slot_of(bikes[i]));
        agent->missed_gate = false;
        agent->episode = (HsimEpisode){.start = agent->distance,
                                       .track = hsim_env_draw_track(env, first, &key),
                                       .number = agent->next_number++};
        agent->next_serial++;
        agent->log = (EpisodeLog){.key = key, .intents = agent->log.intents};
    }
}

static void reward_contacts(const HsimEnv *env, Partition *partition, const HsimWorld *world)
{
    const HsimRewardWeights *weights = &env->def.rewards;
    const EventLog *events = &world->events;
    for (const HsimEvent *event = events->items; event < events->items + events->count; event++) {
        const bool with_ground = event->kind == HSIM_EVENT_GROUND_CONTACT;
        if (!with_ground && event->kind != HSIM_EVENT_BIKE_CONTACT)
            continue;
        const float weight = with_ground ? weights->ground_contact : weights->bike_contact;
        for (Agent *agent = partition->agents; agent < partition->agents + partition->count;
             agent++)
            if (agent->phase == AGENT_RIDING && agent->world == world &&
                (agent->bike == event->bike || agent->bike == event->other))
                agent->reward += (double)weight * event->value;
    }
}

static void run_ticks(const HsimEnv *env, Partition *partition, HsimWorld *world)
{
    if (!env_counts_contacts(env)) {
        hsim_world_step(world, env->def.ticks_per_step);
        return;
    }
    /* The list of events has room for one tick's. */
    for (uint32_t tick = 0; tick < env->def.ticks_per_step; tick++) {
        hsim_world_step(world, 1);
        reward_contacts(env, partition, world);
    }
}

static uint32_t place_of(const HsimEnv *env, const Agent *agent)
{
    return env_race_size(env) > 1
               ? hsim_racer_progress(&agent->world->race, slot_of(agent->bike)).place
               : 1;
}

/* Brings the episode up to `distance` and `time`, and rewards what has changed. */
static void reward_ride(const HsimEnv *env, Agent *agent, double distance, double time)
{
    const HsimRewardWeights *weights = &env->def.rewards;
    const Racer *racer = racer_in(agent->world, agent->bike);
    HsimEpisode *episode = &agent->episode;
    agent->reward += (double)weights->progress * (distance - agent->distance) +
                     (double)weights->time * (time - episode->time) +
                     (double)weights->rescue * (racer->rescues - episode->rescues) +
                     (double)weights->missed_gate * (racer->missed_gate && !agent->missed_gate);
    agent->distance = distance;
    agent->missed_gate = racer->missed_gate != 0;
    episode->distance = distance - episode->start;
    episode->time = time;
    episode->rescues = racer->rescues;
}

void hsim_episode_hand_over(const HsimEnv *env, HsimWorld *world, HsimBikeId bike)
{
    if (env->def.task == HSIM_TASK_RACE && !env_is_auto_played(env))
        hsim_bike_auto_play(world, bike, env->def.rival_level);
}

static void reward_finish(const HsimEnv *env, Agent *agent)
{
    HsimWorld *world = agent->world;
    /* A finisher may still be owed a short cut, which it is paid here. */
    const double finish_m = world->state.race->laps * (double)world->def.track->info.lap_length;
    reward_ride(env, agent, finish_m,
                hsim_racer_progress(&world->race, slot_of(agent->bike)).finish_time);

    const uint32_t others = env_race_size(env) - 1;
    agent->episode.finished = 1;
    agent->episode.place = place_of(env, agent);
    agent->reward += (double)env->def.rewards.finish;
    if (others > 0)
        agent->reward +=
            (double)env->def.rewards.place * (others + 1 - agent->episode.place) / others;
    agent->phase = AGENT_WAITING;
    hsim_episode_hand_over(env, world, agent->bike);
}

static void score(const HsimEnv *env, Agent *agent, double step_s)
{
    agent->episode.steps++;
    if (agent->phase != AGENT_RIDING)
        return;
    agent->log.steps++;
    if (racer_in(agent->world, agent->bike)->entry == ENTRY_FINISHED)
        reward_finish(env, agent);
    else
        reward_ride(env, agent, hsim_racer_distance(&agent->world->race, slot_of(agent->bike)),
                    agent->episode.steps * step_s);
    agent->episode.total_reward += (double)(float)agent->reward;
}

void hsim_episodes_advance(const HsimEnv *env, Partition *partition)
{
    Agent *const end = partition->agents + partition->count;
    for (Agent *agent = partition->agents; agent < end; agent++)
        agent->reward = 0.0;
    for (size_t i = 0; i < WORLDS_PER_PARTITION; i++)
        if (partition->worlds[i].world)
            run_ticks(env, partition, partition->worlds[i].world);
    partition->steps++;
    const double step_s = (double)env->def.ticks_per_step / env->def.tick_rate;
    for (Agent *agent = partition->agents; agent < end; agent++)
        if (agent->phase != AGENT_IDLE)
            score(env, agent, step_s);
}

bool hsim_episode_is_over(const HsimEnv *env, const Partition *partition, uint32_t index)
{
    const Agent *agents = &partition->agents[index];
    if (agents[0].episode.steps == env->def.step_limit)
        return true;
    for (uint32_t i = 0; i < env->def.agents_per_race; i++)
        if (agents[i].phase != AGENT_WAITING)
            return false;
    return true;
}

static void keep_as_last(const HsimEnv *env, Agent *agent)
{
    if (!agent->episode.finished)
        agent->episode.place = place_of(env, agent);
    const EpisodeLog spare = agent->last_log;
    agent->last_log = agent->log;
    agent->log = (EpisodeLog){.intents = spare.intents};
}

void hsim_episode_end(const HsimEnv *env, Partition *partition, uint32_t index, bool abandon)
{
    Agent *agents = &partition->agents[index];
    if (agents[0].phase == AGENT_IDLE)
        return;
    PartitionWorld *home = hsim_episode_home(env, partition, &agents[0].log.key);
    for (uint32_t i = 0; i < env->def.agents_per_race && !abandon; i++)
        keep_as_last(env, &agents[i]);
    if (home->world->pool.live.count > env_race_size(env))
        hsim_bike_remove(home->world, agents[0].bike);
    else
        home->world = NULL;
    for (uint32_t i = 0; i < env->def.agents_per_race; i++) {
        agents[i].phase = AGENT_IDLE;
        agents[i].world = NULL;
        agents[i].bike = 0;
    }
}
