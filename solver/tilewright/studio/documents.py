"""People's work, as one JSON file a document, so that no browser and no port has the only copy."""

import hashlib
import os
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any

from platformdirs import user_data_path
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from ..disk import make_private_folder, write_atomically
from ..input import InputError

Token = Annotated[str, Field(pattern=r"^[0-9a-z-]{1,64}$")]


class Revision(BaseModel):
    """Which tab wrote a document, and how many changes that tab had made by then."""

    tab: Token
    serial: int


class StoredDocument(BaseModel):
    """A deck, a box of tiles, a puzzle or a game. Only the page knows what its `work` means."""

    model_config = ConfigDict(extra="allow")

    id: Token
    kind: str
    game: str
    name: str
    work: dict[str, Any]
    revision: Revision
    changed: float = 0
    """Seconds since 1970."""


class Change(BaseModel):
    document: StoredDocument
    base: Revision | None = None
    """The revision that the tab had before it."""


class Documents:
    def __init__(self) -> None:
        own = os.environ.get("TILEWRIGHT_DOCUMENTS")
        self.folder = Path(own) if own else user_data_path("tilewright", False) / "documents"
        self._lock = threading.Lock()

    def keep_private(self) -> None:
        """Shut other users out. A folder that the user chose and made keeps its permissions."""
        if not (os.environ.get("TILEWRIGHT_DOCUMENTS") and self.folder.exists()):
            make_private_folder(self.folder)

    def all(self) -> list[StoredDocument]:
        return [kept for path in self.folder.glob("*.json") if (kept := _read(path))]

    def keep(self, change: Change) -> StoredDocument:
        """Store a change. If it would replace work that its tab has not seen, store it as a copy.

        Sending a change twice, or after a later one, does nothing.
        """
        document, base = change.document, change.base
        with self._lock:
            while (path := self._path(document.id)).exists():
                stored = _read(path)
                if stored and stored.revision.tab == document.revision.tab:
                    if stored.revision.serial >= document.revision.serial:
                        return stored
                    break
                if stored and (stored.revision == base or stored.work == document.work):
                    break
                origin = f"{document.id} {document.revision.tab} {base}"
                document = document.model_copy(
                    update={
                        "id": hashlib.sha256(origin.encode()).hexdigest()[:32],
                        "name": f"{change.document.name} (copy)",
                    }
                )
            document = document.model_copy(update={"changed": time.time()})
            write_atomically(path, document.model_dump_json(indent=1))
            return document

    def delete(self, name: str) -> None:
        with self._lock:
            for path in self.folder.glob("*.json"):
                if path.stem == name:
                    try:
                        path.unlink()
                    except OSError as error:
                        raise InputError(f"it cannot be deleted: {error.strerror}") from None

    def _path(self, name: Token) -> Path:
        return self.folder / f"{name}.json"


def _read(path: Path) -> StoredDocument | None:
    """The document in a file, or None if it holds none. Such a file is left as it is."""
    with suppress(OSError, ValidationError):
        kept = StoredDocument.model_validate_json(path.read_bytes())
        return kept if kept.id == path.stem else None
    return None
