"""The tasks with one agent. Warnings are errors in all tests."""

import copy
import pickle

import gymnasium
import numpy as np
import pytest
from gymnasium import wrappers
from gymnasium.utils.env_checker import check_env

import hoversim

TASKS = ["hoversim/TimeTrial-v1", "hoversim/Race-v1"]


def ride(env, steps):
    return [env.step(env.unwrapped.teacher()) for _ in range(steps)]


def ride_to_the_end(env):
    total_reward = 0.0
    while True:
        _, reward, terminated, truncated, info = env.step(env.unwrapped.teacher())
        total_reward += reward
        if terminated or truncated:
            return total_reward, terminated, info


@pytest.mark.parametrize(
    ("task", "settings"),
    [
        (TASKS[0], {}),
        (TASKS[0], {"track": [0, "harbour"], "threads": 2, "random_starts": {"share": 1}}),
        (TASKS[0], {"scale_observations": False, "bike": {"moves": "tricks"}}),
        (TASKS[1], {}),
        (TASKS[1], {"track": "open-sea", "agents_per_race": 8}),
    ],
)
def test_gymnasiums_checker_has_nothing_to_say(task, settings):
    check_env(gymnasium.make(task, **settings).unwrapped)


def test_the_id_can_name_the_module_to_import(run_python):
    run_python(
        "-Werror", "-c", "import gymnasium as g; g.make('hoversim:hoversim/Race-v1').reset()"
    )


@pytest.mark.parametrize("task", TASKS)
def test_the_teacher_finishes_and_the_episode_can_be_replayed(task):
    env = gymnasium.make(task, keep_actions=True)
    env.reset(seed=1)
    total_reward, terminated, info = ride_to_the_end(env)
    assert terminated and info["finished"]
    assert info["total_reward"] == pytest.approx(total_reward, abs=1e-3)
    replay = env.unwrapped.replay()
    replay.verify()
    assert info["time"] in [entrant.finish_time for entrant in replay.info.standings]


def test_an_episode_that_a_wrapper_ends_can_be_replayed():
    env = gymnasium.make(TASKS[1], keep_actions=True, max_episode_steps=20)
    env.reset(seed=1)
    ride_to_the_end(env)
    replay = env.unwrapped.replay(current=True)
    *_, world = hoversim.Player(replay)
    assert world.tick == 20 * 4
    assert hoversim.Bike(world, replay.agent_bike).state == env.unwrapped.bike().state


def test_a_copy_of_the_agents_world_reports_events():
    env = hoversim.Env()
    env.reset(seed=0)
    bike = env.bike()
    bike.auto_play()
    bike.world.step(300)
    assert hoversim.EventKind.GATE in [event.kind for event in bike.world.events]


@pytest.mark.parametrize(("settings", "bikes"), [({}, 8), ({"agents_per_race": 3, "rivals": 1}, 4)])
def test_the_ai_rides_the_rest_of_a_race(settings, bikes):
    env = gymnasium.make(TASKS[1], **settings)
    env.reset(seed=0)
    world = env.unwrapped.bike().world
    assert len(world.bikes) == bikes
    assert np.count_nonzero(world.bike_states().tags & hoversim.BikeTag.AI) == bikes - 1


def test_the_step_limit_truncates_under_the_standard_wrappers():
    env = gymnasium.make(TASKS[0], step_limit=20)
    env = wrappers.FrameStackObservation(wrappers.NormalizeObservation(env), 2)
    env = wrappers.RecordEpisodeStatistics(wrappers.ClipAction(env))
    for _ in range(2):
        env.reset()
        total_reward, terminated, info = ride_to_the_end(env)
        assert not terminated and info["episode"]["l"] == info["steps"] == 20
        assert info["episode"]["r"] == pytest.approx(total_reward)


