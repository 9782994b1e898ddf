"""A task with one agent, as gymnasium.make() gives it."""

from __future__ import annotations

import dataclasses
import warnings
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import ArrayLike

from . import structs as s
from ._arrays import Floats
from ._batch import Batch, Tracks, copy_actions
from ._calls import read
from ._native import ffi, lib
from .bike import Bike
from .replay import Replay
from .tasks import task_settings
from .track import BUILTIN_TRACKS

_step = lib.hsim_env_step


class _Buffers:
    """The arrays of a step, made once, since a step takes only a few microseconds."""

    def __init__(self, info: s.EnvInfo) -> None:
        self.action = np.zeros(info.action_size, np.float32)
        self.action_bytes = self.action.data
        self.observation = np.zeros(info.observation_size, np.float32)
        self.reward, self.flags = ffi.new("float[1]"), ffi.new("bool[2]")
        self.episode, self.error = ffi.new("HsimEpisode *"), ffi.new("HsimError *")
        self.arrays = ffi.new("HsimEnvArrays *")
        self.arrays.actions = ffi.from_buffer("float[]", self.action)
        self.arrays.observations = ffi.from_buffer("float[]", self.observation)
        self.arrays.rewards, self.arrays.episodes = self.reward, self.episode
        self.arrays.terminated, self.arrays.truncated = self.flags, self.flags + 1
        self._info = info

    def take_episode(self) -> dict[str, Any]:
        """The library writes the result once, on the step that ends the episode."""
        if not self.episode.steps:
            warnings.warn("step() after an episode's end does nothing; call reset()", stacklevel=3)
            return {}
        result = dataclasses.asdict(read(s.Episode, self.episode))
        self.episode.steps = 0
        return result

    def __reduce__(self) -> tuple[type[_Buffers], tuple[s.EnvInfo]]:
        return _Buffers, (self._info,)


class Env(gymnasium.Env[Floats, Floats]):
    """`settings` are members of EnvDef. The info of an episode's last step is its Episode.

    In a race the AI rides every other bike, including those of the other `agents_per_race`. One
    agent's step cannot be shared out, so `threads` makes no difference.
    """

    def __init__(
        self,
        task: s.EnvTaskLike = "time_trial",
        track: Tracks = BUILTIN_TRACKS[0],
        threads: int = 1,
        render_mode: str | None = None,
        **settings: Any,
    ) -> None:
        settings = task_settings(task, render_mode, settings, agent_count=1, autoreset="disabled")
        if "rivals" in settings and settings.get("agents_per_race", 1) > 1:
            settings["rivals"] += settings.pop("agents_per_race") - 1
        self._batch = Batch(track, threads, settings)
        self._buffers = _Buffers(self._batch.info)
        self.observation_space = self._batch.observation_space()
        self.action_space = self._batch.action_space()
        self.observation_columns = self._batch.columns
        self.definition = self._batch.definition

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Floats, dict[str, Any]]:
        super().reset(seed=seed)
        return self._batch.reset(seed, self.np_random, None)[0], {}

    def step(self, action: ArrayLike) -> tuple[Floats, float, bool, bool, dict[str, Any]]:
        env, buffers = self._batch.handle, self._buffers
        with env.lock:
            try:
                # The quickest copy. It takes only an array of float32 of the right shape.
                buffers.action_bytes[:] = action  # type: ignore[assignment]
            except (TypeError, ValueError, BufferError, NotImplementedError):
                copy_actions(buffers.action, action)
            if _step(env.pointer, buffers.arrays, buffers.error):
                raise self._batch.step_failure(buffers.error)
            flags = buffers.flags
            terminated, truncated = flags[0], flags[1]
            info = buffers.take_episode() if terminated or truncated else {}
            return buffers.observation.copy(), buffers.reward[0], terminated, truncated, info

    def close(self) -> None:
        self._batch.close()

    def teacher(self, level: s.AiLevelLike = "standard") -> Floats:
        """The action that the AI would take."""
        return np.asarray(self._batch.teacher(level)[0])

    def replay(self, *, current: bool = False) -> Replay:
        """The last episode that ended, or the current one so far. It needs `keep_actions=True`.

        An episode that a wrapper has ended is still the current one, until reset().
        """
        return self._batch.replay(0, current)

    def bike(self) -> Bike:
        """The agent's bike, in a copy of its world as it is now."""
        return self._batch.bike(0)

    @property
    def hash(self) -> int:
        """As hsim_env_hash() gives it."""
        return self._batch.hash()
