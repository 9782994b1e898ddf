"""The library's env, under the Gymnasium classes. The logic of the tasks is all in C."""

from __future__ import annotations

import operator
import os
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.spaces import Box
from numpy.typing import ArrayLike, NDArray

from . import structs as s
from ._arrays import Flags, Floats, dtype_of, floats
from ._calls import call, failure, read
from ._convert import CData, changed
from ._handle import Handle, Refusal
from ._native import ffi, lib
from .bike import Bike
from .bike_defs import bike_def
from .errors import Error, InputError, OutOfMemoryError
from .replay import Replay, take_replay
from .track import Track, TrackLike, as_track
from .world import World, observation_columns

Tracks: TypeAlias = TrackLike | Iterable[TrackLike]

MAX_THREADS = 1024
_MAX_EVENTS = lib.hsim_world_def().max_events
_RESET_FIRST = "the environment has no episode yet; call reset() first"
EPISODE = dtype_of("HsimEpisode")
_CLOSED = Handle(ffi.NULL, None, lock=Refusal("the environment has been closed"))
_FLOATS, _FLAGS = ffi.typeof("float[]"), ffi.typeof("bool[]")
_ARRAYS, _EPISODES = ffi.typeof("HsimEnvArrays *"), ffi.typeof("HsimEpisode[]")


class Endings(NamedTuple):
    """The episodes that a step ended. The other agents' rows are zero, or None."""

    mask: Flags
    episodes: NDArray[np.void]
    final_observations: NDArray[np.object_] | None
    """Only if the agents restart on the same step."""


class Step(NamedTuple):
    observations: Floats
    rewards: Floats
    terminated: Flags
    truncated: Flags
    active: Flags
    endings: Endings | None


def copy_actions(target: Floats, actions: ArrayLike) -> None:
    """The library reads only this copy, which no other thread can change after it is checked."""
    is_plain = isinstance(actions, np.ndarray) and actions.dtype.kind == "f"
    source = np.asarray(actions) if is_plain else floats("action", actions)
    if source.shape != target.shape:
        raise ValueError(f"action: wanted the shape {target.shape}, found {source.shape}")
    target[...] = source


def _tracks(track: Tracks) -> list[Track]:
    if isinstance(track, str | bytes | Mapping) or not isinstance(track, Iterable):
        return [as_track(track)]  # type: ignore[arg-type]
    return list(map(as_track, track))


def _c_env_def(settings: Mapping[str, Any]) -> CData:
    """To name a range is to draw from it. Stats that it leaves out are the chosen bike's."""
    bike = bike_def(settings.get("bike", "racer"))
    implied = {
        "min_stats": bike.stats,
        "max_stats": bike.stats,
        "draw_stats": "min_stats" in settings or "max_stats" in settings,
        "draw_sea": "min_sea" in settings or "max_sea" in settings,
    }
    return changed(lib.hsim_env_def(), implied, {**settings, "bike": bike})


