"""Named fields that a kernel can change in place, such as where a paused search will resume."""

import inspect
from operator import itemgetter
from typing import Any, ClassVar, Self, cast

import numpy as np
from numpy.typing import NDArray

_CACHE_LINE_BYTES = 128


class Registers:
    """A subclass declares its fields, as `int`, `bool` or a NumPy type. They start at zero.

    Calling it gives a NumPy record, which kernels take by reference, inside a named tuple.
    """

    _layout: ClassVar[np.dtype[Any]]

    def __init_subclass__(cls) -> None:
        fields = inspect.get_annotations(cls, eval_str=True)
        formats = [(name, np.int64 if kind is int else kind) for name, kind in fields.items()]
        # Properties are five times as quick to read in Python as the attributes of `np.record`.
        record = type(cls.__name__, (np.void,), {name: _field(name) for name in fields})
        cls._layout = np.dtype((record, np.dtype(formats, align=True)))

    def __new__(cls, **values: int) -> Self:
        # The spare rows keep the registers of different threads out of each other's cache lines.
        record = cls.array(2 + _CACHE_LINE_BYTES // cls._layout.itemsize)[0]
        for name, value in values.items():
            record[name] = value
        return cast(Self, record)

    @classmethod
    def array(cls, *shape: int) -> NDArray[Any]:
        """An array of such records."""
        return np.zeros(shape, cls._layout)


def _field(name: str) -> property:
    return property(itemgetter(name), lambda record, value: record.__setitem__(name, value))
