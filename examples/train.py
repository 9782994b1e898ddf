"""Trains a linear driver by an evolution strategy, with NumPy alone.

Each generation tries many small changes to the policy at once, on the same tracks and from the same
starts, and moves the policy toward those that earned more.
"""

import argparse

import gymnasium
import numpy as np
from gymnasium.vector import VectorEnv
from numpy.typing import NDArray

import hoversim

Floats = NDArray[np.float32]

TASK = "hoversim/TimeTrial-v1"
GROUPS = hoversim.ObservationGroup.MOTION | hoversim.ObservationGroup.ROUTE
TRIALS, TRACKS_PER_GENERATION, TRIAL_STEPS = 64, 8, 150
NOISE, LEARNING_RATE = 0.1, 0.02


def ride(env: VectorEnv[Floats, Floats, Floats], policies: Floats, steps: int) -> Floats:
    """Rides an episode with a policy for each agent, and returns the reward that each earned."""
    observations, _ = env.reset()
    actions = np.zeros((env.num_envs, len(hoversim.ActionColumn) - 1), np.float32)
    totals = np.zeros(env.num_envs, np.float32)
    for _ in range(steps):
        # A policy sets the first two controls, throttle and steering. Its last column is a bias.
        actions[:, :2] = (policies[..., :-1] @ observations[..., None])[..., 0] + policies[..., -1]
        observations, rewards, _, _, _ = env.step(actions)
        totals += rewards
    return totals


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--generations", type=int, default=30)
    parser.add_argument("--threads", type=int, default=2)
    options = parser.parse_args()

    # The reward is the metres gained, and nothing else.
    settings = {
        "observation_groups": GROUPS,
        "rewards": {"progress": 1, "time": 0, "finish": 0, "rescue": 0},
        "autoreset_mode": "Disabled",
        "threads": options.threads,
        "seed": 0,
    }
    training = gymnasium.make_vec(
        TASK,
        TRIALS * TRACKS_PER_GENERATION,
        track=range(32),
        group_size=TRIALS,
        same_starts=True,
        random_starts={"share": 1},
        **settings,
    )
    unseen = gymnasium.make_vec(TASK, 16, track=range(100, 116), tracks_in_order=True, **settings)

    random = np.random.default_rng(0)
    policy = np.zeros((2, len(hoversim.observation_columns(GROUPS)) + 1), np.float32)
    for generation in range(options.generations + 1):
        if generation % 10 == 0 or generation == options.generations:
            metres = ride(unseen, policy, steps=300).mean()
            print(f"generation {generation}: {metres:.0f} m in 20 s on unseen tracks")
        # Each change is tried both ways, by two agents side by side.
        changes = random.standard_normal((training.num_envs // 2, *policy.shape), np.float32)
        both_ways = np.stack([changes, -changes], axis=1).reshape(-1, *policy.shape)
        totals = ride(training, policy + NOISE * both_ways, TRIAL_STEPS)
        gains = totals[0::2] - totals[1::2]
        policy += LEARNING_RATE * np.tensordot(gains / np.linalg.norm(gains), changes, 1)


if __name__ == "__main__":
    main()
