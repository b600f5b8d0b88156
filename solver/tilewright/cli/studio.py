"""`studio`: serve the browser page."""

import io
from contextlib import suppress
from importlib.util import find_spec
from threading import Thread
from typing import Any

import click

from ..answers import listed
from ..files import load
from ..input import InputError
from . import flags

_LIBRARIES = ("ifaddr", "segno", "starlette", "uvicorn")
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
@click.option(
    "--phone", is_flag=True, help="Also listen on the local network, and print a QR code."
)
@click.option("--host", metavar="ADDRESS", help="As --phone, on this address of your computer.")
@flags.position_flags
def studio(
    file: str | None,
    port: int | None,
    no_browser: bool,
    phone: bool,
    host: str | None,
    **options: Any,
) -> None:
    """Draw a card or a board in the browser, and see the answer."""
    if missing := [name for name in _LIBRARIES if find_spec(name) is None]:
        raise InputError(
            f"the studio needs {listed(missing)}",
            'In Tilewright\'s folder, run: pip install ".[studio]"',
        )
    options = flags.given(options)
    if file is None and options:
        raise InputError(f"--{next(iter(options))} changes how a file is read", "Name the file.")
    puzzle = None if file is None else load(file, **options)

    import webbrowser

    from ..studio import Studio, network, secret
    from ..studio.server import LOOPBACK
    from .warming import compiling_ahead

    addresses = [network.read_host(host)] if host else network.local_addresses() if phone else []
    host, *others = [str(address) for address in addresses] or [LOOPBACK]
    server = Studio(secret.stored_secret(), puzzle, port, host)
    server.routes.documents.keep_private()
    click.echo(f"The studio is at {server.entrance()} (Ctrl-C ends it).")
    if addresses:
        _invite_phone(server.entrance(host), others)
    if not no_browser:
        page = secret.forwarding_page(server.entrance())
        Thread(target=webbrowser.open, args=[page.as_uri()], daemon=True).start()
    with suppress(KeyboardInterrupt), compiling_ahead(puzzle.game if puzzle else _OPENING_GAME):
        server.serve_until_stopped()


def _invite_phone(entrance: str, other_hosts: list[str]) -> None:
    import segno

    click.echo(f"\nOn a phone in the same network, scan this code or open {entrance}")
    code = io.StringIO()
    segno.make_qr(entrance).terminal(code, compact=True)
    for line in code.getvalue().splitlines():  # segno draws the light squares
        click.secho(line, fg="bright_white", bg="black")
    click.echo(
        "Anyone on the network who has this address can read and change your documents. The "
        "connection is not encrypted, so use a network that you trust."
    )
    if other_hosts:
        click.echo(f"If the phone cannot connect, try --host {listed(other_hosts, 'or')}.")
