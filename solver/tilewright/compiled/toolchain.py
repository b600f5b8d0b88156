"""The toolchain that compiles kernels, and which way of running them suits it."""

import os
import platform
import sys
from functools import cache
from importlib.metadata import version
from pathlib import Path

import llvmlite
import numpy as np
from llvmlite import binding as llvm

from ..answers import off_the_clock

VECTOR_WORDS = 8
"""The words in a vector. LLVM splits it among as many registers as the processor needs."""

_ACCELERATOR_TESTED_ON = {("linux", "x86_64", "0.68")}
"""Each is a system, a processor family and a minor version of numba."""
_SETTINGS_WITHOUT_EFFECT = (
    "NUMBA_CACHE_DIR",
    "NUMBA_CUDA_",
    "NUMBA_NUM_THREADS",
    "NUMBA_THREADING",
)
"""How the names begin of those settings of numba's that do not change a kernel's code."""


@cache
def is_accelerated() -> bool:
    minor_version = ".".join(_numba_version().split(".")[:2])
    is_tested = (sys.platform, platform.machine(), minor_version) in _ACCELERATOR_TESTED_ON
    return is_tested and not _has_numba_settings()


@cache
def is_interpreted() -> bool:
    """Whether `NUMBA_DISABLE_JIT` asks for kernels to run as ordinary Python."""
    if not _has_numba_settings():
        return False
    with off_the_clock():
        from numba import config
    return bool(config.DISABLE_JIT)


@cache
def identity() -> tuple[object, ...]:
    """All that would make other machine code of the same source, apart from numba's settings."""
    versions = sys.version, np.__version__, _numba_version(), llvmlite.__version__
    processor = llvm.get_host_cpu_name(), host_features()
    return versions, llvm.get_process_triple(), processor


def host_features() -> str:
    """The features of this processor, as LLVM lists them: `+avx2,-sse4a`."""
    try:
        return str(llvm.get_host_cpu_features().flatten())
    except RuntimeError:  # LLVM cannot tell on some systems, and numba then assumes none
        return ""


@cache
def _numba_version() -> str:
    return version("numba")


def _has_numba_settings() -> bool:
    names = (name for name in os.environ if not name.startswith(_SETTINGS_WITHOUT_EFFECT))
    return any(name.startswith("NUMBA_") for name in names) or Path(".numba_config.yaml").is_file()