def test_unseeded_environments_differ_and_a_seed_repeats():
    first, second = gymnasium.make(TASKS[0]), gymnasium.make(TASKS[0])
    assert (first.reset()[0] != second.reset()[0]).any()
    assert (first.reset(seed=2**70)[0] == second.reset(seed=2**70)[0]).all()
    assert (first.reset()[0] == second.reset()[0]).all()


@pytest.mark.parametrize("task", TASKS)
def test_a_pickle_carries_on_in_the_middle_of_an_episode(task):
    env = pickle.loads(pickle.dumps(gymnasium.make(task, track=range(3), step_limit=50)))
    env.reset(seed=3)
    ride(env, 30)
    futures = []
    for one in (pickle.loads(pickle.dumps(env)), copy.deepcopy(env), env):
        futures.append((ride_to_the_end(one), one.reset()[0].tobytes(), one.unwrapped.hash))
    assert futures[0] == futures[1] == futures[2]


def test_an_action_of_any_number_type_counts_the_same():
    action = np.float32([1, 0, -1, 0, 1, 0])
    hashes = set()
    for same in (
        action,
        action.tolist(),
        action.astype(">f8"),
        action.astype(int),
        -(-action)[::1],
    ):
        env = gymnasium.make(TASKS[0]).unwrapped
        first = env.reset(seed=0)[0]
        assert not np.shares_memory(env.step(same)[0], env.step(action.repeat(2)[::2])[0])
        assert (first == gymnasium.make(TASKS[0]).reset(seed=0)[0]).all()
        hashes.add(env.hash)
    assert len(hashes) == 1


@pytest.mark.parametrize(
    "action",
    [None, 1.0, [0], np.zeros(7, "f4"), np.zeros((1, 6), "f4"), bytes(24), ["0"] * 6, [np.nan] * 6],
)
def test_a_bad_action_raises_and_changes_nothing(action):
    env = hoversim.Env()
    env.reset(seed=0)
    before = env.hash
    with pytest.raises((TypeError, ValueError), match="action"):
        env.step(action)
    assert env.hash == before


def test_a_range_is_drawn_from_and_the_rest_is_the_chosen_bikes():
    env = hoversim.Env(
        bike="cruiser",
        max_stats={"top_speed": 50},
        min_sea={"beaufort": 6},
        max_sea={"beaufort": 7},
    )
    env.reset(seed=0)
    stats, cruiser = env.bike().definition.stats, hoversim.bike_def("cruiser").stats
    assert stats.mass == cruiser.mass != hoversim.bike_def().stats.mass
    assert cruiser.top_speed < stats.top_speed < 50
    assert 6 < env.bike().world.sea_state.beaufort < 7


def test_a_step_after_the_end_warns():
    env = hoversim.Env(step_limit=2, observation_groups=["water", "ranges"])
    assert env.reset()[0].shape == (8 + 7,)
    ride(env, 2)
    with pytest.warns(UserWarning, match="reset"):
        ride(env, 1)
    env.reset()
    assert ride(env, 2)[-1][4]["steps"] == 2


def test_bad_settings_raise():
    with pytest.raises(hoversim.InputError, match="agents_per_race"):
        gymnasium.make(TASKS[1], agents_per_race=300)
    with pytest.raises(gymnasium.error.ResetNeeded):
        gymnasium.make(TASKS[0]).teacher()
    with pytest.raises(hoversim.InputError, match="agent: wanted 0 to 1"):
        hoversim.VectorEnv(2).bike(5)
    with pytest.raises(hoversim.InputError, match="agents_per_race"):
        gymnasium.make(TASKS[0], agents_per_race=2)
    with pytest.raises(TypeError, match=r"rewards\.speed: unknown member"):
        gymnasium.make(TASKS[0], rewards={"speed": 1})
    with pytest.raises(ValueError, match="threads"):
        gymnasium.make(TASKS[0], threads=0)
    with pytest.raises(hoversim.InputError, match="track"):
        gymnasium.make(TASKS[0], track=[])
    with pytest.raises(gymnasium.error.ResetNeeded):
        gymnasium.make(TASKS[0]).step(np.zeros(6))
