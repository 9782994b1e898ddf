"""Owning the library's objects, and keeping threads and forked processes from corrupting them."""

import os
import threading
import weakref
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from typing import Any

from .errors import Error

Lock = AbstractContextManager[Any]
# An immutable object may be used by many threads at once.
NO_LOCK: Lock = nullcontext()


class Refusal(AbstractContextManager[None]):
    """Takes the place of the lock of an object that can no longer be used."""

    def __init__(self, reason: str) -> None:
        self.reason = reason

    def __enter__(self) -> None:
        raise Error(self.reason)

    def __exit__(self, *exception: object) -> None:
        pass


class Handle:
    """A pointer to one of the library's objects. Use it only while holding `lock`.

    The object is destroyed when the last reference to its handle goes, so never in the middle of a
    call. What it `needs` is held by the finaliser, and so outlives it even in a garbage cycle.
    """

    def __init__(
        self,
        pointer: Any,
        destroy: Callable[[Any], None] | None,
        *,
        needs: object = None,
        lock: Lock | None = None,
    ) -> None:
        self.pointer = pointer
        self.lock: Lock = lock or threading.RLock()
        self.finaliser = weakref.finalize(self, _destroy, destroy, pointer, self.lock, needs)
        # A daemon thread may still be using the object when the interpreter exits.
        self.finaliser.atexit = False  # type: ignore[misc]
        if self.lock is not NO_LOCK:
            _MUTABLE_HANDLES.add(self)


def _destroy(
    destroy: Callable[[Any], None] | None, pointer: Any, lock: Lock, needs: object
) -> None:
    if destroy:
        # A recorder shares its world's lock, and leaves that world as it goes.
        with lock:
            destroy(pointer)


def _abandon_busy_objects() -> None:
    """In a forked child, an object that another thread was changing stays half changed."""
    for handle in list(_MUTABLE_HANDLES):
        lock: Any = handle.lock
        if isinstance(lock, Refusal):
            continue
        if lock.acquire(blocking=False):
            lock.release()
        else:
            handle.finaliser.detach()
            handle.lock = Refusal("another thread was using this object when the process forked")


_MUTABLE_HANDLES: weakref.WeakSet[Handle] = weakref.WeakSet()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_abandon_busy_objects)
