"""A result as JSON, or as a table with notes."""

import json
import sys
from typing import Any

import click

Line = tuple[str, ...]


def tell(
    result: Any, as_json: bool, headings: Line, lines: tuple[Line, ...], notes: list[str]
) -> None:
    if as_json:
        click.echo(json.dumps(result.to_json()))
        return
    from ..render.terminal import show
    from ..scene import Scene, Table

    show(Scene(table=Table(headings, lines) if lines else None, notes=tuple(notes)), sys.stdout)
