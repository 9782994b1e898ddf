/* A learning environment: a batch of agents that ride episodes, with one call for each step.
 *
 * Everything that is random follows from the def and its seed. An agent's episodes depend on those,
 * on its index, on the resets that the host asks for, and on the actions of the agents in its own
 * race. They do not depend on any other agent, on the shards or threads, or on the vector unit.
 *
 * Only creating, restoring and recording allocate. An env belongs to one thread at a time, except
 * as hsim_env_step_shard() says. */
#ifndef HOVERSIM_ENV_H
#define HOVERSIM_ENV_H

#include "base.h"
#include "bike.h"
#include "replay.h"
#include "sea.h"

HSIM_BEGIN_DECLS

#define HSIM_MAX_AGENTS 1048576
#define HSIM_MAX_TICKS_PER_STEP 240
#define HSIM_MAX_EPISODE_STEPS 1000000
/** The largest absolute value of a scaled observation. */
#define HSIM_SCALED_OBSERVATION_LIMIT 10.0f
/** The first eight bytes of every save of an env. */
#define HSIM_ENV_SAVE_MAGIC "HSIMENVS"

/** A batch of agents, and the worlds in which they ride. */
typedef struct HsimEnv HsimEnv;

/** The columns of an action. Each is clamped to the range -1 to 1. The axes are those of
 * HsimControlIntent. A value above 0 presses a button or applies the brake, so an action of all
 * zeros touches no control. */
typedef enum HsimActionColumn {
    HSIM_ACTION_THROTTLE,
    HSIM_ACTION_STEER,
    HSIM_ACTION_PITCH,
    HSIM_ACTION_BRAKE,
    HSIM_ACTION_BOOST,
    HSIM_ACTION_DRIFT,
    HSIM_ACTION_TRICK /**< an action has this column only if the bike has HSIM_MOVE_TRICKS */
} HsimActionColumn;

typedef enum HsimEnvTask {
    /** Each agent rides alone. There are no wakes, and a track's lap weather does not apply. */
    HSIM_TASK_TIME_TRIAL,
    /** Agents and AI rivals race with wakes and contacts, from a grid that is shuffled each time.
     * The episodes of a race's agents end together, when all of them have finished or at the step
     * limit. Until then the AI rides for one that has finished: it is not `active`, and earns 0. */
    HSIM_TASK_RACE
} HsimEnvTask;

/** When an agent whose episode has ended begins its next. The names are Gymnasium's. */
typedef enum HsimAutoreset {
    /** At once. The step gives the new episode's first observation, and the old one's last goes to
     * `final_observations`. */
    HSIM_AUTORESET_SAME_STEP,
    /** On the next step, which ignores the action, earns 0 and gives the first observation. */
    HSIM_AUTORESET_NEXT_STEP,
    /** When hsim_env_reset() names it. Until then each step ignores its action, earns 0, gives an
     * observation of zeros, and repeats its `terminated` and `truncated`. */
    HSIM_AUTORESET_DISABLED
} HsimAutoreset;

/** A step's reward is the sum of these weights, each multiplied by the amount that it counts. A
 * penalty is a negative weight. Each is within +-10^6, and its comment ends with its default. */
typedef struct HsimRewardWeights {
    /** For each metre gained along the course; 0.1. Metres that are lost, such as in a rescue, are
     * subtracted, so every path from one start to the finish earns the same. */
    float progress;
    float time;           /**< for each second until the finish; -1 */
    float finish;         /**< for finishing; 10 */
    float place;          /**< at a race's finish, for the share of the other bikes beaten; 10 */
    float rescue;         /**< for each rescue; -2 */
    float missed_gate;    /**< for each step on which it misses a gate; 0 */
    float ground_contact; /**< for each m/s of closing speed in a contact with the ground; 0 */
    float bike_contact;   /**< likewise, with another bike; 0 */
    uint32_t reserved[8];
} HsimRewardWeights;

/** How episodes start. Those that are not random start at rest on the grid, with no countdown. A
 * random start draws each value up to the maximum here, whose comment ends with its default. */
typedef struct HsimRandomStarts {
    float share;   /**< the fraction that start anywhere before the finish, up to 1; 0 */
    float offset;  /**< m to either side of the route, up to 100; 4 */
    float heading; /**< rad to either side of its direction, up to pi; 0.3 */
    float speed;   /**< m/s, up to 200; 25 */
    float meter;   /**< the boost meter, up to 1; 1 */
    uint32_t reserved[4];
} HsimRandomStarts;

