"""What a bike is made from: a class or a bike file, and changes to that."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING, TypeAlias

from ._calls import c_string, call, read
from ._convert import CData, changed, enum_value
from ._native import lib
from .structs import BikeClass, BikeClassLike, BikeDef, BikeDefFields, BikeFileInfo
from .track import load_options, looks_like_a_file

if TYPE_CHECKING:
    from typing_extensions import Unpack

BikeLike: TypeAlias = BikeClassLike | BikeDef | BikeDefFields | str | os.PathLike[str]


def _names_a_file(bike: str | os.PathLike[str]) -> bool:
    return str(bike).upper() not in BikeClass.__members__ and looks_like_a_file(bike)


def c_bike_def(bike: BikeLike, changes: BikeDefFields | None = None) -> CData:
    if isinstance(bike, str | os.PathLike) and _names_a_file(bike):
        bike = load_bike(bike).def_
    if isinstance(bike, str | int):
        return changed(lib.hsim_bike_def(enum_value(BikeClass, bike, "bike")), changes)
    return changed(lib.hsim_bike_def(lib.HSIM_BIKE_RACER), bike, changes)


def bike_def(bike: BikeLike = "racer", /, **changes: Unpack[BikeDefFields]) -> BikeDef:
    """The def of a class or a file, or a copy of a def, with some members changed."""
    return read(BikeDef, c_bike_def(bike, changes))


def load_bike(path: str | os.PathLike[str], *, skip_missing: bool = False) -> BikeFileInfo:
    """Reads a bike file. Its `def_` is ready for World.add_bike()."""
    file = call(lib.hsim_bike_file_load, c_string(path), load_options(skip_missing))
    try:
        return read(BikeFileInfo, lib.hsim_bike_file_info(file))
    finally:
        lib.hsim_bike_file_destroy(file)
