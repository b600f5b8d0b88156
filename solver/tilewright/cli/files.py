"""`list`, `convert` and `schema`: the verbs that read and write files, and solve nothing."""

import json
import sys
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from .. import files
from ..api.pictures import drawn
from ..catalog import DEFAULT_GAME
from ..input import InputError, read_document
from . import flags


@flags.command("list")
@click.argument("file", required=False)
@flags.json_flag
@flags.picture_flag
@flags.position_flags
def list_puzzles(file: str | None, as_json: bool, picture: Path | None, **options: Any) -> None:
    """Show the shipped puzzles, or draw the pieces of FILE."""
    from ..render.terminal import show
    from ..scene import Scene, Table

    if file is None:
        if picture is not None:
            raise InputError("--picture draws the pieces of one puzzle", "Name it.")
        rows = [_summary(name, path) for name, path in files.shipped_puzzles().items()]
        data: Any = {"puzzles": rows}
        table = Table(("name", "game", "about"), tuple(tuple(row.values()) for row in rows))
        scene = Scene(table=table)
    else:
        puzzle = files.load(file, **flags.given(options))
        outputs = files.Outputs(others=[picture], inputs=puzzle.files)
        data = puzzle.definition.file.write(puzzle.position)
        scene = replace(puzzle.definition.scene.draw_pieces(puzzle.position), title=puzzle.name)
    if as_json:
        click.echo(json.dumps(data))
    else:
        show(scene, sys.stdout)
    if picture is not None:
        outputs.write({picture: drawn(scene, picture)})


@flags.command()
@click.argument("source", metavar="IN")
@click.argument("out", metavar="OUT")
@click.option("--force", is_flag=True, help="Replace OUT if it exists.")
@flags.position_flags
def convert(source: str, out: str, force: bool, **options: Any) -> None:
    """Write a position as .toml, or a tiling as Knuth's .dlx.

    IN may also be a BurrTools .xmpuzzle, a polycube .def, or a drawing in a .txt, .csv or .tsv.
    The count stays the same; what OUT's format cannot express is refused.
    """
    files.convert(source, out, force=force, **flags.given(options))


@flags.command()
@click.argument("of", default="position", metavar="[position|answer]")
@click.option("--game", metavar="NAME", help="Describe only this game's.")
def schema(of: str, game: str | None) -> None:
    """Print the JSON Schema of position files, or of answers."""
    click.echo(json.dumps(files.schema(of, game), indent=2))


VERBS = (list_puzzles, convert, schema)


def _summary(name: str, path: Path) -> dict[str, str]:
    tables = read_document(path).tables
    game = tables.get("game", DEFAULT_GAME.name)
    return {"name": name, "game": game, "about": tables.get("about", "")}
