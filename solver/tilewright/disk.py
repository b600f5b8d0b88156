"""Writing a file, or a set of files, whole or not at all."""

import errno
import os
import shutil
import stat
import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from .input.errors import InputError, in_file

Content = str | bytes | Iterable[str | bytes]

_CURES = {
    errno.ENOSPC: "Free some space, or choose another place.",
    errno.EISDIR: "Name a file, not a folder.",
    errno.EACCES: "Close it if another program has it open, or choose another place.",
}
_PAUSES_FOR_A_LOCK = (0.02, 0.05, 0.1, 0.3, 0.5)
"""The seconds to wait between tries. On Windows, a virus scanner holds a new file briefly."""


def write_atomically(path: Path, content: Content) -> None:
    """Create missing folders, and replace `path` only once all of `content` is on disk."""
    write_together({path: content})


def write_together(files: Mapping[Path, Content]) -> None:
    """Write every one of the files, or else leave each as it was."""
    drafts: dict[Path, Path] = {}
    try:
        for path, content in files.items():
            with _writing(path):
                _check_replaceable(path)
                if is_stream(path):
                    with path.open("wb") as stream:
                        stream.writelines(_chunks(content))
                else:
                    drafts[path] = _spare_name(path, "part")
                    _write_draft(drafts[path], content, path)
        _put_in_place(drafts)
    finally:
        _remove(drafts.values())


def check_writable(path: Path) -> None:
    """Refuse a path that cannot be written, so that no work is done in vain."""
    with _writing(path):
        _check_replaceable(path)
        if is_stream(path):
            return
        nearest = next(folder for folder in _real(path).parents if folder.exists())
        if not nearest.is_dir() or not os.access(nearest, os.W_OK):
            cause = f"{str(nearest)!r} is not a folder that can be written to"
            raise InputError(cause, "Choose another place.")


def make_private_folder(path: Path) -> None:
    """Make sure that the folder exists, and that only its owner can look into it."""
    with _writing(path):
        path.mkdir(0o700, parents=True, exist_ok=True)
        path.chmod(0o700)


def is_stream(path: Path) -> bool:
    """Whether it is a device or a pipe, such as /dev/stdout: written to, but never replaced."""
    return path.exists() and not path.is_file() and not path.is_dir()


def _check_replaceable(path: Path) -> None:
    if path.is_dir():
        raise InputError("cannot be written: a folder is in the way", "Move it, or name a file.")
    # A rename would replace even a read-only file, and `os.access` allows root anything.
    if path.is_file() and not (path.stat().st_mode & stat.S_IWUSR and os.access(path, os.W_OK)):
        raise InputError("the file is read-only", "Make it writable, or choose another place.")


def _write_draft(draft: Path, content: Content, path: Path) -> None:
    with suppress(FileExistsError):  # a file is in the way, as opening the draft will say better
        draft.parent.mkdir(parents=True, exist_ok=True)
    with draft.open("xb") as file:
        with suppress(OSError):
            draft.chmod(stat.S_IMODE(path.stat().st_mode))
        file.writelines(_chunks(content))
        file.flush()
        os.fsync(file.fileno())


def _put_in_place(drafts: Mapping[Path, Path]) -> None:
    """Give each draft its file's name. If one fails, those before it are taken back."""
    copies: dict[Path, Path] = {}
    try:
        for path in list(drafts)[:-1]:  # nothing can fail after the last
            if path.exists():
                copies[path] = _spare_name(path, "old")
                with _writing(path):
                    shutil.copy2(path, copies[path])
        for path, draft in drafts.items():
            with _writing(path):
                _rename(draft, _real(path))
    except BaseException:
        replaced = [path for path, draft in drafts.items() if not draft.exists()]
        if len(replaced) < len(drafts):
            _take_back({path: copies.pop(path, None) for path in replaced})
        raise
    finally:
        _remove(copies.values())


def _take_back(copies: Mapping[Path, Path | None]) -> None:
    """Restore files from their copies, and delete new ones. If that fails, name the copy."""
    stranded = []
    for path, copy in copies.items():
        if copy is None:
            _remove([_real(path)])
            continue
        try:
            _rename(copy, _real(path))
        except OSError:
            stranded.append(f"{copy} to {path.name}")
    if stranded:
        cause = "not every file could be written, nor every earlier one put back"
        raise InputError(cause, f"Rename {', and '.join(stranded)}.")


def _rename(source: Path, target: Path) -> None:
    for pause in _PAUSES_FOR_A_LOCK:
        try:
            source.replace(target)
        except PermissionError:
            time.sleep(pause)
        else:
            return
    source.replace(target)


def _remove(paths: Iterable[Path]) -> None:
    for path in paths:
        with suppress(OSError):
            path.unlink()


def _real(path: Path) -> Path:
    """Where a link leads, so that the link itself stays."""
    return Path(os.path.realpath(path))


def _spare_name(path: Path, extension: str) -> Path:
    return _real(path).with_name(f".{os.urandom(8).hex()}.{extension}")


def _chunks(content: Content) -> Iterator[bytes]:
    parts = [content] if isinstance(content, str | bytes) else content
    return (part.encode(errors="replace") if isinstance(part, str) else part for part in parts)


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    with in_file(str(path)):
        try:
            yield
        except OSError as error:
            cure = _CURES.get(error.errno or 0, "Choose another place.")
            raise InputError(f"cannot be written: {error.strerror or error}", cure) from None
