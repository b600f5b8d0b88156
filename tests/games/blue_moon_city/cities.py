"""A street of buildings for worked examples: yard, forge, mill, inn, dock, tower."""

import tilewright
from tilewright.files.saving import to_toml


def city(hand=(), *, forge=None, tower=None, mill=None, **keys):
    """You are A, in the yard. Only the forge has a free space, unless the tower is given one."""
    names = ["yard", "forge", "mill", "inn", "dock", "tower"]
    buildings = {name: {"at": [0, place]} for place, name in enumerate(names)}
    buildings["yard"] |= {"obelisk": True}
    buildings["forge"] |= {"colour": "red", "spaces": [3]} | (forge or {})
    buildings["mill"] |= mill or {}
    buildings["tower"] |= tower or {}
    tables = {"game": "blue-moon-city", "players": 3, "you": "A", "at": "yard", "target": "forge"}
    tables |= {"hand": list(hand), "obelisk": [7, 8, 8]} | keys
    given = {key: value for key, value in tables.items() if value is not None}
    return tilewright.loads(to_toml(given | {"buildings": buildings}))
