"""The adapter, against Stable-Baselines3 itself. docs/python.md has a run of PPO."""

import gymnasium
import pytest

pytest.importorskip("stable_baselines3")

from stable_baselines3.common.env_checker import check_env
from stable_baselines3.common.evaluation import evaluate_policy
from stable_baselines3.common.vec_env import VecCheckNan, VecNormalize

from hoversim.sb3 import SB3VecEnv


class Teacher:
    def __init__(self, env):
        self.env = env

    def predict(self, observations, **options):
        return self.env.env_method("teacher"), None


def test_its_checker_has_nothing_to_say():
    check_env(gymnasium.make("hoversim/Race-v1"))


def test_a_truncated_episode_keeps_its_last_observation():
    env = SB3VecEnv("hoversim/Race-v1", 4, agents_per_race=2, step_limit=3)
    plain = gymnasium.make_vec("hoversim/Race-v1", 4, agents_per_race=2, step_limit=3)
    env.seed(9)
    assert (env.reset() == plain.reset(seed=9)[0]).all()
    for _ in range(3):
        actions = plain.teacher()
        (_, rewards, dones, infos), wanted = env.step(actions), plain.step(actions)
        assert (rewards == wanted[1]).all() and (dones == wanted[3]).all()
    assert (infos[2]["terminal_observation"] == wanted[0][2]).all()
    assert infos[2]["TimeLimit.truncated"] and not infos[2]["is_success"]
    assert infos[2]["episode"]["l"] == 3 and infos[2]["active"]
    assert (env.reset() != plain.reset(seed=9)[0]).any()


def test_evaluation_sees_the_teacher_finish():
    env = VecNormalize(VecCheckNan(SB3VecEnv(num_envs=2), raise_exception=True))
    finishes = []
    evaluate_policy(
        Teacher(env),
        env,
        n_eval_episodes=2,
        callback=lambda scope, _: scope["done"] and finishes.append(scope["info"]["is_success"]),
    )
    assert finishes == [True, True]
