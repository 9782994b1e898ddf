"""The tasks as a vector environment of Stable-Baselines3, which must be installed."""

from __future__ import annotations

import time
from collections.abc import Iterable
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray
from stable_baselines3.common.monitor import Monitor
from stable_baselines3.common.vec_env import VecEnv

from ._arrays import Flags, Floats
from .tasks import TASK_IDS
from .vector_env import Info, VectorEnv

Indices = int | Iterable[int] | None


class SB3VecEnv(VecEnv):
    """Takes the arguments of gymnasium.make_vec(). `env` is the hoversim.VectorEnv inside.

    It reports episodes as a Monitor does, with `is_success` for a finish. All agents are in one
    object, so an attribute or a method of any of them is that of `env`.
    """

    def __init__(
        self, task_id: str = TASK_IDS["time_trial"], num_envs: int = 1, **settings: Any
    ) -> None:
        env = gymnasium.make_vec(task_id, num_envs, autoreset_mode="SameStep", **settings)
        assert isinstance(env, VectorEnv)
        self.env = env
        self._actions: NDArray[Any] = np.empty(0)
        self._start_time = time.time()
        super().__init__(num_envs, env.single_observation_space, env.single_action_space)

    def reset(self) -> Floats:
        observations, _ = self.env.reset(seed=self._seeds)
        self._reset_seeds()
        self._reset_options()
        return observations

    def step_async(self, actions: NDArray[Any]) -> None:
        self._actions = actions

    def step_wait(self) -> tuple[Floats, Floats, Flags, list[Info]]:
        observations, rewards, terminated, truncated, info = self.env.step(self._actions)
        dones = terminated | truncated
        infos: list[Info] = [{} for _ in range(self.num_envs)]
        if "active" in info:
            infos = [{"active": active} for active in info["active"].tolist()]
        for agent in np.flatnonzero(dones):
            columns = info["final_info"].items()
            result = {key: column[agent].item() for key, column in columns if key[0] != "_"}
            infos[agent] |= result | {
                "terminal_observation": info["final_obs"][agent],
                "TimeLimit.truncated": bool(truncated[agent]),
                "is_success": bool(result["finished"]),
                "episode": {
                    "r": result["total_reward"],
                    "l": result["steps"],
                    "t": time.time() - self._start_time,
                },
            }
        return observations, rewards, dones, infos

    def close(self) -> None:
        self.env.close()

    def get_attr(self, attr_name: str, indices: Indices = None) -> list[Any]:
        return [getattr(self.env, attr_name) for _ in self._get_indices(indices)]

    def set_attr(self, attr_name: str, value: Any, indices: Indices = None) -> None:
        setattr(self.env, attr_name, value)

    def env_method(
        self, method_name: str, *method_args: Any, indices: Indices = None, **method_kwargs: Any
    ) -> list[Any]:
        """Calls the method once. An array with a row for each agent is shared out among them."""
        result = getattr(self.env, method_name)(*method_args, **method_kwargs)
        has_rows = isinstance(result, np.ndarray) and len(result) == self.num_envs
        return [result[i] if has_rows else result for i in self._get_indices(indices)]

    def env_is_wrapped(
        self, wrapper_class: type[gymnasium.Wrapper[Any, Any, Any, Any]], indices: Indices = None
    ) -> list[bool]:
        return [wrapper_class is Monitor for _ in self._get_indices(indices)]
