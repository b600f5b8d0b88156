"""Flags that several verbs share. The games' own come from the catalog."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

from ..catalog import GAMES, all_options
from ..protocol import Option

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


def _game_flag(option: Option) -> Any:
    name = "--" + option.name.replace("_", "-")
    owners = [
        game.name for game in GAMES.values() if any(o.name == option.name for o in game.options)
    ]
    text = f"{option.help} [{', '.join(owners)}]"
    if option.kind is bool:
        return click.option(f"{name}/--no-{name[2:]}", default=None, help=text)
    return click.option(
        name, type=option.kind, metavar=option.metavar, multiple=option.repeated, help=text
    )


json_flag = click.option("--json", "as_json", is_flag=True, help="Print JSON and nothing else.")
picture_flag = click.option(
    "--picture",
    type=click.Path(path_type=Path),
    metavar="OUT",
    help="Also draw it, as .png, .svg or .pdf.",
)
cluster_flag = click.option(
    "--cluster", metavar="local|ADDRESS", help="Share the work out over a Dask cluster."
)
engine_flag = click.option("--engine", metavar="auto|bitboard|cp-sat", help="Default: auto.")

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
    *map(_game_flag, all_options()),
)
