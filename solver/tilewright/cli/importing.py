"""`import`."""

from collections.abc import Iterable
from functools import partial
from typing import TYPE_CHECKING, Any

import click

from ..answers import Status, plural, printable
from ..catalog import find_game
from ..input import InputError
from . import flags
from .telling import tell
from .working import run_interruptibly

if TYPE_CHECKING:
    from ..api.figures import ImportedFigure
    from ..api.importing import ImportedCard

_BAD_INPUT = 2


@flags.command("import")
@click.argument("paths", nargs=-1, required=True, metavar="PATH...")
@click.option("--game", required=True, metavar="NAME", help="The game: cityblox or tangram.")
@click.option("--out", required=True, metavar="OUT", help="The deck, or the folder of figures.")
@click.option("--force", is_flag=True, help="Replace files that exist.")
@flags.picture_flag
@flags.json_flag
@flags.game_flags(lambda game: [option for option in game.options if option.describes_cards])
def import_cards(paths: tuple[str, ...], out: str, as_json: bool, **options: Any) -> int:
    """Make a deck of cards, or a file for each tangram on a page.

    Each PATH is a picture, a drawing or a spreadsheet (.txt, .csv, .tsv), or a folder of them.
    Cards go to the deck OUT.toml, and tangrams to the folder OUT. The picture is a contact sheet,
    which shows each source and what was read.
    """
    if find_game(options["game"]).name == "tangram":
        return _import_figures(paths, out, as_json, flags.given(options))
    from ..api.importing import import_deck

    result = run_interruptibly(partial(import_deck, paths, out, **flags.given(options)))
    if result is None or not result.cards:
        click.echo("Stopped.", err=True)
        return Status.UNKNOWN.exit_code
    _tell_faults(result.cards)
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


def _import_figures(paths: tuple[str, ...], out: str, as_json: bool, given: dict[str, Any]) -> int:
    from ..api.figures import import_figures

    if others := given.keys() - {"game", "force", "picture"}:
        raise InputError(f"tangram has no option {min(others)!r}", "Leave it out.")
    del given["game"]
    result = run_interruptibly(partial(import_figures, paths, out, **given))
    if result is None or not result.figures:
        click.echo("Stopped.", err=True)
        return Status.UNKNOWN.exit_code
    _tell_faults(result.figures)
    read = [figure for figure in result.figures if not figure.error]
    lines = tuple((it.name, it.file, "not found" if it.doubts else "found") for it in read)
    notes = [f"Wrote {plural(len(read), 'figure')} to {out}" if read else "Nothing was written."]
    if failed := len(result.figures) - len(read):
        notes.append(f"{plural(failed, 'picture')} could not be read.")
    tell(result, as_json, ("figure", "picture", "layout"), lines, notes)
    return _BAD_INPUT if failed else 0


def _tell_faults(imported: "Iterable[ImportedCard | ImportedFigure]") -> None:
    for each in imported:
        if each.error:
            click.echo(f"Error: {each.error}", err=True)
        for doubt in each.doubts:
            click.echo(printable(f"Check {each.name} ({each.file}): {doubt}."), err=True)
