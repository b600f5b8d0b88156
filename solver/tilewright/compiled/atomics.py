"""The one operation by which kernels on different threads share out work."""

from typing import Any

from .bits import Ints
from .jit import inline, intrinsic


@intrinsic
def _fetch_and_increment(_context: Any, counters: Any, _index: Any) -> Any:
    from numba import types

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        array = context.make_array(signature.args[0])(context, builder, arguments[0])
        counter = builder.gep(array.data, [arguments[1]])
        return builder.atomic_rmw("add", counter, context.get_constant(types.int64, 1), "monotonic")

    return types.int64(counters, types.int64), generate


@inline
def take_ticket(counters: Ints, index: int) -> int:
    """Add one to `counters[index]` and return its old value, which no other thread is given."""
    ticket: int = _fetch_and_increment(counters, index)
    return ticket
