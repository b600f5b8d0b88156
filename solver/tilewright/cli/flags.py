"""Flags that several verbs share. The games' own come from the catalog."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, TypeVar

import click

from ..catalog import GAMES
from ..protocol import AnyGame, Option
from ..render.formats import picture_format

Command = TypeVar("Command", bound=Callable[..., Any])


def together(*flags: Any) -> Callable[[Command], Command]:
    def apply(function: Command) -> Command:
        for flag in reversed(flags):
            function = flag(function)
        return function

    return apply


def given(options: dict[str, Any]) -> dict[str, Any]:
    """Only the options that the user typed, so that the library's defaults hold."""
    return {name: value for name, value in options.items() if value is not None and value != ()}


def game_flags(options_of: Callable[[AnyGame], Iterable[Option]]) -> Callable[[Command], Command]:
    """One flag for each name, with the help of every game that has it."""
    by_name: dict[str, dict[str, Option]] = {}
    for game in GAMES.values():
        for option in options_of(game):
            by_name.setdefault(option.name.replace("_", "-"), {})[game.name] = option
    return together(*(_game_flag(name, by_game) for name, by_game in by_name.items()))


def _game_flag(name: str, by_game: dict[str, Option]) -> Any:
    first = next(iter(by_game.values()))
    text = " ".join(f"{option.help} [{game}]" for game, option in by_game.items())
    if first.kind is bool:
        return click.option(f"--{name}/--no-{name}", default=None, help=text)
    many = any(option.repeated for option in by_game.values())
    return click.option(
        f"--{name}", type=first.kind, metavar=first.metavar, multiple=many, help=text
    )


def _drawable(context: click.Context, flag: click.Parameter, path: Path | None) -> Path | None:
    """Refuse an unknown format before the work, and not after."""
    if path is not None:
        picture_format(path)
    return path


json_flag = click.option("--json", "as_json", is_flag=True, help="Print JSON and nothing else.")
picture_flag = click.option(
    "--picture",
    type=click.Path(path_type=Path),
    callback=_drawable,
    metavar="OUT",
    help="Also draw it, as .png, .svg or .pdf.",
)
cluster_flag = click.option(
    "--cluster", metavar="local|ADDRESS", help="Share the work out over a Dask cluster."
)

budget_flags = together(
    click.option(
        "--time-limit", type=float, metavar="SECONDS", help="Then answer with what it has."
    ),
    click.option("--threads", type=int, metavar="N", help="Default: every core available."),
    click.option("--seed", type=int, metavar="N", help="For every random choice. Default: 0."),
    click.option("--memory", metavar="SIZE", help="For search tables. Default: 2GB."),
)

position_flags = together(
    click.option("--game", metavar="NAME", help="The rules, where the file does not give them."),
    click.option(
        "--problem", type=int, metavar="N", help="Of a file that holds several, counting from 1."
    ),
    game_flags(lambda game: game.options),
)
