"""The puzzles that come with the package."""

from pathlib import Path

_PACKAGE = Path(__file__).parents[1]
# A wheel carries them inside the package; a checkout has them at its top level.
_FOLDER = (
    _PACKAGE / "puzzles" if (_PACKAGE / "puzzles").is_dir() else _PACKAGE.parents[1] / "puzzles"
)


def shipped_puzzles() -> dict[str, Path]:
    """Each shipped puzzle's file by its name, game by game."""
    return {path.stem: path for path in sorted(_FOLDER.glob("*/*.toml"))}
