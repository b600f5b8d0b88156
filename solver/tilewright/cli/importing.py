"""`import`."""

from functools import partial
from typing import Any

import click

from ..answers import Status, plural, printable
from . import flags
from .telling import tell
from .working import run_interruptibly

_BAD_INPUT = 2


@flags.command("import")
@click.argument("paths", nargs=-1, required=True, metavar="PATH...")
@click.option("--game", required=True, metavar="NAME", help="Whose cards they are.")
@click.option("--out", required=True, metavar="DECK.toml", help="The deck to write.")
@click.option("--force", is_flag=True, help="Replace the deck if it exists.")
@flags.picture_flag
@flags.json_flag
@flags.game_flags(lambda game: [option for option in game.options if option.describes_cards])
def import_cards(paths: tuple[str, ...], out: str, as_json: bool, **options: Any) -> int:
    """Make a deck from photographs, drawings and spreadsheets.

    Each PATH is a .jpg, .png, .txt, .csv or .tsv file, or a folder of them. The picture is a
    contact sheet, with each source beside what was read.
    """
    from ..api.importing import import_deck

    result = run_interruptibly(partial(import_deck, paths, out, **flags.given(options)))
    if result is None or not result.cards:
        click.echo("Stopped.", err=True)
        return Status.UNKNOWN.exit_code
    for card in result.cards:
        if card.error:
            click.echo(f"Error: {card.error}", err=True)
        for doubt in card.doubts:
            click.echo(printable(f"Check {card.name} ({card.file}): {doubt}."), err=True)
    read = [card for card in result.cards if not card.error]
    lines = tuple(
        (card.name, card.kind or "", str(len(card.cutout)), "check it" if card.doubts else "")
        for card in read
    )
    notes = [f"Wrote {plural(len(read), 'card')} to {out}" if read else "No deck was written."]
    if failed := len(result.cards) - len(read):
        notes.append(f"{plural(failed, 'source')} could not be read.")
    tell(result, as_json, ("card", "kind", "studs", "doubts"), lines, notes)
    return _BAD_INPUT if failed else 0
