"""From numba's typed code to LLVM's, in fewer instructions, for functions that make no array.

The optimiser would remove all that is left out here, so the machine code is as good. But it takes
time to write, parse and remove, and a first run waits for that.
"""

from typing import Any

from numba import types
from numba.core import cgutils, ir, lowering, typed_passes
from numba.core.compiler_machinery import register_pass
from numba.np.arrayobj import fix_integer_index


class _LeanLower(lowering.Lower):  # type: ignore[misc]
    def init(self) -> None:
        super().init()
        self._arguments: dict[str, Any] = {}

    def storevar(self, value: Any, name: str, argidx: int | None = None) -> None:
        """An argument that is never assigned to stays off the stack. A record is a large one."""
        if argidx is not None and self._assignments_to(name) == 1:
            self._arguments[name] = value
        else:
            super().storevar(value, name, argidx)

    def loadvar(self, name: str) -> Any:
        return self._arguments[name] if name in self._arguments else super().loadvar(name)

    def _assignments_to(self, name: str) -> int:
        statements = (each for block in self.blocks.values() for each in block.body)
        return sum(type(each) is ir.Assign and each.target.name == name for each in statements)

    def alloca_lltype(self, name: str, lltype: Any, datamodel: Any = None) -> Any:
        """numba would have LLVM measure each variable, for a debugger."""
        return cgutils.alloca_once(self.builder, lltype, name=name)

    def lower_getitem(self, result: Any, expression: Any, array: Any, index: Any, call: Any) -> Any:
        if not self._is_one_number(array, index):
            return super().lower_getitem(result, expression, array, index, call)
        dtype = self.typeof(array.name).dtype
        number = self.context.unpack_value(self.builder, dtype, self._address(array, index))
        return self.context.cast(self.builder, number, dtype, result)

    def lower_setitem(self, array: Any, index: Any, value: Any, call: Any) -> Any:
        if not self._is_one_number(array, index):
            return super().lower_setitem(array, index, value, call)
        dtype, given = self.typeof(array.name).dtype, self.typeof(value.name)
        number = self.context.cast(self.builder, self.loadvar(value.name), given, dtype)
        return self.context.pack_value(self.builder, dtype, number, self._address(array, index))

    def _is_one_number(self, array: Any, index: Any) -> bool:
        """Whether `array[index]` is one element of a contiguous array of numbers."""
        kind, axes = self.typeof(array.name), _axes(self.typeof(index.name))
        return (
            type(kind) is types.Array
            and kind.layout == "C"
            and kind.aligned
            and isinstance(kind.dtype, types.Number | types.Boolean)
            and len(axes) == kind.ndim
            and all(isinstance(axis, types.Integer) for axis in axes)
        )

    def _address(self, array: Any, index: Any) -> Any:
        """As numba finds it, but without a copy of the array's description on the stack."""
        context, builder = self.context, self.builder
        kind, index_kind = self.typeof(array.name), self.typeof(index.name)
        model, value = context.data_model_manager[kind], self.loadvar(array.name)
        shape = cgutils.unpack_tuple(builder, model.get(builder, value, "shape"))
        given = self.loadvar(index.name)
        is_tuple = isinstance(index_kind, types.BaseTuple)
        numbers = cgutils.unpack_tuple(builder, given, kind.ndim) if is_tuple else [given]
        indices = [
            fix_integer_index(context, builder, axis, number, size)
            for axis, number, size in zip(_axes(index_kind), numbers, shape, strict=True)
        ]
        data = model.get(builder, value, "data")
        return cgutils.get_item_pointer2(context, builder, data, shape, None, "C", indices)


def _axes(index: Any) -> tuple[Any, ...]:
    """The type of an index along each axis."""
    return tuple(index) if isinstance(index, types.BaseTuple) else (index,)


@register_pass(mutates_CFG=True, analysis_only=False)
class LeanLowering(typed_passes.BaseNativeLowering):  # type: ignore[misc]
    _name = "tilewright_lean_lowering"
    lowering_class = _LeanLower
