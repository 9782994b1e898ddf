/* What each weight counts, and that no way of riding earns more than riding the course. */
#include "env/env_fixture.h"

static double lap_length(const HsimEnvDef *def)
{
    return (double)hsim_track_info(def->tracks[0])->lap_length;
}

static void a_return_is_the_weighted_sum_of_what_the_episode_reports(void **state)
{
    (void)state;
    HsimEnvDef def = varied_env_def(HSIM_TASK_RACE, 8);
    def.rewards = (HsimRewardWeights){.progress = 0.3f, .time = -2, .finish = 7, .place = 20};
    EnvFixture fixture = open_env(&def);
    double sums[8] = {0};
    uint32_t places[4] = {0};
    for (uint32_t step = 0; step < 700; step++) {
        teach_with_noise(&fixture, step);
        step_env(&fixture);
        for (uint32_t agent = 0; agent < 8; agent++) {
            sums[agent] += (double)fixture.arrays.rewards[agent];
            if (!has_ended(&fixture, agent))
                continue;
            const HsimEpisode *episode = &fixture.arrays.episodes[agent];
            const double bonus = episode->finished ? 7 + 20 * (3.0 - episode->place) / 2 : 0;
            assert_true(sums[agent] == episode->total_reward);
            assert_near(sums[agent], 0.3 * episode->distance - 2 * episode->time + bonus, 1e-4);
            places[episode->finished ? episode->place : 0]++;
            sums[agent] = 0;
        }
    }
    assert_true(places[0] && places[1] && places[2] && places[3]);
    close_env(&fixture);
}

/* Each agent mixes its own bad habit with spells of good riding, and so crosses the line backward,
 * circles, strays and is rescued. */
static void misbehave(const EnvFixture *fixture, uint32_t step)
{
    teach(fixture);
    for (uint32_t agent = 0; agent < fixture->info.agent_count && step < 900; agent++) {
        float *action = action_of(fixture, agent);
        if (step / (10 + 20 * agent) % 4 == 0)
            continue;
        action[HSIM_ACTION_THROTTLE] = agent % 3 == 0 ? -1.0f : 1.0f;
        action[HSIM_ACTION_STEER] = agent % 3 == 1 ? 1.0f : 0.0f;
        action[HSIM_ACTION_BRAKE] = 0;
    }
}

static void every_way_to_the_finish_earns_the_same_progress_and_none_earns_more(void **state)
{
    (void)state;
    HsimEnvDef def = env_def_on(ENV_TRACK_LOOP);
    def.agent_count = def.group_size = 9;
    def.laps = 3;
    def.step_limit = 2000;
    def.autoreset = HSIM_AUTORESET_DISABLED;
    def.rewards = (HsimRewardWeights){.progress = 1};
    EnvFixture fixture = open_env(&def);
    double sums[9] = {0}, most[9] = {0}, lost = 0;
    for (uint32_t step = 0; step < def.step_limit; step++) {
        misbehave(&fixture, step);
        step_env(&fixture);
        for (uint32_t agent = 0; agent < 9; agent++) {
            sums[agent] += (double)fixture.arrays.rewards[agent];
            most[agent] = fmax(most[agent], sums[agent]);
            lost += fmax(0, -(double)fixture.arrays.rewards[agent]);
        }
    }
    uint32_t rescues = 0;
    for (uint32_t agent = 0; agent < 9; agent++) {
        const HsimEpisode *episode = &fixture.arrays.episodes[agent];
        assert_true(episode->finished);
        assert_near(sums[agent], 3 * lap_length(&def) - episode->start, 1e-3);
        assert_true(most[agent] == sums[agent]);
        rescues += episode->rescues;
    }
    assert_true(rescues > 0 && lost > 500);
    close_env(&fixture);
}

