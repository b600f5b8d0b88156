"""Operations written in LLVM's terms, and the choice of them by what numba compiles for."""

from collections.abc import Callable
from typing import Any, NamedTuple

from llvmlite import binding as llvm

from .toolchain import host_features


class Target(NamedTuple):
    """What numba compiles for, in LLVM's names. Its settings can make that differ from the host."""

    processor: str
    features: frozenset[str]


def numba_target() -> Target:
    from numba import config

    listed = host_features() if config.CPU_FEATURES is None else config.CPU_FEATURES
    features = {feature[1:] for feature in listed.split(",") if feature.startswith("+")}
    if not config.ENABLE_AVX:
        features = {feature for feature in features if not feature.startswith("avx")}
    return Target(config.CPU_NAME or llvm.get_host_cpu_name(), frozenset(features))


class Instruction(NamedTuple):
    signature: str
    """In numba's notation, such as `int64(uint64)`, and with `vector` for a `Vector`."""
    generate: Callable[[Any, Any, Any, Any], Any]
    """It writes the LLVM code, as in `numba.extending.intrinsic`."""
    suits: Callable[[Target], bool] = lambda _: True

    def or_else(self, portable: Callable[..., Any]) -> Callable[..., Any]:
        """A function for numba to compile: this instruction if it suits, or else `portable`."""
        import numba.extending

        from .vector_type import vector

        if not self.suits(numba_target()):
            return portable
        signature = eval(self.signature, vars(numba.types) | {"vector": vector})  # as numba does

        def typed(_context: Any, _arguments: Any) -> Any:
            packed = signature.return_type(numba.types.Tuple(signature.args))
            return packed, generate

        def generate(context: Any, builder: Any, _signature: Any, packed: Any) -> Any:
            arguments = [builder.extract_value(packed[0], n) for n in range(len(signature.args))]
            return self.generate(context, builder, signature, arguments)

        operation = numba.extending.intrinsic(typed)

        def call(*arguments: Any) -> Any:
            return operation(arguments)

        call.__qualname__ = portable.__qualname__  # which names its symbol in cached code
        return call
