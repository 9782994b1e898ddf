/* Trains a driver from nothing, and races it against the AI on tracks that it has never seen.
 *
 *     train [GENERATIONS [UNSEEN_TRACKS [REPLAY]]]
 *
 * The policy is linear, and the method is an evolution strategy: pairs of agents ride the same
 * episode with opposite changes to the weights, and the weights move toward the better of each
 * pair. The result does not depend on the number of threads. */
#include <hoversim.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define GROUPS (HSIM_OBSERVE_MOTION | HSIM_OBSERVE_CONDITION | HSIM_OBSERVE_ROUTE)
#define MAX_INPUTS HSIM_OBSERVATION_FLOATS
#define ACTIONS (HSIM_ACTION_DRIFT + 1)
#define OUTPUTS 8 /* ACTIONS, rounded up to whole vectors. */

#define WORKERS 8
#define PAIRS 16 /* In each worker. */
#define TRAINING_TRACKS_PER_UNSEEN 3
#define MAX_UNSEEN_TRACKS 1000
#define ROLLOUT_STEPS 225
#define NOISE 0.06f
#define LEARNING_RATE 0.012f

/* A row of weights for each input, and then the biases. */
typedef struct Policy {
    float weights[MAX_INPUTS + 1][OUTPUTS];
} Policy;

typedef struct TrainingWorker {
    HsimEnv *env;
    uint64_t random;
    Policy trials[2 * PAIRS]; /* Neighbours make a pair. */
    Policy gradient;
} TrainingWorker;

static HsimError error;

static void require(bool ok)
{
    if (!ok) {
        fprintf(stderr, "%s\n", error.message);
        exit(EXIT_FAILURE);
    }
}

static void act(const Policy *policy, uint32_t inputs, const float *seen, float *action)
{
    float sums[OUTPUTS] = {0};
    for (uint32_t input = 0; input < inputs; input++)
        for (int i = 0; i < OUTPUTS; i++)
            sums[i] += policy->weights[input][i] * seen[input];
    for (int i = 0; i < ACTIONS; i++)
        action[i] = sums[i] + policy->weights[inputs][i];
}

/* Rides one episode for each agent. Agent i follows policies[i * stride]. */
static void ride(HsimEnv *env, const Policy *policies, size_t stride, HsimEpisode *episodes)
{
    const HsimEnvInfo *info = hsim_env_info(env);
    const size_t agents = info->agent_count, inputs = info->observation_size;
    float *floats = calloc(agents, (inputs + ACTIONS + 1) * sizeof(float));
    bool *flags = calloc(agents, 2 * sizeof(bool));
    if (!floats || !flags)
        abort();
    float *actions = floats + agents;
    const HsimEnvArrays arrays = {.rewards = floats,
                                  .actions = actions,
                                  .observations = actions + agents * ACTIONS,
                                  .terminated = flags,
                                  .truncated = flags + agents,
                                  .episodes = episodes};
    require(hsim_env_reset(env, NULL, &arrays, &error) == HSIM_OK);
    for (uint32_t step = 0; step < info->step_limit; step++) {
        for (size_t i = 0; i < agents; i++)
            act(&policies[i * stride], info->observation_size, arrays.observations + i * inputs,
                actions + i * ACTIONS);
        require(hsim_env_step(env, &arrays, &error) == HSIM_OK);
    }
    free(floats);
    free(flags);
}

static float random_sign(uint64_t *state)
{
    *state = *state * 6364136223846793005u + 1442695040888963407u;
    return *state >> 63 ? 1.0f : -1.0f;
}

static void estimate_gradient(TrainingWorker *worker, const Policy *policy, uint32_t rows)
{
    for (Policy *pair = worker->trials; pair < worker->trials + 2 * PAIRS; pair += 2) {
        for (uint32_t row = 0; row < rows; row++) {
            for (int i = 0; i < ACTIONS; i++) {
                const float change = NOISE * random_sign(&worker->random);
                pair[0].weights[row][i] = policy->weights[row][i] + change;
                pair[1].weights[row][i] = policy->weights[row][i] - change;
            }
        }
    }
    HsimEpisode episodes[2 * PAIRS];
    ride(worker->env, worker->trials, 1, episodes);

    worker->gradient = (Policy){0};
    for (int first = 0; first < 2 * PAIRS; first += 2) {
        /* A root keeps one crash from outweighing many small gains. */
        const float lead = (float)(episodes[first].total_reward - episodes[first + 1].total_reward);
        const float pull = copysignf(sqrtf(fabsf(lead)), lead) / NOISE;
        for (uint32_t row = 0; row < rows; row++)
            for (int i = 0; i < ACTIONS; i++)
                worker->gradient.weights[row][i] +=
                    pull * (worker->trials[first].weights[row][i] - policy->weights[row][i]);
    }
}

