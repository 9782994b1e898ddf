import pickle

import gymnasium
import numpy as np
import pytest
from gymnasium.wrappers import vector as wrappers

import hoversim

TIME_TRIAL, RACE = "hoversim/TimeTrial-v1", "hoversim/Race-v1"


def started(task=TIME_TRIAL, count=4, seed=0, **settings):
    env = gymnasium.make_vec(task, count, **settings)
    env.reset(seed=seed)
    return env


def ride(env, steps):
    return [env.step(env.unwrapped.teacher()) for _ in range(steps)]


def test_by_default_an_episode_restarts_on_the_next_step():
    env = started(step_limit=5)
    assert isinstance(env, hoversim.VectorEnv)
    *riding, last, restart = ride(env, 6)
    assert all(step[4] == {} and not step[3].any() for step in riding)
    assert last[3].all() and not last[2].any() and last[0] in env.observation_space
    assert (last[4]["steps"] == 5).all() and last[4]["_steps"].all()
    assert not restart[1].any() and not restart[3].any() and restart[4] == {}


def test_a_restart_on_the_same_step_keeps_the_final_observation():
    last = ride(started(step_limit=5), 5)[-1]
    same = ride(started(step_limit=5, autoreset_mode="SameStep"), 5)[-1]
    assert (np.stack(same[4]["final_obs"]) == last[0]).all() and same[4]["_final_obs"].all()
    assert (same[4]["final_info"]["distance"] == last[4]["distance"]).all()
    assert (same[0] != last[0]).any() and same[3].all()


def test_a_mask_resets_only_its_agents():
    env = started(autoreset_mode="Disabled")
    observations = ride(env, 30)[-1][0]
    before = observations.copy()
    observations[:] = 0
    mask = np.array([True, False, False, True])
    after, _ = env.reset(options={"reset_mask": mask})
    assert (after[~mask] == before[~mask]).all()
    assert [env.bike(agent).state.speed == 0 for agent in range(4)] == mask.tolist()
    for bad in (mask[:3], mask.astype(int)):
        with pytest.raises(ValueError, match="reset_mask"):
            env.reset(options={"reset_mask": bad})


@pytest.mark.skipif(gymnasium.__version__ < "1.1", reason="the modes came with Gymnasium 1.1")
def test_the_metadata_names_the_autoreset_mode():
    modes = list(gymnasium.vector.AutoresetMode)
    envs = [started(autoreset_mode=mode) for mode in modes]
    assert [env.metadata["autoreset_mode"] for env in envs] == modes


def test_seeds_may_be_one_or_a_list():
    hashes = [started(seed=seed).hash for seed in (5, np.int64(5), [5, 6, 7, 8], [8, 7, 6, 5], 6)]
    assert hashes[0] == hashes[1] == hashes[2] and len(set(hashes)) == 3
    with pytest.raises(ValueError, match="seed"):
        started(seed=[1, 2])


def test_the_standard_wrappers_count_what_the_library_counts():
    env = gymnasium.make_vec(RACE, 4, agents_per_race=2, step_limit=10)
    env = wrappers.NormalizeObservation(wrappers.RecordEpisodeStatistics(env))
    env = wrappers.DictInfoToList(wrappers.NormalizeReward(env))
    env.reset(seed=0)
    infos = [info for step in ride(env, 21) for info in step[4] if "episode" in info]
    assert len(infos) == 8
    for info in infos:
        assert info["episode"]["r"] == pytest.approx(info["total_reward"], abs=1e-4)
        assert info["episode"]["l"] == info["steps"] == 10


def test_a_races_replay_says_which_bike_was_the_agents():
    env = started(RACE, agents_per_race=4, step_limit=60, keep_actions=True)
    info = ride(env, 60)[-1][4]
    for agent in range(4):
        replay = pickle.loads(pickle.dumps(env.replay(agent)))
        places = {entrant.bike: entrant.place for entrant in replay.info.standings}
        assert places[replay.agent_bike] == info["place"][agent]


def test_no_array_changes_after_it_has_been_returned():
    env = gymnasium.make_vec(RACE, 4, agents_per_race=2, step_limit=3, autoreset_mode="SameStep")
    results, copies = [], []
    for call in (env.reset, *[lambda: env.step(env.teacher())] * 8, env.reset):
        results.append(call())
        copies.append(pickle.dumps(results[-1]))
    assert [pickle.dumps(result) for result in results] == copies


@pytest.mark.parametrize(("task", "settings"), [(TIME_TRIAL, {}), (RACE, {"agents_per_race": 4})])
def test_threads_and_pickles_change_no_result(task, settings):
    settings = {"track": range(3), "step_limit": 25, "autoreset_mode": "SameStep", **settings}
    expected = ride(started(task, 100, **settings), 60)
    for threads in (2, 7):
        env = started(task, 100, threads=threads, **settings)
        steps = ride(env, 30) + ride(pickle.loads(pickle.dumps(env)), 30)
        for step, wanted in zip(steps, expected, strict=True):
            assert all((a == b).all() for a, b in zip(step[:4], wanted[:4], strict=True))


@pytest.mark.parametrize("mode", ["sync", "async"])
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_gymnasiums_own_vector_environments_run_the_task(mode, lagoon):
    env = gymnasium.make_vec(RACE, 2, vectorization_mode=mode, track=lagoon, agents_per_race=2)
    lone = gymnasium.make(RACE)
    assert (env.reset(seed=4)[0][1] == lone.reset(seed=5)[0]).all()
    actions = np.stack(env.call("teacher"))
    assert (env.step(actions)[0][1] == lone.step(actions[1])[0]).all()
    env.close()


@pytest.mark.parametrize("actions", [np.zeros(6), np.zeros((6, 4)), np.full((4, 6), np.inf), None])
def test_bad_actions_raise_and_change_nothing(actions):
    env = started(threads=2)
    before = env.hash
    with pytest.raises((TypeError, ValueError), match="action"):
        env.step(actions)
    assert env.hash == before
    ride(env, 1)
