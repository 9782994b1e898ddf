#include "env/env_fixture.h"

#include "math/random.h"
#include "surface/moving_fixture.h"

static const HsimTrack *tracks[ENV_TRACK_COUNT];

static HsimTrack *make_loop(bool weather)
{
    static const HsimLapWeather WEATHER[] = {{true, 2, 0}, {true, 6, 1}};
    static const HsimVec3 CORNERS[] = {{0, 0, 0}, {35, 0, 45}, {70, 0, 0}, {35, 0, -45}};
    HsimGate gates[COUNT_OF(CORNERS)];
    for (size_t i = 0; i < COUNT_OF(gates); i++) {
        const SinCos half_turn = sin_cos((float)i * PI_F / 4);
        gates[i] = (HsimGate){.position = CORNERS[i],
                              .rotation = {0, half_turn.sin, 0, half_turn.cos},
                              .half_width = 12,
                              .height = 8};
    }
    HsimTrackDef def = hsim_track_def();
    def.gates = gates;
    def.gate_count = COUNT_OF(gates);
    def.has_start = true;
    def.start_position = (HsimVec3){0, 0, -12};
    def.laps = 2;
    def.sea.lap_weather = WEATHER;
    def.sea.lap_weather_count = weather ? COUNT_OF(WEATHER) : 0;
    return make_track(&def);
}

int make_env_tracks(void **state)
{
    (void)state;
    tracks[ENV_TRACK_LOOP] = make_loop(false);
    tracks[ENV_TRACK_WEATHER] = make_loop(true);
    tracks[ENV_TRACK_MOVING] = make_moving_course();
    tracks[ENV_TRACK_LAGOON] = make_builtin("lagoon");
    return 0;
}

int destroy_env_tracks(void **state)
{
    (void)state;
    for (size_t i = 0; i < COUNT_OF(tracks); i++)
        hsim_track_destroy((HsimTrack *)tracks[i]);
    return 0;
}

HsimEnvDef env_def_on(uint32_t track)
{
    HsimEnvDef def = hsim_env_def();
    def.tracks = &tracks[track];
    def.track_count = 1;
    return def;
}

HsimEnvDef varied_env_def(HsimEnvTask task, uint32_t agent_count)
{
    HsimEnvDef def = env_def_on(0);
    def.track_count = ENV_TRACK_COUNT;
    def.seed = 7;
    def.task = task;
    def.agent_count = agent_count;
    def.agents_per_race = task == HSIM_TASK_RACE ? 2 : 1;
    def.rivals = task == HSIM_TASK_RACE ? 1 : 0;
    def.group_size = task == HSIM_TASK_RACE ? 2 : 5;
    def.bike.moves = HSIM_ALL_MOVES;
    def.random_starts.share = 0.8f;
    def.draw_sea = def.draw_stats = true;
    def.min_sea.beaufort = 1;
    def.max_sea.beaufort = 6;
    def.max_stats.top_speed *= 1.2f;
    def.step_limit = 70;
    def.rewards.ground_contact = def.rewards.bike_contact = def.rewards.missed_gate = -0.1f;
    return def;
}

EnvFixture open_env(const HsimEnvDef *def)
{
    HsimError error;
    EnvFixture fixture = {.env = hsim_env_create(def, &error)};
    if (!fixture.env)
        fail_msg("%s", error.message);
    fixture.info = *hsim_env_info(fixture.env);
    const size_t agents = fixture.info.agent_count;
    const size_t row_bytes = fixture.info.observation_size * sizeof(float);
    fixture.actions = calloc(agents, fixture.info.action_size * sizeof(float));
    fixture.arrays = (HsimEnvArrays){.actions = fixture.actions,
                                     .observations = calloc(agents, row_bytes),
                                     .rewards = calloc(agents, sizeof(float)),
                                     .terminated = calloc(agents, sizeof(bool)),
                                     .truncated = calloc(agents, sizeof(bool)),
                                     .final_observations = calloc(agents, row_bytes),
                                     .episodes = calloc(agents, sizeof(HsimEpisode)),
                                     .active = calloc(agents, sizeof(bool))};
    assert_ok(hsim_env_reset(fixture.env, NULL, &fixture.arrays, NULL));
    return fixture;
}

void close_env(EnvFixture *fixture)
{
    const HsimEnvArrays *arrays = &fixture->arrays;
    void *owned[] = {fixture->actions,   arrays->observations, arrays->rewards,
                     arrays->terminated, arrays->truncated,    arrays->final_observations,
                     arrays->episodes,   arrays->active};
    for (size_t i = 0; i < COUNT_OF(owned); i++)
        free(owned[i]);
    hsim_env_destroy(fixture->env);
}

float *action_of(const EnvFixture *fixture, uint32_t agent)
{
    return fixture->actions + (size_t)agent * fixture->info.action_size;
}

const float *observation_of(const EnvFixture *fixture, uint32_t agent)
{
    return fixture->arrays.observations + (size_t)agent * fixture->info.observation_size;
}

bool has_ended(const EnvFixture *fixture, uint32_t agent)
{
    return fixture->arrays.terminated[agent] || fixture->arrays.truncated[agent];
}

HsimBikeState agent_state(const EnvFixture *fixture, uint32_t agent)
{
    HsimBikeId bike;
    const HsimWorld *world = hsim_env_world(fixture->env, agent, &bike);
    return state_of(world, bike);
}

void teach(const EnvFixture *fixture)
{
    assert_ok(hsim_env_suggest_actions(fixture->env, HSIM_AI_HARD, fixture->actions, NULL));
}

void teach_with_noise(const EnvFixture *fixture, uint64_t seed)
{
    teach(fixture);
    for (uint32_t i = 0; i < fixture->info.agent_count * fixture->info.action_size; i++) {
        const float noise = 2 * random_share(seed, i) - 1;
        fixture->actions[i] += noise * noise * noise * 1.2f;
    }
}

void step_env(const EnvFixture *fixture)
{
    HsimError error;
    if (hsim_env_step(fixture->env, &fixture->arrays, &error) != HSIM_OK)
        fail_msg("%s", error.message);
}

HsimEpisode ride_to_end(const EnvFixture *fixture, uint32_t agent)
{
    do {
        teach(fixture);
        step_env(fixture);
    } while (!has_ended(fixture, agent));
    return fixture->arrays.episodes[agent];
}

void assert_same_rows(const EnvFixture *first, const EnvFixture *second, uint32_t agent)
{
    const HsimEnvArrays *a = &first->arrays, *b = &second->arrays;
    const size_t width = first->info.observation_size;
    assert_memory_equal(a->observations + agent * width, b->observations + agent * width,
                        width * sizeof(float));
    assert_memory_equal(&a->rewards[agent], &b->rewards[agent], sizeof(float));
    assert_int_equal(a->terminated[agent], b->terminated[agent]);
    assert_int_equal(a->truncated[agent], b->truncated[agent]);
    assert_int_equal(a->active[agent], b->active[agent]);
    if (has_ended(first, agent)) {
        assert_memory_equal(a->final_observations + agent * width,
                            b->final_observations + agent * width, width * sizeof(float));
        assert_memory_equal(&a->episodes[agent], &b->episodes[agent], sizeof(HsimEpisode));
    }
}