static void train(Policy *policy, HsimEnvDef def, uint32_t generations)
{
    static TrainingWorker workers[WORKERS];
    def.agent_count = def.group_size = 2 * PAIRS;
    def.same_starts = true;
    def.random_starts.share = 0.9f;
    def.step_limit = ROLLOUT_STEPS;
    for (def.seed = 0; def.seed < WORKERS; def.seed++) {
        workers[def.seed].random = def.seed;
        require((workers[def.seed].env = hsim_env_create(&def, &error)) != NULL);
    }
    const uint32_t rows = hsim_env_info(workers[0].env)->observation_size + 1;
    for (uint32_t generation = 0; generation < generations; generation++) {
#pragma omp parallel for schedule(dynamic)
        for (int i = 0; i < WORKERS; i++)
            estimate_gradient(&workers[i], policy, rows);
        const float left = 1.0f - (float)generation / (float)generations;
        const float rate = LEARNING_RATE * left / sqrtf(WORKERS * PAIRS);
        for (const TrainingWorker *worker = workers; worker < workers + WORKERS; worker++)
            for (uint32_t row = 0; row < rows; row++)
                for (int i = 0; i < ACTIONS; i++)
                    policy->weights[row][i] += rate * worker->gradient.weights[row][i];
    }
    for (int i = 0; i < WORKERS; i++)
        hsim_env_destroy(workers[i].env);
}

static void write_replay(const HsimEnv *env, const char *path)
{
    HsimRecorder *recorder = hsim_env_record(env, 0, NULL, NULL, &error);
    const void *bytes;
    size_t size;
    require(recorder && hsim_recorder_get_bytes(recorder, &bytes, &size, &error) == HSIM_OK);
    FILE *file = fopen(path, "wb");
    if (!file || fwrite(bytes, 1, size, file) != size || fclose(file) != 0) {
        perror(path);
        exit(EXIT_FAILURE);
    }
    hsim_recorder_destroy(recorder);
}

/* Rides one lap of each track from the grid, and returns how many were finished. */
static uint32_t evaluate(const char *name, const Policy *policy, HsimEnvDef def, const char *replay)
{
    static HsimEpisode episodes[MAX_UNSEEN_TRACKS];
    def.agent_count = def.track_count;
    def.tracks_in_order = true;
    def.keep_actions = replay != NULL;
    HsimEnv *env = hsim_env_create(&def, &error);
    require(env != NULL);
    ride(env, policy, 0, episodes);
    uint32_t finished = 0, rescues = 0;
    double time = 0.0; /* A lap that is not finished counts as the whole step limit. */
    for (uint32_t i = 0; i < def.track_count; i++) {
        finished += episodes[i].finished;
        rescues += episodes[i].rescues;
        time += episodes[i].time;
    }
    printf("%-8s finished %" PRIu32 " of %" PRIu32 ", mean %.2f s, %" PRIu32 " rescues\n", name,
           finished, def.track_count, time / def.track_count, rescues);
    if (replay)
        write_replay(env, replay);
    hsim_env_destroy(env);
    return finished;
}

int main(int argc, char **argv)
{
    const unsigned long generations = argc > 1 ? strtoul(argv[1], NULL, 10) : 1000;
    const unsigned long unseen = argc > 2 ? strtoul(argv[2], NULL, 10) : 100;
    if (generations < 1 || generations > UINT32_MAX || unseen < 1 || unseen > MAX_UNSEEN_TRACKS) {
        fprintf(stderr, "usage: train [GENERATIONS [UNSEEN_TRACKS (1 to %d) [REPLAY]]]\n",
                MAX_UNSEEN_TRACKS);
        return EXIT_FAILURE;
    }
    static HsimTrack *tracks[(1 + TRAINING_TRACKS_PER_UNSEEN) * MAX_UNSEEN_TRACKS];
    const uint32_t track_count = (1 + TRAINING_TRACKS_PER_UNSEEN) * (uint32_t)unseen;
    HsimGenerateDef recipe = hsim_generate_def();
    for (recipe.seed = 0; recipe.seed < track_count; recipe.seed++)
        require((tracks[recipe.seed] = hsim_track_generate(&recipe, NULL, &error)) != NULL);

    HsimEnvDef def = hsim_env_def();
    def.observation_groups = GROUPS;
    def.autoreset = HSIM_AUTORESET_DISABLED;
    def.tracks = (const HsimTrack *const *)tracks + unseen;
    def.track_count = track_count - (uint32_t)unseen;
    static Policy policy;
    train(&policy, def, (uint32_t)generations);

    def.tracks = (const HsimTrack *const *)tracks;
    def.track_count = (uint32_t)unseen;
    const uint32_t finished = evaluate("trained", &policy, def, argc > 3 ? argv[3] : NULL);
    def.bike.tags |= HSIM_TAG_AI;
    for (def.bike.ai_level = 0; def.bike.ai_level < HSIM_AI_LEVEL_COUNT; def.bike.ai_level++)
        evaluate(hsim_ai_level_name(def.bike.ai_level), &policy, def, NULL);
    for (uint32_t i = 0; i < track_count; i++)
        hsim_track_destroy(tracks[i]);
    return finished > 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
