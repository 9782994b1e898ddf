"""Recording a world, and playing and verifying the recording."""

from __future__ import annotations

import json
import os
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from . import structs as s
from ._calls import call, fetch, fetch_struct, fetch_text, read, sized
from ._convert import CData, changed
from ._handle import NO_LOCK, Handle
from ._native import ffi, lib
from .errors import Error
from .track import Track, TrackLike, as_track
from .world import World

if TYPE_CHECKING:
    from typing_extensions import Unpack


def _with_track(definition: CData, track: TrackLike | None) -> tuple[CData, Track | None]:
    """Names a track in a def. The caller must hold the track for as long as it uses the def."""
    course = None if track is None else as_track(track)
    definition.track = course._handle.pointer if course else ffi.NULL
    return definition, course


class Replay:
    """An immutable recording, made from the bytes of one. They need not be trusted.

    The calls that take a `track` need it only if the recording does not embed its own.
    """

    agent_bike: int | None = None
    """In a replay from an environment, the id of the agent's bike. A file does not keep it."""

    def __init__(self, data: bytes) -> None:
        self._data, size = sized(data)
        pointer = call(lib.hsim_replay_open, self._data, size, None)
        self._handle = Handle(pointer, lib.hsim_replay_destroy, lock=NO_LOCK)

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Replay:
        return cls(Path(path).read_bytes())

    def save(self, path: str | os.PathLike[str]) -> None:
        Path(path).write_bytes(self._data)

    def __bytes__(self) -> bytes:
        return self._data

    def __reduce__(self) -> tuple[type[Replay], tuple[bytes], dict[str, Any]]:
        return Replay, (self._data,), {"agent_bike": self.agent_bike}

    @cached_property
    def info(self) -> s.ReplayInfo:
        """Its versions, its ticks and the race's results."""
        return read(s.ReplayInfo, lib.hsim_replay_info(self._handle.pointer))

    @cached_property
    def track(self) -> Track:
        """The track that it embeds."""
        track = Player(self).world.track
        assert track
        return track

    def hash_at(self, tick: int) -> int:
        return fetch(int, lib.hsim_replay_get_hash, self._handle, tick)

    def inputs(self) -> Iterator[tuple[int, dict[str, Any]]]:
        """Each command, as the library's JSON has it, and the tick after which it was issued."""
        for index in range(self.info.input_count):
            entry = fetch_struct(lib.hsim_replay_get_input, self._handle, index)
            command = fetch_text(lib.hsim_command_to_json, ffi.addressof(entry, "command"))
            yield entry.tick, json.loads(command)

    def keyframes(self) -> Iterator[tuple[int, bytes]]:
        """The tick and the save of each keyframe."""
        for index in range(self.info.keyframe_count):
            keyframe = fetch_struct(lib.hsim_replay_get_keyframe, self._handle, index)
            yield keyframe.tick, bytes(ffi.buffer(keyframe.save, keyframe.size))

    def verify(self, track: TrackLike | None = None) -> None:
        """Simulates it all again, and raises DesyncError unless every tick is as recorded."""
        definition, _course = _with_track(changed(lib.hsim_player_def()), track)
        call(lib.hsim_replay_verify, self._handle, definition, None, None, 0)

    def diff(self, other: Replay) -> s.ReplayDiff:
        """Where the inputs and the states of two recordings first differ."""
        result = ffi.new("HsimReplayDiff *")
        call(lib.hsim_replay_diff, self._handle, other._handle, result, None, 0)
        return read(s.ReplayDiff, result)

    def rerecord(
        self, track: TrackLike | None = None, **settings: Unpack[s.RerecordDefFields]
    ) -> Replay:
        """Runs its commands on this release's rules, which suits a replay of an earlier one."""
        definition, _course = _with_track(changed(lib.hsim_rerecord_def(), settings), track)
        return take_replay(call(lib.hsim_replay_rerecord, self._handle, definition))


def _replay_so_far(recorder: Handle) -> Replay:
    """A recorder that has stopped raises its error, with what it kept as the error's `replay`."""
    data, size = ffi.new("void **"), ffi.new("size_t *")
    with recorder.lock:
        try:
            call(lib.hsim_recorder_get_bytes, recorder, data, size)
        except Error as error:
            error.replay = Replay(ffi.buffer(data[0], size[0])) if data[0] else None
            raise
        return Replay(ffi.buffer(data[0], size[0]))


def take_replay(recorder: CData) -> Replay:
    """The replay in a recorder that has no world. The recorder is destroyed."""
    return _replay_so_far(Handle(recorder, lib.hsim_recorder_destroy))


class Recorder:
    """Records a world from its present state, until stop() or until the recorder is dropped."""

    def __init__(self, world: World, **settings: Unpack[s.RecorderDefFields]) -> None:
        owner = world._writable()
        pointer = call(lib.hsim_recorder_create, owner, changed(lib.hsim_recorder_def(), settings))
        self._handle = Handle(pointer, lib.hsim_recorder_destroy, needs=owner, lock=owner.lock)
        self._final: Replay | None = None

    def replay(self) -> Replay:
        """The recording so far.

        If it was cut short at `max_bytes` or for lack of memory, this raises an Error whose
        `replay` holds the part that was kept.
        """
        with self._handle.lock:
            return self._final or _replay_so_far(self._handle)

    def stop(self) -> Replay:
        """Ends the recording and returns it. The world may then have another recorder."""
        with self._handle.lock:
            try:
                self._final = self.replay()
            finally:
                self._handle.finaliser()
                self._handle.pointer = ffi.NULL
            return self._final

    def __reduce__(self) -> str:
        raise TypeError("a Recorder cannot be pickled or copied, but its replay() can")


class Player:
    """Plays a replay. Iterating runs it to the end, and yields its world after each tick."""

    def __init__(
        self, replay: Replay, track: TrackLike | None = None, **settings: Unpack[s.PlayerDefFields]
    ) -> None:
        definition, course = _with_track(changed(lib.hsim_player_def(), settings), track)
        pointer = call(lib.hsim_player_create, replay._handle, definition)
        self._handle = Handle(pointer, lib.hsim_player_destroy, needs=(replay._handle, course))
        self._last_tick = replay.info.last_tick
        self.world = World._view(lib.hsim_player_world(pointer), self._handle, course)
        """The world at the player's tick. It can be read, sampled and copied, but not changed."""

    @property
    def tick(self) -> int:
        return int(call(lib.hsim_player_tick, self._handle))

    def step(self) -> None:
        call(lib.hsim_player_step, self._handle)

    def seek(self, tick: int) -> None:
        """Goes backward or forward to a tick, exactly."""
        call(lib.hsim_player_seek, self._handle, tick)

    def __iter__(self) -> Iterator[World]:
        while self.tick < self._last_tick:
            self.step()
            yield self.world

    def __reduce__(self) -> str:
        raise TypeError("a Player cannot be pickled or copied, but its replay and its world can")
