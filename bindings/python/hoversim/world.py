"""Worlds: bikes, their wakes and a race, on one track."""

from __future__ import annotations

import dataclasses
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import structs as s
from ._arrays import Floats, Records, from_columns, records
from ._calls import call, fetch, fetch_list, fetch_struct, read, sized
from ._convert import changed, enum_value, zeroed
from ._handle import NO_LOCK, Handle
from ._native import ffi, lib
from .bike import Bike
from .bike_defs import BikeLike, c_bike_def
from .errors import Error, InputError
from .queries import Queries
from .track import Track, TrackLike, as_track

if TYPE_CHECKING:
    from typing_extensions import Unpack


def observation_columns(groups: s.ObservationGroupLike = "all") -> list[s.ObservationColumn]:
    """The name and the scale of each column that World.observe() gives for those groups."""
    bits = enum_value(s.ObservationGroup, groups, "groups")
    return fetch_list(s.ObservationColumn, lib.hsim_observation_columns, bits)


class World(Queries):
    """A simulation. With no track it has the default sea and no course.

    Threads may share a world, and their calls take turns. Separate worlds run in parallel.
    """

    _read_only = False

    def __init__(
        self, track: TrackLike | None = None, **settings: Unpack[s.WorldDefFields]
    ) -> None:
        definition = changed(lib.hsim_world_def(), settings)
        course = None if track is None else as_track(track)
        definition.track = course._handle.pointer if course else ffi.NULL
        pointer = call(lib.hsim_world_create, definition)
        self._handle = Handle(pointer, lib.hsim_world_destroy, needs=course)
        self._track = course

    @classmethod
    def _view(cls, pointer: Any, owner: Handle, track: Track | None = None) -> World:
        """A world that belongs to a player or an env, and so may only be read."""
        world = cls.__new__(cls)
        world._handle = Handle(pointer, None, needs=owner, lock=owner.lock)
        world._read_only = True
        own_track = fetch_struct(lib.hsim_world_get_def, world._handle).track
        world._track = track or Track(Handle(own_track, None, needs=owner, lock=NO_LOCK))
        return world

    def _writable(self) -> Handle:
        if self._read_only:
            raise Error("this world belongs to a player; to ride on from it, take its copy()")
        return self._handle

    @property
    def track(self) -> Track | None:
        return self._track

    @property
    def definition(self) -> s.WorldDef:
        return fetch(s.WorldDef, lib.hsim_world_get_def, self._handle)

    @property
    def tick(self) -> int:
        return int(call(lib.hsim_world_tick, self._handle))

    @property
    def hash(self) -> int:
        """Worlds on one track with equal hashes have equal futures."""
        return int(call(lib.hsim_world_hash, self._handle))

    def step(self, ticks: int = 1) -> None:
        call(lib.hsim_world_step, self._writable(), ticks)

    def reset(self) -> None:
        """Goes back to the first tick, with no bikes and no race."""
        call(lib.hsim_world_reset, self._writable())

    def set_seed(self, seed: int) -> None:
        """After reset(), this gives the world that the seed would have made."""
        call(lib.hsim_world_set_seed, self._writable(), seed)

    @property
    def events(self) -> tuple[s.Event, ...]:
        """What happened in the last step()."""
        with self._handle.lock:
            return read(s.Events, changed(lib.hsim_world_events(self._handle.pointer))).items

    @property
    def dropped_events(self) -> int:
        """How many more events the last step() had than `max_events` allows."""
        return int(call(lib.hsim_world_events, self._handle).dropped)

    @property
    def sea_state(self) -> s.SeaState:
        return fetch(s.SeaState, lib.hsim_world_get_sea_state, self._handle)

    def set_sea_state(self, *, transition: float = 0.0, **state: Unpack[s.SeaStateFields]) -> None:
        """Eases the members that are named to new values, over `transition` seconds."""
        present = fetch_struct(lib.hsim_world_get_sea_state, self._handle)
        call(lib.hsim_world_set_sea_state, self._writable(), changed(present[0], state), transition)

    def move_platform(self, platform: int, **move: Unpack[s.PlatformMoveFields]) -> None:
        """Sends a platform to a new pose. A position or a rotation that is left out stays."""
        poses = self.platform_poses()
        if not 0 <= platform < len(poses):
            raise InputError(f"platform: the track has {len(poses)}, so none is number {platform}")
        pose = {name: poses[name][platform] for name in ("position", "rotation")}
        struct = changed(zeroed("HsimPlatformMove"), pose, move)
        call(lib.hsim_platform_move, self._writable(), platform, struct)

    def add_bike(self, bike: BikeLike = "racer", /, **changes: Unpack[s.BikeDefFields]) -> Bike:
        """Adds a bike of a class, or from a file or a def, with some members changed."""
        return Bike(self, call(lib.hsim_bike_add, self._writable(), c_bike_def(bike, changes)))

    def _bike_ids(self) -> NDArray[np.uint32]:
        ids = np.empty(s.MAX_BIKES, np.uint32)
        return ids[: call(lib.hsim_world_bikes, self._handle, ids, len(ids))]

    def _id(self, bike: Bike) -> int:
        if bike.world is not self:
            raise ValueError(f"{bike} is in another world")
        return bike.id

    @property
    def bikes(self) -> list[Bike]:
        """In slot order, which is the order of every array with a row for each bike."""
        return [Bike(self, bike) for bike in self._bike_ids().tolist()]

    def bike_states(self) -> Records:
        """A BikeState record for each bike."""
        with self._handle.lock:
            ids = self._bike_ids().tolist()
            states = records("HsimBikeState", len(ids))
            rows = ffi.from_buffer("HsimBikeState[]", states)
            for row, bike in enumerate(ids):
                lib.hsim_bike_get_state(self._handle.pointer, bike, rows + row)
        return states

    def set_intents(self, **controls: ArrayLike) -> None:
        """Sets every bike's controls. Each member of ControlIntent is one value, or one a bike."""
        intents = from_columns("HsimControlIntent", controls, self._bike_ids().shape)
        call(lib.hsim_world_set_intents, self._writable(), intents, len(intents))

    def observe(
        self, bikes: Iterable[Bike] | None = None, *, groups: s.ObservationGroupLike = "all"
    ) -> Floats:
        """A row for each bike, unscaled, with the columns of observation_columns(groups)."""
        ids = self._bike_ids() if bikes is None else np.fromiter(map(self._id, bikes), np.uint32)
        bits = enum_value(s.ObservationGroup, groups, "groups")
        rows = np.empty((len(ids), call(lib.hsim_observation_columns, bits, None, 0)), np.float32)
        call(lib.hsim_bikes_observe, self._handle, ids, len(ids), bits, rows)
        return rows

    def start_race(self, **settings: Unpack[s.RaceDefFields]) -> None:
        """Puts the bikes on the grid and starts the countdown."""
        call(lib.hsim_race_start, self._writable(), changed(lib.hsim_race_def(), settings))

    @property
    def race(self) -> s.RaceState:
        return fetch(s.RaceState, lib.hsim_race_get_state, self._handle)

    @property
    def race_in_progress(self) -> bool:
        return bool(call(lib.hsim_race_in_progress, self._handle))

    @property
    def standings(self) -> list[s.RaceProgress]:
        """The entrants, the leader first."""
        with self._handle.lock:
            return fetch_list(s.RaceProgress, lib.hsim_race_standings, self._handle)

    def distances(self) -> NDArray[np.float64]:
        """The metres that each bike has raced."""
        distances = np.empty(len(self._bike_ids()), np.float64)
        call(lib.hsim_race_get_distances, self._handle, distances, len(distances))
        return distances

    def save(self, *, light: bool = False) -> bytes:
        """All that the world's future depends on. A light save leaves the wakes out."""
        size = lib.hsim_world_save_light_size if light else lib.hsim_world_save_size
        write = lib.hsim_world_save_light if light else lib.hsim_world_save
        save = bytearray(call(size, self._handle))
        call(write, self._handle, save, len(save))
        return bytes(save)

    def restore(self, save: bytes) -> None:
        """Takes the state of a save from a world with this track, tick rate and max_bikes."""
        call(lib.hsim_world_restore, self._writable(), *sized(save))

    def copy(self) -> World:
        """A separate world in the same state."""
        return self._copy_with()

    def _copy_with(self, **changes: Any) -> World:
        return _restored(self._track, self._portable_settings() | changes, self.save())

    def _portable_settings(self) -> dict[str, Any]:
        settings = dataclasses.asdict(self.definition)
        # The machine that loads a pickle may have other vector units.
        del settings["simd"]
        return settings

    def __reduce__(self) -> tuple[Callable[..., World], tuple[object, ...]]:
        return _restored, (self._track, self._portable_settings(), self.save())

    def __repr__(self) -> str:
        return f"<World on {self._track} at tick {self.tick}, {len(self._bike_ids())} bikes>"


def _restored(track: Track | None, settings: dict[str, Any], save: bytes) -> World:
    world = World(track, **settings)
    world.restore(save)
    return world
