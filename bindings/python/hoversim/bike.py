"""Reading and changing one bike of a world."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, TypeVar

from . import structs as s
from ._calls import call, fetch, fetch_struct
from ._convert import assign, changed, enum_value, zeroed
from ._native import ffi, lib

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from .world import World

T = TypeVar("T")


@dataclass(frozen=True)
class Bike:
    """A bike in a world. Once it has been removed, every call but `exists` raises an error.

    The C headers give the units and ranges of each call, which is `hsim_bike_` and the same name.
    """

    world: World = field(repr=False)
    id: int

    def _fetch(self, kind: type[T], function: Any, *arguments: object) -> T:
        return fetch(kind, function, self.world._handle, self.id, *arguments)

    def _change(self, function: Any, *arguments: object) -> None:
        call(function, self.world._writable(), self.id, *arguments)

    def _change_members(self, function: Any, part: str, *changes: object) -> None:
        """Changes some members of one part of the bike's def, and keeps the rest."""
        with self.world._handle.lock:
            definition = fetch_struct(lib.hsim_bike_get_def, self.world._handle, self.id)
            struct = changed(getattr(definition, part), *changes)
            takes_pointer = ffi.typeof(function).args[2].kind == "pointer"
            self._change(function, struct if takes_pointer else struct[0])

    @property
    def exists(self) -> bool:
        return bool(call(lib.hsim_bike_is_valid, self.world._handle, self.id))

    @property
    def slot(self) -> int:
        return int(call(lib.hsim_bike_slot, self.id))

    @property
    def state(self) -> s.BikeState:
        return self._fetch(s.BikeState, lib.hsim_bike_get_state)

    @property
    def definition(self) -> s.BikeDef:
        """The def that would add a bike like this one."""
        return self._fetch(s.BikeDef, lib.hsim_bike_get_def)

    @property
    def intent(self) -> s.ControlIntent:
        return self._fetch(s.ControlIntent, lib.hsim_bike_get_intent)

    @property
    def probes(self) -> s.FootprintSample:
        return self._fetch(s.FootprintSample, lib.hsim_bike_get_probes)

    @property
    def trail(self) -> s.Trail:
        return self._fetch(s.Trail, lib.hsim_bike_get_trail)

    @property
    def progress(self) -> s.RaceProgress:
        """Its race. The bike must be an entrant."""
        return self._fetch(s.RaceProgress, lib.hsim_race_get_progress)

    @property
    def route_location(self) -> s.RouteLocation:
        return self._fetch(s.RouteLocation, lib.hsim_route_locate_bike)

    def blended_pose(self, blend: float) -> s.Pose:
        """Its pose between the tick before, at 0, and this tick, at 1."""
        return self._fetch(s.Pose, lib.hsim_bike_get_blended_pose, blend)

    def suggest_intent(self, level: s.AiLevelLike = "standard") -> s.ControlIntent:
        """What the AI would do on the next tick."""
        return self._fetch(s.ControlIntent, lib.hsim_bike_suggest_intent, level)

    def pack(self) -> bytes:
        """Its motion and race, for correct() in another world."""
        return self._fetch(bytes, lib.hsim_bike_pack)

    def correct(self, packed: bytes) -> None:
        struct = ffi.new("HsimPackedBike *")
        assign(struct, packed, "packed")
        self._change(lib.hsim_bike_correct, struct)

    def set_intent(
        self, intent: s.ControlIntent | None = None, /, **controls: Unpack[s.ControlIntentFields]
    ) -> None:
        """Sets the controls until they are set again. Those that are left out are released."""
        self._change(
            lib.hsim_bike_set_intent, changed(zeroed("HsimControlIntent"), intent, controls)
        )

    def auto_play(self, level: s.AiLevelLike = "standard") -> None:
        """Hands the bike to the AI. set_tag(BikeTag.AI, False) takes it back."""
        self._change(lib.hsim_bike_auto_play, level)

    def set_tag(self, tags: s.BikeTagLike, on: bool = True) -> None:
        self._change(lib.hsim_bike_set_tag, enum_value(s.BikeTag, tags, "tags"), on)

    def set_moves(self, moves: s.MoveLike) -> None:
        self._change(lib.hsim_bike_set_moves, enum_value(s.Move, moves, "moves"))

    def set_pose(self, pose: s.Pose | None = None, /, **members: Unpack[s.PoseFields]) -> None:
        """Members that are left out keep their values, here and in the next three calls."""
        self._change_members(lib.hsim_bike_set_pose, "pose", pose, members)

    def set_stats(
        self, stats: s.BikeStats | None = None, /, **members: Unpack[s.BikeStatsFields]
    ) -> None:
        self._change_members(lib.hsim_bike_set_stats, "stats", stats, members)

    def set_footprint(
        self, footprint: s.Footprint | None = None, /, **members: Unpack[s.FootprintFields]
    ) -> None:
        self._change_members(lib.hsim_bike_set_footprint, "footprint", footprint, members)

    def set_filter(
        self, filter: s.Filter | None = None, /, **members: Unpack[s.FilterFields]
    ) -> None:
        self._change_members(lib.hsim_bike_set_filter, "filter", filter, members)

    def set_velocity(self, velocity: s.VectorLike) -> None:
        self._change(lib.hsim_bike_set_velocity, velocity)

    def set_meter(self, meter: float) -> None:
        self._change(lib.hsim_bike_set_meter, meter)

    def push(self, change: s.VectorLike) -> None:
        """Adds to its velocity."""
        self._change(lib.hsim_bike_push, change)

    def hit(self, **effects: Unpack[s.HitFields]) -> None:
        """Pushes it, spins it and cancels its boosts, in any combination."""
        self._change(lib.hsim_bike_hit, changed(zeroed("HsimHit"), effects))

    def boost(self, multiplier: float, duration: float) -> None:
        """Gives a burst, as a pad does."""
        self._change(lib.hsim_bike_boost, multiplier, duration)

    def enter_race(self, **entry: Unpack[s.RaceEntryFields]) -> None:
        """Enters the race in progress, or starts it again, with a clock of its own."""
        self._change(lib.hsim_race_enter, changed(zeroed("HsimRaceEntry"), entry))

    def respawn(self) -> None:
        self._change(lib.hsim_bike_respawn)

    def remove(self) -> None:
        self._change(lib.hsim_bike_remove)
