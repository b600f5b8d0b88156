"""Flags that several verbs share. The games' own come from the catalog."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, TypeVar

import click

from ..catalog import GAMES
from ..protocol import AnyGame, Option
from ..render.formats import picture_format

Command = TypeVar("Command", bound=Callable[..., Any])


class _GameFlag(click.Option):
    """A flag that one game or several have, each in its own sense."""

    def __init__(self, names: list[str], by_game: dict[str, Option], **settings: Any) -> None:
        super().__init__(names, hidden=True, **settings)
        self.by_game = by_game

    def help_for(self, game: str) -> tuple[str, str]:
        option, names = self.by_game[game], " / ".join((*self.opts, *self.secondary_opts))
        value = "" if self.is_flag else option.metavar or self.type.name.upper()
        return f"{names} {value}".rstrip(), option.help


class _Verb(click.Command):
    """Its help lists each game's own flags under that game."""

    def format_options(self, context: click.Context, formatter: click.HelpFormatter) -> None:
        super().format_options(context, formatter)
        own = [flag for flag in self.params if isinstance(flag, _GameFlag)]
        for name, game in GAMES.items():
            if rows := [flag.help_for(name) for flag in own if name in flag.by_game]:
                with formatter.section(f"Options for {game.title} ({name})"):
                    formatter.write_dl(rows)


def command(name: str | None = None, **settings: Any) -> Callable[[Callable[..., Any]], _Verb]:
    return click.command(name, _Verb, **settings)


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
    """One flag for each name, whichever games have it."""
    by_name: dict[str, dict[str, Option]] = {}
    for game in GAMES.values():
        for option in options_of(game):
            by_name.setdefault(option.name.replace("_", "-"), {})[game.name] = option
    return together(*(_game_flag(name, by_game) for name, by_game in by_name.items()))


def _game_flag(name: str, by_game: dict[str, Option]) -> Any:
    first = next(iter(by_game.values()))
    if first.kind is bool:
        return click.option(f"--{name}/--no-{name}", default=None, cls=_GameFlag, by_game=by_game)
    many = any(option.repeated for option in by_game.values())
    return click.option(f"--{name}", type=first.kind, multiple=many, cls=_GameFlag, by_game=by_game)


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
engine_flag = click.option("--engine", metavar="auto|bitboard|cp-sat", help="Default: auto.")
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

file_flags = together(
    click.option("--game", metavar="NAME", help="The rules, where the file does not give them."),
    click.option(
        "--problem", type=int, metavar="N", help="Of a file that holds several, counting from 1."
    ),
)
position_flags = together(file_flags, game_flags(lambda game: game.options))
