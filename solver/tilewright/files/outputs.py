"""The rule that nothing is written over unasked.

Once a verb has read its inputs, and before it does its work, it names all that it will write:

    outputs = Outputs(positions=[deck], others=[sheet], inputs=puzzle.files, force=force)
    ...
    outputs.write({deck: text, sheet: picture})
"""

import os
import sys
from collections.abc import Hashable, Iterable, Mapping
from pathlib import Path

from ..disk import Content, check_writable, is_stream, write_together
from ..input import InputError
from ..input.errors import in_file
from .loading import Source

_POSITION_FORMATS = (".toml", ".xmpuzzle", ".def")
"""A file with such a name is somebody's puzzle, and never an earlier table or log."""


class Outputs:
    """The files that one command writes. Making it raises `InputError` if any may not be written.

    `positions` are position files and decks, which replace a file only with `force`. `others` are
    pictures, reports, tables and the like, which are made afresh. Neither kind ever replaces one of
    the `inputs`, another output or a read-only file. None stands for a file that was not asked for.
    """

    def __init__(
        self,
        *,
        positions: Iterable[Source | None] = (),
        others: Iterable[Source | None] = (),
        inputs: Iterable[Source | None] = (),
        force: bool = False,
    ) -> None:
        self._positions = _paths(positions)
        self._others = _paths(others)
        self._inputs = _paths(inputs)
        self._force = force
        self._check()

    def write(self, contents: Mapping[Path, Content]) -> None:
        """Write some or all of the outputs, whole or not at all."""
        assert contents.keys() <= {*self._positions, *self._others}
        self._check()  # a file may have appeared during the work
        write_together(contents)

    def _check(self) -> None:
        inputs = set(map(_identity, self._inputs))
        taken: set[Hashable] = set()
        for path in (*self._positions, *self._others):
            check_writable(path)
            if is_stream(path):
                continue
            with in_file(str(path)):
                if (identity := _identity(path)) in inputs:
                    raise InputError("the output would replace an input", "Choose another place.")
                if identity in taken:
                    raise InputError("two outputs name this file", "Give each its own.")
            taken.add(identity)
        for path in filter(Path.is_file, self._others):
            if path.resolve().suffix.lower() in _POSITION_FORMATS:
                with in_file(str(path)):
                    raise InputError("the output would replace a position", "Name another file.")
        # This comes last, so that --force is named only where it would be enough.
        if not self._force and (existing := list(filter(Path.is_file, self._positions))):
            raise _needs_force(existing)


def is_same_file(one: Source, other: Source) -> bool:
    """However each is spelt or linked, and whether or not it exists yet."""
    return _identity(Path(one)) == _identity(Path(other))


def _identity(path: Path) -> Hashable:
    try:
        status = path.stat()
    except (OSError, ValueError):
        status = None
    if status and status.st_ino:  # some network drives give every file the number 0
        return status.st_dev, status.st_ino
    name = os.path.normcase(os.path.realpath(path))
    # `normcase` folds letter case only on Windows, but a Mac's disk usually ignores it too.
    return name.casefold() if sys.platform == "darwin" else name


def _paths(sources: Iterable[Source | None]) -> list[Path]:
    return [Path(source) for source in sources if source is not None]


def _needs_force(existing: list[Path]) -> InputError:
    if len(existing) == 1:
        error = InputError("the file already exists", "Add --force to replace it.")
    else:
        cause = f"this file and {len(existing) - 1:,} more already exist"
        error = InputError(cause, "Add --force to replace them.")
    error.file = str(existing[0])
    return error
