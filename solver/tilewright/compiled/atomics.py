"""The one operation by which kernels on different threads share out work."""

import threading
from typing import Any

from .bits import Ints
from .instructions import Instruction
from .jit import intrinsic

_INTERPRETED = threading.Lock()


def _atomic_add(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    array = context.make_array(signature.args[0])(context, builder, arguments[0])
    counter, one = builder.gep(array.data, [arguments[1]]), arguments[1].type(1)
    return builder.atomic_rmw("add", counter, one, "monotonic")


@intrinsic(Instruction("int64(int64[::1], int64)", _atomic_add))
def take_ticket(counters: Ints, index: int) -> int:
    """Add one to `counters[index]` and return its old value, which no other thread is given."""
    with _INTERPRETED:
        counters[index] += 1
        return int(counters[index]) - 1
