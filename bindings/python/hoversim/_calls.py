"""Calling the library. Each function's prototype says how to pass its arguments."""

import os
from typing import Any, TypeVar

import numpy as np

from ._convert import CData, CType, assign, reader, text
from ._handle import NO_LOCK, Handle
from ._native import ffi, lib
from .errors import Error, exception_for

T = TypeVar("T")

_ERROR_POINTER = ffi.typeof("HsimError *")
_STATUS = ffi.typeof("HsimStatus")


def failure(error: CData) -> Error:
    return exception_for(error.status, text(error.message))


def c_string(value: str | os.PathLike[str]) -> CData:
    encoded = os.fsencode(value)
    if b"\0" in encoded:
        raise ValueError(f"{value!r} holds a null character")
    return ffi.new("char[]", encoded)


def sized(buffer: bytes) -> tuple[bytes, int]:
    """The bytes of any buffer, in a form that no other thread can change, and their number."""
    copy = buffer if type(buffer) is bytes else memoryview(buffer).tobytes()
    return copy, len(copy)


def _argument(parameter: CType, value: Any, place: str) -> Any:
    if isinstance(value, ffi.CData):
        return value
    if isinstance(value, Handle):
        return value.pointer
    if parameter.kind != "pointer":
        copy = ffi.new(ffi.getctype(parameter, "*"))
        assign(copy, value, place)
        return copy[0]
    if isinstance(value, np.ndarray | bytes | bytearray):
        # Only this package's own arrays come here, and it has given them the right size.
        return ffi.cast(parameter, ffi.from_buffer(value))
    assert value is None
    return ffi.NULL


def call(function: Any, *arguments: object) -> Any:
    """Calls a function with the GIL released, under the lock of its first argument.

    The `error` parameter is supplied here, and a failure is raised.
    """
    prototype = ffi.typeof(function)
    values = [
        _argument(parameter, value, function.__name__)
        for parameter, value in zip(prototype.args, arguments, strict=False)
    ]
    error = ffi.new(_ERROR_POINTER) if _ERROR_POINTER in prototype.args else None
    with arguments[0].lock if arguments and isinstance(arguments[0], Handle) else NO_LOCK:
        result = function(*values, error) if error else function(*values)
    if error and error.status != lib.HSIM_OK:
        raise failure(error)
    if prototype.result is _STATUS and result != lib.HSIM_OK:
        raise exception_for(result, f"{function.__name__}: {text(lib.hsim_status_message(result))}")
    return result


def fetch_struct(function: Any, *arguments: object) -> CData:
    """Calls a function whose next parameter receives a result, and returns a pointer to that."""
    result = ffi.new(ffi.typeof(function).args[len(arguments)])
    call(function, *arguments, result)
    return result


def read(kind: type[T], pointer: CData) -> T:
    value = reader(ffi.typeof(pointer).item)(pointer[0])
    assert isinstance(value, kind)
    return value


def fetch(kind: type[T], function: Any, *arguments: object) -> T:
    """As fetch_struct(), with the result in Python."""
    return read(kind, fetch_struct(function, *arguments))


def fetch_list(kind: type[T], function: Any, *arguments: object) -> list[T]:
    """For a function that ends in a list and its capacity, and returns the full count."""
    count = call(function, *arguments, None, 0)
    items = ffi.new(ffi.getctype(ffi.typeof(function).args[-2].item, "[]"), count)
    count = min(count, call(function, *arguments, items, count))
    return [read(kind, items + i) for i in range(count)]


def fetch_text(function: Any, *arguments: object) -> str:
    """For a function that prints in the manner of snprintf()."""
    length = fetch(int, function, *arguments, None, 0)
    characters = ffi.new("char[]", length + 1)
    fetch(int, function, *arguments, characters, len(characters))
    return text(characters)