typedef struct HsimEnvDef {
    /** At least one, each with a start and a gate. The list is copied, and the tracks must outlive
     * the env. */
    const HsimTrack *const *tracks;
    uint32_t track_count;
    /** False, the default, draws tracks at random. True assigns them to the groups in turn, so that
     * with groups of one, agent i first rides track i. */
    bool tracks_in_order;
    uint64_t seed;

    HsimEnvTask task;     /**< a time trial by default */
    uint32_t agent_count; /**< up to HSIM_MAX_AGENTS, and a whole number of races; 1 by default */
    uint32_t agents_per_race; /**< consecutive agents; 1 by default, and in any time trial */
    uint32_t rivals;          /**< AI bikes in each race; 0 by default, and in any time trial */
    HsimAiLevel rival_level;  /**< standard by default */
    /** The agents' and the rivals' bike, a racer by default. Its pose and velocity are not used.
     * With HSIM_TAG_AI the AI rides for the agents at its ai_level, which gives a baseline. */
    HsimBikeDef bike;

    /** How many consecutive agents draw the same conditions: a track, a sea state and the phases of
     * the waves. It is a number of whole races. In a time trial a group shares worlds, which is up
     * to three times as fast, and it draws every `step_limit` steps for the episodes that begin in
     * that time. A group of one agent, or of races, draws for each episode.
     *
     * 0, the default, is one race; or one agent if tracks are in order; or else the largest power
     * of two, up to 64, that leaves 16 groups. */
    uint32_t group_size;
    /** Whether a group's agents, or races, also draw the same starts, grids and stats. Then the
     * episodes that one reset begins differ only by their actions. False by default. */
    bool same_starts;
    HsimRandomStarts random_starts;
    /** Whether each member of the sea state is drawn between these two, in place of the track's sea
     * state and lap weather. False by default, and both are the default sea's. */
    bool draw_sea;
    HsimSeaState min_sea, max_sea;
    /** Likewise for each bike's stats, in each episode. Both are a racer's by default. */
    bool draw_stats;
    HsimBikeStats min_stats, max_stats;

    uint32_t laps;           /**< 1 by default; 0 takes each track's */
    uint32_t tick_rate;      /**< as in HsimWorldDef */
    uint32_t ticks_per_step; /**< how long an action is held; 4 by default */
    /** The steps after which an episode is truncated, up to HSIM_MAX_EPISODE_STEPS. 0, the default,
     * allows 30 s and the longest track's race at 10 m/s. */
    uint32_t step_limit;
    HsimAutoreset autoreset; /**< on the same step by default */

    uint32_t observation_groups; /**< HsimObservationGroup bits; all by default */
    /** Whether each column is divided by its scale, and then clamped to
     * HSIM_SCALED_OBSERVATION_LIMIT. True by default. */
    bool scale_observations;
    HsimRewardWeights rewards;
    /** Whether actions are kept for hsim_env_record(), which takes 16 bytes for each agent and each
     * step of the limit. False by default. */
    bool keep_actions;

    HsimSimd simd;
    HsimAllocator allocator;
    uint32_t reserved[16];
} HsimEnvDef;

/** The sizes of an env's arrays, and the values that it chose for defaults of 0 in its def. */
typedef struct HsimEnvInfo {
    uint32_t agent_count;
    uint32_t action_size, observation_size; /**< floats for each agent */
    uint32_t group_size, step_limit;
    uint32_t max_shards; /**< the most shards that can have work to do */
    uint32_t reserved[8];
} HsimEnvInfo;

/** The result of an episode. */
typedef struct HsimEpisode {
    double total_reward;
    double time;     /**< s to the finish, interpolated within the tick, or to the step limit */
    double start;    /**< m along the course at which it began, as HsimRaceProgress.distance */
    double distance; /**< m gained from there */
    uint32_t steps;  /**< including any spent waiting for the rest of its race */
    uint32_t track;  /**< an index into the def's tracks */
    uint32_t place;  /**< from 1 */
    uint32_t rescues;
    uint32_t number;   /**< how many episodes the agent began before it, since seeding */
    uint32_t finished; /**< 1 or 0 */
    uint32_t reserved[2];
} HsimEpisode;

/** The caller's arrays, each with one row for each agent. They may differ from call to call. */
typedef struct HsimEnvArrays {
    const float *actions; /**< action_size columns; may be NULL if the AI rides for the agents */
    float *observations;  /**< observation_size columns */
    float *rewards;
    bool *terminated; /**< the episode has ended, and the agent finished */
    bool *truncated;  /**< the episode has ended at the step limit, and the agent did not finish */
    /** May be NULL, as may those below. A row is written on the step that ends an episode. */
    float *final_observations;
    HsimEpisode *episodes; /**< likewise */
    bool *active;          /**< whether the agent's next action will count */
    void *reserved[4];
} HsimEnvArrays;

/* ---- Train agents ---- */

/** Returns the default def for a learning environment. You must add at least one track. */
HSIM_API HsimEnvDef hsim_env_def(void);

/** Creates a learning environment, called an env. It must be reset before its first step.
 *
 * @return NULL for a def out of range, a track that cannot be raced, or no memory.
 */
HSIM_API HsimEnv *hsim_env_create(const HsimEnvDef *def, HsimError *error);

/** Frees an env. NULL is ignored. */
HSIM_API void hsim_env_destroy(HsimEnv *env);

/** Returns the sizes of an env's arrays, and the settings that it chose. The result is valid until
 * the env is destroyed. */
HSIM_API const HsimEnvInfo *hsim_env_info(const HsimEnv *env);

