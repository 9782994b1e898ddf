"""The Gymnasium tasks: their ids, and the settings that tell them apart."""

from typing import Any

import gymnasium

from .errors import InputError
from .structs import MAX_BIKES, EnvTask, EnvTaskLike

TASK_IDS = {"time_trial": "hoversim/TimeTrial-v1", "race": "hoversim/Race-v1"}
RACE_BIKES = 8


def register_tasks() -> None:
    for task, task_id in TASK_IDS.items():
        gymnasium.register(
            task_id,
            entry_point="hoversim.env:Env",
            vector_entry_point="hoversim.vector_env:VectorEnv",
            kwargs={"task": task},
            # The library makes these checks itself, and the wrappers would slow a step by 5%.
            order_enforce=False,
            disable_env_checker=True,
        )


def task_settings(
    task: EnvTaskLike, render_mode: str | None, settings: dict[str, Any], **fixed: object
) -> dict[str, Any]:
    """The members of EnvDef for a task. Unless told otherwise, the AI fills a race's grid."""
    if render_mode is not None:
        # Libraries that try a render mode take a TypeError to mean that there is none.
        raise TypeError("render_mode: hoversim draws nothing; record a replay, and chart that")
    for name in fixed.keys() & settings.keys():
        raise TypeError(f"{name}: this kind of environment sets it itself")
    if task in ("race", EnvTask.RACE):
        agents = settings.get("agents_per_race", 1)
        if agents not in range(1, MAX_BIKES + 1):
            raise InputError(f"agents_per_race: wanted 1 to {MAX_BIKES}, found {agents!r}")
        settings = {"rivals": max(RACE_BIKES - agents, 0), **settings}
    return {"task": task, **settings, **fixed}
