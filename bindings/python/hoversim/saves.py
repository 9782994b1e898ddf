"""Reading the bytes that World.save() gives, with no world."""

import json
from typing import Any

from ._calls import call, fetch, fetch_text, read, sized
from ._native import ffi, lib
from .structs import Difference, SaveInfo


def save_info(save: bytes) -> SaveInfo:
    return fetch(SaveInfo, lib.hsim_save_get_info, *sized(save))


def save_to_dict(save: bytes) -> dict[str, Any]:
    """The whole state, as the library's JSON has it."""
    return dict(json.loads(fetch_text(lib.hsim_save_to_json, *sized(save))))


def diff_saves(first: bytes, second: bytes) -> list[Difference]:
    """Each field that differs between two saves."""
    saves = (*sized(first), *sized(second))
    count = fetch(int, lib.hsim_save_diff, *saves, None, 0)
    differences = ffi.new("HsimDifference[]", count)
    call(lib.hsim_save_diff, *saves, differences, count, ffi.new("uint32_t *"))
    return [read(Difference, differences + i) for i in range(count)]
