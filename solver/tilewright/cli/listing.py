"""`list`: what is shipped, or the pieces that a file defines."""

import sys
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from ..catalog import DEFAULT_GAME
from ..disk import write_atomically
from ..files import load, shipped_puzzles
from ..input import InputError, read_document
from ..render.formats import picture_format
from . import flags


@click.command("list")
@click.argument("file", required=False)
@flags.json_flag
@flags.picture_flag
@flags.position_flags
def list_puzzles(file: str | None, as_json: bool, picture: Path | None, **options: Any) -> int:
    """Show the shipped puzzles, or draw the pieces of FILE."""
    import json

    from ..render.terminal import show
    from ..scene import Scene, Table

    if file is None:
        if picture is not None:
            raise InputError("--picture draws the pieces of one puzzle", "Name it.")
        rows = [_summary(name, path) for name, path in shipped_puzzles().items()]
        data: Any = {"puzzles": rows}
        table = Table(("name", "game", "about"), tuple(tuple(row.values()) for row in rows))
        scene = Scene(table=table)
    else:
        if picture is not None:
            picture_format(picture)
        puzzle = load(file, **flags.given(options))
        data = puzzle.definition.file.write(puzzle.position)
        scene = replace(puzzle.definition.scene.draw_pieces(puzzle.position), title=puzzle.name)
    if as_json:
        click.echo(json.dumps(data))
    else:
        show(scene, sys.stdout)
    if picture is not None:
        from ..render.picture import picture_bytes

        write_atomically(picture, picture_bytes(scene, picture_format(picture)))
    return 0


def _summary(name: str, path: Path) -> dict[str, str]:
    tables = read_document(path).tables
    game = tables.get("game", DEFAULT_GAME.name)
    return {"name": name, "game": game, "about": tables.get("about", "")}
