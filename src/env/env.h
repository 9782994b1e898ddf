/* An env's agents are divided into partitions, which share nothing that changes. A shard is a run
 * of partitions.
 *
 * A partition holds one race, in a world that is made anew for each episode. A time trial counts as
 * a race of one agent. The exception is a group of time trials, whose bikes cannot affect each
 * other and so share worlds. Its time is cut into periods of step_limit steps, each with a world of
 * its own, and an episode is ridden in the world of the period in which it began. No episode
 * outlasts the period after that, so two worlds are enough:
 *
 *     period    |      0      |      1      |      2      |
 *     world 0   |--a--|----a----|           |--------a----...
 *     world 1                   |-----a-----|
 *
 * A world's clock is the time since its period began, so an episode can be ridden again without
 * the other bikes. */
#ifndef HSIM_ENV_ENV_H
#define HSIM_ENV_ENV_H

#include "env/region.h"
#include "world/world.h"

/* The most time trials in one world. More would gain nothing, and would leave fewer shards. */
#define MAX_SHARED_AGENTS 64
#define WORLDS_PER_PARTITION 2

/* With the def and the agent's index, this decides all that an episode draws. */
typedef struct EpisodeKey {
    uint64_t reset;      /* How many resets of every agent there have been. */
    uint64_t period;     /* Since the last of them. Unless worlds are shared, it is `serial`. */
    uint64_t serial;     /* How many episodes the agent has begun since then. */
    uint32_t first_step; /* Of its period. */
} EpisodeKey;

typedef enum AgentPhase {
    AGENT_IDLE, /* It is between episodes, and has no bike. */
    AGENT_RIDING,
    AGENT_WAITING /* It has finished, and its episode has not yet ended. */
} AgentPhase;

/* All that is needed to ride an episode again. */
typedef struct EpisodeLog {
    EpisodeKey key;
    uint32_t steps;            /* For which the agent has ridden. */
    HsimPackedIntent *intents; /* One for each of those; NULL without keep_actions. */
} EpisodeLog;

typedef struct Agent {
    AgentPhase phase;
    HsimBikeId bike;
    HsimWorld *world;
    double reward;       /* Of the step in progress. */
    double distance;     /* m along the course, when it was last scored. */
    bool missed_gate;    /* Likewise. */
    HsimEpisode episode; /* So far. While the agent is idle, it is the one that ended. */
    uint64_t next_serial;
    uint32_t next_number;
    EpisodeLog log, last_log;
} Agent;

typedef struct PartitionWorld {
    HsimWorld *world; /* NULL while it would have no bike. */
    Region region;
} PartitionWorld;

typedef struct Partition {
    uint32_t first, count; /* Its agents. */
    uint64_t steps;        /* Since every agent was reset. */
    PartitionWorld worlds[WORLDS_PER_PARTITION];
    Agent agents[];
} Partition;

/* While shards run, only the partitions change. */
struct HsimEnv {
    HsimEnvDef def; /* With its own list of tracks, and with no default left as 0. */
    HsimEnvInfo info;
    bool shares_worlds;
    uint32_t partition_size; /* The most agents in one. */
    float inverse_scales[HSIM_OBSERVATION_FLOATS];

    uint64_t resets;      /* Of every agent, since it was seeded. */
    uint64_t steps;       /* Begun since the last of them. */
    HsimEnvArrays arrays; /* Of the step in progress. */

    void *memory;
    uint8_t *partitions; /* Within that, on a cache line. */
    size_t partition_bytes;
};

static inline Partition *env_partition(const HsimEnv *env, uint32_t index)
{
    return (Partition *)(env->partitions + index * env->partition_bytes);
}

static inline bool env_is_auto_played(const HsimEnv *env)
{
    return (env->def.bike.tags & HSIM_TAG_AI) != 0;
}

static inline bool env_counts_contacts(const HsimEnv *env)
{
    return env->def.rewards.ground_contact != 0.0f || env->def.rewards.bike_contact != 0.0f;
}

static inline uint32_t env_race_size(const HsimEnv *env)
{
    return env->def.agents_per_race + env->def.rivals;
}

/* The slots of each world. */
static inline uint32_t env_world_size(const HsimEnv *env)
{
    return env->partition_size + env->def.rivals;
}

static inline const Racer *racer_in(const HsimWorld *world, HsimBikeId bike)
{
    return &world->state.racers[slot_of(bike)];
}

/* Some agents that ride in one world, to fill the lanes of a kernel. */
typedef struct AgentBatch {
    const HsimWorld *world;
    HsimBikeId bikes[MAX_LANES];
    uint32_t agents[MAX_LANES]; /* Within the env. */
    uint32_t count;
} AgentBatch;

