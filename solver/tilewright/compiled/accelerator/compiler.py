"""From a kernel's source to machine code, by numba.

Left to itself, numba optimises and assembles every helper, and then each again inside every caller.
Here a kernel and all that it calls are optimised together, once, which is several times as quick.
"""

import gc
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

import numba
from llvmlite import binding as llvm
from numba.core import codegen, compiler, registry, targetconfig, typed_passes, untyped_passes
from numba.core.compiler_lock import global_compiler_lock
from numba.extending import models, register_model

from .loader import MachineCode
from .lowering import LeanLowering

_OPTIONS = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True, "error_model": "numpy"}
_STYLES = {
    "kernel": {},
    "tight": {"_nrt": False},
    "large": {"_nrt": False},
    "inline": {"_nrt": False, "forceinline": True},
}

_TARGET = registry.cpu_target.target_context
_TARGET.refresh()
_PLAIN_TYPES = numba.types.Number, numba.types.Boolean, numba.types.Array, numba.types.BaseTuple


@cache
def dispatcher(function: Callable[..., Any], style: str) -> Any:
    """Cached, since the type that numba makes of it does not keep it alive."""
    options = {"nopython": True, **_OPTIONS, **_STYLES[style]}
    pipeline = compiler.Compiler if style == "kernel" else _TightCompiler
    return _Dispatcher(function, targetoptions=options, pipeline_class=pipeline)


def machine_code(kernel: Any, arguments: tuple[Any, ...], style: str) -> MachineCode:
    signature = tuple(map(_argument_type, arguments))
    with global_compiler_lock, _only_linking(), _remembering_types():
        kernel.compile(signature)
        result = kernel.overloads[signature]
        context, description = result.target_context, result.fndesc
        library = context.codegen().create_library(description.qualname)
        library.add_linking_library(result.library)
        with context.push_code_library(library):
            context.create_cpython_wrapper(
                library, description, result.environment, result.call_helper, release_gil=True
            )
        entry, environment = description.llvm_cpython_wrapper_name, description.env_name
        object_file, needs = library.assemble(entry, environment, style)
    return MachineCode(object_file, entry, environment, list(result.environment.consts), needs)


def _argument_type(value: object) -> Any:
    if isinstance(value, tuple) and type(value) is not tuple:
        return _Record(tuple(map(_argument_type, value)), type(value))
    return numba.typeof(value)


class _Record(numba.types.NamedTuple):  # type: ignore[misc]
    """A named tuple that goes from function to function whole.

    numba would take it apart, into hundreds of arguments, and put it together again at each call.
    """


@register_model(_Record)
class _RecordModel(models.TupleModel):  # type: ignore[misc]
    def get_argument_type(self) -> Any:
        return self.get_value_type()

    def as_argument(self, builder: Any, value: Any) -> Any:
        return value

    def from_argument(self, builder: Any, value: Any) -> Any:
        return value


class _Dispatcher(registry.CPUDispatcher):  # type: ignore[misc]
    def get_call_template(self, arguments: Any, keywords: Any) -> Any:
        """A constant argument would have the function compiled again, for that value alone."""
        return super().get_call_template(tuple(map(numba.types.unliteral, arguments)), keywords)


class _TightCompiler(compiler.CompilerBase):  # type: ignore[misc]
    """Code that makes no array needs no passes for comprehensions and array expressions.

    It counts no references either, so it needs no `IRLegalization` to mark where variables die.
    """

    def define_pipelines(self) -> list[Any]:
        needless = (
            untyped_passes.InlineClosureLikes,
            typed_passes.NopythonRewrites,
            typed_passes.IRLegalization,
        )
        pipeline = compiler.DefaultPassBuilder.define_nopython_pipeline(self.state)
        pipeline.passes = [
            (LeanLowering if step is typed_passes.NativeLowering else step, description)
            for step, description in pipeline.passes
            if step not in needless
        ]
        pipeline.finalize()
        return [pipeline]


class _LinkedLibrary(codegen.JITCodeLibrary):  # type: ignore[misc]
    """It gathers LLVM's code for a function and its callees, and does no more until asked."""

    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout

    def finalize(self) -> None:
        """Linking waits, or a helper would be copied again at each level of the calls above it."""
        self._finalized = True

    def _get_module_for_linking(self) -> Any:
        """For a user's own numba code, which may share one of numba's helpers with a kernel."""
        return self._linked(super()._get_module_for_linking().clone())

    def _linked(self, module: Any) -> Any:
        """The linker takes only what is called already, so callers go before their callees."""
        for library in reversed(self._callees({})):
            is_ours = isinstance(library, _LinkedLibrary)
            alone: Any = super(_LinkedLibrary, library) if is_ours else library
            module.link_in(alone._get_module_for_linking(), preserve=True)
        return module

    def _callees(self, found: dict[Any, None]) -> dict[Any, None]:
        for library in self._linking_libraries:
            if library not in found:
                if isinstance(library, _LinkedLibrary):
                    library._callees(found)
                found[library] = None
        return found

    def assemble(self, entry: str, environment: str, style: str) -> tuple[bytes, list[str]]:
        """An object file that offers these two symbols, and the symbols that it needs."""
        module = self._linked(self._final_module)
        for value in (*module.functions, *module.global_variables):
            if not value.is_declaration and value.name not in (entry, environment):
                value.linkage = llvm.Linkage.internal
        for attribute in ("noinline", "optnone"):  # it only unpacks the arguments
            module.get_function(entry).add_function_attribute(attribute)
        passes, builder = self._codegen._module_pass_manager()
        if style == "large":
            tuning = llvm.create_pipeline_tuning_options(speed_level=2)
            tuning.loop_unrolling = tuning.loop_vectorization = tuning.loop_interleaving = False
            builder = llvm.create_pass_builder(self._codegen._tm, tuning)
            passes = builder.getModulePassManager()
        passes.run(module, builder)
        self._finalize_dynamic_globals()
        assert not self._dynamic_globals, "a kernel holds an address of this process"
        values = (*module.functions, *module.global_variables)
        needs = [v.name for v in values if v.is_declaration and not v.name.startswith("llvm.")]
        return self._codegen._tm.emit_object(module), needs


@contextmanager
def _only_linking() -> Iterator[None]:
    """The compiler's lock is held meanwhile, so nobody else's numba code is affected."""
    generator = _TARGET.codegen()
    generator._library_class = _LinkedLibrary
    generator.set_env = lambda *_: None  # it would write into code that is never loaded
    was_collecting = gc.isenabled()
    gc.disable()  # a sixth of the time would go on it
    try:
        yield
    finally:
        if not gc.get_freeze_count():
            gc.freeze()
            gc.unfreeze()  # into the oldest generation, which spares a look at every new object
        if was_collecting:
            gc.enable()
        del generator._library_class, generator.set_env


@contextmanager
def _remembering_types() -> Iterator[None]:
    """Work out the type of an operation on given types once. numba would search all of its
    overloads at every use, and again in each round of inference.
    """
    context = _TARGET.typing_context
    resolve, signatures = context.resolve_function_type, {}

    def resolve_once(function: Any, arguments: Any, keywords: Any) -> Any:
        flags = targetconfig.ConfigStack.top_or_none()
        if keywords or not flags or not all(isinstance(each, _PLAIN_TYPES) for each in arguments):
            return resolve(function, arguments, keywords)
        key = function, tuple(arguments), flags.nrt
        if key not in signatures:
            signatures[key] = resolve(function, arguments, keywords)
        return signatures[key]

    context.resolve_function_type = resolve_once
    try:
        yield
    finally:
        del context.resolve_function_type
