import tilewright
from tilewright.files.saving import to_toml

BLANK = "- - - -"


def town(tiles, cat=(0, 1), discs=1, **keys):
    tables = {"game": "cathood", "tiles": tiles, "cat": list(cat), "discs": discs}
    return tilewright.loads(to_toml(tables | keys))


def blank(rows, columns, **sides):
    """A blank board, but for tiles named as `t12="dog - - -"`."""
    return [[sides.get(f"t{i}{j}", BLANK) for j in range(columns)] for i in range(rows)]


def card(points, **cost):
    return {"cost": cost, "points": points}


def judged(puzzle, *steps):
    return tilewright.score(puzzle, answer={"steps": list(steps)})


def walk(action, *route, **choices):
    return {"action": action, "route": list(route), **choices}
