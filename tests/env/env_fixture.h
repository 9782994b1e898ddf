/* An env with its arrays, on short courses. */
#ifndef HSIM_TESTS_ENV_FIXTURE_H
#define HSIM_TESTS_ENV_FIXTURE_H

#include "support/support.h"

/* The test tracks: two short laps of open water, a course with moving ground, and lagoon. */
enum {
    ENV_TRACK_LOOP,
    ENV_TRACK_WEATHER, /* The loop, with a sea that rises on the second lap. */
    ENV_TRACK_MOVING,
    ENV_TRACK_LAGOON,
    ENV_TRACK_COUNT
};

/* A group's set-up and tear-down, which make and free those tracks. */
int make_env_tracks(void **state);
int destroy_env_tracks(void **state);

/* The default def on one test track. */
HsimEnvDef env_def_on(uint32_t track);
/* A def that draws everything that can be drawn, on every test track, with short episodes. */
HsimEnvDef varied_env_def(HsimEnvTask task, uint32_t agent_count);

typedef struct EnvFixture {
    HsimEnv *env;
    HsimEnvInfo info;
    float *actions;
    HsimEnvArrays arrays;
} EnvFixture;

/* Makes an env with every array, and resets it. */
EnvFixture open_env(const HsimEnvDef *def);
void close_env(EnvFixture *fixture);

float *action_of(const EnvFixture *fixture, uint32_t agent);
const float *observation_of(const EnvFixture *fixture, uint32_t agent);
bool has_ended(const EnvFixture *fixture, uint32_t agent);
HsimBikeState agent_state(const EnvFixture *fixture, uint32_t agent);

/* Sets the actions to the hard AI's. */
void teach(const EnvFixture *fixture);
/* Likewise, with noise on each that depends only on `seed` and the agent. */
void teach_with_noise(const EnvFixture *fixture, uint64_t seed);
void step_env(const EnvFixture *fixture);
/* Follows the teacher until the agent's episode ends, and returns its result. */
HsimEpisode ride_to_end(const EnvFixture *fixture, uint32_t agent);

/* Whether an agent's rows are the same in every array of two envs. */
void assert_same_rows(const EnvFixture *first, const EnvFixture *second, uint32_t agent);

#endif
