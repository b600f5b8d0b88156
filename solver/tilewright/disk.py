"""Writing a file whole or not at all."""

import errno
import os
import stat
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from .input.errors import InputError, in_file

_CURES = {
    errno.ENOSPC: "Free some space, or choose another place.",
    errno.EISDIR: "Name a file, not a folder.",
}


def write_atomically(path: Path, content: str | bytes | Iterable[str | bytes]) -> None:
    """Create missing folders, and replace `path` only once all of `content` is on disk."""
    parts = [content] if isinstance(content, str | bytes) else content
    chunks = (part.encode(errors="replace") if isinstance(part, str) else part for part in parts)
    with in_file(str(path)):
        try:
            if path.exists() and not path.is_file():
                # A device or a pipe, such as /dev/stdout, is written to and never replaced.
                with path.open("wb") as stream:
                    stream.writelines(chunks)
            else:
                _replace(Path(os.path.realpath(path)), chunks)
        except OSError as error:
            cure = _CURES.get(error.errno or 0, "Choose another place.")
            raise InputError(f"cannot be written: {error.strerror}", cure) from None


def write_together(folder: Path, files: Mapping[str, str | bytes]) -> None:
    """No file in the folder is replaced until all the new ones are on disk."""
    for name in files:
        if (folder / name).is_dir():
            raise InputError(f"the folder {str(folder / name)!r} is in the way", "Move it.")
    drafts = {name: folder / f".{os.getpid()}.{name}" for name in files}
    try:
        for name, content in files.items():
            write_atomically(drafts[name], content)
        for name, draft in drafts.items():
            draft.replace(folder / name)
    finally:
        for draft in drafts.values():
            with suppress(OSError):
                draft.unlink()


def _replace(path: Path, chunks: Iterable[bytes]) -> None:
    draft = path.with_name(f".{os.urandom(8).hex()}.part")
    with suppress(FileExistsError):  # a file is in the way, as opening the draft will say better
        path.parent.mkdir(parents=True, exist_ok=True)
    try:
        with draft.open("xb") as file:
            with suppress(OSError):
                draft.chmod(stat.S_IMODE(path.stat().st_mode))
            file.writelines(chunks)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        with suppress(OSError):
            draft.unlink()


def check_folder(folder: Path) -> None:
    """Before the work, so that it is not wasted."""
    nearest = next(path for path in (folder, *folder.absolute().parents) if path.exists())
    if not nearest.is_dir() or not os.access(nearest, os.W_OK):
        cause = f"{str(nearest)!r} is not a folder that can be written to"
        raise InputError(cause, "Choose another place.")
