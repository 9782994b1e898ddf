"""The exceptions that stand for the library's statuses."""

from __future__ import annotations

from typing import TYPE_CHECKING

from .structs import Status

if TYPE_CHECKING:
    from .replay import Replay


class Error(Exception):
    """The library refused a call. The message is the library's own."""

    replay: Replay | None = None
    """For a recording that was cut short, the part that was kept."""

    def __init__(self, message: str, status: Status = Status.ERROR_BAD_ARGUMENT) -> None:
        super().__init__(message)
        self.status = status


class InputError(Error, ValueError):
    """An argument, a track, a save or a replay is not valid."""


class FileError(Error, OSError):
    """A file could not be read."""


class DesyncError(Error):
    """Playing a replay gave another state than the recorded one."""


class OutOfMemoryError(Error, MemoryError):
    """The library could not allocate memory."""


def exception_for(status: int, message: str) -> Error:
    kinds: dict[int, type[Error]] = {
        Status.ERROR_IO: FileError,
        Status.ERROR_DESYNC: DesyncError,
        Status.ERROR_NO_MEMORY: OutOfMemoryError,
    }
    return kinds.get(status, InputError)(message, Status(status))
