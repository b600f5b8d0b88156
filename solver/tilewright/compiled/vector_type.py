"""numba's type for a `Vector`, and its operators. Only compiling imports this."""

import operator
from collections.abc import Callable
from typing import Any

import numba
from llvmlite import ir
from numba.core.typing.templates import ConcreteTemplate, infer_global
from numba.extending import lower_builtin, models, register_model

from .toolchain import VECTOR_WORDS


class _VectorType(numba.types.Type):  # type: ignore[misc]
    pass


@register_model(_VectorType)
class _VectorModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, ir.VectorType(ir.IntType(64), VECTOR_WORDS))


vector = _VectorType("vector")


def _define(operation: Callable[..., Any], instruction: str, operands: int) -> None:
    kinds = (vector,) * operands
    infer_global(operation)(type(instruction, (ConcreteTemplate,), {"cases": [vector(*kinds)]}))

    @lower_builtin(operation, *kinds)  # type: ignore[untyped-decorator]
    def generate(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return getattr(builder, instruction)(*arguments)


_define(operator.and_, "and_", 2)
_define(operator.or_, "or_", 2)
_define(operator.xor, "xor", 2)
_define(operator.lshift, "shl", 2)
_define(operator.rshift, "lshr", 2)
_define(operator.invert, "not_", 1)
