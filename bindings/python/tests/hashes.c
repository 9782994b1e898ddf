/* Prints the hashes of the runs that test_hashes.py repeats in Python. */
#include <hoversim.h>

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    AGENTS = 16,
    STEPS = 400
};

static HsimError error;

static void require(bool succeeded)
{
    if (!succeeded) {
        fprintf(stderr, "%s\n", error.message);
        exit(1);
    }
}

static void print_world_hash(const HsimTrack *track)
{
    HsimWorldDef def = hsim_world_def();
    def.track = track;
    def.seed = 7;
    HsimWorld *world = hsim_world_create(&def, &error);
    require(world);
    HsimBikeDef bike = hsim_bike_def(HSIM_BIKE_STUNT);
    bike.stats.top_speed = 31.5f;
    const HsimBikeId player = hsim_bike_add(world, &bike, &error);
    bike = hsim_bike_def(HSIM_BIKE_RACER);
    hsim_bike_auto_play(world, hsim_bike_add(world, &bike, &error), HSIM_AI_HARD);
    HsimRaceDef race = hsim_race_def();
    race.laps = 1;
    require(hsim_race_start(world, &race, &error) == HSIM_OK);
    hsim_bike_set_intent(world, player,
                         &(HsimControlIntent){.throttle = 0.9f, .steer = 0.1f, .drift = true});
    hsim_world_step(world, 600);
    require(hsim_bike_push(world, player, (HsimVec3){1.0f, 4.0f, -2.0f}, &error) == HSIM_OK);
    hsim_world_step(world, 600);
    printf("world %" PRIu64 "\n", hsim_world_hash(world));
    hsim_world_destroy(world);
}

/* The agents follow the teacher, through several episodes. */
static void print_env_hash(const char *name, HsimEnvDef def, const HsimTrack *track)
{
    static float actions[AGENTS * (HSIM_ACTION_TRICK + 1)], rewards[AGENTS];
    static float observations[AGENTS * HSIM_OBSERVATION_FLOATS];
    static bool terminated[AGENTS], truncated[AGENTS];
    const HsimEnvArrays arrays = {.actions = actions,
                                  .observations = observations,
                                  .rewards = rewards,
                                  .terminated = terminated,
                                  .truncated = truncated};
    def.tracks = &track;
    def.track_count = 1;
    def.seed = 11;
    def.step_limit = 150;
    def.autoreset = HSIM_AUTORESET_NEXT_STEP;
    HsimEnv *env = hsim_env_create(&def, &error);
    require(env && hsim_env_reset(env, NULL, &arrays, &error) == HSIM_OK);
    double total_reward = 0.0;
    for (int step = 0; step < STEPS; step++) {
        require(hsim_env_suggest_actions(env, HSIM_AI_STANDARD, actions, &error) == HSIM_OK);
        require(hsim_env_step(env, &arrays, &error) == HSIM_OK);
        total_reward += (double)rewards[def.agent_count - 1];
    }
    printf("%s %" PRIu64 "\n%s_reward %.17g\n", name, hsim_env_hash(env), name, total_reward);
    hsim_env_destroy(env);
}

int main(void)
{
    HsimGenerateDef generate = hsim_generate_def();
    generate.seed = 3;
    HsimTrack *track = hsim_track_generate(&generate, NULL, &error);
    require(track);
    printf("track %" PRIu64 "\n", hsim_track_info(track)->hash);
    print_world_hash(track);

    HsimEnvDef def = hsim_env_def();
    def.agent_count = AGENTS;
    print_env_hash("time_trial", def, track);
    def.task = HSIM_TASK_RACE;
    def.agents_per_race = 2;
    def.rivals = 6;
    print_env_hash("race", def, track);
    hsim_track_destroy(track);
    return 0;
}
