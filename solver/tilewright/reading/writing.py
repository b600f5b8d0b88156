"""Writing a file whole or not at all."""

import os
import secrets
from contextlib import suppress
from pathlib import Path

from .errors import InputError


def write_atomically(path: Path, content: str | bytes) -> None:
    """Create missing folders, and replace `path` only once all of `content` is on disk."""
    draft = path.parent / f".{path.name}.{secrets.token_hex(4)}.part"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("xb") as file:
            file.write(content.encode() if isinstance(content, str) else content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        refusal = InputError(f"cannot be written: {error.strerror}", "Choose another place.")
        refusal.file = str(path)
        raise refusal from None
    finally:
        with suppress(OSError):
            draft.unlink()
