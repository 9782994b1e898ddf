"""Sampling a world's water and ground, and casting rays and spheres through it."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from ._arrays import Floats, Records, dtype_of, floats, from_columns, points, records
from ._calls import call, fetch_struct
from ._convert import changed, enum_value
from ._handle import Handle
from ._native import ffi, lib
from .structs import (
    ALL_CATEGORIES,
    DEFAULT_CATEGORY,
    Footprint,
    FootprintFields,
    Target,
    TargetLike,
)

if TYPE_CHECKING:
    from .bike import Bike


class Queries:
    """The part of World that samples it.

    Arguments are broadcast together, as in NumPy, and each result is a new array of their shape. A
    vector is a last axis of 3. A `blend` is a time from 0 (the tick before) to 1 (this tick).
    """

    _handle: Handle

    def water_height(self, x: ArrayLike, z: ArrayLike) -> Floats:
        """The height of the water, wakes included."""
        xs, zs = points(x, z)
        heights = np.empty_like(xs)
        call(lib.hsim_water_heights, self._handle, xs, zs, heights, xs.size)
        return heights

    def _water(self, x: ArrayLike, z: ArrayLike, blend: float, moving: bool) -> tuple[Records, Any]:
        xs, zs = points(x, z)
        samples = records("HsimWaterSample", xs.shape)
        velocities = np.empty(xs.shape, dtype_of("HsimVec3")) if moving else None
        call(
            lib.hsim_water_blended_samples,
            self._handle,
            blend,
            xs,
            zs,
            samples,
            velocities,
            xs.size,
        )
        return samples, velocities

    def sample_water(self, x: ArrayLike, z: ArrayLike, *, blend: float = 1.0) -> Records:
        """WaterSample records: the height, the normal and the vertical rate."""
        return self._water(x, z, blend, moving=False)[0]

    def water_velocity(self, x: ArrayLike, z: ArrayLike, *, blend: float = 1.0) -> Floats:
        """The velocity of the water at its surface."""
        return np.asarray(self._water(x, z, blend, moving=True)[1])

    def sample_surface(self, position: ArrayLike) -> Records:
        """SurfaceSample records, of the higher of the water and the ground below each position."""
        positions = floats("position", position, "HsimVec3")
        samples = records("HsimSurfaceSample", positions.shape[:-1])
        call(lib.hsim_surface_samples, self._handle, positions, samples, samples.size)
        return samples

    def sample_footprint(
        self,
        position: ArrayLike,
        *,
        footprint: Footprint | FootprintFields | None = None,
        **members: ArrayLike,
    ) -> Records:
        """FootprintSample records. `members` are those of FootprintQuery, such as `yaw`."""
        queries = from_columns("HsimFootprintQuery", {"position": position, **members})
        probes = ffi.buffer(changed(lib.hsim_footprint(), footprint))
        queries["footprint"] = np.frombuffer(probes, dtype_of("HsimFootprint"))[0]
        samples = records("HsimFootprintSample", queries.shape)
        call(lib.hsim_footprint_samples, self._handle, queries, samples, samples.size)
        return samples

    def cast(
        self,
        origin: ArrayLike,
        direction: ArrayLike,
        *,
        max_distance: ArrayLike = math.inf,
        radius: ArrayLike = 0.0,
        targets: TargetLike = "all",
        ignore_bike: Bike | ArrayLike = 0,
        category: ArrayLike = DEFAULT_CATEGORY,
        mask: ArrayLike = ALL_CATEGORIES,
        blend: float = 1.0,
    ) -> Records:
        """CastHit records, of the first thing that each ray, or each sphere of `radius`, touches.

        A miss has a `target` of Target.NONE. A cast hits only the bikes that a bike with its
        `category` and `mask` would notice.
        """
        columns: dict[str, Any] = {
            "ray.origin": origin,
            "ray.direction": direction,
            "ray.max_distance": max_distance,
            "radius": radius,
            "targets": enum_value(Target, targets, "targets"),
            "ignore_bike": getattr(ignore_bike, "id", ignore_bike),
            "filter.category": category,
            "filter.mask": mask,
        }
        casts = from_columns("HsimCast", columns)
        hits = records("HsimCastHit", casts.shape)
        call(lib.hsim_world_cast, self._handle, blend, casts, hits, hits.size)
        return hits

    def _track_info(self) -> Any:
        return lib.hsim_track_info(fetch_struct(lib.hsim_world_get_def, self._handle).track)

    def _ground_poses(self, function: Any, count: int, blend: float) -> Records:
        poses = records("HsimGroundPose", count)
        call(function, self._handle, blend, poses, count)
        return poses

    def float_poses(self, blend: float = 1.0) -> Records:
        """A GroundPose record for each of the track's floats."""
        return self._ground_poses(lib.hsim_float_poses, self._track_info().float_count, blend)

    def platform_poses(self, blend: float = 1.0) -> Records:
        """A GroundPose record for each of the track's platforms."""
        count = getattr(self._track_info(), "def").platform_count
        return self._ground_poses(lib.hsim_platform_poses, count, blend)
