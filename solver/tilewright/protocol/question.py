"""What is asked of a position."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

Engine = Literal["auto", "bitboard", "cp-sat"]


@dataclass(frozen=True)
class Question:
    verb: str
    goal: str | None = None
    engine: Engine = "auto"
    distinct: bool = False
    by_pieces: bool = False
    at_most: int | None = None
    checkpoint: Path | None = None
    cluster: str | None = None
