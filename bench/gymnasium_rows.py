"""Times agent steps through Gymnasium, and prints a Markdown table.

An agent step is 4 ticks, an observation, a reward and any reset. The actions are the AI's, recorded
beforehand, so no policy is timed. A batch starts all over the course, so that episodes end on most
steps. Each figure is the best of several runs of the same steps, by the wall clock.
"""

import argparse
import time
from typing import Any, NamedTuple

import gymnasium

import hoversim

AGENTS = 1000
TIME_TRIAL, RACE = "hoversim/TimeTrial-v1", "hoversim/Race-v1"
SINGLE_TARGET_PER_S = 200_000
TWO_THREADS_TARGET = 1.9


class Task(NamedTuple):
    name: str
    task_id: str
    settings: dict[str, Any]
    target_units: tuple[float, float]
    """The time allowed, in rows of `plain_height`, with AVX-512 and with any other vector unit."""


TASKS = [
    Task("time trial, open-sea", TIME_TRIAL, {"track": "open-sea"}, (0.53, 0.7)),
    Task("time trial, lagoon", TIME_TRIAL, {"track": "lagoon"}, (1.47, 1.9)),
    Task("races of 8, open-sea", RACE, {"track": "open-sea", "agents_per_race": 8}, (2.35, 3.0)),
]
# As in the C benchmark, the targets are for the first 88 columns of the observation.
FIRST_GROUPS = {"observation_groups": hoversim.ObservationGroup.CONDITION - 1}
VARIANTS: list[dict[str, Any]] = [FIRST_GROUPS, {**FIRST_GROUPS, "threads": 2}, {}]


def teachers_actions(env: Any, steps: int) -> list[Any]:
    env.reset(seed=0)
    actions = []
    for _ in range(steps):
        actions.append(env.unwrapped.teacher())
        _, _, terminated, truncated, _ = env.step(actions[-1])
        if terminated is True or truncated is True:
            env.reset()
    return actions


def steps_per_second(env: Any, actions: list[Any]) -> float:
    env.reset(seed=0)
    start = time.perf_counter()
    for action in actions:
        _, _, terminated, truncated, _ = env.step(action)
        # A vector environment gives arrays, and resets itself.
        if terminated is True or truncated is True:
            env.reset()
    return len(actions) / (time.perf_counter() - start)


def best_rates(envs: list[Any], steps: int, rounds: int) -> list[float]:
    """The environments take turns, so that noise falls on all alike."""
    actions = teachers_actions(envs[0], steps)
    runs = [[steps_per_second(env, actions) for env in envs] for _ in range(rounds)]
    return [max(rates) for rates in zip(*runs, strict=True)]


def print_row(name: str, rate: float, target: float | None) -> None:
    verdict = f"{target:,.0f} | {'met' if rate >= target else 'missed'}" if target else " | "
    print(f"| {name} | {rate:,.0f} | {verdict} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--unit-ns", type=float, help="what ./dev bench plain_height prints")
    parser.add_argument("--steps", type=int, default=150)
    parser.add_argument("--rounds", type=int, default=10)
    options = parser.parse_args()
    has_avx512 = hoversim.World().definition.simd is hoversim.Simd.AVX512

    print("| row | agent steps a second | target | result |\n|---|---:|---:|---|")
    for task in TASKS:
        settings = {"random_starts": {"share": 1}, **task.settings}
        envs = [
            gymnasium.make_vec(task.task_id, AGENTS, **settings, **variant) for variant in VARIANTS
        ]
        one, two, full = (AGENTS * rate for rate in best_rates(envs, options.steps, options.rounds))
        units = task.target_units[0 if has_avx512 else 1]
        print_row(task.name, one, options.unit_ns and 1e9 / (units * options.unit_ns))
        print_row(f"{task.name}, two threads", two, TWO_THREADS_TARGET * one)
        print_row(f"{task.name}, every column", full, None)
    for track in ("open-sea", "lagoon"):
        single = gymnasium.make(TIME_TRIAL, track=track)
        (rate,) = best_rates([single], 20 * options.steps, options.rounds)
        print_row(f"one time trial, {track}", rate, SINGLE_TARGET_PER_S)


if __name__ == "__main__":
    main()