/* Goes through a run of a partition's agents once for each world. */
typedef struct BatchCursor {
    const Partition *partition;
    uint32_t first, end; /* Within the partition. */
    uint32_t passed;     /* Of those, for this world. */
    uint32_t world;
} BatchCursor;

/* Returns false when every agent that has a bike has been in a batch. */
static inline bool next_batch(BatchCursor *cursor, AgentBatch *batch)
{
    const Partition *partition = cursor->partition;
    for (; cursor->world < WORLDS_PER_PARTITION; cursor->world++, cursor->passed = 0) {
        const HsimWorld *world = partition->worlds[cursor->world].world;
        uint32_t index = cursor->first + cursor->passed, count = 0;
        for (; world && index < cursor->end && count < MAX_LANES; index++) {
            batch->bikes[count] = partition->agents[index].bike;
            batch->agents[count] = partition->first + index;
            count += partition->agents[index].world == world;
        }
        cursor->passed = index - cursor->first;
        batch->world = world;
        batch->count = count;
        if (count > 0)
            return true;
    }
    return false;
}

/* Below, `agent` counts within the env, and `index` within a partition. The caller has switched the
 * floating-point mode. */

/* ---- def.c ---- */

HsimStatus hsim_env_check_def(const HsimEnvDef *def, HsimError *error);
/* Replaces each 0 that stands for a default. */
void hsim_env_resolve_def(HsimEnvDef *def);
/* Of all that decides the episodes but the seed. */
uint64_t hsim_env_hash_def(const HsimEnvDef *def);
uint32_t hsim_env_laps(const HsimEnvDef *def, const HsimTrack *track);

/* ---- env.c ---- */

Partition *hsim_env_partition_of(const HsimEnv *env, uint32_t agent);
/* Refuses NULL, an env in the middle of a step, and one that has not been reset if it must be. */
HsimStatus hsim_env_check_ready(const HsimEnv *env, bool must_be_reset, HsimError *error);

/* ---- draws.c ---- */

/* What every world of the env has in common. */
HsimWorldDef hsim_env_world_def(const HsimEnv *env);
uint32_t hsim_env_draw_track(const HsimEnv *env, uint32_t agent, const EpisodeKey *key);
/* Makes the world of an episode, as it is when that begins. `def` is from hsim_env_world_def(). */
HsimWorld *hsim_env_draw_world(const HsimEnv *env, uint32_t agent, const EpisodeKey *key,
                               HsimWorldDef def, HsimError *error);
/* Adds the bikes of the race whose first agent is `agent`, in the slots from `first_slot`, and
 * starts them. It writes their ids: the agents', in order, and then the rivals'. */
void hsim_env_draw_race(const HsimEnv *env, uint32_t agent, const EpisodeKey *key, HsimWorld *world,
                        uint32_t first_slot, HsimBikeId *bikes);

/* ---- episode.c ---- */

/* Where the world of an episode is, or is to be made. `agent` is one that will ride there. */
PartitionWorld *hsim_episode_home(const HsimEnv *env, Partition *partition, const EpisodeKey *key);
void hsim_episode_make_world(const HsimEnv *env, PartitionWorld *home, uint32_t agent,
                             const EpisodeKey *key);

/* These three take the race whose first agent is `index`. */
void hsim_episode_begin(const HsimEnv *env, Partition *partition, uint32_t index);
bool hsim_episode_is_over(const HsimEnv *env, const Partition *partition, uint32_t index);
/* Leaves the agents idle. Unless the episode is abandoned, it becomes their last. */
void hsim_episode_end(const HsimEnv *env, Partition *partition, uint32_t index, bool abandon);

/* Runs the ticks of one step, and sets each agent's reward. */
void hsim_episodes_advance(const HsimEnv *env, Partition *partition);
/* The AI takes over the bike of an agent that has finished, so that it keeps out of the way. */
void hsim_episode_hand_over(const HsimEnv *env, HsimWorld *world, HsimBikeId bike);

/* ---- actions.c ---- */

HsimStatus hsim_env_check_actions(const HsimEnv *env, const float *actions, HsimError *error);
/* Gives each riding agent's bike its intent. `actions` is the env's whole array. */
void hsim_env_apply_actions(const HsimEnv *env, Partition *partition, const float *actions);

/* ---- observe.c ---- */

/* Writes the rows of `count` agents from `index` to the env's whole array. */
void hsim_env_observe(const HsimEnv *env, const Partition *partition, uint32_t index,
                      uint32_t count, float *observations);

#endif
