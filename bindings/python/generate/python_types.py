"""Writes hoversim.structs, which has a Python type for each struct and enum of the headers.

hoversim._convert reads these classes to learn which members Python may see and set, so the rules
for that are here alone.
"""

import keyword
import os
from collections.abc import Iterator
from typing import Any

from declarations import Declarations

# A type as cffi describes it.
CType = Any

PREAMBLE = '''\
"""The library's structs, enums and constants. This module is generated from the C headers.

A struct is a frozen dataclass. Its `Fields` are the members that may be set, as keyword arguments
or in a dict.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum, IntFlag
from typing import TYPE_CHECKING, Final, Literal, NamedTuple, TypeAlias, TypedDict

from ._native import lib

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    VectorLike: TypeAlias = Sequence[float] | NDArray[np.floating]
'''
VECTORS = ("HsimVec3", "HsimQuat")
# Python has exceptions, and methods for commands, in place of these.
HIDDEN_TYPES = ("HsimAllocator", "HsimError", "HsimCommand", "HsimEnvArrays")
HIDDEN_MEMBERS = ("reserved", "unused", "initialised")
# C declares a set of bits as a plain integer, so only the member's name tells its enum.
BITS = {
    "cancel": "Cancel",
    "moves": "Move",
    "observation_groups": "ObservationGroup",
    "ready_moves": "Move",
    "tags": "BikeTag",
}
PRIMITIVES = {"_Bool": "bool", "float": "float", "double": "float"}


def c_name(ctype: CType) -> str:
    return str(ctype.cname.split()[-1])


def is_bytes(ctype: CType) -> bool:
    return ctype.kind == "struct" and [name for name, _ in ctype.fields] == ["bytes"]


def annotation(ctype: CType, settable: bool) -> str | None:
    """The Python type of a member, or None if Python does not see it or may not set it."""
    if ctype.kind == "primitive":
        return PRIMITIVES.get(ctype.cname, "int")
    if ctype.kind in ("array", "pointer") and ctype.item.cname == "char":
        return None if settable else "str"
    if ctype.kind == "array":
        item = annotation(ctype.item, settable)
        return item and (f"Sequence[{item}]" if settable else f"tuple[{item}, ...]")
    name = c_name(ctype).removeprefix("Hsim")
    if ctype.kind == "enum":
        return f"{name}Like" if settable else name
    if ctype.kind != "struct" or c_name(ctype) in HIDDEN_TYPES or not ctype.fields:
        return None
    if is_bytes(ctype):
        return "bytes"
    if c_name(ctype) in VECTORS:
        return "VectorLike" if settable else name
    return f"{name} | {name}Fields" if settable else name


def counts(count: str, pointer: str) -> bool:
    """Whether a member is the length of the list before it, as `gate_count` is of `gates`."""
    return count.endswith("count") and pointer.startswith(count.removesuffix("count").rstrip("_"))


def members(struct: CType, settable: bool) -> Iterator[str]:
    """A pointer and its count become one tuple. Neither may be set, so they always agree."""
    fields = [(name, field.type) for name, field in struct.fields]
    while fields:
        name, ctype = fields.pop(0)
        text = annotation(ctype, settable)
        if text == "int" and name in BITS:
            text = BITS[name] + "Like" * settable
        if ctype.kind == "pointer" and fields and counts(fields[0][0], name):
            del fields[0]
            item = None if settable else annotation(ctype.item, settable)
            text = item and f"tuple[{item}, ...]"
        if text and name not in HIDDEN_MEMBERS:
            yield f"{name}{'_' * keyword.iskeyword(name)}: {text}"


def class_text(heading: str, docstring: str, body: list[str]) -> str:
    return "\n    ".join([f"{heading}:", *f"r'''{docstring}'''".splitlines(), *body])


def struct_definitions(ctype: CType, name: str, source: str) -> Iterator[tuple[str, str]]:
    readable = list(members(ctype, settable=False))
    if c_name(ctype) in VECTORS:
        yield name, class_text(f"class {name}(NamedTuple)", source, readable)
    elif annotation(ctype, settable=False) == name:
        yield name, class_text(f"@dataclass(frozen=True)\nclass {name}", source, readable)
        heading = f"class {name}Fields(TypedDict, total=False)"
        yield f"{name}Fields", class_text(heading, source, list(members(ctype, settable=True)))


def enum_definitions(ctype: CType, name: str, source: str) -> Iterator[tuple[str, str]]:
    in_order = sorted(ctype.relements.items(), key=lambda element: element[1])
    prefix = os.path.commonprefix(list(ctype.relements)).rpartition("_")[0] + "_"
    values = {key.removeprefix(prefix): n for key, n in in_order if not key.endswith("_COUNT")}
    base = "IntEnum" if list(values.values()) == list(range(len(values))) else "IntFlag"
    body = [f"{key} = {value}" for key, value in values.items()]
    yield name, class_text(f"class {name}({base})", source, body)
    like = f"{name} | Literal{[key.lower() for key in values]}"
    if base == "IntFlag":
        like = f"int | {like} | Sequence[{like}]"
    yield f"{name}Like", f"{name}Like: TypeAlias = {like}"


def module_text(ffi: Any, declarations: Declarations) -> str:
    definitions: dict[str, str] = {}
    for macro, kind in declarations.constants.items():
        name = macro.removeprefix("HSIM_")
        definitions[name] = f"{name}: Final[{kind.__name__}] = lib.{macro}"
    for name, source in declarations.types.items():
        ctype = ffi.typeof(name)
        define = enum_definitions if ctype.kind == "enum" else struct_definitions
        definitions.update(define(ctype, name.removeprefix("Hsim"), source))
    return "\n\n".join([PREAMBLE, *definitions.values(), f"__all__ = {list(definitions)}\n"])
