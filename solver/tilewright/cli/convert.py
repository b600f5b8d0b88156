"""`convert`: a position in another format."""

from typing import Any

import click

from .. import files
from . import flags


@click.command()
@click.argument("source", metavar="IN")
@click.argument("out", metavar="OUT")
@click.option("--force", is_flag=True, help="Replace OUT if it exists.")
@flags.position_flags
def convert(source: str, out: str, force: bool, **options: Any) -> int:
    """Write a position as .toml, or a tiling as Knuth's .dlx.

    IN may also be a BurrTools .xmpuzzle, a polycube .def, or a drawing in a .txt, .csv or .tsv.
    The count stays the same; what OUT's format cannot express is refused.
    """
    files.convert(source, out, force=force, **flags.given(options))
    return 0
