"""Where compiled kernels are kept: an entry for each kernel and kind of arguments.

An entry's name is a digest of the whole package's source and of the toolchain, so it cannot go
stale. numba alone would miss a change to a helper or a constant in another file.
"""

import hashlib
import inspect
import io
import logging
import os
import shutil
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from platformdirs import user_cache_path

from . import toolchain

_SECONDS_KEPT_UNUSED = 30 * 24 * 60 * 60
_MOST_ENTRIES = 1000


def _source_digest() -> str:
    """Every start reads hundreds of files here, so it does without `Path` and without buffers."""
    digest = hashlib.sha256()
    for folder, subfolders, names in os.walk(Path(__file__).parents[1]):
        subfolders[:] = sorted(set(subfolders) - {"__pycache__"})
        for name in sorted(name for name in names if name.endswith(".py")):
            # An editor's lock may be a link to nowhere.
            with suppress(FileNotFoundError), io.FileIO(f"{folder}/{name}") as file:
                digest.update(name.encode() + file.read())
    return digest.hexdigest()


_SOURCE_AT_IMPORT = _source_digest()


def entry_for(function: Callable[..., Any], variant: object) -> Path:
    """The path of an entry, which may not exist yet. If it does, it is marked as used."""
    own_source = Path(inspect.getfile(function)).read_bytes()  # it may be outside the package
    name = function.__module__, function.__qualname__
    key = _SOURCE_AT_IMPORT, toolchain.identity(), own_source, name, variant
    digest = hashlib.sha256(repr(key).encode()).hexdigest()[:32]
    folder = os.environ.get("TILEWRIGHT_CACHE") or user_cache_path("tilewright")
    entry = Path(folder, f"{function.__name__}-{digest}.kernel")
    with suppress(OSError):
        os.utime(entry)
    return entry


def begin(entry: Path) -> bool:
    """Announce a missing entry, make room for it, and say whether it may be stored.

    It may not if the source has changed under this process, which may hold some of each version.
    """
    _announce_compiling()
    _remove_unused(entry.parent)
    return _source_digest() == _SOURCE_AT_IMPORT


def remove(entry: Path) -> None:
    """An entry is a file if the accelerator made it, and a folder if numba did."""
    shutil.rmtree(entry, ignore_errors=True)
    with suppress(OSError):
        entry.unlink()


@cache
def _remove_unused(folder: Path) -> None:
    """Entries of old versions cannot be told from those of another install, except by their age."""
    with suppress(OSError):
        ages = [(time.time() - entry.stat().st_mtime, entry) for entry in folder.glob("*.kernel")]
        for rank, (age, entry) in enumerate(sorted(ages)):
            if age > _SECONDS_KEPT_UNUSED or rank >= _MOST_ENTRIES:
                remove(entry)


@cache
def _announce_compiling() -> None:
    logging.getLogger("tilewright").info("Compiling the engine. Later runs will skip this.")
