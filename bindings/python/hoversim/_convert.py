"""Converting single values between C and Python, as cffi's description of each type directs."""

import dataclasses
import operator
from collections.abc import Callable, Mapping
from enum import IntFlag
from functools import cache, reduce
from typing import Any, NamedTuple

from . import structs
from ._native import ffi

# A type, and a value, as cffi has them.
CType = Any
CData = Any


class Member(NamedTuple):
    name: str
    ctype: CType
    following: str
    """The next member, which after a pointer is its count."""
    bits: type[IntFlag] | None


@cache
def python_class(ctype: CType, suffix: str = "") -> Any:
    """The class in `structs` for a struct or an enum, or None."""
    return getattr(structs, ctype.cname.split()[-1].removeprefix("Hsim") + suffix, None)


def _flag_class(annotation: object) -> type[IntFlag] | None:
    kind = getattr(structs, str(annotation), None)
    return kind if isinstance(kind, type) and issubclass(kind, IntFlag) else None


@cache
def _layout(struct: CType, suffix: str = "") -> dict[str, Member]:
    """The members of the struct's Python class, by their names there."""
    annotations = python_class(struct).__annotations__
    names = [name for name, _ in struct.fields]
    in_c = {
        name: Member(name, field.type, following, _flag_class(annotations.get(name)))
        for (name, field), following in zip(struct.fields, [*names[1:], ""], strict=True)
    }
    return {name: in_c[name.rstrip("_")] for name in python_class(struct, suffix).__annotations__}


def text(characters: CData) -> str:
    return str(ffi.string(characters).decode(errors="replace")) if characters else ""


@cache
def reader(ctype: CType) -> Callable[[CData], Any]:
    """A function that copies a value of this type into one that holds no pointer."""
    if ctype.kind == "primitive":
        return lambda value: value
    if ctype.kind == "enum":
        return cache(python_class(ctype))
    if ctype.kind != "struct":
        if ctype.item.cname == "char":
            return text
        read_item = reader(ctype.item)
        return lambda items: tuple(map(read_item, items))
    if python_class(ctype) is None:
        return lambda struct: bytes(ffi.buffer(struct.bytes))
    kind, getters = python_class(ctype), list(map(_getter, _layout(ctype).values()))
    return lambda struct: kind(*[get(struct) for get in getters])


def _getter(member: Member) -> Callable[[CData], Any]:
    """A function that reads one member from its struct."""
    get = operator.attrgetter(member.name)
    if member.ctype.kind == "primitive" and not member.bits:
        return get
    read = member.bits or reader(member.ctype)
    if member.ctype.kind != "pointer" or member.ctype.item.cname == "char":
        return lambda struct: read(get(struct))
    count = operator.attrgetter(member.following)
    return lambda struct: read(get(struct)[0 : count(struct)]) if count(struct) else ()


def enum_value(enum: Any, value: Any, place: str) -> int:
    """From a member, its number or its name; or, for bits, from several of those."""
    if issubclass(enum, IntFlag) and isinstance(value, list | tuple | set):
        return reduce(operator.or_, (enum_value(enum, item, place) for item in value), 0)
    try:
        return int(enum[value.upper()] if isinstance(value, str) else enum(operator.index(value)))
    except (KeyError, TypeError, ValueError):
        names = ", ".join(enum.__members__).lower()
        raise ValueError(f"{place}: wanted one of {names}, found {value!r:.80}") from None


def _scalar(ctype: CType, value: Any) -> Any:
    if ctype.cname == "_Bool":
        if value not in (False, True):
            raise TypeError(f"wanted True or False, found {value!r}")
        return bool(value)
    return value if ctype.cname in ("float", "double") else operator.index(value)


def _named_members(struct: CType, value: Any, place: str) -> Mapping[str, Any]:
    if isinstance(value, Mapping):
        return value
    if dataclasses.is_dataclass(value) and isinstance(value, python_class(struct)):
        return {name: getattr(value, name) for name in _layout(struct, "Fields")}
    name = python_class(struct).__name__
    raise TypeError(f"{place}: wanted a {name} or a dict, found {type(value).__name__}")


def _items(value: Any, length: int, place: str) -> list[Any]:
    if not hasattr(value, "__len__") or len(value) != length:
        raise ValueError(f"{place}: wanted a sequence of {length}, found {value!r:.80}")
    return [value[i] for i in range(length)]


def assign(pointer: CData, value: Any, place: str = "") -> None:
    """Stores `value` at `pointer`. A dict changes only the members of a struct that it names.

    An error names `place`, which is the path to the value.
    """
    ctype = ffi.typeof(pointer).item
    if ctype.kind == "array":
        for i, item in enumerate(_items(value, ctype.length, place)):
            assign(pointer[0] + i, item, f"{place}[{i}]")
    elif ctype.kind == "enum":
        pointer[0] = enum_value(python_class(ctype), value, place)
    elif ctype.kind != "struct":
        try:
            pointer[0] = _scalar(ctype, value)
        except TypeError as error:
            raise TypeError(f"{place}: {error}") from None
        except (ValueError, OverflowError) as error:
            raise ValueError(f"{place}: {error}") from None
    elif python_class(ctype) is None:
        pointer.bytes = bytes(_items(memoryview(value).tobytes(), len(pointer.bytes), place))
    elif issubclass(python_class(ctype), tuple):
        for (name, _), item in zip(
            ctype.fields, _items(value, len(ctype.fields), place), strict=True
        ):
            assign(ffi.addressof(pointer, name), item, f"{place}.{name}")
    else:
        layout = _layout(ctype, "Fields")
        for name, item in _named_members(ctype, value, place).items():
            path = f"{place}.{name}" if place else name
            if name not in layout:
                raise TypeError(f"{path}: unknown member; wanted one of {', '.join(layout)}")
            member = layout[name]
            plain = enum_value(member.bits, item, path) if member.bits else item
            assign(ffi.addressof(pointer, member.name), plain, path)


def changed(defaults: CData, *changes: object) -> CData:
    """A pointer to a copy of the struct `defaults`, with each change that is not None."""
    struct = ffi.typeof(defaults)
    pointer = ffi.new(ffi.getctype(struct, "*"), defaults)
    for change in changes:
        if change is not None:
            assign(pointer, change, "" if isinstance(change, Mapping) else "the argument")
    return pointer


def zeroed(struct: str) -> CData:
    return ffi.new(f"{struct} *")[0]
