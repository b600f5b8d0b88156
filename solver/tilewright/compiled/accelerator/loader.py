"""Running a kernel's machine code without importing numba.

The code is numba's own, with the wrapper that unpacks Python's arguments. That wrapper calls into
three small extension modules of numba's, which are loaded here without their package.
"""

import builtins
import ctypes
import pickle
import sys
from collections.abc import Callable
from functools import cache
from importlib.machinery import PathFinder
from importlib.util import find_spec, module_from_spec
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

from llvmlite import binding as llvm


class MachineCode(NamedTuple):
    object_file: bytes
    entry: str
    """The symbol of the function that Python calls."""
    environment: str
    """The symbol of the pointer through which it finds its `constants`."""
    constants: list[Any]
    needs: list[str]
    """The symbols that it does not define."""


def load(code: MachineCode, start_numba: Callable[[], object]) -> Callable[..., Any]:
    """Each kernel has an engine of its own, so no two can clash over a symbol."""
    _provide_symbols()
    machine = llvm.Target.from_triple(llvm.get_process_triple()).create_target_machine(jit=True)
    engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), machine)
    if not all(map(llvm.address_of_symbol, code.needs)):
        start_numba()  # it provides more symbols, on some systems
    engine.add_object_file(llvm.ObjectFileRef.from_data(code.object_file))
    engine.finalize_object()

    functions = _extension("_dynfunc")
    environment = functions.Environment({})
    environment.consts.extend(code.constants)
    slot = ctypes.c_void_p.from_address(engine.get_global_value_address(code.environment))
    slot.value = id(environment)
    address = engine.get_function_address(code.entry)
    entry: Callable[..., Any] = functions.make_function(
        sys.modules[__name__], "kernel", "", address, environment, (engine,)
    )
    return entry


@cache
def _provide_symbols() -> None:
    """Those that numba registers as it starts. Any that it has registered are left alone."""
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    helpers = _extension("_helperlib").c_helpers | _extension("_dynfunc").c_helpers
    symbols = {f"numba_{name}": address for name, address in helpers.items()}
    for name, address in _extension("core.runtime._nrt_python").c_helpers.items():
        symbols[name if name.startswith("_") else f"NRT_{name}"] = address
    for name, value in vars(builtins).items():
        if isinstance(value, type) and issubclass(value, BaseException):
            symbols[f"PyExc_{name}"] = id(value)
    symbols["numba_unpickle"] = ctypes.cast(_UNPICKLER, ctypes.c_void_p).value
    for name, address in symbols.items():
        if not llvm.address_of_symbol(name):
            llvm.add_symbol(name, address)


@cache
def _unpickle(address: int, size: int, _checksum: int) -> object:
    """In place of numba's, which would import it. Kernels keep classes and errors as pickles."""
    return pickle.loads(ctypes.string_at(address, size))


_Unpickler = ctypes.PYFUNCTYPE(ctypes.py_object, ctypes.c_void_p, ctypes.c_int, ctypes.c_void_p)
_UNPICKLER = _Unpickler(_unpickle)


@cache
def _extension(name: str) -> ModuleType:
    full_name = f"numba.{name}"
    if full_name in sys.modules:
        return sys.modules[full_name]
    numba = find_spec("numba")
    assert numba and numba.origin
    folder = Path(numba.origin).parent.joinpath(*name.split(".")[:-1])
    spec = PathFinder.find_spec(full_name, [str(folder)])
    assert spec
    module = module_from_spec(spec)
    sys.modules.pop(full_name, None)  # or a later import would not bind it to its package
    return module