class Batch:
    """`settings` are members of EnvDef, but `bike` may be anything that bike_def() takes."""

    def __init__(self, track: Tracks, threads: int, settings: Mapping[str, Any]) -> None:
        if not 1 <= operator.index(threads) <= MAX_THREADS:
            raise ValueError(f"threads: wanted 1 to {MAX_THREADS}, found {threads}")
        self.threads = threads
        self.tracks = _tracks(track)
        definition = _c_env_def(settings)
        self.definition = read(s.EnvDef, definition)
        pointers = ffi.new("HsimTrack *[]", [track._handle.pointer for track in self.tracks])
        definition.tracks, definition.track_count = pointers, len(pointers)
        env = call(lib.hsim_env_create, definition)
        self.handle = Handle(env, lib.hsim_env_destroy, needs=tuple(self.tracks))
        self.info = read(s.EnvInfo, lib.hsim_env_info(env))
        self.columns = observation_columns(self.definition.observation_groups)
        self._has_seed, self._started = "seed" in settings, False
        self._start_threads(self.handle)
        self._make_arrays()

    def _make_arrays(self) -> None:
        count, autoreset = self.info.agent_count, self.definition.autoreset
        self._autoresets = autoreset is not s.Autoreset.DISABLED
        self._observation_shape = count, self.info.observation_size
        self._observations = np.zeros(self._observation_shape, np.float32)
        self._actions = np.zeros((count, self.info.action_size), np.float32)
        self._episodes = np.zeros(count, EPISODE)
        self._arrays, self._error = ffi.new(_ARRAYS), ffi.new("HsimError *")
        self._arrays.actions = ffi.from_buffer(_FLOATS, self._actions)
        if autoreset is s.Autoreset.SAME_STEP:
            self._final_observations = np.zeros(self._observation_shape, np.float32)
            self._arrays.final_observations = ffi.from_buffer(_FLOATS, self._final_observations)

    def _start_threads(self, env: Handle) -> Handle:
        pool = lib.hsim_pool_create(env.pointer, self.threads)
        if not pool:
            raise OutOfMemoryError(f"cannot start {self.threads} threads", s.Status.ERROR_NO_MEMORY)
        self._pool = handle = Handle(pool, lib.hsim_pool_destroy, needs=env, lock=env.lock)
        self._pool_process = os.getpid()
        return handle

    def close(self) -> None:
        """The env and its threads go as soon as no call is using them."""
        self.handle = self._pool = _CLOSED

    def observation_space(self) -> Box:
        scaled = self.definition.scale_observations
        limit = s.SCALED_OBSERVATION_LIMIT if scaled else float(np.finfo(np.float32).max)
        return Box(-limit, limit, (self.info.observation_size,), np.float32)

    def action_space(self) -> Box:
        return Box(-1.0, 1.0, (self.info.action_size,), np.float32)

    def reset(self, seed: int | None, random: np.random.Generator, mask: Flags | None) -> Floats:
        """With no seed, the first reset draws one from `random`, and later ones carry on."""
        env = self.handle
        with env.lock:
            if seed is None and not (self._has_seed or self._started):
                seed = int(random.integers(2**64, dtype=np.uint64))
            if seed is not None:
                call(lib.hsim_env_seed, env, seed % 2**64)
            observations = self._observations.copy()
            arrays = ffi.new(_ARRAYS, {"observations": ffi.from_buffer(_FLOATS, observations)})
            call(lib.hsim_env_reset, env, mask, arrays)
            self._started = True
            self._keep(observations)
        return observations

    def _keep(self, observations: Floats) -> None:
        """A reset by mask repeats the other agents' rows. Without autoreset that is the usual kind,
        and so worth a copy that the caller cannot change."""
        self._observations = observations if self._autoresets else observations.copy()

    def step(self, actions: ArrayLike) -> Step:
        """Every array that it returns is new. The other threads wait while this Python runs, so it
        is kept short, and does without call()."""
        shape, arrays = self._observation_shape, self._arrays
        observations, rewards = np.empty(shape, np.float32), np.empty(shape[0], np.float32)
        flags = np.empty((3, shape[0]), np.bool_)
        terminated, truncated, active = flags[0], flags[1], flags[2]
        env, pool = self.handle, self._pool
        with env.lock, pool.lock:
            if self._pool_process != os.getpid():
                pool = self._start_threads(env)  # A forked child has none of its parent's.
            copy_actions(self._actions, actions)
            arrays.observations = ffi.from_buffer(_FLOATS, observations)
            arrays.rewards = ffi.from_buffer(_FLOATS, rewards)
            arrays.terminated = first = ffi.from_buffer(_FLAGS, flags)
            arrays.truncated, arrays.active = first + shape[0], first + 2 * shape[0]
            episodes = self._episodes
            arrays.episodes = ffi.from_buffer(_EPISODES, episodes)
            if lib.hsim_pool_step(pool.pointer, arrays, self._error):
                raise self.step_failure(self._error)
            self._keep(observations)
            # Without autoreset the flags stay set, but an episode's row is written only once.
            ended = terminated | truncated if self._autoresets else episodes["steps"] != 0
            endings = self._take_endings(ended) if np.count_nonzero(ended) else None
        return Step(observations, rewards, terminated, truncated, active, endings)

    def _take_endings(self, ended: Flags) -> Endings:
        episodes, self._episodes = self._episodes, np.zeros(len(ended), EPISODE)
        if not self._arrays.final_observations:
            return Endings(ended, episodes, None)
        finals = np.empty(len(ended), object)
        for agent in ended.nonzero()[0].tolist():
            finals[agent] = self._final_observations[agent].copy()
        return Endings(ended, episodes, finals)

    def step_failure(self, error: CData) -> Exception:
        return failure(error) if self._started else ResetNeeded(_RESET_FIRST)

    def teacher(self, level: s.AiLevelLike) -> Floats:
        if not self._started:
            raise ResetNeeded(_RESET_FIRST)
        actions = np.empty_like(self._actions)
        call(lib.hsim_env_suggest_actions, self.handle, level, actions)
        return actions

    def hash(self) -> int:
        return int(call(lib.hsim_env_hash, self.handle))

    def replay(self, agent: int, current: bool) -> Replay:
        record = lib.hsim_env_record_current if current else lib.hsim_env_record
        bike = ffi.new("HsimBikeId *")
        replay = take_replay(call(record, self.handle, agent, None, bike))
        replay.agent_bike = bike[0]
        return replay

    def bike(self, agent: int) -> Bike:
        if not 0 <= agent < self.info.agent_count:
            raise InputError(f"agent: wanted 0 to {self.info.agent_count - 1}, found {agent}")
        env, bike = self.handle, ffi.new("HsimBikeId *")
        with env.lock:
            world = call(lib.hsim_env_world, env, agent, bike)
            if not world:
                raise Error(f"agent {agent} is not riding an episode")
            own_track = World._view(world, env).track
            track = next(track for track in self.tracks if track == own_track)
            # The env's own worlds keep few events or none.
            copy = World._view(world, env, track)._copy_with(max_events=_MAX_EVENTS)
            return Bike(copy, bike[0])

    def __getstate__(self) -> tuple[Any, ...]:
        env = self.handle
        with env.lock:
            save = bytearray(call(lib.hsim_env_save_size, env))
            call(lib.hsim_env_save, env, save, len(save))
            progress = bytes(save), self._has_seed, self._started, self._observations.copy()
        return self.tracks, self.threads, vars(self.definition), progress

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        tracks, threads, settings, (save, has_seed, started, observations) = state
        Batch.__init__(self, tracks, threads, settings)
        call(lib.hsim_env_restore, self.handle, save, len(save))
        self._has_seed, self._started = has_seed, started
        self._observations[...] = observations