/* Rides straight on at full throttle, and returns the result of agent 0. */
static HsimEpisode ride_straight(HsimEnvDef def, HsimRewardWeights weights)
{
    def.rewards = weights;
    def.step_limit = 400;
    EnvFixture fixture = open_env(&def);
    action_of(&fixture, 0)[HSIM_ACTION_THROTTLE] = 1;
    while (!has_ended(&fixture, 0))
        step_env(&fixture);
    const HsimEpisode episode = fixture.arrays.episodes[0];
    close_env(&fixture);
    return episode;
}

static void straying_costs_its_rescues_and_missed_gates(void **state)
{
    (void)state;
    const HsimEnvDef def = env_def_on(ENV_TRACK_LOOP);
    const HsimEpisode rescued = ride_straight(def, (HsimRewardWeights){.rescue = -3});
    assert_true(rescued.rescues > 0 && rescued.total_reward == -3.0 * rescued.rescues);

    /* Passing wide of the second gate, which faces +X. */
    HsimEnvDef wide = def;
    wide.rewards = (HsimRewardWeights){.missed_gate = -5};
    EnvFixture fixture = open_env(&wide);
    double sum = 0;
    HsimRaceProgress progress = {0};
    for (uint32_t missed_steps = 0; missed_steps < 5; missed_steps += progress.missed_gate) {
        assert_true(sum == (progress.missed_gate ? -5 : 0) && !has_ended(&fixture, 0));
        const HsimBikeState bike = agent_state(&fixture, 0);
        const float wanted_yaw = bike.position.z < 55 ? 0 : PI_F / 2;
        action_of(&fixture, 0)[HSIM_ACTION_THROTTLE] = 0.6f;
        action_of(&fixture, 0)[HSIM_ACTION_STEER] = 3 * (bike.yaw - wanted_yaw);
        step_env(&fixture);
        sum += (double)fixture.arrays.rewards[0];
        HsimBikeId id;
        const HsimWorld *world = hsim_env_world(fixture.env, 0, &id);
        assert_ok(hsim_race_get_progress(world, id, &progress));
    }
    close_env(&fixture);
}

static double closing_speeds(const HsimWorld *world, HsimBikeId bike, HsimEventKind kind)
{
    const HsimEvents events = hsim_world_events(world);
    assert_int_equal(events.dropped, 0);
    double sum = 0;
    for (const HsimEvent *event = events.items; event < events.items + events.count; event++)
        if (event->kind == kind && (event->bike == bike || event->other == bike))
            sum += event->value;
    return sum;
}

static void contacts_cost_their_closing_speeds(void **state)
{
    (void)state;
    HsimEnvDef def = env_def_on(ENV_TRACK_MOVING);
    def.task = HSIM_TASK_RACE;
    def.agent_count = def.agents_per_race = 8;
    def.ticks_per_step = 1;
    def.rewards = (HsimRewardWeights){.ground_contact = -1, .bike_contact = -0.25f};
    EnvFixture fixture = open_env(&def);
    double with_ground = 0, with_bikes = 0;
    for (uint32_t step = 0; step < 600; step++) {
        teach_with_noise(&fixture, step / 30);
        step_env(&fixture);
        for (uint32_t agent = 0; agent < 8; agent++) {
            HsimBikeId bike;
            const HsimWorld *world = hsim_env_world(fixture.env, agent, &bike);
            const double ground = closing_speeds(world, bike, HSIM_EVENT_GROUND_CONTACT);
            const double bikes = closing_speeds(world, bike, HSIM_EVENT_BIKE_CONTACT);
            assert_near(fixture.arrays.rewards[agent], -ground - 0.25 * bikes, 1e-5);
            with_ground += ground;
            with_bikes += bikes;
        }
    }
    assert_true(with_ground > 1 && with_bikes > 1);
    close_env(&fixture);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_return_is_the_weighted_sum_of_what_the_episode_reports),
        cmocka_unit_test(every_way_to_the_finish_earns_the_same_progress_and_none_earns_more),
        cmocka_unit_test(straying_costs_its_rescues_and_missed_gates),
        cmocka_unit_test(contacts_cost_their_closing_speeds),
    };
    return cmocka_run_group_tests(tests, make_env_tracks, destroy_env_tracks);
}
