"""NumPy arrays with the layouts of the library's structs.

An input is always copied. Its dtype and strides then cannot matter, and no other thread can change
it between the library's check and its use.
"""

from collections.abc import Mapping
from functools import cache
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._convert import CType, python_class
from ._native import ffi

Floats: TypeAlias = NDArray[np.float32]
Flags: TypeAlias = NDArray[np.bool_]
Records: TypeAlias = np.recarray[Any, np.dtype[np.record]]

_NUMPY_NAMES = {"_Bool": "bool", "float": "float32", "double": "float64"}


@cache
def dtype_of(ctype: CType | str) -> np.dtype[Any]:
    """A vector becomes a last axis of floats, and any other struct a structured type."""
    if isinstance(ctype, str):
        return dtype_of(ffi.typeof(ctype))
    if ctype.kind == "enum":
        return np.dtype(f"i{ffi.sizeof(ctype)}")
    if ctype.kind == "primitive":
        name: str = _NUMPY_NAMES.get(ctype.cname, ctype.cname.removesuffix("_t"))
        return np.dtype(name)
    if ctype.kind == "array":
        return np.dtype((dtype_of(ctype.item), (ctype.length,)))
    if issubclass(python_class(ctype), tuple):
        return np.dtype((np.float32, (len(ctype.fields),)))
    fields = {name: f for name, f in ctype.fields if name in python_class(ctype).__annotations__}
    return np.dtype(
        {
            "names": list(fields),
            "formats": [dtype_of(field.type) for field in fields.values()],
            "offsets": [field.offset for field in fields.values()],
            "itemsize": ffi.sizeof(ctype),
        }
    )


def records(struct: str, shape: int | tuple[int, ...]) -> Records:
    return np.zeros(shape, dtype_of(struct)).view(np.recarray)


def _column(name: str, values: ArrayLike, dtype: np.dtype[Any]) -> NDArray[Any]:
    """`values` as an array whose last axes fit one member."""
    column = np.asarray(values)
    if column.dtype.kind not in ("biuf" if dtype.base.kind in "bf" else "biu"):
        raise TypeError(f"{name}: wanted numbers that fit {dtype.base}, found {column.dtype}")
    if column.shape[column.ndim - dtype.ndim :] != dtype.shape:
        raise ValueError(f"{name}: wanted a last axis of {dtype.shape[0]}, found {column.shape}")
    if dtype.base.kind != "f" and (column.astype(dtype.base) != column).any():
        raise ValueError(f"{name}: found a value that does not fit {dtype.base}")
    return column


def floats(name: str, values: ArrayLike, element: str = "float") -> Floats:
    """A contiguous copy of an array of floats, or of vectors."""
    return _column(name, values, dtype_of(element)).astype(np.float32, order="C")


def points(x: ArrayLike, z: ArrayLike) -> tuple[Floats, Floats]:
    """Contiguous copies of two coordinates, broadcast together."""
    xs, zs = np.broadcast_arrays(np.asarray(x), np.asarray(z))
    return floats("x", xs), floats("z", zs)


def _member(array: NDArray[Any], path: str) -> NDArray[Any]:
    for name in path.split("."):
        if name not in (array.dtype.names or ()):
            wanted = ", ".join(array.dtype.names or ())
            raise TypeError(f"{path}: unknown member; wanted one of {wanted}")
        array = array[name]
    return array


def from_columns(
    struct: str, columns: Mapping[str, ArrayLike], shape: tuple[int, ...] | None = None
) -> NDArray[np.void]:
    """An array of structs, from arrays of members such as "ray.origin". The others are zero.

    The columns are broadcast to `shape`, or else together.
    """
    template: NDArray[np.void] = np.zeros((), dtype_of(struct))
    arrays, shapes = {}, []
    for path, values in columns.items():
        member = _member(template, path)
        arrays[path] = _column(path, values, np.dtype((member.dtype, member.shape)))
        shapes.append(arrays[path].shape[: arrays[path].ndim - member.ndim])
    result = np.zeros(np.broadcast_shapes(*shapes) if shape is None else shape, template.dtype)
    for (path, column), own_shape in zip(arrays.items(), shapes, strict=True):
        try:
            _member(result, path)[...] = column
        except ValueError:
            raise ValueError(f"{path}: wanted the shape {shape}, found {own_shape}") from None
    return result
