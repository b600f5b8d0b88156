"""`schema`: the JSON Schema of the files or of the answers."""

import click

from .. import files


@click.command()
@click.argument("of", default="position", metavar="[position|answer]")
@click.option("--game", metavar="NAME", help="Describe only this game's.")
def schema(of: str, game: str | None) -> int:
    """Print the JSON Schema of position files, or of answers."""
    import json

    click.echo(json.dumps(files.schema(of, game), indent=2))
    return 0
