"""Short ways to write a position in a test."""

import json

import tilewright
from tilewright.files.saving import to_toml
from tilewright.games.tangram_city.file import write

SAMPLE = 'game = "tangram-city"\ntiles = "sample"\n'


def game(keys, **tiles):
    drawings = "".join(f"{name} = {json.dumps(drawing)}\n" for name, drawing in tiles.items())
    return tilewright.loads(f'game = "tangram-city"\n{keys}\n[tiles]\n{drawings}')


def puzzle_of(position):
    return tilewright.loads(to_toml(write(position)))