/** Reseeds an env, leaving it as hsim_env_create() would with this seed. It must then be reset. */
HSIM_API HsimStatus hsim_env_seed(HsimEnv *env, uint64_t seed);

/** Begins new episodes for all agents or for some, abandoning those in progress. If `mask` is NULL,
 * every agent begins one, and every group draws new conditions. Otherwise `mask` has a flag for
 * each agent, and must select whole races. The rows of those agents get the first observation, a
 * reward of 0 and cleared flags. Of the arrays, only `observations` is needed.
 *
 * @return HSIM_ERROR_BAD_ARGUMENT if the mask splits a race, or leaves out an agent on the first
 *         reset.
 */
HSIM_API HsimStatus hsim_env_reset(HsimEnv *env, const bool *mask, const HsimEnvArrays *arrays,
                                   HsimError *error);

/** Advances every agent by one step, and writes the observations, rewards and flags. Each action is
 * held for ticks_per_step ticks.
 *
 * @return HSIM_ERROR_NOT_FINITE for a NaN or an infinity in any action.
 */
HSIM_API HsimStatus hsim_env_step(HsimEnv *env, const HsimEnvArrays *arrays, HsimError *error);

/** Begins a step that the host will share among its own threads, with hsim_env_step_shard(). It
 * makes the checks of hsim_env_step() and keeps the arrays' pointers, so the host must leave the
 * arrays alone until every shard has been stepped. Until then the env refuses to step, reset,
 * suggest, save or record. */
HSIM_API HsimStatus hsim_env_begin_step(HsimEnv *env, const HsimEnvArrays *arrays,
                                        HsimError *error);

/** Steps one shard of the agents, after hsim_env_begin_step(). The agents are split into
 * `shard_count` consecutive ranges. Call this once for each `shard` from 0, in any order and from
 * any number of threads at once. The count may differ between steps.
 *
 * @return HSIM_ERROR_BAD_ARGUMENT if the shard is out of range or has no step to take.
 */
HSIM_API HsimStatus hsim_env_step_shard(HsimEnv *env, uint32_t shard, uint32_t shard_count);

/** Writes the action that the AI at `level` would take for each agent, as a teacher to imitate. It
 * is zero for an agent that is not active. */
HSIM_API HsimStatus hsim_env_suggest_actions(const HsimEnv *env, HsimAiLevel level, float *actions,
                                             HsimError *error);

/** Returns the world in which an agent rides, and sets `bike` to its id. The world is read-only,
 * and valid until the env next changes. In a time trial it may hold other agents' bikes. The result
 * is NULL if the agent is between episodes. */
HSIM_API const HsimWorld *hsim_env_world(const HsimEnv *env, uint32_t agent, HsimBikeId *bike);

/** Returns a hash of all of an env's worlds and episodes in progress, for comparing runs of one
 * def. */
HSIM_API uint64_t hsim_env_hash(const HsimEnv *env);

/** Returns the number of bytes that hsim_env_save() would write at this moment. */
HSIM_API size_t hsim_env_save_size(const HsimEnv *env);

/** Writes the whole state of an env to a buffer, as a checkpoint. That includes its seed and any
 * kept actions, but not the caller's arrays. */
HSIM_API HsimStatus hsim_env_save(const HsimEnv *env, void *bytes, size_t capacity,
                                  HsimError *error);

/** Restores an env from a save, so that it continues exactly as the saved env would. The two must
 * have equal defs and tracks, apart from the seed, the vector unit and the allocator. The bytes
 * need not be trusted.
 *
 * @return HSIM_ERROR_BAD_SAVE if they are cut short or damaged, HSIM_ERROR_MISMATCH for another
 *         def, or HSIM_ERROR_VERSION for another behaviour version.
 */
HSIM_API HsimStatus hsim_env_restore(HsimEnv *env, const void *bytes, size_t size,
                                     HsimError *error);

/** Makes a replay of the last episode that an agent ended. It simulates the episode again, alone or
 * with the rest of its race, and returns a recorder that holds it and has no world. Take the replay
 * with hsim_recorder_get_bytes(), and then destroy the recorder. `bike` gets the agent's id in the
 * replay. `bike` and `def` may be NULL.
 *
 * @return NULL if the def lacks keep_actions, or if no episode of this agent has ended.
 */
HSIM_API HsimRecorder *hsim_env_record(const HsimEnv *env, uint32_t agent,
                                       const HsimRecorderDef *def, HsimBikeId *bike,
                                       HsimError *error);

/** Makes a replay of an agent's episode in progress, up to this step. It suits a host that ends
 * episodes by rules of its own: call it before the reset that abandons one. Otherwise it works like
 * hsim_env_record().
 *
 * @return NULL if the def lacks keep_actions, or if the agent is between episodes.
 */
HSIM_API HsimRecorder *hsim_env_record_current(const HsimEnv *env, uint32_t agent,
                                               const HsimRecorderDef *def, HsimBikeId *bike,
                                               HsimError *error);

HSIM_END_DECLS

#endif
