"""The secret that lets its owner into the studio, kept where nobody else can read it."""

import html
import re
import secrets
from contextlib import suppress
from pathlib import Path

from platformdirs import user_state_path

from ..disk import make_private_folder, write_atomically

_SECRET_BYTES = 16


def stored_secret() -> str:
    """The same at every start, so that bookmarks go on working. A damaged one is replaced."""
    path = _folder() / "secret"
    with suppress(OSError, UnicodeError):
        if re.fullmatch("[0-9a-f]{32}", secret := path.read_text("ascii").strip()):
            return secret
    _write_privately(path, secret := secrets.token_hex(_SECRET_BYTES))
    return secret


def forwarding_page(address: str) -> Path:
    """A private file that sends a browser on to `address`.

    Other users can read a program's arguments, so the browser is not started with the secret.
    """
    path, link = _folder() / "open.html", html.escape(address)
    _write_privately(
        path,
        f'<!doctype html><meta http-equiv="refresh" content="0; url={link}">'
        f'<title>Tilewright</title><a href="{link}">Open the studio</a>\n',
    )
    return path


def _folder() -> Path:
    folder = user_state_path("tilewright", appauthor=False) / "studio"
    make_private_folder(folder)
    return folder


def _write_privately(path: Path, text: str) -> None:
    write_atomically(path, text)
    path.chmod(0o600)
