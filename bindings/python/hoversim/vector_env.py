"""A task with many agents, as gymnasium.make_vec() gives it."""

from __future__ import annotations

import operator
from collections.abc import Sequence
from enum import Enum
from typing import Any

import gymnasium
import numpy as np
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from . import structs as s
from ._arrays import Flags, Floats
from ._batch import EPISODE, Batch, Endings, Tracks
from .bike import Bike
from .replay import Replay
from .tasks import task_settings
from .track import BUILTIN_TRACKS

Info = dict[str, Any]

_AUTORESET_NAMES = {"NextStep": "next_step", "SameStep": "same_step", "Disabled": "disabled"}
_EPISODE_KEYS = [(name, f"_{name}") for name in EPISODE.names or ()]


def _one_seed(seed: int | Sequence[int | None] | None, count: int) -> int | None:
    """The batch has one seed. Gymnasium takes a seed `n` to mean the list `[n, n + 1, ...]`."""
    if seed is None or not isinstance(seed, Sequence | np.ndarray):
        return seed if seed is None else operator.index(seed)
    if len(seed) != count:
        raise ValueError(f"seed: wanted one seed or {count}, found {len(seed)}")
    seeds = [operator.index(item) for item in seed if item is not None]
    if not seeds:
        return None
    if len(seeds) != count:
        raise ValueError("seed: wanted a seed for every agent or for none")
    if seeds == list(range(seeds[0], seeds[0] + count)):
        return seeds[0]
    return int(np.random.SeedSequence(seeds).generate_state(1, np.uint64)[0])


def _episode_info(endings: Endings) -> Info:
    """In Gymnasium's form, where the key "_name" says which rows of "name" are set."""
    ended, episodes, finals = endings
    info: Info = {}
    for key, mask_key in _EPISODE_KEYS:
        info[key], info[mask_key] = episodes[key], ended
    if finals is None:
        return info
    return {"final_obs": finals, "_final_obs": ended, "final_info": info, "_final_info": ended}


class VectorEnv(gymnasium.vector.VectorEnv[Floats, Floats, NDArray[Any]]):
    """`settings` are members of EnvDef. Any number of `threads` gives the same results.

    Each sub-environment is one agent, and each `agents_per_race` of them in turn share a race.
    """

    def __init__(
        self,
        num_envs: int = 1,
        task: s.EnvTaskLike = "time_trial",
        track: Tracks = BUILTIN_TRACKS[0],
        threads: int = 1,
        autoreset_mode: Enum | str = "NextStep",
        max_episode_steps: int | None = None,
        render_mode: str | None = None,
        **settings: Any,
    ) -> None:
        mode = str(getattr(autoreset_mode, "value", autoreset_mode))
        autoreset = _AUTORESET_NAMES.get(mode, mode)
        if max_episode_steps is not None:
            settings["step_limit"] = max_episode_steps
        settings = task_settings(
            task, render_mode, settings, agent_count=num_envs, autoreset=autoreset
        )
        self._batch = Batch(track, threads, settings)
        self.observation_columns = self._batch.columns
        self.definition = self._batch.definition
        self.num_envs = self.definition.agent_count
        self.single_observation_space = self._batch.observation_space()
        self.single_action_space = self._batch.action_space()
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self.metadata = {"render_modes": []}
        if hasattr(gymnasium.vector, "AutoresetMode"):  # It came with Gymnasium 1.1.
            modes = gymnasium.vector.AutoresetMode
            self.metadata["autoreset_mode"] = modes[self.definition.autoreset.name]

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: Info | None = None
    ) -> tuple[Floats, Info]:
        """`options={"reset_mask": flags}` resets only some agents, in whole races."""
        seed = _one_seed(seed, self.num_envs)
        mask = None
        if options and "reset_mask" in options:
            mask = np.asarray(options["reset_mask"])
            if mask.dtype != np.bool_ or mask.shape != (self.num_envs,):
                found = f"{mask.dtype} of the shape {mask.shape}"
                raise ValueError(f"reset_mask: wanted {self.num_envs} bools, found {found}")
            mask = mask.view(np.uint8) != 0
            if seed is not None and not mask.all():
                raise ValueError("seed: the batch has one seed, so a partial reset takes none")
        super().reset(seed=seed)
        return self._batch.reset(seed, self.np_random, mask), {}

    def step(self, actions: ArrayLike) -> tuple[Floats, Floats, Flags, Flags, Info]:
        step = self._batch.step(actions)
        info = _episode_info(step.endings) if step.endings else {}
        if self.definition.agents_per_race > 1:
            info["active"], info["_active"] = step.active, np.ones(self.num_envs, np.bool_)
        return step.observations, step.rewards, step.terminated, step.truncated, info

    def close_extras(self, **kwargs: Any) -> None:
        # Gymnasium 1.0 also closes an environment whose constructor failed.
        if hasattr(self, "_batch"):
            self._batch.close()

    def render(self) -> None:
        """There is nothing to draw."""

    def teacher(self, level: s.AiLevelLike = "standard") -> Floats:
        """The action that the AI would take for each agent."""
        return self._batch.teacher(level)

    def replay(self, agent: int, *, current: bool = False) -> Replay:
        """The agent's last ended episode, or its current one so far. It needs `keep_actions`."""
        return self._batch.replay(agent, current)

    def bike(self, agent: int) -> Bike:
        """The agent's bike, in a copy of its world as it is now."""
        return self._batch.bike(agent)

    @property
    def hash(self) -> int:
        """As hsim_env_hash() gives it."""
        return self._batch.hash()
