"""From a `Puzzle` back to TOML."""

from pathlib import Path
from typing import Any

import tomlkit

from ..answers import Json
from ..reading import write_atomically
from .loading import Source
from .puzzle import Puzzle


def dumps(puzzle: Puzzle) -> str:
    """TOML text that reads back as the same position."""
    return to_toml(puzzle.definition.position.write(puzzle.position))


def save(puzzle: Puzzle, path: Source) -> None:
    write_atomically(Path(path), dumps(puzzle))


def to_toml(tables: Json) -> str:
    return tomlkit.dumps(_laid_out(tables))


def _laid_out(value: Any) -> Any:
    """Drawings on lines of their own, and a line for each placement."""
    if isinstance(value, dict):
        return {key: _laid_out(item) for key, item in value.items()}
    if isinstance(value, list) and value and all(isinstance(item, dict) for item in value):
        lines = tomlkit.array()
        lines.extend(value)
        return lines.multiline(True)
    if isinstance(value, str) and value.endswith("\n") and not set(value) & set('"\\'):
        return tomlkit.value(f'"""\n{value}"""') if value.replace("\n", "").isprintable() else value
    return value
