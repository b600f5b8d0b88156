"""`studio`: serve the browser page."""

from contextlib import suppress
from importlib.util import find_spec
from threading import Thread
from typing import Any

import click

from ..files import load
from ..input import InputError
from . import flags

_OPENING_GAME = "cityblox"
"""What a first visit shows, unless a file is named."""


@click.command()
@click.argument("file", required=False)
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    metavar="N",
    help="Default: 8473, or the next that is free. With 0, any free port.",
)
@click.option("--no-browser", is_flag=True, help="Only print the page's address.")
@flags.position_flags
def studio(file: str | None, port: int | None, no_browser: bool, **options: Any) -> None:
    """Draw a card or a board in the browser, and see the answer."""
    if missing := [name for name in ("starlette", "uvicorn") if find_spec(name) is None]:
        raise InputError(
            f"the studio needs {' and '.join(missing)}",
            'In Tilewright\'s folder, run: pip install ".[studio]"',
        )
    options = flags.given(options)
    if file is None and options:
        raise InputError(f"--{next(iter(options))} changes how a file is read", "Name the file.")
    puzzle = None if file is None else load(file, **options)

    import webbrowser

    from ..studio import Studio
    from .warming import compiling_ahead

    server = Studio(puzzle, port)
    click.echo(f"The studio is at {server.address} (Ctrl-C ends it).")
    if not no_browser:
        Thread(target=webbrowser.open, args=[server.address], daemon=True).start()
    with suppress(KeyboardInterrupt), compiling_ahead(puzzle.game if puzzle else _OPENING_GAME):
        server.serve_until_stopped()
