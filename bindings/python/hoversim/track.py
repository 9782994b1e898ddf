"""Tracks."""

from __future__ import annotations

import json
import numbers
import os
from collections.abc import Callable, Mapping
from functools import cached_property
from itertools import count, takewhile
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from ._arrays import Records, records
from ._calls import c_string, call, fetch, fetch_text, read, sized
from ._convert import CData, changed, text
from ._handle import NO_LOCK, Handle
from ._native import ffi, lib
from .errors import InputError
from .structs import FIXED_SHAPE, GenerateDefFields, RouteLocation, TrackInfo

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from .structs import VectorLike

BUILTIN_TRACKS = tuple(map(text, takewhile(bool, map(lib.hsim_track_builtin_name, count()))))


def load_options(skip_missing: bool) -> CData:
    return changed(lib.hsim_load_options(), {"skip_missing": skip_missing})


class Track:
    """An immutable course, which any number of worlds and threads may share.

    Make one with builtin(), load(), parse() or generate(). A pickle of it holds the whole track.
    """

    def __init__(self, handle: Handle) -> None:
        if not isinstance(handle, Handle):
            raise TypeError("make a track with Track.builtin(), load(), parse() or generate()")
        self._handle = handle
        self._info = lib.hsim_track_info(handle.pointer)

    @classmethod
    def _made_by(cls, function: Any, *arguments: object) -> Track:
        return cls(Handle(call(function, *arguments), lib.hsim_track_destroy, lock=NO_LOCK))

    @classmethod
    def builtin(cls, name: str = BUILTIN_TRACKS[0]) -> Track:
        """One of BUILTIN_TRACKS."""
        return cls._made_by(lib.hsim_track_builtin, c_string(name), None)

    @classmethod
    def load(cls, path: str | os.PathLike[str], *, skip_missing: bool = False) -> Track:
        """Reads a track file and the model that it names, or a glTF model with markers."""
        return cls._made_by(lib.hsim_track_load, c_string(path), load_options(skip_missing))

    @classmethod
    def parse(
        cls,
        source: str | bytes | Mapping[str, Any],
        *,
        files: Mapping[str, bytes] | None = None,
        skip_missing: bool = False,
    ) -> Track:
        """Reads JSON, as text or as a dict. Its model is looked for among `files`, by name."""
        if isinstance(source, Mapping):
            source = json.dumps(source, default=_plain_json)
        data = sized(source.encode() if isinstance(source, str) else source)
        options = load_options(skip_missing)
        contents = [(c_string(name), *sized(file)) for name, file in (files or {}).items()]
        in_memory = ffi.new(
            "HsimMemoryFile[]", [(name, ffi.from_buffer(file), n) for name, file, n in contents]
        )
        options.files, options.file_count = in_memory, len(in_memory)
        return cls._made_by(lib.hsim_track_parse, *data, options)

    @classmethod
    def generate(cls, seed: int = 0, /, **options: Unpack[GenerateDefFields]) -> Track:
        """The track that a seed gives, which is the same on every platform."""
        definition = changed(lib.hsim_generate_def(), {"seed": seed, **options})
        return cls._made_by(lib.hsim_track_generate, definition, None)

    @property
    def name(self) -> str:
        return text(getattr(self._info, "def").name)

    @property
    def hash(self) -> int:
        return int(self._info.hash)

    @property
    def lap_length(self) -> float:
        """Metres along the route."""
        return float(self._info.lap_length)

    @cached_property
    def info(self) -> TrackInfo:
        """All that the track holds. Its gates, pads and sea are in `info.def_`."""
        return read(TrackInfo, self._info)

    def triangles(self, shape: int = FIXED_SHAPE) -> Records:
        """A Triangle record for each of the fixed ground's, or of a float's or platform's shape."""
        result = records(
            "HsimTriangle", call(lib.hsim_track_triangles, self._handle, shape, None, 0)
        )
        call(lib.hsim_track_triangles, self._handle, shape, result, len(result))
        return result

    def route(self, distance: ArrayLike) -> Records:
        """A RouteSample record for each distance from gate 0."""
        distances = np.asarray(distance, np.float64)
        result = records("HsimRouteSample", distances.shape)
        samples = ffi.from_buffer("HsimRouteSample[]", result)
        for i, metres in enumerate(distances.ravel().tolist()):
            # call() is slow for so small a job, so it is used only to raise a failure.
            if lib.hsim_route_sample(self._handle.pointer, metres, samples + i) != lib.HSIM_OK:
                call(lib.hsim_route_sample, self._handle, metres, samples + i)
        return result

    def locate(self, position: VectorLike) -> RouteLocation:
        """The point of the route that is nearest to a position."""
        return fetch(RouteLocation, lib.hsim_route_locate, self._handle, position)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Track) and self._hashes() == other._hashes()

    def __hash__(self) -> int:
        return hash(self._hashes())

    def _hashes(self) -> tuple[int, int]:
        return self._info.hash, self._info.extended_hash

    def __repr__(self) -> str:
        return f"<Track {self.name!r} {self.hash:016x}>"

    def __deepcopy__(self, memo: object) -> Track:
        return self

    def __reduce__(self) -> tuple[Callable[..., object], tuple[object, ...]]:
        # A replay embeds its track, with any model, so an empty one serves as the track's bytes.
        from .replay import Recorder
        from .world import World

        return getattr, (Recorder(World(self, max_bikes=1)).replay(), "track")


TrackLike: TypeAlias = Track | str | os.PathLike[str] | int


def as_track(track: TrackLike) -> Track:
    """A track from a built-in track's name, a file's path or the generator's seed."""
    if isinstance(track, Track):
        return track
    if isinstance(track, numbers.Integral):
        return Track.generate(int(track))
    if not isinstance(track, str | os.PathLike):
        raise TypeError(f"track: wanted a Track, a name, a path or a seed, found {track!r:.80}")
    if track in BUILTIN_TRACKS:
        return Track.builtin(str(track))
    if looks_like_a_file(track):
        return Track.load(track)
    raise InputError(f"track: wanted {', '.join(BUILTIN_TRACKS)} or a file, found {track!r}")


def looks_like_a_file(name: str | os.PathLike[str]) -> bool:
    return not isinstance(name, str) or "." in name or os.sep in name or os.path.exists(name)


def _plain_json(value: object) -> object:
    if isinstance(value, np.ndarray | np.generic):
        return value.tolist()
    raise TypeError(f"a track's JSON cannot hold a {type(value).__name__}")


def builtin_json(name: str) -> str:
    """The JSON of a built-in track, to start one of your own from."""
    if name not in BUILTIN_TRACKS:
        raise ValueError(f"wanted one of {', '.join(BUILTIN_TRACKS)}, found {name!r}")
    return text(lib.hsim_track_builtin_json(name.encode()))


def generate_json(seed: int = 0, /, **options: Unpack[GenerateDefFields]) -> str:
    """The JSON of the track that Track.generate() makes."""
    definition = changed(lib.hsim_generate_def(), {"seed": seed, **options})
    return fetch_text(lib.hsim_generate_json, definition)
