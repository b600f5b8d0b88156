"""Printing a result: as JSON, or else as a drawing or a table in the terminal."""

import json
import sys
from collections.abc import Callable
from typing import Any

import click

from ..scene import Scene, Table

Line = tuple[str, ...]


def print_result(result: Any, as_json: bool, draw: Callable[[], Scene]) -> None:
    if as_json:
        click.echo(json.dumps(result.to_json()))
    else:
        from ..render.terminal import show

        show(draw(), sys.stdout)


def tell(
    result: Any, as_json: bool, headings: Line, lines: tuple[Line, ...], notes: list[str]
) -> None:
    """Print the result as JSON, or as a table with notes under it."""
    table = Table(headings, lines) if lines else None
    print_result(result, as_json, lambda: Scene(table=table, notes=tuple(notes)))
